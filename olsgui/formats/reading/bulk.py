"""The body of a large text, read by pandas a block at a time on two threads."""

import re
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from olsgui.document.cells import Locale
from olsgui.document.column import Kind
from olsgui.formats.reading.blocks import as_text
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.conventions import decimal_mark
from olsgui.formats.reading.grid import Grid
from olsgui.formats.reading.split import SPACES, split_rows
from olsgui.formats.reading.types import ReadOptions
from olsgui.model.types import Floats, Ints

# Its numbers, or else its distinct texts and each row's index among them.
_Column = Floats | tuple[list[str], Ints]

_THREADS = 2
# Leading zeros and very long whole numbers are codes, whose digits must all be kept.
_CODE = re.compile(r"0\d+|\d{16,}")
_LONGEST = 1e15
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "?", "-", "."]


def add_blocks(grid: Grid, blocks: Iterable[bytes], options: ReadOptions, locale: Locale) -> None:
    """The rows already in the grid show which columns hold plain numbers."""
    separator = options.separator or ""
    drafts = [Draft(raw) for raw in grid.columns()]
    verdict = decimal_mark(drafts, options, locale)
    decimal = "." if separator == "," else verdict.value
    is_sure = decimal == verdict.value and not verdict.doubt
    plain = {i: _floor(d) for i, d in enumerate(drafts) if _is_plain(d, decimal, is_sure)}
    parse = partial(_parse, separator, decimal, max(len(drafts), 1), plain)
    with ThreadPoolExecutor(_THREADS) as pool:
        waiting: deque[tuple[bytes, Future[list[_Column] | None]]] = deque()
        for block in blocks:
            waiting.append((block, pool.submit(parse, block)))
            if len(waiting) > 2 * _THREADS:
                _add(grid, *waiting.popleft(), separator)
        for block, frame in waiting:
            _add(grid, block, frame, separator)


def _is_plain(draft: Draft, decimal: str, is_sure: bool) -> bool:
    numbers = draft.numbers
    return (
        draft.kind is Kind.NUMBER
        and (numbers.count > 0 and not numbers.unit)
        and set(numbers.votes()) <= {decimal}
        and (is_sure or not numbers.doubtful())
        and not any(map(_CODE.fullmatch, draft.raw.texts))
    )


def _floor(draft: Draft) -> float:
    """Where all have five digits, as postcodes do, one below 10,000 may be padded with zeros."""
    lengths = {len(text) if text.isdigit() else 0 for text in draft.raw.texts if text[0].isdigit()}
    return 10.0 ** (min(lengths) - 1) if len(lengths) == 1 and min(lengths) > 1 else -_LONGEST


def _parse(
    separator: str, decimal: str, width: int, plain: dict[int, float], block: bytes
) -> list[_Column] | None:
    """None where a row is too long or a quote is left open, which pandas would get wrong.

    `plain` has the floor of each column that is to be read as numbers.
    """
    if b"\0" in block:
        return None
    # A first row of blanks fixes the width.
    blanks = separator.join(['""'] * width) + "\n"
    missing: Any = {index: _COMMON_MISSING * (index in plain) for index in range(width)}
    try:
        frame = pd.read_csv(
            BytesIO(b"".join([blanks.encode(), block])),  # unlike +, this lets other threads run
            encoding_errors="replace",
            sep=r"\s+" if separator == SPACES else separator or "\x1f",
            header=None,
            decimal=decimal,
            dtype={index: object for index in range(width) if index not in plain} or None,
            na_values=_COMMON_MISSING if len(plain) == width else missing,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=b" " in block,
            low_memory=False,
        )
    except pd.errors.ParserError:
        return None
    columns = [series.to_numpy()[1:] for _, series in frame.items()]
    whole = {i: floor for i, floor in plain.items() if _has_every_digit(columns[i], floor)}
    if len(whole) < len(plain):
        return _parse(separator, decimal, width, whole, block)
    return list(map(_unpacked, columns))


def _has_every_digit(cells: NDArray[Any], floor: float) -> bool:
    return cells.dtype.kind != "f" or not (cells < floor).any() | (cells >= _LONGEST).any()


def _unpacked(cells: NDArray[Any]) -> _Column:
    if cells.dtype.kind == "f":
        return cells
    codes, distinct = pd.factorize(cells)
    return list(map(str, distinct.tolist())), codes


def _add(grid: Grid, block: bytes, parsed: Future[list[_Column] | None], separator: str) -> None:
    columns = parsed.result()
    if columns is None:
        grid.add_rows(split_rows(as_text(block), separator))
        return
    first = columns[0]
    place = grid.grow(len(first[1] if isinstance(first, tuple) else first), len(columns))
    for index, cells in enumerate(columns):
        if isinstance(cells, tuple):
            grid.put_texts(index, place, *cells)
        else:
            grid.put_numbers(index, place, cells)
