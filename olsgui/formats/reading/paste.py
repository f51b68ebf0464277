"""A range of cells from the clipboard, for a table that already has its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from unicodedata import normalize

from olsgui.document.cells import Cell, Locale, parse_cell
from olsgui.document.column import Column
from olsgui.document.doubt import Doubt
from olsgui.formats import Progress
from olsgui.formats.reading.blocks import Blocks, as_text, as_utf_8
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.conventions import date_order, decimal_mark
from olsgui.formats.reading.forms import VALUES, form_of, unguarded
from olsgui.formats.reading.grid import Grid
from olsgui.formats.reading.split import (
    ALIGNED,
    ONE_COLUMN,
    SPACES,
    find_separator,
    mostly_values,
    split_rows,
    usual_width,
)
from olsgui.formats.reading.text import add_rest
from olsgui.formats.reading.types import Pasted, ReadOptions, check_size

_SAMPLE, _LINES_TRIED = 20_000, 200
_PAIR = re.compile(r"\s*-?\d+,\d+\s*")
_PADDED = re.compile(r",0\d")  # as in 250,000, which no second column would start with


def commas_may_separate(text: str, locale: Locale) -> bool | None:
    """Whether lines such as 60,120 are two columns and not one. None where only the user knows."""
    first, *rest = text[:_SAMPLE].strip().splitlines()[:_LINES_TRIED] or [""]
    if "\t" in first or first.count(",") != 1 or not rest or not all(map(_PAIR.fullmatch, rest)):
        return False
    if not _PAIR.fullmatch(first):
        return not (first.startswith('"') or _PADDED.search("\n".join(rest)))
    if locale.decimal == "," or _PADDED.search("\n".join([first, *rest])):
        return False
    return None


@dataclass(frozen=True, eq=False)
class PastedCells:
    columns: list[Column]
    doubts: tuple[Doubt, ...]
    units: tuple[str, ...]  # for each column, the unit that its name should gain, or ""


def read_typed(
    text: str, locale: Locale, target: Column | None, overruled: frozenset[str] = frozenset()
) -> PastedCells:
    """One cell, as typing or pasting it into this column gives it."""
    cell = parse_cell(text, locale) if target is None else target.parse(text, locale)
    return PastedCells([Column.of("", [cell])], (), ("",))


def read_cells(
    text: Pasted,
    locale: Locale,
    targets: Sequence[Column | None] = (),
    progress: Progress = lambda _: None,
    overruled: frozenset[str] = frozenset(),
) -> PastedCells:
    """Nameless columns, with blanks in their places. Raises `ReadError` past the size limits.

    Numbers in another unit than that of the column they are meant for stay words.
    """
    data = as_utf_8(text)
    blocks = Blocks(BytesIO(data), "utf-8", progress)
    head = as_text(next(iter(blocks), b""))
    options = ReadOptions(separator=(separator := "\t" if b"\t" in data else _separator(head)))
    rows = [row or [""] for row in split_rows(head, separator)]
    grid = Grid(blocks.count_lines(len(rows[0]), spare=1) + 1)
    grid.add_rows(rows)
    add_rest(grid, blocks, options, locale)
    raws = grid.columns()
    check_size(grid.rows, len(raws))
    if grid.rows == len(raws) == 1:
        word = unguarded(rows[0][0].strip())
        if word != rows[0][0].strip():
            return PastedCells([Column.of("", [Cell(text=word)])], (), ("",))
        return read_typed(word, locale, targets[0] if targets else None, overruled)
    drafts = [Draft(raw, mixed=True) for raw in raws]
    decimal = decimal_mark(drafts, options, locale).value
    day_first = date_order(drafts, replace(options, decimal=decimal), locale).value
    columns = [draft.column("", decimal, day_first) for draft in drafts]
    for index, (draft, target) in enumerate(zip(drafts, targets, strict=False)):
        if target is None:
            continue
        units = [normalize("NFKC", unit).casefold() for unit in (draft.numbers.unit, target.unit)]
        if all(units) and units[0] != units[1]:
            typed = [target.parse(draft.raw.text_at(row), locale) for row in range(grid.rows)]
            columns[index] = Column.of("", typed)
    return PastedCells(columns, (), ("",) * len(columns))


def _separator(sample: str) -> str:
    """Without tabs, it is one column unless splitting it clearly gives values."""
    if mostly_values(sample.split("\n")):
        return ONE_COLUMN
    separator = find_separator(sample)
    rows = split_rows(sample, separator)
    cells = [cell for row in rows for cell in row]
    share = sum(form_of(cell) in VALUES for cell in cells) / max(len(cells), 1)
    is_loose = separator in (SPACES, ALIGNED) or len(rows) == 1
    is_split = share > (0.5 if is_loose else 0) and usual_width(rows)[1] > 0.5
    return separator if is_split else ONE_COLUMN
