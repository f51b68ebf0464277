"""Does the model suit the data? A problem must be both beyond chance and large enough to matter.

One fault can mimic another: a curve makes neighbours alike, and a series that wanders looks
curved. The checks are weighed together, so that the cause is named and its symptoms are not.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from olsgui.document.curvature import Curve, best_bend, strongest_curve
from olsgui.document.fit import Fit
from olsgui.document.influence import ALARM, ENOUGH_DF, Influence, influence
from olsgui.document.prediction import indispensable
from olsgui.document.spread import Spread, spreads
from olsgui.model.assumptions import Evidence, added_column_p, neighbour_correlation, normality
from olsgui.model.types import Floats, Ints

_FEWEST_DF = 3
_SHORT_SERIES = 50
_BENT_CURVE_TERMS = 5  # two powers, a bend, and two for the search for its knot
_CURVE_SHARE, _MASKING_CURVE_SHARE, _WHOLE_CURVE_SHARE = 0.03, 0.4, 0.9
_CORRELATION, _MASKING_CORRELATION = 0.25, 0.5
_SPREAD_RATIO = 1.5
_NORMAL_W = 0.98


class Topic(Enum):
    CURVE = auto()
    SPREAD = auto()
    NEIGHBOURS = auto()
    NORMALITY = auto()
    INFLUENCE = auto()


class Verdict(Enum):
    CLEAR = auto()
    PROBLEM = auto()
    TOO_FEW = auto()
    NOT_APPLICABLE = auto()
    BEHIND_CURVE = auto()  # cannot be judged until the curve is fitted
    BEHIND_NEIGHBOURS = auto()
    BEHIND_ROWS = auto()  # the flagged rows account for it


@dataclass(frozen=True, eq=False)
class Checks:
    influence: Influence
    verdicts: dict[Topic, Verdict]
    curve: Curve | None = None
    spread: Spread | None = None
    neighbours: Evidence | None = None
    normality: Evidence | None = None

    @property
    def may_be_drift(self) -> bool:
        """Whether a curve was blamed for alike neighbours on too few rows to be sure."""
        return (
            self.verdicts[Topic.NEIGHBOURS] is Verdict.BEHIND_CURVE
            and len(self.influence.cooks) < _SHORT_SERIES
        )


def run_checks(fit: Fit) -> Checks | None:
    """None for a perfect fit, which leaves nothing to check."""
    rows, df = influence(fit), fit.statistics.residual_df
    if rows is None:
        return None
    if df < _FEWEST_DF:
        unjudged = dict.fromkeys(Topic, Verdict.TOO_FEW)
        return Checks(replace(rows, flagged=rows.flagged[:0]), unjudged)

    def verdict(is_problem: bool) -> Verdict:
        if is_problem:
            return Verdict.PROBLEM
        return Verdict.CLEAR if df >= ENOUGH_DF else Verdict.TOO_FEW

    curve = strongest_curve(fit)
    neighbours = neighbour_correlation(fit.residuals, fit.design.size)
    spread = max(spreads(fit, rows.standardised), key=_spread_rank, default=None)
    shape = normality(rows.standardised[~np.isnan(rows.standardised)])
    is_curved = bool(curve and curve.evidence.p < ALARM and curve.evidence.size >= _CURVE_SHARE)
    verdicts = {
        Topic.CURVE: verdict(is_curved) if curve else Verdict.NOT_APPLICABLE,
        Topic.SPREAD: verdict(_is_uneven(spread)) if spread else Verdict.TOO_FEW,
        Topic.NEIGHBOURS: verdict(_is_dependent(neighbours)),
        Topic.NORMALITY: verdict(df >= ENOUGH_DF and _is_not_normal(shape)),
        Topic.INFLUENCE: verdict(len(rows.flagged) + len(deciding_rows(fit)) > 0),
    }
    if _is_sorted_by_y(fit):
        verdicts[Topic.NEIGHBOURS] = Verdict.NOT_APPLICABLE
    elif curve and is_curved and _is_dependent(neighbours):
        _, leftover = best_bend(fit, curve.along, curve)
        left = neighbour_correlation(leftover, fit.design.size + _BENT_CURVE_TERMS)
        if not _curve_outweighs_neighbours(fit, curve, leftover, neighbours.size):
            verdicts[Topic.CURVE], is_curved = Verdict.BEHIND_NEIGHBOURS, False
        elif curve.evidence.size >= _WHOLE_CURVE_SHARE or not _is_dependent(left):
            verdicts[Topic.NEIGHBOURS] = Verdict.BEHIND_CURVE

    if curve and is_curved and curve.evidence.size >= _MASKING_CURVE_SHARE:
        hidden = (Topic.SPREAD, Topic.NORMALITY, Topic.INFLUENCE)
        verdicts |= dict.fromkeys(hidden, Verdict.BEHIND_CURVE)
        rows = replace(rows, flagged=rows.flagged[:0])
    elif verdicts[Topic.NEIGHBOURS] is Verdict.PROBLEM and neighbours.size >= _MASKING_CORRELATION:
        verdicts |= dict.fromkeys((Topic.SPREAD, Topic.NORMALITY), Verdict.BEHIND_NEIGHBOURS)
    elif verdicts[Topic.NORMALITY] is Verdict.PROBLEM and len(rows.flagged):
        others = np.delete(rows.standardised, rows.flagged)
        if not _is_not_normal(normality(others[~np.isnan(others)])):
            verdicts[Topic.NORMALITY] = Verdict.BEHIND_ROWS
    return Checks(rows, verdicts, curve, spread, neighbours, shape)


def deciding_rows(fit: Fit) -> Ints:
    """Those of leverage 1, which alone fix a slope. A category's only row is no such surprise."""
    has_groups = any(variable.is_category for variable in fit.design.variables)
    return fit.design.rows[indispensable(fit) & (not has_groups)]


def _is_uneven(spread: Spread | None) -> bool:
    return bool(spread and spread.evidence.p < ALARM and spread.evidence.size >= _SPREAD_RATIO)


def _is_not_normal(shape: Evidence) -> bool:
    return shape.p < ALARM and shape.size < _NORMAL_W


def _spread_rank(spread: Spread) -> tuple[bool, bool, float]:
    """A fan along the fitted values comes first, since a plot shows it."""
    return _is_uneven(spread), spread.along is None, -spread.evidence.p


def _is_dependent(neighbours: Evidence) -> bool:
    return neighbours.p < ALARM and abs(neighbours.size) >= _CORRELATION


def _is_sorted_by_y(fit: Fit) -> bool:
    """Sorting by y makes neighbours alike by itself. A series that only ever grows is not that."""
    design = fit.design
    numeric = (design.inputs[v.column] for v in design.variables if not v.is_category)
    return _is_monotonic(design.y) and not any(map(_is_monotonic, numeric))


def _is_monotonic(values: Floats) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def _curve_outweighs_neighbours(fit: Fit, curve: Curve, bent: Floats, correlation: float) -> bool:
    """Whether it explains more than the row before does, or shows in the row-to-row changes."""
    rows, df = len(fit.residuals), fit.statistics.residual_df
    steps = fit.residuals[1:] - correlation * fit.residuals[:-1]
    price = rows ** (1.5 / rows)  # a term costs more than in BIC: drift makes curves readily
    smooth = curve.leftover @ curve.leftover * price ** len(curve.probes)
    if min(smooth, bent @ bent * price**_BENT_CURVE_TERMS) < steps @ steps:
        return True
    carried = min(1.0, correlation + 3 / rows**0.5)
    steps, *probes = (v[1:] - carried * v[:-1] for v in (fit.residuals, *curve.probes))
    tests = (added_column_p(probe, steps, np.zeros(rows - 1), df - 1) for probe in probes)
    return min(tests) * len(probes) < ALARM
