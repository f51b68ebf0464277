"""The ways into the formula editor, and out of a formula."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from olsgui.document.column import Column
from olsgui.document.editing.edits import SetFormula
from olsgui.document.editing.formulas import is_formula
from olsgui.document.formula.names import ColumnNames
from olsgui.document.formula.writing import formula_text
from olsgui.i18n import _
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView
from olsgui.ui.widgets.basic import add_item
from olsgui.workspace.workspace import Change

if TYPE_CHECKING:
    from olsgui.ui.table.formulas.editor import FormulaEditor

_BEFORE_A_VALUE = (*"=＝+-*/^(,;<>",)


class FormulaCommands(QObject):
    def __init__(self, view: TableView, model: TableModel) -> None:
        super().__init__(view)
        self._view, self._model, self._workspace = view, model, model.workspace
        self.editor: FormulaEditor | None = None
        view.installEventFilter(self)
        view.formula_requested.connect(self.open)
        view.typing_finished.connect(self._finish)
        view.doubleClicked.connect(self._edit_clicked)
        view.clicked.connect(lambda index: self._point_at(index.column()))
        view.column_header.sectionClicked.connect(self._point_at)
        self._workspace.changed.connect(self._on_change)

    def add_column(self) -> None:
        self._view.show_requested.emit()
        self.open(-1, "=")

    def open(self, section: int, text: str = "", name: str = "") -> None:
        """For a new column, unless the section is the table's. No text means its own formula."""
        from olsgui.ui.table.formulas.editor import FormulaEditor

        self._close(None)
        view, origin = self._view, self._column(section)
        if origin and origin.formula and not text:
            columns = self._model.table.columns
            text = "=" + formula_text(origin.formula, columns, self._workspace.locale)
        editor = self.editor = FormulaEditor(view.window(), self._model, origin)
        editor.finished.connect(self._close)
        editor.values_requested.connect(self._keep_values)
        editor.field.line.setText(text or "=")
        if name:
            editor.name.setText(name)
        left = view.columnViewportPosition(section) if origin else view.viewport().width()
        left = min(left, view.viewport().width() - editor.width())
        editor.show_at(view.viewport().mapTo(view.window(), QPoint(max(left, 0), 2)))
        editor.setFocus()
        editor.field.line.end(False)

    def edit_head(self, section: int) -> bool:
        """Says whether the column has a formula to edit."""
        column = self._column(section)
        if column and column.formula:
            self.open(section)
        return bool(column and column.formula)

    def add_items(self, menu: QMenu, section: int) -> None:
        column = self._column(section)
        if column and column.formula:
            add_item(menu, _("Edit formula…"), partial(self.open, section))
            add_item(menu, _("Turn into plain values"), partial(self._keep_values, column.id))
        else:
            add_item(menu, _("Formula column…"), partial(self.open, section))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Typing in a formula column edits its formula."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        section, text = self._view.currentIndex().column(), event.text()
        column = self._column(section)
        if is_formula(text):
            self.open(section, "=")
            return True
        is_typed = bool(text.strip()) and text.isprintable()
        if not (column and column.formula and (is_typed or event.key() == Qt.Key.Key_F2)):
            return False
        self.open(section)
        if is_typed and self.editor:
            self.editor.explain_typing()
        return True

    def _column(self, section: int) -> Column | None:
        columns = self._model.table.columns
        return columns[section] if 0 <= section < len(columns) else None

    def _edit_clicked(self, index: QModelIndex) -> None:
        self.edit_head(index.column())

    def _point_at(self, section: int) -> None:
        """As in a spreadsheet, a click on a column writes its name where a value is due."""
        column = self._column(section)
        if self.editor and column:
            line = self.editor.field.line
            if line.text()[: line.position].rstrip().endswith(_BEFORE_A_VALUE):
                line.insert(ColumnNames(self._model.table.columns).written(column.id))
                line.setFocus()

    def _keep_values(self, column_id: int) -> None:
        self._workspace.apply(_("Turn into plain values"), SetFormula(column_id, None))

    def _finish(self) -> None:
        """A formula with a mistake in it stays open."""
        if self.editor and self.editor.field.formula:
            self.editor.field.submit()

    def _close(self, column_id: int | None) -> None:
        editor, self.editor, view = self.editor, None, self._view
        if editor:
            view.setFocus()
            editor.hide()
            editor.deleteLater()
        if column_id is not None:
            view.show_column(self._model.table.index_of(column_id))

    def _on_change(self, change: Change) -> None:
        editor, table = self.editor, self._workspace.document.table
        if editor and change & Change.DOCUMENT:
            is_gone = editor.origin is not None and not table.has_column(editor.origin)
            if change & Change.OPENED or is_gone:
                self._close(None)
            else:
                editor.field.check()
