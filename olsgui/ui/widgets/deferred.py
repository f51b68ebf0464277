"""Work on a fit that is done at once for small data, and off the window's thread for large."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from olsgui.document.fit import Fit
from olsgui.workspace.worker import Result, Worker

_QUICK_CELLS = 200_000


class Deferred(Worker):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._next: Callable[[], None] = self.cancel
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(lambda: self._next())

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self._turn.isActive()

    def cancel(self) -> None:
        super().cancel()
        self._turn.stop()
        self._next = self.cancel

    def run(
        self,
        fits: Sequence[Fit],
        work: Callable[[], Result],
        done: Callable[[Result], None],
        waiting: Callable[[], None],
        passes: int = 1,
    ) -> None:
        """`waiting` is called first if the result will come later: it takes down the old one.

        `passes` says how many times dearer the work is than a fit.
        """
        cells = sum(
            len(fit.design.rows) * (fit.design.size + 1) * (1 + fit.design.size // 50)
            for fit in fits
        )
        self.cancel()
        if cells * passes <= _QUICK_CELLS:
            done(work())
        else:
            waiting()
            self.start(lambda _: work(), done)

    def run_after_painting(self, *arguments: Any) -> None:
        """As `run`, once the event in hand has been answered."""
        self.cancel()
        self._next = partial(self.run, *arguments)
        self._turn.start()
