"""What the user should know about the rows and columns that went into a fit."""

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.design import Design, Omission, OmittedRows
from olsgui.document.fit import Fit, Outcome
from olsgui.document.prediction import indispensable, leave_one_out_rmse
from olsgui.document.table import Mark
from olsgui.explain.numbers import count_text, listed, number_text, r_squared_text, rows_text

_ROWS_A_COEFFICIENT = 5


def notes(outcome: Outcome, locale: Locale = PLAIN) -> list[str]:
    design = outcome.design
    if design is None:
        return []
    found = [_omission_text(omitted, locale) for omitted in design.omitted]
    if design.ones is not None:
        found.append(f"The column “{design.ones.name}” is all ones, so it is the intercept.")
    found += [
        f"{variable.symbol} is {variable.levels[0]} in every row used, so it adds nothing."
        for variable in design.variables
        if variable.levels and len(variable.levels) == 1 and len(design.rows) > 1
    ]
    return found


def r_squared_statement(fit: Fit, locale: Locale = PLAIN) -> str:
    value = fit.statistics.r_squared
    if value is None:
        return f"R² undefined: {fit.design.y_variable.symbol} does not vary"
    return f"R² {r_squared_text(value, locale)}" + ("" if fit.design.intercept else " (uncentred)")


def rows_used_text(design: Design, locale: Locale = PLAIN) -> str:
    total = design.document.table.filled_count
    return f"{count_text(len(design.rows), locale=locale)} of {count_text(total, 'row', locale)}"


def plot_edits_text(design: Design) -> str:
    """How many of the rows used came from the plot; empty for none."""
    marks = design.document.table.marks[design.marked_rows]
    counts = {"added": (marks == Mark.ADDED).sum(), "moved": (marks == Mark.MOVED).sum()}
    parts = [f"{count} {verb}" for verb, count in counts.items() if count]
    return f"{listed(parts)} on the plot" if parts else ""


def few_rows_text(fit: Fit, locale: Locale = PLAIN) -> str:
    """A caution where there are under five rows a coefficient; otherwise empty."""
    rows, size = len(fit.design.rows), fit.design.size
    if rows >= _ROWS_A_COEFFICIENT * size:
        return ""
    if rows == size:
        return (
            f"With {count_text(rows, 'row')} for {count_text(size, 'coefficient')} the fit is "
            "bound to be perfect: standard errors and adjusted R² need another point."
        )
    caution = f"Few rows: {rows} for {count_text(size, 'coefficient')}."
    error = leave_one_out_rmse(fit)
    if error is None:
        return f"{caution} The leave-one-out error is {undefined_leave_one_out_text(fit, locale)}."
    if not fit.statistics.sse:
        return f"{caution} They fit exactly, so the leave-one-out error is 0."
    miss = number_text(error, 3, locale)
    return f"{caution} Predicted from the others, each is missed by about {miss}."


def undefined_leave_one_out_text(fit: Fit, locale: Locale = PLAIN) -> str:
    rows = fit.design.rows[indispensable(fit)]
    if not len(rows):
        return "undefined: too large to compute"
    return f"undefined: the model cannot be fitted without {rows_text(rows, locale)} (leverage 1)"


def _omission_text(omitted: OmittedRows, locale: Locale) -> str:
    rows, column = omitted.rows, omitted.column
    start = f"R{rows_text(rows, locale)[1:]} {'is' if len(rows) == 1 else 'are'} left out"
    if column is None:
        return f"{start}: unticked."
    if omitted.reason is Omission.BLANK:
        return f"{start}: {column.symbol} is blank."
    if omitted.reason is Omission.NO_LOGARITHM:
        return f"{start}: {column.symbol} is not above 0, so it has no logarithm."
    word = column[rows[0]].text
    word = word if len(word) <= 30 else word[:29] + "…"
    return (
        f"{start}: “{word}” in {column.symbol} is not a {'date' if column.is_date else 'number'}."
    )
