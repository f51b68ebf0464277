"""A pinned fit beside the current one, in words."""

from olsgui.document.breakdown import sources
from olsgui.document.cells import PLAIN, Locale
from olsgui.document.comparison import Contest, Obstacle
from olsgui.document.design import Design
from olsgui.document.fit import Fit
from olsgui.explain.names import term_name
from olsgui.explain.numbers import count_text, listed
from olsgui.explain.statistics import MEASURES, source_name, undefined_text

SIDES = ("pinned", "current")
_MOST_TERMS_NAMED = 6
_OBSTACLES = {
    Obstacle.OTHER_Y: "the fits predict different columns",
    Obstacle.OTHER_ROWS: "the fits use different rows",
    Obstacle.EDITED_Y: "values of y have changed since the pin",
    Obstacle.OTHER_SCALE: "one fit measures y and the other its logarithm",
    Obstacle.INTERCEPT: "without an intercept, R² is measured from 0 and not from the mean",
    Obstacle.LARGER_MODEL: "it favours the larger model, useful or not",
    Obstacle.TIE: "the fits are level",
}


def model_text(design: Design, locale: Locale = PLAIN) -> str:
    """ln(price) on area, area² and heating; 1728 rows."""
    names = []
    for source in sources(design):
        if any(variable.is_category for variable in source.variables):
            names.append(source_name(source))
        else:
            names += [term_name(term, design, locale) for term in design.terms[source.terms]]
    y = design.y_variable.symbol
    return (
        f"{f'ln({y})' if design.log_y else y} on {listed(names, _MOST_TERMS_NAMED) or 'a constant'}"
        f"{'' if design.intercept else ', no intercept'}; "
        f"{count_text(len(design.rows), 'row', locale)}"
    )


def reason_text(contest: Contest, fits: tuple[Fit, Fit], locale: Locale = PLAIN) -> str:
    """Why neither fit wins; empty where one does."""
    if isinstance(contest.result, int):
        return ""
    if contest.result is not Obstacle.UNDEFINED:
        return _OBSTACLES[contest.result]
    side = contest.values.index(None)
    cause = undefined_text(fits[side], contest.measure, locale).removeprefix("undefined: ")
    return cause if contest.values[1 - side] is None else f"in the {SIDES[side]} fit, {cause}"


def verdicts(contests: list[Contest], fits: tuple[Fit, Fit], locale: Locale = PLAIN) -> list[str]:
    """A sentence for each fit that wins something, and one for each reason why neither does."""
    groups: dict[int | str, list[str]] = {}
    for contest in sorted(contests, key=lambda contest: isinstance(contest.result, Obstacle)):
        result = contest.result
        key = result if isinstance(result, int) else reason_text(contest, fits, locale)
        groups.setdefault(key, []).append(MEASURES[contest.measure][0])
    sentences = []
    for key, names in groups.items():
        on = "" if len(names) == len(contests) else f" on {listed(names)}"
        if isinstance(key, int):
            sentences.append(f"The {SIDES[key]} fit is better{on or ' on all four'}.")
        else:
            sentences.append(f"No winner{on}: {key}.")
    return sentences
