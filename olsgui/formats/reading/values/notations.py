"""Notations that only a whole column shows, such as 2022.4 for a quarter or 8.45 for a time.

Their cells are rewritten in a form that is clear by itself, and then read like any others.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from olsgui.document.cells.dates import date_form, month_number, single_fields
from olsgui.document.cells.measure import unit_in_name
from olsgui.document.cells.numbers import parse_quantity
from olsgui.document.cells.units import is_known
from olsgui.formats.reading.forms import is_missing
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.pool import Pool
from olsgui.formats.reading.types import quoted
from olsgui.formats.reading.values.doubts import ColumnDoubts
from olsgui.i18n import _

_Cell = str | float

_SAMPLE = 60
_SHORTEST_RUN = 6


def _is_even_only_rewritten(cells: list[str], rewritten: list[str]) -> bool:
    """Whether the cells jump as numbers, as from 2022.4 to 2023.1, but not once rewritten."""
    if len(cells) < _SHORTEST_RUN:
        return False
    before = np.abs(np.diff([float(cell) for cell in cells]))
    after = np.diff([_value(text) for text in rewritten])
    is_even = after.min() * after.max() > 0 and np.ptp(after) <= 0.2 * np.abs(after).min()
    return bool(is_even and before.max() > 2 * before.min())


def _value(text: str) -> float:
    if form := date_form(text):
        return float(single_fields(form).likeliest_days(True)[0])
    found = parse_quantity(text)
    return found.number.value if found else np.nan


def _has_both_signs(cells: list[str], rewritten: list[str]) -> bool:
    return len({text[0] == "-" for text in rewritten}) == 2


@dataclass(frozen=True)
class _Notation:
    cell: str  # a pattern that all the cells match
    rewritten: str  # with the pattern's groups as \1 and so on; one called minus gives a sign
    sure_names: str = ""  # a pattern for the column names that settle it
    possible_names: str = ".*"  # for those under which the cells may show it, with a doubt
    is_shown: Callable[[list[str], list[str]], bool] = _is_even_only_rewritten
    number_format: str = ".15g"  # restores the zeros of a cell that is held as a number
    signs: str = ""  # if any, one of them must occur, since plain numbers match `cell` too

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.cell, re.ASCII)

    def text_of(self, cell: _Cell) -> str:
        if isinstance(cell, str):
            return cell
        text = format(cell, self.number_format)
        return text if float(text) == cell else repr(cell)

    def rewrite(self, text: str) -> str:
        match = self.pattern.fullmatch(text)
        if not match:
            return text
        return "-" * bool(match.groupdict().get("minus")) + match.expand(self.rewritten)


_YEAR, _DAY, _MONTH = r"((?:19|20)\d\d)", r"(0?[1-9]|[12]\d|3[01])", r"(0[1-9]|1[0-2])"
_HOUR, _MINUTE, _NUMBER = r"([01]?\d|2[0-4])", r"([0-5]\d)", r"(\d[\d.,]*)"
_DATE = "dates?|datum|fecha|tarih|дата|.*(?:日期|日付|날짜)"
_CLOCK = r"uhrzeit|clock time|time of day|hh\.?mm|klo|.*(?:时刻|時刻)"
_TIME = f"time|clock|zeit|heure|hora|ora|tijd|tid|{_CLOCK}"
_NOTATIONS = (
    _Notation(
        rf"{_YEAR}\.?([1-4])", r"\1Q\2", "quarter|qtr|quartal|trimestre|.*(?:季度|四半期|분기)"
    ),
    _Notation(
        rf"{_YEAR}(0[1-9]|[1-4]\d|5[0-3])",
        r"\1-W\2",
        "(?:year|iso|epi)?week|kw|woche|semaine|semana",
    ),
    _Notation(
        rf"(0?[1-9]|1[0-2])\.{_YEAR}",
        r"\1/\2",
        f"month|monat|mois|mes|{_DATE}",
        number_format=".4f",
    ),
    _Notation(rf"{_DAY}([0-3]\d){_YEAR}", r"\1/\2/\3", _DATE),
    _Notation(rf"{_DAY}\.{_MONTH}", r"\1.\2.", _DATE, number_format=".2f"),
    _Notation(r"(0?[1-9]|1[0-2])\.(?!00)([0-3]\d)", r"\2.\1.", _DATE, _DATE, number_format=".2f"),
    _Notation(rf"{_HOUR}\.{_MINUTE}", r"\1:\2 h", _CLOCK, _TIME, number_format=".2f"),
    _Notation(rf"{_HOUR}{_MINUTE}", r"\1:\2 h", _CLOCK, _TIME, number_format="04g"),
    _Notation(r"(\d)(?:\.(\d|1[01]))?", "\\1'0\\2\"", r"ft\.in", r"ft\.in"),
    _Notation(
        rf"{_NUMBER} ?°? ?(?:N|(?P<minus>S))", r"\1", "lat|latitude", is_shown=_has_both_signs
    ),
    _Notation(
        rf"{_NUMBER} ?°? ?(?:E|(?P<minus>W))", r"\1", "lon|long|longitude", is_shown=_has_both_signs
    ),
    # Japanese accounts
    _Notation(rf"(?P<minus>[▲△])? ?{_NUMBER}", r"\2", is_shown=_has_both_signs, signs="▲△"),
    _Notation(r"(\d+)(?P<minus>-)?", r"\1", is_shown=_has_both_signs, signs="-"),  # ledgers
    _Notation(r"\['?([\d.]+)'?\]", r"\1", ".*"),  # a list of one, as scrapers leave it
)


def rewritten(raw: RawColumn, doubts: ColumnDoubts) -> RawColumn:
    """The column itself where it is in none of the notations, or its name states a unit."""
    sample, unit = _sample(raw), unit_in_name(doubts.name, {})
    if not sample or (unit and is_known(unit)):
        return raw
    letters = set("".join(cell for cell in sample if isinstance(cell, str)))
    notations = tuple(n for n in _NOTATIONS if not n.signs or letters.intersection(n.signs))
    for cell in sample:
        notations = tuple(n for n in notations if n.pattern.fullmatch(n.text_of(cell)))
        if not notations:
            break
    for notation in notations:
        cells = list(map(notation.text_of, sample))
        clear = list(map(notation.rewrite, cells))
        # A workbook's 8.5 may be 8.50 on the clock or half past, whatever the name says.
        has_lost_zeros = cells != sample and notation.number_format.endswith("f")
        if (_is_named(doubts.name, notation.sure_names) and not has_lost_zeros) or (
            _is_named(doubts.name, notation.possible_names)
            and notation.is_shown(cells, clear)
            and _choose(doubts, cells, clear)
        ):
            return _with_texts(raw, notation)
    return _with_month_numbers(raw, sample, doubts)


def _with_month_numbers(raw: RawColumn, sample: list[_Cell], doubts: ColumnDoubts) -> RawColumn:
    """Names of months that follow each other, once each, are a series and not categories."""
    names = list(takewhile(month_number, map(str, sample)))
    if not 3 <= len(names) == len(sample) == raw.filled_count:
        return raw
    months = [month_number(name) for name in names]
    numbers = [str(months[0] + place) for place in range(len(months))]
    if (np.diff(months) % 12 != 1).any() or not _choose(doubts, names, numbers):
        return raw
    by_name = dict(zip(names, numbers, strict=True))
    return RawColumn(raw.numbers, raw.codes, [by_name.get(text, text) for text in raw.texts])


def _sample(raw: RawColumn) -> list[_Cell]:
    """The distinct cells of the first rows, in order."""
    rows = zip(raw.codes[:_SAMPLE].tolist(), raw.numbers[:_SAMPLE].tolist(), strict=True)
    cells = dict.fromkeys(raw.texts[code] if code >= 0 else number for code, number in rows)
    return [c for c in cells if (not is_missing(c) if isinstance(c, str) else c == c)]


def _is_named(name: str, names: str) -> bool:
    return bool(names and re.search(rf"(?i)(?<![^\W_])(?:{names})(?![^\W_])", name))


def _choose(doubts: ColumnDoubts, cells: list[str], clear: list[str]) -> bool:
    cell, meaning = next(pair for pair in zip(cells, clear, strict=True) if pair[0] != pair[1])
    return doubts.choose(
        "notation",
        True,
        (
            _("In {column}, {cell} was read as {meaning}, and the others likewise."),
            _("Read as {meaning}"),
        ),
        (
            _("In {column}, {cell} was kept as written, though it may mean {meaning}."),
            _("Keep as written"),
        ),
        cell=quoted(cell),
        meaning=meaning,
    )


def _with_texts(raw: RawColumn, notation: _Notation) -> RawColumn:
    """Cells that were held as numbers become texts too."""
    is_number = ~np.isnan(raw.numbers)
    numbers, places = np.unique(raw.numbers[is_number], return_inverse=True)
    codes = raw.codes.astype(np.int32)
    codes[is_number] = len(raw.texts) + places
    pool = Pool[str]()
    cells = (*raw.texts, *numbers.tolist())
    pooled = np.append(pool.codes(notation.rewrite(notation.text_of(c)) for c in cells), -1)
    return RawColumn(np.full(len(codes), np.nan), pooled[codes], pool.listed())
