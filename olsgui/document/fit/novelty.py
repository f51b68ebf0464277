"""Whether a new case is unlike every row that the fit has seen."""

from dataclasses import dataclass

import numpy as np

from olsgui.document.fit import Fit, case_count
from olsgui.document.fit.design import Design
from olsgui.document.fit.terms import Inputs, Variable
from olsgui.model.caching import cached_weakly
from olsgui.model.thinning import thinned
from olsgui.model.types import Bools, Floats, Ints

_SAMPLE_ROWS = 2000
_RARE_GROUP = 10  # rows; fewer give each of them a high leverage, whatever its other values
_FAR = 3.0  # standard deviations
_MARGIN = 1.2  # by which a pair must lie beyond the farthest row in its direction
_PAIRS_TRIED = 5


@dataclass(frozen=True)
class Novelty:
    outside: tuple[Variable, ...] = ()  # those beyond the range of the data
    unusual_mix: bool = False  # each is in range, but no row has anything like them together
    pair: tuple[Variable, ...] = ()  # two that make it so, where two are enough


def novelty_of(fit: Fit, inputs: Inputs) -> Novelty:
    """How one case lies beyond the data, if it does."""
    design = fit.design
    outside = tuple(
        v
        for v in design.variables
        if not design.spans(v, inputs[v.column][0])
        and _is_outside(inputs[v.column], design.inputs[v.column])[0]
    )
    if outside or len(design.variables) < 2:
        return Novelty(outside)
    pair = _unseen_pair(design, inputs)
    return Novelty((), bool(pair or _has_high_leverage(fit, inputs)[0]), pair)


def extrapolates(fit: Fit, inputs: Inputs) -> Bools:
    """For many cases: which have a value out of range, or a leverage above that of any row."""
    design = fit.design
    found = _has_high_leverage(fit, inputs) & (len(design.variables) > 1)
    for variable in design.variables:
        seen, values = design.inputs[variable.column], inputs[variable.column]
        found |= _is_outside(values, seen)
    return found


def _is_outside(values: Floats, seen: Floats) -> Bools:
    """By more than the rounding of a formula or of a change of unit."""
    low, high = seen.min(), seen.max()
    rounding = 1e-13 * max(abs(low), abs(high))
    return (values < low - rounding) | (values > high + rounding)


def _has_high_leverage(fit: Fit, inputs: Inputs) -> Bools:
    """Rows of rare groups set the bar only for cases of rare groups, or they would mask all."""
    with np.errstate(all="ignore"):
        own = _leverage(fit, inputs) / (1 + 1e-9)
    # A few rows usually show that a case is an ordinary one, without a pass over them all.
    if not (own > _sampled_leverage(fit)).any():
        return np.zeros(len(own), bool)
    of_common, of_all = _highest_leverages(fit)
    return own > np.where(_in_rare_group(inputs, group_sizes(fit.design)), of_all, of_common)


def _leverage(fit: Fit, inputs: Inputs) -> Floats:
    return fit.solution.leverage(fit.design.columns_at(inputs), case_count(inputs))


@cached_weakly
def _sampled_leverage(fit: Fit) -> float:
    few = {c: thinned(v, _SAMPLE_ROWS) for c, v in fit.design.inputs.items()}
    is_rare = _in_rare_group(few, _counted(fit.design, few))
    return float(_leverage(fit, few)[~is_rare].max(initial=0))


@cached_weakly
def _highest_leverages(fit: Fit) -> tuple[float, float]:
    """Of the rows in common groups, unless those are too few to go by; and of all rows."""
    design, of_all = fit.design, float(fit.leverage.max())
    common = fit.leverage[~_in_rare_group(design.inputs, group_sizes(design))]
    return float(common.max()) if 2 * len(common) > len(design.rows) else of_all, of_all


@cached_weakly
def group_sizes(design: Design) -> dict[int, Ints]:
    """For each category among the predictors, the rows at each level."""
    return _counted(design, design.inputs)


def _counted(design: Design, rows: Inputs) -> dict[int, Ints]:
    return {
        v.column: np.bincount(rows[v.column].astype(np.intp), minlength=len(v.levels))
        for v in design.variables
        if v.levels is not None
    }


def _in_rare_group(cases: Inputs, sizes: dict[int, Ints]) -> Bools:
    is_rare = np.zeros(case_count(cases), bool)
    for column, counts in sizes.items():
        is_rare |= counts[np.nan_to_num(cases[column]).astype(np.intp)] < _RARE_GROUP
    return is_rare


def _unseen_pair(design: Design, inputs: Inputs) -> tuple[Variable, ...]:
    """Two numbers that are far out together, in a direction in which no row goes nearly as far."""
    numeric = [v for v in design.variables if not v.is_category]
    if len(numeric) < 2:
        return ()
    step = len(design.rows) // _SAMPLE_ROWS + 1
    sample = np.array([as_modelled(design, v, design.inputs[v.column][::step]) for v in numeric])
    case = np.array([as_modelled(design, v, inputs[v.column])[0] for v in numeric])
    with np.errstate(all="ignore"):
        mean, sd = sample.mean(axis=1), sample.std(axis=1)
        scores, z = (sample - mean[:, None]) / sd[:, None], (case - mean) / sd
        r = scores @ scores.T / scores.shape[1]
        weights = (z[:, None] - r * z) / (1 - r**2)  # [a, b]: of a, in the pair's Mahalanobis form
        distances = np.triu(weights * z[:, None] + weights.T * z, 1)
    distances[~(np.abs(r) < 1 - 1e-9) | ~np.isfinite(distances)] = 0

    def reach(a: int, b: int, step: int) -> float:
        parts = (
            weights[i, j] / sd[i] * (as_modelled(design, numeric[i], values[::step]) - mean[i])
            for i, j in ((a, b), (b, a))
            for values in [design.inputs[numeric[i].column]]
        )
        return float(np.max(sum(parts)))

    for place in np.argsort(-distances, axis=None)[:_PAIRS_TRIED].tolist():
        a, b = divmod(place, len(numeric))
        is_far = distances[a, b] > _FAR**2
        if is_far and all(distances[a, b] > _MARGIN * reach(a, b, each) for each in (step, 1)):
            return numeric[a], numeric[b]
    return ()


def as_modelled(design: Design, variable: Variable, values: Floats) -> Floats:
    """The values, or their logarithms if the model takes those."""
    predictor = design.document.choice.predictor(variable.column)
    is_logged = predictor and predictor.log and not (variable.is_date or variable.is_category)
    return np.log(values) if is_logged else values
