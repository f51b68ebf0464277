"""Keeps the robust lines up to date: at once for small data, and on a worker for large."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from olsgui.document.fit import Fit
from olsgui.model.types import Floats
from olsgui.ui.plots.scene import HUBER, LEAST_ABSOLUTE
from olsgui.workspace.view import View
from olsgui.workspace.worker import Worker

_QUICK_CELLS = 4000


class RobustLines:
    def __init__(self, owner: QObject, arrived: Callable[[], None]) -> None:
        self._worker, self._arrived = Worker(owner), arrived
        self._asked: object = None
        self._betas: dict[str, Floats] = {}

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy

    def of(self, fit: Fit | None, view: View) -> dict[str, Floats]:
        """The β that are ready, by name. `arrived` is called when more are."""
        names = [LEAST_ABSOLUTE] * view.least_absolute + [HUBER] * view.huber
        asked = (fit and fit.design, names)
        if asked != self._asked:
            self._asked, self._betas = asked, {}
            self._worker.cancel()
            if fit and names:
                from olsgui.model.robust import huber, least_absolute

                design, solvers = fit.design, {LEAST_ABSOLUTE: least_absolute, HUBER: huber}

                def solve(_: object = None) -> dict[str, Floats]:
                    return {
                        n: solvers[n](design.columns, design.y, design.intercept) for n in names
                    }

                if len(design.rows) * design.size**2 <= _QUICK_CELLS:
                    self._betas = solve()
                else:
                    self._worker.start(solve, self._receive)
        return self._betas

    def _receive(self, betas: dict[str, Floats]) -> None:
        self._betas = betas
        self._arrived()
