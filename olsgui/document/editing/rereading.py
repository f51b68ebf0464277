"""Switching a table to another reading of its source, without losing what was edited since."""

from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.column import Column
from olsgui.document.convention import ColumnConvention, Guesses
from olsgui.document.document import Document
from olsgui.document.doubt import Doubt
from olsgui.document.editing.conventions import SetConvention
from olsgui.document.editing.edits import Edit, RenameColumn, SetCells, SetIncluded
from olsgui.document.table import Table
from olsgui.model.types import Bools


@dataclass(frozen=True)
class SetDoubts:
    doubts: tuple[Doubt, ...]

    def apply(self, document: Document) -> tuple[Document, Edit]:
        return replace(document, doubts=self.doubts), SetDoubts(document.doubts)


def with_ids_of(earlier: Table, document: Document) -> Document | None:
    """The document with the earlier reading's column ids, or None if its shape is another."""
    table = document.table
    if (len(table), len(table.columns)) != (len(earlier), len(earlier.columns)):
        return None
    ids = {new.id: old.id for new, old in zip(table.columns, earlier.columns, strict=True)}

    def moved(column: Column) -> Column:
        rows, others = column.convention.guesses.standing(table.row_ids, column.values)
        guesses = Guesses(earlier.row_ids[rows], column.values[rows], others)
        convention = replace(column.convention, guesses=guesses)
        return replace(column, id=ids[column.id], convention=convention)

    columns = tuple(map(moved, table.columns))
    return replace(
        document,
        table=replace(table, columns=columns, row_ids=earlier.row_ids),
        choice=document.choice.moved_to(ids) or document.choice,
        doubts=tuple(
            replace(doubt, columns=tuple(ids[column] for column in doubt.columns))
            for doubt in document.doubts
        ),
    )


def rereading_edits(current: Table, earlier: Table, later: Table) -> list[Edit]:
    """Changes what differs between two readings of one shape, but not what the user edited."""
    _ids, here, there = np.intersect1d(
        current.row_ids, earlier.row_ids, assume_unique=True, return_indices=True
    )
    ticks = (earlier.included != later.included)[there]
    edits: list[Edit] = [SetIncluded(here[ticks], later.included[there[ticks]])]
    for old, new in zip(earlier.columns, later.columns, strict=True):
        if not current.has_column(old.id):
            continue
        now, differs = current.column(old.id), ~_equal_cells(old, new)[there]
        if differs.any():
            differs &= _equal_cells(now.take(here), old.take(there))
            edits.append(SetCells(old.id, here[differs], new.take(there[differs])))
        if now.name == old.name and all(column.name != new.name for column in current.columns):
            edits.append(RenameColumn(old.id, new.name, new.has_gained_unit))
        if (style := new.convention.style) != old.convention.style:
            edits.append(SetConvention(old.id, ColumnConvention(style, is_sure=True)))
    return edits


def _equal_cells(first: Column, second: Column) -> Bools:
    values = (first.values == second.values) | ~(first.has_value | second.has_value)
    if first.codes is None and second.codes is None:
        return values
    texts = [
        np.array([*column.texts, ""], object)[-1 if column.codes is None else column.codes]
        for column in (first, second)
    ]
    return values & (texts[0] == texts[1])
