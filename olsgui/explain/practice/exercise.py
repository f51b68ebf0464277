"""The current fit as something to work by hand."""

from dataclasses import dataclass
from fractions import Fraction

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.fit import Fit, Outcome
from olsgui.explain.numbers import whole_text
from olsgui.explain.practice.blanks import Blank, entries_of
from olsgui.explain.practice.matrices import matrix_blanks
from olsgui.explain.practice.sums import sums_blanks
from olsgui.explain.problems import problem_text
from olsgui.explain.steps import Route, Step, steps_for
from olsgui.explain.steps.letters import LETTERS, Letters
from olsgui.explain.steps.nodes import Entry, Place
from olsgui.explain.steps.plain import num_text
from olsgui.i18n import _, ngettext

MOST_ROWS, MOST_COEFFICIENTS = 12, 3


@dataclass(frozen=True, eq=False)
class Exercise:
    """The answers are the entries of the Steps panel's own working, so the two cannot disagree."""

    steps: tuple[Step, ...]
    entries: dict[Place, Entry]
    blanks: dict[Place, Blank]  # in the order in which they are worked
    locale: Locale
    letters: Letters

    def value(self, place: Place) -> Fraction:
        return Fraction(self.entries[place].number.value)

    def answer_text(self, place: Place) -> str:
        return num_text(self.entries[place].number, self.locale)

    @property
    def key(self) -> tuple[tuple[Place, Fraction], ...]:
        """Identifies the exercise: it changes only with the route or the numbers."""
        return tuple((place, self.value(place)) for place in self.entries)


def exercise_for(
    outcome: Outcome, route: Route, locale: Locale = PLAIN, letters: Letters = LETTERS
) -> Exercise | str:
    """The exercise for a fit, or a message that says why there is none."""
    if reason := _obstacle(outcome, locale):
        return " ".join([reason, _("New problem makes data to practise on.")])
    assert isinstance(outcome, Fit)
    design = outcome.design
    steps = steps_for(outcome, route, locale=locale, most_rows=MOST_ROWS, letters=letters)
    if steps.message:
        return steps.message
    rows = len(design.rows)
    if route is Route.SUMS:
        blanks = sums_blanks(rows, design.intercept, letters)
    else:
        blanks = matrix_blanks(rows, design.size, design.intercept, letters)
    core = tuple(step for step in steps.steps if step.is_core)
    by_place = {blank.place: blank for blank in blanks}
    return Exercise(core, entries_of(core), by_place, locale, letters)


def _obstacle(outcome: Outcome, locale: Locale) -> str:
    if not isinstance(outcome, Fit):
        is_empty = not outcome.document.table.filled.any()
        return _("The table is empty.") if is_empty else problem_text(outcome, locale)
    design = outcome.design
    if (rows := len(design.rows)) > MOST_ROWS:
        return ngettext(
            "{count} row is too many to work by hand: practice takes up to {most}.",
            "{count} rows are too many to work by hand: practice takes up to {most}.",
            rows,
        ).format(count=whole_text(rows, locale), most=MOST_ROWS)
    if design.size > MOST_COEFFICIENTS:
        return ngettext(
            "{count} coefficient is too many to work by hand: practice takes up to {most}.",
            "{count} coefficients are too many to work by hand: practice takes up to {most}.",
            design.size,
        ).format(count=design.size, most=MOST_COEFFICIENTS)
    if not all(term.is_rational for term in (*design.terms, design.response)):
        return _("Logarithms and standard deviations do not come out exactly by hand.")
    return "" if outcome.exact else _("These numbers are too long to work by hand.")
