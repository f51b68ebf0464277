"""A column's texts as dates, and whether the day or the month comes first."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np

from olsgui.document.cells import Locale, parse_date
from olsgui.formats.reading.forms import Form, form_of
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.pool import in_parts
from olsgui.model.types import Floats

_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
_MONTH = re.compile(r"\d{4}-\d\d")
_SAMPLE = 50
_ORDERS = {False: Locale(), True: Locale(day_first=True)}


class Dates:
    def __init__(self, raw: RawColumn) -> None:
        self._raw = raw
        self._days = {False: np.full(len(raw.texts), np.nan), True: np.full(len(raw.texts), np.nan)}
        if Form.DATE in map(form_of, raw.texts[:_SAMPLE]):
            self._parse()
        self._fits = {order: ~np.isnan(days) for order, days in self._days.items()}
        self.count = int(raw.counts[self._fits[False] | self._fits[True]].sum())

    def _parse(self) -> None:
        parsed = cache(_days)
        start = 0
        for texts in in_parts(self._raw.texts):
            part, start = slice(start, start + len(texts)), start + len(texts)
            iso = _iso_days(texts)
            for order, days in self._days.items():
                days[part] = [_moment(t, order, parsed) for t in texts] if iso is None else iso

    def votes(self) -> Counter[bool]:
        """For each value of `day_first`, how many cells make sense only with it."""
        counts, fits = self._raw.counts, self._fits
        return +Counter(
            {order: int(counts[fits[order] & ~fits[not order]].sum()) for order in fits}
        )

    def doubtful(self) -> list[int]:
        """The codes of texts such as 03/04/2024, which are two different dates."""
        differ = np.abs(self._days[True] - self._days[False]) > 0
        return np.flatnonzero(differ & (self._raw.counts > 0)).tolist()

    def read(self, day_first: bool) -> Floats:
        return self._days[day_first]


def _iso_days(texts: list[str]) -> Floats | None:
    """None unless each is a real date in the ISO form."""
    try:
        if all(map(_ISO.fullmatch, texts)):
            return np.array(texts, "datetime64[s]").astype(float) / 86_400
    except ValueError:  # such as 30 February
        pass
    return None


def _moment(text: str, day_first: bool, parsed: Callable[[str, bool], float]) -> float:
    """By its date and its time, each of which recurs far more often than the whole."""
    date, _, time = text.partition("T" if text[10:11] == "T" else " ")
    if time and not _MONTH.fullmatch(date):
        days = parsed(date, day_first) + parsed(f"1970-01-01 {time}", False)
        if days == days:
            return round(days * 86_400) / 86_400
    return _days(text, day_first)


def _days(text: str, day_first: bool) -> float:
    cell = parse_date(text, _ORDERS[day_first])
    return cell.value if cell else np.nan
