"""Another table's columns as the model's own: found by name, in its units and spellings."""

from dataclasses import replace

import numpy as np

from olsgui.document.cells import Cell, parse_cell
from olsgui.document.cells.measure import in_unit_of, is_in_full, measure_of
from olsgui.document.cells.numbers import Quantity
from olsgui.document.column import Column, Kind
from olsgui.document.fit.prediction import label_cell
from olsgui.document.formula.names import ColumnNames, folded
from olsgui.model.thinning import thinned

_MOST_RESPELT = 5000


def namesakes(own: Column, ours: ColumnNames, theirs: ColumnNames) -> list[Column]:
    """Less those that are plainly another of our columns, as "area (ft²)" beside "area (m²)"."""
    found = theirs.matches(own.name) or theirs.matches(own.symbol)
    if any(column.name == own.name for column in found):
        return found
    return [c for c in found if own in (ours.matches(c.name) or ours.matches(c.symbol) or [own])]


def unit_factor(own: Column, other: Column) -> float | None:
    """What turns the other's numbers into our unit; None if nothing does."""
    if other.unit == own.unit or own.is_date or other.is_date:
        return 1.0
    ours, theirs = (thinned(c.values) for c in (own, other))
    sizes = np.abs(theirs[np.abs(theirs) > 0])
    usual = float(np.median(sizes)) if len(sizes) else 1.0
    if not other.unit:  # 289900 for a column in thousands
        factor = measure_of({"": 1}, own.unit).factors[""]
        is_unscaled = factor < 1 and is_in_full(np.array([usual]), ours, factor, is_bare=True)
        return float(factor) if is_unscaled else 1.0
    converted = in_unit_of(Quantity(Cell(usual), other.unit), own.name, ours)
    if converted is None:
        return None if own.unit else 1.0
    return float(f"{converted.value / usual:.14g}")


def respelt(own: Column, other: Column) -> Column:
    """With our spelling of each group that differs only in case, spacing or leading zeros."""
    (ours, _own_rows), (theirs, rows) = own.categories, other.categories
    known = set(ours)
    if known.issuperset(theirs) or max(len(ours), len(theirs)) > _MOST_RESPELT:
        return other
    spellings: dict[str | float, list[str]] = {}
    for label in ours:
        spellings.setdefault(_key(label), []).append(label)
    labels = [
        found[0] if label not in known and len(found) == 1 else label
        for label in theirs
        for found in [spellings.get(_key(label), [])]
    ]
    is_date = own.is_date and own.kind is not Kind.TEXT
    cells = Column.of(other.name, [*map(label_cell, labels), Cell()], is_date)
    return replace(cells.take(rows), id=other.id)


def _key(label: str) -> str | float:
    cell = parse_cell(label)
    return cell.value if cell.has_value else folded(label)
