"""Garbage collection on the window's thread only.

Python collects on whichever thread happens to allocate, and a Qt object that is destroyed on a
worker's thread can crash the program.
"""

from PySide6.QtCore import QObject, QTimer

from olsgui.tuning import collect_garbage, tune_for_window
from olsgui.workspace.scope import Scope

_INTERVAL_MILLISECONDS = 500
# While work makes millions of objects that it will soon drop, collecting only stalls.
collection_paused = Scope()


def collect_on_this_thread(owner: QObject) -> None:
    tune_for_window()
    timer = QTimer(owner, interval=_INTERVAL_MILLISECONDS)
    timer.timeout.connect(_collect)
    timer.start()


def _collect() -> None:
    if not collection_paused.is_on:
        collect_garbage()
