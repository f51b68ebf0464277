"""Delimited text, from a file or the clipboard, as a sheet of raw cells."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import BinaryIO

from olsgui.document.cells import Locale
from olsgui.document.column import Kind
from olsgui.document.table import size_problem
from olsgui.formats import Progress
from olsgui.formats.reading.assemble import Sheet
from olsgui.formats.reading.blocks import HEAD_BYTES, Blocks, as_text
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.forms import VALUES, form_of
from olsgui.formats.reading.grid import SPARE_LINES, Grid, RawColumn
from olsgui.formats.reading.header import HEAD_ROWS, find_header
from olsgui.formats.reading.split import (
    ALIGNED,
    ONE_COLUMN,
    SEPARATORS,
    SPACES,
    find_separator,
    split_rows,
    usual_width,
)
from olsgui.formats.reading.types import ReadError, ReadOptions, Rows, quoted

# Up to here, Python's own csv module is done before pandas has loaded; or, if it has, soon enough.
SMALL_BYTES, _TINY_BYTES = 3_000_000, 400_000
_MARKUP = re.compile(r"\s*(?:<[?!]|<(?:html|table|svg)\b|\{\s*\"|\[\s*[\[{]|\{\\rtf|%PDF)", re.I)


def read_text(
    file: BinaryIO, options: ReadOptions, locale: Locale, progress: Progress, head_only: bool
) -> Sheet:
    sheet = _read(file, options, locale, progress, None if head_only else add_rest)
    if any(map(_has_lost_spellings, sheet.columns)):
        return _read(file, options, locale, progress, _add_as_written)
    return sheet


def _has_lost_spellings(raw: RawColumn) -> bool:
    """It began with numbers and was read as such, but is text, in which 1.10 is not 1.1."""
    return 0 < raw.number_count < len(raw.text_rows) and Draft(raw).kind is Kind.TEXT


def _read(
    file: BinaryIO,
    options: ReadOptions,
    locale: Locale,
    progress: Progress,
    go_on: Callable[[Grid, Blocks, ReadOptions, Locale], None] | None,
) -> Sheet:
    blocks = Blocks(file, options.encoding, progress)
    start = b""
    for block in blocks:
        start += block
        if max(map(start.count, b"\n\r")) >= HEAD_ROWS + (options.header_row or 0):
            break
    head = as_text(start).lstrip("\ufeff")
    separator = find_separator(head) if options.separator is None else options.separator
    if separator not in SEPARATORS and (len(separator) != 1 or separator in '"\r\n'):
        raise ReadError(f"{quoted(separator)} cannot be a separator: give one character.")
    rows = split_rows(head, separator)
    is_plain = _has_quoted_names(head, rows, separator)
    if not is_plain and options.separator is None:
        _refuse_other_text(head, rows, separator)
    header = find_header(rows, options.header_row, is_plain)
    options = replace(options, separator=separator)
    expected = len(rows) * blocks.size // max(len(start), 1) if go_on else len(rows)
    rows = rows[header.lines_above :]
    width = usual_width(rows)[0]
    if size_problem(2 * expected, width):  # then it is worth a count, to refuse it sooner
        expected = blocks.count_lines(width, SPARE_LINES)

    grid = Grid(expected + expected // 8)
    grid.add_rows(rows)
    if go_on:
        go_on(grid, blocks, options, locale)
    return Sheet(header, grid.columns(), replace(options, encoding=blocks.encoding))


def add_rest(grid: Grid, blocks: Blocks, options: ReadOptions, locale: Locale) -> None:
    """The grid holds the first rows already, and `options` the separator."""
    separator = options.separator or ""
    rest: Iterable[bytes] = blocks
    if separator != ALIGNED and separator.isascii():
        if blocks.size > SMALL_BYTES:
            from olsgui.formats.reading.bulk import add_blocks

            add_blocks(grid, blocks, options, locale)
            return
        if blocks.size > _TINY_BYTES and "pandas" in sys.modules:
            from olsgui.formats.reading.bulk import add_if_plain

            rest = list(blocks)
            if add_if_plain(grid, b"".join(rest), options, locale):
                return
    _add_as_written(grid, rest, options, locale)


def _add_as_written(grid: Grid, blocks: Iterable[bytes], options: ReadOptions, _: Locale) -> None:
    for block in blocks:
        grid.add_rows(split_rows(as_text(block), options.separator or ""))


def _has_quoted_names(text: str, rows: Rows, separator: str) -> bool:
    """Whether line 1 is all in quotes while later cells are bare, as R and this program write."""
    names = rows[0]
    line = separator.join('"' + name.replace('"', '""') + '"' for name in names) + "\n"
    if not names or not all(names[1:]) or not text.startswith(line):
        return False
    if len(rows) == 1:
        return True
    is_wide_enough = usual_width(rows[1:])[0] <= len(names) + (len(names) > 1)
    bare = re.sub(r'"[^"]*"', "", text[len(line) : len(line) + HEAD_BYTES])
    return is_wide_enough and bool(bare.replace(separator, "").strip())


def _refuse_other_text(text: str, rows: Rows, separator: str) -> None:
    if not text.strip():
        raise ReadError("There is nothing to read: it is empty.")
    if _MARKUP.match(text):
        raise ReadError("This is a document, not a table: save the data as CSV or xlsx.")
    rows = [row for row in rows[:HEAD_ROWS] if any(row)]
    width, evenness = usual_width(rows)
    valued = sum(any(form_of(cell) in VALUES for cell in row) for row in rows)
    if separator in (SPACES, ALIGNED, ONE_COLUMN):
        is_table = valued >= 0.3 * len(rows) and (evenness >= 0.4 or valued >= 0.8 * len(rows))
    else:
        is_table = evenness >= 0.8 or valued >= 0.3 * len(rows)
    if not is_table or not width:
        raise ReadError("This is not a table: no rows and columns of numbers were found in it.")
