"""What the coefficients mean, in plain words."""

from math import exp, expm1, log

from olsgui.document.cells import PLAIN, Locale, date_text
from olsgui.document.fit import Fit
from olsgui.document.terms import Term, Variable
from olsgui.explain.names import value_text
from olsgui.explain.numbers import listed, number_text

_MOST_LEVELS_NAMED = 3
_LARGEST_LOG = 700.0


def meaning(fit: Fit, focus: Variable | None = None, locale: Locale = PLAIN) -> str:
    """A sentence on one predictor (by default the first) and one on the intercept."""
    design = fit.design
    if not design.variables:
        return f"With no predictor, the best guess is the mean of {design.y_variable.symbol}."
    words = _Words(fit, locale)
    return " ".join(filter(None, [words.effect(focus or design.variables[0]), words.intercept()]))


def baselines_text(fit: Fit) -> str:
    """Names each baseline, since it has no coefficient of its own; empty for none."""
    named = {(f.variable.column, f.level) for t in fit.design.terms for f in t.factors}
    baselines = [
        f"{variable.symbol} = {value_text(variable, variable.baseline)}"
        for variable in fit.design.variables
        if variable.levels and (variable.column, variable.baseline) not in named
    ]
    return f"Baseline: {'; '.join(baselines)}." if baselines else ""


class _Words:
    def __init__(self, fit: Fit, locale: Locale) -> None:
        self.design, self.locale = fit.design, locale
        self.estimates = fit.statistics.estimates
        self.y = self.design.y_variable
        self.held = ", other things equal" if len(self.design.variables) > 1 else ""

    def effect(self, variable: Variable) -> str:
        slopes = zip(self.design.terms, self.estimates[self.design.intercept :], strict=True)
        own = [(term, slope) for term, slope in slopes if variable.column in term.columns]
        partners = {
            f.variable.symbol: None for t, _ in own for f in t.factors if f.variable != variable
        }
        if partners:
            return (
                f"How {self.y.symbol} changes with {variable.symbol} depends on "
                f"{listed(list(partners))}: the × terms say by how much."
            )
        if variable.is_category:
            return self._groups(variable, own)
        if any(term.factors[0].power > 1 for term, _ in own):
            return (
                f"The slope changes along the curve, so read the effect of {variable.symbol} "
                "from the plot, not from one coefficient."
            )
        (term, slope), *bend = own
        factor = term.factors[0]
        step = log(1.01) if factor.log else 1.0
        if factor.log:
            cause = f"Each 1% more {variable.symbol}"
        elif term.is_scaled and not bend:
            step = term.scale
            cause = f"One SD more {variable.symbol} ({self._amount(step, variable)})"
        elif variable.unit.isalnum() or variable.unit == "%":
            unit = "percentage point" if variable.unit == "%" else variable.unit
            cause = f"Each extra {unit}" + ("" if variable.is_date else f" of {variable.symbol}")
        else:
            cause = f"Each extra unit of {variable.symbol}"
        change = slope / term.scale * step
        text = f"{cause} goes with {self._change(change)}"
        for hinge, extra in bend:
            knot = value_text(variable, hinge.factors[0].knot or 0.0, self.locale)
            after = self._change(change + extra / hinge.scale * step)
            text += f" up to {knot}, and with {after} beyond it"
        return f"{text}{self.held}."

    def intercept(self) -> str:
        design = self.design
        if not design.intercept:
            return "There is no intercept." if self._has_groups else "The fit is forced through 0."
        value = self.estimates[0]
        if self.y.origin is not None:
            level = date_text(round(value + self.y.origin))
        elif design.log_y:
            if abs(value) > _LARGEST_LOG:
                return ""
            level = "as a typical value " + number_text(exp(value), 4, self.locale)
        else:
            level = number_text(value, 4, self.locale)
        if any(term.centre for term in design.terms):
            where = "with each term at its mean" + " in the baseline group" * self._has_groups
        elif len(design.variables) > 1:
            where = "with every term at 0"
        else:
            where = self._starting_point(design.variables[0])
        return f"The intercept, {level}, is {self.y.symbol} {where}."

    @property
    def _has_groups(self) -> bool:
        return any(variable.is_category for variable in self.design.variables)

    def _starting_point(self, variable: Variable) -> str:
        if variable.is_category:
            return f"for {value_text(variable, variable.baseline)}"
        if variable.origin is not None:
            return f"on {date_text(variable.origin)}"
        start, values = (
            int(self.design.terms[0].factors[0].log),
            self.design.inputs[variable.column],
        )
        inside = values.min() <= start <= values.max()
        return f"where {variable.symbol} is {start}" + ("" if inside else " (outside the data)")

    def _groups(self, variable: Variable, own: list[tuple[Term, float]]) -> str:
        if not own:
            return ""
        if len(own) == len(variable.levels or ()):
            return f"Each group of {variable.symbol} has a starting level of its own."
        groups = [
            f"{value_text(variable, term.factors[0].level or 0)} goes with {self._change(slope)}"
            for term, slope in own[:_MOST_LEVELS_NAMED]
        ]
        rest = ", and so on" if len(own) > _MOST_LEVELS_NAMED else ""
        baseline = value_text(variable, variable.baseline)
        return f"Against {baseline}, {'; '.join(groups)}{rest}{self.held}."

    def _change(self, change: float) -> str:
        if change == 0:
            return f"no change in {self.y.symbol}"
        direction = "rise" if change > 0 else "fall"
        if self.design.log_y:
            percent = abs(100 * expm1(min(change, _LARGEST_LOG)))
            return f"a {direction} of {number_text(percent, 3, self.locale)}% in {self.y.symbol}"
        return f"a {direction} of {self._amount(abs(change), self.y)} in {self.y.symbol}"

    def _amount(self, amount: float, variable: Variable) -> str:
        number, unit = number_text(amount, 4, self.locale), variable.unit
        if variable.is_date:
            return f"{number} days"
        if unit in ("$", "£", "¥"):
            return unit + number
        return f"{number}\u00a0×\u00a0{unit}" if unit[:1].isdigit() else f"{number} {unit}".rstrip()
