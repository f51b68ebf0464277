"""A fitted equation apart from its data: enough to predict with, and so to draw."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import comb, floor, prod
from typing import Self

import numpy as np

from olsgui.document.column import Column
from olsgui.document.fit import Fit
from olsgui.document.fit.prediction import typical_value
from olsgui.document.fit.terms import Factor, Inputs, Term, Variable
from olsgui.model.types import Floats

_Sum = list[tuple[float, tuple[Factor, ...]]]  # of weighted products of factors


@dataclass(frozen=True, eq=False)
class Curve:
    y: Variable
    log_y: bool
    variables: tuple[Variable, ...]
    typical: Mapping[int, float]  # each variable's input where no case gives one
    constant: float
    slopes: Mapping[Term, float]

    @classmethod
    def of(cls, fit: Fit) -> Self:
        design, beta = fit.design, fit.solution.beta.tolist()
        return cls(
            y=design.y_variable,
            log_y=design.log_y,
            variables=design.variables,
            typical={v.column: typical_value(design, v) for v in design.variables},
            constant=beta[0] if design.intercept else 0.0,
            slopes=dict(zip(design.terms, beta[design.intercept :], strict=True)),
        )

    def predict(self, inputs: Inputs, count: int) -> Floats:
        """In y's own units; NaN where an input is NaN or has no logarithm."""
        total = np.full(count, self.constant)
        with np.errstate(all="ignore"):
            for term, slope in self.slopes.items():
                total += slope * term.evaluate(inputs)
            for variable in self.variables:
                total[np.isnan(inputs[variable.column])] = np.nan
            return np.exp(total) if self.log_y else total + (self.y.origin or 0.0)

    def limited_to(self, columns: Mapping[int, Column]) -> Self:
        """The same predictions, with no name or value that these columns no longer hold.

        `columns` maps the curve's column ids to today's columns, and must include y. A variable
        that is missing is fixed at its typical value and folded into the other coefficients.
        """
        kept = {
            v.column: _limited(v, columns[v.column])
            for v in (self.y, *self.variables)
            if v.column in columns
        }
        y = kept.pop(self.y.column)
        weights: dict[tuple[Factor, ...], float] = defaultdict(float)
        weights[()] = self.constant + ((self.y.origin or 0.0) - (y.origin or 0.0))
        for term, slope in self.slopes.items():
            weights[()] -= slope * term.centre / term.scale
            sums = [self._rewritten(f, kept.get(f.variable.column)) for f in term.factors]
            for parts in product(*sums):
                factors = tuple(factor for _, some in parts for factor in some)
                weights[factors] += slope / term.scale * prod(weight for weight, _ in parts)
        typical = {
            new.column: _typical(self.typical[old.column], old, new, columns[old.column])
            for old in self.variables
            if (new := kept.get(old.column))
        }
        constant = weights.pop(())
        slopes = {Term(factors): weight for factors, weight in weights.items()}
        return type(self)(y, self.log_y, tuple(kept.values()), typical, constant, slopes)

    def _rewritten(self, factor: Factor, new: Variable | None) -> _Sum:
        old = factor.variable
        if new is None:
            return [(float(factor.evaluate(np.array([self.typical[old.column]]))[0]), ())]
        factor = replace(factor, variable=new)
        if factor.level is not None:
            levels = (_level(level, old, new) for level in old.pooled_with(factor.level))
            return [(1.0, (replace(factor, level=i),)) for i in levels if i is not None]
        if old.origin is None or new.origin is None or factor.knot is not None:
            return [(1.0, (factor,))]
        shift, top = new.origin - old.origin, factor.power  # by the binomial theorem
        return [
            (comb(top, k) * shift ** (top - k), (replace(factor, power=k),) if k else ())
            for k in range(top + 1)
        ]


def _limited(variable: Variable, column: Column) -> Variable:
    """The variable with only the remaining levels, and counted from the first remaining date."""
    levels, origin = variable.levels, variable.origin
    if levels is not None:
        remaining = set(column.categories[0])
        levels = tuple(level for level in levels if level in remaining)
    if origin is not None:
        origin = float(floor(np.nanmin(column.values))) if column.has_value.any() else 0.0
    return Variable(column.id, column.name, column.symbol, column.unit, origin, levels)


def _level(level: int, old: Variable, new: Variable) -> int | None:
    assert old.levels is not None and new.levels is not None
    return new.levels.index(old.levels[level]) if old.levels[level] in new.levels else None


def _typical(value: float, old: Variable, new: Variable, column: Column) -> float:
    """A typical value that the column still holds, so that no deleted one is saved."""
    if old.is_category:
        return float(_level(int(value), old, new) or 0)
    if not column.has_value.any():
        return 0.0
    if old.is_date:
        return float(column.values[np.nanargmin(np.abs(column.values - value))])
    return value
