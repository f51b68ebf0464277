"""A picture in three dimensions that is turned by dragging or with the arrow keys."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from olsgui.i18n import _
from olsgui.model.types import Floats
from olsgui.ui.tabs.geometry.sketch import Angle, Sketch
from olsgui.ui.theme import colors
from olsgui.ui.typeset.text import MathsFont

_Key = Qt.Key
ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_KEY_DEGREES, _PIXEL_DEGREES = 5, 0.45
_ROOMY_LINES = 21  # in a narrower picture, the labels shrink a little
_SLACK = 4  # pixels that a click may wander before it is a drag


class RotatableView(QWidget):
    first_angle = Angle(0, 0)
    margins = (0.0, 0.0, 0.0, 0.0)  # left, top, right and bottom, in lines of text

    def __init__(self) -> None:
        super().__init__()
        self.angle = self.first_angle
        self.label_areas = np.zeros((0, 4))  # as last painted
        self._pressed: tuple[QPointF, Angle] | None = None
        self._is_turning = False
        self._set_type()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setProperty("picture", True)
        self.setWhatsThis(_("Arrow keys turn it."))

    def extent(self) -> Floats:
        """Points that must be in view."""
        raise NotImplementedError

    def draw(self, sketch: Sketch) -> None:
        raise NotImplementedError

    def clicked(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        """A press and release with no turn between."""

    def is_drag(self, pixel: QPointF) -> bool:
        """Whether the mouse has gone too far from the press for a click."""
        return self._pressed is not None and QLineF(self._pressed[0], pixel).length() > _SLACK

    def reset_angle(self) -> None:
        self.angle = self.first_angle
        self.update()

    def camera(self) -> tuple[Floats, Floats]:
        """The matrix and offset from space to pixels. Turning never enlarges the picture."""
        margins = np.array(self.margins) * self.fontMetrics().height()
        room = np.maximum([self.width(), self.height()] - margins[:2] - margins[2:], 1)
        first, now = (self.extent() @ angle.matrix for angle in (self.first_angle, self.angle))
        scale = (room / np.maximum(np.ptp(first, axis=0), np.ptp(now, axis=0))).min()
        middle = (now.min(axis=0) + now.max(axis=0)) / 2
        return scale * self.angle.matrix, margins[:2] + room / 2 - scale * middle

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors().surface))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            sketch = Sketch(painter, np.array([self.width(), self.height()]), *self.camera())
            self.draw(sketch)
            self.label_areas = sketch.label_areas
            by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            if self.hasFocus() and by_keyboard:
                painter.setPen(QColor(colors().fitted))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._set_type()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._is_turning = (event.position(), self.angle), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            start, angle = self._pressed
            way = QLineF(start, event.position())
            if self._is_turning or self.is_drag(event.position()):
                self._is_turning = True
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self._turn(angle, _PIXEL_DEGREES * way.dx(), _PIXEL_DEGREES * way.dy())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = None
            self.setCursor(Qt.CursorShape.OpenHandCursor)
            if not self._is_turning:
                self.clicked(event.position(), event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        if key in ARROWS:
            self._turn(self.angle, *(_KEY_DEGREES * way for way in ARROWS[key]))
        elif key == _Key.Key_Home:
            self.reset_angle()
        else:
            event.ignore()

    def _turn(self, start: Angle, across: float, down: float) -> None:
        self.angle = Angle(start.azimuth + across, min(max(start.elevation + down, -30), 90))
        self.update()

    def _set_type(self) -> None:
        size = min(max(self.width() / self.fontMetrics().height() / _ROOMY_LINES, 0.8), 1)
        self.large, self.small = (
            MathsFont(self.font(), 1.45 * size),
            MathsFont(self.font(), 1.1 * size),
        )
