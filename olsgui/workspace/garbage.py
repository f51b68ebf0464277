"""Garbage collection on the window's thread only.

Python collects on whichever thread happens to allocate, and a Qt object that is destroyed on a
worker's thread can crash the program.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MILLISECONDS = 500
_pauses: list[bool] = []


def collect_on_this_thread(owner: QObject) -> None:
    gc.disable()
    gc.freeze()  # what the imports made lives for ever
    timer = QTimer(owner, interval=_INTERVAL_MILLISECONDS)
    timer.timeout.connect(_collect)
    timer.start()


@contextmanager
def collection_paused() -> Iterator[None]:
    """While work makes millions of objects that it will soon drop, collecting only stalls."""
    _pauses.append(True)
    try:
        yield
    finally:
        _pauses.pop()


def _collect() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > limits[generation]]
    if due and not _pauses:
        gc.collect(due[-1])
