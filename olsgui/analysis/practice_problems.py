"""Made-up data whose line comes out in small whole numbers and misses every point."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from operator import mul
from random import Random
from typing import TypeVar

import numpy as np

from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.table import Table

LARGEST_X, LARGEST_Y = 10, 30  # neither is ever negative
NEIGHBOURS = 3  # a problem shares no answer with this many before it
_ROWS = 5
_SLOPES, _RESIDUALS = (-3, -2, -1, 1, 2, 3), (-4, -3, -2, -1, 1, 2, 3, 4)
_PROBLEMS_A_SLOPE = 400
# What each earlier use of an answer counts against a problem, in the order of `Problem.answers`.
_REPEAT_COSTS = np.array([400, 100, 20, 8, 4, 2, 1, 1, 1, 1])
_NEIGHBOUR_COST = 10**6

Wholes = tuple[int, ...]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Problem:
    x: Wholes
    intercept: int
    slope: int
    residuals: Wholes

    @property
    def y(self) -> Wholes:
        pairs = zip(self.x, self.residuals, strict=True)
        return tuple(self.intercept + self.slope * x + e for x, e in pairs)

    @property
    def document(self) -> Document:
        x, y = Column("x", np.array(self.x, float)), Column("y", np.array(self.y, float))
        return Document(Table.of([x, y]), ModelChoice(y.id, (Predictor(x.id),)))

    @property
    def answers(self) -> tuple[Hashable, ...]:
        """What could be copied: the line, e, x, the slope, SSE, the intercept, and the sums."""
        x, y, e = self.x, self.y, self.residuals
        line, sse, sxx = (self.intercept, self.slope), _dot(e, e), _spread(x)
        sums = sxx, self.slope * sxx, sum(y), _dot(x, y)
        return line, e, x, self.slope, sse, self.intercept, *sums


def problems(seed: int) -> Iterator[Problem]:
    """Yields distinct problems, each time the one whose answers have been used least."""
    pool = _pool(seed)
    ids: dict[Hashable, int] = {}
    answers = np.array([[ids.setdefault(a, len(ids)) for a in enumerate(p.answers)] for p in pool])
    uses, last_use = np.zeros(len(ids), int), np.full(len(ids), -NEIGHBOURS - 1)
    for turn in range(len(pool)):
        is_near = turn - last_use <= NEIGHBOURS
        costs = uses[answers] @ _REPEAT_COSTS + _NEIGHBOUR_COST * is_near[answers].sum(axis=1)
        best = int(costs.argmin())
        uses[answers[best]] += 1
        last_use[answers[best]] = turn
        answers = np.delete(answers, best, axis=0)
        yield pool.pop(best)


def _pool(seed: int) -> list[Problem]:
    """The candidate problems: an equal number for each slope, shuffled."""
    # Only random() is promised to give the same numbers in every version of Python.
    chance = Random(str(seed)).random

    def pick(items: Sequence[Item]) -> Item:
        return items[int(chance() * len(items))]

    pool: list[Problem] = []
    for slope in _SLOPES:
        found: dict[Problem, None] = {}
        while len(found) < _PROBLEMS_A_SLOPE:
            x, residuals = pick(_scatters(abs(slope)))
            if intercepts := _intercepts(x, slope, residuals):
                found[Problem(x, pick(intercepts), slope, residuals)] = None
        pool += found
    return sorted(pool, key=lambda _: chance())


def _intercepts(x: Wholes, slope: int, residuals: Wholes) -> list[int]:
    """The intercepts that keep the points and the line on the worksheet's grid."""
    rises = [slope * value + e for value, e in zip(x, residuals, strict=True)]
    heights = (*rises, 0, slope * x[-1])
    fitting = range(max(1, -min(heights)), LARGEST_Y - max(heights) + 1)
    return [b for b in fitting if b != slope]  # or swapping the two would go unnoticed


@cache
def _scatters(steepness: int) -> list[tuple[Wholes, Wholes]]:
    """x with a whole mean, and residuals with Σe = Σxe = 0, which leave any line the best one."""
    balanced = np.array([e for e in product(_RESIDUALS, repeat=_ROWS) if sum(e) == 0])
    sse, scatters = (balanced**2).sum(axis=1), []
    for x in combinations(range(1, LARGEST_X + 1), _ROWS):
        if sum(x) % _ROWS == 0:
            has_plain_trend = steepness**2 * _spread(x) >= 3 * sse
            suited = balanced[(balanced @ x == 0) & has_plain_trend]
            scatters += [(x, tuple(e)) for e in suited.tolist()]
    return scatters


def _dot(left: Wholes, right: Wholes) -> int:
    return sum(map(mul, left, right))


def _spread(x: Wholes) -> int:
    """Sxx, which is whole where the mean is."""
    return _dot(x, x) - sum(x) ** 2 // _ROWS
