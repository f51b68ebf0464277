"""The body of a large text, read by pandas a block at a time on two threads."""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from olsgui.document.cells import Locale
from olsgui.document.column import Kind
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.conventions import decimal_mark
from olsgui.formats.reading.grid import Grid
from olsgui.formats.reading.split import SPACES, split_rows, with_plain_line_ends
from olsgui.formats.reading.types import ReadOptions

_THREADS = 2
# Leading zeros and very long whole numbers are codes, whose digits must all be kept.
_CODE = re.compile(r"0\d+|\d{16,}")
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "?", "-", "."]


def add_blocks(grid: Grid, blocks: Iterator[str], options: ReadOptions, locale: Locale) -> None:
    """The rows already in the grid show which columns hold plain numbers."""
    separator = options.separator or ""
    drafts = [Draft(raw) for raw in grid.columns()]
    verdict = decimal_mark(drafts, options, locale)
    decimal = "." if separator == "," else verdict.value
    is_sure = decimal == verdict.value and not verdict.doubt
    plain = [_is_plain(draft, decimal, is_sure) for draft in drafts] or [False]
    with ThreadPoolExecutor(_THREADS) as pool:
        waiting: deque[tuple[str, Future[pd.DataFrame | None]]] = deque()
        for block in blocks:
            waiting.append((block, pool.submit(_parse, block, separator, decimal, plain)))
            if len(waiting) > _THREADS:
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


def _parse(block: str, separator: str, decimal: str, plain: list[bool]) -> pd.DataFrame | None:
    """None where a row is too long or a quote is left open, which pandas would get wrong."""
    if "\0" in block:
        return None
    # A first row of blanks fixes the width.
    blanks = separator.join(['""'] * len(plain)) + "\n"
    missing: Any = {index: _COMMON_MISSING * is_plain for index, is_plain in enumerate(plain)}
    try:
        return pd.read_csv(
            BytesIO((blanks + block).encode(errors="replace")),
            sep=r"\s+" if separator == SPACES else separator or "\x1f",
            header=None,
            decimal=decimal,
            dtype={index: object for index, is_plain in enumerate(plain) if not is_plain},
            na_values=missing,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=" " in block,
            low_memory=False,
        )
    except pd.errors.ParserError:
        return None


def _add(grid: Grid, block: str, parsed: Future[pd.DataFrame | None], separator: str) -> None:
    frame = parsed.result()
    if frame is None:
        grid.add_rows(split_rows(with_plain_line_ends(block), separator))
        return
    place = grid.grow(len(frame) - 1, frame.shape[1])
    for index, (_, series) in enumerate(frame.items()):
        cells = series.to_numpy()[1:]
        if cells.dtype.kind == "f" and not np.isinf(cells).any():
            grid.put_numbers(index, place, cells)
        else:
            codes, distinct = pd.factorize(cells)
            grid.put_texts(index, place, list(map(str, distinct.tolist())), codes)
