"""Whether a column was worked out from others, as price per m² is from price and area."""

from collections.abc import Sequence

import numpy as np

from olsgui.document.column import Column
from olsgui.model.types import Floats

_SAMPLE_ROWS = 200
_FEWEST_ROWS = 4
_MOST_PARTNERS = 200
# What rounding may leave unexplained, as a share of the smallest spread among the columns.
_TOLERANCE = 0.02


def is_derived(column: Column, source: Column, others: Sequence[Column]) -> bool:
    """Whether it is the logarithm of `source`, or its ratio to one of the others, in any unit."""
    values = _sample(column)
    log, log_source = _log(values), _log(_sample(source))
    for base in (np.e, 10):
        if _cancels(values * np.log(base), -log_source):
            return True
    for other in others[:_MOST_PARTNERS]:
        if other is column or other is source:
            continue
        log_other = _log(_sample(other))
        # Area is also price over price per m², but the worked-out column has the longer numbers.
        if _cancels(log, -log_source, log_other) and _digits(column) >= _digits(other):
            return True
    return False


def _sample(column: Column) -> Floats:
    return column.values[:: len(column) // _SAMPLE_ROWS + 1]


def _log(values: Floats) -> Floats:
    return np.log(np.where(values > 0, values, np.nan))


def _cancels(*terms: Floats) -> bool:
    """Whether the terms vary but their sum does not, in most rows."""
    stacked = np.array(terms)
    stacked = stacked[:, np.isfinite(stacked).all(axis=0)]
    if stacked.shape[1] < _FEWEST_ROWS:
        return False
    total = stacked.sum(axis=0)
    left = np.quantile(abs(total - np.median(total)), 0.8)
    return bool(left < _TOLERANCE * stacked.std(axis=1).min())


def _digits(column: Column) -> float:
    """The mean number of significant digits."""
    values = _sample(column)
    mantissas = (f"{abs(value):.14e}".partition("e")[0] for value in values[np.isfinite(values)])
    return float(np.mean([len(mantissa.rstrip("0")) for mantissa in mantissas]))
