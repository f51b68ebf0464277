"""Many lines or pictures in one call to Qt, straight from an array."""

from collections.abc import Callable

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from olsgui.model.types import Floats


def draw_lines(painter: QPainter, lines: Floats) -> None:
    """Each row is x and y of the start, and then of the end."""
    _draw(painter.drawLines, QLineF, lines)


def draw_rectangles(painter: QPainter, boxes: Floats) -> None:
    """Each row is left, top, width and height."""
    _draw(painter.drawRects, QRectF, boxes)


def draw_sprites(painter: QPainter, centres: Floats, sprite: QPixmap) -> None:
    fragments, scale = np.empty((len(centres), 10)), 1 / sprite.devicePixelRatio()
    fragments[:, :2] = centres
    fragments[:, 2:] = 0, 0, sprite.width(), sprite.height(), scale, scale, 0, 1
    _draw(painter.drawPixmapFragments, QPainter.PixmapFragment, fragments, sprite)


def polygon(corners: Floats) -> QPolygonF:
    made = create_qpolygonf(len(corners))
    np.copyto(ndarray_from_qpolygonf(made), corners)
    return made


def _draw(draw: Callable[..., None], kind: type, fields: Floats, *others: object) -> None:
    if len(fields):
        batch = PrimitiveArray(kind, fields.shape[1])
        batch.resize(len(fields))
        batch.ndarray()[:] = fields
        draw(*batch.drawargs(), *others)
