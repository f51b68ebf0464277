"""Names that are typed into the first row of a new table, as they are in a spreadsheet."""

from dataclasses import dataclass

import numpy as np

from olsgui.document.column import Column, with_unit
from olsgui.document.document import Document
from olsgui.document.editing.edits import Batch, DeleteRows, Edit, RenameColumn, holds_dates_after
from olsgui.document.table import Table, default_name, unused_name
from olsgui.model.types import Ints


def is_unnamed(table: Table) -> bool:
    """Whether every column still has a name that the program gave it."""
    return {column.name for column in table.columns} <= _default_names(table)


def is_first_case(table: Table) -> bool:
    """Whether a new table's only row is more than a pair of numbers, so that more may follow."""
    columns = table.columns
    if len(table) != 1 or not {column.symbol for column in columns} <= _default_names(table):
        return False
    is_wordy = any(column.is_date or column.has_word[0] for column in columns)
    return is_wordy and not columns[-1][0].is_blank


def first_row_as_names(before: Table, table: Table) -> Edit | None:
    """If what was entered since `before` has filled the first row with names."""
    if not len(table):
        return None
    cells, defaults = [column[0] for column in table.columns], _default_names(table)
    # What starts with a digit is likelier a mistyped number.
    if any(cell.has_value or not cell.text or cell.text[0].isdigit() for cell in cells):
        return None
    if any(
        column.symbol not in defaults and column.name != column[0].text for column in table.columns
    ):
        return None
    if len(before) and not any(column[0].is_blank for column in before.columns):
        return None
    if table.filled[1:].any() and not any(column.has_value.any() for column in table.columns):
        return None  # words above nothing but words are data
    names: list[str] = []
    for column in table.columns:
        names.append(unused_name(with_unit(column[0].text, column.unit), names))
    renames = map(RenameColumn, (column.id for column in table.columns), names)
    return Batch([DeleteRows(np.array([0])), *renames])


def without_gained_unit(table: Table, column: Column, rows: Ints) -> RenameColumn | None:
    """If the name's unit came from entered cells, and none is left outside these rows."""
    if not column.has_gained_unit or holds_dates_after(column, rows) is not None:
        return None
    is_taken = any(other.name == column.symbol for other in table.columns)
    return None if is_taken else RenameColumn(column.id, column.symbol)


@dataclass(frozen=True)
class DropUnusedUnits:
    """After cells were cleared or deleted, an empty column loses the unit that they gave it."""

    def apply(self, document: Document) -> tuple[Document, Edit]:
        inverses = []
        for column in document.table.columns:
            if renaming := without_gained_unit(document.table, column, np.zeros(0, int)):
                document, inverse = renaming.apply(document)
                inverses.append(inverse)
        return document, Batch(inverses[::-1])


def _default_names(table: Table) -> set[str]:
    return {"x", "y", *map(default_name, range(len(table.columns) + 1))}
