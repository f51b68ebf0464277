"""A card that floats over the window, beside what it is about."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

_MARGIN = 4


class FloatingCard(QFrame):
    """Unlike a popup, it leaves the rest of the window working, and no stray click closes it."""

    escaped = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._over = parent
        self.setProperty("floating", True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()

    def show_at(self, corner: QPoint) -> None:
        """With its top left corner here, or as near as keeps it within its parent."""
        self.adjustSize()
        x = min(corner.x(), self._over.width() - self.width() - _MARGIN)
        y = min(corner.y(), self._over.height() - self.height() - _MARGIN)
        self.move(max(x, 0), max(y, 0))
        self.show()
        self.raise_()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # as a shortcut, it would end a presentation instead
            if event.type() == QEvent.Type.KeyPress:
                self.escaped.emit()
            return True
        return super().event(event)
