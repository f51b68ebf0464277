"""Points: markers while they can be told apart, and a picture of their density when they cannot."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt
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

from olsgui.model.caching import cached_property
from olsgui.model.memory import cached_parts
from olsgui.model.types import Floats, Ints
from olsgui.ui.plots.batches import draw_sprites
from olsgui.ui.plots.canvas import Canvas, Frame
from olsgui.ui.theme import translucent

MOST_MARKERS = 4000
_MOST_REDRAWN = 60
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
    _layer: tuple[object, QImage | None] = field(default=(None, None), init=False)
    _counted: tuple[Frame, Ints] | None = field(default=None, init=False)

    @cached_property
    def corners(self) -> list[tuple[float, float]]:
        """The least x and y, and the greatest; or nothing."""
        return [(float(f(self.x)), float(f(self.y))) for f in (np.min, np.max) if len(self.x)]

    def draw(self, canvas: Canvas) -> None:
        """A density, or many markers that are drawn again as they were, are kept as an image."""
        frame, painter = canvas.frame, canvas.painter
        if not len(self.x):
            return
        is_pixels = painter.paintEngine().type() == QPaintEngine.Type.Raster
        look = (frame, canvas.unit, painter.device().devicePixelRatioF(), is_pixels)
        is_again, layer = self._layer[0] == look, self._layer[1]
        if not (is_again and layer):
            layer = self._as_density(frame)
            if layer is None and is_again and is_pixels and len(self.x) > _MOST_REDRAWN:
                layer = _clear_image(frame, look[2])
                with QPainter(layer) as keeper:
                    self._draw_markers(keeper, frame, canvas.unit)
            elif layer is None:
                self._draw_markers(painter, frame, canvas.unit)
            self._layer = look, layer
        if layer:
            painter.drawImage(0, 0, layer)

    def _as_density(self, frame: Frame) -> QImage | None:
        """None where few enough are in sight to be told apart."""
        if len(self.x) <= MOST_MARKERS:
            return None
        if not (self._counted and self._counted[0] == frame):
            self._counted = frame, _counts(self.x, self.y, frame)
        counts, color = self._counted[1], QColor(self.marker.fill or self.marker.outline or "")
        return _density(counts.copy(), color) if counts.sum() > MOST_MARKERS else None

    def _draw_markers(self, painter: QPainter, frame: Frame, unit: float) -> None:
        shown = frame.shows(self.x, self.y)
        places = np.column_stack([frame.x_pixels(self.x[shown]), frame.y_pixels(self.y[shown])])
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            for x, y in places.tolist():
                self.marker.draw(painter, QPointF(x, y), unit)
            return
        sprite = _sprite(self.marker, unit, painter.device().devicePixelRatioF())
        draw_sprites(painter, places, sprite)

    def nearest(self, frame: Frame, pixel: QPointF, reach: float) -> tuple[float, int] | None:
        """The distance in pixels to the nearest point within reach, and its index."""
        if not len(self.x):
            return None
        if self._counted and self._counted[0] == frame:  # then empty space needs no search
            across, down = (
                slice(*(max(int(at + way) // _DENSITY_PIXELS, 0) for way in (-reach, reach + 4)))
                for at in (pixel.x(), pixel.y())
            )
            if not self._counted[1][down, across].any():
                return None
        left, top = frame.point(pixel - QPointF(reach, reach))
        right, bottom = frame.point(pixel + QPointF(reach, reach))
        near = np.flatnonzero((self.y >= bottom) & (self.y <= top))
        near = near[(self.x[near] >= left) & (self.x[near] <= right)]
        distances = np.hypot(
            frame.x_pixels(self.x[near]) - pixel.x(), frame.y_pixels(self.y[near]) - pixel.y()
        )
        if not len(near) or distances.min() > reach:
            return None
        return float(distances.min()), int(near[distances.argmin()])


def _clear_image(frame: Frame, ratio: float) -> QImage:
    size = (ceil(side * ratio) for side in (frame.width, frame.height))
    image = QImage(QSize(*size), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image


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


def _counts(x: Floats, y: Floats, frame: Frame) -> Ints:
    """How many points fall in each small square of the frame."""
    coarse = replace(
        frame, width=frame.width / _DENSITY_PIXELS, height=frame.height / _DENSITY_PIXELS
    )
    width, height = ceil(coarse.width), ceil(coarse.height)
    counts = np.zeros((height + 2, width + 2), np.intp)  # with a border for all that is outside
    for part in cached_parts(len(x)):
        cells = _squares(coarse.y_pixels(y[part]), height) * (width + 2)
        cells += _squares(coarse.x_pixels(x[part]), width)
        np.add.at(counts.ravel(), cells, 1)
    return counts[1:-1, 1:-1]


def _squares(places: Floats, last: int) -> Ints:
    """Counted from 1, with 0 for what comes before or is NaN. This uses up `places`."""
    places += 1
    return np.minimum(np.fmax(places, 0, out=places), last + 1, out=places).astype(np.int32)


def _density(counts: Ints, color: QColor) -> QImage:
    """Opacity grows with the logarithm of the count, from a floor that keeps lone points seen."""
    counts[:, :-1] += counts[:, 1:]
    counts[:-1] += counts[1:]
    depth = np.log(np.maximum(counts, 1), dtype=np.float32) / np.log(max(counts.max(), 2))
    opacity = (counts > 0) * (_LONE_POINT_OPACITY + (1 - _LONE_POINT_OPACITY) * depth)
    pixels = (opacity * 255).astype(np.uint32) << 24 | color.rgb() & 0xFFFFFF
    image = QImage(pixels.data, counts.shape[1], len(counts), QImage.Format.Format_ARGB32)
    # Enlarged once here, so that each frame only has to copy it.
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return image.scaled(image.size() * _DENSITY_PIXELS)
