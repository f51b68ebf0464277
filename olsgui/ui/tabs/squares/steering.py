"""What the plot and the map share: moving the student's line by mouse and by arrow key."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from olsgui.model.loss import Line

_Key = Qt.Key
_WAYS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, 1),
    _Key.Key_Down: (0, -1),
}


class Steering(QObject):
    moved = Signal(object)  # the new line
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.start: Line | None = None  # the line as it was when the present drag began

    def end(self, keep: bool = True) -> None:
        if self.start and not keep:
            self.moved.emit(self.start)
        if self.start:
            self.start = None
            self.ended.emit()


def arrow_steps(event: QKeyEvent) -> tuple[int, int] | None:
    """Across and up: one step, or ten with Shift."""
    way = _WAYS.get(_Key(event.key()))
    reach = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
    return way and (reach * way[0], reach * way[1])
