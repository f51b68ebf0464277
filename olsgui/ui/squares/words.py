"""What the tab says about an attempt: its bars, and a sentence or two."""

from dataclasses import dataclass
from math import floor, log10
from sys import float_info

from olsgui.explain.equation import sum_text, summands
from olsgui.explain.names import Notation
from olsgui.explain.numbers import number_text, r_squared_text, rounded, superscript
from olsgui.model.loss import Line, Measure
from olsgui.ui.squares.attempt import Attempt
from olsgui.ui.theme import colors

_DIGITS = 5
_LONGEST_PLAIN = 1e7


@dataclass(frozen=True)
class Bar:
    name: str
    value: float | None  # None while it is being worked out
    color: str
    text: str


def bars(attempt: Attempt) -> list[Bar]:
    scheme, totals, fit = colors(), attempt.totals, attempt.fit
    rows: list[tuple[str, float | None, str]]
    if attempt.measure is Measure.SUM:
        rows = [
            ("Errors above my line", totals.above, scheme.residual),
            ("Errors below it", totals.below, scheme.muted),
            ("Their sum", attempt.score, scheme.mine),
        ]
    elif attempt.against_mean and fit:
        rows = [
            ("Around ȳ", float(fit.statistics.sst), scheme.y),
            ("Around my line", attempt.score, scheme.mine),
            *[("Around the best line", attempt.least, scheme.residual)] * attempt.revealed,
        ]
    else:
        name = "My SSE" if attempt.measure is Measure.SQUARED else "My absolute errors"
        rows = [(name, attempt.score, scheme.mine)]
        rows += [("Least possible", attempt.least, scheme.residual)] * bool(fit)
    return [
        Bar(name, value, color, "…" if value is None else total_text(attempt, value))
        for name, value, color in rows
    ]


def total_text(attempt: Attempt, value: float) -> str:
    """Sums of squares run long, so they take a power of ten sooner than other numbers do."""
    if abs(value) < _LONGEST_PLAIN:
        return number_text(value, _DIGITS, attempt.locale)
    digits, power = f"{value:.{_DIGITS - 1}e}".split("e")
    return f"{number_text(float(digits), _DIGITS, attempt.locale)}×10{superscript(int(power))}"


def formula(attempt: Attempt, line: Line) -> str:
    """With more digits the farther x is from 0, since its two parts then cancel."""
    losses = attempt.losses
    distance = abs(losses.mean_x) / losses.sd_x if losses.sd_x else 0
    notation = Notation(4 + floor(log10(max(distance, 1))), attempt.locale)
    return sum_text(summands(line, ["", attempt.design.variables[0].symbol], notation), notation)


def verdict(attempt: Attempt) -> str:
    """For an attempt with a fit."""
    if attempt.against_mean:
        return _r_squared(attempt)
    if attempt.measure is Measure.SUM:
        return _cancelling(attempt)
    if attempt.least is None:
        return "Working out the least absolute errors…"
    if attempt.measure is Measure.SQUARED:
        task = "Drag the handles to shrink the squares."
        moral = "Squares make one smooth bowl, so exactly one line is best."
    else:
        task = "Drag the handles to shorten the errors."
        moral = "The map has corners where a line meets a point, and lines can tie."
    if attempt.revealed and attempt.has_ties:
        moral = "Many lines tie for best here: all those in the marked part of the map."
    return f"{_standing(attempt, attempt.least)} {moral if attempt.revealed else task}"


def _standing(attempt: Attempt, least: float) -> str:
    score = attempt.score
    if score <= least * (1 + 1e-9):
        return "No line does better than yours."
    if not least:
        return "Some line passes through every point."
    if score >= 2 * least:
        times = float(rounded(min(score / least, float_info.max), 2))
        return f"Your total is {total_text(attempt, times)} times the least."
    excess = 100 * (score / least - 1)
    return f"Your total is {number_text(excess, 2, attempt.locale)}% above the least."


def _cancelling(attempt: Attempt) -> str:
    if attempt.revealed:
        return (
            "Errors cancel: every line through (x̄, ȳ) sums to 0, however bad, "
            "so the sum cannot choose one."
        )
    if attempt.score:
        return "Errors above and below the line cancel. Can you make a bad line sum to 0?"
    return "The sum is 0. Now tilt the line and bring it back to 0: is it as good a line?"


def _r_squared(attempt: Attempt) -> str:
    assert attempt.fit
    statistics, locale = attempt.fit.statistics, attempt.locale
    if statistics.r_squared is None:
        return "R² is undefined: y does not vary, so there are no squares around ȳ."
    whole = total_text(attempt, float(statistics.sst))
    if attempt.revealed:
        left = total_text(attempt, float(statistics.sse))
        return (
            f"R² = 1 − {left}/{whole} = {r_squared_text(statistics.r_squared, locale)}: "
            "the share of the squares around ȳ that the best line removes."
        )
    share = 1 - attempt.score / float(statistics.sst)
    if share < 0:
        return "Your squares are larger than those around ȳ: the flat line does better than yours."
    return (
        f"Your line removes 1 − {total_text(attempt, attempt.score)}/{whole} = "
        f"{r_squared_text(share, locale)} of the squares around ȳ. The most possible is R²."
    )
