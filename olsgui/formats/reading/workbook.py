"""A sheet of an xlsx, xls or ods workbook as raw cells."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from olsgui.formats import Progress
from olsgui.formats.reading.assemble import Sheet
from olsgui.formats.reading.forms import VALUES, form_of
from olsgui.formats.reading.grid import Grid
from olsgui.formats.reading.header import HEAD_ROWS, find_header
from olsgui.formats.reading.types import ReadError, ReadOptions, check_size, quoted

_BLOCK_ROWS = 5000
_LAST_CELL = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_DAMAGED = "This file is damaged, or is not an xlsx, xls or ods workbook."


# The top of the sheet read last, so that previewing it does not open the workbook again.
_heads: dict[tuple[Path, int, str | None], tuple[tuple[str, ...], list[Any]]] = {}


def read_workbook(path: Path, options: ReadOptions, progress: Progress, head_only: bool) -> Sheet:
    version, name = path.stat().st_mtime_ns, options.sheet
    known = _heads.get((path, version, name))
    rest: Iterator[Any] = iter(())
    if known and head_only and (options.header_row or 0) < HEAD_ROWS:
        names, head = known
        height = len(head)
    else:
        with _opened(path) as book:
            listed = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = tuple(s.name for s in listed)
            visible = [s.name for s in listed if s.visible == SheetVisibleEnum.Visible]
            sheet = _first_with_data(book, [_named(name, names)] if name else visible, progress)
        name, rest = sheet.name, sheet.iter_rows(preserve_errors=True)
        head = list(islice(rest, HEAD_ROWS + (options.header_row or 0)))
        height = len(head) if head_only else sheet.end[0] + 1
        _heads.clear()
        _heads[path, version, name] = names, head
    header = find_header([[_text(cell) for cell in row] for row in head], options.header_row)
    body = islice(chain(head, rest), header.lines_above, height)
    grid = Grid(height)
    while block := list(islice(body, _BLOCK_ROWS)):
        progress(0.5 + 0.5 * grid.rows / height)
        _add(grid, block)
    options = replace(options, sheet=name, encoding=None, separator=None)
    return Sheet(header, grid.columns(), options, names)


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        _check_declared_sizes(path)
        with path.open("rb") as file:  # by content, since the ending may be wrong
            yield CalamineWorkbook.from_filelike(file)
    except PasswordError:
        raise ReadError("This workbook has a password: save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise ReadError(_DAMAGED) from None


def _check_declared_sizes(path: Path) -> None:
    """Calamine makes room for a sheet's whole rectangle, however little of it is filled."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        for part in archive.infolist():
            if part.flag_bits & 1 or not re.fullmatch(r"xl/worksheets/[^/]+\.xml", part.filename):
                continue
            with archive.open(part) as file:
                last = _LAST_CELL.search(file.read(4096))
            if last:
                width = sum((letter - 64) * 26**place for place, letter in enumerate(last[1][::-1]))
                check_size(int(last[2]) - HEAD_ROWS, width)


def _named(wanted: str, names: tuple[str, ...]) -> str:
    by_position = {str(position): name for position, name in enumerate(names, 1)}
    name = (by_position | {name.casefold(): name for name in names}).get(wanted.casefold())
    if name is None:
        listed = ", ".join(map(quoted, names[:10]))
        raise ReadError(f"There is no sheet {quoted(wanted)}: the workbook has {listed}.")
    return name


def _first_with_data(book: CalamineWorkbook, names: list[str], progress: Progress) -> Any:
    """The first sheet with a few rows of numbers, which passes over a cover or a page of notes."""
    best, most = None, -1
    for name in names:
        progress(0.1)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        check_size(sheet.height - HEAD_ROWS, sheet.width)
        rows = sheet.to_python(nrows=HEAD_ROWS)
        valued = sum(sum(form_of(_text(cell)) in VALUES for cell in row[:50]) > 0 for row in rows)
        if valued >= 3 and sheet.width > 1:
            return sheet
        if valued > most:
            best, most = sheet, valued
    if best is None:
        raise ReadError(
            f"The sheet {quoted(names[0])} is empty."
            if len(names) == 1
            else "Every sheet is empty."
        )
    return best


def _add(grid: Grid, rows: list[Any]) -> None:
    place = grid.grow(len(rows), len(rows[0]))
    for index, cells in enumerate(zip(*rows, strict=True)):
        if set(map(type, cells)) <= {float, int}:
            grid.put_numbers(index, place, np.array(cells, float))
            continue
        numbers = [cell if type(cell) in (float, int) else np.nan for cell in cells]
        grid.put_numbers(index, place, np.array(numbers, float))
        grid.put_cells(index, place, ["" if type(c) in (float, int) else _text(c) for c in cells])


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime):
        return (cell + timedelta(milliseconds=500)).isoformat(" ", "seconds")
    return cell.value if isinstance(cell, CellError) else str(cell)
