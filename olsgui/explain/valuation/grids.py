"""The two tables of a valuation as texts: why this estimate, and the comparable rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from math import isfinite

import numpy as np

from olsgui.analysis.valuation import Valuation
from olsgui.analysis.valuation.adjustments import Adjustment, Cause
from olsgui.document.cells import Locale, cell_text
from olsgui.document.column import Column
from olsgui.document.fit.design import Design
from olsgui.document.guess.roles import Role, has_role
from olsgui.document.table import Table
from olsgui.explain.equation import prediction_decimals, prediction_text
from olsgui.explain.meaning.amounts import factor_text, needs_factor
from olsgui.explain.names import one_line
from olsgui.explain.numbers import MINUS, fixed_text, listed
from olsgui.explain.valuation import difference_text, input_text, is_price
from olsgui.i18n import _, ngettext
from olsgui.model.caching import cached_weakly

_SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class ReasonLine:
    name: str
    values: str  # the typical value, and the case's
    percent: str  # with ln y only
    amount: str
    before: float
    after: float
    is_total: bool = False
    tip: str = ""


@dataclass(frozen=True)
class GridLine:
    """The case's own cell, then each comparable's value and the adjustment for it."""

    name: str
    own: str
    cells: tuple[tuple[str, str], ...]
    is_total: bool = False
    tip: str = ""


def reasons_title(design: Design) -> str:
    return _("Why this price") if is_price(design) else _("Why this estimate")


def comparables_title(design: Design) -> str:
    return _("The most similar sales") if is_price(design) else _("The most similar rows")


@cached_weakly
def naming_column(table: Table) -> Column | None:
    """The addresses or other names, if they tell most rows apart; or else the ids."""
    ids = [column for column in table.columns if has_role(column, Role.ID)]
    rows = np.arange(0, len(table), len(table) // _SAMPLE_ROWS + 1)
    filled = np.count_nonzero(table.filled[rows])
    candidates = (column for column in [table.label_column, *ids] if column is not None)
    return next((c for c in candidates if 2 * len(c.take(rows).categories[0]) > filled), None)


def row_titles(table: Table, rows: Sequence[int]) -> list[str]:
    named = naming_column(table)

    def title(row: int) -> str:
        if named is None or named[row].is_blank or named[row].value == row + 1:
            return _("Row {row}").format(row=row + 1)
        text = one_line(cell_text(named[row]))
        return f"{named.symbol} {text}" if named[row].has_value else text

    return list(map(title, rows))


def reason_lines(valuation: Valuation, locale: Locale, most: int | None = None) -> list[ReasonLine]:
    """The typical case, at most `most` changes, and this case. The amounts add up as shown."""
    design, typical, prediction = valuation.fit.design, valuation.typical, valuation.prediction
    if typical is None or prediction is None:
        return []

    def total(name: str, value: float, tip: str = "") -> ReasonLine:
        text = prediction_text(design, value, locale)
        return ReasonLine(name, "", "", text, value, value, True, tip)

    is_sale = is_price(design)
    tip = _("Each input at its median, or its commonest category")
    lines = [total(_("A typical sale") if is_sale else _("A typical case"), typical, tip)]
    for name, tip, variable, change in _folded(valuation.reasons, most, prediction.value):
        values = [
            input_text(design, each, columns[each.column][0], locale)
            for each in variable
            for columns in (valuation.typical_columns, valuation.columns)
        ]
        percent = _percent_text(design, change, locale) if design.log_y else ""
        amount = _amount_text(design, change, locale)
        shown = " → ".join(values)
        lines.append(ReasonLine(name, shown, percent, amount, change.before, change.after, tip=tip))
    return [*lines, total(_("This one"), prediction.value)]


def grid_lines(valuation: Valuation, locale: Locale, most: int | None = None) -> list[GridLine]:
    """Each comparable's y, at most `most` adjustments, and the result. They add up as shown."""
    design, found, prediction = valuation.fit.design, valuation.comparables, valuation.prediction
    if not found or prediction is None:
        return []
    table = design.document.table

    def totals(name: str, own: str, values: list[float], tip: str = "") -> GridLine:
        cells = tuple(("", prediction_text(design, value, locale)) for value in values)
        return GridLine(name, own, cells, True, tip)

    lines = [totals(design.y_variable.symbol, "", [each.actual for each in found])]
    for across in zip(*(_folded(each.adjustments, most) for each in found), strict=True):
        name, tip, single, _change = across[0]
        own = "".join(input_text(design, v, valuation.columns[v.column][0], locale) for v in single)
        cells = tuple(
            (
                "".join(
                    input_text(design, v, table.column(v.column)[c.row], locale) for v in single
                ),
                _amount_text(design, change, locale) if change.change else "",
            )
            for c, (*_names, change) in zip(found, across, strict=True)
        )
        lines.append(GridLine(name, own, cells, tip=tip))
    tip = _("What each would have been with this case’s values, by the model")
    estimate = prediction_text(design, prediction.value, locale)
    return [*lines, totals(_("Adjusted"), estimate, [each.adjusted for each in found], tip)]


def _folded(
    adjustments: Sequence[Adjustment], most: int | None, end: float | None = None
) -> list[tuple[str, str, Cause, Adjustment]]:
    """Each with its name, its tip, and its input if it has just one. The smallest share a line."""
    if adjustments and end is not None:
        adjustments = [*adjustments[:-1], replace(adjustments[-1], after=end)]
    is_cut = most is not None and len(adjustments) > max(most, 1)
    count = max(most - 1, 0) if is_cut and most is not None else len(adjustments)
    together = _("What these do together, beyond what each does alone")
    lines = [
        (_cause_name(a.cause), "" if is_single else together, a.cause if is_single else (), a)
        for a in adjustments[:count]
        for is_single in [len(a.cause) == 1]
    ]
    if rest := adjustments[count:]:
        name = ngettext("{count} other", "{count} others", len(rest)).format(count=len(rest))
        change = Adjustment((), sum(a.change for a in rest), rest[0].before, rest[-1].after)
        lines.append((name, listed([_cause_name(a.cause) for a in rest]), (), change))
    return lines


def _cause_name(cause: Cause) -> str:
    names = listed([one_line(variable.symbol) for variable in cause])
    return names if len(cause) == 1 else _("{names} together").format(names=names)


def _amount_text(design: Design, change: Adjustment, locale: Locale) -> str:
    """The difference of the rounded totals, so that no cent goes astray."""
    before, after = change.before, change.after
    if not isfinite(after - before):
        return "–"
    if not design.y_variable.is_date:
        place = Decimal(1).scaleb(-prediction_decimals(design))
        before, after = (
            float((Decimal(repr(end)) / place).to_integral_value(ROUND_HALF_UP) * place)
            for end in (before, after)
        )
    gap = after - before
    return ("+" if gap > 0 else MINUS * (gap < 0)) + difference_text(design, gap, locale)


def _percent_text(design: Design, change: Adjustment, locale: Locale) -> str:
    if needs_factor(change.change, design.y_variable):
        return "×" + factor_text(change.change, locale)
    percent = 100 * (change.after / change.before - 1) if change.before else 0.0
    return "+" * (percent >= 0.05) + fixed_text(percent, 1, locale) + "%"
