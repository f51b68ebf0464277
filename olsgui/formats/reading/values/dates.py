"""A column's texts as dates: the order of day and month, the century, and a missing year."""

from collections import Counter
from dataclasses import fields, replace
from datetime import date
from functools import partial

import numpy as np
from numpy.typing import NDArray

from olsgui.document.cells import moment_of
from olsgui.document.cells.dates import (
    ABSENT,
    LAST_SHORT_YEAR,
    LEAP_YEAR,
    DateFields,
    DateForm,
    Wholes,
    date_form,
    full_years,
    month_languages,
)
from olsgui.document.cells.words import best_language
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.pool import in_parts
from olsgui.formats.reading.types import quoted
from olsgui.formats.reading.values.digit_templates import TemplateGroup, digits_of
from olsgui.formats.reading.values.doubts import ColumnDoubts
from olsgui.i18n import _
from olsgui.model.types import Bools, Floats

_TEMPLATES_TRIED, _MOST_TEMPLATES = 50, 50_000
_HALF_A_YEAR = 183
_YEARS_AHEAD = 10


class DateReader:
    """`existing` are the dates of the column that these cells go into, if it has any."""

    def __init__(
        self, raw: RawColumn, groups: list[TemplateGroup], existing: Floats, doubts: ColumnDoubts
    ) -> None:
        self._raw, self._existing = raw, existing
        if not (len(existing) or any(group.template == "01.1111" for group in groups)):
            groups = [
                group for group in groups if group.template != "11.1111"
            ]  # a month only beside 03.2020
        is_dated = any(date_form(group.template) for group in groups[:_TEMPLATES_TRIED])
        found = ((g, date_form(g.template)) for g in groups[: _MOST_TEMPLATES * is_dated])
        self._forms = {group: form for group, form in found if form}
        self.count = 0
        if self._forms:
            self._fields = _fields(raw, self._forms)
            if self._years_come_first(doubts):
                parts, none = self._fields, np.full_like(self._fields.first, ABSENT)
                self._fields = replace(
                    parts, yy=parts.first, month=parts.next, day=parts.yy, first=none, next=none
                )
            if self._days_are_years(doubts):
                parts = self._fields
                self._fields = replace(parts, yy=parts.day, day=np.ones_like(parts.day))
            self._fits = {order: ~np.isnan(self.trial(order)) for order in (False, True)}
            self.count = int(raw.counts[self._fits[False] | self._fits[True]].sum())

    @property
    def are_pairs(self) -> bool:
        """Whether all are like 3/29, which could be fractions."""
        return all("first" in f.spans and not f.has_year for f in self._forms.values())

    def votes(self) -> Counter[bool]:
        """For each value of `day_first`, how many cells make sense only with it."""
        counts, fits = self._raw.counts, self._fits
        return +Counter(
            {order: int(counts[fits[order] & ~fits[not order]].sum()) for order in fits}
        )

    def doubtful(self) -> list[int]:
        """The codes of texts such as 03/04/2024, which are two different dates."""
        differ = self._fields.first != self._fields.next
        return np.flatnonzero(differ & self._fits[False] & self._fits[True]).tolist()

    def trial(self, day_first: bool) -> Floats:
        """Each text's date with no look at the others: enough to see which are dates."""
        return self._fields.likeliest_days(day_first)

    def steps(self, days: Floats) -> Floats:
        """From each text to the next, in the order in which they first appear."""
        return np.diff(days[~np.isnan(days)])

    def read(self, day_first: bool, doubts: ColumnDoubts) -> Floats:
        parts = self._with_either_settled(doubts)
        month, day = parts.month_and_day(day_first)
        is_real = self._fits[day_first]
        years = parts.year
        if (is_short := (parts.yy != ABSENT) & is_real).any():
            last = self._last_year(parts.yy[is_short], years[(years != ABSENT) & is_real], doubts)
            years = np.where(is_short, full_years(parts.yy, last), years)
        if any(form.word("east") or form.word("zone") for form in self._forms.values()):
            doubts.summary.append(_("times in UTC"))
        month = self._months_of_periods(years[is_real], month, doubts)
        lacks_year = (years == ABSENT) & is_real
        if 2 * self._raw.counts[lacks_year].sum() > self.count:
            return self._without_years(parts, years, (month, day), lacks_year, doubts)
        return parts.days(years, month, day)

    def _years_come_first(self, doubts: ColumnDoubts) -> bool:
        """As in 24/01/31, where the days of a series would otherwise be years apart."""
        if not all({"first", "yy"} <= form.spans.keys() for form in self._forms.values()):
            return False
        codes = np.concatenate([group.codes for group in self._forms])
        parts = self._fields
        years = full_years(parts.first, LAST_SHORT_YEAR)
        days = parts.days(years, parts.next, parts.yy)[codes]
        if len(codes) < 3 or np.isnan(days).any() or years[codes].max() > date.today().year:
            return False
        usual = [self.trial(order)[codes] for order in (False, True)]
        spans = [np.ptp(each) for each in usual if not np.isnan(each).any()]
        if not spans:
            return True
        is_yearly = np.ptp(parts.first[codes]) == np.ptp(parts.next[codes]) == 0
        if 5 * np.ptp(days) > min(spans) or (is_yearly and not 12 < parts.first[codes[0]] < 28):
            return False
        return doubts.choose(
            "year-first",
            not is_yearly,
            (_("In {column}, {cell} was read with the year first."), _("Year first")),
            (_("In {column}, {cell} was read with the year last."), _("Year last")),
            cell=quoted(self._raw.texts[codes.min()]),
        )

    def _days_are_years(self, doubts: ColumnDoubts) -> bool:
        """As in 21-Nov, 21-Dec, 22-Jan, which are a run of months only with the year first."""
        forms = self._forms.values()
        if not all(f.spans.keys() == {"day", "name"} and f.spans["day"] == (0, 2) for f in forms):
            return False
        codes = np.concatenate([group.codes for group in self._forms])
        numbers = self._fields.day[codes]
        months = np.unique(12 * full_years(numbers, LAST_SHORT_YEAR) + self._fields.month[codes])
        if len(months) < 3 or np.diff(months).max() > 3:
            return False
        return bool(numbers.max() > 31) or not doubts.choose(
            "day-or-year",
            bool(np.ptp(numbers) == 0),
            (_("In {column}, {cell} was read as a month and a day."), _("Month and day")),
            (_("In {column}, {cell} was read as a month and a year."), _("Month and year")),
            cell=quoted(self._raw.texts[codes.min()]),
        )

    def _with_either_settled(self, doubts: ColumnDoubts) -> DateFields:
        """Nov-23 is a month, as in Excel, and Nov 23 a day, unless the column shows better."""
        parts = self._fields
        has_either = parts.either != ABSENT
        if not has_either.any():
            return parts
        as_years = replace(parts, yy=np.maximum(parts.yy, parts.either))
        as_days = replace(parts, day=np.where(has_either, parts.either, parts.day))
        days = as_days.days(np.full_like(parts.year, LEAP_YEAR), as_days.month, as_days.day)
        if np.isnan(days[has_either]).any():
            return as_years
        forms = self._forms.values()
        if any("either" not in form.spans for form in forms):
            return (
                as_years if any("either" not in f.spans and f.has_year for f in forms) else as_days
            )
        if not all(form.has_year for form in forms):
            months = np.abs(self.steps(self.trial(False)))
            return as_years if len(months) > 1 and months.max() <= 92 else as_days
        steps = self.steps(days) % 366
        if len(steps) < 2 or steps.max() > 7:
            return as_years
        is_day = doubts.choose(
            "day-or-year",
            len(set(parts.month[has_either].tolist())) > 1 or len(steps) > 20,
            (_("In {column}, {cell} was read as a month and a day."), _("Month and day")),
            (_("In {column}, {cell} was read as a month and a year."), _("Month and year")),
            cell=quoted(self._raw.texts[int(has_either.argmax())]),
        )
        return as_days if is_day else as_years

    def _months_of_periods(self, years: Wholes, month: Wholes, doubts: ColumnDoubts) -> Wholes:
        """2023-1 to 2023-4 and then 2024-1 are quarters, and with only 1 and 2, half-years."""
        forms = self._forms.values()
        if not all(f.spans.keys() == {"year", "month"} and len(f.text) == 6 for f in forms):
            return month
        periods = set(month[self._fits[False]].tolist())
        if periods not in ({1, 2}, {1, 2, 3, 4}) or len(set(years.tolist())) < 2:
            return month
        are_periods = doubts.choose(
            "periods",
            True,
            (_("In {column}, each year was read as {count} equal periods."), _("Read as periods")),
            (_("In {column}, the numbers 1 to {count} were read as months."), _("Read as months")),
            count=len(periods),
        )
        return (month - 1) * (12 // len(periods)) + 1 if are_periods else month

    def _last_year(self, short: Wholes, full: Wholes, doubts: ColumnDoubts) -> int:
        """The latest year that two digits mean here, such that the column is one run of years."""
        if len(full) or len(self._existing):
            return 49 + (int(np.median(full)) if len(full) else moment_of(self._existing[-1]).year)
        years = np.unique(full_years(short, LAST_SHORT_YEAR))
        gaps = np.diff(years, append=years[0] + 100)
        usual, cut = int(years[-1]), int(years[gaps.argmax()])
        if cut != usual and 10 * gaps[-1] <= gaps.max():
            return cut
        is_cut_likelier = 3 * gaps[-1] < gaps.max()
        if usual <= date.today().year + _YEARS_AHEAD and not is_cut_likelier:
            return usual
        other = usual - 100 if cut == usual else cut
        other_years = full_years(years % 100, other)
        is_earlier = doubts.choose(
            "century",
            bool(is_cut_likelier),
            (_("The years in {column} were read as {early} to {other}."), _("{early} to {other}")),
            (_("The years in {column} were read as {first} to {last}."), _("{first} to {last}")),
            **{"early": other_years.min(), "other": other, "first": years[0], "last": usual},
        )
        return other if is_earlier else usual

    def _without_years(
        self,
        parts: DateFields,
        years: Wholes,
        month_and_day: tuple[Wholes, Wholes],
        lacks_year: Bools,
        doubts: ColumnDoubts,
    ) -> Floats:
        """They start in a recent year that suits them, and a series runs on into the next."""
        codes = self._raw.codes[self._raw.text_rows]
        codes = codes[lacks_year[codes]]
        days = parts.days(np.full_like(years, LEAP_YEAR), *month_and_day)
        steps = np.diff(days[codes])
        later = np.zeros_like(years)
        for sign in (1, -1):
            turns = np.flatnonzero(sign * steps < 0)
            is_new_year = len(turns) == 1 and abs(steps[turns[0]]) > _HALF_A_YEAR
            if is_new_year and sign * (days[codes[0]] - days[codes[-1]]) > 0 and not later.any():
                later[codes[turns[0] + 1 :] if sign > 0 else codes[: turns[0] + 1]] = 1
        if len(self._existing):  # each goes in the year that puts it nearest the last one
            last = self._existing[-1]
            gaps = parts.days(np.full_like(years, moment_of(last).year), *month_and_day) - last
            later = -np.rint(np.nan_to_num(gaps) / 365).astype(np.int64)
            starts = [moment_of(last).year]
        else:
            starts = [date.today().year - back for back in range(1, 9)]
            starts.sort(key=lambda year: any((year + n) % 4 == 0 for n in {0, later.max()}))
        for start in starts:
            days = parts.days(np.where(lacks_year, start + later, years), *month_and_day)
            if not np.isnan(days[lacks_year]).any():
                break
        doubts.summary.append(_("dates with no year put in {year}").format(year=start))
        return days


def _fields(raw: RawColumn, forms: dict[TemplateGroup, DateForm]) -> DateFields:
    """The year, month, day and so on of each of the column's texts."""
    months = best_language(month_languages(), Counter(form.month_word for form in forms.values()))
    size = len(raw.texts)
    arrays = {field.name: np.full(size, ABSENT, np.int32) for field in fields(DateFields)}
    whole = DateFields(**arrays | {"shift": np.full(size, np.nan)})  # type: ignore[arg-type]
    for group, form in forms.items():
        for codes in in_parts(group.codes.tolist()):
            digits = digits_of([raw.texts[code] for code in codes])
            part, places = DateFields.of(form, partial(_number_at, digits), months), np.array(codes)
            for field in fields(DateFields):
                getattr(whole, field.name)[places] = getattr(part, field.name)
    return whole


def _number_at(digits: NDArray[np.int8], start: int, end: int) -> Wholes:
    number = np.zeros(len(digits), np.int64)
    for place in range(start, end):
        number = 10 * number + digits[:, place]
    return number
