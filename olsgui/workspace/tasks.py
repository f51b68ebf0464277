"""The one way to run, cancel and receive background work.

A task is a plain function. It is given `progress`, to call with the share that is done, and that
call raises CancelledError once the result is no longer wanted.
"""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from olsgui.formats import Progress
from olsgui.workspace.cost import is_quick

Result = TypeVar("Result")
Task = Callable[[Progress], Result]


def no_progress(share: float) -> None:
    """The `progress` of a task that nobody watches or cancels."""


class _MainThread(QObject):
    """Workers signal through this lasting object, since a runner may be deleted at any moment."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], object]) -> None:
        function()


_main_thread = cache(_MainThread)


class TaskRunner(QObject):
    """Runs one task at a time. Starting another cancels the last, whose result never arrives."""

    progressed = Signal(float)
    stopped = Signal()  # the task was cancelled, or its result is being delivered

    def __init__(self, parent: QObject, thread: ThreadPoolExecutor | None = None) -> None:
        """Runners that are given the same `thread` take turns on it."""
        super().__init__(parent)
        self._thread = thread or ThreadPoolExecutor(1)
        self._ticket: object = None  # identifies the task whose result is wanted
        self._due: Callable[[], object] | None = None
        # A timer, so that input and painting get a turn between one result and the next.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._call_due)

    @property
    def is_busy(self) -> bool:
        return self._ticket is not None

    def start(
        self,
        task: Task[Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Future[Result]:
        """Run `task` on a worker thread, and then `done` or `failed` on the window's."""
        ticket, post = self._new_ticket(), _main_thread().posted.emit

        def is_wanted() -> bool:
            return self._ticket is ticket and isValid(self)

        def show_progress(share: float) -> None:
            if is_wanted():
                self.progressed.emit(share)

        def progress(share: float) -> None:
            if not is_wanted():
                raise CancelledError
            post(partial(show_progress, share))

        def work() -> Result:
            progress(0.0)
            return task(progress)

        def receive() -> None:
            if is_wanted():
                self._timer.start()

        future = self._thread.submit(work)
        # Kept here, so that a worker never holds the last reference to a widget.
        self._due = partial(_deliver, future, done, failed)
        future.add_done_callback(lambda future: post(receive))
        return future

    def run(
        self,
        cost: float,
        task: Task[Result],
        done: Callable[[Result], object],
        waiting: Callable[[], object] | None = None,
    ) -> None:
        """Do a quick task now, so that nothing flickers. Otherwise call `waiting` and `start`."""
        self.cancel()
        if is_quick(cost):
            done(task(no_progress))
            return
        if waiting:
            waiting()
        self.start(task, done)

    def run_soon(self, cost: float, task: Task[Result], done: Callable[[Result], object]) -> None:
        """As `run`, once the current event has been handled and painted."""
        self._new_ticket()
        self._due = partial(self.run, cost, task, done)
        self._timer.start()

    def cancel(self) -> None:
        was_busy, self._ticket, self._due = self.is_busy, None, None
        if was_busy:
            self._timer.stop()
            self.stopped.emit()

    def wait(self, milliseconds: int | None = None, takes_input: bool = False) -> None:
        """Keep the window painted until the task stops or the time is up. Input is queued."""
        if not self.is_busy:
            return
        loop, flags = QEventLoop(), QEventLoop.ProcessEventsFlag
        self.stopped.connect(loop.quit)
        self.destroyed.connect(loop.quit)
        if milliseconds is not None:
            QTimer.singleShot(milliseconds, loop, loop.quit)
        loop.exec(flags.AllEvents if takes_input else flags.ExcludeUserInputEvents)

    def _new_ticket(self) -> object:
        self.cancel()
        self._ticket = object()
        return self._ticket

    def _call_due(self) -> None:
        if call := self._due:
            self.cancel()
            call()


def _deliver(
    future: Future[Any],
    done: Callable[[Any], object] | None,
    failed: Callable[[Exception], object] | None,
) -> None:
    """An error that nobody handles is raised on the window's thread, to be reported."""
    error = future.exception()
    if isinstance(error, Exception) and failed:
        failed(error)
        return
    result = future.result()
    if done:
        done(result)
