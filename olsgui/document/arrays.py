"""Changed copies of arrays. Each is read-only, so that documents can share it safely."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from olsgui.model.types import Ints

Array = NDArray[Any]


def overwritten(array: Array, rows: Ints, values: Any) -> Array:
    changed = array.copy()
    changed[rows] = values
    return _read_only(changed)


def inserted(array: Array, before: Ints, values: Array) -> Array:
    """`np.insert` for ascending places, but several times quicker where they are all one."""
    if not len(before) or before[0] != before[-1]:
        return _read_only(np.insert(array, before, values))
    return _joined(array[: before[0]], values, array[before[0] :])


def appended(array: Array, values: Array) -> Array:
    return _joined(array, values)


def without(array: Array, rows: Ints) -> Array:
    """`np.delete` for ascending rows, but several times quicker where they are in one run."""
    if not len(rows) or rows[-1] - rows[0] >= len(rows):
        return _read_only(np.delete(array, rows))
    return _joined(array[: rows[0]], array[rows[-1] + 1 :])


def _joined(*parts: Array) -> Array:
    return _read_only(np.concatenate(parts, dtype=parts[0].dtype))


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array
