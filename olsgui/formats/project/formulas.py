"""Formulas and filters in a project file. Their form depends on no language or locale."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from olsgui.document.cells import Cell, parse_number
from olsgui.document.filters import CategoryFilter, ConditionFilter, Filter, RangeFilter
from olsgui.document.formula.columns import in_order
from olsgui.document.formula.functions import takes
from olsgui.document.formula.tree import (
    MAX_OPERATIONS,
    Call,
    Constant,
    Formula,
    FormulaError,
    Reference,
)
from olsgui.document.table import Table
from olsgui.formats.project.checks import (
    DamageError,
    column_at,
    finite,
    finite_or_none,
    require,
    typed,
)
from olsgui.i18n import _


def describe_formulas(table: Table) -> list[dict[str, Any]]:
    return [
        {"column": index, "formula": _describe(column.formula, table)}
        for index, column in enumerate(table.columns)
        if column.formula
    ]


def with_formulas(table: Table, entries: Any) -> Table:
    """The saved cells stay as they are, so a project gives the fit that it was saved with."""
    columns = list(table.columns)
    for entry in typed(entries, list):
        column = column_at(entry["column"], table)
        columns[entry["column"]] = replace(column, formula=_read(entry["formula"], table))
    try:
        in_order(columns)
    except FormulaError as error:
        raise DamageError(str(error)) from error
    return replace(table, columns=tuple(columns))


def describe_filters(filters: Sequence[Filter], table: Table) -> list[dict[str, Any]]:
    """Leaving out the ticked categories that no row holds any more."""
    entries: list[dict[str, Any]] = []
    for each in filters:
        match each:
            case CategoryFilter(column=column, blanks=blanks, unticked=frozenset() as unticked):
                index = table.index_of(column)
                held = sorted(filter(table.column(column).category_places.__contains__, unticked))
                entries.append({"column": index, "not_in": held, "blanks": blanks})
            case CategoryFilter(column=column, blanks=blanks):
                ticked = each.present(table)
                entries.append({"column": table.index_of(column), "in": ticked, "blanks": blanks})
            case RangeFilter(column=column, low=low, high=high):
                entries.append({"column": table.index_of(column), "low": low, "high": high})
            case ConditionFilter(condition=condition):
                entries.append({"condition": _describe(condition, table)})
    return entries


def read_filters(entries: Any, table: Table) -> tuple[Filter, ...]:
    def read(entry: dict[str, Any]) -> Filter:
        if "condition" in entry:
            return ConditionFilter(_read(entry["condition"], table))
        column = column_at(entry["column"], table).id
        if "not_in" in entry:
            unticked = frozenset(typed(label, str) for label in typed(entry["not_in"], list))
            return CategoryFilter(column, frozenset(), typed(entry["blanks"], bool), unticked)
        if "in" in entry:
            ticked = frozenset(typed(label, str) for label in typed(entry["in"], list))
            return CategoryFilter(column, ticked, typed(entry["blanks"], bool))
        return RangeFilter(column, finite_or_none(entry["low"]), finite_or_none(entry["high"]))

    return tuple(map(read, typed(entries, list)))


def _describe(formula: Formula, table: Table) -> list[dict[str, Any]]:
    """A flat list in which each call follows its arguments."""
    if isinstance(formula, Reference):
        return [{"column": table.index_of(formula.column)}]
    if isinstance(formula, Call):
        steps = [step for argument in formula.arguments for step in _describe(argument, table)]
        return [*steps, {"call": formula.name, "arguments": len(formula.arguments)}]
    cell = formula.cell
    if not cell.has_value:
        return [{"text": cell.text}]
    return [{"date": cell.value} if cell.is_date else {"number": cell.text or cell.value}]


def _read(steps: Any, table: Table) -> Formula:
    parts: list[Formula] = []
    calls = sum("call" in step for step in typed(steps, list))
    require(calls <= MAX_OPERATIONS, _("A formula is too long."))
    for step in steps:
        if "call" in step:
            name, count = typed(step["call"], str), typed(step["arguments"], int)
            require(takes(name, count) and count <= len(parts), _("A formula is unknown."))
            first = len(parts) - count
            parts[first:] = [Call(name, tuple(parts[first:]))]
        elif "column" in step:
            parts.append(Reference(column_at(step["column"], table).id))
        else:
            parts.append(Constant(_read_cell(step)))
    (formula,) = parts
    return formula


def _read_cell(step: dict[str, Any]) -> Cell:
    if "text" in step:
        return Cell(text=typed(step["text"], str))
    if "date" in step:
        return Cell(finite(step["date"]), is_date=True)
    if isinstance(number := step["number"], str):  # it has more digits than a float
        require(parse_number(number), _("A number is out of range."))
        return Cell(float(Fraction(number)), number)
    return Cell(finite(number))
