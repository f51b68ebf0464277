"""Rows that sum up the others, and so are no observations."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from olsgui.document.cells import as_typed
from olsgui.document.column import Column, Kind
from olsgui.formats.reading.types import quoted
from olsgui.i18n import _, ngettext
from olsgui.model.types import Bools, Floats, Ints

_SUM = re.compile(
    r"(?i)\W*(?:(?:grand |sub-? ?)?total(?:s|e|es|t)?|totaal|totaux|sum(?:me|a)?|somme|gesamt\w*"
    r"|insgesamt|zwischensumme|overall|all|σ|итого|всего|合计|总计|小计|合計|総計|小計|計|합계)"
    r"(?:\W*| .{1,30})|.{1,30} (?:sub)?total"
)
_AVERAGE = re.compile(
    r"(?i)\W*(?:mean|average|avg|median|mittelwert|durchschnitt|moyenne|media|promedio|平均值?)\W*"
)
# These are also people's names, so they count only beside a total or an average.
_OTHER = re.compile(
    r"(?i)\W*(?:min(?:imum)?|max(?:imum)?|sd|st(?:d|andard)?\.? ?dev\w*|std|count|n)\W*"
)
_LAST_ROWS = 8
_MOST_SUBTOTALS = 200
_MOST_LABELS = 5000


@dataclass(frozen=True)
class TotalRows:
    """Rows that may sum up the others, with a sentence for leaving them out and for using them."""

    rows: list[int]
    left_out: str
    used: str
    is_likely: bool = True


def find_totals(columns: Sequence[Column], is_last_apart: bool) -> tuple[list[int], list[str]]:
    """The rows to untick, and what to tell the user."""
    totals = possible_totals(columns, is_last_apart)
    return (totals.rows, [totals.left_out]) if totals and totals.is_likely else ([], [])


def possible_totals(
    columns: Sequence[Column], is_last_apart: bool, hidden: Sequence[int] = ()
) -> TotalRows | None:
    """A spreadsheet's total may count the `hidden` rows or not."""
    numeric = [column for column in columns if column.kind is Kind.NUMBER]
    rows = len(columns[0])
    if not numeric or rows < 3:
        return None
    labels = _labels(columns, rows)
    is_data = np.ones(rows, bool)
    is_data[list(labels)] = False
    shown = is_data.copy()
    shown[list(hidden)] = False
    totals, unexplained, start = [], [], 0
    ways: Sequence[Callable[[Floats], float]]
    for row, (label, column) in sorted(labels.items()):
        is_last = not is_data[row:].any()
        if is_last and column.kind is not Kind.TEXT and not _OTHER.fullmatch(label):
            is_total = any(other.has_value[row] for other in numeric)
        elif _SUM.fullmatch(label):
            spans = (slice(start, row), slice(0, rows))
            ways = (np.sum, np.mean) if is_last else (np.sum,)
            is_total = any(
                _sums_up(numeric, row, counted, span, ways)
                for span in spans
                for counted in (is_data, shown)
            )
            start = row + 1
        elif _AVERAGE.fullmatch(label):
            ways = (np.mean, np.median) if "median" in label.lower() else (np.mean,)
            is_total = is_last and _sums_up(numeric, row, is_data, slice(0, row), ways, 3)
        else:
            is_total = False
        if is_total:
            totals.append(row)
        elif is_last and _SUM.fullmatch(label) and " " not in label:
            unexplained.append(row)
    if totals and not is_data[totals[-1] :].any():
        end = int(np.flatnonzero(is_data).max(initial=-1)) + 1
        totals = sorted({*totals, *range(end, rows)})
    if not labels:
        return _unlabelled_total(columns, numeric, is_last_apart)
    if not (found := totals or unexplained[:1]):
        return None
    if totals:
        left_out = ngettext(
            "Row {row} ({label}) sums up other rows, so it is left out of the fit.",
            "{count} rows, from row {row} ({label}) on, sum up others, "
            "so they are left out of the fit.",
            len(totals),
        )
        used = ngettext(
            "Row {row} ({label}) is used as data, though it seems to sum up other rows.",
            "{count} rows, from row {row} ({label}) on, are used as data, "
            "though they seem to sum up others.",
            len(totals),
        )
    else:
        left_out = _("Row {row} is called {label}, so it is left out of the fit.")
        used = _("Row {row} is called {label} but is not the sum of the others, so it is used.")
    fields = {"row": found[0] + 1, "label": quoted(labels[found[0]][0]), "count": len(found)}
    return TotalRows(found, left_out.format(**fields), used.format(**fields), bool(totals))


def _labels(columns: Sequence[Column], rows: int) -> dict[int, tuple[str, Column]]:
    """The rows whose label could be a summary's. A label that many rows share is a category."""
    labels: dict[int, tuple[str, Column]] = {}
    for column in columns:
        if column.codes is None:
            continue
        last = set(column.codes[-_LAST_ROWS:].tolist()) - {-1}
        for code in last.union(range(min(len(column.texts), _MOST_LABELS))):
            text = column.texts[code]
            is_sum = _SUM.fullmatch(text)
            if is_sum or (code in last and (_AVERAGE.fullmatch(text) or _OTHER.fullmatch(text))):
                found: Ints = np.flatnonzero(column.codes == code)
                if len(found) <= (max(1, min(_MOST_SUBTOTALS, rows // 3)) if is_sum else 1):
                    labels |= dict.fromkeys(found.tolist(), (text, column))
            if len(labels) > _MOST_SUBTOTALS:
                return labels
    return labels


def _sums_up(
    numeric: Sequence[Column],
    row: int,
    is_data: Bools,
    span: slice,
    ways: Sequence[Callable[[Floats], float]],
    fewest_rows: int = 2,
) -> bool:
    """Whether at least half of the row's numbers follow from the rows of the span."""
    cells = [column for column in numeric if column.has_value[row] and column.values[row] != 0]
    matches = 0
    for column in cells:
        values = column.values[span][is_data[span] & column.has_value[span]]
        if len(values) >= fewest_rows:
            matches += any(_agrees(column.values[row], way, values) for way in ways)
    return matches > 0 and 2 * matches >= len(cells)


def _agrees(shown: float, way: Callable[[Floats], float], values: Floats) -> bool:
    """Whether this is the result, to the digits shown and to within 2%."""
    decimals = next(n for n in range(10) if n == 9 or 10**n % as_typed(shown).denominator == 0)
    rounding = min(0.51 * 10.0**-decimals, 0.02 * abs(shown))
    with np.errstate(all="ignore"):
        return bool(abs(way(values) - shown) <= max(rounding, 1e-4 * abs(shown)))


def _unlabelled_total(
    columns: Sequence[Column], numeric: Sequence[Column], is_apart: bool
) -> TotalRows | None:
    """A last row of sums can be chance, as in 1, 2, 3, 6, unless it also lacks a label."""
    last = len(columns[0]) - 1
    summed = [column for column in numeric if column[last].has_value]
    if last < 3 or not summed:
        return None
    for column in summed:
        add_up = partial(np.sum, where=column.has_value[:last])
        if not column.values[last] or not _agrees(
            column.values[last], add_up, column.values[:last]
        ):
            return None
    lacks_label = any(c[last].is_blank and (c.has_value | c.has_word)[:last].all() for c in columns)
    is_likely = is_apart or lacks_label + (len(summed) > 1) + (last > 4) >= 2
    if not is_likely and len(summed) < 2:
        return None
    left_out = _("Row {row} holds the sums of the others, so it is left out of the fit.")
    used = _("Row {row} is used as data, though it equals the sum of the rows above.")
    return TotalRows([last], left_out.format(row=last + 1), used.format(row=last + 1), is_likely)
