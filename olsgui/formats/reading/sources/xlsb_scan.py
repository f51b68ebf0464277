"""What `workbook_scan` finds in an xlsx file, from the binary records of an xlsb file."""

import struct
from collections.abc import Iterator
from zipfile import ZipFile

from olsgui.formats import Progress
from olsgui.formats.reading.sources.workbook_scan import SheetScan, check_text, xml_tags

WORKBOOK_PART = "xl/workbook.bin"
# Record types, from Microsoft's [MS-XLSB]. Type 1 is a cell with no value.
_ROW, _CELLS, _SHARED_CELL, _SHARED_TEXT, _SHEET, _MERGE = 0, range(2, 12), 7, 19, 156, 176
_HIDDEN_FLAG = 0x10
_BYTES_BETWEEN_REPORTS = 1 << 20


class XlsbScanner:
    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        links = xml_tags("Relationship", self._read("xl/_rels/workbook.bin.rels"))
        targets = {link["Id"]: "xl/" + link["Target"] for link in links}
        self._parts = {}
        for kind, content in self._records(WORKBOOK_PART):
            if kind == _SHEET:
                link, rest = _split_text(content[8:])
                self._parts[_split_text(rest)[0]] = targets.get(link, "")
        shared = self._records("xl/sharedStrings.bin")
        self._lengths = [len(content) for kind, content in shared if kind == _SHARED_TEXT]

    def scan(self, name: str) -> SheetScan:
        found, row = SheetScan(), 0
        for kind, content in self._records(self._parts[name]):
            if kind == _ROW:
                row = _number(content)
                if content[11] & _HIDDEN_FLAG:
                    found.hidden_lines.append(row + 1)
            elif kind in _CELLS:
                found.rows = max(found.rows, row + 1)
                found.columns = max(found.columns, _number(content) + 1)
                found.cells += 1
                if kind == _SHARED_CELL:
                    found.text_bytes += self._lengths[_number(content[8:])]
            elif kind == _MERGE:
                top, bottom, left, right = struct.unpack_from("<4I", content)
                found.merges.append(((top, left), (bottom, right)))
        found.check()
        return found

    def _read(self, part: str) -> bytes:
        if part not in self._archive.namelist():
            return b""
        check_text(self._archive.getinfo(part).file_size)
        return self._archive.read(part)

    def _records(self, part: str) -> Iterator[tuple[int, bytes]]:
        """The type and the content of each."""
        data, at, reported = self._read(part), 0, 0
        while at < len(data):
            if at > reported + _BYTES_BETWEEN_REPORTS:
                reported = at
                self._progress(0.1)
            kind, at = _varint(data, at)
            size, at = _varint(data, at)
            yield kind, data[at : at + size]
            at += size


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to four bytes, seven bits from each, and where it ends."""
    number = 0
    for place in range(4):
        number |= (data[at + place] & 0x7F) << 7 * place
        if data[at + place] < 0x80:
            break
    return number, at + place + 1


def _number(content: bytes) -> int:
    return int.from_bytes(content[:4], "little")


def _split_text(content: bytes) -> tuple[str, bytes]:
    """The string that it starts with, and the rest."""
    end = 4 + 2 * _number(content)
    return content[4:end].decode("utf-16-le"), content[end:]
