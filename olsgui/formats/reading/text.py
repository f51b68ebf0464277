"""Delimited text, from a file or the clipboard, as a sheet of raw cells."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from olsgui.document.cells import Locale
from olsgui.formats import Progress
from olsgui.formats.reading.assemble import Sheet
from olsgui.formats.reading.encoding import codec_name, detect_encoding
from olsgui.formats.reading.forms import VALUES, form_of
from olsgui.formats.reading.grid import Grid
from olsgui.formats.reading.header import HEAD_ROWS, find_header
from olsgui.formats.reading.split import (
    ALIGNED,
    ONE_COLUMN,
    SEPARATORS,
    SPACES,
    find_separator,
    split_rows,
    usual_width,
    with_plain_line_ends,
)
from olsgui.formats.reading.types import ReadError, ReadOptions, Rows, check_size, quoted

# Up to here, Python's own csv module is done before pandas has loaded.
SMALL_BYTES = 3_000_000
_BLOCK_BYTES = 1 << 21
_HEAD_BYTES = 1 << 14
_LONGEST_LINE = 1 << 22
_SPARE_LINES = 2 * HEAD_ROWS  # titles and footnotes are not rows
_MARKUP = re.compile(r"\s*(?:<[?!]|<(?:html|table|svg)\b|\{\s*\"|\[\s*[\[{]|\{\\rtf|%PDF)", re.I)


def read_text(
    file: BinaryIO, options: ReadOptions, locale: Locale, progress: Progress, head_only: bool
) -> Sheet:
    size = file.seek(0, 2)
    file.seek(0)
    encoding = codec_name(options.encoding) if options.encoding else None
    encoding = encoding or detect_encoding(_telling_bytes(file, progress))
    blocks = _blocks(file, encoding, lambda: progress(0.1 + 0.9 * file.tell() / max(size, 1)))
    head = next(blocks, "")
    while head.count("\n") < HEAD_ROWS + (options.header_row or 0) and (more := next(blocks, "")):
        head += more
    head = with_plain_line_ends(head).lstrip("\ufeff")
    separator = find_separator(head) if options.separator is None else options.separator
    if separator not in SEPARATORS and (len(separator) != 1 or separator in '"\r\n'):
        raise ReadError(f"{quoted(separator)} cannot be a separator: give one character.")
    rows = split_rows(head, separator)
    is_plain = _has_quoted_names(head, rows, separator)
    if not is_plain and options.separator is None:
        _refuse_other_text(head, rows, separator)
    header = find_header(rows, options.header_row, is_plain)
    options = replace(options, encoding=encoding, separator=separator)
    rows = rows[header.lines_above :]

    capacity = len(rows)
    if not head_only:
        capacity += _count_lines(file, usual_width(rows)[0], progress)
    grid = Grid(capacity)
    grid.add_rows(rows)
    if head_only:
        pass
    elif size <= SMALL_BYTES or separator == ALIGNED or not separator.isascii():
        for block in blocks:
            grid.add_rows(split_rows(with_plain_line_ends(block), separator))
    else:
        from olsgui.formats.reading.bulk import add_blocks

        add_blocks(grid, blocks, options, locale)
    return Sheet(header, grid.columns(), options)


def _telling_bytes(file: BinaryIO, progress: Progress) -> bytes:
    """The first part that is not plain ASCII, since only that shows an encoding."""
    start = data = file.read(_HEAD_BYTES)
    while data and data.isascii() and b"\0" not in start:
        progress(0)
        data = file.read(_BLOCK_BYTES)
    sample = start if data else start[:1000]
    if data and data is not start:
        first = int(np.argmax(np.frombuffer(data, np.uint8) > 127))
        sample = (data[max(first - 200, 0) :] + file.read(4))[:_HEAD_BYTES]
    file.seek(0)
    return sample


def _count_lines(file: BinaryIO, width: int, progress: Progress) -> int:
    """At least as many as there are rows still to read. Too large a table is refused here."""
    place = file.tell()
    file.seek(0)
    feeds = returns = 0
    while data := file.read(_BLOCK_BYTES):
        progress(0.05)
        letters = np.frombuffer(data, np.uint8)
        feeds += int(np.count_nonzero(letters == 10))
        if b"\r" in data:
            returns += int(np.count_nonzero((letters[:-1] == 13) & (letters[1:] != 10))) + 1
        check_size(max(feeds, returns) - _SPARE_LINES, width)
    file.seek(place)
    return feeds + returns + 1


def _blocks(file: BinaryIO, encoding: str, report: Callable[[], None]) -> Iterator[str]:
    """The text in pieces that end with a record. The first is short."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    text, size = "", _HEAD_BYTES
    while data := file.read(size):
        try:
            text += decoder.decode(data)
        except UnicodeError:
            raise ReadError(f"This file is not in the encoding {encoding}.") from None
        report()
        if len(data) == size:
            end = _end_of_last_record(text)
            if not end and len(text) > _LONGEST_LINE:
                raise ReadError("This is not a table: it has a line of millions of characters.")
            if end:
                yield text[:end]
                text = text[end:]
        size = min(4 * size, _BLOCK_BYTES)
    if text := text + decoder.decode(b"", True):
        yield text


def _end_of_last_record(text: str) -> int:
    """After the last line end that is outside quotes, or the very last if a quote never closes."""
    last = end = text.rfind("\n") + 1 or text.rfind("\r", 0, -2) + 1
    quotes = text.count('"', 0, end) if '"' in text else 0
    for _ in range(200):
        if quotes % 2 == 0:
            return end or last
        start = text.rfind("\n", 0, end - 1) + 1
        quotes -= text.count('"', start, end)
        end = start
    return last


def _has_quoted_names(text: str, rows: Rows, separator: str) -> bool:
    """Whether line 1 is all in quotes while later cells are bare, as R and this program write."""
    names = rows[0]
    line = separator.join('"' + name.replace('"', '""') + '"' for name in names) + "\n"
    if not names or not all(names[1:]) or not text.startswith(line):
        return False
    if len(rows) == 1:
        return True
    is_wide_enough = usual_width(rows[1:])[0] <= len(names) + (len(names) > 1)
    bare = re.sub(r'"[^"]*"', "", text[len(line) : len(line) + _HEAD_BYTES])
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
