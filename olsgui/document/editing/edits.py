"""Every change to a document. Applying one gives the new document and the edit that undoes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from olsgui.document.arrays import overwritten
from olsgui.document.cells import Cell, parse_cell
from olsgui.document.choice import ModelChoice
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.table import Mark, Table
from olsgui.model.types import Bools, Ints

_MOST_ROWS_RETYPED = 2000


class Edit(Protocol):
    def apply(self, document: Document) -> "tuple[Document, Edit]": ...


@dataclass(frozen=True)
class Batch:
    edits: Sequence[Edit]

    def apply(self, document: Document) -> tuple[Document, Edit]:
        inverses = []
        for edit in self.edits:
            document, inverse = edit.apply(document)
            inverses.append(inverse)
        return document, Batch(inverses[::-1])


@dataclass(frozen=True)
class PointEdit(Batch):
    """Changes or adds just this row, so that a large fit can be updated instead of redone."""

    row: int


@dataclass(frozen=True)
class SetCells:
    column: int
    rows: Ints
    cells: Column

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table.column(self.column)
        table = document.table.with_column(old.overwritten(self.rows, self.cells))
        return replace(document, table=table), replace(self, cells=old.take(self.rows))


@dataclass(frozen=True)
class SetIncluded:
    rows: Ints
    included: Bools | bool

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table.included
        table = replace(document.table, included=overwritten(old, self.rows, self.included))
        return replace(document, table=table), SetIncluded(self.rows, old[self.rows])


@dataclass(frozen=True)
class SetMarks:
    rows: Ints
    marks: Ints | Mark

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table.marks
        table = replace(document.table, marks=overwritten(old, self.rows, self.marks))
        return replace(document, table=table), SetMarks(self.rows, old[self.rows])


@dataclass(frozen=True)
class InsertRows:
    rows: Ints  # ascending positions that the rows will have
    content: Table | None = None  # None for blank rows

    def apply(self, document: Document) -> tuple[Document, Edit]:
        table = document.table
        content = table.blank_rows(len(self.rows)) if self.content is None else self.content
        return replace(document, table=table.with_rows(self.rows, content)), DeleteRows(self.rows)


@dataclass(frozen=True)
class DeleteRows:
    rows: Ints  # ascending

    def apply(self, document: Document) -> tuple[Document, Edit]:
        table = document.table
        inverse = InsertRows(self.rows, table.take(self.rows))
        return replace(document, table=table.without(self.rows)), inverse


@dataclass(frozen=True)
class InsertColumn:
    index: int
    column: Column

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table.columns
        table = replace(
            document.table, columns=(*old[: self.index], self.column, *old[self.index :])
        )
        return replace(document, table=table), DeleteColumn(self.column.id)


@dataclass(frozen=True)
class DeleteColumn:
    column: int

    def apply(self, document: Document) -> tuple[Document, Edit]:
        table = document.table
        restore = InsertColumn(table.index_of(self.column), table.column(self.column))
        table = replace(table, columns=tuple(c for c in table.columns if c.id != self.column))
        changed = replace(document, table=table, choice=document.choice.without(self.column))
        return changed, Batch([restore, SetChoice(document.choice)])


@dataclass(frozen=True)
class RenameColumn:
    column: int
    name: str

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table.column(self.column)
        table = document.table.with_column(replace(old, name=self.name))
        return replace(document, table=table), RenameColumn(self.column, old.name)


@dataclass(frozen=True)
class SetChoice:
    choice: ModelChoice

    def apply(self, document: Document) -> tuple[Document, Edit]:
        used = [self.choice.y, *(predictor.column for predictor in self.choice.predictors)]
        if not all(column is None or document.table.has_column(column) for column in used):
            raise ValueError("the model names a column that the table lacks")
        return replace(document, choice=self.choice), SetChoice(document.choice)


@dataclass(frozen=True)
class SetNotes:
    notes: str

    def apply(self, document: Document) -> tuple[Document, Edit]:
        return replace(document, notes=self.notes), SetNotes(document.notes)


@dataclass(frozen=True)
class ReplaceDocument:
    document: Document

    def apply(self, document: Document) -> tuple[Document, Edit]:
        return self.document, ReplaceDocument(document)


def moves_rows(edit: Edit) -> bool:
    """Such an edit may have to copy the whole table."""
    if isinstance(edit, Batch):
        return not isinstance(edit, PointEdit) and any(map(moves_rows, edit.edits))
    return isinstance(edit, InsertRows | DeleteRows)


def write_cells(table: Table, rows: Ints, cells: dict[int, Sequence[Cell]]) -> Edit:
    """Put cells, by column id, into these rows. Rows past the end are added."""
    edits: list[Edit] = []
    if rows.max() >= len(table):
        edits.append(InsertRows(np.arange(len(table), rows.max() + 1)))
    for column_id, new in cells.items():
        is_date = holds_dates_after(table.column(column_id), rows)
        edits.append(SetCells(column_id, rows, Column.of("", new, is_date)))
    return Batch(edits)


def type_cell(table: Table, column: Column, row: int, cell: Cell) -> Edit:
    """Where this makes dates, or numbers, the commoner sort, the whole column changes over."""
    edit = write_cells(table, np.array([row]), {column.id: [cell]})
    if not (cell.has_value and column.texts and len(table) <= _MOST_ROWS_RETYPED):
        return edit
    cells = [column[index] for index in range(len(table))]
    cells[row : row + 1] = [cell]
    retyped = Column.of(
        "", [parse_cell(c.text) if c.text and not c.has_value else c for c in cells]
    )
    if retyped.is_date == column.is_date:
        return edit
    return Batch([edit, SetCells(column.id, np.arange(len(cells)), retyped)])


def holds_dates_after(column: Column, rows: Ints) -> bool | None:
    """None where overwriting these rows leaves no value, so that the new cells decide."""
    overwritten = np.count_nonzero(column.has_value[rows[rows < len(column)]])
    return column.is_date if np.count_nonzero(column.has_value) > overwritten else None


def clear_cells(column: Column, rows: Ints) -> Edit:
    return SetCells(column.id, rows, replace(Column.blank("", len(rows)), is_date=column.is_date))


def add_point(table: Table, cells: dict[int, Cell]) -> Edit:
    row = np.array([len(table)])
    columns = tuple(
        Column.of("", [cells.get(column.id, Cell())], column.is_date) for column in table.columns
    )
    added = replace(table.blank_rows(1), columns=columns, marks=np.array([Mark.ADDED], np.int8))
    return PointEdit([InsertRows(row, added)], len(table))


def move_points(table: Table, rows: Ints, cells: dict[int, Sequence[Cell]]) -> Edit:
    unmarked = rows[table.marks[rows] == Mark.NONE]
    edits = [write_cells(table, rows, cells), SetMarks(unmarked, Mark.MOVED)]
    return PointEdit(edits, int(rows[0])) if len(rows) == 1 else Batch(edits)
