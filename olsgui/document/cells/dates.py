"""The forms of dates, and the arithmetic that turns their fields into days.

A form looks only at where the digits are, so one match serves every cell of the same shape.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from olsgui.document.cells.cell import MICROSECONDS_A_DAY, PLAIN, Cell, Locale
from olsgui.document.cells.words import Vocabulary, locale_data, merged, word_key
from olsgui.model.types import Floats

Wholes = NDArray[np.int64]

ABSENT = -1
LEAP_YEAR = 2000
LAST_SHORT_YEAR = 2049  # the latest that two digits mean, where nothing shows the century
LIKELY_YEARS = (1700, 2100)
_LONGEST_DATE = 70
_BUDDHIST_ERA = 543  # Thailand writes 29/2/2567 for a day in 2024
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "民國": 1911, "民国": 1911}
_ZONES = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "JST": 9, "KST": 9},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
_AFTERNOON = ("p", "P", "下午", "午後", "오후")
_MORE_MONTHS = {"sept": 9, "mrz": 3, "maerz": 3, "fevrier": 2, "fev": 2, "aout": 8, "decembre": 12}
# Months in some language, but "Set 1" and "Gen 12" are labels.
_WORDS_TOO = ("set", "gen", "out", "pro", "ago", "led", "mag", "lip", "tra")
_PLAIN_FORMS = str.maketrans("０１２３４５６７８９／－．：–\u00a0\u202f", "0123456789/-.:-  ")

_WORD = r"[^\s0-9,./:'’-]{2,12}"
_PIECES = {
    "year": r"(?P<year>\d{4})",
    "yy": r"(?P<yy>\d\d)",
    "anyyear": r"(?:(?P<year>\d{4})|['’]?(?P<yy>\d\d))(?: ?(?:г|р|r|года|року)\.?)?",
    "month": r"(?P<month>\d\d?)",
    "day": r"(?P<day>\d\d?)",
    "nth": r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?",
    "name": rf"(?P<name>{_WORD})\.?",
    "pair": r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<next>\d\d?)",
    "of": r"(?: de | of |,? |[-/])",
}
# `first` and `next` are a day and a month in either order; `either` is a day or a year.
_DAYS = (
    r"{year}(?P<mark>[-/.:_]) ?{month}(?P=mark) ?{day}\.?",
    r"{pair}(?P=mark) ?{year}\.?",
    r"(?!\d\.|\d\d\.\d\.|\d-|\d\d-\d-){pair}(?P=mark){yy}",
    r"{nth}{of}?{name}{of}?{anyyear}",
    r"{name}[-/ ]{nth}(?:,? |[-/,]){anyyear}",
    r"{year}\.?[-/ ]{name}[-/ ]{nth}",
    r"{year}(?P<month>\d\d)(?P<day>\d\d)(?=[T _-]\d)",
    r"(?:{year}|(?P<era>{eras}) ?(?P<reign>\d\d?\d?))"
    r" ?[年년] ?{month} ?[月월](?: ?{day} ?[日일号])?",
    r"{year}-?W(?P<week>\d\d?)(?:-?(?P<weekday>\d))?",
    r"{year}-(?P<ordinal>\d\d\d)",
    r"{month} ?[月월] ?{day} ?[日일号]",
    r"{nth}{of}?{name}",
    r"{name} (?!\d\d$){nth}",
    r"(?P<first>\d\d?)(?:/|\.(?=\d\d?\.))(?P<next>\d\d?)\.?",
)
_PERIODS = (
    r"{year}(?:[-/:]|[- ]?[Mm]){month}",
    r"{month}(?:[-/]|(?<=\d\d)\.){year}",
    r"{name}{of}?{year}(?: ?[гр]\.?)?",
    r"{name} ?['’]{yy}",
    r"{name}[-/ ]?(?P<either>\d\d)",
    r"{name}-{day}",
    r"{year}\.?[-/ ]?{name}",
    r"{year}[-/: ]?[QqKT](?P<quarter>\d|0\d)",
    r"{year} ?[年년] ?第?(?P<quarter>\d) ?(?:季度|四半期|분기|/4)",
    r"[QqT](?P<quarter>\d)[-/ ]{anyyear}",
    r"(?P<quarter>\d)[QT][-/ ]?{anyyear}",
    r"(?P<quarter>\d)(?:st|nd|rd|th|\.) (?:[Qq]uarter|Quartal|Qtr),? {year}",
    r"{year}[- ]?[HS](?P<half>\d)",
    r"H(?P<half>\d)[- ]{year}",
    r"(?:W|KW|Week) ?(?P<week>\d\d?)[-/ ]{year}",
)
_TIME = (
    r"(?P<early>[上下]午|午[前後]|오[전후])? ?(?P<hour>\d\d?)"
    r"(?:(?:[:.h時时시-] ?|(?<=[T _-]\d\d))(?P<minute>\d\d)[分분]?"
    r"(?:[:. -]?(?P<second>\d\d)[秒초]?(?:[.,:](?P<part>\d{1,9}))?)?|(?= ?[AaPp])|(?<=T\d\d))"
    r"(?: ?(?P<late>[AaPp])\.? ?[Mm]\.?| Uhr)?"
)
_ZONE = (
    rf" ?(?P<zone>{'|'.join(_ZONES)})?"
    r"(?:(?P<east>[-+])(?P<zone_hour>\d\d?)(?::?(?P<zone_minute>\d\d))?)?"
)
_AFTER_DAY = rf"(?:(?:,? +|[T_:-]| at |(?<=[日일])){_TIME}{_ZONE})?"
_CTIME = rf"{_PIECES['name']} +{_PIECES['day']} {_TIME}{_ZONE} {_PIECES['year']}"
_WEEKDAY = re.compile(rf"({_WORD}(?:-feira)?)\.?,? +")
_LOOKS_DATED = re.compile(r"\d+\D|\D+\d")


@cache
def _forms() -> list[re.Pattern[str]]:
    pieces = _PIECES | {"eras": "|".join(ERAS)}

    def filled(form: str) -> str:
        return re.sub(r"\{([a-z]+)\}", lambda piece: pieces[piece[1]], form)

    # The time is matched apart from the day, so that its pattern is compiled once.
    return [re.compile(filled(form), re.ASCII) for form in (*_DAYS, *_PERIODS)]


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)


@cache
def month_languages() -> list[Vocabulary]:
    return [*locale_data()["months"], _MORE_MONTHS]


@cache
def _months() -> Vocabulary:
    return merged(month_languages())


def month_number(word: str) -> int:
    """From 1, or 0 for a word that is no month."""
    return _months().get(word_key(word), 0)


@dataclass(frozen=True)
class DateForm:
    """Where a text has each field, and the words in it."""

    spans: dict[str, tuple[int, int]]
    text: str

    def word(self, field: str) -> str:
        return self.text[slice(*self.spans.get(field, (0, 0)))]

    @property
    def month_word(self) -> str:
        return word_key(self.word("name"))

    @property
    def has_year(self) -> bool:
        """By itself, Nov-23 has one and Nov 23 has none."""
        is_month = "either" in self.spans and " " not in self.text
        return is_month or not self.spans.keys().isdisjoint(("year", "yy", "reign"))


@lru_cache(maxsize=4096)
def date_form(text: str) -> DateForm | None:
    if len(text) > _LONGEST_DATE or not _LOOKS_DATED.match(text):
        return None
    text = text.translate(_PLAIN_FORMS)
    weekday = _WEEKDAY.match(text)
    is_weekday = weekday and word_key(weekday[1]) in locale_data()["weekdays"]
    for start in [0, weekday.end()] if weekday and is_weekday else [0]:
        if form := _form_from(text, start):
            return form
    return None


def _form_from(text: str, start: int) -> DateForm | None:
    for index, pattern in enumerate(_forms()):
        matches = [pattern.fullmatch(text, start)]
        if not matches[0] and index < len(_DAYS) and (day := pattern.match(text, start)):
            matches = [day, _pattern(_AFTER_DAY).fullmatch(text, day.end())]
        if form := _form_of(matches, text):
            return form
    return _form_of([_pattern(_CTIME).fullmatch(text, start)], text) if ":" in text else None


def _form_of(matches: list[re.Match[str] | None], text: str) -> DateForm | None:
    if not all(matches):
        return None
    spans = {name: m.span(name) for m in matches if m for name, g in m.groupdict().items() if g}
    form = DateForm(spans, text)
    if form.month_word in _WORDS_TOO and "-" not in text and not {"year", "yy"} & spans.keys():
        return None
    return form if "name" not in spans or form.month_word in _months() else None


@dataclass(frozen=True, eq=False)
class DateFields:
    """The fields of many dates. `shift` is microseconds to add to the day, or NaN if invalid."""

    year: Wholes
    yy: Wholes
    month: Wholes
    day: Wholes
    first: Wholes
    next: Wholes
    either: Wholes
    shift: Floats

    @classmethod
    def of(
        cls, form: DateForm, digits: Callable[[int, int], Wholes], months: Mapping[str, int]
    ) -> Self:
        """`digits(start, end)` gives the number that each text has there."""
        zero = digits(0, 0)

        def field(name: str, otherwise: int = ABSENT) -> Wholes:
            return digits(*form.spans[name]) if name in form.spans else zero + otherwise

        year, month = field("year"), field("month", 1)
        if era := form.word("era"):
            year = field("reign") + ERAS[era]
        if "first" in form.spans:
            year = np.where((year > 2450) & (year < 2650), year - _BUDDHIST_ERA, year)
        if word := form.month_word:
            month = zero + months.get(word, _months()[word])
        month += 3 * (field("quarter", 1) - 1) + 6 * (field("half", 1) - 1)
        days = field("ordinal", 1) - 1
        is_leap = ~np.isnan(calendar_days(year, zero + 2, zero + 29))
        is_real = (days >= 0) & (days < 365 + is_leap)
        if "week" in form.spans:  # ISO's first week is the one with 4 January
            week, weekday = field("week"), field("weekday", 1)
            fourth = np.nan_to_num(calendar_days(year, zero + 1, zero + 4)).astype(np.int64)
            days = 3 - (fourth + 3) % 7 + 7 * (week - 1) + weekday - 1
            is_real = (week >= 1) & (week <= 53) & (weekday >= 1) & (weekday <= 7)
        if "year" in form.spans and form.spans.keys().isdisjoint(("day", "first", "name")):
            is_real &= (year >= LIKELY_YEARS[0]) & (year <= LIKELY_YEARS[1])  # 1/4000 is no month
        shift = np.where(is_real, days * MICROSECONDS_A_DAY + _time(form, field), np.nan)
        others = (field("day", 1), field("first"), field("next"), field("either"))
        return cls(year, field("yy"), month, *others, shift)

    def month_and_day(self, day_first: bool) -> tuple[Wholes, Wholes]:
        month, day = (self.next, self.first) if day_first else (self.first, self.next)
        is_pair = self.first != ABSENT
        return np.where(is_pair, month, self.month), np.where(is_pair, day, self.day)

    def likeliest_days(self, day_first: bool) -> Floats:
        """Read each date by itself. One without a year goes into a leap year."""
        short = np.maximum(self.yy, self.either)
        years = np.where(short == ABSENT, self.year, full_years(short, LAST_SHORT_YEAR))
        return self.days(
            np.where(years == ABSENT, LEAP_YEAR, years), *self.month_and_day(day_first)
        )

    def days(self, years: Wholes, month: Wholes, day: Wholes) -> Floats:
        return (
            calendar_days(years, month, day) * MICROSECONDS_A_DAY + self.shift
        ) / MICROSECONDS_A_DAY


def _time(form: DateForm, field: Callable[[str, int], Wholes]) -> Floats:
    """In microseconds after midnight, UTC."""
    hour, minute, second = field("hour", 0), field("minute", 0), field("second", 0)
    is_real = (minute < 60) & (second <= 60) & (hour * 3600 + minute * 60 + second <= 86_400)
    if half := form.word("late") or form.word("early"):
        hour = hour % 12 + 12 * (half in _AFTERNOON)
    east = (field("zone_hour", 0) * 60 + field("zone_minute", 0)) * (
        1 - 2 * (form.word("east") == "-")
    )
    minutes = (hour - _ZONES.get(form.word("zone"), 0)) * 60 + minute - east
    part = np.rint(field("part", 0) * 10.0 ** (6 - len(form.word("part"))))
    return np.where(is_real, (minutes * 60 + second) * 1e6 + part, np.nan)


def calendar_days(year: Wholes, month: Wholes, day: Wholes) -> Floats:
    """Since 1970, or NaN where there is no such date."""
    months = (year.astype(np.int64) - 1970) * 12 + month - 1
    start, end = ((months + n).astype("M8[M]").astype("M8[D]").astype(np.int64) for n in (0, 1))
    is_real = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    return np.where(is_real, start + day - 1, np.nan)


def full_years(short: Wholes, last: int) -> Wholes:
    return last - (last - short) % 100


def single_fields(form: DateForm) -> DateFields:
    def digits(start: int, end: int) -> Wholes:
        return np.array([int(form.text[start:end] or 0)], np.int64)

    return DateFields.of(form, digits, {})


def parse_date(text: str, locale: Locale = PLAIN) -> Cell | None:
    """Read any form that has a year, with 03/04/2024 in the locale's order."""
    form = date_form(text.strip())
    if not form or not form.has_year:
        return None
    days = float(single_fields(form).likeliest_days(locale.day_first)[0])
    return Cell(days, is_date=True) if days == days else None
