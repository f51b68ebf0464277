"""The table as Qt's item views see it: in the order shown, with an empty row at the bottom."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from olsgui.document.cells import Cell, Locale, cell_text
from olsgui.document.column import Column, Kind, is_missing_code
from olsgui.document.editing.edits import Batch, SetIncluded, type_cell
from olsgui.document.editing.naming import first_row_as_names
from olsgui.document.editing.rereading import SetDoubts
from olsgui.document.fit.prediction import predicted_rows
from olsgui.document.table import among, size_problem
from olsgui.explain.equation import prediction_text
from olsgui.i18n import _
from olsgui.model.types import Ints
from olsgui.ui.shell.importing import BlockReader
from olsgui.ui.table.entry import EnteredCells, entered_cells
from olsgui.ui.table.slips.marks import CellMarks
from olsgui.ui.widgets.basic import tooltip
from olsgui.workspace.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_MOST_ROWS_SUMMED, _MOST_ROWS_RESORTED = 2000, 100_000
_ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class TableModel(QAbstractTableModel):
    """A "line" is a position on screen, after sorting; a "row" is a position in the document."""

    cell_typed = Signal(int, int)  # the section and the row
    doubts_found = Signal(object, object, object)  # as `Imports.remember_block` takes them

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.marks = CellMarks(workspace)
        self.table, self.choice = workspace.document.table, workspace.document.choice
        self.sorted_by: tuple[int, bool] | None = None  # column id, descending
        self._order: Ints | None = None

    def sync_with_document(self, opened: bool) -> bool:
        """Switches to the workspace's document. Returns whether the columns changed."""
        old, new = self.table, self.workspace.document.table
        reshaped = opened or [c.id for c in old.columns] != [c.id for c in new.columns]
        if reshaped:
            self.beginResetModel()
        elif len(new) > len(old):
            self.beginInsertRows(_ROOT, len(old) + 1, len(new))
        elif len(new) < len(old):
            self.beginRemoveRows(_ROOT, len(new) + 1, len(old))
        self.table, self.choice = new, self.workspace.document.choice
        if opened or not (self.sorted_by and new.has_column(self.sorted_by[0])):
            self.sorted_by = self._order = None
        elif self._order is not None and new.row_ids is not old.row_ids:
            self._order = self._updated_order(old.row_ids, self._order)
        if reshaped:
            self.endResetModel()
        elif len(new) > len(old):
            self.endInsertRows()
        elif len(new) < len(old):
            self.endRemoveRows()
        return reshaped

    def sort_by(self, sorted_by: tuple[int, bool] | None, order: Ints | None) -> None:
        """Sorts once, so that a later edit does not move its row away from the cursor."""
        self.sorted_by, self._order = sorted_by, order

    def row_at(self, line: int) -> int:
        return line if self._order is None or line >= len(self.table) else int(self._order[line])

    def rows_at(self, lines: Ints) -> Ints:
        """Lines past the end stand for rows yet to be added."""
        if self._order is None or not len(self._order):
            return lines
        return np.where(lines < len(self.table), self._order.take(lines, mode="clip"), lines)

    def lines_of(self, rows: Ints) -> Ints:
        return rows if self._order is None else np.flatnonzero(among(self._order, rows))

    @property
    def line_count(self) -> int:
        """Without the empty line at the bottom."""
        return len(self.table)

    def line_of(self, row: int) -> int:
        return int(self.lines_of(np.array([row]))[0])

    def shown_rows(self) -> Ints:
        return self.rows_at(np.arange(self.line_count))

    def column_at(self, section: int) -> Column:
        return self.table.columns[section]

    def shown_sections(self) -> list[int]:
        return list(range(len(self.table.columns)))

    def table_sections(self) -> list[int]:
        return self.shown_sections()

    def editable_sections(self) -> list[int]:
        return [section for section in self.table_sections() if not self.has_formula(section)]

    def has_formula(self, section: int) -> bool:
        return self.column_at(section).formula is not None

    def cell(self, index: Index) -> Cell:
        if index.row() >= len(self.table):
            return Cell()
        return self.table.columns[index.column()][self.row_at(index.row())]

    def prediction(self, index: Index) -> tuple[str, str] | None:
        """For an empty cell of y: its predicted value and interval, as text."""
        is_y = self.table.columns[index.column()].id == self.choice.y
        if not (is_y and index.row() < len(self.table) and self.cell(index).is_blank):
            return None
        return self._prediction(self.row_at(index.row()))

    @property
    def has_predictions(self) -> bool:
        """Whether any cell can show a prediction, as only rows outside the fit do."""
        fit = self.workspace.fit
        return bool(fit and fit.design.omitted)

    def longest_prediction(self) -> int:
        """In characters. The last row is not counted, since it may still be being typed."""
        if self.choice.y is None or not self.has_predictions:
            return 0
        waiting = np.flatnonzero(~self.table.column(self.choice.y).has_value[:-1])
        return max((len("".join(self._prediction(row) or "")) for row in waiting[-1:]), default=0)

    def _prediction(self, row: int) -> tuple[str, str] | None:
        workspace, fit = self.workspace, self.workspace.fit
        if not fit or fit.document.table is not self.table or workspace.view.conceals:
            return None
        predicted = predicted_rows(fit, np.array([row]))
        if not len(predicted.rows):
            return None
        shown = partial(prediction_text, fit.design, locale=workspace.locale)
        if predicted.low is None or predicted.high is None:
            return shown(predicted.values[0]), ""
        low, high = shown(predicted.low[0]), shown(predicted.high[0])
        return shown(predicted.values[0]), _("{low} to {high}").format(low=low, high=high)

    def is_typo(self, column: Column, cell: Cell) -> bool:
        if cell.has_value or not cell.text:
            return False
        predictor = self.choice.predictor(column.id)
        if predictor and predictor.as_category:
            return False
        return column.kind is not Kind.TEXT or column.id == self.choice.y

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS & ~Qt.ItemFlag.ItemIsEditable if self.has_formula(index.column()) else _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == Role.DisplayRole:
                return str(self.row_at(section) + 1) if section < len(self.table) else "*"
            if role == Role.ToolTipRole and section < len(self.table):
                tips = (
                    _("Untick to leave out of the fit."),
                    _("Untick to leave out of the fit. Added on the plot."),
                    _("Untick to leave out of the fit. Moved on the plot."),
                )
                return tips[self.table.marks[self.row_at(section)]]
        elif section < len(self.table.columns):
            name = self.table.columns[section].name
            if role == Role.DisplayRole:
                return name
            if role == Role.ToolTipRole:
                hint = _("Double-click to rename. Put a unit in brackets: area (m²)")
                return tooltip(f"{name}\n{hint}")
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        cell, locale = self.cell(index), self.workspace.locale
        if role in (Role.ToolTipRole, Role.AccessibleTextRole) and (
            found := self.prediction(index)
        ):
            text = _("Predicted, not observed: {value}")
            if found[1]:
                text = _("Predicted, not observed: {value}, 95% prediction interval {interval}")
            return text.format(value=found[0], interval=found[1])
        if role != Role.ToolTipRole:
            return cell_text(cell, locale)
        column = self.table.columns[index.column()]
        if slip := self.marks.slip(self.table, column, self.row_at(index.row())):
            return tooltip(slip.sentence)
        is_typo = self.is_typo(column, cell)
        return tooltip(_why_unusable(column, cell.text, locale) if is_typo else cell.text)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value == self.data(index):
            return True
        if problem := size_problem(max(index.row() + 1, len(self.table)), len(self.table.columns)):
            self.workspace.message_posted.emit(problem)
            return False
        if value.strip() or not self.cell(index).is_blank:
            read, section, row = self.typing(index, value), index.column(), self.row_at(index.row())
            self.enter(_("Typing"), read(frozenset()), lambda overruled, _progress: read(overruled))
            self.cell_typed.emit(section, row)
        return True

    def typing(self, index: Index, text: str) -> Callable[[frozenset[str]], EnteredCells]:
        """A function that reads the typed text, given the ids of the overruled doubts."""
        from olsgui.formats.reading import read_typed

        table, row = self.table, self.row_at(index.row())
        column = table.columns[index.column()]

        def read(overruled: frozenset[str]) -> EnteredCells:
            cells = read_typed(text, self.workspace.locale, column, overruled)
            writing = type_cell(table, column, row, cells.columns[0][0])
            return entered_cells(table, writing, cells, [column])

        return read

    def enter(self, label: str, entry: EnteredCells, read_again: BlockReader) -> None:
        """Typed or pasted cells. As in a file, a header gives the names and a total is unticked."""
        before, table = self.workspace.document, self.table
        doubts = tuple(dict.fromkeys(before.doubts + entry.doubts))
        self.workspace.apply(label, Batch([entry.edit, SetDoubts(doubts)]))
        if entry.doubts:
            self.doubts_found.emit(before, entry.doubts, read_again)
        new = self.workspace.document.table
        if naming := first_row_as_names(table, new):
            self.workspace.apply(_("Name columns"), naming)
            self.workspace.message_posted.emit(
                _("The first row now names the columns. Undo makes it data.")
            )
        elif len(new) <= _MOST_ROWS_SUMMED and any(column.texts for column in new.columns):
            from olsgui.formats.reading import find_totals

            (rows, notes), (known, _notes) = (find_totals(t.columns, False) for t in (new, table))
            if fresh := [row for row in rows if row not in known and new.included[row]]:
                self.workspace.apply(label, SetIncluded(np.array(fresh), False), continuing=True)
                self.workspace.message_posted.emit(notes[0])

    def _updated_order(self, old_ids: Ints, order: Ints) -> Ints:
        """The order after rows have come or gone. Those that stay keep their places."""
        assert self.sorted_by
        ids, column = self.table.row_ids, self.table.column(self.sorted_by[0])
        kept, new = _moved_rows(order, old_ids, ids)
        if len(new) and new[0] < len(kept):  # inserted, or brought back by Undo
            if len(new) == 1 and not self.table.filled[new[0]]:
                return np.insert(kept, int(np.argmax(kept == new[0] + 1)), new[0])
            if len(ids) <= _MOST_ROWS_RESORTED:
                return column.order(self.sorted_by[1])
        return np.concatenate([kept, new], dtype=np.int32) if len(new) else kept


def _why_unusable(column: Column, text: str, locale: Locale) -> str:
    if column.is_date:
        tip = _("“{text}” is not a date such as 2024-03-31, so this row cannot be used with it.")
    elif is_missing_code(text):
        tip = _("“{text}” is read as “missing”, so this row cannot be used with it.")
    else:
        tip = _("“{text}” is not a number such as {example}, so this row cannot be used with it.")
    return tip.format(text=text, example=f"1{locale.decimal}5")


def _moved_rows(rows: Ints, old_ids: Ints, ids: Ints) -> tuple[Ints, Ints]:
    """Where those of the rows that remain are now, and where there are new ones."""
    shared, gain = min(len(old_ids), len(ids)), len(ids) - len(old_ids)
    start = int(np.append(old_ids[:shared] != ids[:shared], True).argmax())
    if np.array_equal(old_ids[start + max(-gain, 0) :], ids[start + max(gain, 0) :]):  # one run
        kept = rows[(rows < start) | (rows >= start - gain)]
        kept += (kept >= start) * np.int32(gain)
        return kept, np.arange(start, start + gain)
    position = np.full(max(old_ids.max(initial=0), ids.max(initial=0)) + 1, -1, np.int32)
    position[ids] = np.arange(len(ids), dtype=np.int32)
    kept = position[old_ids][rows]
    return kept[kept >= 0], np.flatnonzero(~among(ids, old_ids))
