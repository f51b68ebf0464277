"""Rows that are drawn at random to be held out of the fit, so that it can be tested on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from olsgui.document.filters import ConditionFilter, Filter
from olsgui.document.table import Table, among
from olsgui.model.types import Bools, Ints


@dataclass(frozen=True)
class DrawnRows(Filter):
    """They are drawn once and kept by id, so no edit moves a row between training and test."""

    share: float
    seed: int
    row_ids: Ints = field(compare=False)

    @classmethod
    def draw(cls, table: Table, share: float, seed: int, in_use: Bools) -> Self:
        """This share of the rows in use, and of the others too, which may come into use later.

        With one seed, a larger share holds all the rows of a smaller one.
        """
        order = np.random.default_rng(seed).permutation(len(table))
        drawn = np.zeros(len(table), bool)
        for group in (in_use, table.filled & ~in_use):
            rows = order[group[order]]
            count = round(share * len(rows))
            if group is in_use:
                count = min(max(count, 1), len(rows) - 1)
            drawn[rows[:count]] = True
        return cls(share, seed, table.row_ids[drawn])

    def without(self, row_ids: Ints) -> Self:
        """A deleted row's id may be given to a new row, which must not take its place here."""
        return replace(self, row_ids=self.row_ids[~among(self.row_ids, row_ids)])

    @property
    def columns(self) -> tuple[int, ...]:
        return ()

    def with_ids(self, ids: Mapping[int, int]) -> Filter:
        return self

    def _test(self, table: Table) -> Bools:
        return among(table.row_ids, self.row_ids)


# The rows that pass it are held out.
Holdout = DrawnRows | ConditionFilter
