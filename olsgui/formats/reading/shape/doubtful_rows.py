"""Rows that may not be data, such as hidden rows and totals, each kind with its doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from olsgui.document.column import Column, Kind
from olsgui.document.doubt import Doubt, Interpretation
from olsgui.formats.reading.shape.totals import TotalRows, possible_totals
from olsgui.formats.reading.types import ReadOptions
from olsgui.i18n import _, ngettext
from olsgui.model.types import Ints

_MOST_RESULTS = 20


@dataclass(frozen=True)
class DoubtfulRows:
    rows: list[int]
    are_left_out: bool
    doubt: Doubt

    @classmethod
    def of(
        cls,
        id: str,
        rows: list[int],
        left_out: str,
        used: str,
        options: ReadOptions,
        is_likely: bool = True,
    ) -> Self:
        """`left_out` and `used` are the sentences. `is_likely` favours leaving the rows out."""
        out = Interpretation(left_out, ngettext("Leave it out", "Leave them out", len(rows)))
        kept = Interpretation(used, ngettext("Use it", "Use them", len(rows)))
        doubt = Doubt.between(id, *((out, kept) if is_likely else (kept, out)), options.overruled)
        return cls(rows, doubt.applied is out, doubt)


def hidden_rows(lines: Ints, hidden_lines: list[int], options: ReadOptions) -> DoubtfulRows | None:
    if not (rows := _rows_on(lines, hidden_lines)):
        return None
    left_out = ngettext(
        "{count} row is hidden in the workbook, so it is left out of the fit.",
        "{count} rows are hidden in the workbook, so they are left out of the fit.",
        len(rows),
    )
    used = ngettext(
        "{count} row that is hidden in the workbook is used too.",
        "{count} rows that are hidden in the workbook are used too.",
        len(rows),
    )
    sentences = left_out.format(count=len(rows)), used.format(count=len(rows))
    return DoubtfulRows.of("hidden-rows", rows, *sentences, options)


def total_rows(
    columns: Sequence[Column], lines: Ints, hidden_lines: list[int], options: ReadOptions
) -> DoubtfulRows | None:
    is_last_apart = len(lines) > 2 and lines[-1] - lines[-2] > lines[-2] - lines[-3]
    found = possible_totals(columns, bool(is_last_apart), _rows_on(lines, hidden_lines))
    found = found or _results_below(columns, lines)
    if not found:
        return None
    return DoubtfulRows.of(
        "totals", found.rows, found.left_out, found.used, options, found.is_likely
    )


def _results_below(columns: Sequence[Column], lines: Ints) -> TotalRows | None:
    """A few rows such as "slope, 2.1" after an empty line, with their labels among the values."""
    steps = np.diff(lines[-_MOST_RESULTS:])
    gaps = np.flatnonzero(steps > steps.min(initial=2**30))
    valued = [column for column in columns if column.kind in (Kind.NUMBER, Kind.DATE)]
    if not len(gaps) or not valued:
        return None
    start = len(lines) - len(steps) + int(gaps[-1])
    rows = list(range(start, len(lines)))
    if not all(any(c[row].text and not c[row].has_value for c in valued) for row in rows):
        return None
    left_out = _("What stands apart from row {row} on seems to be results, so it is left out.")
    used = _("What stands apart from row {row} on is used as data, though it may be results.")
    return TotalRows(rows, left_out.format(row=start + 1), used.format(row=start + 1))


def _rows_on(lines: Ints, wanted: list[int]) -> list[int]:
    return np.flatnonzero(np.isin(lines, wanted)).tolist() if wanted else []
