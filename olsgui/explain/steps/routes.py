"""From the outcome of a fit to its steps, by the route asked for."""

from collections.abc import Sequence
from enum import Enum

import numpy as np

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.fit import NoFit, Outcome
from olsgui.document.fit.design import Design
from olsgui.document.fit.problems import OutOfRange
from olsgui.explain.problems import problem_text
from olsgui.explain.steps import matrices
from olsgui.explain.steps.check import check_step, equation_step
from olsgui.explain.steps.derivation import derivation_steps
from olsgui.explain.steps.elimination import elimination_steps
from olsgui.explain.steps.figures import MOST_SQUARE, Figures
from olsgui.explain.steps.letters import LETTERS, Letters
from olsgui.explain.steps.nodes import Step, Steps
from olsgui.explain.steps.sums import sums_steps
from olsgui.i18n import _
from olsgui.model.solve import LARGEST_VALUE

FEWEST_ROWS = 5


class Route(Enum):
    """The values are ids, which projects save."""

    MATRICES = "matrices"
    SUMS = "sums"
    DERIVATION = "derivation"

    @property
    def caption(self) -> str:
        return {
            Route.MATRICES: _("Matrices"),
            Route.SUMS: _("Sums"),
            Route.DERIVATION: _("Derivation"),
        }[self]


def steps_for(
    outcome: Outcome,
    route: Route = Route.MATRICES,
    *,
    fractions: bool = True,
    row_operations: bool = False,
    locale: Locale = PLAIN,
    most_rows: int = 12,
    keep_rows: Sequence[int] = (),
    letters: Letters = LETTERS,
) -> Steps:
    """The working of a fit. At most `most_rows` data rows show, preferring `keep_rows`."""
    design = outcome.design
    if isinstance(outcome, NoFit) and not _has_working(outcome):
        if outcome.document.table.filled.any():
            return Steps((), locale, problem_text(outcome, locale))
        return Steps((), locale, _("Add a few points, and the working appears here step by step."))
    assert design
    if route is Route.SUMS and len(design.terms) != 1:
        message = _("Sums fit a line to one column of {x}. For this model, choose Matrices.")
        return Steps((), locale, letters.fill(message))

    most_rows = max(most_rows, FEWEST_ROWS)
    kept = _among_used(design, keep_rows)
    f = Figures(outcome, design, locale, fractions, most_rows, kept, letters)
    if route is Route.DERIVATION:
        return Steps(tuple(derivation_steps(f)), locale)
    offered = route is Route.MATRICES and f.has_fit and 2 < f.size <= MOST_SQUARE
    steps = sums_steps(f) if route is Route.SUMS else _matrix_steps(f, offered and row_operations)
    if f.has_fit:
        steps += [equation_step(f), check_step(f, route is Route.MATRICES)]
    return Steps(tuple(steps), locale, offers_row_operations=offered)


def _matrix_steps(f: Figures, row_operations: bool) -> list[Step]:
    steps = [matrices.data_step(f), matrices.xtx_step(f)]
    if not f.has_fit:
        return [*steps, matrices.singular_step(f)]
    if row_operations:
        steps += elimination_steps(f)
    return [*steps, matrices.inverse_step(f), matrices.xty_step(f), matrices.beta_step(f)]


def _has_working(no_fit: NoFit) -> bool:
    design = no_fit.design
    if not (design and design.size and len(design.rows)) or isinstance(no_fit.problem, OutOfRange):
        return False
    # With too few rows the solver has not looked at the range.
    return len(design.rows) >= design.size or all(
        (np.abs(column) < LARGEST_VALUE).all() for column in (*design.columns, design.y)
    )


def _among_used(design: Design, table_rows: Sequence[int]) -> list[int]:
    places = np.searchsorted(design.rows, np.array(table_rows, design.rows.dtype)).tolist()
    pairs = zip(places, table_rows, strict=True)
    return [i for i, row in pairs if i < len(design.rows) and design.rows[i] == row]
