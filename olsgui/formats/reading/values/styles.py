"""What a column that was read shows of its style, and its ambiguous cells in the other style."""

import re
from fractions import Fraction

import numpy as np

from olsgui.document.cells.measure import converted
from olsgui.document.column import Column, Kind
from olsgui.document.convention import DAY_FIRST, MONTH_FIRST, NO_CONVENTION, ColumnConvention
from olsgui.formats.reading.values.columns import ColumnDraft, by_majority
from olsgui.formats.reading.values.conventions import OTHER_MARK
from olsgui.model.types import Floats

_ROUND = re.compile(r"[.,]\d00")  # 250,000 stays as it was read, whatever slip follows it


def convention_of(
    draft: ColumnDraft, decimal: str, day_first: bool, is_chosen: bool
) -> ColumnConvention:
    """`is_chosen` says that the user has answered the column's doubt."""
    if draft.kind is Kind.DATE and ((orders := draft.dates.votes()) or draft.dates.doubtful()):
        style = DAY_FIRST if by_majority(orders, day_first) else MONTH_FIRST
        return ColumnConvention(style, is_chosen or len(orders) == 1)
    if draft.kind is Kind.NUMBER and ((marks := draft.numbers.votes()) or draft.numbers.doubtful()):
        return ColumnConvention(by_majority(marks, decimal), is_chosen or len(marks) == 1)
    return NO_CONVENTION


def other_values(draft: ColumnDraft, column: Column) -> Floats:
    """For each row, its value in the style that was not used. NaN where it has no other."""
    others, convention = np.full(len(column), np.nan), column.convention
    if not convention.style or convention.is_sure:
        return others
    raw = draft.raw
    if convention.is_of_dates:
        rows = np.isin(raw.codes, draft.dates.doubtful()) & column.has_value
        others[rows] = _day_for_month(column.values[rows])
        return others
    doubtful = [code for code in draft.numbers.doubtful() if not _ROUND.search(raw.texts[code])]
    for mark, factor in ((convention.style, 1000), (OTHER_MARK[convention.style], 0.001)):
        rows = np.isin(raw.codes, [code for code in doubtful if mark in raw.texts[code]])
        others[rows] = converted(column.values[rows], Fraction(str(factor)))
    return others


def _day_for_month(days: Floats) -> Floats:
    whole = np.floor(days)
    dates = whole.astype(np.int64).astype("datetime64[D]")
    months, years = dates.astype("datetime64[M]"), dates.astype("datetime64[Y]")
    day, month = (dates - months).astype(int), (months - years).astype(int)
    swapped = (years.astype("datetime64[M]") + day).astype("datetime64[D]") + month
    return np.asarray(swapped.astype(np.int64) + (days - whole))
