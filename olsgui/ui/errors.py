"""An unexpected error keeps the work, writes a log, and says where both are."""

import faulthandler
import platform
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from types import TracebackType
from typing import TYPE_CHECKING

from olsgui import APP_NAME, __version__
from olsgui.workspace.home import data_folder

if TYPE_CHECKING:
    from olsgui.ui.window import MainWindow

_LARGEST_LOG = 1_000_000


class ErrorHandler:
    def __init__(self, windows: Callable[[], Iterable["MainWindow"]]) -> None:
        self._windows = windows
        self.log = data_folder() / "errors.log"

    def install(self) -> None:
        sys.excepthook = self.handle
        with suppress(OSError):  # the program can run without a log
            self.log.parent.mkdir(parents=True, exist_ok=True)
            if self.log.exists() and self.log.stat().st_size > _LARGEST_LOG:
                self.log.unlink()
            faulthandler.enable(self.log.open("a"))

    def handle(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr:
            sys.stderr.write(report)
        logged = f"The details are in {self.log}." if self._write(report) else f"It was: {error!r}."
        for window in self._windows():
            window.banner.say(
                f"Something went wrong in {APP_NAME}. {_fate_of_work(window)} {logged}"
            )

    def _write(self, report: str) -> bool:
        heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__} {platform.platform()}"
        try:
            self.log.parent.mkdir(parents=True, exist_ok=True)
            with self.log.open("a", encoding="utf-8") as file:
                file.write(f"{heading}\n{report}\n")
        except OSError:
            return False
        return True


def _fate_of_work(window: "MainWindow") -> str:
    if not window.workspace.is_modified:
        return "There is no unsaved work."
    if window.recovery.keep_now():
        return f"Your work is still here, and a copy is in {window.recovery.store.project}."
    return "Your work is still here: save it now."
