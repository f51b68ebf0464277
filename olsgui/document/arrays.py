"""Changed copies of arrays that are never written to, made without copying where that is unseen."""

from collections import deque
from dataclasses import dataclass
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from olsgui.model.types import Ints

Array = NDArray[Any]

_FEWEST_SHARED = 50_000  # a shorter array is copied sooner than it is kept track of
_SPARE_ROWS = 10_000


class _Loan:
    """The start of a store, for NumPy to view. It lives for as long as any such view does."""

    def __init__(self, store: Array, length: int) -> None:
        self.store, self.is_longest = store, True
        self.__array_interface__ = store[:length].__array_interface__


@dataclass(eq=False)
class _Copy:
    """A store that differs from its original in one row."""

    original: ref[Array]
    store: Array
    row: int
    loan: ref[_Loan]


_copies: deque[_Copy] = deque(maxlen=15)  # the five arrays of a drag, for its last three frames


def overwritten(array: Array, rows: Ints, values: Any) -> Array:
    """Each frame of a drag changes one row of the same array, so a dead frame's copy is reused."""
    if len(array) < _FEWEST_SHARED or len(rows) != 1:
        changed = array.copy()
        changed[rows] = values
        return changed
    store = None
    for copy in list(_copies):
        if copy.original() is None:
            _copies.remove(copy)
        elif store is None and copy.original() is array and copy.loan() is None:
            _copies.remove(copy)
            store = copy.store
            store[copy.row] = array[copy.row]
    store = array.copy() if store is None else store
    store[rows] = values
    loan = _Loan(store, len(store))
    _copies.append(_Copy(ref(array), store, int(rows[0]), ref(loan)))
    return np.asarray(loan)


def inserted(array: Array, before: Ints, values: Array) -> Array:
    """`np.insert` for ascending places, but several times quicker where they are all one."""
    if not len(before) or before[0] != before[-1]:
        return np.insert(array, before, values)
    if before[0] == len(array):
        return appended(array, values)
    return np.concatenate([array[: before[0]], values, array[before[0] :]], dtype=array.dtype)


def appended(array: Array, values: Array) -> Array:
    """A long array is given room to grow, which only the first to ask for it gets."""
    length, loan = len(array) + len(values), array.base
    if length < _FEWEST_SHARED:
        return np.concatenate([array, values], dtype=array.dtype)
    if isinstance(loan, _Loan) and loan.is_longest and length <= len(loan.store):
        store, loan.is_longest = loan.store, False
    else:
        store = np.empty(length + _SPARE_ROWS, array.dtype)
        store[: len(array)] = array
    store[len(array) : length] = values
    return np.asarray(_Loan(store, length))


def without(array: Array, rows: Ints) -> Array:
    """`np.delete` for ascending rows, but several times quicker where they are in one run."""
    if not len(rows) or rows[-1] - rows[0] >= len(rows):
        return np.delete(array, rows)
    before, after = array[: rows[0]], array[rows[-1] + 1 :]
    return np.concatenate([before, after]) if len(after) or len(rows) > len(before) else before
