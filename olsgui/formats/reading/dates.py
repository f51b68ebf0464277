"""A column's texts as dates, and whether the day or the month comes first."""

import re
from collections import Counter

import numpy as np

from olsgui.document.cells import Locale, parse_date
from olsgui.formats.reading.forms import Form, form_of
from olsgui.formats.reading.grid import RawColumn
from olsgui.model.types import Floats

_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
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
        texts = self._raw.texts
        left = np.ones(len(texts), bool)
        iso = [code for code, text in enumerate(texts) if _ISO.fullmatch(text)]
        try:
            seconds = np.array([texts[code] for code in iso], "datetime64[s]").astype(float)
        except ValueError:  # such as 30 February: the loop below finds which
            pass
        else:
            self._days[False][iso] = self._days[True][iso] = seconds / 86_400
            left[iso] = False
        for order, days in self._days.items():
            days[left] = [_days(texts[code], order) for code in np.flatnonzero(left).tolist()]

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


def _days(text: str, day_first: bool) -> float:
    cell = parse_date(text, _ORDERS[day_first])
    return cell.value if cell else np.nan
