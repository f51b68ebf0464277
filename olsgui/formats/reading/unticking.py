"""Rows that may be no data, each kind with its doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from olsgui.document.column import Column
from olsgui.document.doubt import Doubt, Interpretation
from olsgui.formats.reading.totals import possible_totals
from olsgui.formats.reading.types import ReadOptions
from olsgui.i18n import ngettext
from olsgui.model.types import Ints


@dataclass(frozen=True)
class Suspects:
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


def hidden_rows(lines: Ints, hidden_lines: list[int], options: ReadOptions) -> Suspects | None:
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
    return Suspects.of("hidden-rows", rows, *sentences, options)


def total_rows(
    columns: Sequence[Column], lines: Ints, hidden_lines: list[int], options: ReadOptions
) -> Suspects | None:
    is_last_apart = len(lines) > 2 and lines[-1] - lines[-2] > lines[-2] - lines[-3]
    found = possible_totals(columns, bool(is_last_apart), _rows_on(lines, hidden_lines))
    if not found:
        return None
    return Suspects.of("totals", found.rows, found.left_out, found.used, options, found.is_likely)


def _rows_on(lines: Ints, wanted: list[int]) -> list[int]:
    return np.flatnonzero(np.isin(lines, wanted)).tolist() if wanted else []
