"""The cells as the file has them, with each distinct text of a column stored once."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from olsgui.document.cells import Cell, cell_text
from olsgui.formats.reading.pool import Pool
from olsgui.formats.reading.types import Rows, check_size
from olsgui.model.caching import cached_property
from olsgui.model.types import Bools, Floats, Ints

SPARE_LINES = 300  # titles and footnotes do not count towards the limit on rows
_PADDED_DASH = re.compile(" *-  +")


@dataclass(frozen=True, eq=False)
class RawColumn:
    """Row i holds `texts[codes[i]]`, or else `numbers[i]`, which pandas or a workbook has read."""

    numbers: Floats
    codes: Ints
    texts: list[str]

    @cached_property
    def text_rows(self) -> Ints:
        return np.flatnonzero(self.codes >= 0)

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each text."""
        return np.bincount(self.codes[self.text_rows], minlength=len(self.texts))

    def filled(self, rows: Ints | slice = slice(None)) -> Bools:
        return (self.codes[rows] >= 0) | ~np.isnan(self.numbers[rows])

    @cached_property
    def filled_count(self) -> int:
        return len(self.codes) - int(np.count_nonzero(np.isnan(self.numbers))) + len(self.text_rows)

    @property
    def number_count(self) -> int:
        return self.filled_count - len(self.text_rows)

    def text_at(self, row: int) -> str:
        if self.codes[row] >= 0:
            return self.texts[self.codes[row]]
        return cell_text(Cell(float(self.numbers[row])))

    def first_row_of(self, code: int) -> int:
        return int(np.argmax(self.codes == code))

    def take(self, rows: Ints | slice) -> "RawColumn":
        return RawColumn(self.numbers[rows], self.codes[rows], self.texts)


def tidied(text: str) -> str:
    """Without the padding and the invisible differences that would split one category in two."""
    text = text.strip().strip("\0\ufeff\u200b")
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _are_accounts(texts: Sequence[str]) -> bool:
    """Excel's Accounting format ends a number with one space, and its dash for 0 with three.

    A table that is only lined up with spaces pads its cells to one length instead.
    """
    numbers = [text for text in texts if re.search(r"[0-9][ )]+$", text)]
    dashes = [text for text in texts if _PADDED_DASH.fullmatch(text)]
    is_lined_up = len({len(text.lstrip()) for text in numbers + dashes}) == 1
    return bool(numbers) and not is_lined_up and not any(t.endswith("  ") for t in numbers)


class RawGrid:
    """Collects blocks of rows. `capacity` is the number to make room for at first."""

    def __init__(self, capacity: int) -> None:
        self.rows = 0
        self._capacity = capacity
        self._numbers: list[Floats] = []
        self._codes: list[list[tuple[slice, Ints]]] = []  # most large columns have few
        self._pools: list[Pool[str]] = []
        self._accounts: set[int] = set()  # the columns in which a padded dash is 0

    def grow(self, rows: int, width: int) -> slice:
        """Add blank rows, and say where they are."""
        check_size(self.rows + rows - SPARE_LINES, max(width, len(self._pools)))
        if self.rows + rows > self._capacity:
            self._capacity = 2 * self.rows + rows
            for index, numbers in enumerate(np.empty((len(self._pools), self._capacity))):
                numbers[: self.rows] = self._numbers[index][: self.rows]
                self._numbers[index] = numbers
        # One large allocation is much faster than one for each column.
        for numbers in np.empty((max(width - len(self._pools), 0), self._capacity)):
            numbers[: self.rows] = np.nan
            self._numbers.append(numbers)
            self._codes.append([])
            self._pools.append(Pool(""))
        for column in self._numbers:
            column[self.rows : self.rows + rows] = np.nan
        self.rows += rows
        return slice(self.rows - rows, self.rows)

    def put_numbers(self, column: int, place: slice, numbers: Floats) -> None:
        np.add(numbers, 0.0, out=self._numbers[column][place])  # which turns −0 into 0

    def put_texts(self, column: int, place: slice, texts: Sequence[str], codes: Ints) -> None:
        """Row i of the place gets `texts[codes[i]]`, or no text for −1."""
        pooled = np.append(self._pooled(column, texts), np.int32(-1))
        self._codes[column].append((place, pooled[codes]))

    def put_cells(self, column: int, place: slice, cells: Sequence[str]) -> None:
        self._codes[column].append((place, self._pooled(column, cells)))

    def add_rows(self, rows: Rows) -> None:
        width = max(map(len, rows), default=0)
        if width > len(self._pools):
            check_size(self._capacity // 2, width)  # one very long line must not fill the memory
        place = self.grow(len(rows), width)
        for column, cells in enumerate(zip_longest(*rows, fillvalue="")):
            self.put_cells(column, place, cells)

    def columns(self) -> list[RawColumn]:
        columns = []
        for numbers, pieces, pool in zip(self._numbers, self._codes, self._pools, strict=True):
            texts = pool.listed()
            codes: Ints = np.full(self.rows, -1, np.min_scalar_type(-len(texts) - 2))
            for place, piece in pieces:
                codes[place] = piece
            columns.append(RawColumn(numbers[: self.rows], codes, texts))
        return columns

    def _pooled(self, column: int, texts: Sequence[str]) -> Ints:
        joined = "".join(texts)
        is_plain = joined.isascii() and "\0" not in joined
        if "-  " in joined and (column in self._accounts or _are_accounts(texts)):
            self._accounts.add(column)
            texts = ["0" if _PADDED_DASH.fullmatch(text) else text for text in texts]
        return self._pools[column].codes(map(str.strip if is_plain else tidied, texts))
