"""The body of a large text, read by pandas a block at a time on two threads."""

import re
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import Any

import numpy as np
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
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "?", "-", "."]


def add_blocks(grid: Grid, blocks: Iterable[bytes], options: ReadOptions, locale: Locale) -> None:
    """The rows already in the grid show which columns hold plain numbers."""
    separator = options.separator or ""
    drafts = [Draft(raw) for raw in grid.columns()]
    verdict = decimal_mark(drafts, options, locale)
    decimal = "." if separator == "," else verdict.value
    is_sure = decimal == verdict.value and not verdict.doubt
    plain = [_is_plain(draft, decimal, is_sure) for draft in drafts] or [False]
    with ThreadPoolExecutor(_THREADS) as pool:
        waiting: deque[tuple[bytes, Future[list[_Column] | None]]] = deque()
        for block in blocks:
            waiting.append((block, pool.submit(_parse, block, separator, decimal, plain)))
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


def _parse(block: bytes, separator: str, decimal: str, plain: list[bool]) -> list[_Column] | None:
    """None where a row is too long or a quote is left open, which pandas would get wrong."""
    if b"\0" in block:
        return None
    # A first row of blanks fixes the width.
    blanks = separator.join(['""'] * len(plain)) + "\n"
    missing: Any = {index: _COMMON_MISSING * is_plain for index, is_plain in enumerate(plain)}
    try:
        frame = pd.read_csv(
            BytesIO(b"".join([blanks.encode(), block])),  # unlike +, this lets other threads run
            encoding_errors="replace",
            sep=r"\s+" if separator == SPACES else separator or "\x1f",
            header=None,
            decimal=decimal,
            dtype={index: object for index, is_plain in enumerate(plain) if not is_plain} or None,
            na_values=missing,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=b" " in block,
            low_memory=False,
        )
    except pd.errors.ParserError:
        return None
    return [_unpacked(series.to_numpy()[1:]) for _, series in frame.items()]


def _unpacked(cells: NDArray[Any]) -> _Column:
    if cells.dtype.kind == "f" and not np.isinf(cells).any():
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
