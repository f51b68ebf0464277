"""What the Edit and Data menus do to the table's selection."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication

from olsgui.document import edits
from olsgui.document.cells import parse_cell
from olsgui.document.column import Column
from olsgui.document.paste import PasteTooLargeError, paste_block
from olsgui.document.table import Table, size_problem, unused_name
from olsgui.explain.numbers import count_text
from olsgui.model.types import Ints
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.renamer import Renamer
from olsgui.ui.table.view import TableView
from olsgui.ui.waiting import wait_for
from olsgui.workspace.worker import Progress, Result

_QUICK_CELLS = 10_000


class TableCommands:
    def __init__(self, view: TableView, model: TableModel) -> None:
        self._view, self._model, self._workspace = view, model, model.workspace

    @property
    def _table(self) -> Table:
        return self._model.table

    @property
    def _line(self) -> int:
        return max(self._view.currentIndex().row(), 0)

    @property
    def _index(self) -> int:
        return max(self._view.currentIndex().column(), 0)

    def rows(self) -> Ints:
        """The selected rows, in the order shown."""
        lines = self._view.selected_lines()
        return self._model.rows_at(lines[lines < len(self._table)])

    def _columns(self) -> list[Column]:
        return [self._table.columns[i] for i in self._view.selected_columns() or [self._index]]

    def copy(self) -> bool:
        """Whole columns take their names with them. Says whether anything was copied."""
        from olsgui.formats.delimited import range_text

        rows, columns = self.rows(), self._columns()
        whole = len(self._view.selected_lines()) > len(self._table)
        write = partial(range_text, columns, rows, self._workspace.locale, whole)
        with suppress(CancelledError):
            if len(rows):
                text = self._work("Copying…", len(rows) * len(columns), write)
                QApplication.clipboard().setText(text)
                return True
        return False

    def cut(self) -> None:
        if self.copy():
            self._clear("Cut")

    def would_replace_table(self, text: str, is_dispensable: bool) -> bool:
        """Whether to read this as a file is read: over a new table, or over the whole of one.

        A dispensable table, such as an example, also gives way where no cell of it is selected.
        """
        table, lines = self._table, self._view.selected_lines()
        if "\n" not in text.strip():
            return False
        if not table.filled.any():
            is_new = [column.name for column in table.columns] == ["x", "y"]
            is_one_column = all(
                "\t" not in line and parse_cell(line, self._workspace.locale).has_value
                for line in text.strip()[:1000].splitlines()[1:-1] or text.strip().splitlines()[1:]
            )
            return is_new and self._index == 0 and not is_one_column
        is_all = len(lines) > len(table) and len(self._columns()) == len(table.columns)
        return is_all or (is_dispensable and not len(lines))

    def paste(self, text: str) -> None:
        from olsgui.formats.reading import ReadError, read_cells

        if not (self._view.hasFocus() or len(self._view.selected_lines())):
            self._view.go_to(len(self._table), 0)  # no cursor is seen, so overwrite nothing
        lines, indices = self._view.selected_lines(), self._view.selected_columns()
        top = int(lines[0]) if len(lines) else self._line
        try:
            locale = self._workspace.locale
            block = self._work("Pasting…", len(text) // 2, lambda _: read_cells(text, locale))
            if not block or not len(block[0]):
                return
            if len(block) == len(block[0]) == 1 and len(rows := self.rows()) * len(indices) > 1:
                filling = [block[0].take(np.zeros(len(rows), int))]
                edit: edits.Edit = edits.Batch(
                    [paste_block(self._table, filling, i, lambda n: rows[:n]) for i in indices]
                )
            else:
                edit = paste_block(
                    self._table,
                    block,
                    indices[0] if indices else self._index,
                    lambda count: self._model.rows_at(np.arange(top, top + count)),
                )
        except CancelledError:
            self._workspace.told.emit("Nothing was pasted.")
        except (ReadError, PasteTooLargeError) as error:
            self._workspace.told.emit(f"Nothing was pasted. {error}")
        else:
            self._workspace.apply("Paste", edit)

    def delete(self) -> None:
        """Whole rows go; parts of rows are emptied."""
        if len(self._view.selected_columns()) == len(self._table.columns):
            self.delete_rows()
        else:
            self._clear("Clear cells")

    def _clear(self, label: str) -> None:
        rows = self.rows()
        # Cells picked with Ctrl need not make a rectangle, so each part is cleared by itself.
        cleared = [
            edits.clear_cells(self._table.columns[index], self._model.rows_at(lines))
            for part in self._view.selectionModel().selection().toList()
            for lines in [np.arange(part.top(), min(part.bottom() + 1, len(self._table)))]
            for index in range(part.left(), part.right() + 1)
        ]
        if len(rows):
            self._workspace.apply(label, edits.Batch(cleared))

    def insert_row(self) -> None:
        if self._fits(len(self._table) + 1, len(self._table.columns)):
            row, index = self._model.row_at(self._line), self._index
            self._workspace.apply("Insert row", edits.InsertRows(np.array([row])))
            self._view.go_to(int(self._model.lines_of(np.array([row]))[0]), index)

    def delete_rows(self) -> None:
        rows = self._workspace.selected_rows()
        if len(rows):
            self._workspace.apply(f"Delete {count_text(len(rows), 'row')}", edits.DeleteRows(rows))

    def toggle_included(self, rows: Ints | None = None) -> None:
        rows = self._workspace.selected_rows() if rows is None else rows
        if len(rows):
            include = not self._table.included[rows].any()
            label = f"{'Include' if include else 'Leave out'} {count_text(len(rows), 'row')}"
            self._workspace.apply(label, edits.SetIncluded(rows, include))

    def include_all(self) -> None:
        self.toggle_included(np.flatnonzero(~self._table.included))

    def add_column(self) -> None:
        self.insert_column(len(self._table.columns))

    def insert_column(self, index: int | None = None) -> None:
        table, index = self._table, self._index if index is None else index
        if self._fits(len(table), len(table.columns) + 1):
            name = unused_name(f"column {index + 1}", (column.name for column in table.columns))
            column = Column.blank(name, len(table))
            self._workspace.apply("Add column", edits.InsertColumn(index, column))
            self._view.go_to(0, index)
            self.rename_column()

    def delete_columns(self) -> None:
        columns = self._columns()
        if len(columns) == len(self._table.columns):
            columns = [self._table.columns[self._index]]
        if len(self._table.columns) == 1:
            self._workspace.told.emit("A table keeps at least one column.")
            return
        label = f"Delete {count_text(len(columns), 'column')}"
        self._workspace.apply(label, edits.Batch([edits.DeleteColumn(c.id) for c in columns]))

    def rename_column(self, index: int | None = None) -> None:
        Renamer(self._view, self._model, self._index if index is None else index)

    def sort(self, descending: bool) -> None:
        column = self._table.columns[self._index]
        with suppress(CancelledError):
            order = self._work("Sorting…", len(column) // 10, lambda _: column.order(descending))
            self._show_sorted((column.id, descending), order)

    def unsort(self) -> None:
        self._show_sorted(None, None)

    def _work(self, doing: str, cells: int, work: Callable[[Progress], Result]) -> Result:
        """Raises CancelledError if it is slow and the user gives up."""
        if cells <= _QUICK_CELLS:
            return work(lambda _: None)
        return wait_for(self._view.window(), doing, work)

    def _show_sorted(self, sorted_by: tuple[int, bool] | None, order: Ints | None) -> None:
        self._model.sort_by(sorted_by, order)
        self._view.clearSelection()
        self._view.scrollToTop()
        self._view.repaint_all()

    def _fits(self, rows: int, columns: int) -> bool:
        if problem := size_problem(rows, columns):
            self._workspace.told.emit(problem)
        return problem is None
