"""Waiting for slow work while the window stays alive."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from time import sleep

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog, QWidget

from olsgui import APP_NAME
from olsgui.formats import Progress
from olsgui.ui.widgets.basic import label
from olsgui.workspace.garbage import collection_paused
from olsgui.workspace.worker import Result, Worker

_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
_TURNS_TO_PAINT = 3  # laying out and painting the last result may start more work
_QUICK_CELLS = 10_000
_UNNOTICED_MILLISECONDS = 100
_QUIET_MILLISECONDS = 500  # work that ends sooner shows the busy cursor, and no dialog


def wait_for(parent: QWidget, doing: str | None, work: Callable[[Progress], Result]) -> Result:
    """Run `work` on a worker. Raises what it raises, or CancelledError if the user gives up.

    With no `doing` there is never a dialog, so whatever is typed meanwhile arrives afterwards.
    """
    loop, results, errors = QEventLoop(), [], list[Exception]()
    worker = Worker(loop)

    def done(result: Result) -> None:
        results.append(result)
        loop.quit()

    def failed(error: Exception) -> None:
        errors.append(error)
        loop.quit()

    worker.start(work, done, failed)
    quiet = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    quiet.timeout.connect(loop.quit)

    def wait_quietly(milliseconds: int | None) -> None:
        if milliseconds:
            quiet.start(milliseconds)
        with collection_paused:
            loop.exec(_NO_INPUT)
        quiet.stop()

    wait_quietly(_UNNOTICED_MILLISECONDS)
    if worker.is_busy:
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        wait_quietly(_QUIET_MILLISECONDS - _UNNOTICED_MILLISECONDS if doing else None)
        QGuiApplication.restoreOverrideCursor()
    if worker.is_busy and doing:
        dialog = QProgressDialog(parent, autoClose=False, autoReset=False, maximum=0)
        dialog.setWindowTitle(APP_NAME)
        dialog.setLabel(label(doing))
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.canceled.connect(loop.quit)
        latest = [0.0]
        worker.progressed.connect(latest.append)

        def show_share() -> None:
            dialog.setMaximum(100 if latest[-1] else 0)
            dialog.setValue(int(99 * latest[-1]))

        # A modal dialog's setValue handles events, so it must not be called for each report.
        ticker = QTimer(dialog, interval=100)
        ticker.timeout.connect(show_share)
        ticker.start()
        dialog.show()
        with collection_paused:
            loop.exec()
        ticker.stop()
        worker.cancel()
        dialog.hide()
        dialog.deleteLater()
    if not results:
        raise errors[0] if errors else CancelledError
    return results[0]


def wait_unless_quick(
    parent: QWidget, doing: str, cells: int, work: Callable[[Progress], Result]
) -> Result:
    return work(lambda _: None) if cells <= _QUICK_CELLS else wait_for(parent, doing, work)


def finish_work(owner: QWidget) -> None:
    """Returns once its panels have drawn whatever they were working out."""
    turns_left = _TURNS_TO_PAINT * _is_working(owner)
    while turns_left:
        let_the_window_paint()
        turns_left -= 1
        if _is_working(owner):
            turns_left = _TURNS_TO_PAINT
            sleep(0.001)


def _is_working(owner: QWidget) -> bool:
    return any(worker.is_busy for worker in owner.findChildren(Worker))


def let_the_window_paint() -> None:
    """For long work that has to be done on the window's own thread."""
    QCoreApplication.processEvents(_NO_INPUT)
