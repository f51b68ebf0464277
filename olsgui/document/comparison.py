"""Two fits side by side: which figures may be compared, and which fit each one favours."""

from dataclasses import dataclass
from enum import Enum, auto
from math import isclose

import numpy as np

from olsgui.document.design import Design
from olsgui.document.fit import Fit
from olsgui.document.influence import is_perfect
from olsgui.document.prediction import leave_one_out_rmse
from olsgui.model.types import Number


class Measure(Enum):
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
    TIE = auto()


@dataclass(frozen=True)
class Contest:
    measure: Measure
    values: tuple[Number | None, Number | None]
    result: int | Obstacle  # the index of the better fit, if there is one


def compare(first: Fit, second: Fit) -> list[Contest]:
    designs = first.design, second.design
    other_data = _other_data(*designs)
    contests = []
    for measure, values in zip(
        Measure, zip(_figures(first), _figures(second), strict=True), strict=True
    ):
        result = other_data or _other_footing(measure, *designs) or _winner(measure, *values)
        if measure is Measure.R_SQUARED and isinstance(result, int):
            is_larger = designs[result].size > designs[1 - result].size
            result = Obstacle.LARGER_MODEL if is_larger else result
        contests.append(Contest(measure, values, result))
    return contests


def _figures(fit: Fit) -> list[Number | None]:
    statistics = fit.statistics
    aic = None if is_perfect(fit) else statistics.aic
    return [statistics.r_squared, statistics.adjusted_r_squared, aic, leave_one_out_rmse(fit)]


def _other_data(first: Design, second: Design) -> Obstacle | None:
    column = first.y_variable.column
    if column != second.y_variable.column:
        return Obstacle.OTHER_Y
    ids = [design.document.table.row_ids[design.rows] for design in (first, second)]
    if not np.array_equal(ids[0], ids[1]):
        return Obstacle.OTHER_ROWS
    if not np.array_equal(first.inputs[column], second.inputs[column]):
        return Obstacle.EDITED_Y
    return None


def _other_footing(measure: Measure, first: Design, second: Design) -> Obstacle | None:
    if first.log_y != second.log_y and measure is not Measure.LEAVE_ONE_OUT:
        return Obstacle.OTHER_SCALE
    if first.intercept != second.intercept and measure in (Measure.R_SQUARED, Measure.ADJUSTED):
        return Obstacle.INTERCEPT
    return None


def _winner(measure: Measure, first: Number | None, second: Number | None) -> int | Obstacle:
    if first is None or second is None:
        return Obstacle.UNDEFINED
    if measure in (Measure.R_SQUARED, Measure.ADJUSTED):
        first, second = 1 - first, 1 - second
    return Obstacle.TIE if isclose(first, second, rel_tol=1e-9) else int(second < first)
