"""Working a formula out. It never fails: a row that has no result is blank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from olsgui.document.cells import FIRST_DAY, LAST_DAY, Cell
from olsgui.document.formula.arithmetic import (
    COMPARE,
    MOST_BITS,
    ON_FLOATS,
    ON_FRACTIONS,
    SUMMARISE_FLOATS,
    SUMMARISE_FRACTIONS,
    bits,
    short_fractions,
)
from olsgui.document.formula.series import Series
from olsgui.document.formula.texts import are_equal, contain, first_numbers
from olsgui.document.formula.tree import Call, Constant, Formula, Reference
from olsgui.model.types import Bools, Floats, Ints

DATE_FIELDS = ("year", "month", "day")
_KEEP_DATES = ("min", "max", "mean", "median")
# Their results are exact decimals, even of rounded numbers.
_ALWAYS_EXACT = (*COMPARE, *DATE_FIELDS, "round", "floor", "ceiling")
_BLOCK = 32_768  # rows whose intermediate results fit in the processor's cache


@dataclass(frozen=True)
class Evaluator:
    """`read` gives a column's cells in some rows, or in all for None."""

    read: Callable[[int, Ints | None], Series]
    length: int  # of the table
    exactly: bool = False

    def evaluate(self, formula: Formula, rows: Ints | None = None) -> Series:
        with np.errstate(all="ignore"):
            return self._series(formula, rows).spread(self.length if rows is None else len(rows))

    def _series(self, formula: Formula, rows: Ints | None) -> Series:
        if isinstance(formula, Constant):
            return Series.of_cell(formula.cell, self.exactly)
        if isinstance(formula, Reference):
            return self.read(formula.column, rows)
        if formula.is_summary:
            return self._summary(formula.name, self.evaluate(formula.arguments[0]))
        if formula.name in ("row", "previous"):
            positions = np.arange(self.length) if rows is None else rows
            if formula.name == "row":
                return self._decimals(positions + 1.0)
            earlier = positions - rows_back(formula)
            found = self._series(formula.arguments[0], np.maximum(earlier, 0))
            return found.where(earlier >= 0, self._blank)
        return self._applied(formula.name, [self._series(a, rows) for a in formula.arguments])

    def _applied(self, name: str, arguments: list[Series]) -> Series:
        match name, arguments:
            case "if", [condition, then, otherwise]:
                length = max(map(len, arguments)) if all(map(len, arguments)) else 0
                test = condition.spread(length).values
                chosen, is_known = then.where(test != 0, otherwise), ~np.isnan(test)
                return chosen if is_known.all() else chosen.where(is_known, self._blank)
            case "and" | "or" | "not", _:
                return self._decimals(_logic(name, [series.values for series in arguments]))
            case "isblank", [series]:
                return self._decimals(series.is_blank.astype(float))
            case "contains", [whole, part]:
                return self._decimals(contain(whole, part))
            case "number", [series]:
                return self._decimals(_finite(first_numbers(series)))
            case "=" | "<>", [first, second] if first.has_word.any() or second.has_word.any():
                same = _equal_with_words(first, second)
                return self._decimals(same if name == "=" else 1 - same)
            case _, [series] if name in DATE_FIELDS and not series.is_date:
                return self._blank
        return self._calculated(name, arguments)

    def _calculated(self, name: str, arguments: list[Series]) -> Series:
        operation = _comparison(name) if name in COMPARE else ON_FLOATS[name]
        values = _in_blocks(operation, [series.values for series in arguments])
        dates = [series.is_date for series in arguments]
        is_date = sum(dates) == 1 if name in ("+", "-") else name in _KEEP_DATES and any(dates)
        exact = None
        if self.exactly:
            exact = np.full(len(values), None)
            if name in _ALWAYS_EXACT:
                exact[:] = short_fractions(values)
            if name in ON_FRACTIONS:
                spread = [series.spread(len(values)).exact for series in arguments]
                for row, fractions in enumerate(zip(*spread, strict=True)):
                    if found := _exact_result(ON_FRACTIONS[name], fractions):
                        values[row], exact[row] = found
        if is_date:
            values[(values < FIRST_DAY) | (values >= LAST_DAY + 1)] = np.nan
        if exact is not None:
            exact[np.isnan(values)] = None
        return Series(values, is_date=is_date, exact=exact)

    def _summary(self, name: str, series: Series) -> Series:
        known = series.values[~np.isnan(series.values)]
        if not len(known):
            return self._blank
        value, exact = SUMMARISE_FLOATS[name](known), None
        if fractions := series.fractions():
            value, exact = _exact_result(SUMMARISE_FRACTIONS[name], [fractions]) or (value, None)
        is_date = series.is_date and name in _KEEP_DATES
        exacts = np.array([exact]) if self.exactly else None
        return Series(_finite(np.array([value], float)), is_date=is_date, exact=exacts)

    def _decimals(self, values: Floats) -> Series:
        exact = np.array(short_fractions(values), object) if self.exactly else None
        return Series(values, exact=exact)

    @property
    def _blank(self) -> Series:
        return Series.of_cell(Cell(), self.exactly)


def rows_back(previous: Call) -> int:
    count = previous.arguments[-1] if previous.arguments[1:] else None
    if isinstance(count, Constant) and count.cell.value >= 0:
        return int(min(count.cell.value, 2**30))
    return 1


def _exact_result(
    operation: Callable[..., Fraction | int | None], arguments: Sequence[object]
) -> tuple[float, Fraction | None] | None:
    """The float and the fraction; None where floats must do."""
    if any(argument is None for argument in arguments):
        return None
    try:
        result = operation(*arguments)
    except ZeroDivisionError:
        return np.nan, None
    if result is None or bits(fraction := Fraction(result)) > MOST_BITS:
        return None
    return float(fraction), fraction


def _in_blocks(operation: Callable[..., Floats], arguments: list[Floats]) -> Floats:
    length = max(map(len, arguments), default=1)
    if length <= _BLOCK:
        return _finite(operation(*arguments))
    result = np.empty(length)
    for start in range(0, length, _BLOCK):
        block = slice(start, start + _BLOCK)
        result[block] = _finite(operation(*(a if len(a) == 1 else a[block] for a in arguments)))
    return result


def _finite(values: Floats) -> Floats:
    values = values + 0.0  # which also turns −0 into 0
    values[np.isinf(values)] = np.nan
    return values


def _comparison(name: str) -> Callable[[Floats, Floats], Floats]:
    return lambda a, b: np.where(np.isnan(a) | np.isnan(b), np.nan, COMPARE[name](a, b))


def _equal_with_words(first: Series, second: Series) -> Floats:
    """Two numbers are compared by size, and anything else by its text."""
    if np.isnan(second.values).all() or np.isnan(first.values).all():
        return are_equal(first, second)
    by_size = _comparison("=")(first.values, second.values)
    return np.where(np.isnan(by_size), are_equal(first, second), by_size)


def _logic(name: str, operands: list[Floats]) -> Floats:
    """A blank is unknown: no and blank is no, and yes or blank is yes."""
    yes, no = [(v > 0) | (v < 0) for v in operands], [v == 0 for v in operands]
    if name == "not":
        return _truths(no[0], yes[0])
    if name == "and":
        return _truths(yes[0] & yes[1], no[0] | no[1])
    return _truths(yes[0] | yes[1], no[0] & no[1])


def _truths(yes: Bools, no: Bools) -> Floats:
    """1, 0, or NaN where it is neither."""
    truths = yes.astype(float)
    truths[~(yes | no)] = np.nan
    return truths
