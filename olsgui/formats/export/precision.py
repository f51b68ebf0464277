"""How exactly an export writes its numbers."""

from dataclasses import dataclass

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.fit import Fit
from olsgui.explain.names import Notation
from olsgui.explain.numbers import full_text, rounded
from olsgui.model import exact
from olsgui.model.types import Number

MOST_DIGITS = 17
_MOST_FRACTION_DIGITS = 300  # R and spreadsheets take a longer whole number for infinity


class ExportError(ValueError):
    """Says why the export cannot be made, and what to do instead."""


@dataclass(frozen=True)
class Precision:
    """Every digit of the nearest float, unless significant digits or fractions are asked for."""

    digits: int | None = None
    fractions: bool = False

    def check(self, fit: Fit) -> None:
        """Raises ExportError unless this fit can be written so."""
        if self.digits is not None and self.fractions:
            raise ExportError("Choose either fractions or a number of digits.")
        if self.digits is not None and not 1 <= self.digits <= MOST_DIGITS:
            raise ExportError(f"The digits must be from 1 to {MOST_DIGITS}, not {self.digits}.")
        if self.fractions and (reason := _why_no_fractions(fit)):
            raise ExportError(f"{reason}: use full precision.")

    def notation(self, locale: Locale = PLAIN) -> Notation:
        return Notation(self.digits, locale, self.fractions)


FULL = Precision()


def typed_text(value: Number, digits: int | None, locale: Locale = PLAIN) -> str:
    """As programs read it: -1.25e-07."""
    return full_text(value if digits is None else float(rounded(value, digits)), locale)


def _why_no_fractions(fit: Fit) -> str:
    if not fit.design.is_rational:
        return "Logarithms and standard deviations are rounded, so this fit has no exact fractions"
    if not fit.exact:
        return (
            f"Exact fractions are worked out for up to {exact.MAX_ROWS} rows and "
            f"{exact.MAX_COEFFICIENTS} coefficients"
        )
    longest = max(max(abs(b.numerator), b.denominator) for b in fit.exact.beta)
    if longest >= 10**_MOST_FRACTION_DIGITS:
        return f"The exact fractions have more than {_MOST_FRACTION_DIGITS} digits"
    return ""
