"""Looking in the residuals for a curve that the model lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from olsgui.document.breakdown import sources
from olsgui.document.fit import Fit
from olsgui.document.terms import Variable
from olsgui.model.assumptions import Evidence, added_column_p
from olsgui.model.solve import solve
from olsgui.model.statistics import special
from olsgui.model.types import Floats

_CLOSELY_TESTED = 3
_ROBUST_P = 0.05
_KNOT_QUANTILES, _KNOT_REFINEMENTS = (0.2, 0.35, 0.5, 0.65, 0.8), (0.07, 0.035, 0.018, 0.009)
_NEW_SHARE = 1e-14  # a probe with less of its square outside X is already in the model


@dataclass(frozen=True, eq=False)
class Curve:
    along: Variable | None  # None for along the fitted values
    evidence: Evidence  # its size is the share of SSE that the curve removes
    probes: list[Floats]  # orthonormal, and orthogonal to X
    leftover: Floats  # the residuals less the curve


def strongest_curve(fit: Fit) -> Curve | None:
    """Tries the next two powers of each predictor, and the square of the fitted values.

    None where the model leaves no room for any of them.
    """
    design = fit.design
    numeric = [
        source
        for source in sources(design)
        if len(source.variables) == 1 and not source.variables[0].is_category
    ]
    gains = []
    for source in numeric:
        (variable,) = source.variables
        gain = 0.0
        if len(numeric) > _CLOSELY_TESTED:
            own = design.columns[source.terms]
            probes = _orthonormal(_next_powers(fit, variable), own, design.intercept)
            gain = sum(float(probe @ fit.residuals) ** 2 for probe in probes)
        gains.append((gain, variable))
    gains.sort(key=lambda pair: -pair[0])
    tests = max(len(numeric) + (len(design.variables) > 1), 1)
    curves = [_curve(fit, v, _next_powers(fit, v), tests) for _, v in gains[:_CLOSELY_TESTED]]
    if numeric and len(design.variables) > 1:
        curves.append(_curve(fit, None, [_centred(fit.fitted) ** 2], tests))
    return min(
        filter(None, curves),
        key=lambda c: (max(c.evidence.p, 1e-3), -c.evidence.size),
        default=None,
    )


def best_bend(fit: Fit, along: Variable | None, curve: Curve | None = None) -> tuple[float, Floats]:
    """The knot at which a corner removes most from the residuals, and what it leaves of them.

    With `curve`, the corner is on top of that.
    """
    design = fit.design
    values = fit.fitted if along is None else design.inputs[along.column]
    ordered = np.sort(values)

    def bent_at(share: float) -> tuple[float, float, float, Floats]:
        knot = float(np.interp(share * (len(values) - 1), np.arange(len(values)), ordered))
        left, taken = (curve.leftover, curve.probes) if curve else (fit.residuals, [])
        hinge = np.maximum(values - knot, 0)
        for probe in _orthonormal([hinge], design.columns, design.intercept, taken):
            left = left - (probe @ left) * probe
        return float(left @ left), share, knot, left

    best = min(map(bent_at, _KNOT_QUANTILES), key=itemgetter(0))
    for step in _KNOT_REFINEMENTS:
        best = min(best, bent_at(best[1] - step), bent_at(best[1] + step), key=itemgetter(0))
    return best[2:]


def _centred(values: Floats) -> Floats:
    return (values - values.mean()) / (np.ptp(values) or 1.0)


def _next_powers(fit: Fit, variable: Variable) -> list[Floats]:
    own = [t.factors[0] for t in fit.design.terms if t.columns == (variable.column,)]
    values = _centred(own[0].evaluate(fit.design.inputs[variable.column]))
    first = values * values
    for _ in range(max(factor.power for factor in own) - 1):
        first *= values
    return [first, first * values]


def _orthonormal(
    probes: list[Floats], columns: list[Floats], intercept: bool, taken: Sequence[Floats] = ()
) -> list[Floats]:
    """What each probe adds to the columns, to `taken` and to the probes before it."""
    found: list[Floats] = []
    for probe in probes:
        if not probe.any():
            continue
        new = solve(columns, probe, intercept).residuals(columns, probe)
        for earlier in (*taken, *found):
            new -= (earlier @ new) * earlier
        if new @ new > _NEW_SHARE * (probe @ probe):
            found.append(new / np.linalg.norm(new))
    return found


def _curve(fit: Fit, along: Variable | None, powers: list[Floats], tests: int) -> Curve | None:
    df = fit.statistics.residual_df
    probes = _orthonormal(powers[: max(df - 2, 0)], fit.design.columns, fit.design.intercept)
    if not probes:
        return None
    effects = [float(probe @ fit.residuals) for probe in probes]
    leftover = fit.residuals - np.array(effects) @ probes
    share = min(sum(effect**2 for effect in effects) / float(fit.residuals @ fit.residuals), 1.0)
    p = float(special().betainc((df - len(probes)) / 2, len(probes) / 2, 1 - share))  # the F test
    leverage = fit.leverage + sum(probe**2 for probe in probes)
    robust = [
        added_column_p(probe, leftover + effect * probe, leverage - probe**2, df - len(probes) + 1)
        for probe, effect in zip(probes, effects, strict=True)
    ]
    robust.append(added_column_p(probes[0], fit.residuals, fit.leverage, df))
    p = p * tests if min(robust) < _ROBUST_P else max(p * tests, min(robust))
    return Curve(along, Evidence(share, min(p, 1.0)), probes, leftover)
