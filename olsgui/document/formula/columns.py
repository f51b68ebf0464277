"""The formula columns of a table: what each reads, and bringing them up to date."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

import numpy as np

from olsgui.document.column import Column
from olsgui.document.formula.evaluation import Evaluator
from olsgui.document.formula.series import Series
from olsgui.document.formula.tree import (
    Call,
    Constant,
    Formula,
    FormulaError,
    columns_read,
    is_row_wise,
    substituted,
)
from olsgui.i18n import _
from olsgui.model import exact
from olsgui.model.types import Ints


def by_id(columns: Iterable[Column]) -> dict[int, Column]:
    return {column.id: column for column in columns}


def evaluator_of(columns: Mapping[int, Column]) -> Evaluator:
    """In a small table, typed numbers are worked in fractions before the result is rounded."""
    length = len(next(iter(columns.values()), ()))
    exactly = length <= exact.MAX_ROWS

    def read(column_id: int, rows: Ints | None) -> Series:
        column = columns[column_id]
        series = Series.of_column(column, rows, exactly and not column.formula)
        is_rounded = exactly and column.formula
        return replace(series, exact=np.full(len(series), None)) if is_rounded else series

    return Evaluator(read, length, exactly)


def evaluate(formula: Formula, columns: Sequence[Column], rows: Ints | None = None) -> Column:
    """The formula's cells in these rows, or in all, as a column with no name."""
    return _as_column(evaluator_of(by_id(columns)).evaluate(formula, rows))


def in_order(columns: Sequence[Column]) -> list[Column]:
    """The formula columns, each after those that it reads. Raises FormulaError for a circle."""
    derived = by_id(column for column in columns if column.formula)
    graph = {c.id: columns_read(c.formula) for c in derived.values() if c.formula}
    try:
        return [derived[c] for c in TopologicalSorter(graph).static_order() if c in derived]
    except CycleError as error:
        circle = " → ".join(derived[c].name for c in reversed(error.args[1]))
        message = _("A column cannot be worked out from itself: {circle} is a circle.")
        raise FormulaError(message.format(circle=circle)) from None


def check_no_circle(columns: Sequence[Column], column_id: int, formula: Formula) -> None:
    """Raises FormulaError if the column cannot be given this formula."""
    in_order([replace(c, formula=formula) if c.id == column_id else c for c in columns])


def readers_of(columns: Iterable[Column], column_id: int) -> list[Column]:
    """The columns whose formulas name this one."""
    return [c for c in columns if c.formula and column_id in columns_read(c.formula)]


def sources_of(columns: Sequence[Column], column_ids: Iterable[int]) -> set[int]:
    """These columns, and all that they are worked out from."""
    found = set(column_ids)
    for column in reversed(in_order(columns)):
        if column.id in found and column.formula:
            found.update(columns_read(column.formula))
    return found


def dependents_of(columns: Sequence[Column], column_ids: Iterable[int]) -> set[int]:
    """These columns, and all that are worked out from them."""
    found = set(column_ids)
    for column in in_order(columns):
        if column.formula and not found.isdisjoint(columns_read(column.formula)):
            found.add(column.id)
    return found


def recomputed(
    columns: Sequence[Column], changed: Collection[int], rows: Ints | None = None
) -> tuple[Column, ...]:
    """After these columns changed, in these rows or in all. Only what follows is worked out."""
    order = in_order(columns)
    if not order:
        return tuple(columns)
    current = by_id(columns)
    evaluator = evaluator_of(current)
    in_rows, throughout = set(changed), set(changed if rows is None else ())
    for column in order:
        assert column.formula
        inputs = {column.id, *columns_read(column.formula)}
        if in_rows.isdisjoint(inputs):
            continue
        in_rows.add(column.id)
        if rows is not None and throughout.isdisjoint(inputs) and is_row_wise(column.formula):
            if not len(rows):
                continue
            cells = _as_column(evaluator.evaluate(column.formula, rows))
            if cells.is_date == column.is_date:
                current[column.id] = column.overwritten(rows, cells)
                continue
        cells = _as_column(evaluator.evaluate(column.formula))
        current[column.id] = replace(cells, name=column.name, id=column.id, formula=column.formula)
        throughout.add(column.id)
    return tuple(current.values())


def exact_values(columns: Sequence[Column], column_id: int, rows: Ints) -> list[Fraction] | None:
    """A formula column's values in these rows, unless any of them can only be rounded."""
    sources = sources_of(columns, [column_id])
    derived = [(c.id, c.formula) for c in in_order(columns) if c.id in sources and c.formula]
    is_local = all(is_row_wise(formula) for _id, formula in derived)
    length = len(rows) if is_local else len(columns[0])
    if length > exact.MAX_ROWS:
        return None
    known = {
        column.id: Series.of_column(column, rows if is_local else None, exactly=True)
        for column in columns
        if column.id in sources and not column.formula
    }
    evaluator = Evaluator(lambda c, at: known[c] if at is None else known[c].take(at), length, True)
    for derived_id, formula in derived:
        known[derived_id] = evaluator.evaluate(formula)
    fractions = (known[column_id] if is_local else known[column_id].take(rows)).fractions()
    return fractions if fractions and len(fractions) == len(rows) else None


def with_summaries_fixed(formula: Formula, columns: Sequence[Column]) -> Formula:
    """With mean(x) and its like as the numbers that they are in this table, for use on others."""
    evaluator = evaluator_of(by_id(columns))

    def fixed(part: Formula) -> Formula | None:
        if isinstance(part, Call) and part.is_summary:
            return Constant(evaluator.evaluate(part, np.zeros(1, np.intp)).cell(0))
        return None

    return substituted(formula, fixed)


def _as_column(series: Series) -> Column:
    column = Column("", series.values, series.codes, series.texts, series.is_date)
    return column if series.codes is None else column.compacted()
