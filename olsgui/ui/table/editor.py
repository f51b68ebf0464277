"""The field in which a cell or a column's name is typed."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit


class CellEditor(QLineEdit):
    """Leaves the pasting of several cells to the table."""

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.matches(QKeySequence.StandardKey.Paste)
        ):
            text = QApplication.clipboard().text().strip()
            if "\n" in text or "\t" in text:
                event.ignore()
                return True
        return super().event(event)
