"""Work on a fit that is done at once for small data, and off the window's thread for large."""

from collections.abc import Callable, Sequence

from olsgui.document.fit import Fit
from olsgui.workspace.worker import Result, Worker

_QUICK_CELLS = 200_000


class Deferred(Worker):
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
