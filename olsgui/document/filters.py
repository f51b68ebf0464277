"""Filters, which hide rows from the table and the fit. They are apart from the rows' ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import ref

import numpy as np

from olsgui.document.formula.columns import evaluate
from olsgui.document.formula.tree import Formula, columns_read, with_ids
from olsgui.document.table import Table
from olsgui.model.types import Bools


@dataclass(frozen=True)
class Filter:
    # The last answer, with weak references to the arrays that it came from.
    _remembered: list[tuple[list[ref[Any]], Bools]] = field(
        default_factory=list, init=False, repr=False, compare=False
    )

    @property
    def columns(self) -> tuple[int, ...]:
        """The ids of the columns that it reads."""
        raise NotImplementedError

    def with_ids(self, ids: Mapping[int, int]) -> "Filter":
        """The same filter on other columns."""
        raise NotImplementedError

    def passing(self, table: Table) -> Bools:
        """Which rows this filter alone lets through. Edits elsewhere do not make it work again."""
        read = [table.column(column) for column in self.columns]
        arrays = [table.row_ids, *(a for c in read for a in (c.values, c.codes) if a is not None)]
        for sources, answer in self._remembered[:]:
            if [id(source()) for source in sources] == list(map(id, arrays)):
                return answer
        answer = self._test(table)
        answer.flags.writeable = False
        self._remembered[:] = [(list(map(ref, arrays)), answer)]
        return answer

    def _test(self, table: Table) -> Bools:
        raise NotImplementedError


@dataclass(frozen=True)
class ColumnFilter(Filter):
    """One that is set from a column's head."""

    column: int

    @property
    def columns(self) -> tuple[int, ...]:
        return (self.column,)

    def with_ids(self, ids: Mapping[int, int]) -> Filter:
        return replace(self, column=ids[self.column])


@dataclass(frozen=True)
class CategoryFilter(ColumnFilter):
    ticked: frozenset[str]  # labels, as in `Column.categories`
    blanks: bool = False
    # Given in place of `ticked` where that would be vast. Every other label then passes.
    unticked: frozenset[str] | None = None

    def is_ticked(self, label: str) -> bool:
        return label in self.ticked if self.unticked is None else label not in self.unticked

    def by_label(self, table: Table) -> Bools:
        """Whether each of the column's categories is ticked, and last whether the blanks are."""
        places = table.column(self.column).category_places
        is_ticked = np.full(len(places) + 1, self.unticked is not None)
        named = self.ticked if self.unticked is None else self.unticked
        is_ticked[[places[label] for label in named if label in places]] = self.unticked is None
        is_ticked[-1] = self.blanks
        return is_ticked

    def present(self, table: Table) -> list[str]:
        """The ticked labels that the column still holds, in its order."""
        labels = table.column(self.column).categories[0]
        return [labels[place] for place in np.flatnonzero(self.by_label(table)[:-1]).tolist()]

    def _test(self, table: Table) -> Bools:
        return self.by_label(table)[table.column(self.column).categories[1]]


@dataclass(frozen=True)
class RangeFilter(ColumnFilter):
    """Both ends are included. For dates they are days, and a last day counts to its end."""

    low: float | None = None
    high: float | None = None

    def _test(self, table: Table) -> Bools:
        column = table.column(self.column)
        passing = column.values >= (-np.inf if self.low is None else self.low)
        if self.high is not None:
            is_day = column.is_date and self.high % 1 == 0
            passing &= column.values < self.high + 1 if is_day else column.values <= self.high
        return passing


@dataclass(frozen=True)
class ConditionFilter(Filter):
    """A row for which the condition is blank does not pass."""

    condition: Formula

    @property
    def columns(self) -> tuple[int, ...]:
        return columns_read(self.condition)

    def with_ids(self, ids: Mapping[int, int]) -> Filter:
        return ConditionFilter(with_ids(self.condition, ids))

    def _test(self, table: Table) -> Bools:
        return np.abs(evaluate(self.condition, table.columns).values) > 0
