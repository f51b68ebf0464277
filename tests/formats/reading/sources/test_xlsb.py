"""Binary workbooks, written here record by record."""

from struct import pack
from zipfile import ZipFile

import pytest

from olsgui.formats.reading import ReadError, read_table

LINKS = '<Relationships><Relationship Id="r1" Target="worksheets/sheet1.bin"/></Relationships>'


def record(kind, content=b""):
    start = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
    return start + bytes([len(content)]) + content


def text(string):
    return pack("<I", len(string)) + string.encode("utf-16-le")


def workbook(path, rows, hidden=()):
    """`rows` has each row's cells by column."""
    sheet = record(148, pack("<4I", 0, 1, 0, 1)) + record(145)
    for row, cells in rows.items():
        sheet += record(0, pack("<IIH3BI", row, 0, 300, 0, 16 * (row in hidden), 0, 0))
        for column, cell in cells.items():
            kind, value = (6, text(cell)) if isinstance(cell, str) else (5, pack("<d", cell))
            sheet += record(kind, pack("<II", column, 0) + value)
    listed = record(156, pack("<II", 0, 1) + text("r1") + text("Data"))
    with ZipFile(path, "w") as archive:
        archive.writestr("xl/workbook.bin", listed + record(144) + record(132))
        archive.writestr("xl/_rels/workbook.bin.rels", LINKS)
        archive.writestr("xl/worksheets/sheet1.bin", sheet + record(146))
    return path


def test_it_opens_with_its_hidden_rows_unticked(tmp_path):
    rows = {0: {0: "a", 1: "b"}} | {n: {0: n, 1: n * n + 0.5} for n in range(1, 5)}
    table = read_table(workbook(tmp_path / "book.xlsb", rows, hidden=[2])).table
    assert [column.name for column in table.columns] == ["a", "b"]
    assert table.columns[1].values.tolist() == [1.5, 4.5, 9.5, 16.5]
    assert table.included.tolist() == [True, False, True, True]


def test_a_stray_cell_far_away_is_refused_before_room_is_made_for_it(tmp_path):
    with pytest.raises(ReadError, match="A sheet reaches to ALM10000"):
        read_table(workbook(tmp_path / "book.xlsb", {0: {0: 1}, 9999: {1000: 2}}))
