"""Changed copies of arrays that are never written to, made without copying where that is unseen."""

from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from olsgui.model.types import Ints

Array = NDArray[Any]

_FEWEST_SHARED = 50_000  # a shorter array is copied sooner than it is kept track of
_SPARE_ROWS = 10_000
_MOST_KEPT = 15  # the five arrays that a drag may change, for its last three frames


class _Store:
    """A copy of an array, with room to grow. What has been lent out is never written to."""

    def __init__(self, array: Array, room: int) -> None:
        self.cells = np.empty(len(array) + room, array.dtype)
        self.cells[: len(array)] = array
        self.original: ref[Array] | None = ref(array)  # while it differs only at `changed`
        self.changed = 0
        self._loans: list[ref[_Loan]] = []

    def lend(self, length: int) -> Array:
        loan = _Loan(self, length)
        self._loans = [*(each for each in self._loans if each()), ref(loan)]
        return np.asarray(loan)

    @property
    def length_lent(self) -> int:
        return max((loan.length for each in self._loans if (loan := each())), default=0)


class _Loan:
    """The start of a store, for NumPy to view. It lives for as long as any such view does."""

    def __init__(self, store: _Store, length: int) -> None:
        self.store, self.length = store, length
        self.__array_interface__ = store.cells[:length].__array_interface__


_recent: list[_Store] = []


def overwritten(array: Array, rows: Ints, values: Any) -> Array:
    """Each frame of a drag changes one row of the same array, so a past frame's copy is reused."""
    if len(array) < _FEWEST_SHARED or len(rows) != 1:
        changed = array.copy()
        changed[rows] = values
        return changed
    _recent[:] = [s for s in _recent[-_MOST_KEPT:] if s.original and s.original() is not None]
    idle = (s for s in _recent if s.original and s.original() is array and not s.length_lent)
    if store := next(idle, None):
        store.cells[store.changed] = array[store.changed]
    else:
        _recent.append(store := _Store(array, _SPARE_ROWS))
    store.changed = int(rows[0])
    store.cells[: len(array)][rows] = values
    return store.lend(len(array))


def inserted(array: Array, before: Ints, values: Array) -> Array:
    """`np.insert` for ascending places, but several times quicker where they are all one."""
    if not len(before) or before[0] != before[-1]:
        return np.insert(array, before, values)
    if before[0] == len(array):
        return appended(array, values)
    return np.concatenate([array[: before[0]], values, array[before[0] :]], dtype=array.dtype)


def appended(array: Array, values: Array) -> Array:
    """A long array grows in place, unless a longer one that starts with it is still in use."""
    start, end = len(array), len(array) + len(values)
    if end < _FEWEST_SHARED:
        return np.concatenate([array, values], dtype=array.dtype)
    store = array.base.store if isinstance(array.base, _Loan) else None
    if store is None or store.length_lent > start or end > len(store.cells):
        store = _Store(array, len(values) + _SPARE_ROWS)
    store.original = None
    store.cells[start:end] = values
    return store.lend(end)


def without(array: Array, rows: Ints) -> Array:
    """`np.delete` for ascending rows, but several times quicker where they are in one run."""
    if not len(rows) or rows[-1] - rows[0] >= len(rows):
        return np.delete(array, rows)
    if isinstance(array.base, _Loan) and rows[-1] == len(array) - 1 and len(rows) <= _SPARE_ROWS:
        return array.base.store.lend(int(rows[0]))
    return np.concatenate([array[: rows[0]], array[rows[-1] + 1 :]])
