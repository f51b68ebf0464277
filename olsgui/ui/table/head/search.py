"""The field above a list that narrows it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget


class SearchField(QLineEdit):
    """Down goes on into the list."""

    def __init__(self, prompt: str, results: QListWidget) -> None:
        super().__init__(placeholderText=prompt)
        self._results = results
        self.setAccessibleName(prompt)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._results.count():
            self._results.setCurrentRow(0)
            self._results.setFocus()
        else:
            super().keyPressEvent(event)
