"""From a fit to what the picture of the projection shows, with its words and numbers."""

from math import hypot

import numpy as np

from olsgui.analysis.rounding import round_step, snapped
from olsgui.document.cells import Locale
from olsgui.document.fit import Fit
from olsgui.explain.names import term_name
from olsgui.explain.numbers import number_text
from olsgui.explain.steps.letters import LETTERS
from olsgui.i18n import _, ngettext
from olsgui.model.geometry import Triangle
from olsgui.model.loss import Line
from olsgui.model.solve import LARGEST_VALUE
from olsgui.model.types import Floats
from olsgui.ui.tabs.geometry.vectors import ProjectionFigure, VectorScale
from olsgui.workspace.view import View

_MAGNET = 2  # times the precision


def my_point(fit: Fit, triangle: Triangle, view: View) -> Floats | None:
    """The student's line, as the vector of its predictions."""
    if view.my_line is None or not fit.design.is_line:
        return None
    point = triangle.combination(view.my_line)
    return point if np.abs(point).max() < LARGEST_VALUE**2 else None


def line_at(fit: Fit, triangle: Triangle, point: Floats, precision: float) -> Line:
    """The line in round numbers whose predictions are this near the point; near ŷ, the best."""
    if hypot(*(point - triangle.fitted)) <= _MAGNET * precision:
        return fit.statistics.estimates[0], fit.statistics.estimates[1]
    intercept, slope = triangle.coefficients(point).tolist()
    (ones, _zero), (along, across) = triangle.columns[:, :2].tolist()
    round_slope = snapped(slope, round_step(precision / abs(across)))
    intercept += (slope - round_slope) * along / ones  # keeps the line's height at x̄
    return snapped(intercept, round_step(precision / ones)), round_slope


def figure_of(
    fit: Fit,
    triangle: Triangle,
    vector_scale: VectorScale,
    view: View,
    centred: bool,
    locale: Locale,
) -> ProjectionFigure:
    design, mine = fit.design, my_point(fit, triangle, view)
    y, fitted = map(LETTERS.fill, ("{dy}", "{y_hat} − {y_bar}") if centred else ("{y}", "{y_hat}"))
    lengths = [" = " + number_text(length, 5, locale) for length in triangle.lengths]
    key = [
        (f"‖{y}‖", lengths[0], "y"),
        (f"‖{fitted}‖", lengths[1], "fitted"),
        (f"‖{LETTERS.e}‖", lengths[2], "residual"),
    ]
    if mine is not None:
        distance = number_text(hypot(*(triangle.y - mine)), 5, locale)
        rest = " − {}‖ = {}".format(_("my line"), distance)
        key.append((f"‖{LETTERS.y}", rest, "mine"))
    key.append((LETTERS.fill("{Xt}{e}"), " = 0", "text"))
    terms = [term_name(term, design, locale) for term in design.terms[:2]]
    if centred:
        terms = [_("{name} − mean").format(name=name) for name in terms]
    columns = [_("ones")] * design.intercept + terms
    times = number_text(vector_scale.magnification, locale=locale)
    note = ngettext(
        "Height magnified {count} time",
        "Height magnified {count} times",
        int(vector_scale.magnification),
    )
    return ProjectionFigure(
        triangle=triangle,
        vector_scale=vector_scale,
        mine=mine,
        is_line=design.size == 1,
        names=(y, fitted if centred else LETTERS.fill("{y_hat} = {X}{beta}")),
        column_names=columns[: len(triangle.columns)],
        row_names=[_("row {row}").format(row=row + 1) for row in design.rows[:3].tolist()],
        key=key,
        note=note.format(count=times) if vector_scale.magnification > 1 else "",
    )
