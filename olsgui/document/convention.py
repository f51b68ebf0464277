"""How a column's cells were written, which the cells that are entered later follow."""

from dataclasses import dataclass, field

import numpy as np

from olsgui.model.types import Floats, Ints

DAY_FIRST, MONTH_FIRST = "day first", "month first"


@dataclass(frozen=True, eq=False)
class Guesses:
    """Entered cells such as 6/11/2024 or 1,250: the value that each was given, and its other."""

    row_ids: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    values: Floats = field(default_factory=lambda: np.zeros(0))
    others: Floats = field(default_factory=lambda: np.zeros(0))

    def __len__(self) -> int:
        return len(self.row_ids)

    def standing(self, row_ids: Ints, values: Floats) -> tuple[Ints, Floats]:
        """The rows of a column that still hold their guess, and the other value of each."""
        rows = np.flatnonzero(np.isin(row_ids, self.row_ids)) if len(self) else self.row_ids
        order = np.argsort(self.row_ids)
        at = order[np.searchsorted(self.row_ids, row_ids[rows], sorter=order)]
        is_kept = values[rows] == self.values[at]
        return rows[is_kept], self.others[at[is_kept]]


@dataclass(frozen=True, eq=False)
class ColumnConvention:
    style: str = ""  # a decimal mark, DAY_FIRST or MONTH_FIRST; empty while no cell has needed one
    is_sure: bool = False
    guesses: Guesses = Guesses()

    @property
    def is_of_dates(self) -> bool:
        return self.style in (DAY_FIRST, MONTH_FIRST)


NO_CONVENTION = ColumnConvention()
