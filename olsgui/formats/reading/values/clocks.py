"""Times with no date: whether 8:30 is hours or minutes, and logs that pass noon or midnight."""

import re
from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from olsgui.document.cells.measure import is_nearer, unit_in_name
from olsgui.document.cells.numbers import MINUTES, SECONDS, TWO_FIELDS
from olsgui.document.cells.units import meanings
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.types import quoted
from olsgui.formats.reading.values.doubts import ColumnDoubts
from olsgui.formats.reading.values.scales import CellsInUnit
from olsgui.i18n import _
from olsgui.model.types import Floats

_IN_HOURS = re.compile(
    r"\bh+:m+\b|\b(?:h|hrs?|hours?|clock|uhrzeit|heure|hora|utc)\b|时刻|時刻", re.I
)
_IN_MINUTES = re.compile(r"\bm+:s+\b|\b(?:s|secs?|seconds|mins?|minutes|pace|lap|split)\b", re.I)


def unit_of_two_fields(
    cells: Mapping[str, CellsInUnit], existing: Floats, doubts: ColumnDoubts
) -> str:
    """Whether the 30 of 8:30 is minutes or seconds. Either way, the cell counts as 510."""
    own, name = cells[TWO_FIELDS], doubts.name.replace("_", " ")
    timed = [(unit, each.values) for unit, each in cells.items() if unit not in ("", TWO_FIELDS)]
    stated = meanings(unit_in_name(name, {}))[-1]
    others = [values * float(meanings(unit)[-1].size) for unit, values in timed]
    others += [existing * float(stated.size)] * (stated.base == SECONDS)
    if len(seconds := np.concatenate([np.zeros(0), *others])) and seconds.any():
        return MINUTES if is_nearer(own.values, seconds, 60) else SECONDS
    if _IN_HOURS.search(name) or _IN_MINUTES.search(name):
        return MINUTES if _IN_HOURS.search(name) else SECONDS
    firsts = own.values[~np.isnan(own.values)] / 60
    low, high = firsts.min(initial=np.inf), firsts.max(initial=0)
    if high >= 25 or (low < 1 and high < 20):  # no hour of the day; a stopwatch
        return SECONDS
    if low < 1 and high >= 23:
        return MINUTES
    is_round = bool((own.values % 5 == 0).all())
    in_hours = doubts.choose(
        "clock",
        bool(is_round or high >= 12),
        (
            _("In {column}, {cell} was read as hours and minutes, and counted in minutes."),
            _("Hours and minutes"),
        ),
        (
            _("In {column}, {cell} was read as minutes and seconds, and counted in seconds."),
            _("Minutes and seconds"),
        ),
        cell=quoted(own.example),
    )
    return MINUTES if in_hours else SECONDS


def count_on(raw: RawColumn, values: Floats, unit: Fraction, doubts: ColumnDoubts) -> None:
    """Where times rise but for one fall, at midnight or at noon, add what the clock dropped."""
    hour = float(3600 / unit)
    codes = raw.codes[raw.text_rows]
    codes = codes[~np.isnan(values[codes])]
    times = values[codes] / hour
    falls = np.flatnonzero(np.diff(times) < 0)
    if len(falls) != 1 or len(times) < 3 or times.max() >= 24 or times[-1] >= times[0]:
        return
    fall = int(falls[0])
    if times.min() >= 1 and times.max() < 13:
        kind, hours = "noon", 12
        onwards = (
            _("{column} runs past noon, so the times from {cell} on count as the afternoon’s."),
            _("Count on past noon"),
        )
        as_written = (
            _("In {column}, the times from {cell} on count as the morning’s."),
            _("Keep them in the morning"),
        )
    else:
        kind, hours = "midnight", 24
        onwards = (
            _("{column} runs past midnight, so the times from {cell} on count as the next day’s."),
            _("Count on past midnight"),
        )
        as_written = (
            _("{column} starts again from 0 at midnight, before {cell}."),
            _("Start again at midnight"),
        )
    cell = quoted(raw.texts[codes[fall + 1]])
    is_wrapped = times[fall] - times[fall + 1] >= 0.75 * hours
    if is_wrapped and doubts.choose(kind, True, onwards, as_written, cell=cell):
        values[np.unique(codes[fall + 1 :])] += hours * hour
