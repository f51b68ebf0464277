"""What each column of X is called, in the table's own words."""

import re
from dataclasses import dataclass

from olsgui.document.cells import PLAIN, Locale, date_text
from olsgui.document.design import Design
from olsgui.document.terms import Factor, Term, Variable
from olsgui.explain.numbers import MINUS, full_text, number_text, superscript
from olsgui.model.types import Number

INTERCEPT = "intercept"


@dataclass(frozen=True)
class Notation:
    """Typeset to so many digits; or, with `digits` None, in full and as on a keyboard."""

    digits: int | None = 5
    locale: Locale = PLAIN

    @property
    def times(self) -> str:
        return "*" if self.digits is None else "·"

    @property
    def minus(self) -> str:
        return "-" if self.digits is None else MINUS

    def number(self, value: Number) -> str:
        if self.digits is None:
            return full_text(value, self.locale)
        return number_text(value, self.digits, self.locale)

    def power(self, exponent: int) -> str:
        return f"^{exponent}" if self.digits is None else superscript(exponent)


def coefficient_names(design: Design, locale: Locale = PLAIN) -> list[str]:
    """One name for each column of X, for tables of coefficients."""
    return [INTERCEPT] * design.intercept + [term_name(t, design, locale) for t in design.terms]


def term_name(term: Term, design: Design, locale: Locale = PLAIN) -> str:
    """area, area², heating = hot air, area × floor, z(area)."""
    notation = Notation(locale=locale)
    name = " × ".join(
        _level_text(f) if f.level is not None else _factor_text(f, design, notation, bare=True)
        for f in term.factors
    )
    if term.is_scaled:
        return f"z({name})" if term.centre else f"{name} / SD"
    return name


def term_formula(term: Term, design: Design, notation: Notation) -> str:
    """The term spelt out so that it can be worked by hand, and can follow a times sign."""
    text = notation.times.join(_factor_text(f, design, notation) for f in term.factors)
    if term.centre:
        sign = notation.minus if term.centre > 0 else "+"
        text = f"({text} {sign} {notation.number(abs(term.centre))})"
    return text if term.scale == 1 else f"{text}/{notation.number(term.scale)}"


def response_name(design: Design) -> str:
    """The left side of the equation: price, ln(price), or ŷ for a column called y."""
    variable = design.y_variable
    if variable.origin is not None:
        return f"{variable.symbol} (days since {date_text(variable.origin)})"
    symbol = "ŷ" if variable.symbol == "y" and not design.log_y else variable.symbol
    return f"ln({symbol})" if design.log_y else symbol


def value_text(variable: Variable, value: float, locale: Locale = PLAIN) -> str:
    """One of a variable's inputs as the table shows it."""
    if variable.levels is not None:
        return variable.levels[int(value)]
    return date_text(value) if variable.is_date else number_text(value, 15, locale)


def _level_text(factor: Factor) -> str:
    assert factor.level is not None
    return f"{factor.variable.symbol} = {value_text(factor.variable, factor.level)}"


def _factor_text(factor: Factor, design: Design, notation: Notation, bare: bool = False) -> str:
    variable = factor.variable
    if factor.level is not None:
        return f"[{_level_text(factor)}]"
    if variable.origin is not None:
        return _date_factor_text(factor, design, notation, bare)
    text = f"ln({variable.symbol})" if factor.log else variable.symbol
    if factor.knot is not None:
        knot = full_text(abs(factor.knot), notation.locale)
        sign = notation.minus if factor.knot >= 0 else "+"
        return _positive_part(f"{text} {sign} {f'ln({knot})' if factor.log else knot}", notation)
    if factor.power > 1:
        return (text if re.fullmatch(r"\w+", text) else f"({text})") + notation.power(factor.power)
    # A name such as "2019" or "a-b" would read as arithmetic.
    is_plain = bare or factor.log or not re.search(r"^[\d.=]|[-+−*·^]", text)
    return text if is_plain else f"({text})"


def _date_factor_text(factor: Factor, design: Design, notation: Notation, bare: bool) -> str:
    variable = factor.variable
    start = variable.origin if factor.knot is None else factor.knot
    assert start is not None
    text = f"days since {date_text(start)}"
    if sum(other.is_date for other in design.variables) > 1:
        text = f"{variable.symbol} in {text}"
    if factor.knot is not None:
        return _positive_part(text, notation)
    if factor.power > 1:
        return f"({text}){notation.power(factor.power)}"
    return text if bare else f"({text})"


def _positive_part(text: str, notation: Notation) -> str:
    return f"max(0{';' if notation.locale.decimal == ',' else ','} {text})"
