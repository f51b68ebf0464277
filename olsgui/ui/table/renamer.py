"""The field in which a column is renamed, laid over its header."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from olsgui.document.edits import RenameColumn
from olsgui.document.table import unused_name
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView


class Renamer(QLineEdit):
    """Enter or leaving keeps the name, Tab goes on to the next column, and Esc gives up."""

    def __init__(self, view: TableView, model: TableModel, index: int) -> None:
        super().__init__(view)
        self._view, self._model, self._index = view, model, index
        self._column = model.table.columns[index]
        self._is_finished = False
        view.scrollTo(model.index(max(view.rowAt(0), 0), index))
        header = view.column_header
        width = min(max(header.sectionSize(index), 9 * self.fontMetrics().height()), view.width())
        left = min(header.x() + header.sectionViewportPosition(index), view.width() - width)
        self.setGeometry(QRect(left, header.y(), width, header.height()))
        self.setAccessibleName("Column name")
        self.setPlaceholderText("name (unit)")
        self.setText(self._column.name)
        self.selectAll()
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key = event.key()
            if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
                self._finish(keep=key != Qt.Key.Key_Escape)
                self._view.setFocus()
                if key == Qt.Key.Key_Tab and self._index + 1 < self._model.columnCount():
                    Renamer(self._view, self._model, self._index + 1)
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish(keep=True)

    def _finish(self, keep: bool) -> None:
        if self._is_finished:
            return
        self._is_finished = True
        table, name = self._model.table, self.text().strip()
        if keep and name and name != self._column.name and table.has_column(self._column.id):
            name = unused_name(name, (c.name for c in table.columns if c.id != self._column.id))
            self._model.workspace.apply("Rename column", RenameColumn(self._column.id, name))
        self.hide()
        self.deleteLater()
