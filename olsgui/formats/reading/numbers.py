"""A column's texts as numbers: their decimal mark, their unit and their values.

Texts that differ only in their digits have one shape ($1,250 and $7,305 are both $1,111), so each
shape is parsed once, and the digits of all its texts are then read together.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from olsgui.document.cells import parse_number
from olsgui.formats.reading.forms import KNOWN_UNIT, LOCALES, marks_that_fit, split_unit
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.pool import Pool, in_parts
from olsgui.model.types import Floats, Ints

_IS_IN_A_NUMBER = np.isin(np.arange(256), list(b"01.,"))
_TO_ONES = bytes.maketrans(b"23456789", b"11111111")
_SIMPLE = re.compile(r"(?!.*(?:[/⁄／０-９]|[1.,][eE][-+]?[01]))[^01]*(?:[01][^01]*){1,15}")
_UNIT_BY_SPELLING = re.compile(r"(?!(?:st|nd|rd|th|e|o|er|ème)$)[^A-Z ]+")
_MULTIPLES = ("k", "K", "m", "M", "mn", "bn", "million", "万", "万元", "万円", "亿")
_MOST_SHAPES_OF_WORDS = 2000


@dataclass(frozen=True, eq=False)
class _Shape:
    number: str
    unit: str
    marks: tuple[str, ...]
    codes: Ints
    count: int


class Numbers:
    def __init__(self, raw: RawColumn, header: str = "") -> None:
        self._raw = raw
        shapes = _shapes(raw)
        self.unit = self._main_unit(shapes, header)
        # Beside 1.2k, a bare 900 is on another scale.
        self.takes_bare = self.unit not in _MULTIPLES
        units = (self.unit, "") if self.takes_bare else (self.unit,)
        self._shapes = [shape for shape in shapes if shape.unit in units]
        self.count = raw.number_count * self.takes_bare + sum(shape.count for shape in self._shapes)

    def votes(self) -> Counter[str]:
        """For each decimal mark, how many cells make sense only with it."""
        votes: Counter[str] = Counter()
        for shape in self._shapes:
            if len(shape.marks) == 1:
                votes[shape.marks[0]] += shape.count
        return votes

    def doubtful(self) -> list[int]:
        """The codes of texts such as 1,250, whose value depends on the decimal mark."""
        shapes = [s for s in self._shapes if len(s.marks) == 2 and re.search("[.,][01]", s.number)]
        return sorted(code for shape in shapes for code in shape.codes.tolist())

    def has_bare_hundreds(self) -> bool:
        return any(re.fullmatch(r"\D*111\D*", shape.number) for shape in self._shapes)

    def read(self, decimal: str) -> tuple[Floats, dict[int, str]]:
        """Each text's value or NaN, and the text of those that a float does not hold in full."""
        values, exact = np.full(len(self._raw.texts), np.nan), {}
        for shape in self._shapes:
            sample = parse_number(shape.number, LOCALES[decimal])
            if not sample:
                continue
            length = len(shape.number)
            texts = [self._raw.texts[code] for code in shape.codes.tolist()]
            if sample.value and not sample.text and _SIMPLE.fullmatch(shape.number):
                parts = (_read_together(p, shape.number, sample.value) for p in in_parts(texts))
                values[shape.codes] = np.concatenate(list(parts))
                continue
            for code, text in zip(shape.codes.tolist(), texts, strict=True):
                if cell := parse_number(text[:length], LOCALES[decimal]):
                    values[code] = cell.value
                    if cell.text:
                        exact[code] = cell.text
        return values, exact

    def _main_unit(self, shapes: list[_Shape], header: str) -> str:
        """The unit that the column is in. Cells in any other stay words."""
        counts: Counter[str] = Counter()
        for shape in shapes:
            counts[shape.unit] += shape.count
        bare = counts.pop("", 0) + self._raw.number_count
        if not counts:
            return ""
        unit, count = counts.most_common(1)[0]
        having = [shape for shape in shapes if shape.unit == unit]
        is_sign = unit in having[0].number
        if count <= bare:
            # Among bare numbers, 5 m may be five million, and 50% may be 0.5.
            is_named = re.search(rf"[(\[（ ]{re.escape(unit)}[)\]）]?$", header)
            return unit if is_named or (is_sign and unit != "%") else ""
        if is_sign or KNOWN_UNIT.fullmatch(unit):
            return unit
        distinct = sum(len(shape.codes) for shape in having)
        varies = distinct >= (2 if len(counts) == 1 else 10)
        return unit if varies and _UNIT_BY_SPELLING.fullmatch(unit) else ""

    @property
    def unit_as_written(self) -> str:
        shape = next((shape for shape in self._shapes if shape.unit), None)
        return split_unit(self._raw.texts[shape.codes[0]])[1] if shape else ""


def _shapes(raw: RawColumn) -> list[_Shape]:
    """The shapes that can be numbers. A leading zero is part of the shape."""
    outlines = Pool[bytes]()
    groups = outlines.codes(chain.from_iterable(map(_outlines, in_parts(raw.texts))))
    used = np.flatnonzero(raw.counts)
    used = used[np.argsort(groups[used], kind="stable")]
    ends = np.bincount(groups[used]).cumsum().tolist()
    shapes = []
    words = 0
    for outline, (start, end) in zip(outlines.listed(), pairwise([0, *ends]), strict=False):
        if start == end:
            continue
        # In m2 the digit belongs to the unit.
        number, unit = split_unit(re.sub(r"(?<=[mtn])1$", "2", outline.decode()))
        if marks := marks_that_fit(number):
            codes = used[start:end]
            count = int(raw.counts[codes].sum())
            shapes.append(_Shape(number, unit, marks, codes, count))
            words -= count
        else:
            words += 1
            if words > _MOST_SHAPES_OF_WORDS and not raw.number_count:
                return []
    return shapes


def _outlines(texts: list[str]) -> list[bytes]:
    """Each text with ones for its digits, except for a zero that starts a number."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", "?") for text in texts)
    letters = np.frombuffer(joined.encode(errors="replace").translate(_TO_ONES), np.uint8).copy()
    letters[1:] += (letters[1:] == ord("0")) & _IS_IN_A_NUMBER[letters[:-1]]
    return letters.tobytes().split(b"\0")


def _read_together(texts: list[str], shape: str, value_of_shape: float) -> Floats:
    """Exact, since at most 15 digits are divided by a power of ten."""
    places = [place for place, letter in enumerate(shape) if letter in "01"]
    letters = np.array(texts, dtype=f"U{len(shape)}").view(np.uint32).reshape(len(texts), -1)
    whole = np.zeros(len(texts))
    for place in places:
        whole = whole * 10 + (letters[:, place] - ord("0"))
    scale = round(int("".join(shape[place] for place in places)) / value_of_shape)
    return whole / scale + 0.0
