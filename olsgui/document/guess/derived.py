"""Whether a column was worked out from others, as price per m² is from price and area."""

from collections.abc import Sequence

import numpy as np

from olsgui.document.column import Column
from olsgui.document.guess.roles import Role, roles_of
from olsgui.model.thinning import thinned
from olsgui.model.types import Floats

_SAMPLE_ROWS = 200
_FEWEST_ROWS = 4
_MOST_PARTNERS = 200
# What rounding may leave unexplained, as a share of the smallest spread among the columns.
_TOLERANCE = 0.02
AGREEING = 0.9  # the share of rows that must obey a formula, since some get typed over


def is_derived(column: Column, source: Column, others: Sequence[Column]) -> bool:
    """Whether it is the logarithm of `source`, or its ratio to one of the others, in any unit."""
    values, top = _sample(column), _sample(source)
    for base in (np.e, 10):
        if _cancels(values * np.log(base), -_log(top)):
            return True
    for other in others[:_MOST_PARTNERS]:
        if other is column or other is source:
            continue
        # Area is also price over price per m², so only the likelier of the two is blamed.
        if is_ratio(values, top, _sample(other)) and suspicion(column) >= suspicion(other):
            return True
    return False


def is_ratio(values: Floats, top: Floats, bottom: Floats) -> bool:
    """In any unit, and allowing for rounding in all three."""
    return _cancels(_log(values), -_log(top), _log(bottom))


def last_digit(values: Floats) -> float:
    """The largest power of ten of which nearly all the values are multiples."""
    top = np.floor(np.log10(np.abs(values).max()))
    for step in 10.0 ** np.arange(top, top - 10, -1):
        multiples = values[values != 0] / step
        is_multiple = np.abs(multiples - np.rint(multiples)) < 1e-9 * np.abs(multiples)
        if is_multiple.mean() >= AGREEING:
            break
    return float(step)


def suspicion(column: Column) -> tuple[float, ...]:
    """Signs of a worked-out column, weightiest first: a rate's name, minus signs, many digits."""
    values, roles = _sample(column), roles_of(column.symbol)
    values = values[np.isfinite(values) & (values != 0)]
    if not len(values):
        return ()
    step = last_digit(values)
    digits = np.floor(np.log10(np.median(np.abs(values)) / step))
    is_rate = Role.RATE in roles or "/" in column.unit
    return is_rate, Role.SIZE not in roles, values.min() < 0, digits, step < 1


def _sample(column: Column) -> Floats:
    return thinned(column.values, _SAMPLE_ROWS)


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
