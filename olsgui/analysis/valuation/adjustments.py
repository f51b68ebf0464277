"""The gap between two cases' estimates, divided among the inputs in which they differ."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from olsgui.analysis.valuation.cases import Cases, inputs_of, joined, term_values
from olsgui.document.fit import Fit
from olsgui.document.fit.terms import Variable
from olsgui.document.formula.columns import sources_of
from olsgui.model.caching import cached_weakly

# One input; or several, for what they do together beyond what each does alone.
Cause = tuple[Variable, ...]
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Adjustment:
    cause: Cause
    change: float  # on the model's scale, so with ln y the logarithm of a factor
    before: float  # the running total, in y's own units
    after: float


def changes_to(fit: Fit, starts: Cases, end: Cases) -> list[dict[Cause, float]]:
    """For each of `starts`, changes on the model's scale that add up to its gap from `end`.

    Each input is changed alone. What is then left of a term that reads several of them, as an
    interaction or a formula may, goes to those together: no order of changing them is preferred.
    """
    variables = fit.design.originals.variables
    count, width = len(next(iter(starts.values()))), len(variables) + 1
    trials, differs = {}, {}
    for place, variable in enumerate(variables, 1):
        both = joined(starts[variable.column], end[variable.column])
        picks = np.repeat(np.arange(count), width)
        picks[place::width] = count
        trials[variable.column] = both.take(np.append(picks, count))
        codes = both.values if both.codes is None else both.categories[1]
        differs[variable.column] = codes[:-1] != codes[-1]
    added = term_values(fit, inputs_of(fit.design, trials))
    found = []
    for start in range(count):
        own = added[:, start * width : (start + 1) * width]
        changes: dict[Cause, float] = defaultdict(float)
        for places, terms in _terms_by_inputs(fit).items():
            changed = [place for place in places if differs[variables[place].column][start]]
            if not changed:
                continue
            with np.errstate(all="ignore"):
                whole = float((added[terms, -1] - own[terms, 0]).sum())
                alone = (own[terms][:, np.add(changed, 1)] - own[terms, :1]).sum(axis=0)
            if len(changed) > 1 and np.isfinite(alone).all():
                for place, change in zip(changed, alone.tolist(), strict=True):
                    changes[(variables[place],)] += change
                whole -= float(alone.sum())
                if abs(whole) <= _ROUNDING * np.abs(own[terms]).max():
                    continue
            changes[tuple(variables[place] for place in changed)] += whole
        found.append(dict(changes))
    return found


def applied(fit: Fit, start: float, changes: list[tuple[Cause, float]]) -> tuple[Adjustment, ...]:
    """In turn, so that with ln y each percentage is of the total so far."""
    adjustments = []
    for cause, change in changes:
        with np.errstate(over="ignore"):
            after = float(start * np.exp(change)) if fit.design.log_y else start + change
        adjustments.append(Adjustment(cause, change, start, after))
        start = after
    return tuple(adjustments)


@cached_weakly
def inputs_read(fit: Fit) -> dict[int, tuple[int, ...]]:
    """For each predictor, the places among the original columns of those that it comes from."""
    originals = fit.design.originals
    return {
        predictor.column: tuple(i for i, v in enumerate(originals.variables) if v.column in sources)
        for predictor in fit.design.variables
        for sources in [sources_of(originals.formulas, [predictor.column])]
    }


@cached_weakly
def _terms_by_inputs(fit: Fit) -> dict[tuple[int, ...], list[int]]:
    read, groups = inputs_read(fit), defaultdict(list)
    for index, term in enumerate(fit.design.terms):
        groups[tuple(sorted({p for column in term.columns for p in read[column]}))].append(index)
    return dict(groups)
