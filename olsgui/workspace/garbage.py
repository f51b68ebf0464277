"""Garbage collection on the window's thread only.

Python collects on whichever thread happens to allocate, and a Qt object that is destroyed on a
worker's thread can crash the program.
"""

import gc

from PySide6.QtCore import QObject, QTimer

from olsgui.workspace.scope import Scope

_INTERVAL_MILLISECONDS = 500
# While work makes millions of objects that it will soon drop, collecting only stalls.
collection_paused = Scope()


def collect_on_this_thread(owner: QObject) -> None:
    gc.disable()
    gc.freeze()  # what the imports made lives for ever
    timer = QTimer(owner, interval=_INTERVAL_MILLISECONDS)
    timer.timeout.connect(_collect)
    timer.start()


def _collect() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > limits[generation]]
    if due and not collection_paused.is_on:
        gc.collect(due[-1])
