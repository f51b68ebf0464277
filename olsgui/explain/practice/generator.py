"""Made-up data whose line comes out in small whole numbers and misses every point."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from operator import mul
from random import Random

import numpy as np

from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.table import Table

LARGEST_X, LARGEST_Y = 10, 20  # neither is ever negative
_ROWS = 5
_SLOPES, _RESIDUALS = (-3, -2, -1, 1, 2, 3), (-3, -2, -1, 1, 2, 3)

Wholes = tuple[int, ...]


@dataclass(frozen=True)
class Problem:
    x: Wholes
    y: Wholes

    @property
    def document(self) -> Document:
        x, y = Column("x", np.array(self.x, float)), Column("y", np.array(self.y, float))
        return Document(Table.of([x, y]), ModelChoice(y.id, (Predictor(x.id),)))


def problems(seed: int) -> Iterator[Problem]:
    """All different, and no line comes up again until every other has had its turn."""
    # Only random() is promised to give the same numbers in every version of Python.
    chance = Random(str(seed)).random
    piles = [list(pile) for pile in _by_line()]
    uses: Counter[Wholes] = Counter()
    while piles := sorted(filter(None, piles), key=lambda _: chance()):
        for pile in piles:
            # The x that has come up least, since it alone decides XᵀX and the inverse.
            problem = min(pile, key=lambda problem: uses[problem.x] + chance())
            pile.remove(problem)
            uses[problem.x] += 1
            yield problem


@cache
def _by_line() -> list[list[Problem]]:
    piles: dict[tuple[int, int], list[Problem]] = {}
    for (x, residuals), slope in product(_scatters(), _SLOPES):
        explained = slope**2 * sum((value - sum(x) // _ROWS) ** 2 for value in x)
        if explained < 3 * sum(e * e for e in residuals):
            continue  # the trend must be plain to the eye
        rises = [slope * value + e for value, e in zip(x, residuals, strict=True)]
        heights = (*rises, 0, slope * x[-1])  # the line, too, must stay on the grid
        for intercept in range(max(1, -min(heights)), LARGEST_Y - max(heights) + 1):
            if intercept != slope:  # or swapping the two would go unnoticed
                y = tuple(intercept + rise for rise in rises)
                piles.setdefault((intercept, slope), []).append(Problem(x, y))
    return [pile for pile in piles.values() if len({p.x for p in pile}) > 2]


def _scatters() -> Iterator[tuple[Wholes, Wholes]]:
    """x with a whole mean, and residuals with Σe = Σxe = 0, which leave any line the best one."""
    balanced = [e for e in product(_RESIDUALS, repeat=_ROWS) if sum(e) == 0]
    for x in combinations(range(1, LARGEST_X), _ROWS):
        if sum(x) % _ROWS == 0:
            yield from ((x, e) for e in balanced if sum(map(mul, x, e)) == 0)
