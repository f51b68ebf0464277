"""What a valuation rests on: the data, how its rows were chosen, and the model."""

import numpy as np

from olsgui.document.cells import Locale
from olsgui.document.fit import Fit
from olsgui.document.fit.prediction import cross_validated_misses
from olsgui.explain.comparison import model_text
from olsgui.explain.formulas import definition_text, formula_columns
from olsgui.explain.meaning.amounts import amount_text
from olsgui.explain.notes import (
    doubt_sentences,
    few_rows_text,
    notes,
    plot_edits_text,
    r_squared_statement,
    rows_used_text,
)
from olsgui.i18n import _


def basis_lines(fit: Fit, source: str, locale: Locale) -> list[tuple[str, str]]:
    """Each text with its name. Those with nothing to say are left out."""
    design, table = fit.design, fit.document.table
    facts = source, rows_used_text(design, locale), plot_edits_text(design)
    formulas = (definition_text(column, table, locale) for column in formula_columns(design))
    lines = [
        (_("Data"), " · ".join(filter(None, facts))),
        (_("Rows"), " ".join(notes(fit, locale))),
        (_("Doubts"), " ".join(doubt_sentences(fit))),
        (_("Formulas"), "; ".join(formulas)),
        (_("Model"), f"{model_text(fit, locale)} · {r_squared_statement(fit, locale)}"),
        (_("Accuracy"), few_rows_text(fit, locale) or _typical_miss_text(fit, locale)),
    ]
    return [line for line in lines if line[1]]


def _typical_miss_text(fit: Fit, locale: Locale) -> str:
    misses = np.abs(cross_validated_misses(fit))
    misses = misses[np.isfinite(misses)]
    if not len(misses):
        return ""
    amount = amount_text(float(np.median(misses)), fit.design.y_variable, locale, digits=3)
    return _("Typically off by {amount} on rows that it has not seen.").format(amount=amount)
