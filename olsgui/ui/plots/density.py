"""A density image, drawn in place of markers where there are too many points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from olsgui.model.types import Floats, Ints
from olsgui.ui.plots.canvas import Canvas, Frame

_PIXELS = 2  # the side of a square in which points are counted
_LONE_POINT_OPACITY = 0.45
_MOST_STRETCH = 30
_BLOCK_ROWS = 200_000


def row_blocks(rows: int) -> Iterator[slice]:
    """Slices so short that the arrays computed from one stay in the processor's cache."""
    return (slice(start, start + _BLOCK_ROWS) for start in range(0, rows, _BLOCK_ROWS))


@dataclass(frozen=True, eq=False)
class Density:
    """Can be made on any thread."""

    frame: Frame
    counts: Ints
    total: int  # of the points in sight
    image: QImage

    @classmethod
    def of(cls, x: Floats, y: Floats, frame: Frame, color: str) -> Self:
        counts = _counts(x, y, frame)
        return cls(frame, counts, int(counts.sum()), _image(counts.copy(), QColor(color)))

    def is_empty_near(self, pixel: QPointF, reach: float) -> bool:
        across, down = (
            slice(max(int(at - reach) // _PIXELS, 0), max(int(at + reach) // _PIXELS + 2, 0))
            for at in (pixel.x(), pixel.y())
        )
        return not self.counts[down, across].any()

    def draw(self, canvas: Canvas) -> None:
        """In another frame than its own, it is moved and stretched to fit."""
        frame, own = canvas.frame, self.frame
        if frame == own:
            canvas.painter.drawImage(0, 0, self.image)
            return
        corners = QPointF(0, 0), QPointF(self.image.width(), self.image.height())
        place = QRectF(*(frame.pixel(*own.point(corner)) for corner in corners))
        if max(place.width() / frame.width, place.height() / frame.height) < _MOST_STRETCH:
            canvas.painter.drawImage(place, self.image)


def _counts(x: Floats, y: Floats, frame: Frame) -> Ints:
    """How many points fall in each small square of the frame."""
    coarse = replace(frame, width=frame.width / _PIXELS, height=frame.height / _PIXELS)
    width, height = ceil(coarse.width), ceil(coarse.height)
    counts = np.zeros((height + 2, width + 2), np.intp)  # with a border for all that is outside
    for part in row_blocks(len(x)):
        cells = _squares(coarse.y_pixels(y[part]), height) * (width + 2)
        cells += _squares(coarse.x_pixels(x[part]), width)
        np.add.at(counts.ravel(), cells, 1)
    return counts[1:-1, 1:-1]


def _squares(places: Floats, last: int) -> Ints:
    """Bin numbers from 1, with 0 for negatives and NaN. Overwrites `places`."""
    places += 1
    return np.minimum(np.fmax(places, 0, out=places), last + 1, out=places).astype(np.int32)


def _image(counts: Ints, color: QColor) -> QImage:
    """Opacity grows with the logarithm of the count, from a floor that keeps lone points seen."""
    counts[:, :-1] += counts[:, 1:]
    counts[:-1] += counts[1:]
    depth = np.log(np.maximum(counts, 1), dtype=np.float32) / np.log(max(counts.max(), 2))
    opacity = (counts > 0) * (_LONE_POINT_OPACITY + (1 - _LONE_POINT_OPACITY) * depth)
    pixels = (opacity * 255).astype(np.uint32) << 24 | color.rgb() & 0xFFFFFF
    image = QImage(pixels.data, counts.shape[1], len(counts), QImage.Format.Format_ARGB32)
    # Enlarged once here, so that each frame only has to copy it.
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return image.scaled(image.size() * _PIXELS)
