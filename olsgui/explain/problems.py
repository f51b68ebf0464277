"""Why there is no fit, and what to do about it."""

from dataclasses import dataclass, replace

from olsgui.document.building import MAX_DESIGN_CELLS
from olsgui.document.cells import PLAIN, Locale
from olsgui.document.choice import MAX_COEFFICIENTS, ModelChoice
from olsgui.document.column import Kind
from olsgui.document.design import Design
from olsgui.document.fit import NoFit
from olsgui.document.problems import ModelTooLarge, NoPredictor, NoResponse, OutOfRange
from olsgui.document.terms import Term
from olsgui.explain.equation import sum_text, summands
from olsgui.explain.names import Notation, term_formula, term_name, value_text
from olsgui.explain.numbers import count_text, listed, rounded
from olsgui.model.rank import Dependence

_SMALL_COUNTS = {2: "both", 3: "all three", 4: "all four", 5: "all five"}
_MOST_TERMS_NAMED = 6


@dataclass(frozen=True)
class Remedy:
    label: str
    choice: ModelChoice


def problem_text(no_fit: NoFit, locale: Locale = PLAIN) -> str:
    """One sentence."""
    match no_fit.problem:
        case NoResponse():
            return "There is no y yet: choose a column of numbers to predict."
        case NoPredictor():
            return "There is no x yet: choose at least one other column to predict from."
        case OutOfRange():
            return "A column is beyond 10¹⁰⁰ or below 10⁻¹⁰⁰ in size: give it in other units."
        case ModelTooLarge(coefficients, rows, widest):
            limit = min(MAX_COEFFICIENTS, MAX_DESIGN_CELLS // max(rows, 1))
            return (
                f"This model needs {count_text(coefficients, 'coefficient', locale)} and the limit"
                f"{'' if limit == MAX_COEFFICIENTS else ' for this many rows'} is {limit}: "
                f"leave out {widest.symbol}, which takes the most."
            )
    assert no_fit.design
    if isinstance(no_fit.problem, Dependence):
        return _dependence_text(no_fit.problem, no_fit.design, locale)
    return _too_few_text(no_fit.design, locale)


def remedies(no_fit: NoFit) -> list[Remedy]:
    """Changes to the model that remove the problem, likeliest first."""
    problem, design, choice = no_fit.problem, no_fit.design, no_fit.document.choice
    if isinstance(problem, ModelTooLarge):
        return [Remedy(f"Drop {problem.widest.symbol}", choice.without(problem.widest.column))]
    if not (design and isinstance(problem, Dependence)):
        return []
    involved = [design.terms[index] for index in (problem.column, *problem.weights)]
    found = {r.label: r for term in involved if (r := _without_term(term, design, choice))}
    return list(found.values())[:3] if _is_plain(involved[0]) else list(found.values())[:1]


def _is_plain(term: Term) -> bool:
    factor = term.factors[0]
    return len(term.factors) == 1 and factor.power == 1 and factor.knot is None


def _without_term(term: Term, design: Design, choice: ModelChoice) -> Remedy | None:
    factor = term.factors[0]
    predictor = choice.predictor(factor.variable.column)
    assert predictor
    if len(term.factors) > 1:
        names = " × ".join(f.variable.symbol for f in term.factors)
        first, second = term.columns
        return Remedy(f"Drop {names}", choice.with_interaction(first, second, wanted=False))
    if factor.knot is not None:
        return Remedy("Drop the bend", choice.with_predictor(replace(predictor, knot=None)))
    if factor.power > 1:
        lower = replace(predictor, degree=factor.power - 1)
        return Remedy(f"Drop {term_name(term, design)}", choice.with_predictor(lower))
    if len(design.variables) > 1:
        return Remedy(f"Drop {factor.variable.symbol}", choice.without(predictor.column))
    return None


def _too_few_text(design: Design, locale: Locale) -> str:
    table, rows = design.document.table, len(design.rows)
    y = table.column(design.y_variable.column)
    if y.kind is Kind.TEXT:
        return f"{y.symbol} holds words, not numbers: choose a column of numbers as y."
    if rows == 0 and design.omitted:
        names = listed([v.symbol for v in (*design.variables, design.y_variable)], 4)
        return f"No row can be used yet: a row needs its tick and a value for {names}."
    needed = max(design.size, 1)
    if len(design.terms) == 1 and design.intercept:
        return f"A line needs two points, and there {'is only one' if rows else 'are none'} yet."
    return (
        f"This model has {count_text(needed, 'coefficient')}, so it needs at least "
        f"{count_text(needed, 'complete row')}, and has {count_text(rows, locale=locale)}."
    )


def _dependence_text(dependence: Dependence, design: Design, locale: Locale) -> str:
    term = design.terms[dependence.column]
    factor, name = term.factors[0], term_name(term, design, locale)
    variable = factor.variable
    values = design.inputs[variable.column]
    if len(term.factors) == 1 and factor.knot is not None:
        return (
            f"The bend at {value_text(variable, factor.knot, locale)} needs more points on each "
            f"side of it: move it further inside the range of {variable.symbol}."
        )
    if not dependence.weights and _is_plain(term):
        rows = len(design.rows)
        every = _SMALL_COUNTS.get(rows, f"all {count_text(rows, locale=locale)}")
        holders = "the only point has" if rows == 1 else f"{every} points have"
        value = value_text(variable, values[0], locale)
        return f"{variable.symbol} must vary: {holders} {variable.symbol} {value}."
    if len(term.factors) == 1 and factor.power > 1 and len(set(values[:999])) <= factor.power:
        return (
            f"A curve with {name} needs at least {factor.power + design.intercept} different "
            f"values of {variable.symbol}."
        )
    notation = Notation(6, locale)
    if len(dependence.weights) > _MOST_TERMS_NAMED:
        symbols = (f.variable.symbol for i in dependence.weights for f in design.terms[i].factors)
        relation = f"{name} follows from {listed(list(dict.fromkeys(symbols)), 4)}"
    else:
        weights = [
            float(rounded(w, 6)) for w in (*dependence.weights.values(), dependence.constant)
        ]
        terms = [term_formula(design.terms[i], design, notation) for i in dependence.weights]
        combination = sum_text(summands(weights, [*terms, ""], notation), notation)
        relation = f"{term_formula(term, design, notation)} = {combination}"
    return f"{relation} in every row, so XᵀX has no inverse and no single fit is best."
