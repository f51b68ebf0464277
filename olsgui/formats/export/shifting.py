"""Rewriting a model in x − c, where powers of x itself would cancel each other's digits."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import comb, prod

import numpy as np

from olsgui.document.cells import as_typed
from olsgui.document.fit import Fit
from olsgui.document.fit.prediction import typical_value
from olsgui.document.fit.terms import Factor, Term, Variable
from olsgui.explain.equation import Equation
from olsgui.explain.numbers import rounded
from olsgui.model.thinning import thinned

_SPREADSHEET_DIGITS = 15
_ROWS_TRIED = 40
_TOLERANCE = 3e-13  # of the largest fitted value


@dataclass(frozen=True)
class Shifted(Variable):
    """A variable minus the constant `by`."""

    by: float = 0.0


def stable_equation(fit: Fit) -> Equation:
    """The fit's equation, in a form from which floats give its predictions to 12 digits."""
    equation, design = Equation.of(fit), fit.design
    if _is_steady(fit):
        return equation
    shifts = {
        variable: Shifted(**vars(variable), by=typical_value(design, variable))
        for variable in design.variables
        for values in [design.inputs[variable.column]]
        if not (variable.is_category or variable.is_date or values.min() <= 0 <= values.max())
    }
    sums: dict[tuple[Factor, ...], Fraction] = defaultdict(Fraction, {(): Fraction(0)})
    terms = [Term(())] * design.intercept + list(design.terms)
    for coefficient, term in zip(fit.rational_beta, terms, strict=True):
        coefficient /= as_typed(term.scale)
        sums[()] -= coefficient * as_typed(term.centre)
        for parts in product(*(_expanded(f, shifts.get(f.variable)) for f in term.factors)):
            factors = tuple(factor for factor, _ in parts if factor.power)
            sums[factors] += coefficient * prod(weight for _, weight in parts)
    rewritten = replace(design, terms=tuple(map(Term, list(sums)[1:])), intercept=True)
    return Equation(rewritten, tuple(sums.values()))


def _is_steady(fit: Fit) -> bool:
    design = fit.design
    inputs = {column: thinned(values, _ROWS_TRIED) for column, values in design.inputs.items()}
    columns = [1.0] * design.intercept + design.columns_at(inputs)
    kept = (float(rounded(b, _SPREADSHEET_DIGITS)) for b in fit.statistics.estimates)
    values = sum(b * column for b, column in zip(kept, columns, strict=True))
    right = fit.predict_precisely(inputs)
    return bool(np.abs(values - right).max() <= _TOLERANCE * np.abs(right).max())


def _expanded(factor: Factor, shifted: Shifted | None) -> list[tuple[Factor, Fraction]]:
    """By the binomial theorem: each power of x − c, with its weight."""
    if shifted is None or factor.log or factor.knot is not None:
        return [(factor, Fraction(1))]
    centre, degree = as_typed(shifted.by), factor.power
    return [
        (Factor(shifted, power), comb(degree, power) * centre ** (degree - power))
        for power in range(degree + 1)
    ]
