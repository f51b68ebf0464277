"""How residuals that are not normal depart from it, and whether y is cut off at a limit."""

from enum import Enum, auto

import numpy as np

from olsgui.model.types import Floats

_LARGE_SKEW = 0.5
_NORMAL_KURTOSIS = 3
_PILE_ROWS, _PILE_SHARE, _PILE_TIMES = 10, 0.02, 5


class Departure(Enum):
    RIGHT_SKEW = auto()
    LEFT_SKEW = auto()
    HEAVY_TAILS = auto()
    LIGHT_TAILS = auto()


def departure_from_normal(standardised: Floats) -> Departure:
    """A skew counts only where the largest residual is on its side."""
    values = standardised[~np.isnan(standardised)]
    largest = values[np.abs(values).argmax()]
    values = (values - values.mean()) / values.std()
    squares = values * values
    skew = float(np.mean(squares * values))
    if abs(skew) >= _LARGE_SKEW and skew * largest > 0:
        return Departure.RIGHT_SKEW if skew > 0 else Departure.LEFT_SKEW
    is_heavy = np.mean(squares * squares) > _NORMAL_KURTOSIS
    return Departure.HEAVY_TAILS if is_heavy else Departure.LIGHT_TAILS


def is_binary(values: Floats) -> bool:
    low, high = values.min(), values.max()
    return bool(low < high and ((values == low) | (values == high)).all())


def pile_at_limit(values: Floats) -> tuple[float, int] | None:
    """The greatest or least value and its count, if it is far commoner than those next to it."""
    distinct, counts = np.unique(values, return_counts=True)
    for end in (-1, 0) if len(distinct) > _PILE_ROWS else ():
        nearby = np.median(counts[-_PILE_ROWS:-1] if end else counts[1:_PILE_ROWS])
        if counts[end] >= max(_PILE_ROWS, _PILE_SHARE * len(values), _PILE_TIMES * nearby):
            return float(distinct[end]), int(counts[end])
    return None
