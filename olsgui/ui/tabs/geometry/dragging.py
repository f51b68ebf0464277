"""Moving the point of "my line" about the column space, by mouse and by Shift and an arrow key."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from olsgui.model.types import Floats
from olsgui.ui.tabs.geometry.rotatable_view import ARROWS
from olsgui.ui.tabs.geometry.vectors import VectorView

_KEY_PIXELS = 8
_EDGE_ON = 0.05  # a direction of the floor that is foreshortened below this cannot be dragged along


class DraggableVectorView(VectorView):
    my_line_grabbed = Signal()
    my_line_moved = Signal(object, float)  # to a point of the plane; and a pixel's length there
    my_line_released = Signal(bool)  # whether to keep the move

    def __init__(self) -> None:
        super().__init__()
        self._grip: tuple[QPointF, Floats] = QPointF(), np.zeros(3)  # the mouse and the point
        self.setMouseTracking(True)

    @property
    def my_pixel(self) -> QPointF | None:
        if self._mine is None:
            return None
        matrix, offset = self.camera()
        return QPointF(*(self._mine @ matrix + offset))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_on_point = self._is_on_my_line(event.position())
        if event.button() == Qt.MouseButton.LeftButton and self._mine is not None and is_on_point:
            self.holds_my_line, self._grip = True, (event.position(), self._mine)
            self.my_line_grabbed.emit()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.holds_my_line:
            pressed_at, start = self._grip
            self._move(start, event.position() - pressed_at)
        elif event.buttons():
            super().mouseMoveEvent(event)
        elif self._is_on_my_line(event.position()):
            self.setCursor(Qt.CursorShape.SizeAllCursor)
        else:
            self.setCursor(Qt.CursorShape.OpenHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._release(keep=True)
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_shifted = Qt.Key(event.key()), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.holds_my_line:
            if key == Qt.Key.Key_Escape:
                self._release(keep=False)
        elif key in ARROWS and is_shifted and self._mine is not None:
            self._move(self._mine, QPointF(*ARROWS[key]) * _KEY_PIXELS)
        else:
            super().keyPressEvent(event)

    def _is_on_my_line(self, pixel: QPointF) -> bool:
        """Whether the pixel is on the point or the label of the student's line."""
        mine, reach = self.my_pixel, 0.8 * self.fontMetrics().height()
        return mine is not None and (
            QLineF(pixel, mine).length() <= reach or self._my_label.contains(pixel)
        )

    def _move(self, start: Floats, pixels: QPointF) -> None:
        floor_to_screen, vector_scale = self.camera()[0][:2], self.figure.vector_scale
        way = np.linalg.lstsq(floor_to_screen.T, [pixels.x(), pixels.y()], rcond=_EDGE_ON)[0]
        point = np.append(np.clip(start[:2] + way, self._low, self._high), 0)
        pixel_length = vector_scale.reach / np.linalg.norm(floor_to_screen[:, 0])
        self.my_line_moved.emit(vector_scale.unplace(point), float(pixel_length))

    def _release(self, keep: bool) -> None:
        if self.holds_my_line:
            self.holds_my_line = False
            self.my_line_released.emit(keep)
