import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from olsgui.ui.plots.canvas import Canvas, Frame
from olsgui.ui.plots.legend import emptiest_area
from olsgui.ui.plots.points import Cloud, Marker

X = np.linspace(0, 1, 50)


@pytest.mark.parametrize("y", [X, 1 - X, (2 * X - 1) ** 2, np.where(X < 0.1, 0.95, X), X.round()])
def test_the_legend_keeps_off_the_points(qapp, y):
    frame, image = Frame((0, 1), (0, 1), 600, 400), QImage(9, 9, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        cloud = Cloud(X, y, Marker(None, None, 4))
        area = emptiest_area(Canvas(painter, frame), 150, 70, [cloud], [])
    assert not any(area.contains(frame.pixel(*point)) for point in zip(X, y, strict=True))
