"""Pasting a block of cells into a table that is already there."""

from collections.abc import Callable

import numpy as np

from olsgui.document.cells import Cell
from olsgui.document.column import Column, Kind
from olsgui.document.edits import (
    Batch,
    Edit,
    InsertColumn,
    InsertRows,
    RenameColumn,
    SetCells,
    holds_dates_after,
)
from olsgui.document.table import Table, size_problem, unused_name
from olsgui.model.types import Ints


class PasteTooLargeError(ValueError):
    pass


def paste_block(
    table: Table, block: list[Column], first_column: int, rows_from: Callable[[int], Ints]
) -> Edit:
    """`rows_from(n)` gives the positions of the n rows pasted into. The table grows to fit."""
    targets: list[Column | None] = list(table.columns[first_column : first_column + len(block)])
    targets += [None] * (len(block) - len(targets))
    targets = _named_by_header(block, table) or targets
    headed = _is_headed(block, targets, at_top=rows_from(1)[0] == 0)
    names = [cells[0].text if headed else "" for cells in block]
    if headed:
        block = [cells.take(np.arange(1, len(cells))) for cells in block]
    rows = rows_from(len(block[0]))
    height = max(len(table), int(rows.max()) + 1)
    if problem := size_problem(height, len(table.columns) + targets.count(None)):
        raise PasteTooLargeError(problem)

    edits: list[Edit] = [InsertRows(np.arange(len(table), height))] if height > len(table) else []
    taken = [column.name for column in table.columns]
    for index, (target, cells, name) in enumerate(zip(targets, block, names, strict=True)):
        if target is None:
            name = unused_name(name or f"column {first_column + index + 1}", taken)
            target = Column.blank(name, height)
            edits.append(InsertColumn(first_column + index, target))
        elif name and target.kind is Kind.EMPTY and name != target.name:
            name = unused_name(name, taken)
            edits.append(RenameColumn(target.id, name))
        taken.append(name)
        is_date = holds_dates_after(target, rows)
        if is_date is not None and is_date != cells.is_date:
            typed: list[Cell] = [cells[row] for row in range(len(cells))]
            cells = Column.of("", typed, is_date)
        edits.append(SetCells(target.id, rows, cells))
    return Batch(edits)


def _is_name_of(cells: Column, column: Column) -> bool:
    return cells[0].text.casefold() in (column.name.casefold(), column.symbol.casefold())


def _named_by_header(block: list[Column], table: Table) -> list[Column | None] | None:
    """The columns that the first row names, in whatever order, if it names one with each cell."""
    if len(block[0]) < 2:
        return None
    named = [next((c for c in table.columns if _is_name_of(cells, c)), None) for cells in block]
    return (
        named if len({column.id for column in named if column is not None}) == len(block) else None
    )


def _is_headed(block: list[Column], targets: list[Column | None], at_top: bool) -> bool:
    """Whether the first row repeats the columns' names, or names columns that are still empty."""
    if len(block[0]) < 2 or not all(cells.has_word[0] for cells in block):
        return False
    names_new = at_top and any(cells.has_value[1:].any() for cells in block)
    return all(
        (target is not None and _is_name_of(cells, target))
        or (names_new and (target is None or target.kind is Kind.EMPTY))
        for cells, target in zip(block, targets, strict=True)
    )
