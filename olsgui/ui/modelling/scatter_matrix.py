"""Each chosen column plotted against each other, with one selection in all the plots."""

from itertools import product

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from olsgui.analysis.correlations import Pairs
from olsgui.explain.number_format import column_format
from olsgui.explain.numbers import fixed_text, range_text
from olsgui.i18n import _
from olsgui.model.thinning import sample_of
from olsgui.model.types import Floats, Ints
from olsgui.ui.modelling.correlation_grid import correlation_color
from olsgui.ui.plots.box_selection import is_adding
from olsgui.ui.theme import colors, scaled, translucent
from olsgui.ui.widgets.eliding import elided
from olsgui.ui.widgets.painting import clear_pixmap
from olsgui.workspace.workspace import Workspace

MOST_PLOTTED = 6
_MOST_DRAWN, _FEW_ROWS = 3000, 200
_MARGIN, _REACH = 8, 5  # in pixels
_Align = Qt.AlignmentFlag


class ScatterMatrix(QWidget):
    """Plots above the diagonal, so that y is upright in the top row, and r below it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName(_("Scatterplot matrix"))
        self.setProperty("picture", True)
        self._pairs: Pairs | None = None
        self.places: list[int] = []  # among the pairs' columns
        self._ranges: list[tuple[float, float]] = []
        self._drawn = self.selected = np.zeros(0, int)  # places among the rows of the fit
        self._picture: QPixmap | None = None  # of all but the selection
        self._scheme = colors()  # of that picture
        self._drag: tuple[tuple[int, int], QRectF] | None = None

    @property
    def is_sampled(self) -> bool:
        return bool(self._pairs and len(self._pairs.rows) > _MOST_DRAWN)

    def present(self, pairs: Pairs, places: list[int]) -> None:
        self._pairs, self.places, self._picture, self._drag = pairs, places, None, None
        self._ranges = [(pairs.values[p].min(), pairs.values[p].max()) for p in places]
        self._drawn = sample_of(np.arange(len(pairs.rows)), _MOST_DRAWN)
        self.show_selection()

    def show_selection(self) -> None:
        if self._pairs:
            is_selected = np.isin(self._pairs.rows, self._workspace.selected_rows(), kind="table")
            self.selected = sample_of(np.flatnonzero(is_selected), _MOST_DRAWN)
        self.update()

    def cell(self, down: int, across: int) -> QRectF:
        width, height = self.width() / len(self.places), self.height() / len(self.places)
        return QRectF(across * width, down * height, width, height).adjusted(2, 2, -2, -2)

    def _pixels(self, down: int, across: int, rows: Ints | slice) -> tuple[Floats, Floats]:
        box = self.cell(down, across).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return (
            box.left() + box.width() * self._shares(across, rows),
            box.bottom() - box.height() * self._shares(down, rows),
        )

    def _shares(self, index: int, rows: Ints | slice) -> Floats:
        assert self._pairs
        values, (low, high) = self._pairs.values[self.places[index]][rows], self._ranges[index]
        return (values - low) / (high - low) if high > low else np.full(len(values), 0.5)

    def _plots(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in product(range(len(self.places)), repeat=2) if a < b]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        plot = next((each for each in self._plots() if self.cell(*each).contains(at)), None)
        if plot and event.button() == Qt.MouseButton.LeftButton:
            self._drag = plot, QRectF(at, at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag[1].setBottomRight(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (self._drag and self._pairs):
            return
        (plot, box), self._drag = self._drag, None
        box, (x, y) = box.normalized(), self._pixels(*plot, slice(None))
        if max(box.width(), box.height()) < _REACH:  # a click takes the nearest point
            distances = np.hypot(x - box.center().x(), y - box.center().y())
            inside = distances <= min(distances.min(), 2 * _REACH)
        else:
            inside = (box.left() <= x) & (x <= box.right()) & (box.top() <= y) & (y <= box.bottom())
        workspace = self._workspace
        ids = workspace.document.table.row_ids[self._pairs.rows[inside]]
        is_added = is_adding(event.modifiers())
        workspace.select(np.union1d(workspace.selection, ids) if is_added else ids)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._pairs:
            return
        scheme, ratio = colors(), self.devicePixelRatioF()
        is_restyled, self._scheme = scheme is not self._scheme, scheme
        if is_restyled or self._picture is None or self._picture.size() != self.size() * ratio:
            self._picture = clear_pixmap(self.size() * ratio, ratio)
            with QPainter(self._picture) as painter:
                self._paint_cells(painter, self._pairs)
        with QPainter(self) as painter:
            painter.drawPixmap(QPointF(), self._picture)
            self._paint_points(painter, self.selected, QColor(scheme.residual), 2)
            if self._drag:
                painter.setPen(QColor(scheme.fitted))
                painter.setBrush(translucent(scheme.fitted, 0.12))
                painter.drawRect(self._drag[1].normalized() & self.cell(*self._drag[0]))

    def _paint_points(self, painter: QPainter, rows: Ints, color: QColor, extra: int = 0) -> None:
        is_few = len(self._drawn) <= _FEW_ROWS
        cap = Qt.PenCapStyle.RoundCap if len(rows) <= _FEW_ROWS else Qt.PenCapStyle.SquareCap
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(rows) <= _FEW_ROWS)
        painter.setPen(QPen(color, (7 if is_few else 2) + extra, c=cap))
        for plot in self._plots() if len(rows) else ():
            painter.drawPoints(arrayToQPolygonF(*self._pixels(*plot, rows)))

    def _paint_cells(self, painter: QPainter, pairs: Pairs) -> None:
        scheme, locale, font = colors(), self._workspace.locale, self.font()
        for down, across in self._plots():
            painter.setPen(QColor(scheme.border))
            painter.drawRect(self.cell(down, across))
            r, box = (
                pairs.correlations[self.places[down], self.places[across]],
                self.cell(across, down),
            )
            is_known = not np.isnan(r)
            painter.fillRect(
                box, correlation_color(r) if is_known else translucent(scheme.grid, 0.5)
            )
            painter.setPen(QColor(scheme.text if is_known else scheme.muted))
            painter.setFont(scaled(font, 1.2))
            text = f"r = {fixed_text(r, 3, locale)}" if is_known else "–"
            painter.drawText(box, _Align.AlignCenter, text)
        for index, place in enumerate(self.places):
            box, column = self.cell(index, index), pairs.columns[place]
            low, high = self._ranges[index]
            if pairs.is_category[place]:
                extent = _("groups")
            else:
                extent = range_text(*map(column_format(column, locale).text, (low, high)))
            half = box.height() / 2
            for text, color, is_name in (
                (column.symbol, scheme.text if place else scheme.y, True),
                (extent, scheme.muted, False),
            ):
                painter.setFont(scaled(font, 1.05 if is_name else 0.9, bold=is_name))
                painter.setPen(QColor(color))
                part = box.adjusted(0, 0, 0, -half) if is_name else box.adjusted(0, half + 2, 0, 0)
                side = _Align.AlignBottom if is_name else _Align.AlignTop
                shown = elided(text, painter.fontMetrics(), int(box.width()))
                painter.drawText(part, side | _Align.AlignHCenter, shown)
        opacity = 0.85 if len(self._drawn) <= _FEW_ROWS else 0.35
        self._paint_points(painter, self._drawn, translucent(scheme.y, opacity))
