"""A range of cells from the clipboard, for a table that already has its columns."""

from dataclasses import replace

from olsgui.document.cells import Cell, Locale, parse_cell
from olsgui.document.column import Column
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.conventions import date_order, decimal_mark
from olsgui.formats.reading.forms import VALUES, form_of, unguarded
from olsgui.formats.reading.grid import raw_columns
from olsgui.formats.reading.split import (
    ALIGNED,
    ONE_COLUMN,
    SPACES,
    find_separator,
    mostly_values,
    split_rows,
    usual_width,
    with_plain_line_ends,
)
from olsgui.formats.reading.types import ReadOptions, check_size

_SAMPLE = 20_000


def read_cells(text: str, locale: Locale) -> list[Column]:
    """Nameless columns, with blanks in their places. Raises `ReadError` past the size limits."""
    text = with_plain_line_ends(text)
    check_size(text.count("\n") - 1, 1)
    separator = _separator(text)
    rows = [row or [""] for row in split_rows(text, separator)]
    check_size(len(rows), max(map(len, rows)))
    if len(rows) == 1 and len(rows[0]) == 1:
        word = unguarded(rows[0][0].strip())
        is_guarded = word != rows[0][0].strip()
        return [Column.of("", [Cell(text=word) if is_guarded else parse_cell(word, locale)])]
    drafts = [Draft(raw, mixed=True) for raw in raw_columns(rows)]
    options = ReadOptions(separator=separator)
    decimal = decimal_mark(drafts, options, locale).value
    day_first = date_order(drafts, replace(options, decimal=decimal), locale).value
    return [draft.column("", decimal, day_first) for draft in drafts]


def _separator(text: str) -> str:
    """Without tabs, it is one column unless splitting it clearly gives values."""
    if "\t" in text:
        return "\t"
    sample = text[:_SAMPLE]
    if mostly_values(sample.split("\n")):
        return ONE_COLUMN
    separator = find_separator(sample)
    rows = split_rows(sample, separator)
    cells = [cell for row in rows for cell in row]
    share = sum(form_of(cell) in VALUES for cell in cells) / max(len(cells), 1)
    is_loose = separator in (SPACES, ALIGNED) or len(rows) == 1
    is_split = share > (0.5 if is_loose else 0) and usual_width(rows)[1] > 0.5
    return separator if is_split else ONE_COLUMN
