"""The edits of formula columns and filters, from what is typed."""

import re
from collections.abc import Collection
from dataclasses import replace

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.editing.edits import Batch, Edit, InsertColumn, SetFilters, SetFormula
from olsgui.document.editing.models import with_models_moved
from olsgui.document.filters import ColumnFilter, Filter
from olsgui.document.formula.columns import check_no_circle, in_order
from olsgui.document.formula.parser import parse_formula
from olsgui.document.formula.tree import Formula, FormulaError, columns_read, with_ids
from olsgui.document.table import Table, size_problem, unused_name
from olsgui.i18n import _

_DEFINITION = re.compile(r"\s*(?:\[(.+?)\]|([^=＝<>]*?))\s*[=＝]", re.S)


def is_formula(text: str) -> bool:
    """Whether what is typed in a cell is meant as a formula."""
    return text.lstrip().startswith(("=", "＝"))


def read_formula(text: str, table: Table, column: int | None, locale: Locale = PLAIN) -> Formula:
    """For this column, or for a new one. Raises FormulaError for a mistake or a circle."""
    formula = parse_formula(text, table.columns, locale)
    if column is not None:
        try:
            check_no_circle(table.columns, column, formula)
        except FormulaError as error:
            raise FormulaError(str(error), 0, len(text)) from None
    return formula


def split_definition(text: str) -> tuple[str, int]:
    """The name in NAME = FORMULA, and where its formula starts."""
    found = _DEFINITION.match(text)
    name = (found[1] or found[2]).strip() if found else ""
    if not (found and name):
        raise FormulaError(_("Name the column, as in: age = 2026 - year."), 0, len(text))
    return name, found.end()


def add_formula_column(table: Table, name: str, formula: Formula) -> Edit:
    """Adds it at the end. Raises FormulaError if the table has no room."""
    if problem := size_problem(len(table), len(table.columns) + 1):
        raise FormulaError(problem)
    column = Column.blank(unused_name(name, (c.name for c in table.columns)), len(table))
    return Batch([InsertColumn(len(table.columns), column), SetFormula(column.id, formula)])


def column_filter(document: Document, column: int) -> ColumnFilter | None:
    """The filter that was set from this column's head."""
    heads = (f for f in document.filters if isinstance(f, ColumnFilter))
    return next((each for each in heads if each.column == column), None)


def put_filter(document: Document, new: Filter, old: Filter | None = None) -> Edit:
    """In place of `old`, or of the one from the same column's head, or else after the others."""
    if old is None and isinstance(new, ColumnFilter):
        old = column_filter(document, new.column)
    filters = [new if each == old else each for each in document.filters]
    return SetFilters(tuple(dict.fromkeys([*filters, new])))


def remove_filters(document: Document, removed: Collection[Filter]) -> Edit:
    return SetFilters(tuple(each for each in document.filters if each not in removed))


def with_new_table(document: Document, table: Table) -> Document:
    """With fresh data, and each formula and filter whose columns it has by name.

    The choice of model is the caller's to set.
    """
    by_name = {column.name: column.id for column in table.columns}
    ids = {c.id: by_name[c.name] for c in document.table.columns if c.name in by_name}
    added: list[Column] = []
    for old in in_order(document.table.columns):
        assert old.formula
        has_room = not size_problem(len(table), len(table.columns) + len(added) + 1)
        if has_room and old.id not in ids and ids.keys() >= set(columns_read(old.formula)):
            added.append(
                replace(Column.blank(old.name, len(table)), formula=with_ids(old.formula, ids))
            )
            ids[old.id] = added[-1].id
    if added:
        table = replace(table, columns=(*table.columns, *added)).recomputed([c.id for c in added])
    filters = tuple(f.with_ids(ids) for f in document.filters if ids.keys() >= set(f.columns))
    return with_models_moved(replace(document, table=table, filters=filters), ids)
