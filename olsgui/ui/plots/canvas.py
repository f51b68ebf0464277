"""Drawing in data coordinates with pens measured in pixels."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from olsgui.model.caching import cached_property
from olsgui.model.types import Bools, Floats
from olsgui.ui.plots.batches import draw_lines, polygon

_FAR = 1e5  # Qt's dashes and clipping misbehave on lines much longer than this


@dataclass(frozen=True)
class Frame:
    """Which part of the plane is shown, and at what size in pixels."""

    x_range: tuple[float, float]
    y_range: tuple[float, float]
    width: float
    height: float

    def x_pixels(self, x: Floats) -> Floats:
        low, high = self.x_range
        with np.errstate(all="ignore"):
            return (x - low) * (self.width / (high - low))

    def y_pixels(self, y: Floats) -> Floats:
        low, high = self.y_range
        with np.errstate(all="ignore"):
            return (high - y) * (self.height / (high - low))

    def pixel(self, x: float, y: float) -> QPointF:
        (left, right), (bottom, top) = self.x_range, self.y_range
        across, down = self.width / (right - left), self.height / (top - bottom)
        return QPointF((float(x) - float(left)) * across, (float(top) - float(y)) * down)

    def point(self, pixel: QPointF) -> tuple[float, float]:
        (left, right), (bottom, top) = self.x_range, self.y_range
        return (
            left + pixel.x() / self.width * (right - left),
            top - pixel.y() / self.height * (top - bottom),
        )

    def part(self, area: QRectF) -> "Frame":
        """What lies within these pixels."""
        (left, top), (right, bottom) = self.point(area.topLeft()), self.point(area.bottomRight())
        return Frame((left, right), (bottom, top), area.width(), area.height())

    def shows(self, x: Floats, y: Floats) -> Bools:
        (left, right), (bottom, top) = self.x_range, self.y_range
        return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)


@dataclass(frozen=True)
class Canvas:
    painter: QPainter
    frame: Frame

    @cached_property
    def unit(self) -> float:
        """Widths and radii are multiples of this, which grows with the font."""
        return self.painter.fontMetrics().height() / 16

    def pen(
        self, color: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> QPen:
        return QPen(QColor(color), width * self.unit, style, Qt.PenCapStyle.FlatCap)

    def curve(self, x: Floats, y: Floats, pen: QPen) -> None:
        """Broken wherever y is not finite."""
        self.painter.strokePath(self._path(x, y), pen)

    def band(self, x: Floats, low: Floats, high: Floats, color: QColor) -> None:
        known = np.isfinite(low) & ~np.isnan(high)
        outline = np.append(x[known], x[known][::-1]), np.append(low[known], high[known][::-1])
        self.painter.fillPath(self._path(*outline), color)

    def segments(self, x: Floats, y: Floats, to_x: Floats, to_y: Floats, pen: QPen) -> None:
        frame = self.frame
        ends = frame.x_pixels(x), frame.y_pixels(y), frame.x_pixels(to_x), frame.y_pixels(to_y)
        lines = np.clip(np.array(ends).T, -_FAR, _FAR)
        self.painter.setPen(pen)
        draw_lines(self.painter, lines)

    def _path(self, x: Floats, y: Floats) -> QPainterPath:
        if len(x) < 2:
            return QPainterPath()
        pixels = np.array([self.frame.x_pixels(x), self.frame.y_pixels(y)]).clip(-_FAR, _FAR)
        if np.isnan(pixels).any():
            return pg.arrayToQPath(*pixels, connect="finite")
        path = QPainterPath()
        path.addPolygon(polygon(pixels.T))
        return path
