"""Workbooks and the files of statistics programs."""

import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

from olsgui.document.cells import cell_text
from olsgui.formats.reading import ReadError, ReadOptions, read_table
from olsgui.formats.reading.sources.parsed_cells import as_written

ROWS = [("x", "y"), (1, 2), (2, 4), (3, 7), (4, 8)]
ODS_CELL = '<table:table-cell office:value-type="float" office:value="{}" {}/>'


def used(path, *overruled):
    table = read_table(path, ReadOptions(overruled=frozenset(overruled))).table
    rows = np.flatnonzero(table.included)
    return {c.name: "|".join(cell_text(c[row]) for row in rows) for c in table.columns}


def xlsx(folder, rows=ROWS, change=lambda sheet: None, corner=(0, 0)):
    with xlsxwriter.Workbook(folder / "a.xlsx") as book:
        sheet = book.add_worksheet("A & B")
        for line, row in enumerate(rows):
            sheet.write_row(corner[0] + line, corner[1], row)
        change(sheet)
    return folder / "a.xlsx"


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return path


def ods(folder, *rows):
    xml = "".join(f"<table:table-row {tag}>{cells}</table:table-row>" for tag, cells in rows)
    with zipfile.ZipFile(folder / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="A">{xml}</table:table>')
    return folder / "a.ods"


def ods_cells(*values):
    return "".join(ODS_CELL.format(value, "") for value in values)


def test_hidden_rows_arrive_unticked_and_a_total_may_skip_them(tmp_path):
    def hide(sheet):
        sheet.set_row(4, options={"hidden": True})
        sheet.set_column(0, 0, options={"hidden": True})

    rows = [("n", "y"), ("a", 2), ("b", 4), ("c", 7), ("d", 8), ("Total", 17)]
    path = xlsx(tmp_path, rows, hide, (2, 1))
    assert used(path)["y"] == "2|7|8"
    assert used(path, "hidden-rows")["y"] == "2|4|7|8"


def test_a_merged_cell_holds_for_each_row_that_has_data(tmp_path):
    def merge(sheet):
        sheet.merge_range(1, 2, 1, 3, "A title")
        sheet.merge_range(3, 2, 4, 2, 1)
        sheet.merge_range(5, 2, 9, 2, 3)

    assert used(xlsx(tmp_path, ROWS, merge, (2, 2))) == {"x": "1|1|3|3", "y": "2|4|7|8"}


def test_ods_and_xls_have_hidden_rows_and_merged_cells_too(tmp_path):
    merged = ODS_CELL.format(1, 'table:number-rows-spanned="2"') + ods_cells(2)
    path = ods(
        tmp_path,
        ('table:number-rows-repeated="2"', "<table:table-cell/>"),
        ("", merged),
        ("", "<table:covered-table-cell/>" + ods_cells(4)),
        ('table:visibility="filter"', ods_cells(9, 9)),
        ("", ods_cells(3, 7)),
        ('table:number-rows-repeated="1048570"', "<table:table-cell/>"),
    )
    for each in (path, Path(__file__).with_name("hidden-and-merged.xls")):
        assert used(each) == {"x": "1|1|3", "y": "2|4|7"}
        assert used(each, "hidden-rows")["y"] == "2|4|9|7"


def test_a_workbook_has_the_shapes_that_a_text_has(tmp_path):
    expected = {"x": "1|2|3|4", "y": "2|4|7|8"}
    assert used(xlsx(tmp_path, zip(*ROWS, strict=True), corner=(2, 1))) == expected
    assert used(xlsx(tmp_path, [("A remark",)] * 400 + ROWS)) == expected
    assert used(xlsx(tmp_path, [*ROWS, (), ("Annual",), *ROWS])) == expected


@pytest.mark.parametrize("dimension", [b"", b'<dimension ref="A1:B5"/>'])
def test_a_stray_cell_far_away_is_named_whatever_size_is_declared(tmp_path, dimension):
    path = xlsx(tmp_path, change=lambda sheet: sheet.write("BD1048576", 1))
    with pytest.raises(ReadError, match="BD1048576"):
        read_table(rewritten(path, b'<dimension ref="A1:BD1048576"/>', dimension))


def test_a_declared_size_or_an_empty_cell_far_away_is_no_data(tmp_path):
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    path = rewritten(rewritten(xlsx(tmp_path), b"A1:B5", b"A1:XFD1048576"), b"</sheetData>", far)
    assert used(path)["y"] == "2|4|7|8"


def test_what_would_fill_the_memory_is_refused(tmp_path):
    with pytest.raises(ReadError, match="MB of text"):
        read_table(xlsx(tmp_path, [("a" * 32_000,) * 10] * 1500))
    wide = ODS_CELL.format(1, 'table:number-columns-repeated="1000"')
    with pytest.raises(ReadError, match="limit"):
        read_table(ods(tmp_path, ('table:number-rows-repeated="1000000"', wide)))


def test_a_changed_digit_fails_the_checksum(tmp_path):
    path = rewritten(xlsx(tmp_path), b"<v>7</v>", b"<v>77</v>")
    path.write_bytes(path.read_bytes().replace(b"<v>77</v>", b"<v>76</v>"))
    with pytest.raises(ReadError, match="damaged"):
        read_table(path)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (datetime(2024, 1, 2, 3, 4, 5, 99_999), "2024-01-02 03:04:05.100"),
        (datetime(2024, 1, 2, 3, 4, 59, 999_999), "2024-01-02 03:05:00"),
        (datetime.max, "9999-12-31 23:59:59.999"),
        (time(0, 1, 30), "0:01:30"),
        (timedelta(hours=25, seconds=0.5), "25:00:00.500"),
        (timedelta(seconds=-90), "-0:01:30"),
    ],
)
def test_moments_keep_their_milliseconds(cell, text):
    assert as_written(cell) == text


@pytest.mark.parametrize("kind", ["dta", "sav"])
def test_stata_and_spss_files_open_with_their_labels(tmp_path, kind):
    frame = pd.DataFrame(
        {
            "price": [1.5, np.nan, 3, 4],
            "rooms": [1, 2, 3, 1],
            "mood": [1, 5, 10, 2],
            "sold": [date(2024, 1, day) for day in (1, 2, 3, 4)],
            "town": ["Köln", "b", "", "b"],
        }
    )
    labels = {"rooms": {1: "1 room", 2: "2 rooms", 3: "more"}, "mood": {1: "low", 10: "high"}}
    getattr(pyreadstat, f"write_{kind}")(
        frame,
        path := tmp_path / f"a.{kind}",
        column_labels={"price": "Asking price"},
        variable_value_labels=labels,
    )
    assert used(path) == {
        "price": "1.5||3|4",
        "rooms": "1 room|2 rooms|more|1 room",
        "mood": "1|5|10|2",
        "sold": "2024-01-01|2024-01-02|2024-01-03|2024-01-04",
        "town": "Köln|b||b",
    }
    assert used(path, "value-labels")["rooms"] == "1|2|3|1"
    assert read_table(path).description == "price: Asking price"
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(ReadError, match="damaged"):
        read_table(path)


def test_declared_missing_values_are_blank(tmp_path):
    frame = pd.DataFrame({"age": [30, 99, 41]})
    pyreadstat.write_sav(frame, tmp_path / "a.sav", missing_ranges={"age": [99]})
    frame = pd.DataFrame({"age": [30, "a", 41]})
    pyreadstat.write_dta(frame, tmp_path / "a.dta", missing_user_values={"age": ["a"]})
    pd.DataFrame({"age": [30, np.nan, 41]}).to_stata(tmp_path / "old.dta", write_index=False)
    for name in ("a.sav", "a.dta", "old.dta"):
        assert used(tmp_path / name) == {"age": "30|41"}


@pytest.mark.parametrize(
    ("name", "advice"), [("a.RData", "write.csv"), ("a.gdt", "gretl"), ("a.cmbl", "Logger Pro")]
)
def test_other_formats_are_refused_by_name(tmp_path, name, advice):
    (tmp_path / name).write_text("1,2\n3,4")
    with pytest.raises(ReadError, match=advice):
        read_table(tmp_path / name)


def test_a_file_that_crashes_its_library_is_only_refused(tmp_path):
    path = tmp_path / "a.sav"
    labels = {"a": {1: "u", 2: "v"}}
    pyreadstat.write_sav(pd.DataFrame({"a": [1.0, 2]}), path, variable_value_labels=labels)
    data = bytearray(path.read_bytes())
    data[181] = 4  # the first column's type
    path.write_bytes(data)
    with pytest.raises(ReadError, match="damaged"):
        read_table(path)


def test_half_hours_in_a_workbook_are_not_read_as_fifty_minutes(tmp_path):
    hours = [8, 8.5, 9, 9.5, 10, 10.5]
    path = xlsx(tmp_path, [["Uhrzeit", "n"], *([hour, 1] for hour in hours)])
    assert read_table(path).table.columns[0].values.tolist() == hours
