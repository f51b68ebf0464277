"""The one unit that a column is in, and how its cells in other spellings or scales convert."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from olsgui.document.cells.cell import Cell
from olsgui.document.cells.numbers import MINUTES, SECONDS, TWO_FIELDS, Quantity
from olsgui.document.cells.units import Unit, is_known, meanings, scale_languages, split_scale
from olsgui.document.cells.words import best_language
from olsgui.model.types import Floats

# How far outside the others' range a number may lie and still look like one of them.
_LEEWAY = 3
_FAR = 100
# Beside 억, Korean prices leave out the 만 of 8천만 and 5백만.
_BESIDE_EOK = {"천": 7, "백": 6}


@dataclass(frozen=True)
class Measure:
    """`factors` has each unit, as written, that belongs in the column, with what converts it."""

    label: str = ""
    unit: Unit = field(default_factory=Unit)
    factors: Mapping[str, Fraction] = field(default_factory=dict)
    unscaled: frozenset[str] = frozenset()  # those with no scale, in a column that has one


def unit_in_name(name: str, units: Mapping[str, int]) -> str:
    """In brackets at its end, or its last word where cells carry that too."""
    stated = re.search(r"[(\[（]([^()\[\]（）]+)[)\]）]\s*$", name)
    last = name.rpartition(" ")[2]
    return re.sub(r"^in ", "", stated[1].strip()) if stated else last * (last in units)


def measure_of(counts: Mapping[str, int], stated: str = "") -> Measure:
    """The reading that explains the most cells, given how many carry each unit ("" for none).

    `stated` is the unit in the column's name, which is the column's if any cell agrees with it.
    """
    words = Counter([split_scale(stated)[1]])
    for text, count in counts.items():
        words[split_scale(text)[1]] += count
    language = best_language(scale_languages(), words)
    if "억" in words:
        language = language | _BESIDE_EOK
    options = {text: meanings(text, language) for text in counts if text}

    def fitting(main: Unit) -> dict[str, Unit]:
        fits = ((t, u) for t, units in options.items() for u in reversed(units))
        return {text: unit for text, unit in fits if unit.converts_to(main)}

    def explained(main: Unit) -> int:
        return sum(counts[text] for text in fitting(main))

    named = [(stated, unit) for unit in meanings(stated, language)] if stated else []
    by_count = sorted(options, key=counts.__getitem__, reverse=True)[:20]
    written = [(text, unit) for text in by_count for unit in options[text]]
    candidates = [each for each in named if explained(each[1])] or written or named
    if not candidates:
        return Measure(factors={"": Fraction(1)})
    label, main = max(candidates, key=lambda each: explained(each[1]))
    if not main.currencies:  # then the commonest currency decides which others stay out
        signs = (unit.currencies for text in by_count for unit in options[text][:1])
        main = replace(
            main,
            currencies=next(filter(None, signs), frozenset()) if main.size >= 1 else frozenset(),
        )
    base_size = main.size / main.scale
    units = {  # 1.2k among square feet is 1200 of them
        text: unit if unit.base else replace(unit, size=unit.size * base_size)
        for text, unit in fitting(main).items()
    }
    if label != stated:
        sizes: Counter[Fraction] = Counter()
        for text in sorted(units, key=counts.__getitem__, reverse=True):
            sizes[units[text].size] += counts[text]
        size = sizes.most_common(1)[0][0]
        label = next(
            text for text in [*by_count, *units] if text in units and units[text].size == size
        )
        main = replace(main, size=size, scale=units[label].scale)
    factors = {text: unit.size / main.size for text, unit in units.items()} | {"": 1 / main.scale}
    unscaled = [text for text in factors if main.scale != 1 and factors[text] == factors[""]]
    return Measure(label, main, factors, frozenset(unscaled))


def in_unit_of(quantity: Quantity, name: str, values: Floats) -> Cell | None:
    """As a number of the column with this name and these values. None in any other unit."""
    if not quantity.unit:
        return quantity.number
    value, unit = np.array([quantity.number.value]), quantity.unit
    stated = unit_in_name(name, {unit: 1})
    if unit == TWO_FIELDS:
        in_seconds = values * float(meanings(stated)[-1].size)
        unit = MINUTES if is_nearer(value, in_seconds, 60) else SECONDS
    measure = measure_of({unit: 1}, stated)
    factor = measure.factors[unit]
    if measure.label != stated:
        if is_known(stated) or not is_known(unit):
            return None
        is_scale = measure.unscaled and is_nearer(value, values, float(measure.unit.scale))
        factor = measure.unit.scale if is_scale else Fraction(1)
    elif unit in measure.unscaled and not is_in_full(value, values, factor, is_bare=False):
        factor = Fraction(1)
    return quantity.number if factor == 1 else Cell(float(converted(value, factor)[0]))


def converted(values: Floats, factor: Fraction) -> Floats:
    """To 15 digits, so that 1.35 million is 1350 thousand and not a hair more."""
    if factor == 1:
        return values
    with np.errstate(over="ignore"):
        scaled = values * float(factor.numerator) / float(factor.denominator)
    scaled[np.isinf(scaled)] = np.nan
    return np.array([float(f"{value:.15g}") for value in scaled.tolist()])


def is_nearer(values: Floats, others: Floats, factor: float) -> bool:
    """Whether times this factor they are nearer in size to the others than they are as written."""
    own, usual = _sizes(values), _sizes(others)
    if not (len(own) and len(usual)):
        return False
    gap = float(np.log(np.median(usual)) - np.log(np.median(own)))
    return abs(gap - float(np.log(factor))) < abs(gap)


def lies_among(values: Floats, others: Floats, factor: float = 1.0) -> bool:
    own, usual = _sizes(values), _sizes(others)
    if not (len(own) and len(usual)):
        return False
    low, high = float(usual.min()) / _LEEWAY, float(usual.max()) * _LEEWAY
    return low <= float(own.min()) * factor and float(own.max()) * factor <= high


def is_in_full(values: Floats, others: Floats, factor: Fraction, is_bare: bool) -> bool:
    """Whether numbers with no scale, for a column in thousands, are not in thousands themselves.

    A bare number is in the column's scale unless it is far too large for that, as 289900 is.
    """
    if factor > 1 or not is_nearer(values, others, float(factor)):
        return False
    is_far = float(_sizes(values).min()) / _FAR >= float(_sizes(others).max())
    return not is_bare or (is_far and lies_among(values, others, float(factor)))


def _sizes(values: Floats) -> Floats:
    sizes = np.abs(values)
    return sizes[sizes > 0]
