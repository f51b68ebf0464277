"""A header and raw columns into a table, with an account of how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

import numpy as np

from olsgui.document.cells import Locale
from olsgui.document.column import Column, Kind
from olsgui.document.table import Table, unused_name
from olsgui.explain.numbers import count_text
from olsgui.formats import Progress
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.encoding import ENCODINGS
from olsgui.formats.reading.footer import split_footnotes, start_of_next_table
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.header import Header, set_aside_note
from olsgui.formats.reading.ragged import misshapen_rows, with_row_names
from olsgui.formats.reading.split import ONE_COLUMN, SEPARATORS
from olsgui.formats.reading.totals import find_totals
from olsgui.formats.reading.types import ReadError, Reading, ReadOptions, check_size, quoted
from olsgui.formats.reading.values import Values, read_values
from olsgui.model.types import Ints


@dataclass(frozen=True, eq=False)
class Sheet:
    """What a text or a workbook holds. `options` has the choices made so far."""

    header: Header
    columns: list[RawColumn]
    options: ReadOptions
    sheets: tuple[str, ...] = ()


def assemble(sheet: Sheet, locale: Locale, progress: Progress) -> Reading:
    options = replace(sheet.options, header_row=sheet.header.line)
    header = with_row_names(sheet.header, sheet.columns, options.separator)
    raws, rows, footnotes = _data_rows(sheet.columns, header)
    lines = rows + (header.lines_above + 1)
    misshapen, shape_notes = misshapen_rows(header, raws, lines, options.separator)
    names = header.names + [""] * (len(raws) - len(header.names))
    kept = [index for index, raw in enumerate(raws) if names[index] or raw.filled_count]
    if not kept:
        raise ReadError("There is no table here: every cell is empty.")
    check_size(len(rows), len(kept))

    raws = [raws[index] for index in kept]
    values = read_values(raws, _names(header, kept, raws), lines, options, locale, progress)
    columns = values.columns

    totals, total_notes = find_totals(columns, len(rows) > 1 and rows[-1] - rows[-2] > 1)
    table = Table.of(columns)
    table.included[totals] = table.included[misshapen] = False
    notes = header.notes + set_aside_note(footnotes, "below") + total_notes
    if start := start_of_next_table(columns, lines):
        table.included[start:] = False
        notes.append(f"Another table starts at row {start + 1}, so it is left out of the fit.")
    if not set(misshapen) <= set(totals):
        notes += shape_notes
    if any("\ufffd" in text for column in columns for text in (column.name, *column.texts[:999])):
        notes.append("Some letters could not be read and show as �. Try another encoding.")
    summary = _summary(table, values, len(sheet.sheets), locale)
    return Reading(table, values.options, summary, tuple(notes), tuple(values.doubts), sheet.sheets)


def _data_rows(raws: list[RawColumn], header: Header) -> tuple[list[RawColumn], Ints, list[str]]:
    """The columns less empty rows and footnotes, where their rows were, and the footnotes."""
    count = len(raws[0].codes) if raws else 0
    rows: Ints = np.arange(count, dtype=np.int32)
    if raws and not any(raw.filled_count == count for raw in raws):
        rows = rows[reduce(or_, map(RawColumn.filled, raws))]
    rows, footnotes = (rows, []) if header.is_plain else split_footnotes(raws, rows)
    if len(rows) < count:
        is_unbroken = len(rows) == 0 or rows[-1] == len(rows) - 1
        for index, raw in enumerate(raws):  # in place, so that only one column is held twice
            raws[index] = raw.take(slice(len(rows)) if is_unbroken else rows)
    for _ in range(len(header.names) - len(raws)):
        raws.append(RawColumn(np.full(len(rows), np.nan), np.full(len(rows), -1, np.int32), []))
    return raws, rows, footnotes


def _names(header: Header, kept: Sequence[int], raws: Sequence[RawColumn]) -> list[str]:
    written = dict(enumerate(header.names))
    units = dict(enumerate(header.units))
    is_pair = not header.line and len(kept) == 2 and Draft(raws[1]).kind is Kind.NUMBER
    reserved = set(header.names)
    names, seen = [], set()
    for place, index in enumerate(kept):
        name = written.get(index, "")
        if not name:
            name = "xy"[place] if is_pair else f"column {place + 1}"
            name = unused_name("row" if header.line and index == 0 else name, reserved)
        elif name in seen:
            name = unused_name(name, reserved)
        seen.add(name)
        reserved.add(name)
        unit = units.get(index)
        if unit and not Column.blank(name, 0).unit and not name.endswith(f" {unit}"):
            name = unused_name(f"{name} ({unit})", reserved)
            reserved.add(name)
        names.append(name)
    return names


def _summary(table: Table, values: Values, sheets: int, locale: Locale) -> str:
    options = values.options
    rows, columns = len(table), len(table.columns)
    parts = [f"{count_text(rows, 'row', locale)}, {count_text(columns, 'column', locale)}"]
    if sheets > 1 and options.sheet:
        parts.append(f"sheet {quoted(options.sheet)} of {sheets}")
    if options.separator not in (None, ONE_COLUMN):
        parts.append(f"split at {SEPARATORS.get(options.separator) or quoted(options.separator)}")
    parts += values.summary
    if options.header_row != 1:
        parts.append(f"names on line {options.header_row}" if options.header_row else "no names")
    if options.encoding and not options.encoding.startswith("utf-8"):
        parts.append(ENCODINGS.get(options.encoding, options.encoding))
    return " · ".join(parts)
