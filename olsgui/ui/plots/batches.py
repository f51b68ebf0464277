"""Many lines or pictures in one call to Qt, straight from an array."""

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from olsgui.model.types import Floats


def draw_lines(painter: QPainter, lines: Floats) -> None:
    """Each row is x and y of the start, and then of the end."""
    if len(lines):
        batch = PrimitiveArray(QLineF, 4)
        batch.resize(len(lines))
        batch.ndarray()[:] = lines
        painter.drawLines(*batch.drawargs())


def draw_sprites(painter: QPainter, centres: Floats, sprite: QPixmap) -> None:
    if len(centres):
        batch, scale = PrimitiveArray(QPainter.PixmapFragment, 10), 1 / sprite.devicePixelRatio()
        batch.resize(len(centres))
        batch.ndarray()[:, :2] = centres
        batch.ndarray()[:, 2:] = 0, 0, sprite.width(), sprite.height(), scale, scale, 0, 1
        painter.drawPixmapFragments(*batch.drawargs(), sprite)


def polygon(corners: Floats) -> QPolygonF:
    made = create_qpolygonf(len(corners))
    np.copyto(ndarray_from_qpolygonf(made), corners)
    return made
