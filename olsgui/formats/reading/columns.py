"""Raw cells into a column of numbers, dates or text."""

from collections import Counter
from typing import TypeVar

import numpy as np

from olsgui.document.column import Column, Kind
from olsgui.formats.reading.dates import Dates
from olsgui.formats.reading.forms import MISSING, unguarded
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.numbers import Numbers
from olsgui.formats.reading.pool import Pool
from olsgui.model.types import Floats, Ints

T = TypeVar("T")


class Draft:
    """A column whose kind is known, but not yet its decimal mark or its order of dates."""

    def __init__(self, raw: RawColumn, header: str = "", mixed: bool = False) -> None:
        """With `mixed`, a number stays a number however many words surround it."""
        self.raw = raw
        self.numbers, self.dates = Numbers(raw, header), Dates(raw)
        self._missing = np.array([text.casefold() in MISSING for text in raw.texts], bool)
        present = raw.number_count + int(raw.counts[~self._missing].sum())
        values = max(self.numbers.count, self.dates.count)
        if 2 * values < present and not (mixed and values):
            self.kind = Kind.TEXT
        else:
            self.kind = Kind.DATE if self.dates.count > self.numbers.count else Kind.NUMBER

    def column(self, name: str, decimal: str, day_first: bool) -> Column:
        raw = self.raw
        if self.kind is Kind.TEXT:
            words = np.flatnonzero(raw.counts)
            return _column(name, raw, np.full(len(raw.texts), np.nan), words, {}, False)
        exact: dict[int, str] = {}
        if self.kind is Kind.DATE:
            values = self.dates.read(_own(self.dates.votes(), day_first))
        else:
            values, exact = self.numbers.read(_own(self.numbers.votes(), decimal))
        words = np.flatnonzero(np.isnan(values) & ~self._missing & (raw.counts > 0))
        is_date = self.kind is Kind.DATE
        return _column(
            name, raw, values, words, exact, self.numbers.takes_bare and not is_date, is_date
        )


def _own(votes: Counter[T], usual: T) -> T:
    """The file's usual way, unless more of this column's cells need the other."""
    return max((usual, *votes), key=votes.__getitem__)


def _words(raw: RawColumn, codes: Ints) -> list[str]:
    return [unguarded(raw.texts[code]) for code in codes.tolist()]


def _column(
    name: str,
    raw: RawColumn,
    values: Floats,
    words: Ints,
    exact: dict[int, str],
    keeps_numbers: bool,
    is_date: bool = False,
) -> Column:
    """Spread the value and the text of each code over the rows. This uses up `raw.numbers`."""
    pool = Pool[str]()
    renumbered = np.full(len(raw.texts) + 1, -1, np.int32)
    renumbered[list(exact)] = pool.codes(exact.values())
    renumbered[words] = pool.codes(_words(raw, words))
    strays = [] if keeps_numbers else np.flatnonzero(raw.filled() & (raw.codes < 0)).tolist()
    stray_codes = pool.codes(map(raw.text_at, strays))
    codes, texts = None, tuple(pool.listed())
    if texts:
        codes = renumbered[raw.codes]
        codes[strays] = stray_codes
    raw.numbers[strays] = np.nan
    raw.numbers[raw.text_rows] = parsed = values[raw.codes[raw.text_rows]]
    column = Column(name, raw.numbers, codes, texts, is_date)
    if raw.filled_count == len(column) and not strays and not np.isnan(parsed).any():
        column.know_complete()
    return column
