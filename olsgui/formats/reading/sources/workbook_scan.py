"""The hidden rows and merged cells of a workbook, and whether it will fit in memory.

Calamine makes room for a sheet's whole rectangle, however little of it is filled, and copies a
text into every cell that uses it. So the file is searched first, which also tests its checksums.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from olsgui.formats.reading.grid import SPARE_LINES
from olsgui.formats.reading.types import ReadError, check_size
from olsgui.i18n import _

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and last (row, column), from 0

_MOST_TEXT_BYTES = 400_000_000
_MOST_XML_BYTES = 4_000_000_000
_MOST_EMPTY_CELLS = 5_000_000
_LONG_TEXT = 200
_CHUNK_BYTES = 1 << 19
_LONGEST_ROW = 1 << 26

_HIDDEN = re.compile(rb'hidden="(?:1|true)"')
_ROW_NUMBER = re.compile(rb' r="[A-Z]*(\d+)"')
_SHARED_TEXT = re.compile(rb't="s"[^>]*>\s*<[\w:]*v>(\d+)')
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_ODS_TAG = re.compile(rb"<table:table(-row)?[ >][^>]*")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell")
_XLS_SHEET, _XLS_ROW, _XLS_END = 0x85, 0x208, 0x0A


@dataclass
class SheetScan:
    hidden_lines: list[int] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    rows: int = 0  # as far as the last value
    columns: int = 0
    cells: int = 0
    text_bytes: int = 0

    def check(self) -> None:
        if self.rows * self.columns > _MOST_EMPTY_CELLS + 20 * self.cells:
            text = _(
                "A sheet reaches to {cell} but is nearly empty: "
                "delete the stray cells far from the table, or copy the table and paste it."
            )
            raise ReadError(text.format(cell=xl_rowcol_to_cell(self.rows - 1, self.columns - 1)))
        check_size(self.rows - SPARE_LINES, self.columns)
        check_text(self.text_bytes)


def check_text(size: int, most: int = _MOST_TEXT_BYTES) -> None:
    if size > most:
        text = _("This workbook holds more than {most} MB of text, which is the limit.")
        raise ReadError(text.format(most=_MOST_TEXT_BYTES // 10**6))


class XlsxScanner:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        parts = {part.filename.lower().rpartition("/")[2]: part for part in archive.infolist()}
        texts = {}
        for name in ("workbook.xml", "workbook.xml.rels", "styles.xml", "sharedstrings.xml"):
            check_text(parts[name].file_size if name in parts else 0)
            texts[name] = archive.read(parts[name]) if name in parts else b""
        links = xml_tags("Relationship", texts["workbook.xml.rels"])
        targets = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
        self._parts = {
            sheet.get("name"): parts.get(targets.get(sheet.get("id"), "").lower())
            for sheet in xml_tags("sheet", texts["workbook.xml"])
        }
        shared = re.split(rb"<(?:\w+:)?si[ />]", texts["sharedstrings.xml"])[1:]
        self._long = {b"%d" % n: len(t) for n, t in enumerate(shared) if len(t) > _LONG_TEXT}

    def scan(self, name: str) -> SheetScan:
        found, widest = SheetScan(), b""
        if not (part := self._parts.get(name)):
            return found
        check_text(part.file_size, _MOST_XML_BYTES)
        for chunk in _chunks(self._archive, part.filename, b"row>"):
            for hidden in _HIDDEN.finditer(chunk):
                tag = chunk[chunk.rfind(b"<", 0, hidden.start()) : chunk.find(b">", hidden.end())]
                if b"row " in tag[:12] and (number := _ROW_NUMBER.search(tag)):
                    found.hidden_lines.append(int(number[1]))
            for first, final in _MERGE.findall(chunk):
                corners = xl_cell_to_rowcol(first.decode()), xl_cell_to_rowcol(final.decode())
                found.merges.append(corners)
            last = chunk.rfind(b"v>")
            last = max(last, chunk.rfind(b"is>", max(last, 0)))
            if last > 0 and (number := _ROW_NUMBER.match(chunk, chunk.rfind(b' r="', 0, last))):
                found.rows = max(found.rows, int(number[1]))
            columns = {widest, *_filled_beyond(widest).findall(chunk)}
            widest = max(columns, key=lambda letters: (len(letters), letters))
            found.columns = xl_cell_to_rowcol(f"{widest.decode()}1")[1] + 1 if widest else 0
            # Counting takes time, so it waits until a limit is in reach.
            if found.rows * found.columns > _MOST_EMPTY_CELLS // 2:
                found.cells += (chunk.count(b"v>") + chunk.count(b"is>")) // 2
            if part.file_size > _MOST_TEXT_BYTES // 2:
                found.text_bytes += max(len(chunk) - 30 * chunk.count(b"<"), 0)
            if self._long:
                found.text_bytes += sum(self._long.get(n, 0) for n in _SHARED_TEXT.findall(chunk))
            check_text(found.text_bytes)
        found.check()
        return found


def _filled_beyond(column: bytes) -> re.Pattern[bytes]:
    """Finds the filled cells to the right of this column, and passes over the rest quickly."""
    later = [b"[A-Z]{%d,3}" % (len(column) + 1)] * (len(column) < 3)
    for place in range(len(column)):
        start, letter = column[:place], column[place : place + 1]
        later.append(b"%b(?!%b)[%b-Z][A-Z]{%d}" % (start, letter, letter, len(column) - place - 1))
    return re.compile(rb'r="(?<=\sr=")(%b)\d+"[^>/]*>\s*<(?!/)' % b"|".join(later))


def xml_tags(name: str, xml: bytes) -> Iterator[dict[str, str]]:
    """The attributes of each tag with this name, all without their prefixes."""
    attribute = r'(\w+)="([^"]*)"'
    for tag in re.findall(rf'<(?:\w+:)?{name}\s((?:"[^"]*"|[^">])*)', xml.decode(errors="replace")):
        yield {key: unescape(value) for key, value in re.findall(attribute, tag)}


def _chunks(archive: ZipFile, name: str, end: bytes) -> Iterator[bytes]:
    """Each but the last ends with `end`, so that no row is cut."""
    rest, size = b"", 1 << 14
    with archive.open(name) as file:
        while data := file.read(size):
            whole, mark, rest = (rest + data).rpartition(end)
            check_text(len(rest), _LONGEST_ROW)
            yield whole + mark
            size = min(4 * size, _CHUNK_BYTES)
    yield rest


def scan_ods(archive: ZipFile) -> list[SheetScan]:
    """Of every sheet, since calamine loads them all at once."""
    check_text(archive.getinfo("content.xml").file_size, _MOST_XML_BYTES)
    sheets: list[SheetScan] = []
    line = 0
    for chunk in _chunks(archive, "content.xml", b"</table:table-row>"):
        tags = list(_ODS_TAG.finditer(chunk))
        for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(chunk)], strict=False):
            if not tag[1]:
                sheets.append(SheetScan())
                line = 0
            elif sheets:
                repeats = _ods_count(tag[0], b"rows-repeated")
                _add_ods_row(sheets[-1], tag[0], chunk[tag.end() : end], line, repeats)
                line += repeats
        check_text(sum(sheet.text_bytes for sheet in sheets))
    for sheet in sheets:
        sheet.check()
    return sheets


def _add_ods_row(found: SheetScan, tag: bytes, row: bytes, line: int, repeats: int) -> None:
    if b"office:value-type" not in row:
        return
    if b'visibility="collapse"' in tag or b'visibility="filter"' in tag:
        check_size(repeats, 1)
        found.hidden_lines += range(line + 1, line + repeats + 1)
    found.rows, column = line + repeats, 0
    for cell in _ODS_CELL.split(row)[1:]:
        width = _ods_count(cell, b"columns-repeated")
        if b"office:value-type" in cell:
            found.columns = max(found.columns, column + width)
            found.cells += repeats * width
            # A repeated cell costs no bytes in the file, but its full room in memory.
            found.text_bytes += max(len(cell) - _LONG_TEXT, 0) + (repeats * width - 1) * len(cell)
            if (height := _ods_count(cell, b"rows-spanned")) > 1:
                found.merges.append(((line, column), (line + height - 1, column)))
        column += width


def _ods_count(tag: bytes, attribute: bytes) -> int:
    count = re.search(attribute + rb'="(\d{1,18})"', tag) if attribute in tag else None
    return int(count[1]) if count else 1


def scan_xls(path: Path, position: int) -> SheetScan:
    """The format allows only 65,536 rows of 256 columns, so only the hidden rows are sought."""
    import olefile

    with olefile.OleFileIO(path) as file:
        data = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    starts = [at for kind, at in _xls_records(data, 0) if kind == _XLS_SHEET]
    start = struct.unpack_from("<I", data, starts[position])[0]
    rows = (at for kind, at in _xls_records(data, start) if kind == _XLS_ROW)
    return SheetScan(
        [struct.unpack_from("<H", data, at)[0] + 1 for at in rows if data[at + 12] & 32]
    )


def _xls_records(data: bytes, at: int) -> Iterator[tuple[int, int]]:
    """The kind of each record up to the end of its part, and where its content starts."""
    kind = 0
    while kind != _XLS_END and at + 4 <= len(data):
        kind, size = struct.unpack_from("<HH", data, at)
        yield kind, at + 4
        at += 4 + size
