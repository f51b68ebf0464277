"""Slow work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from olsgui.formats import Progress

Result = TypeVar("Result")


@dataclass(eq=False)
class _Task:
    done: Callable[[Any], None]
    failed: Callable[[Exception], None] | None


class Worker(QObject):
    """Runs one task at a time. Starting another cancels the last, whose result never arrives."""

    progressed = Signal(float)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject, shared: ThreadPoolExecutor | None = None) -> None:
        super().__init__(parent)
        self._executor = shared or ThreadPoolExecutor(1)
        self._current: _Task | None = None
        self._finished.connect(self._note, Qt.ConnectionType.QueuedConnection)
        # By a timer, so that the user's own events get a turn between one result and the next.
        self._outcome: Future[Any] | None = None
        self._delivery = QTimer(self, singleShot=True, interval=0)
        self._delivery.timeout.connect(self._deliver)

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """`done` and `failed` are called on the window's thread."""
        self._outcome = None
        task = self._current = _Task(done, failed)

        def is_wanted() -> bool:
            return self._current is task and isValid(self)

        def progress(share: float) -> None:
            if not is_wanted():
                raise CancelledError
            self.progressed.emit(share)

        def run() -> Result:
            progress(0.0)
            return work(progress)

        def finish(future: Future[Result]) -> None:
            if is_wanted():
                self._finished.emit(task, future)

        self._executor.submit(run).add_done_callback(finish)

    def cancel(self) -> None:
        self._current = self._outcome = None

    def _note(self, task: _Task, future: Future[Any]) -> None:
        if task is self._current:
            self._outcome = future
            self._delivery.start()

    def _deliver(self) -> None:
        task, future = self._current, self._outcome
        if task is None or future is None:
            return
        self._current = self._outcome = None
        error = future.exception()
        if isinstance(error, Exception) and task.failed:
            task.failed(error)
        else:
            task.done(future.result())
