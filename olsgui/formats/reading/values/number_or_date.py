"""Columns that can be numbers or dates: 3/29 or 2/3, 2011-12, and 202310."""

import re
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from olsgui.document.cells import Cell, cell_text
from olsgui.document.cells.dates import LIKELY_YEARS, DateFields, Wholes, date_form
from olsgui.document.cells.numbers import is_season
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.types import quoted
from olsgui.formats.reading.values.dates import DateReader
from olsgui.formats.reading.values.doubts import ColumnDoubts
from olsgui.i18n import _
from olsgui.model.types import Floats

_PAIR = re.compile(r"(\d\d?)/(\d\d?)")
_USUAL_DENOMINATORS = {2, 3, 4, 5, 6, 8, 10, 12, 16, 20}
_NAMES_A_DATE = re.compile(
    r"(?<![a-z])(?:dates?|day|month|mon|period|time|timestamp|dt|ymd?|yearmo\w*|datum|tag|monat|"
    r"mois|jour|fecha|mes|mês|data|mese|tarih|дата|месяц)(?![a-z])|yyyy|date$|日期|年月|日付|月份|时间|날짜|일자|시점"
)


class _Compact(NamedTuple):
    form: str  # with its marks put back
    times: int = 1  # what makes a whole number with that many digits
    first_year: int = 1850

    def numbers(self, values: Floats) -> Floats:
        """The whole numbers that start with a year, and 0 for the rest."""
        year = 10.0 ** (self.form.count("0") - 4) / self.times
        fits = (values >= self.first_year * year) & (values < LIKELY_YEARS[1] * year)
        numbers = np.where(fits, values, 0) * self.times
        return np.where(np.abs(numbers - np.rint(numbers)) < 1e-6, np.rint(numbers), 0)

    def days(self, values: Floats) -> Floats:
        wholes, count = self.numbers(values).astype(np.int64), self.form.count

        def digits(start: int, end: int) -> Wholes:
            return wholes // 10 ** count("0", end) % 10 ** count("0", start, end)

        form = date_form(self.form)
        assert form
        return DateFields.of(form, digits, {}).likeliest_days(False)


_COMPACT = (
    _Compact("0000-00-00"),
    _Compact("0000-00"),
    _Compact("0000-00", 100),  # 2024.03
    _Compact("0000-00-00T00:00"),
    _Compact("0000-00-00T00:00:00"),
    _Compact("0000-00-00T00:00", 100, 1950),  # to the hour; Unix times start with 17 or 18
    _Compact("0000-000"),
)
_ENOUGH_TO_BE_SURE = 8
_LEAST_SHARE = 0.85
_SAMPLE = 200


def are_seasons(raw: RawColumn) -> bool:
    """2010-11 and 2011-12 would be months too."""
    texts = [text for text in raw.texts[:_SAMPLE] if text[:1].isdigit()]
    return len(texts) > 1 and all(map(is_season, texts))


def pairs_are_dates(raw: RawColumn, dates: DateReader, doubts: ColumnDoubts) -> bool:
    """For a column all of whose values are like 3/29."""
    found = [pair for pair in map(_PAIR.fullmatch, raw.texts[:_SAMPLE]) if pair and int(pair[2])]
    if not found:
        return True
    pairs = [(int(pair[1]), int(pair[2])) for pair in found]
    is_padded = any(field[0] == "0" for pair in found for field in pair.groups())
    are_usual = all(top < bottom and bottom in _USUAL_DENOMINATORS for top, bottom in pairs)
    are_reduced = all(Fraction(top, bottom).denominator == bottom for top, bottom in pairs)
    steps = [dates.steps(dates.trial(order)) % 366 for order in (False, True)]
    series = [each for each in steps if len(each) == len(pairs) - 1 > 1 and each.max() <= 31]
    is_even = any(each.min() == each.max() for each in series)
    is_one_scale = len({bottom for _top, bottom in pairs}) == 1  # marks out of 10
    is_likely = is_padded or not (
        are_usual or ((are_reduced or is_one_scale) and not series and max(map(max, pairs)) <= 20)
    )
    return (is_likely or is_even) and doubts.choose(
        "no-year",
        is_likely or (len(pairs) > 5 and not are_reduced and not is_one_scale),
        (_("In {column}, {cell} was read as a date, though it has no year."), _("Read as dates")),
        (_("In {column}, {cell} was read as a fraction."), _("Read as fractions")),
        cell=quoted(found[0][0]),
    )


def compact_dates(values: Floats, is_expected: bool, doubts: ColumnDoubts) -> Floats | None:
    """Numbers such as 20231229 as days, where the name or the run of values shows them to be."""
    head = values[:_SAMPLE]
    head = head[~np.isnan(head)]
    for compact in _COMPACT if len(head) and head.max() > LIKELY_YEARS[0] else ():
        least = _LEAST_SHARE * len(head)
        if np.count_nonzero(compact.numbers(head)) < least:
            continue
        if np.count_nonzero(~np.isnan(compact.days(head))) < least:
            continue
        days, length = compact.days(values), compact.form.count("0")
        is_date = ~np.isnan(days)
        if is_date.sum() < _LEAST_SHARE * np.count_nonzero(~np.isnan(values)):
            continue
        is_named = is_expected or _NAMES_A_DATE.search(doubts.name.casefold())
        if is_named or _run_shows_dates(values[is_date], days[is_date], length, doubts):
            return days
    return None


def _run_shows_dates(values: Floats, days: Floats, length: int, doubts: ColumnDoubts) -> bool:
    """Prices or serial numbers would not jump from 202312 to 202401, or keep to real dates."""
    numbers, steps = np.unique(values), np.diff(np.unique(days))
    is_even = len(steps) > 1 and steps.max() <= 1.2 * steps.min()
    jumps = len(steps) > 1 and np.diff(numbers).max() > 5 * np.diff(numbers).min()
    if length == 7:  # a third of all such numbers are real days
        return bool(is_even and jumps)
    if (is_even and jumps) or (len(numbers) >= _ENOUGH_TO_BE_SURE and jumps):
        return True
    return (is_even or length > 6) and doubts.choose(
        "compact-dates",
        length > 6,
        (_("In {column}, {cell} was read as the date {date}."), _("Read as dates")),
        (
            _("In {column}, {cell} was read as a number, not as the date {date}."),
            _("Read as numbers"),
        ),
        cell=cell_text(Cell(float(values[0]))),
        date=cell_text(Cell(float(days[0]), is_date=True)),
    )
