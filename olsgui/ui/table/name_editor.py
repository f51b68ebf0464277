"""The field in which a column is renamed, laid over its header."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from olsgui.document.editing.edits import RenameColumn
from olsgui.document.table import unused_name
from olsgui.i18n import _
from olsgui.ui.table.editor import CellEditor
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView
from olsgui.ui.widgets.unfinished_edit import UnfinishedEdit


class ColumnNameEditor(CellEditor):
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
        self.setAccessibleName(_("Column name"))
        self.setPlaceholderText(_("name (unit)"))
        self.setText(self._column.name)
        UnfinishedEdit(model.workspace, self, self.textEdited, self._renaming)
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
                    ColumnNameEditor(self._view, self._model, self._index + 1)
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
        edit = self._renaming(self.text())
        if keep and edit.name != self._column.name and self._model.table.has_column(edit.column):
            self._model.workspace.apply(_("Rename column"), edit)
        self.hide()
        self.deleteLater()

    def _renaming(self, text: str) -> RenameColumn:
        others = (c.name for c in self._model.table.columns if c.id != self._column.id)
        return RenameColumn(self._column.id, unused_name(text.strip() or self._column.name, others))
