"""The options --column and --where. Their numbers have a decimal point in every locale."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from olsgui.cli.errors import UsageError
from olsgui.document.column import Column
from olsgui.document.editing.formulas import split_definition
from olsgui.document.filters import ConditionFilter, Filter
from olsgui.document.formula.parser import parse_condition, parse_formula
from olsgui.document.formula.tree import FormulaError
from olsgui.document.table import Table, size_problem
from olsgui.explain.formulas import unmatched_texts
from olsgui.explain.names import shortened
from olsgui.i18n import _

_LONGEST_QUOTED = 60


def with_columns(table: Table, definitions: Sequence[str]) -> Table:
    """A formula may read any of the new columns, whatever their order."""
    if problem := size_problem(len(table), len(table.columns) + len(definitions)):
        raise UsageError(problem)
    waiting = []
    for text in definitions:
        with _pointing_into("--column", text):
            name, start = split_definition(text)
            if any(column.name == name for column in table.columns):
                message = _("There is already a column “{name}”: choose another name.")
                raise FormulaError(message.format(name=name))
        column = Column.blank(name, len(table))
        table = replace(table, columns=(*table.columns, column))
        waiting.append((column.id, text, start))
    # The second reading knows whether each new column holds numbers, dates or text.
    for column_id, text, start in waiting * 2:
        old = table.column(column_id)
        with _pointing_into("--column", text, start):
            formula = parse_formula(text[start:], table.columns)
            if formula != old.formula:
                table = table.with_column(replace(old, formula=formula)).recomputed([column_id])
    return table


def read_conditions(table: Table, texts: Sequence[str]) -> tuple[Filter, ...]:
    filters = []
    for text in texts:
        with _pointing_into("--where", text):
            filters.append(ConditionFilter(parse_condition(text, table.columns)))
    return tuple(filters)


def text_cautions(table: Table, filters: Sequence[Filter]) -> list[str]:
    formulas = [column.formula for column in table.columns if column.formula]
    formulas += [each.condition for each in filters if isinstance(each, ConditionFilter)]
    return [caution for formula in formulas for caution in unmatched_texts(formula, table)]


@contextmanager
def _pointing_into(option: str, text: str, offset: int = 0) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        if error.end:
            message = _("{option} '{text}', at character {position}: {problem}")
        else:
            message = _("{option} '{text}': {problem}")
        quoted, position = shortened(text, _LONGEST_QUOTED), offset + error.start + 1
        raise UsageError(
            message.format(option=option, text=quoted, position=position, problem=error)
        ) from error
