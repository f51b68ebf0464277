"""Distinct texts, numbered in the order in which they are first seen."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count, islice
from typing import Generic, TypeVar, cast

import numpy as np

from olsgui.model.types import Ints

T = TypeVar("T", bound=Hashable)

_AT_ONCE = 30_000


def in_parts(items: Iterable[T]) -> Iterator[list[T]]:
    """In batches, since a loop in C holds the GIL, and so freezes the window, until it ends."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, _AT_ONCE)), [])


class Pool(Generic[T]):
    def __init__(self, blank: T | None = None) -> None:
        """`blank` is numbered −1, and is not listed."""
        self._codes: dict[T | None, int] = defaultdict(count().__next__, {blank: -1})

    def codes(self, items: Iterable[T]) -> Ints:
        parts = (np.fromiter(map(self._codes.__getitem__, p), np.int32) for p in in_parts(items))
        return np.concatenate([np.zeros(0, np.int32), *parts])

    def listed(self) -> list[T]:
        return cast(list[T], list(self._codes)[1:])
