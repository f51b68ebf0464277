"""Each operation on numbers, twice: on arrays of floats, and on fractions where it is exact."""

import operator
import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import ceil, floor, isqrt

import numpy as np

from olsgui.document.cells import as_typed
from olsgui.model.types import Floats

MOST_BITS = 1000  # a longer fraction is given up for its float
_ROUNDING = 2 * np.finfo(float).eps
_DECIMALS = 1e8
_MOST_DECIMALS = 300


def _tidied(result: Floats, size: Floats) -> Floats:
    """A result within rounding of a short decimal becomes it, so that 0.1 + 0.2 = 0.3.

    `size` is that of the numbers whose rounding the result carries.
    """
    short = result * _DECIMALS
    np.rint(short, out=short)
    short /= _DECIMALS
    gap = short - result
    np.abs(gap, out=gap)
    gap /= _ROUNDING
    is_near = gap <= np.abs(size)
    is_near &= np.abs(result, out=gap) < 2**52 / _DECIMALS
    np.copyto(result, short, where=is_near)
    return result


def _add(a: Floats, b: Floats) -> Floats:
    return _tidied(a + b, np.maximum(np.abs(a), np.abs(b)))


def _relative(operation: Callable[[Floats, Floats], Floats]) -> Callable[[Floats, Floats], Floats]:
    return lambda a, b: _tidied(result := operation(a, b), result)


def _power(base: Floats, exponent: Floats) -> Floats:
    # NumPy gives 1 for a blank to the power of 0.
    result = base ** (float(exponent[0]) if len(exponent) == 1 else exponent)
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, result)


def _round(x: Floats, decimals: Floats | None = None) -> Floats:
    """Halves go away from zero, as in school and in spreadsheets."""
    places = np.zeros(1) if decimals is None else np.trunc(decimals)
    scale = 10.0 ** np.minimum(np.abs(places), _MOST_DECIMALS)
    up, down = np.where(places < 0, 1, scale), np.where(places < 0, scale, 1)
    scaled = np.abs(x) * up / down
    whole = np.floor(_tidied(scaled, scaled) + 0.5)
    return np.where(scaled >= 2**52, x, np.copysign(whole * down / up, x))


def _mod(x: Floats, n: Floats) -> Floats:
    """With the sign of n, as in spreadsheets, R and Python."""
    quotient = x / n
    return _add(x, -n * np.floor(_tidied(quotient, quotient)))


def _sum(*terms: Floats) -> Floats:
    return reduce(_add, terms)


def _date_field(days: Floats, unit: str, within: str) -> Floats:
    """How many whole units have passed since the start of the larger one."""
    date = np.floor(np.nan_to_num(days)).astype(np.int64)
    first, last = int(date.min(initial=0)), int(date.max(initial=0))
    # NumPy's calendar is slow, and a long column has far fewer days than rows.
    is_dense = last - first < len(date)
    moments = (np.arange(first, last + 1) if is_dense else date).astype("M8[D]").astype(unit)
    start = moments.astype(within) if within else np.datetime64("0001", "Y")
    field = (moments - start).astype(float) + 1
    return np.where(np.isnan(days), np.nan, field[date - first] if is_dense else field)


ON_FLOATS: dict[str, Callable[..., Floats]] = {
    "+": _add,
    "-": lambda a, b: _add(a, -b),
    "*": _relative(np.multiply),
    "/": _relative(np.divide),
    "^": _relative(_power),
    **{"negate": np.negative, "abs": np.abs, "sqrt": np.sqrt, "exp": np.exp},
    **{"ln": np.log, "log10": np.log10, "log2": np.log2},
    **{"sin": np.sin, "cos": np.cos, "tan": np.tan, "pi": lambda: np.array([np.pi])},
    **{"round": _round, "floor": np.floor, "ceiling": np.ceil, "mod": _mod},
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
    "sum": _sum,
    "mean": lambda *values: _relative(np.divide)(_sum(*values), np.array([len(values)])),
    "year": lambda days: _date_field(days, "M8[Y]", ""),
    "month": lambda days: _date_field(days, "M8[M]", "M8[Y]"),
    "day": lambda days: _date_field(days, "M8[D]", "M8[M]"),
}
COMPARE: dict[str, Callable[..., bool]] = {
    **{"=": operator.eq, "<>": operator.ne, "<": operator.lt},
    **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
SUMMARISE_FLOATS: dict[str, Callable[[Floats], float]] = {
    **{"min": np.min, "max": np.max, "sum": np.sum, "mean": np.mean, "median": np.median},
    "sd": lambda values: float(np.std(values - values[0], ddof=1)) if len(values) > 1 else np.nan,
}


def bits(fraction: Fraction) -> int:
    return max(fraction.numerator.bit_length(), fraction.denominator.bit_length())


def _exact_root(x: Fraction) -> Fraction | None:
    root = Fraction(isqrt(abs(x.numerator)), isqrt(x.denominator))
    return root if root * root == x else None


def _exact_power(base: Fraction, exponent: Fraction) -> Fraction | None:
    root = base if exponent.denominator == 1 else _exact_root(base)
    if root is None or exponent.denominator > 2 or bits(root) * abs(exponent) > MOST_BITS:
        return None
    return root**exponent.numerator


def _exact_round(x: Fraction, decimals: Fraction = Fraction(0)) -> Fraction | None:
    if abs(decimals) > _MOST_DECIMALS:
        return None
    scale = Fraction(10) ** int(decimals)
    return floor(abs(x) * scale + Fraction(1, 2)) / scale * (-1 if x < 0 else 1)


# Each gives None where the result is no fraction, and may raise ZeroDivisionError.
ON_FRACTIONS: dict[str, Callable[..., Fraction | int | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _exact_power,
    "negate": operator.neg,
    "abs": abs,
    "sqrt": _exact_root,
    "round": _exact_round,
    "floor": floor,
    "ceiling": ceil,
    "mod": operator.mod,
    "min": min,
    "max": max,
    "sum": lambda *terms: sum(terms),
    "mean": lambda *terms: statistics.mean(terms),
    **COMPARE,
}
SUMMARISE_FRACTIONS: dict[str, Callable[[list[Fraction]], Fraction | None]] = {
    **{"min": min, "max": max, "mean": statistics.mean, "median": statistics.median},
    "sum": lambda values: sum(values, Fraction(0)),
    "sd": lambda values: _exact_root(statistics.variance(values)) if len(values) > 1 else None,
}


def short_fractions(values: Floats) -> list[Fraction | None]:
    """For results that are exact decimals whatever they came from, such as a year or a yes."""
    return [as_typed(value) if value == value else None for value in values.tolist()]
