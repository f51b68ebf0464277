"""The handout: data, plot, result, working and checks, on pages."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPagedPaintDevice

from olsgui import APP_NAME
from olsgui.analysis.checks import Checks
from olsgui.document.cells import Locale
from olsgui.document.column import Column
from olsgui.document.fit import Fit
from olsgui.document.fit.prediction import predicted_rows
from olsgui.explain.checks.checklist import checklist
from olsgui.explain.coefficients import coefficients
from olsgui.explain.comparison import model_text
from olsgui.explain.equation import Equation, digits_needed, prediction_text
from olsgui.explain.formulas import formula_statements
from olsgui.explain.meaning.effects import baselines_text, full_meaning
from olsgui.explain.names import Notation
from olsgui.explain.notes import doubt_sentences, few_rows_text, notes, perfect_text
from olsgui.explain.number_format import NumberFormat, column_format, values_format
from olsgui.explain.numbers import p_text, range_text, whole_text
from olsgui.explain.steps import Route, steps_for
from olsgui.i18n import _, ngettext
from olsgui.ui.printing.paper import Paper
from olsgui.ui.printing.pictures import draw_widget, headline
from olsgui.ui.tabs.fit.panel import FitPanel
from olsgui.ui.theme import LIGHT, on_paper
from olsgui.ui.widgets.basic import lay_out_now
from olsgui.ui.widgets.waiting import finish_work, let_the_window_paint
from olsgui.workspace.view import View
from olsgui.workspace.workspace import Workspace

_MOST_ROWS, _MOST_PREDICTORS = 40, 5
_PLOT_HEIGHT = 340


def write_handout(
    device: QPagedPaintDevice,
    title: str,
    fit: Fit,
    checks: Checks | None,
    view: View,
    locale: Locale,
) -> None:
    with Paper(device, f"{title} · {APP_NAME}") as paper:
        paper.title(title)
        if fit.document.notes:
            paper.paragraph(fit.document.notes, LIGHT.muted)
        for write in (
            partial(_plot, paper, fit, view, locale),
            partial(_result, paper, fit, view, locale),
            partial(_data, paper, fit, locale),
            partial(_working, paper, fit, checks, locale),
        ):
            with on_paper():
                write()
            let_the_window_paint()


def _working(paper: Paper, fit: Fit, checks: Checks | None, locale: Locale) -> None:
    paper.heading(_("Working"))
    paper.steps(steps_for(fit, Route.MATRICES, locale=locale))
    found = checklist(fit, checks, locale)
    paper.heading(found.question)
    paper.paragraph(found.answer)
    for item in found.items:
        paper.paragraph(f"• {item.title}. {item.advice}")


def _plot(paper: Paper, fit: Fit, view: View, locale: Locale) -> None:
    """Draws a new plot, since the Fit tab's may be hidden, zoomed or any size."""
    workspace = Workspace(locale)
    workspace.open(fit.document, fit)
    workspace.view = replace(view, presenting=False)
    panel = FitPanel(workspace)
    panel.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    panel.setFont(paper.font)
    panel.plot.setFixedSize(int(paper.width), _PLOT_HEIGHT)
    panel.show()
    finish_work(panel)
    lay_out_now()
    paper.block(_PLOT_HEIGHT, partial(draw_widget, panel.plot))
    if panel.caption.text():
        paper.paragraph(panel.caption.text(), LIGHT.muted)
    if view.pinned:
        message = _("“Pinned” is an earlier fit, kept for comparison: {model}.")
        paper.paragraph(message.format(model=model_text(view.pinned, locale)), LIGHT.muted)
    panel.hide()
    panel.deleteLater()


def _result(paper: Paper, fit: Fit, view: View, locale: Locale) -> None:
    design = fit.design
    paper.heading(_("Result"))
    paper.paragraph(Equation.of(fit).text(Notation(digits_needed(fit), locale)), LIGHT.fitted)
    for statement in formula_statements(design, locale):
        paper.paragraph(statement)
    paper.paragraph(headline(fit, locale)[1])
    number = partial(NumberFormat(locale).significant, digits=5)
    paper.table(
        (_("term"), _("estimate"), _("standard error"), "p", _("95% confidence interval")),
        [
            (
                c.name,
                number(c.estimate),
                "–" if c.standard_error is None else number(c.standard_error),
                "–" if c.p is None else p_text(c.p, locale),
                "–" if c.interval is None else range_text(*map(number, c.interval)),
            )
            for c in coefficients(fit, locale)
        ],
    )
    sentences = [full_meaning(fit, view.x_variable(design), locale), baselines_text(fit)]
    sentences += [perfect_text(fit), few_rows_text(fit, locale), *notes(fit, locale)]
    paper.paragraph(" ".join(filter(None, sentences)))


def _data(paper: Paper, fit: Fit, locale: Locale) -> None:
    design, table = fit.design, fit.document.table
    predictors = [table.column(v.column) for v in design.variables[:_MOST_PREDICTORS]]
    y = table.column(design.y_variable.column)
    shown = partial(prediction_text, design, locale=locale)

    def cells(row: int, *others: Column) -> list[str]:
        texts = (column_format(c, locale).cell_text(c[row]) for c in (*predictors, *others))
        return [str(row + 1), *texts]

    def finish(heads: list[str], lines: list[list[str]], count: int) -> None:
        paper.table([_("row"), *(column.name for column in predictors), *heads], lines, names=0)
        remarks = []
        if count > len(lines):
            message = ngettext(
                "These are the first {shown} of {count} row.",
                "These are the first {shown} of {count} rows.",
                count,
            )
            remarks.append(message.format(shown=len(lines), count=whole_text(count, locale)))
        if len(design.variables) > len(predictors):
            message = _("Only the first {shown} of the {count} predictors are shown.")
            remarks.append(message.format(shown=len(predictors), count=len(design.variables)))
        if remarks:
            paper.paragraph(" ".join(remarks), LIGHT.muted)

    if doubts := doubt_sentences(fit):
        paper.heading(_("How the data was read"))
        for sentence in doubts:
            paper.paragraph(f"• {sentence}")
    paper.heading(_("Data"))
    residuals = fit.residuals[:_MOST_ROWS]
    fitted = fit.in_y_units(design.y[:_MOST_ROWS] - residuals)
    unit = "" if design.log_y else design.y_variable.unit
    misses = values_format("residual", unit, residuals, locale, is_computed=True)
    finish(
        [y.name, _("fitted"), _("residual (log)") if design.log_y else _("residual")],
        [
            [*cells(row, y), shown(value), misses.text(residual)]
            for row, value, residual in zip(design.rows, fitted, residuals.tolist(), strict=False)
        ],
        len(design.rows),
    )
    predicted = predicted_rows(fit)
    if len(predicted.rows):
        paper.heading(_("Predictions"))
        heading = _("predicted median {y}") if design.log_y else _("predicted {y}")
        heads = [heading.format(y=y.name)]
        rows = predicted.rows[:_MOST_ROWS].tolist()
        lines = [[*cells(row), shown(predicted.values[i])] for i, row in enumerate(rows)]
        if predicted.low is not None and predicted.high is not None:
            heads.append(_("95% prediction interval"))
            for line, low, high in zip(lines, predicted.low, predicted.high, strict=False):
                line.append(range_text(shown(low), shown(high)))
        finish(heads, lines, len(predicted.rows))
