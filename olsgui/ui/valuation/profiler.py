"""The small plots together: tiled so that all are in view, on one scale of y."""

from math import ceil, floor, log10

import numpy as np
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from olsgui.analysis.valuation import Valuation
from olsgui.analysis.valuation.profiles import estimate_range
from olsgui.explain.number_format import NumberFormat, response_format
from olsgui.i18n import _
from olsgui.model.types import Floats
from olsgui.ui.theme import colors
from olsgui.ui.valuation.profile_plot import ProfilePlot
from olsgui.ui.widgets.painting import RIGHT, draw_text, figures_font
from olsgui.workspace.workspace import Workspace

_BEST_SHAPE = 1.7  # width to height
_TICK_TEXT = 0.8


class Profiler(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName(_("The estimate against each input"))
        self.setProperty("picture", True)
        self._workspace = workspace
        self.plots: list[ProfilePlot] = []
        self._scale = 0.0, 1.0
        self._style = NumberFormat()
        self._gutter = 0  # the width of the scale's numbers

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 4 * self.fontMetrics().height())

    def show_valuation(self, valuation: Valuation) -> None:
        profiles = valuation.profiles
        for plot in self.plots[len(profiles) :]:
            plot.hide()
            plot.deleteLater()
        del self.plots[len(profiles) :]
        self.plots += [ProfilePlot(self._workspace, self) for _p in profiles[len(self.plots) :]]
        low, high = estimate_range(valuation.fit, profiles)
        if self._is_dragged:  # a scale that shrank would hide the move
            low, high = min(low, self._scale[0]), max(high, self._scale[1])
        self._scale = low, high
        self._style = response_format(valuation.fit.design, self._workspace.locale)
        for plot, profile in zip(self.plots, profiles, strict=True):
            plot.show_profile(valuation, profile, self._scale)
        self._tile()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._tile()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setFont(figures_font(self.font(), _TICK_TEXT))
            for plot in (plot for plot in self.plots if plot.x() == self._gutter):
                for tick, y in zip(plot.ticks.tolist(), plot.y_of(plot.ticks), strict=True):
                    box = QRect(0, plot.y() + round(y - line / 2), self._gutter - 2, line)
                    draw_text(painter, box, RIGHT, self._tick_text(tick), colors().muted)

    @property
    def _is_dragged(self) -> bool:
        return any(plot.is_dragged for plot in self.plots)

    def _tick_text(self, tick: float) -> str:
        return self._style.significant(tick, 10)

    def _tile(self) -> None:
        count, height = len(self.plots), self.height()

        def size(across: int) -> float:
            return min(self.width() / across / _BEST_SHAPE, height / ceil(count / across))

        down = ceil(count / max(range(1, count + 1), key=size, default=1)) or 1
        across, ticks = ceil(count / down) or 1, self._ticks(height // down)
        if not self._is_dragged:
            measure = QFontMetrics(figures_font(self.font(), _TICK_TEXT)).horizontalAdvance
            self._gutter = max((measure(self._tick_text(t)) + 4 for t in ticks.tolist()), default=0)
        width = self.width() - self._gutter
        for index, plot in enumerate(self.plots):
            line, place = divmod(index, across)
            left, top = self._gutter + place * width // across, line * height // down
            plot.setGeometry(left, top, width // across, height // down)
            plot.ticks = ticks
            plot.show()

    def _ticks(self, height: int) -> Floats:
        """Round values of y, for plots that are tall enough."""
        (low, high), lines = self._scale, height / self.fontMetrics().height()
        least = (high - low) / max(lines / 2.5, 3)
        if lines < 5 or self._style.is_date or not 1e-9 * abs(low) < least < 1e300:
            return np.zeros(0)
        power = 10.0 ** floor(log10(least))
        step = next(power * times for times in (1, 2, 2.5, 5, 10, 20) if power * times >= least)
        return np.arange(ceil(low / step), floor(high / step) + 1) * step
