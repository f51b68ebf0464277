"""What the Edit and Data menus do to the table's selection."""

from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtWidgets import QApplication

from olsgui.document.column import Column
from olsgui.document.editing import edits
from olsgui.document.editing.naming import DropUnusedUnits
from olsgui.document.editing.transpose import transpose, transpose_problem
from olsgui.document.table import Table, default_name, size_problem, unused_name
from olsgui.explain.formulas import deletion_remark
from olsgui.explain.numbers import whole_text
from olsgui.formats import Progress
from olsgui.i18n import _, ngettext
from olsgui.model.types import Ints
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.name_editor import ColumnNameEditor
from olsgui.ui.table.view import TableView
from olsgui.ui.widgets.waiting import wait_for
from olsgui.workspace.cost import TEXT

OWN_CELLS = "application/x-olslab-cells"  # copied rows, less the fit's columns
_USUAL_BYTES = 12  # for a cell


class TableCommands:
    def __init__(self, view: TableView, model: TableModel) -> None:
        self._view, self._model, self._workspace = view, model, model.workspace

    @property
    def _table(self) -> Table:
        return self._workspace.document.table

    @property
    def _line(self) -> int:
        return max(self._view.currentIndex().row(), 0)

    @property
    def _index(self) -> int:
        """The cursor's column of the table: the one before, where it is in the fit's columns."""
        model, section = self._model, self._view.current_section
        order = model.shown_sections()
        before = (s for s in order[order.index(section) :: -1] if not model.is_fit_column(s))
        return next(before, model.table_sections()[0])

    def rows(self) -> Ints:
        """The selected rows, in the order shown."""
        lines = self._view.selected_lines()
        return self._model.rows_at(
            lines[: np.searchsorted(lines, lines.dtype.type(self._model.line_count))]
        )

    def _columns(self) -> list[Column]:
        return [self._table.columns[i] for i in self._view.selected_columns() or [self._index]]

    def copy(self) -> bool:
        """Whole columns are copied with their names. Says whether anything was copied."""
        from olsgui.formats.delimited import range_text

        self._model.fit_columns.finish()
        rows = self.rows()
        columns = list(map(self._model.column_at, self._view.selected_sections()))
        whole = len(self._view.selected_lines()) > self._model.line_count
        forms = {"text/plain": columns}
        own = [self._table.columns[index] for index in self._view.selected_columns()]
        if not whole and 1 < len(own) < len(columns):
            forms[OWN_CELLS] = own

        def write(columns: list[Column], progress: Progress) -> QByteArray:
            text = QByteArray()
            text.reserve(_USUAL_BYTES * len(rows) * len(columns))  # growing would copy it
            for piece in range_text(columns, rows, self._workspace.locale, whole, progress):
                text.append(piece.encode(errors="replace"))
            return text

        with suppress(CancelledError):
            if len(rows):
                copied = QMimeData()
                for kind, chosen in forms.items():
                    work, cost = partial(write, chosen), TEXT * len(rows) * len(chosen)
                    text = wait_for(self._view.window(), _("Copying…"), work, cost)
                    copied.setData(kind, text)  # as text, Qt would first convert it all
                QApplication.clipboard().setMimeData(copied)
                return True
        return False

    def cut(self) -> None:
        if self.copy():
            self._clear(_("Cut"))

    def delete(self) -> None:
        """Deletes the rows if they are selected whole, and otherwise empties the cells."""
        count = sum(map(len, self._view.selected_cells().values()))
        width = len(self._table.columns if self._view.isVisible() else self._model.table_sections())
        if count == len(self.rows()) * width:
            self.delete_rows()
        else:
            self._clear(_("Clear cells"))

    def _clear(self, label: str) -> None:
        shown = self._model.line_count
        cleared = [
            edits.clear_cells(self._table.columns[index], self._model.rows_at(lines))
            for index, lines in self._view.selected_cells().items()
        ]
        if cleared:
            self._workspace.apply(label, edits.Batch([*cleared, DropUnusedUnits()]))
            self._view.mention_formulas(self._columns())
        if (hidden := shown - self._model.line_count) > 0:
            text = ngettext(
                "{count} row no longer passes the filters, so it is hidden.",
                "{count} rows no longer pass the filters, so they are hidden.",
                hidden,
            )
            self._say_counted(text, hidden)

    def insert_row(self) -> None:
        self._view.show_requested.emit()
        if self._check_size(len(self._table) + 1, len(self._table.columns)):
            row, index = self._model.row_at(self._line), self._index
            self._workspace.apply(_("Insert row"), edits.InsertRows(np.array([row])))
            self._view.go_to(self._model.line_of(row), index)

    def delete_rows(self) -> None:
        rows = np.sort(self.rows())
        if len(rows):
            label = ngettext("Delete {count} row", "Delete {count} rows", len(rows))
            self._apply_counted(
                label, len(rows), edits.Batch([edits.DeleteRows(rows), DropUnusedUnits()])
            )
        if len(rows) > 1:  # some may have been out of sight
            text = ngettext("Deleted {count} row.", "Deleted {count} rows.", len(rows))
            self._say_counted(text, len(rows))

    def toggle_included(self, rows: Ints | None = None) -> None:
        rows = np.sort(self.rows()) if rows is None else rows
        if len(rows):
            include = not self._table.included[rows].any()
            if include:
                label = ngettext("Include {count} row", "Include {count} rows", len(rows))
            else:
                label = ngettext("Leave out {count} row", "Leave out {count} rows", len(rows))
            self._apply_counted(label, len(rows), edits.SetIncluded(rows, include))

    def include_all(self) -> None:
        rows = self._model.shown_rows()
        self.toggle_included(rows[~self._table.included[rows]])

    def add_column(self) -> None:
        self._view.finish_typing()
        self.insert_column(len(self._table.columns))

    def insert_column(self, index: int | None = None) -> None:
        self._view.show_requested.emit()
        index = self._index if index is None else index
        if self.insert_blank_column(index):
            self._view.go_to(0, index)
            self.rename_column()

    def insert_blank_column(self, index: int) -> bool:
        table = self._table
        if has_room := self._check_size(len(table), len(table.columns) + 1):
            name = unused_name(default_name(index), (column.name for column in table.columns))
            column = Column.blank(name, len(table))
            self._workspace.apply(_("Add column"), edits.InsertColumn(index, column))
        return has_room

    def delete_columns(self) -> None:
        if not self._view.isVisible():
            self._view.show_requested.emit()
            self._workspace.message_posted.emit(_("Choose the column to delete first."))
            return
        if self._is_in_fit_columns():
            return
        columns = self._columns()
        if len(columns) == len(self._model.table_sections()):
            columns = [self._table.columns[self._index]]
        if len(self._table.columns) == 1:
            self._workspace.message_posted.emit(_("A table keeps at least one column."))
            return
        label = ngettext("Delete {count} column", "Delete {count} columns", len(columns))
        deletion = edits.Batch([edits.DeleteColumn(column.id) for column in columns])
        remark = deletion_remark(self._workspace.document, [column.id for column in columns])
        self._apply_counted(label, len(columns), deletion)
        if remark:
            self._workspace.message_posted.emit(remark)

    def rename_column(self, index: int | None = None) -> None:
        self._view.show_requested.emit()
        index = self._view.current_section if index is None else index
        if not self._model.is_fit_column(index):
            ColumnNameEditor(self._view, self._model, index)

    def transpose(self) -> None:
        if problem := transpose_problem(self._table):
            self._workspace.message_posted.emit(problem)
            return
        self._workspace.select(np.zeros(0, int))
        edit = transpose(self._workspace.document, self._workspace.locale)
        self._workspace.apply(_("Transpose"), edit)

    def sort(self, descending: bool) -> None:
        self._view.show_requested.emit()
        column = self._model.column_at(self._view.current_section)
        self._view.sorting.sort((column.id, descending))

    def unsort(self) -> None:
        self._view.sorting.sort(None)

    def _is_in_fit_columns(self) -> bool:
        view = self._view
        return not view.selected_columns() and self._model.is_fit_column(view.current_section)

    def _apply_counted(self, label: str, count: int, edit: edits.Edit) -> None:
        self._workspace.apply(label.format(count=whole_text(count, self._workspace.locale)), edit)

    def _say_counted(self, text: str, count: int) -> None:
        workspace = self._workspace
        workspace.message_posted.emit(text.format(count=whole_text(count, workspace.locale)))

    def _check_size(self, rows: int, columns: int) -> bool:
        if problem := size_problem(rows, columns):
            self._workspace.message_posted.emit(problem)
        return problem is None
