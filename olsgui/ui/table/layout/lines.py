"""Which row of the table each line on screen shows, after sorting and filtering."""

from dataclasses import dataclass

import numpy as np

from olsgui.document.table import among
from olsgui.model.caching import cached_property
from olsgui.model.types import Bools, Ints


@dataclass(frozen=True, eq=False)
class Lines:
    size: int  # of the table
    order: Ints | None = None  # of all its rows; None for entry order
    is_shown: Bools | None = None  # by row; None for all

    @cached_property
    def _rows(self) -> Ints | None:
        if self.is_shown is None:
            return self.order
        if self.order is None:
            return np.flatnonzero(self.is_shown)
        return self.order[self.is_shown[self.order]]

    @cached_property
    def count(self) -> int:
        return self.size if self._rows is None else len(self._rows)

    def row_at(self, line: int) -> int:
        if self._rows is None or line >= self.count:
            return line + self.size - self.count
        return int(self._rows[line])

    def rows_at(self, lines: Ints) -> Ints:
        """Lines past the end stand for rows yet to be added."""
        if self._rows is None:
            return lines
        added = lines + (self.size - self.count)
        if not self.count:
            return added
        return np.where(lines < self.count, self._rows.take(lines, mode="clip"), added)

    def lines_of(self, rows: Ints) -> Ints:
        """In the order shown, less the rows that are hidden."""
        return rows if self._rows is None else np.flatnonzero(among(self._rows, rows))


def moved_rows(rows: Ints, old_ids: Ints, ids: Ints) -> tuple[Ints, Ints]:
    """Where those of the rows that remain are now, and where there are new ones."""
    shared, gain = min(len(old_ids), len(ids)), len(ids) - len(old_ids)
    start = int(np.append(old_ids[:shared] != ids[:shared], True).argmax())
    if np.array_equal(old_ids[start + max(-gain, 0) :], ids[start + max(gain, 0) :]):  # one run
        kept = rows[(rows < start) | (rows >= start - gain)]
        kept += (kept >= start) * np.int32(gain)
        return kept, np.arange(start, start + gain)
    position = np.full(max(old_ids.max(initial=0), ids.max(initial=0)) + 1, -1, np.int32)
    position[ids] = np.arange(len(ids), dtype=np.int32)
    kept = position[old_ids][rows]
    return kept[kept >= 0], np.flatnonzero(~among(ids, old_ids))
