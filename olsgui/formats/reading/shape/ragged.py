"""Rows with more or fewer cells than there are names, whose cells may be in the wrong columns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from olsgui.formats.reading.forms import VALUES, Form, form_of
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.shape.doubtful_rows import DoubtfulRows
from olsgui.formats.reading.shape.header import Header
from olsgui.formats.reading.splitting import ALIGNED, SPACES
from olsgui.formats.reading.types import ReadError, ReadOptions
from olsgui.i18n import _, ngettext
from olsgui.model.types import Ints

_DOUBT = "uneven-rows"
_SAMPLE = 100
_MOST_REMARKS = 10_000


def with_row_names(header: Header, columns: Sequence[RawColumn], separator: str | None) -> Header:
    """R and pandas write no name above the row names, so the names belong one column along."""
    if not header.line or separator is None or len(columns) <= len(header.names):
        return header
    first, extra = columns[0], columns[len(header.names)]
    rows = np.flatnonzero(first.filled(slice(_SAMPLE)))
    labels = [first.text_at(row) for row in rows.tolist()]
    if 2 * extra.filled(rows).sum() <= len(rows) or len(set(labels)) < len(labels):
        return header
    counts_rows = labels in ([str(n + start) for n in range(len(labels))] for start in (0, 1))
    are_words = all(form_of(label) is Form.WORD for label in labels)
    ends_in_remark = form_of(extra.text_at(rows[0])) is Form.WORD
    if separator in (SPACES, ALIGNED, "\t"):
        first_few = [int(label) if label.isdecimal() else 0 for label in labels[:10]]
        ascends = separator != "\t" and all(a < b for a, b in pairwise([0, *first_few]))
        has_row_names = counts_rows or are_words or (ascends and not ends_in_remark)
    else:
        has_row_names = counts_rows and bool(extra.filled(rows).all()) and not ends_in_remark
    if has_row_names or header.is_plain:
        return replace(header, names=["", *header.names], units=["", *header.units])
    return header


def misshapen_rows(
    header: Header, columns: Sequence[RawColumn], lines: Ints, options: ReadOptions
) -> DoubtfulRows | None:
    separator = options.separator
    if separator is None or not len(lines):
        return None
    is_spaced = separator in (SPACES, ALIGNED)
    usual = max(
        (i + 1 for i, c in enumerate(columns) if 2 * c.filled_count >= len(lines)), default=0
    )
    width = len(header.names) or (usual if is_spaced else header.width)
    if usual > width:
        row = int(np.argmax(columns[usual - 1].filled()))
        if is_spaced or form_of(columns[usual - 1].text_at(row)) is not Form.WORD:
            text = _(
                "Line {line} has {cells} cells, but line {header} has {names} names: "
                "name every column, and put quotes around cells that contain the separator."
            )
            raise ReadError(
                text.format(line=lines[row], cells=usual, header=header.line, names=width)
            )
        width = usual
    wrong = np.zeros(len(lines), bool)
    if separator != "\t":  # no tab is typed within a cell, so what lies beyond is a remark
        for column in columns[width:]:
            wrong |= column.filled()
        for row in np.flatnonzero(wrong)[:_MOST_REMARKS].tolist():
            last, *extras = (form_of(column.text_at(row)) for column in columns[width - 1 :])
            is_remark = last in VALUES and not set(extras) & set(VALUES)
            wrong[row] = not is_remark
    if is_spaced and usual == width > 2:
        wrong |= ~columns[width - 1].filled()
    rows = np.flatnonzero(wrong).tolist()
    if not rows:
        return None
    left_out = ngettext(
        "Row {row} (line {line}) does not have {width} cells, so it is left out of the fit.",
        "{count} rows, from row {row} (line {line}) on, do not have {width} cells, "
        "so they are left out of the fit.",
        len(rows),
    )
    used = ngettext(
        "Row {row} (line {line}) is used, though it does not have {width} cells.",
        "{count} rows, from row {row} (line {line}) on, are used, "
        "though they do not have {width} cells.",
        len(rows),
    )
    fields = {"row": rows[0] + 1, "line": lines[rows[0]], "width": width, "count": len(rows)}
    return DoubtfulRows.of(_DOUBT, rows, left_out.format(**fields), used.format(**fields), options)
