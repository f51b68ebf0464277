"""Everything slow that the Residuals tab shows, worked out in one go away from the widgets."""

from dataclasses import dataclass
from math import ceil, floor

import numpy as np

from olsgui.analysis.checks import run_checks
from olsgui.analysis.checks.influence import Influence
from olsgui.document.cells import Locale
from olsgui.document.fit import Fit
from olsgui.explain.checks.checklist import Checklist, checklist
from olsgui.model.assumptions import normal_scores
from olsgui.model.types import Floats, Ints
from olsgui.ui.plots.axis import round_step

_MOST_BARS = 70


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats  # round numbers, with 0 among them
    bar_of_row: Ints
    counts: Ints

    @classmethod
    def of(cls, values: Floats) -> "Histogram":
        low, high = min(float(values.min()), 0.0), max(float(values.max()), 0.0)
        if low == high:
            return cls(np.array([-0.1, 0.1]), np.zeros(len(values), int), np.array([len(values)]))
        step = round_step((high - low) / min(3 * len(values) ** 0.4, _MOST_BARS))
        first, last = floor(low / step), ceil(high / step)
        bars = np.clip(np.floor(values / step).astype(int) - first, 0, last - first - 1)
        return cls(np.arange(first, last + 1) * step, bars, np.bincount(bars, None, last - first))


@dataclass(frozen=True, eq=False)
class Report:
    """Arrays hold a value for each row used. `influence` is None for a perfect fit."""

    fit: Fit
    row_ids: Ints
    row_numbers: Floats
    residuals: Floats
    influence: Influence | None
    flagged: Ints  # indices of the rows that the checklist names as a problem
    checklist: Checklist
    histogram: Histogram
    normal_scores: Floats  # NaN where there is no standardised residual

    @classmethod
    def of(cls, fit: Fit, locale: Locale) -> "Report":
        checks = run_checks(fit)
        residuals = fit.residuals if checks else np.zeros(len(fit.design.rows))
        scores = np.full(len(residuals), np.nan)
        if checks:
            standardised = checks.influence.standardised
            known = np.count_nonzero(~np.isnan(standardised))
            scores[np.argsort(standardised)[:known]] = normal_scores(int(known))
        _ = fit.fitted
        return cls(
            fit=fit,
            row_ids=fit.document.table.row_ids[fit.design.rows],
            row_numbers=fit.design.rows + 1.0,
            residuals=residuals,
            influence=checks.influence if checks else None,
            flagged=checks.flagged if checks else np.zeros(0, int),
            checklist=checklist(fit, checks, locale),
            histogram=Histogram.of(residuals),
            normal_scores=scores,
        )
