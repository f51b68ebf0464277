"""Points: markers while they can be told apart, and a picture of their density when they cannot."""

from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)

from olsgui.model.types import Floats, Ints
from olsgui.ui.plots.canvas import Canvas, Frame
from olsgui.ui.theme import translucent

MOST_MARKERS = 4000
_DENSITY_PIXELS = 2
_LONE_POINT_OPACITY = 0.45


class Shape(Enum):
    """Each is its corners about the centre, for a radius of 1."""

    CIRCLE = ()
    SQUARE = ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9))
    TRIANGLE = ((0, -1.25), (1.15, 0.85), (-1.15, 0.85))
    WEDGE = ((0, 1.25), (1.15, -0.85), (-1.15, -0.85))
    DIAMOND = ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0))


@dataclass(frozen=True)
class Marker:
    fill: str | None
    outline: str | None
    radius: float
    shape: Shape = Shape.CIRCLE
    opacity: float = 1.0
    outline_width: float = 1.2

    def draw(self, painter: QPainter, centre: QPointF, unit: float) -> None:
        radius = self.radius * unit
        path = QPainterPath()
        if self.shape is Shape.CIRCLE:
            path.addEllipse(centre, radius, radius)
        else:
            path.addPolygon(QPolygonF([centre + QPointF(*c) * radius for c in self.shape.value]))
            path.closeSubpath()
        if self.fill:
            painter.fillPath(path, translucent(self.fill, self.opacity))
        if self.outline:
            painter.strokePath(path, QPen(QColor(self.outline), self.outline_width * unit))


def data_marker(color: str, rim: str, count: int, shape: Shape = Shape.CIRCLE) -> Marker:
    """Large enough to grab among few points; smaller and fainter among many."""
    if count <= 40:
        return Marker(color, rim, 6.0, shape)
    if count <= 400:
        return Marker(color, rim, 4.2, shape, opacity=0.85, outline_width=0.7)
    return Marker(color, None, 2.8, shape, opacity=0.5)


@dataclass(eq=False)
class Cloud:
    """Points that share a marker. `row_ids` ties them to the table, where they belong to it."""

    x: Floats
    y: Floats
    marker: Marker
    row_ids: Ints | None = None
    _drawn: tuple[Frame, QImage | list[list[float]]] | None = field(default=None, init=False)

    def draw(self, canvas: Canvas) -> None:
        frame, painter = canvas.frame, canvas.painter
        if self._drawn is None or self._drawn[0] != frame:
            self._drawn = frame, self._picture(frame)
        picture = self._drawn[1]
        if isinstance(picture, QImage):
            size = picture.size() * _DENSITY_PIXELS
            painter.drawImage(QRectF(0, 0, size.width(), size.height()), picture)
            return
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            for x, y in picture:
                self.marker.draw(painter, QPointF(x, y), canvas.unit)
            return
        sprite = _sprite(self.marker, canvas.unit, painter.device().devicePixelRatioF())
        half = sprite.deviceIndependentSize().width() / 2
        for x, y in picture:
            painter.drawPixmap(QPointF(x - half, y - half), sprite)

    def nearest(self, frame: Frame, pixel: QPointF, reach: float) -> tuple[float, int] | None:
        """The distance in pixels to the nearest point within reach, and its index."""
        left, top = frame.point(pixel - QPointF(reach, reach))
        right, bottom = frame.point(pixel + QPointF(reach, reach))
        near = np.flatnonzero(Frame((left, right), (bottom, top), 1, 1).shows(self.x, self.y))
        distances = np.hypot(
            frame.x_pixels(self.x[near]) - pixel.x(), frame.y_pixels(self.y[near]) - pixel.y()
        )
        if not len(near) or distances.min() > reach:
            return None
        return float(distances.min()), int(near[distances.argmin()])

    def _picture(self, frame: Frame) -> QImage | list[list[float]]:
        shown = frame.shows(self.x, self.y)
        x, y = (self.x, self.y) if shown.all() else (self.x[shown], self.y[shown])
        across, down = frame.x_pixels(x), frame.y_pixels(y)
        if len(x) <= MOST_MARKERS:
            return np.column_stack([across, down]).tolist()
        return _density(across, down, frame, QColor(self.marker.fill or self.marker.outline or ""))


@lru_cache(maxsize=128)
def _sprite(marker: Marker, unit: float, ratio: float) -> QPixmap:
    side = 2 * ceil((1.4 * marker.radius + marker.outline_width + 1) * unit * ratio)
    sprite = QPixmap(side, side)
    sprite.setDevicePixelRatio(ratio)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marker.draw(painter, QPointF(side, side) / (2 * ratio), unit)
    return sprite


def _density(across: Floats, down: Floats, frame: Frame, color: QColor) -> QImage:
    """Opacity grows with the logarithm of the count, from a floor that keeps lone points seen."""
    width, height = (int(side / _DENSITY_PIXELS) + 2 for side in (frame.width, frame.height))
    cells = (down / _DENSITY_PIXELS).astype(np.intp) * width
    cells += (across / _DENSITY_PIXELS).astype(np.intp)
    counts = np.bincount(cells, minlength=width * height).reshape(height, width)
    counts[:, :-1] += counts[:, 1:]
    counts[:-1] += counts[1:]
    depth = np.log(np.maximum(counts, 1), dtype=np.float32) / np.log(max(counts.max(), 2))
    opacity = (counts > 0) * (_LONE_POINT_OPACITY + (1 - _LONE_POINT_OPACITY) * depth)
    pixels = (opacity * 255).astype(np.uint32) << 24 | color.rgb() & 0xFFFFFF
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).copy()
