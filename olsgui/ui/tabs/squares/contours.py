"""The map's contours: which levels to show, and how they are drawn and labelled."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from olsgui.analysis.rounding import round_step, snapped
from olsgui.model.loss import LossKind, Outline, height
from olsgui.model.thinning import thinned
from olsgui.model.types import Floats
from olsgui.ui.plots.batches import polygon
from olsgui.ui.plots.canvas import Canvas, Frame
from olsgui.ui.plots.plot import Range
from olsgui.ui.tabs.squares.attempt import Attempt
from olsgui.ui.tabs.squares.painting import best_marker, paint_tag
from olsgui.ui.tabs.squares.words import total_text
from olsgui.ui.theme import colors, scaled, translucent
from olsgui.ui.widgets.painting import clear_pixmap

_RINGS = np.array([0.25, 0.55, 0.9, 1.4, 2.2, 3.4])  # relative sizes
_STRIPES = np.arange(-8, 9)
_MOST_CREASES = 12
_LABEL_SIZE = 0.8
_FAR = 1e5  # pixels


@dataclass(eq=False)
class ContourMap:
    """All of the map that does not depend on the student's line."""

    attempt: Attempt
    pivot: float
    levels: list[float]
    outlines: list[Outline]
    lowest: Outline | None  # the lines that tie for best, where several do
    _drawn: tuple[object, QPixmap] | None = field(default=None, init=False)
    _labels: list[tuple[QRectF, str]] = field(default_factory=list, init=False)

    @classmethod
    def computed(
        cls, attempt: Attempt, slopes: Range, heights: Range, pivot: float
    ) -> "ContourMap":
        assert attempt.best
        levels, measure = _levels(attempt, slopes, heights), attempt.measure
        if not _shows_lowest(attempt, slopes, heights, pivot):
            levels = _levels_in_view(attempt, slopes, heights, pivot)
        floor = [(attempt.least or 0) * (1 + 1e-9)] * (measure is LossKind.SUM or attempt.has_ties)
        spare = 0.03 * (slopes[1] - slopes[0])  # puts the cut ends of contours out of sight
        wide = slopes[0] - spare, slopes[1] + spare
        found = attempt.losses.contours(
            measure, attempt.best, np.array(levels + floor), wide, pivot
        )
        return cls(attempt, pivot, levels, found[: len(levels)], found[-1] if floor else None)

    def paint(self, canvas: Canvas, marker: QPointF) -> None:
        """Draws the contours from a kept pixmap, and the labels that `marker` does not cover."""
        frame, painter = canvas.frame, canvas.painter
        ratio = painter.device().devicePixelRatioF() * painter.worldTransform().m11()
        look = (frame, ratio, colors(), painter.font().key())
        if self._drawn is None or self._drawn[0] != look:
            picture = clear_pixmap(
                QSize(int(frame.width * ratio) + 1, int(frame.height * ratio) + 1), ratio
            )
            with QPainter(picture) as inner:
                inner.setFont(painter.font())
                self._draw(Canvas(inner, frame))
            self._drawn = look, picture
        painter.drawPixmap(QPointF(), self._drawn[1])
        painter.save()
        painter.setFont(scaled(painter.font(), _LABEL_SIZE))
        for box, text in self.labels_clear_of(marker, canvas.unit):
            paint_tag(canvas, box, text, colors().text)
        painter.restore()

    def labels_clear_of(self, marker: QPointF, unit: float) -> list[tuple[QRectF, str]]:
        """A label with one digit covered would read as another number."""
        corner = QPointF(9, 9) * unit
        covered = QRectF(marker - corner, marker + corner)
        return [(box, text) for box, text in self._labels if not box.intersects(covered)]

    def _draw(self, canvas: Canvas) -> None:
        attempt, scheme, painter = self.attempt, colors(), canvas.painter
        polygons = [_polygon(canvas.frame, outline) for outline in self.outlines]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(scheme.residual, 0.065))
        if attempt.measure is LossKind.SUM:
            pairs = zip(polygons[: len(polygons) // 2], polygons[::-1], strict=False)
            fills = [QPolygonF([*one.toList(), *other.toList()[::-1]]) for one, other in pairs]
            fills = fills[-5:] if 0 in self.levels else []  # they shade either side of 0
        else:
            fills = polygons
        for fill in fills:
            painter.drawPolygon(fill)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_creased = attempt.measure is LossKind.ABSOLUTE and attempt.losses.rows <= _MOST_CREASES
        if is_creased and attempt.revealed:
            self._draw_creases(canvas)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(canvas.pen(translucent(scheme.residual, 0.75), 1 / canvas.unit))
        for contour in polygons:
            painter.drawPolygon(contour)
        taken = []
        if attempt.shown_best and self.lowest:
            pen = canvas.pen(scheme.fitted, 3)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.setBrush(translucent(scheme.fitted, 0.45))
            painter.drawPolygon(_polygon(canvas.frame, self.lowest))
        if attempt.shown_best and attempt.measure is not LossKind.SUM:
            best = attempt.shown_best
            centre = canvas.frame.pixel(best[1], height(best, self.pivot))
            best_marker().draw(painter, centre, canvas.unit)
            corner = QPointF(8, 8) * canvas.unit
            taken.append(QRectF(centre - corner, centre + corner))
        self._place_labels(canvas, taken)

    def _draw_creases(self, canvas: Canvas) -> None:
        """The lines that pass through a point: every corner lies on one."""
        losses, slopes = self.attempt.losses, np.array(canvas.frame.x_range)
        pen = canvas.pen(translucent(colors().y, 0.8), 1, Qt.PenStyle.DotLine)
        for x, y in zip(losses.x, losses.y, strict=True):
            canvas.curve(slopes, y + slopes * (self.pivot - x), pen)

    def _place_labels(self, canvas: Canvas, taken: list[QRectF]) -> None:
        frame, painter, unit = canvas.frame, canvas.painter, canvas.unit
        painter.setFont(scaled(painter.font(), _LABEL_SIZE))
        self._labels = []
        metrics, whole = painter.fontMetrics(), QRectF(0, 0, frame.width, frame.height)
        ranked = sorted(zip(self.levels, self.outlines, strict=True), key=lambda p: abs(p[0]))
        for level, outline in ranked:
            text = total_text(self.attempt, level)
            box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4 * unit, metrics.ascent() + unit)
            for spot in _spots(frame, outline):
                box.moveCenter(QPointF(*spot))
                roomy = box.adjusted(-4 * unit, -4 * unit, 4 * unit, 4 * unit)
                if whole.contains(roomy) and not any(map(roomy.intersects, taken)):
                    taken.append(QRectF(box))
                    self._labels.append((box, text))
                    break


def _levels(attempt: Attempt, slopes: Range, heights: Range) -> list[float]:
    """Round numbers whose contours are well spread over a map of this size."""
    losses, least = attempt.losses, attempt.least or 0.0
    if attempt.measure is LossKind.SUM:
        return (_STRIPES * round_step(losses.rows * (heights[1] - heights[0]) / 9)).tolist()
    width = losses.sd_x * (slopes[1] - slopes[0])
    # A slanting valley leaves room in the map's corners for wider rings.
    radii = _RINGS * min(0.2 * width + 0.08 * (heights[1] - heights[0]), 0.5 * width)
    if attempt.measure is LossKind.SQUARED:
        wanted = least + losses.rows * radii**2
    else:
        wanted = np.hypot(least, losses.rows * radii)
    gaps = np.diff(wanted, prepend=least)
    pairs = zip(wanted.tolist(), gaps.tolist(), strict=True)
    levels = {snapped(level, round_step(gap / 5)) for level, gap in pairs if 0 < gap < np.inf}
    return sorted(level for level in levels if level > least)


def _shows_lowest(attempt: Attempt, slopes: Range, heights: Range, pivot: float) -> bool:
    """Whether the map holds the best line; or, for the plain sum, some line that scores 0."""
    assert attempt.best
    if attempt.measure is LossKind.SUM:
        zeros = [height(attempt.losses.through_centre(slope), pivot) for slope in slopes]
        return min(zeros) <= heights[1] and heights[0] <= max(zeros)
    slope, lift = attempt.best[1], height(attempt.best, pivot)
    return slopes[0] <= slope <= slopes[1] and heights[0] <= lift <= heights[1]


def _levels_in_view(attempt: Attempt, slopes: Range, heights: Range, pivot: float) -> list[float]:
    """Round numbers among the scores in view, for a map that is zoomed away from the best."""
    assert attempt.best
    losses, scores = attempt.losses, []
    for slope, lift in product(np.linspace(*slopes, 3).tolist(), np.linspace(*heights, 3).tolist()):
        line = height((lift, -slope), pivot), slope
        if attempt.measure is LossKind.SQUARED:  # needs no pass over the rows
            scores.append((attempt.least or 0) + losses.rows * losses.gap(line, attempt.best) ** 2)
        elif attempt.measure is LossKind.SUM:
            scores.append(losses.rows * (losses.mean_y - height(line, losses.mean_x)))
        else:
            scores.append(losses.totals(line).by(attempt.measure))
    low, high = min(scores), max(scores)
    if not 0 < high - low < np.inf:
        return []
    step = round_step((high - low) / (2 * len(_RINGS)))
    return [index * step for index in range(int(low // step) + 1, int(high // step) + 1)]


def _pixels(frame: Frame, outline: Outline) -> Floats:
    pixels = np.column_stack([frame.x_pixels(outline[0]), frame.y_pixels(outline[1])])
    return np.clip(pixels, -_FAR, _FAR)


def _polygon(frame: Frame, outline: Outline) -> QPolygonF:
    """Empty where the whole contour is out of sight."""
    return polygon(_pixels(frame, outline)) if len(outline[0]) else QPolygonF()


def _spots(frame: Frame, outline: Outline) -> list[list[float]]:
    """Places for a label along a contour, from the right."""
    pixels = _pixels(frame, outline)
    if len(pixels) == 2:
        pixels = np.linspace(pixels[0], pixels[1], 20)
    pixels = thinned(pixels, 24)
    return pixels[np.argsort(-pixels[:, 0])].tolist()
