"""The checks in plain words, with what to do about each problem."""

from dataclasses import dataclass
from math import inf, isfinite

import numpy as np

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.checks import Checks, Topic, Verdict, deciding_rows
from olsgui.document.fit import Fit
from olsgui.document.influence import ENOUGH_DF, Influence
from olsgui.explain.cures import Cures
from olsgui.explain.names import value_text
from olsgui.explain.numbers import count_text, number_text, p_text, rows_text
from olsgui.explain.problems import Remedy
from olsgui.model.assumptions import Evidence

# The topic's name; its title when clear; and when it is a problem.
_TITLES = {
    Topic.CURVE: ("Curvature", "No sign of a missed curve", "The data curves"),
    Topic.SPREAD: ("Spread", "No sign of unequal spread", "Unequal spread"),
    Topic.NEIGHBOURS: ("Row order", "No pattern in row order", "Rows depend on their neighbours"),
    Topic.NORMALITY: ("Normality", "Residuals look normal", "Residuals are not normal"),
    Topic.INFLUENCE: ("Influence", "No row dominates", "Influential rows"),
}
_QUESTIONS = {
    Topic.CURVE: "Do the residuals follow a curve that the model lacks?",
    Topic.SPREAD: "Are the residuals as wide in one part of the data as in another?",
    Topic.NEIGHBOURS: "In the order entered, does one residual foretell the next?",
    Topic.NORMALITY: "Do the residuals follow a bell curve, as the intervals assume?",
    Topic.INFLUENCE: "Does any one row pull the fit towards itself?",
}
_UNJUDGED = {
    Verdict.TOO_FEW: "too few rows to tell",
    Verdict.BEHIND_CURVE: "fit the curve first",
    Verdict.BEHIND_NEIGHBOURS: "unclear while rows drift",
    Verdict.BEHIND_ROWS: "upset by the rows below",
}
_NOT_APPLICABLE = {
    Topic.CURVE: "none is possible here",
    Topic.NEIGHBOURS: "sorted by y, so no test",
}
_LOPSIDED_SKEW = 0.5


@dataclass(frozen=True)
class Item:
    topic: Topic
    verdict: Verdict
    title: str
    tip: str
    advice: str = ""
    remedies: tuple[Remedy, ...] = ()


@dataclass(frozen=True)
class Checklist:
    question: str
    answer: str
    items: tuple[Item, ...] = ()


def checklist(fit: Fit, checks: Checks | None, locale: Locale = PLAIN) -> Checklist:
    factors = [factor for term in fit.design.terms for factor in term.factors]
    is_line = len(factors) == 1 and not (factors[0].log or factors[0].variable.is_category)
    model = "a straight line" if is_line and not fit.design.log_y else "this model"
    question = f"Does {model} suit this data?"
    if checks is None:
        if fit.statistics.residual_df:
            return Checklist(question, "It fits every row exactly, so there is nothing to check.")
        return Checklist(question, "Too few rows to tell: with so few, any data fits exactly.")
    words = _Words(fit, checks, locale)
    items = sorted(map(words.item, Topic), key=lambda item: item.verdict is Verdict.TOO_FEW)
    return Checklist(question, words.answer(), tuple(items))


def influence_tip(fit: Fit, influence: Influence, index: int, locale: Locale = PLAIN) -> str:
    t = float(influence.studentised[index])
    lines = [
        f"Residual {number_text(fit.residuals[index], 4, locale)}",
        f"Leverage {number_text(fit.leverage[index], 3, locale)}",
    ]
    if isfinite(t):
        lines.append(f"Studentised residual {number_text(t, 3, locale)}")
    elif abs(t) == inf:
        lines.append("Without this row, the fit would be perfect.")
    return "\n".join(lines)


class _Words:
    def __init__(self, fit: Fit, checks: Checks, locale: Locale) -> None:
        self.fit, self.checks, self.locale = fit, checks, locale
        self.cures = Cures(fit, checks, locale)
        self.offered: list[Remedy] = []

    def answer(self) -> str:
        verdicts = self.checks.verdicts
        problems = [topic for topic in Topic if verdicts[topic] is Verdict.PROBLEM]
        if Topic.CURVE in problems or Topic.NEIGHBOURS in problems:
            return "Not as it stands."
        if Topic.INFLUENCE in problems and self.fit.statistics.residual_df < ENOUGH_DF:
            return "Doubtful: among so few rows, one has too much say."
        if problems:
            return "Broadly, with care."
        if self.fit.statistics.residual_df < ENOUGH_DF:
            needed = count_text(self.fit.design.size + ENOUGH_DF, "row", self.locale)
            return f"Too few rows to tell: that takes {needed}."
        return "Yes, as far as these checks can tell."

    def item(self, topic: Topic) -> Item:
        verdict = self.checks.verdicts[topic]
        name, clear, problem = _TITLES[topic]
        if verdict not in (Verdict.CLEAR, Verdict.PROBLEM):
            reason = _UNJUDGED.get(verdict) or _NOT_APPLICABLE[topic]
            return Item(topic, verdict, f"{name}: {reason}", _QUESTIONS[topic])
        tip = f"{_QUESTIONS[topic]}\n{self._measure(topic)}"
        if verdict is Verdict.CLEAR:
            return Item(topic, verdict, clear, tip)
        advice, remedies = {
            Topic.CURVE: self._curve,
            Topic.SPREAD: self._spread,
            Topic.NEIGHBOURS: self._neighbours,
            Topic.NORMALITY: self._normality,
            Topic.INFLUENCE: self._influence,
        }[topic]()
        new = tuple(remedy for remedy in remedies if remedy not in self.offered)
        self.offered += new
        return Item(topic, verdict, problem, tip, advice, new)

    def _measure(self, topic: Topic) -> str:
        checks = self.checks
        if topic is Topic.CURVE and checks.curve:
            return self._figure("Share of SSE that a curve would remove", checks.curve.evidence)
        if topic is Topic.SPREAD and checks.spread:
            return self._figure("Widest spread over narrowest", checks.spread.evidence)
        if topic is Topic.NEIGHBOURS and checks.neighbours:
            return self._figure("Correlation with the row before", checks.neighbours)
        if topic is Topic.NORMALITY and checks.normality:
            return self._figure("Shapiro–Francia W′", checks.normality)
        largest = number_text(float(np.nanmax(checks.influence.cooks)), 3, self.locale)
        return f"Largest Cook’s distance: {largest}."

    def _figure(self, name: str, evidence: Evidence) -> str:
        size = number_text(evidence.size, 3, self.locale) if evidence.size < inf else "no limit"
        return f"{name}: {size} (p {p_text(evidence.p, self.locale)})."

    def _curve(self) -> tuple[str, list[Remedy]]:
        assert self.checks.curve
        along = self.checks.curve.along
        where = along.symbol if along else "the fitted values"
        advice = f"Along {where}, the fit runs too high in one stretch and too low in another."
        if self.checks.may_be_drift:
            advice += " In a short series over time, mere drift can look like this."
        return advice, self.cures.for_curve()

    def _spread(self) -> tuple[str, list[Remedy]]:
        spread = self.checks.spread
        assert spread
        along, ratio = spread.along, spread.evidence.size
        if along and along.is_category:
            where = f"for {along.symbol} = {value_text(along, spread.widest)}"
        else:
            part = ("low", "middling", "high")[spread.widest]
            where = f"at {part} {along.symbol if along else 'fitted values'}"
        times = f"up to {number_text(ratio, 2, self.locale)} times" if ratio < 100 else "far"
        advice = f"Misses are {times} larger {where}, so intervals there are too narrow."
        return advice, self.cures.for_spread()

    def _neighbours(self) -> tuple[str, list[Remedy]]:
        assert self.checks.neighbours
        if self.checks.neighbours.size < 0:
            return "Misses alternate in sign from row to row, so intervals and p mislead.", []
        return (
            "Each row misses much as the one before did, so p and the intervals are too sure. "
            "If this is a series in time, a trend may be only drift: fit its changes instead."
        ), []

    def _normality(self) -> tuple[str, list[Remedy]]:
        values = self.checks.influence.standardised
        values = values[~np.isnan(values)]
        values = (values - values.mean()) / values.std()
        squares = values * values
        skew = float(np.mean(squares * values))
        if abs(skew) >= _LOPSIDED_SKEW:
            shape = f"The biggest misses lie {'above' if skew > 0 else 'below'} the fit"
        elif np.mean(squares * squares) > 3:
            shape = "Big misses are unusually common"
        else:
            shape = "The misses are flat or clumped"
        return f"{shape}, so prediction intervals are rough.", self.cures.for_normality()

    def _influence(self) -> tuple[str, list[Remedy]]:
        rows = self.fit.design.rows[self.checks.influence.flagged]
        if not len(rows):
            alone = rows_text(deciding_rows(self.fit), self.locale)
            return f"The fit must pass through {alone}, and nothing else can confirm it.", []
        verb, them = ("pulls", "it") if len(rows) == 1 else ("pull", "them")
        return f"R{rows_text(rows, self.locale)[1:]} {verb} the fit. Check {them} for mistakes.", []
