"""Which columns hold time, and whether the rows are a series along it."""

from collections.abc import Sequence

import numpy as np

from olsgui.document.column import Column, Kind
from olsgui.document.guess.roles import Role, has_role
from olsgui.model.types import Floats

_SAMPLE_ROWS = 5000
_FEWEST_ROWS = 4
_MANY_YEARS = 30
_UNIX_TICKS = (1, 1e3, 1e6, 1e9)  # in a second


def is_time(column: Column) -> bool:
    """By its kind or its name, or because it counts years or Unix time."""
    if column.kind is Kind.DATE or has_role(column, Role.TIME):
        return True
    values = _head(column, 50)
    counts_years = len(values) >= _FEWEST_ROWS and 1800 < values[0] < 2100
    return bool(counts_years and (np.diff(values) == 1).all()) or _is_unix_time(values)


def time_axes(columns: Sequence[Column]) -> list[Column]:
    """The times along which the rows are a series, rather than cases that each have a date."""
    times = [column for column in columns if is_time(column)]
    axes = [column for column in times if _is_in_order(_head(column))]
    if not axes and len(times) > 1:  # a year that stays the same while the month beside it runs
        values = _head(times[0])
        is_long = len(np.unique(values)) >= _MANY_YEARS  # else the season matters more
        return times[:1] if is_long and (np.diff(values) >= 0).all() else []
    if stamps := [axis for axis in axes if _is_unix_time(_head(axis, 50))]:
        axes += [c for c in columns if c not in axes and _keeps_step(c, stamps[0])]
    return axes


def _head(column: Column, rows: int = _SAMPLE_ROWS) -> Floats:
    values = column.values[:rows]
    return values[~np.isnan(values)]


def _is_in_order(values: Floats) -> bool:
    steps = np.diff(values)
    in_order = int(max((steps > 0).sum(), (steps < 0).sum()))
    return min(in_order, len(np.unique(values))) >= 0.8 * len(steps)


def _is_unix_time(values: Floats) -> bool:
    """Rising, after 2011, and over less than two weeks."""
    is_recent = len(values) >= _FEWEST_ROWS and any(
        1.3e9 < values[0] / ticks < 2.5e9 for ticks in _UNIX_TICKS
    )
    return bool(is_recent and values[-1] < 1.0005 * values[0] and (np.diff(values) > 0).all())


def _keeps_step(column: Column, stamps: Column) -> bool:
    """As the seconds since the start do beside a logger's time stamps."""
    own, steps = np.diff(column.values[:50]), np.diff(stamps.values[:50])
    return any(np.allclose(own * ticks, steps, rtol=1e-3, atol=0) for ticks in _UNIX_TICKS)
