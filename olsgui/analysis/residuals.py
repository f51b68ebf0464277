"""What the residual plots need computed: a histogram, and normal scores."""

from dataclasses import dataclass
from math import ceil, floor

import numpy as np

from olsgui.analysis.rounding import round_step
from olsgui.model.assumptions import normal_scores
from olsgui.model.types import Floats, Ints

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


def normal_score_of_each(standardised: Floats) -> Floats:
    """In the rows' own order, with NaN where there is no standardised residual."""
    scores, known = np.full(len(standardised), np.nan), np.count_nonzero(~np.isnan(standardised))
    scores[np.argsort(standardised)[:known]] = normal_scores(int(known))
    return scores
