"""The further statistics as tables of text, each figure with what it means."""

from dataclasses import dataclass

from olsgui.document.breakdown import Source, anova, inflation, sources
from olsgui.document.cells import PLAIN, Locale
from olsgui.document.comparison import Measure
from olsgui.document.fit import Fit
from olsgui.document.influence import is_perfect
from olsgui.explain.names import coefficient_names
from olsgui.explain.notes import undefined_leave_one_out_text
from olsgui.explain.numbers import (
    count_text,
    fixed_text,
    listed,
    number_text,
    p_text,
    r_squared_text,
    superscript,
)
from olsgui.model.types import Number

UNDEFINED = "—"
HIGH_INFLATION = 5
MEASURES = {
    Measure.R_SQUARED: (
        "R²",
        "The share of y’s variation that the fit explains. Higher is better.",
    ),
    Measure.ADJUSTED: (
        "adjusted R²",
        "R² less what so many coefficients would explain by luck. Higher is better.",
    ),
    Measure.AIC: (
        "AIC",
        "Misfit plus a price for each coefficient. Lower is better, among models of the same y "
        "on the same rows; a gap under 2 means little.",
    ),
    Measure.LEAVE_ONE_OUT: (
        "leave-one-out RMSE",
        "The typical miss, in y’s own units, when each row is predicted from all the others. "
        "Lower is better.",
    ),
}
_T = "The estimate over its standard error. Beyond about ±2, chance is a poor explanation."
_P = "How often chance alone would give a result this far from no effect."
_INTERVAL = "The values of the coefficient that agree with the data, at 95% confidence."
_F = "Variation explained over variation left, each per degree of freedom. Near 1 is chance."
_DF = "Degrees of freedom: the columns that a predictor adds to X, or the rows left to spare."
_SQUARES = "What this predictor takes off SSE after those above it, so their order matters."
_VIF = (
    "How many times overlap with the other predictors inflates this one’s variance: 1 is none, "
    f"and over {HIGH_INFLATION} its own effect is hard to tell apart."
)


@dataclass(frozen=True)
class Figure:
    text: str
    tip: str = ""
    is_warning: bool = False


@dataclass(frozen=True)
class Section:
    header: tuple[str, ...] = ()
    rows: tuple[tuple[Figure, ...], ...] = ()
    note: str = ""


def source_name(source: Source) -> str:
    return " × ".join(variable.symbol for variable in source.variables)


def measure_text(measure: Measure, value: Number, locale: Locale = PLAIN) -> str:
    if measure is Measure.AIC:
        return fixed_text(value, 1, locale)
    if measure is Measure.LEAVE_ONE_OUT:
        return number_text(value, 4, locale)
    return r_squared_text(value, locale)


def undefined_text(fit: Fit, measure: Measure | None = None, locale: Locale = PLAIN) -> str:
    """Why this measure, or any other statistic, has no value: "undefined: …"."""
    statistics = fit.statistics
    if measure is Measure.LEAVE_ONE_OUT and statistics.residual_df:
        return undefined_leave_one_out_text(fit, locale)
    if not statistics.residual_df and measure is not Measure.R_SQUARED:
        return "undefined: another point is needed"
    if not statistics.sst:
        return "undefined: y does not vary"
    if is_perfect(fit):
        return "undefined: the fit is perfect"
    return "undefined: there is no predictor"


class Tables:
    def __init__(self, fit: Fit, locale: Locale = PLAIN) -> None:
        self._fit, self._statistics, self._locale = fit, fit.statistics, locale
        self._can_test = not is_perfect(fit)
        self._why = undefined_text(fit, None, locale)

    def tests(self) -> Section:
        if not self._can_test:
            return Section(note=f"t, p and the intervals are {self._why}.")
        names, statistics = coefficient_names(self._fit.design, self._locale), self._statistics
        rows = tuple(
            (Figure(name, name), self._number(t, _T, 3), self._p(p))
            for name, t, p in zip(names, statistics.t_values, statistics.p_values, strict=True)
        )
        return Section(("term", "t", "p"), rows)

    def intervals(self) -> Section:
        names = coefficient_names(self._fit.design, self._locale)
        rows = tuple(
            (Figure(name, name), *(self._number(end, _INTERVAL, digits) for end in interval))
            for name, interval in zip(names, self._statistics.intervals, strict=True)
            if interval and self._can_test
            for digits in [_digits_to_differ(*interval)]
        )
        return Section(("95% interval", "from", "to"), rows)

    def overall(self, leave_one_out: float | Figure | None) -> Section:
        """`leave_one_out` is slow for large data, so a Figure may stand in for it."""
        fit, statistics, locale = self._fit, self._statistics, self._locale
        rows, reasons = [], dict[str, list[str]]()

        def add(name: str, tip: str, figure: Figure, why: str = self._why) -> None:
            if figure.text == UNDEFINED:
                reasons.setdefault(why, []).append(name)
            rows.append((Figure(name, tip), Figure(figure.text, tip)))

        def add_measure(measure: Measure, value: Number | Figure | None, suffix: str = "") -> None:
            name, tip = MEASURES[measure]
            if value is None:
                add(name, tip, Figure(UNDEFINED), undefined_text(fit, measure, locale))
            elif isinstance(value, Figure):
                add(name, tip, value)
            else:
                add(name + suffix, tip, Figure(measure_text(measure, value, locale)))

        r = statistics.correlation
        if r is not None:
            text = ("−" if r < 0 else "") + r_squared_text(abs(r), locale)
            add("r", "Pearson’s correlation, from −1 to 1. Its square is R².", Figure(text))
        elif statistics.model_df == 1 and fit.design.intercept:
            add("r", "Pearson’s correlation.", Figure(UNDEFINED), "undefined: y does not vary")
        suffix = "" if fit.design.intercept else " (uncentred)"
        add_measure(Measure.ADJUSTED, statistics.adjusted_r_squared, suffix)
        scale = f" On the scale of ln({fit.design.y_variable.symbol})." * fit.design.log_y
        sd = self._number(statistics.residual_sd and statistics.residual_sd * self._can_test)
        add("residual SD", f"The typical size of a residual.{scale}", sd)
        sse = self._compact(statistics.sse * self._can_test, "")
        add("SSE", f"The sum of squared residuals, which OLS makes least.{scale}", sse)
        f = statistics.f if self._can_test else None
        df = f"{statistics.model_df} and {count_text(statistics.residual_df, locale=locale)}"
        add("F" if f is None else f"F on {df} df", _F, self._number(f))
        tip = "How often predictors with no link to y would explain this much by chance."
        add("p of F", tip, self._p(statistics.p_for(f, statistics.model_df)))
        add_measure(Measure.AIC, statistics.aic if self._can_test else None)
        add_measure(Measure.LEAVE_ONE_OUT, leave_one_out)
        notes = (
            f"{listed(names)} {'is' if len(names) == 1 else 'are'} {why}."
            for why, names in reasons.items()
        )
        return Section(("whole fit", ""), tuple(rows), "\n".join(map(_as_sentence, notes)))

    def anova(self) -> tuple[Section, Section]:
        """Its sums of squares, and its tests: together they would be too wide."""
        table, statistics = anova(self._fit), self._statistics

        def sums(name: str, df: int, squares: Number, tip: str) -> tuple[Figure, ...]:
            count = Figure(count_text(df, locale=self._locale), _DF)
            return Figure(name, f"{name}\n{tip}"), count, self._compact(squares, tip)

        rows = [sums(source_name(r.source), r.source.df, r.sum_of_squares, _SQUARES) for r in table]
        left = statistics.sse * self._can_test
        rows.append(
            sums("residuals", statistics.residual_df, left, "SSE: what is left unexplained.")
        )
        tests = tuple(
            (first[0], self._number(row.f, _F), self._p(row.p))
            for first, row in zip(rows, table, strict=False)
            if self._can_test
        )
        return (
            Section(("ANOVA", "df", "sum of squares"), tuple(rows)),
            Section(("ANOVA tests", "F", "p"), tests),
        )

    def inflation(self) -> Section:
        design = self._fit.design
        if len(sources(design)) > 1 and not design.intercept:
            return Section(note="VIF is undefined: it needs an intercept.")
        rows = []
        for source, factor in inflation(self._fit):
            tip = _VIF
            if source.df > 1:
                tip += f"\nFor its {source.df} columns together: GVIF to the power 1/{source.df}."
            text = fixed_text(factor, 2 if factor < 1000 else 0, self._locale)
            name = source_name(source)
            rows.append(
                (Figure(name, f"{name}\n{tip}"), Figure(text, tip, factor > HIGH_INFLATION))
            )
        is_high = any(row[1].is_warning for row in rows)
        note = f"Over {HIGH_INFLATION}, a predictor’s own effect is hard to tell from the others’."
        return Section(("overlap", "VIF"), tuple(rows), note if is_high else "")

    def _number(self, value: Number | None, tip: str = "", digits: int = 4) -> Figure:
        if value is None:
            return Figure(UNDEFINED, _as_sentence(self._why))
        return Figure(number_text(value, digits, self._locale), tip)

    def _compact(self, value: Number, tip: str) -> Figure:
        if value < 1e10:
            return self._number(value, tip)
        mantissa, power = f"{float(value):.3e}".split("e")
        return Figure(
            f"{number_text(float(mantissa), 4, self._locale)}×10{superscript(int(power))}", tip
        )

    def _p(self, p: float | None) -> Figure:
        return self._number(None) if p is None else Figure(p_text(p, self._locale), _P)


def _digits_to_differ(low: float, high: float) -> int:
    """Enough for the width of the interval to show."""
    size = max(abs(low), abs(high))
    return next((digits for digits in range(4, 12) if high - low > size * 10.0 ** (2 - digits)), 12)


def _as_sentence(text: str) -> str:
    """Symbols keep their case: r is not R."""
    return text if text[1] in " ," else text[0].upper() + text[1:]
