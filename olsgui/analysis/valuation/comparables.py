"""The rows of the fit that are most like a case, each adjusted to it by the model."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from olsgui.analysis.valuation.adjustments import (
    Adjustment,
    Cause,
    applied,
    changes_to,
    inputs_read,
)
from olsgui.analysis.valuation.cases import Cases, inputs_of
from olsgui.document.fit import Fit
from olsgui.document.fit.novelty import as_modelled
from olsgui.document.fit.prediction import typical_value
from olsgui.model.caching import cached_weakly
from olsgui.model.thinning import thinned
from olsgui.model.types import Floats

COUNT = 5
_SAMPLE_ROWS = 1000
_LEAST_WEIGHT = 0.1  # as a share of the greatest, so that every predictor counts for something
_ASSUMED_WEIGHT = 0.3


@dataclass(frozen=True)
class Comparable:
    row: int  # its position in the table
    actual: float
    adjustments: tuple[Adjustment, ...]  # the same causes in each comparable, largest first

    @property
    def adjusted(self) -> float:
        """The case's estimate, plus this row's residual."""
        return self.adjustments[-1].after if self.adjustments else self.actual


def comparables_of(
    fit: Fit, case: Cases, assumed: Collection[int], subject: int | None
) -> tuple[Comparable, ...]:
    """Nearest first. `subject` is the case's own row, which is no evidence for itself."""
    design, table = fit.design, fit.document.table
    distances = _distances(fit, case, assumed)
    is_other = design.rows != (-1 if subject is None else subject)
    count = min(COUNT, int(np.count_nonzero(is_other)))
    if not count:
        return ()
    distances[~is_other] = np.nan
    near = np.flatnonzero(distances <= np.partition(distances, count - 1)[count - 1])
    near = near[np.argsort(distances[near], kind="stable")[:count]]
    rows = design.rows[near]
    starts = {v.column: table.column(v.column).take(rows) for v in design.originals.variables}
    changes = changes_to(fit, starts, case)
    sizes: Counter[Cause] = Counter()
    for each in changes:
        sizes.update({cause: abs(change) for cause, change in each.items()})
    causes = [cause for cause, _size in sizes.most_common()]
    actual = design.inputs[design.y_variable.column][near].tolist()
    return tuple(
        Comparable(row, y, applied(fit, y, [(cause, each.get(cause, 0.0)) for cause in causes]))
        for row, y, each in zip(rows.tolist(), actual, changes, strict=True)
    )


def _distances(fit: Fit, case: Cases, assumed: Collection[int]) -> Floats:
    """Squared gaps in standard deviations, each weighted by how much its predictor moves y."""
    design, inputs = fit.design, inputs_of(fit.design, case)
    originals, total = design.originals.variables, np.zeros(len(design.rows))
    for variable, weight in zip(design.variables, _weights(fit).tolist(), strict=True):
        values, own = design.inputs[variable.column], inputs[variable.column]
        if all(originals[place].column in assumed for place in inputs_read(fit)[variable.column]):
            weight *= _ASSUMED_WEIGHT
        if variable.is_category:
            # Two rows drawn at random differ in a number by √2 standard deviations.
            total += 2 * weight**2 * (values != own)
            continue
        values, own = (as_modelled(design, variable, each) for each in (values, own))
        sd = float(thinned(values, _SAMPLE_ROWS).std() or values.std())
        with np.errstate(over="ignore"):
            total += ((values - own) * (weight / sd if sd else 0.0)) ** 2
    return total


@cached_weakly
def _weights(fit: Fit) -> Floats:
    """The spread of the estimates when only that predictor varies as it does in the data."""
    design = fit.design
    few = {c: thinned(v, _SAMPLE_ROWS) for c, v in design.inputs.items()}
    typical = {
        v.column: np.full(len(few[v.column]), typical_value(design, v)) for v in design.variables
    }
    spreads = np.array([fit.predict(typical | {c: few[c]}).std() for c in typical])
    most = spreads.max(initial=0)
    return np.maximum(spreads / most, _LEAST_WEIGHT) if most else np.ones(len(spreads))
