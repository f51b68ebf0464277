"""Pasting a block of cells into a table that is already there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.cells import Cell, cell_text
from olsgui.document.column import Column, Kind
from olsgui.document.editing.edits import (
    Batch,
    Edit,
    InsertColumn,
    InsertRows,
    RenameColumn,
    SetCells,
    holds_dates_after,
)
from olsgui.document.formula.names import folded
from olsgui.document.table import Table, default_name, size_problem, unused_name
from olsgui.model.types import Ints


class PasteTooLargeError(ValueError):
    pass


@dataclass(frozen=True)
class Destination:
    """Where each column of a block goes, under the name that it will have. Some may be new."""

    columns: tuple[Column, ...]
    is_headed: bool = False  # whether the block's first row is names


def destination_of(
    table: Table,
    block: Sequence[Column],
    first_column: int,
    at_top: bool,
    hidden: frozenset[int] = frozenset(),
) -> Destination:
    """`at_top` says whether the paste starts on the first row shown, however they are sorted."""
    shown = [column for column in table.columns[first_column:] if column.id not in hidden]
    beneath: list[Column | None] = list(shown[: len(block)])
    beneath += [None] * (len(block) - len(beneath))
    named = _named_by_header(block, table, beneath)
    is_headed = named is not None or (at_top and _names_fresh_columns(block, beneath))
    claimed = {column.id for column in named or () if column is not None}
    taken, columns = {column.name for column in table.columns}, list[Column]()
    width = len(table.columns)
    for index, (cells, target) in enumerate(zip(block, beneath, strict=True)):
        name = cell_text(cells[0]) if is_headed else ""
        if named and (known := named[index]) is not None:
            columns.append(known)
            continue
        is_displaced = named and target is not None and (target.id in claimed or _is_used(target))
        if target is None or is_displaced:
            target = Column.blank(unused_name(name or default_name(width), taken), 0)
            width += 1
        elif name and name != target.name:
            target = replace(target, name=unused_name(name, taken))
        taken.add(target.name)
        columns.append(target)
    return Destination(tuple(columns), is_headed)


def paste_block(
    table: Table, block: Sequence[Column], destination: Destination, rows: Ints
) -> Edit:
    """`rows` has a position for each row of the block but its header. The table grows to fit."""
    if destination.is_headed:
        block = [cells.take(np.arange(1, len(cells))) for cells in block]
    height, width = max(len(table), int(rows.max()) + 1), len(table.columns)
    added = sum(not table.has_column(column.id) for column in destination.columns)
    if problem := size_problem(height, width + added):
        raise PasteTooLargeError(problem)

    edits: list[Edit] = [InsertRows(np.arange(len(table), height))] if height > len(table) else []
    for target, cells in zip(destination.columns, block, strict=True):
        if not table.has_column(target.id):
            blank = replace(Column.blank(target.name, height), id=target.id)
            edits.append(InsertColumn(width, blank))
            width += 1
        elif target.name != table.column(target.id).name:
            edits.append(RenameColumn(target.id, target.name))
        is_date = holds_dates_after(target, rows)
        if is_date is not None and is_date != cells.is_date:
            typed: list[Cell] = [cells[row] for row in range(len(cells))]
            cells = Column.of("", typed, is_date)
        edits.append(SetCells(target.id, rows, cells))
    return Batch(edits)


def _is_used(column: Column) -> bool:
    return column.kind is not Kind.EMPTY


# From the surest to the loosest: what is compared of the pasted name, and of the table's.
_MATCHES: tuple[tuple[Callable[[Column], str], Callable[[Column], str]], ...] = (
    (lambda pasted: pasted.name, lambda own: own.name),
    (lambda pasted: folded(pasted.name), lambda own: folded(own.name)),
    (lambda pasted: folded(pasted.name), lambda own: folded(own.symbol)),
    (lambda pasted: folded(pasted.symbol), lambda own: folded(own.name)),
)


def _named_by_header(
    block: Sequence[Column], table: Table, beneath: Sequence[Column | None]
) -> list[Column | None] | None:
    """The column that each cell of the first row names, if that row is a header with known names.

    It is one where most of its cells are known names, or some are and none is a value.
    """
    if len(block[0]) < 2:
        return None
    header = [Column.blank(cell_text(cells[0]), 0) for cells in block]
    named: list[Column | None] = [None] * len(block)
    free = {column.id: column for column in table.columns}
    for pasted_key, own_key in _MATCHES:
        by_key = {own_key(column): column for column in reversed(free.values())}
        for index, pasted in enumerate(header):
            if named[index] is None and (found := by_key.pop(pasted_key(pasted), None)) is not None:
                named[index] = free.pop(found.id)
    known = [index for index, column in enumerate(named) if column is not None]
    if not any(_is_new_word(block[index][0], beneath[index]) for index in known):
        return None
    has_values = any(cells[0].has_value for cells in block)
    return named if 2 * len(known) > len(block) or not has_values else None


def _is_new_word(cell: Cell, column: Column | None) -> bool:
    """Not a category of the column that it is pasted on, which may be another column's name too."""
    is_category = column is not None and column.kind is Kind.TEXT and cell.text in column.texts
    return not (cell.has_value or is_category)


def _names_fresh_columns(block: Sequence[Column], beneath: Sequence[Column | None]) -> bool:
    """Whether words head the values, for columns that are new, empty or wholly overwritten."""
    rows = len(block[0]) - 1
    return (
        all(cells.has_word[0] for cells in block)
        and any(cells.has_value[1:].any() for cells in block)
        and all(old is None or not _is_used(old) or rows >= len(old) for old in beneath)
    )
