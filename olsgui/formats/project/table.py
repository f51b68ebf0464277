"""The table in a project file."""

import re
from dataclasses import replace
from fractions import Fraction
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import NDArray

from olsgui.document.column import Column
from olsgui.document.table import MAX_CELLS, MAX_ROWS, Mark, Table, size_problem
from olsgui.formats.project.checks import (
    Part,
    ProjectError,
    ReadPart,
    as_part,
    byte_a_row,
    require,
    typed,
)
from olsgui.i18n import _

# Most exact forms are like this, which is ten times quicker to check than to parse.
_DECIMAL = re.compile(r"-?\d{1,99}(?:\.\d{0,99})?(?:[eE][-+]?\d\d?)?")


def describe_table(table: Table, parts: dict[str, Part]) -> dict[str, Any]:
    """Its keys of the manifest. Its arrays go into `parts`."""
    columns = [column.compacted() for column in table.columns]
    parts["included"], parts["marks"] = as_part(table.included, "u1"), as_part(table.marks, "u1")
    for index, column in enumerate(columns):
        parts[f"{index}.values"] = as_part(column.values, "<f8")
        if column.codes is not None:
            parts[f"{index}.codes"] = as_part(column.codes, "<i4")
    return {"rows": len(table), "columns": list(map(_describe_column, columns))}


def _describe_column(column: Column) -> dict[str, Any]:
    entry = {"name": column.name, "dates": column.is_date, "texts": column.texts}
    return entry | {"format_1_rules": True} if column.has_format_1_rules else entry


def read_table(manifest: dict[str, Any], part: ReadPart) -> Table:
    """Format 1 could save columns of unequal length: the shorter ones are padded with blanks."""
    rows, described = typed(manifest["rows"], int), typed(manifest["columns"], list)
    if problem := size_problem(rows, len(described)):
        raise ProjectError(problem)
    require(described, _("It has no columns."))
    included, marks = (byte_a_row(part, name, rows) for name in ("included", "marks"))
    require((marks <= max(Mark)).all(), _("A row’s mark is unknown."))
    most_rows = min(MAX_ROWS, MAX_CELLS // len(described))
    columns = [_read_column(entry, index, part, most_rows) for index, entry in enumerate(described)]
    for column in columns:
        if len(column) > rows:
            filled = np.flatnonzero(column.has_value | column.has_word)
            rows = max(rows, int(filled.max(initial=-1)) + 1)
    for index, column in enumerate(columns):
        codes = None if column.codes is None else _resized(column.codes, rows, -1)
        columns[index] = replace(column, values=_resized(column.values, rows, np.nan), codes=codes)
    return replace(
        Table.of(columns if manifest["version"] > 1 else list(map(_from_format_1, columns))),
        included=_resized(included != 0, rows, True),
        marks=_resized(marks.astype(np.int8), rows, Mark.NONE),
    )


def _read_column(entry: dict[str, Any], index: int, part: ReadPart, most_rows: int) -> Column:
    values = np.frombuffer(part(f"{index}.values", 8 * most_rows), "<f8")
    require(not np.isinf(values).any(), _("A number is out of range."))
    texts = tuple(typed(text, str) for text in typed(entry["texts"], list))
    codes = np.frombuffer(part(f"{index}.codes", 4 * len(values)), "<i4") if texts else None
    if codes is not None:
        is_known = len(codes) == len(values) and ((codes >= -1) & (codes < len(texts))).all()
        require(is_known, _("A cell’s text is missing."))
        exact = np.flatnonzero(np.bincount(codes[(codes >= 0) & ~np.isnan(values)]))
        are_numbers = all(map(_is_number, {texts[code] for code in exact.tolist()}))
        require(are_numbers, _("A number’s exact form is no number."))
    name, is_date = typed(entry["name"], str), typed(entry["dates"], bool)
    has_old_rules = typed(entry.get("format_1_rules", False), bool)
    return Column(name, values, codes, texts, is_date, has_format_1_rules=has_old_rules)


def _from_format_1(column: Column) -> Column:
    """Keeps that format's rules only for a column that today's could read differently."""
    old = replace(column, has_format_1_rules=True)
    has_spellings = column.codes is not None and (column.codes[column.has_value] >= 0).any()
    return old if has_spellings or old.kind is not column.kind else column


def _resized(array: NDArray[Any], rows: int, blank: float) -> NDArray[Any]:
    if len(array) >= rows:
        return array if len(array) == rows else array[:rows].copy()
    return np.pad(array, (0, rows - len(array)), constant_values=blank)


def _is_number(text: str) -> bool:
    if _DECIMAL.fullmatch(text):
        return True
    exponent = text.lower().partition("e")[2]
    return len(exponent) <= 4 and isfinite(Fraction(text))
