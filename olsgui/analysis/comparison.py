"""Two fits side by side: which figures may be compared, and which fit each one favours."""

from dataclasses import astuple, dataclass
from enum import Enum, auto
from math import log, sqrt

import numpy as np

from olsgui.document.fit.summary import FitSummary, Pinned, summary_of
from olsgui.model.types import Number

_LEAST_AIC_GAP = 2  # the usual rule of thumb
_LEAST_ERROR_RATIO = 1.01


class Criterion(Enum):
    R_SQUARED = auto()
    ADJUSTED = auto()
    AIC = auto()
    LEAVE_ONE_OUT = auto()


class Obstacle(Enum):
    """Why neither fit wins."""

    OTHER_Y = auto()
    OTHER_ROWS = auto()
    EDITED_Y = auto()
    OTHER_SCALE = auto()
    INTERCEPT = auto()
    LARGER_MODEL = auto()
    UNDEFINED = auto()
    TIE = auto()  # or a gap too small to mean anything


@dataclass(frozen=True)
class CriterionResult:
    measure: Criterion
    values: tuple[Number | None, Number | None]
    result: int | Obstacle  # the index of the better fit, if there is one


def compare(first: Pinned, second: Pinned) -> list[CriterionResult]:
    fits = summary_of(first), summary_of(second)
    other_data, rows = _other_data(*fits), fits[0].row_count
    pairs = zip(astuple(fits[0].figures), astuple(fits[1].figures), strict=True)
    results = []
    for measure, values in zip(Criterion, pairs, strict=True):
        result = other_data or _other_scale(measure, *fits) or _winner(measure, *values, rows)
        if measure is Criterion.R_SQUARED and isinstance(result, int):
            is_larger = fits[result].size > fits[1 - result].size
            result = Obstacle.LARGER_MODEL if is_larger else result
        results.append(CriterionResult(measure, values, result))
    return results


def _other_data(first: FitSummary, second: FitSummary) -> Obstacle | None:
    if first.curve.y.column != second.curve.y.column:
        return Obstacle.OTHER_Y
    ids = first.row_ids, second.row_ids
    if ids[0] is None or ids[1] is None or not np.array_equal(ids[0], ids[1]):
        return Obstacle.OTHER_ROWS
    if first.y is None or second.y is None or not np.array_equal(first.y, second.y):
        return Obstacle.EDITED_Y
    return None


def _other_scale(measure: Criterion, first: FitSummary, second: FitSummary) -> Obstacle | None:
    if first.curve.log_y != second.curve.log_y and measure is not Criterion.LEAVE_ONE_OUT:
        return Obstacle.OTHER_SCALE
    if first.intercept != second.intercept and measure in (Criterion.R_SQUARED, Criterion.ADJUSTED):
        return Obstacle.INTERCEPT
    return None


def _winner(
    measure: Criterion, first: Number | None, second: Number | None, rows: int
) -> int | Obstacle:
    if first is None or second is None:
        return Obstacle.UNDEFINED
    if measure in (Criterion.R_SQUARED, Criterion.ADJUSTED):  # as errors, in SDs of y
        errors = [sqrt(max(float(1 - share), 0.0)) for share in (first, second)]
    else:
        errors = [float(first), float(second)]
    if measure is Criterion.AIC:
        is_close = abs(errors[0] - errors[1]) < _LEAST_AIC_GAP
    else:
        is_close = _are_close(errors[0], errors[1], rows)
    return Obstacle.TIE if is_close else int(errors[1] < errors[0])


def _are_close(first: float, second: float, rows: int) -> bool:
    """Two root mean square errors: within 1%, or as close as AIC's rule allows with these rows."""
    low, high = sorted((first, second))
    if low == 0:
        return high == 0
    return high / low < _LEAST_ERROR_RATIO or 2 * rows * log(high / low) < _LEAST_AIC_GAP
