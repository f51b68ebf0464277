"""What the order of the rows means: time, a sort by y, or nothing in particular."""

import numpy as np

from olsgui.document.column import Column, Kind
from olsgui.document.fit import Fit
from olsgui.document.guess.roles import Role, roles_of
from olsgui.model.types import Floats

_YEARS = (1500, 2200)
_LONGEST_SYMBOL = 2


def is_in_time_order(fit: Fit) -> bool:
    """Whether a column of dates or times, in the model or not, rises or falls with the rows."""
    design = fit.design
    return any(
        _is_time(column) and _is_monotonic(column.values[design.rows])
        for column in design.document.table.columns
        if column.id != design.y_variable.column
    )


def may_be_series(fit: Fit) -> bool:
    """In time order, or with an evenly spaced predictor named only x, t or the like."""
    return is_in_time_order(fit) or any(
        len(v.symbol) <= _LONGEST_SYMBOL and _steps_evenly(fit.design.inputs[v.column])
        for v in fit.design.variables
    )


def is_sorted_by_y(fit: Fit) -> bool:
    """Sorting by y makes neighbours alike by itself. A series that only ever grows is not that."""
    design = fit.design
    numeric = (design.inputs[v.column] for v in design.variables if not v.is_category)
    return _is_monotonic(design.y) and not any(map(_is_monotonic, numeric))


def _is_time(column: Column) -> bool:
    if column.kind is not Kind.NUMBER:
        return column.kind is Kind.DATE
    if Role.TIME in roles_of(column.symbol):
        return True
    ends = column.values[[0, -1]]
    return bool(((ends >= _YEARS[0]) & (ends <= _YEARS[1])).all() and _steps_evenly(column.values))


def _steps_evenly(values: Floats) -> bool:
    """Whether most steps are equal: a series may skip some days."""
    steps = np.diff(values)
    if not ((steps > 0).all() or (steps < 0).all()):
        return False
    return bool(np.isclose(steps, np.median(steps), rtol=0.1, atol=0).mean() > 0.5)


def _is_monotonic(values: Floats) -> bool:
    steps = np.diff(values)
    return bool(steps.any() and ((steps >= 0).all() or (steps <= 0).all()))
