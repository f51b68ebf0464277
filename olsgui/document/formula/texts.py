"""The operations on texts. Each is done once for a text, however many rows hold it."""

import re
from collections.abc import Iterable
from itertools import chain
from math import nan

import numpy as np

from olsgui.document.formula.series import Series
from olsgui.model.types import Floats, Ints

# A sign counts only at the start of a word. Commas group threes, and are otherwise decimal marks.
# Exports use the same pattern, so it keeps to what both Python and R read.
FIRST_NUMBER = r"((?<!\S)-)?([1-9]\d{0,2}(,\d{3})+(?!\d)(\.\d+)?|\d+([.,]\d+)?|(?<![^\s-])\.\d+)"
GROUP_MARK = r"(?<!^0)(?<!^-0)(?<!\d{4}),(?=\d{3}(?!\d))"
WIDE_FORMS, NARROW_FORMS = "０１２３４５６７８９．－−", "0123456789.--"
_FIRST_NUMBER, _GROUP_MARK = re.compile(FIRST_NUMBER), re.compile(GROUP_MARK)
_WHOLE_NUMBER = re.compile(r"[^\d.．\-－−]*+([0-9]++)(?![\d.,．])")  # most texts, and much quicker
_NARROWED = str.maketrans(WIDE_FORMS, NARROW_FORMS)


def first_number(text: str) -> float:
    if whole := _WHOLE_NUMBER.match(text):
        return float(whole[1])
    found = _FIRST_NUMBER.search(text if text.isascii() else text.translate(_NARROWED))
    if not found:
        return nan
    return float(_GROUP_MARK.sub("", found[0]).replace(",", ".") if "," in found[0] else found[0])


def first_numbers(series: Series) -> Floats:
    if series.codes is None:
        return series.values.copy()
    codes, texts = _in_use(series.codes, series.texts)
    found = _by_row(map(first_number, texts), codes)
    return np.where(np.isnan(series.values), found, series.values)


def are_equal(first: Series, second: Series) -> Floats:
    """1 where the cells have the same text, 0 where they differ, and NaN where one is blank."""
    (codes, texts), (other_codes, others) = (_in_use(*s.as_texts()) for s in (first, second))
    if (len(other_codes), len(others)) > (len(codes), len(texts)):
        codes, texts, other_codes, others = other_codes, others, codes, texts
    if len(other_codes) == 1 and other_codes[0] >= 0:
        return _by_row(map(others[other_codes[0]].__eq__, texts), codes)
    index = {text: place for place, text in enumerate(others)}
    places = _by_row([index.get(text, -1) for text in texts], codes)
    gap = places - _by_row(map(index.__getitem__, others), other_codes)
    return 1 - np.abs(np.sign(gap))


def contain(whole: Series, part: Series) -> Floats:
    (codes, texts), (part_codes, parts) = (_in_use(*s.as_texts()) for s in (whole, part))
    if len(part) == 1 and part_codes[0] >= 0:
        sought = parts[part_codes[0]].lower()
        return _by_row([sought in text.lower() for text in texts], codes)
    width = len(parts) + 1
    pairs, places = np.unique((codes + np.int64(1)) * width + part_codes + 1, return_inverse=True)
    found = [
        parts[j - 1].lower() in texts[i - 1].lower() if i and j else nan
        for i, j in (divmod(pair, width) for pair in pairs.tolist())
    ]
    return np.array(found, float)[places]


def _in_use(codes: Ints, texts: tuple[str, ...]) -> tuple[Ints, tuple[str, ...]]:
    """A few rows of a long column need only their own texts."""
    if len(codes) >= len(texts):
        return codes, texts
    own = tuple(texts[code] for code in codes.tolist())
    return np.where(codes < 0, -1, np.arange(len(codes))), own


def _by_row(results: Iterable[float], codes: Ints) -> Floats:
    return np.fromiter(chain(results, [nan]), float).take(codes)
