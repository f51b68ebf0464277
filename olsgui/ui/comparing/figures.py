"""The rows of a table of fits side by side, for named models and for a pinned line alike."""

from collections.abc import Iterable, Sequence

from olsgui.analysis.comparison import CriterionResult, Obstacle
from olsgui.analysis.comparison.models import ModelComparison
from olsgui.document.cells import Locale
from olsgui.document.fit import Fit
from olsgui.document.fit.summary import Pinned
from olsgui.explain.coefficients import Coefficient, coefficients
from olsgui.explain.comparison import verdicts
from olsgui.explain.modelling.accuracy import evidence_text, miss_text
from olsgui.explain.models import figure_text, no_test_reason
from olsgui.explain.names import response_name, shortened
from olsgui.explain.number_format import unit_format
from olsgui.explain.numbers import number_text, p_text, whole_text
from olsgui.explain.statistics import MEASURES, UNDEFINED, undefined_reason
from olsgui.i18n import _
from olsgui.ui.theme import colors
from olsgui.ui.widgets.painted_table import PaintedCell

LONGEST_NAME = 16
_Row = list[str | PaintedCell]


def figure_rows(
    results: Iterable[CriterionResult], fits: Sequence[Pinned], locale: Locale
) -> list[_Row]:
    """A tick marks the best, and those about as good. What may not be compared is greyed."""
    rows, scheme = [], colors()
    for each in results:
        name, tip = map(_, MEASURES[each.measure])
        cells: _Row = [PaintedCell(name, tip)]
        is_barred = isinstance(each.result, Obstacle) and not each.leaders and len(fits) > 1
        for place, (value, fit) in enumerate(zip(each.values, fits, strict=True)):
            text = figure_text(each.measure, value, fit, locale)
            if value is None and isinstance(fit, Fit):
                why = undefined_reason(fit, each.measure, locale)
                cells.append(PaintedCell(text, why, scheme.muted))
            elif is_barred:
                cells.append(PaintedCell(text, verdicts([each])[0], scheme.muted))
            elif place in each.leaders and len(each.leaders) < len(fits):
                cells.append(PaintedCell(f"✓ {text}", tip, scheme.y, bold=True))
            else:
                cells.append(PaintedCell(text, tip))
        rows.append(cells)
    return rows


def model_rows(compared: ModelComparison, locale: Locale) -> list[_Row]:
    """The figures, then any F tests, then the coefficients."""
    fits, designs = compared.fits, [fit.design for fit in compared.fits]
    rows: list[_Row] = [
        ["y", *(shortened(response_name(design), LONGEST_NAME) for design in designs)],
        [_("rows fitted"), *(whole_text(len(design.rows), locale) for design in designs)],
        [_("coefficients"), *(str(design.size) for design in designs)],
        *figure_rows(compared.results.values(), fits, locale),
        _typical_row(compared, locale),
    ]
    if any(compared.tests):
        rows += _test_rows(compared, locale)
    by_name = [{c.name: c for c in coefficients(fit, locale)} for fit in fits]
    rows += [[], [PaintedCell(_("Estimates"), color=colors().muted, bold=True)]]
    return rows + [
        [name, *(_estimate(each[name], locale) if name in each else "" for each in by_name)]
        for name in dict.fromkeys(name for each in by_name for name in each)
    ]


def _typical_row(compared: ModelComparison, locale: Locale) -> _Row:
    cells: _Row = [_("typically off by")]
    for fit, miss in zip(compared.fits, compared.typical_misses, strict=True):
        text = miss_text(miss.size, fit.design.y_variable, locale) if miss else UNDEFINED
        cells.append(PaintedCell(text, evidence_text(miss)))
    return cells


def _test_rows(compared: ModelComparison, locale: Locale) -> list[_Row]:
    tip = _("Whether the terms that a model adds to a smaller one explain more than chance would.")
    against: _Row = [PaintedCell(_("F test against"), tip)]
    ratios: _Row = [PaintedCell(_("F (degrees of freedom)"), tip)]
    chances: _Row = [PaintedCell("p", tip)]
    for place, test in enumerate(compared.tests):
        name = shortened(compared.names[test.smaller], LONGEST_NAME) if test else ""
        against.append(
            name or PaintedCell(UNDEFINED, no_test_reason(compared, place), colors().muted)
        )
        if test and test.f is not None and test.p is not None:
            ratios.append(f"{number_text(test.f, 4, locale)} ({test.df[0]}, {test.df[1]})")
            chances.append(p_text(test.p, locale))
        else:
            ratios.append("")
            chances.append("")
    return [against, ratios, chances]


def _estimate(coefficient: Coefficient, locale: Locale) -> PaintedCell:
    style, error, p = (
        unit_format("", "", locale).grouped(),
        coefficient.standard_error,
        coefficient.p,
    )
    text = style.significant(coefficient.estimate)
    if error is None or p is None:
        return PaintedCell(text)
    tip = _("{name}: standard error {error}, p {p}").format(
        name=coefficient.name, error=style.significant(error, 3), p=p_text(p, locale)
    )
    return PaintedCell(text, tip)
