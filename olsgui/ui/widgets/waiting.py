"""Lets a command wait for a task while the window keeps painting."""

from concurrent.futures import CancelledError

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog, QWidget

from olsgui import APP_NAME
from olsgui.ui.widgets.basic import label
from olsgui.workspace.cost import is_quick
from olsgui.workspace.garbage import collection_paused
from olsgui.workspace.tasks import Result, Task, TaskRunner, no_progress

_CURSOR_MILLISECONDS, _DIALOG_MILLISECONDS = 100, 500  # when each appears
_TURNS_TO_PAINT = 3  # laying out and painting a result may start another task


def wait_for(
    parent: QWidget, doing: str | None, task: Task[Result], cost: float = float("inf")
) -> Result:
    """The result of `task`. Raises what it raises, or CancelledError if the user gives up.

    With no `doing` there is never a dialog, so whatever is typed meanwhile arrives afterwards.
    """
    if is_quick(cost):
        return task(no_progress)
    owner = QObject()  # deletes the runner on this thread, even if the task outlives the wait
    runner, endings = TaskRunner(owner), list[object]()
    future = runner.start(task, endings.append, endings.append)
    with collection_paused:
        runner.wait(_CURSOR_MILLISECONDS)
        if runner.is_busy:
            QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            runner.wait(_DIALOG_MILLISECONDS - _CURSOR_MILLISECONDS if doing else None)
            QGuiApplication.restoreOverrideCursor()
        if runner.is_busy and doing:
            _wait_with_dialog(parent, doing, runner)
    runner.cancel()
    if not endings:
        raise CancelledError
    return future.result()


def _wait_with_dialog(parent: QWidget, doing: str, runner: TaskRunner) -> None:
    dialog = QProgressDialog(parent, autoClose=False, autoReset=False, maximum=0)
    dialog.setWindowTitle(APP_NAME)
    dialog.setLabel(label(doing))
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.canceled.connect(runner.cancel)
    shares = [0.0]
    runner.progressed.connect(shares.append)

    def show_share() -> None:
        dialog.setMaximum(100 if shares[-1] else 0)
        dialog.setValue(int(99 * shares[-1]))

    # A modal dialog's setValue handles events, so it must not be called for each report.
    ticker = QTimer(dialog, interval=100)
    ticker.timeout.connect(show_share)
    ticker.start()
    dialog.show()
    runner.wait(takes_input=True)
    ticker.stop()
    dialog.hide()
    dialog.deleteLater()


def finish_work(owner: QObject) -> None:
    """Returns once the tasks of `owner` and its children have ended and been painted."""
    while runner := next((r for r in owner.findChildren(TaskRunner) if r.is_busy), None):
        runner.wait()
        for _turn in range(_TURNS_TO_PAINT):
            let_the_window_paint()


def let_the_window_paint() -> None:
    """For long work that has to be done on the window's own thread."""
    QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
