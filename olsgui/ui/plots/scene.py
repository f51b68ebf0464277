"""What the fit plot draws: the points, the curves, their bands and a key."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.design import Omission
from olsgui.document.fit import Fit
from olsgui.document.prediction import predict_case
from olsgui.document.terms import Inputs
from olsgui.explain.equation import sum_text, summands
from olsgui.explain.names import Notation
from olsgui.model.types import Floats
from olsgui.ui.plots.canvas import Canvas
from olsgui.ui.plots.points import MOST_MARKERS, Cloud, Marker, Shape, data_marker
from olsgui.ui.plots.projection import Projection
from olsgui.ui.theme import colors, translucent
from olsgui.workspace.view import View

_Style = Qt.PenStyle
_FEWEST_KEPT = 50
_BAND_OPACITIES = (0.2, 0.09)  # confidence, prediction
_GROUP_SHAPES = (Shape.CIRCLE, Shape.SQUARE, Shape.TRIANGLE, Shape.WEDGE)
LEAST_ABSOLUTE, HUBER = "Least absolute deviations", "Huber"


@dataclass(frozen=True)
class _Line:
    name: str
    fit: Fit
    color: str | None  # None for each group's own
    style: Qt.PenStyle = _Style.SolidLine
    beta: Floats | None = None  # in place of the fit's own

    def at(self, inputs: Inputs) -> Floats:
        """On the model's scale."""
        if self.beta is None:
            return self.fit.predict(inputs)
        design = self.fit.design
        ones = [np.ones(len(next(iter(inputs.values()))))] * design.intercept
        with np.errstate(all="ignore"):
            return self.beta @ np.array(ones + design.columns_at(inputs))


class Scene:
    def __init__(
        self, projection: Projection, view: View, robust: dict[str, Floats], locale: Locale = PLAIN
    ) -> None:
        self.projection, self._view, self._locale = projection, view, locale
        scheme, fit, pinned = colors(), projection.fit, view.pinned
        self._levels = (projection.group and projection.group.levels) or (None,)
        self._lines: list[_Line] = []
        if pinned and pinned.design.y_variable.column == projection.design.y_variable.column:
            self._lines.append(_Line("Pinned", pinned, scheme.muted, _Style.DashLine))
        if fit:
            styles = {
                LEAST_ABSOLUTE: (scheme.groups[2], _Style.DashDotLine),
                HUBER: (scheme.text, _Style.DotLine),
            }
            self._lines += [_Line(name, fit, *styles[name], b) for name, b in robust.items()]
            self._lines.append(_Line("Least squares", fit, None))
        if view.conceals:
            self._lines = []
        self._mine = view.my_line if projection.design.is_line else None
        self.prediction = self._predicted_point()

    def placed(self) -> Self:
        """Having done the slow part of `clouds`, which may be done on any thread."""
        _ = self.projection.points
        if self._view.residuals and self.projection.fit:
            _ = self.projection.fitted_heights
        return self

    def clouds(self, earlier: Sequence[Cloud] = ()) -> list[Cloud]:
        """Unticked rows, a cloud a group, and marked rows.

        `earlier` are the clouds before an edit on the plot. That changes only marked rows, so the
        others, with the pictures of their density, are kept if they are many and all still there.
        """
        projection, scheme = self.projection, colors()
        design = projection.design
        count, marked = len(design.rows), design.marked_rows
        groups = list(earlier[1:-1])
        fewest = MOST_MARKERS if projection.held else _FEWEST_KEPT  # adjusted points shift a little
        if not fewest < count - len(marked) == sum(len(cloud.x) for cloud in groups):
            groups = self._unmarked_clouds()
        radius = data_marker(scheme.y, scheme.surface, count).radius
        unticked = next(
            (o.rows for o in design.omitted if o.reason is Omission.UNTICKED), marked[:0]
        )
        x, y, ids = projection.points_of(unticked)
        hollow = Cloud(x, y, Marker(None, scheme.muted, radius), ids)
        x, y, ids = projection.points_of(marked)
        diamond = Marker(scheme.edited, scheme.surface, max(radius, 4.5), Shape.DIAMOND)
        return [hollow, *groups, Cloud(x, y, diamond, ids)]

    def _unmarked_clouds(self) -> list[Cloud]:
        projection, design = self.projection, self.projection.design
        table, count = design.document.table, len(design.rows)
        used = slice(None) if count == len(table) else design.rows
        (x, y), ids, clouds = projection.points, table.row_ids[used], []
        for level in range(len(self._levels)):
            rows = table.marks[used] == 0
            if projection.group:
                rows &= design.inputs[projection.group.column] == level
            part = slice(None) if rows.all() else rows
            clouds.append(Cloud(x[part], y[part], self._marker(level, count), ids[part]))
        return clouds

    def paint_under(self, canvas: Canvas) -> None:
        projection, view, fit = self.projection, self._view, self.projection.fit
        if self._mine:
            ends = np.array(canvas.frame.x_range)
            pen = canvas.pen(colors().mine, 2, _Style.DashLine)
            canvas.curve(ends, self._mine[0] + self._mine[1] * ends, pen)
        if fit is None:
            return
        if view.confidence_band or view.prediction_band:
            self._paint_bands(canvas, fit)
        if view.residuals:
            (x, y), fitted = projection.points, projection.fitted_heights
            shown_rows = np.flatnonzero(canvas.frame.shows(x, y) | canvas.frame.shows(x, fitted))
            rows = shown_rows[:: len(shown_rows) // MOST_MARKERS + 1]
            few = len(rows) <= 100
            pen = canvas.pen(translucent(colors().residual, 1 if few else 0.4), 2 if few else 1)
            canvas.segments(x[rows], y[rows], x[rows], fitted[rows], pen)
        if self._has_few_points:
            self._paint_lines(canvas)

    def paint_over(self, canvas: Canvas) -> None:
        if not self._has_few_points:
            self._paint_lines(canvas)
        if self.prediction:
            (x, y), frame, scheme = self.prediction, canvas.frame, colors()
            guide = np.array([x, x, frame.x_range[0]]), np.array([frame.y_range[0], y, y])
            canvas.curve(*guide, canvas.pen(scheme.fitted, 1, _Style.DashLine))
            ring = Marker(scheme.surface, scheme.fitted, 5.5, outline_width=2.5)
            Cloud(np.array([x]), np.array([y]), ring).draw(canvas)
        self._paint_key(canvas)

    @property
    def _has_few_points(self) -> bool:
        """Few points lie on top of the line; many would bury it."""
        return len(self.projection.design.rows) <= 400

    def _stretches(self, grid: Floats) -> list[slice]:
        if self.projection.x.is_category:
            return [slice(start, start + 2) for start in range(0, len(grid), 3)]
        return [slice(None)]

    def _heights(self, fit: Fit, values: Floats) -> Floats:
        return self.projection.height(fit.in_y_units(values))

    def _group_color(self, index: int) -> str:
        return colors().groups[index] if self.projection.group else colors().fitted

    def _marker(self, index: int, count: int) -> Marker:
        scheme = colors()
        color = scheme.groups[index] if self.projection.group else scheme.y
        return data_marker(color, scheme.surface, count, _GROUP_SHAPES[index % len(_GROUP_SHAPES)])

    def _predicted_point(self) -> tuple[float, float] | None:
        projection = self.projection
        if not (projection.fit and projection.case):
            return None
        prediction = predict_case(projection.fit, projection.case)
        if prediction is None:
            return None
        x = projection.reference[projection.x.column][0]
        return float(x), float(projection.height(np.array([prediction.value]))[0])

    def _paint_bands(self, canvas: Canvas, fit: Fit) -> None:
        grid = self.projection.grid(*canvas.frame.x_range)
        wanted = (self._view.confidence_band, self._view.prediction_band)
        for index, level in enumerate(self._levels):
            inputs = self.projection.along(fit.design, grid, level)
            middle, color = fit.predict(inputs), self._group_color(index)
            bands = zip(fit.margins(inputs) or (), _BAND_OPACITIES, strict=False)
            for margin, opacity in compress(bands, wanted):
                low, high = (self._heights(fit, middle + side * margin) for side in (-1, 1))
                for part in self._stretches(grid):
                    canvas.band(grid[part], low[part], high[part], translucent(color, opacity))

    def _paint_lines(self, canvas: Canvas) -> None:
        curves = []
        for line in self._lines:
            grid = self.projection.grid(*canvas.frame.x_range, is_straight=line.fit.design.is_line)
            for index, level in enumerate(self._levels):
                inputs = self.projection.along(line.fit.design, grid, level)
                heights = np.where(np.isnan(grid), np.nan, self._heights(line.fit, line.at(inputs)))
                if not self._has_few_points and line.color is None:
                    canvas.curve(grid, heights, canvas.pen(colors().surface, 4.5))
                color = line.color or self._group_color(index)
                curves.append(
                    (grid, heights, canvas.pen(color, 2 if line.color else 2.5, line.style))
                )
        for curve in curves:  # after all the outlines, so that none hides its neighbour
            canvas.curve(*curve)

    def _paint_key(self, canvas: Canvas) -> None:
        painter, scheme, unit = canvas.painter, colors(), canvas.unit
        group = self.projection.group
        entries: list[tuple[str, str, Qt.PenStyle, Marker | None]] = [
            (str(level), self._group_color(i), _Style.SolidLine, self._marker(i, 100))
            for i, level in enumerate(self._levels if group else ())
        ]
        if len(self._lines) + bool(self._mine) > 1:
            entries += [
                (line.name, line.color or scheme.fitted, line.style, None)
                for line in reversed(self._lines)
                if line.color or not group
            ]
        if self._mine:
            notation = Notation(4, self._locale)
            formula = sum_text(
                summands(self._mine, ["", self.projection.x.symbol], notation), notation
            )
            entries.append(
                (
                    f"{self.projection.design.y_variable.symbol} = {formula}",
                    scheme.mine,
                    _Style.DashLine,
                    None,
                )
            )
        if not entries:
            return
        metrics, pitch = painter.fontMetrics(), 19 * unit
        names = [
            metrics.elidedText(e[0], Qt.TextElideMode.ElideRight, int(190 * unit)) for e in entries
        ]
        width = max(map(metrics.horizontalAdvance, names)) + 50 * unit
        box = QRectF(8 * unit, 4 * unit, width, pitch * len(names) + 6 * unit)
        if self._slopes_down():
            box.moveRight(canvas.frame.width - 8 * unit)
        painter.setPen(canvas.pen(scheme.border, 1))
        painter.setBrush(translucent(scheme.surface, 0.88))
        painter.drawRoundedRect(box, 5 * unit, 5 * unit)
        for index, (name, (_, color, style, marker)) in enumerate(zip(names, entries, strict=True)):
            start = box.topLeft() + QPointF(8 * unit, (index + 0.5) * pitch + 3 * unit)
            painter.setPen(canvas.pen(color, 2, style))
            painter.drawLine(QLineF(start, start + QPointF(28 * unit, 0)))
            if marker:
                marker.draw(painter, start + QPointF(14 * unit, 0), unit)
            painter.setPen(scheme.text)
            painter.drawText(start + QPointF(35 * unit, metrics.capHeight() / 2), name)

    def _slopes_down(self) -> bool:
        rows = self.projection.design.rows
        x, y, _ = self.projection.points_of(rows[:: len(rows) // 500 + 1])
        return len(x) > 1 and bool(y[x.argmax()] < y[x.argmin()])
