"""What the plot and the map share: the student's line as it is moved."""

from PySide6.QtCore import QObject, Signal

from olsgui.model.loss import Line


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
