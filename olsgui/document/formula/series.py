"""The values of a part of a formula, down the rows."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from olsgui.document.cells import Cell, cell_text
from olsgui.document.column import Column
from olsgui.model.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Series:
    """Held as a `Column` is. One of length 1 stands for the same value in every row."""

    values: Floats
    codes: Ints | None = None
    texts: tuple[str, ...] = ()
    is_date: bool = False
    # Only where fractions are asked for: each row's Fraction, or None if it is blank or rounded.
    exact: NDArray[Any] | None = None

    @classmethod
    def of_cell(cls, cell: Cell, exactly: bool = False) -> Self:
        exact = np.array([cell.fraction if cell.has_value else None]) if exactly else None
        codes, texts = (np.zeros(1, np.int32), (cell.text,)) if cell.text else (None, ())
        return cls(np.array([cell.value]), codes, texts, cell.is_date, exact)

    @classmethod
    def of_column(cls, column: Column, rows: Ints | None = None, exactly: bool = False) -> Self:
        series = cls(column.values, column.codes, column.texts, column.is_date)
        series = series if rows is None else series.take(rows)
        if not exactly:
            return series
        known = np.flatnonzero(~np.isnan(series.values))
        exact = np.full(len(series), None)
        exact[known] = column.fractions(known if rows is None else rows[known])
        return replace(series, exact=exact)

    def __len__(self) -> int:
        return len(self.values)

    def cell(self, row: int) -> Cell:
        return Column("", self.values, self.codes, self.texts, self.is_date, id=0)[row]

    @property
    def has_word(self) -> Bools:
        if self.codes is None:
            return np.zeros(len(self), bool)
        return np.isnan(self.values) & (self.codes >= 0)

    @property
    def is_blank(self) -> Bools:
        no_value = np.isnan(self.values)
        return no_value if self.codes is None else no_value & (self.codes < 0)

    def take(self, rows: Ints) -> Self:
        codes, exact = (None if a is None else a[rows] for a in (self.codes, self.exact))
        return replace(self, values=self.values[rows], codes=codes, exact=exact)

    def spread(self, length: int) -> Self:
        return self if len(self) == length else self.take(np.zeros(length, np.intp))

    def where(self, chosen: Bools, other: "Series") -> "Series":
        """This one's cells in the chosen rows, and the other's elsewhere."""
        codes = exact = None
        if self.codes is not None or other.codes is not None:
            shift = len(self.texts)
            theirs = -1 if other.codes is None else other.codes.astype(np.int32)
            theirs = np.where(theirs >= 0, theirs + shift, -1)
            codes = np.where(chosen, -1 if self.codes is None else self.codes, theirs)
            codes = codes.astype(np.int32, copy=False)
        if self.exact is not None and other.exact is not None:
            exact = np.where(chosen, self.exact, other.exact)
        values = np.where(chosen, self.values, other.values)
        return Series(values, codes, self.texts + other.texts, self.is_date or other.is_date, exact)

    def as_texts(self) -> tuple[Ints, tuple[str, ...]]:
        """Each row's index, or −1, among texts that include those of the numbers and dates."""
        codes = np.full(len(self), -1) if self.codes is None else self.codes
        plain = np.flatnonzero(~(np.isnan(self.values) | (codes >= 0)))
        if not len(plain):
            return codes, self.texts
        distinct, places = np.unique(self.values[plain], return_inverse=True)
        codes = codes.astype(np.int32)
        codes[plain] = places + len(self.texts)
        written = (cell_text(Cell(value, is_date=self.is_date)) for value in distinct.tolist())
        return codes, (*self.texts, *written)

    def fractions(self) -> list[Fraction] | None:
        """Those of the rows that have a value, unless one of them is rounded."""
        if self.exact is None:
            return None
        known = self.exact[~np.isnan(self.values)].tolist()
        return None if any(fraction is None for fraction in known) else known
