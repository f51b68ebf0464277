"""What makes a model hard to defend, however well it fits: effects that cannot be read alone."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

import numpy as np

from olsgui.model.stepwise.blocks import QUANTILES, BlockPool
from olsgui.model.thinning import thinned
from olsgui.model.types import Bools, Floats, Ints

_MOST_INFLATION = 10.0
_CLEAR, _STRONG = 0.3, 0.5  # correlations with y
_TAIL = 0.05  # the share of rows at each end of a number
_STEEPEST_TAIL = 3.0  # as a multiple of the steepest slope between the tails
_SLIGHT = 0.03  # a turn, as a share of all that its curve rises and falls
_SHORTEST_TURN = 0.07  # as a share of the rows
_SURE = 2.0  # a z score
_SAMPLE_ROWS = 200
# The share of rows in which an interaction may reverse a clear relation, and a strong one.
_FEW_ROWS, _VERY_FEW_ROWS = 0.05, 0.01


class Flaw(Enum):
    OVERLAP = auto()  # the other terms all but determine it
    REVERSED = auto()  # its effect goes against its plain relation with y
    WILD_TAIL = auto()  # its curve shoots off among a few extreme rows
    FALSE_TURN = auto()  # its curve turns back where most rows do not
    SLIGHT_TURN = auto()  # the same, but by very little


class Flaws:
    """`gram` has the cross-products of the pool's columns, each multiplied by its `scale`."""

    def __init__(
        self, pool: BlockPool, gram: Floats, scale: Floats, target: int, used: Bools
    ) -> None:
        self._used = used
        self._pool, self._gram, self._scale, self._target = pool, gram, scale, target
        self._found: dict[frozenset[int], set[tuple[int, Flaw]]] = {}
        self._alone: dict[int, _Alone] = {}

    def brought_by(self, block: int, others: Sequence[int]) -> set[Flaw]:
        """Less those of the others' shapes, which a search can still change."""
        own = self._pool.blocks[block]
        found = {
            (term, flaw)
            for term, flaw in self._of([*others, block])
            if term == own.term or own.factors or flaw in (Flaw.OVERLAP, Flaw.REVERSED)
        }
        if any(term != own.term for term, _flaw in found):
            found -= self._of(others)
        return {flaw for _term, flaw in found}

    def _of(self, blocks: Sequence[int]) -> set[tuple[int, Flaw]]:
        """Those of a model of these blocks, each with its term."""
        if (key := frozenset(blocks)) not in self._found:
            for block in key - self._alone.keys():
                self._alone[block] = _Alone(
                    self._pool, block, self._gram, self._scale, self._target
                )
            self._found[key] = {(self._pool.blocks[b].term, flaw) for b, flaw in self._find(blocks)}
        return self._found[key]

    def _find(self, blocks: Sequence[int]) -> Iterator[tuple[int, Flaw]]:
        pool = self._pool
        columns = np.concatenate([[0], *(pool.blocks[block].columns for block in blocks)])
        inverse = np.linalg.inv(self._gram[columns][:, columns])
        every = inverse @ self._gram[columns, self._target] * self._scale[columns]
        slopes, start = {}, 1
        for block in blocks:
            alone, own = self._alone[block], slice(start, start + pool.widths[block])
            slopes[block], start = every[own], own.stop
            if factors := pool.blocks[block].factors:
                if self._reverses(block, factors, slopes):
                    yield block, Flaw.REVERSED
                continue
            if alone.inflation(inverse[own, own]) > _MOST_INFLATION:
                yield block, Flaw.OVERLAP
            if alone.is_reversed(every[own]):
                yield block, Flaw.REVERSED
            if alone.shoots_off(every[own]):
                yield block, Flaw.WILD_TAIL
            for low, high, share in alone.turns(every[own]):
                is_slight = abs(share) < _SLIGHT
                if is_slight and abs(alone.correlation) <= _CLEAR:
                    continue
                rest = every / self._scale[self._target]
                rest[own] = 0
                if self._slope_score(block, low, high, columns, rest) * np.sign(share) < _SURE:
                    yield block, Flaw.SLIGHT_TURN if is_slight else Flaw.FALSE_TURN

    def _slope_score(
        self, block: int, low: float, high: float, columns: Ints, rest: Floats
    ) -> float:
        """Along a stretch, the z of the rank correlation with what the other terms leave of y."""
        values, inner = self._pool.values, self._alone[block].bulk
        low, high = max(low, inner[0]), min(high, inner[1])
        line = values[self._pool.blocks[block].columns[0]]
        rows = np.flatnonzero(self._used & (low <= line) & (line <= high))
        if len(rows) < max(_SHORTEST_TURN * np.count_nonzero(self._used), 3):
            return 0.0
        rows = thinned(rows)
        left = values[self._target, rows] - rest @ values[np.ix_(columns, rows)]
        x, y = _centred_ranks(line[rows]), _centred_ranks(left)
        return float(x @ y * np.sqrt((len(rows) - 1) / ((x @ x) * (y @ y) or 1)))

    def _reverses(self, block: int, factors: tuple[int, int], slopes: dict[int, Floats]) -> bool:
        """Whether an interaction turns a factor's effect round in more than a few rows."""
        pool = self._pool
        products = slopes[block].reshape(pool.widths[list(factors)])
        rows = thinned(np.arange(pool.values.shape[1]), _SAMPLE_ROWS)
        for one, other, added in ((*factors, products), (*factors[::-1], products.T)):
            if (strength := abs(self._alone[one].correlation)) > _CLEAR:
                steps = self._alone[one].steps
                partner = pool.values[np.ix_(pool.blocks[other].columns, rows)]
                rises = (steps @ slopes[one])[:, None]
                share = (rises * (rises + steps @ added @ partner) < 0).any(axis=0).mean()
                if share > (_VERY_FEW_ROWS if strength > _STRONG else _FEW_ROWS):
                    return True
        return False


def _centred_ranks(values: Floats) -> Floats:
    ordered = np.sort(values)
    ends = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")
    return (ends - len(values)) / 2


class _Alone:
    """One block, and how it goes with y when no other is in the model."""

    def __init__(
        self, pool: BlockPool, block: int, gram: Floats, scale: Floats, target: int
    ) -> None:
        columns, marks = pool.blocks[block].columns, pool.blocks[block].marks
        order = np.append(columns, target)
        centred = gram[np.ix_(order, order)] - np.outer(gram[0, order], gram[0, order]) / gram[0, 0]
        # A number is judged by its line, and a category by all its groups, each by its size.
        self._weights = scale[columns] ** -2.0
        self._weights[1:] *= marks is None
        self._spread = centred.diagonal()[:-1] @ self._weights
        self.correlation, self.steps = 0.0, np.zeros((0, len(columns)))
        if marks is None:
            return
        self.correlation = centred[0, -1] / np.sqrt(abs(centred[0, 0] * centred[-1, -1]))
        steps = np.diff(pool.values[np.ix_(columns, marks)]).T
        moves = steps[:, 0] > 0
        self.steps = steps[moves] / steps[moves, :1]  # the columns' slopes from mark to mark
        self._is_inner = ((QUANTILES[1:] > _TAIL) & (QUANTILES[:-1] < 1 - _TAIL))[moves]
        self._places = np.unique(pool.values[columns[0], marks])
        self.bulk = pool.values[columns[0], marks[[1, -2]]]  # without the most extreme rows
        self._trend = centred[0, :-1] / scale[columns]

    def inflation(self, inverse: Floats) -> float:
        """The variance inflation factor, from the block's part of the inverse of XᵀX."""
        left = 1 / inverse[0] if len(inverse) == 1 else np.linalg.inv(inverse).diagonal()
        return float(self._spread / (left @ self._weights))

    def is_reversed(self, slopes: Floats) -> bool:
        """On the whole."""
        return abs(self.correlation) > _CLEAR and self._trend @ slopes * self.correlation < 0

    def turns(self, slopes: Floats) -> Iterator[tuple[float, float, float]]:
        """Where the curve goes against its own trend: from, to, and its share of all movement."""
        if len(slopes) == 1 or not len(self.steps):
            return
        rises = self.steps @ slopes * np.diff(self._places)
        is_back = rises * (self._trend @ slopes) < 0
        if is_back.any():
            for start, end in np.flatnonzero(np.diff([0, *is_back, 0])).reshape(-1, 2):
                share = rises[start:end].sum() / np.abs(rises).sum()
                yield self._places[start], self._places[end], share

    def shoots_off(self, slopes: Floats) -> bool:
        if len(slopes) == 1 or not len(self.steps):
            return False
        sizes = np.abs(self.steps @ slopes)
        return bool(sizes.max() > _STEEPEST_TAIL * sizes[self._is_inner].max(initial=0))
