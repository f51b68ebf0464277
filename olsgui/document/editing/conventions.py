"""Keeping a column to one order of dates, or one decimal mark, as cells are entered."""

from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.column import Column
from olsgui.document.convention import NO_CONVENTION, ColumnConvention, Guesses
from olsgui.document.document import Document
from olsgui.document.editing.edits import Batch, Edit, SetCells
from olsgui.model.types import Floats, Ints


@dataclass(frozen=True)
class SetConvention:
    column: int
    convention: ColumnConvention

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table.column(self.column)
        table = document.table.with_column(replace(old, convention=self.convention))
        return replace(document, table=table), SetConvention(self.column, old.convention)


@dataclass(frozen=True)
class FollowConvention:
    """For rows that were just written. If they settle the style, the earlier guesses follow."""

    column: int
    rows: Ints
    shown: ColumnConvention  # by the new cells
    others: Floats  # for each row, its value in the other style, or NaN

    def apply(self, document: Document) -> tuple[Document, Edit]:
        column, row_ids = document.table.column(self.column), document.table.row_ids
        old, shown = column.convention, self.shown
        if old.is_of_dates != column.is_date:
            old = NO_CONVENTION
        rows, others = old.guesses.standing(row_ids, column.values)
        is_earlier = ~np.isin(rows, self.rows)
        rows, others = rows[is_earlier], others[is_earlier]
        agrees = old.style in ("", shown.style)
        edits: list[Edit] = []
        if not shown.style or shown.is_of_dates != column.is_date or not (agrees or shown.is_sure):
            new = replace(old, guesses=Guesses(row_ids[rows], column.values[rows], others))
        elif old.is_sure:
            new = ColumnConvention(old.style, agrees)
        elif shown.is_sure:
            new = shown
            if not agrees:
                edits.append(SetCells(column.id, rows, Column("", others, is_date=column.is_date)))
        else:
            is_guess = ~np.isnan(self.others)
            rows = np.append(rows, self.rows[is_guess])
            others = np.append(others, self.others[is_guess])
            new = replace(shown, guesses=Guesses(row_ids[rows], column.values[rows], others))
        if (new.style, new.is_sure) != (old.style, old.is_sure) or old.guesses or new.guesses:
            edits.append(SetConvention(column.id, new))
        return Batch(edits).apply(document)
