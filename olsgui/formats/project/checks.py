"""Checking what a project file says, since any of it may be damaged."""

from collections.abc import Callable
from math import isfinite
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from olsgui.document.column import Column
from olsgui.document.table import Table
from olsgui.formats import FileError
from olsgui.i18n import _

Checked = TypeVar("Checked")
Part = bytes | memoryview
ReadPart = Callable[[str, int], Part]  # takes its name, and the most bytes that it may have


class ProjectError(FileError):
    """Why the file cannot be opened."""


class DamageError(ValueError):
    """A sentence on what is wrong inside it."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise DamageError(otherwise)


def typed(value: Any, kind: type[Checked]) -> Checked:
    if type(value) is not kind:
        raise DamageError(_("A value is of the wrong type."))
    return value


def finite(value: Any) -> float:
    require(isfinite(value), _("A number is out of range."))
    return float(value)


def finite_or_none(value: Any) -> float | None:
    return None if value is None else finite(value)


def column_at(index: Any, table: Table) -> Column:
    require(0 <= typed(index, int) < len(table.columns), _("It names an unknown column."))
    return table.columns[index]


def as_part(array: NDArray[Any], dtype: str) -> Part:
    return np.ascontiguousarray(array, dtype).view(np.uint8).data


def byte_a_row(part: ReadPart, name: str, rows: int) -> NDArray[np.uint8]:
    array = np.frombuffer(part(name, rows), np.uint8)
    require(len(array) == rows, _("Its part {part} has the wrong length.").format(part=name))
    return array
