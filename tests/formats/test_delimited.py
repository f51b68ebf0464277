from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.cells import PLAIN, Locale, parse_cell
from olsgui.document.column import Column
from olsgui.document.table import Table
from olsgui.formats.delimited import range_text, write_csv
from olsgui.formats.reading import read_cells, read_table

GERMAN = Locale(",", ".", True)
WORDS = [
    'a "b"',
    "two\nlines",
    "%_&#$\\",
    "<b>",
    "=1+1",
    "'=x",
    "面积",
    "a,b;c",
    "NA",
    "2.o",
    "5 kg",
    "a b c",
]
NUMBERS = ["1.125", "-2", "1/3", "-7/3", "1e-30", "10000000000000001", "007", "250000"]


def typed(name, texts):
    return Column.of(name, [parse_cell(text) for text in texts])


def described(columns):
    return [[repr(column[row]) for row in range(len(column))] for column in columns]


@given(
    names=st.lists(st.sampled_from([*WORDS, "2020", "1.5"]), min_size=3, max_size=3, unique=True),
    numbers=st.lists(st.sampled_from(NUMBERS), min_size=3, max_size=3),
    words=st.lists(st.sampled_from(WORDS), min_size=4, max_size=4),
    stray=st.sampled_from([*WORDS, ""]),
    place=st.integers(0, 3),
    locale=st.sampled_from([PLAIN, GERMAN]),
)
def test_a_saved_table_comes_back_unchanged(
    tmp_path_factory, names, numbers, words, stray, place, locale
):
    dates = ["2024-03-04", "", "2024-01-02 03:04:05", "1999-12-31"]
    cells = ([*numbers[:place], stray, *numbers[place:]], words, dates)
    table = Table.of(list(map(typed, names, cells)))
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    with path.open("wb") as file:
        write_csv(table, file, locale)
    reading = read_table(path, locale=locale)
    assert [column.name for column in reading.table.columns] == names
    assert described(reading.table.columns) == described(table.columns)
    assert not reading.doubts and not reading.notes


@pytest.mark.parametrize("locale", [PLAIN, GERMAN])
@pytest.mark.parametrize(
    "cells",
    [
        [[]],
        [[], []],
        [["1.5", "2.25"]],
        [["0 1/3", "2/3"]],
        [["a b", "c, d"]],
        [["1", "2", "not yet known"], ["3", "4", ""]],
    ],
)
def test_odd_shapes_come_back(cells, locale):
    table = Table.of([typed(f"my name {place}", texts) for place, texts in enumerate(cells)])
    file = BytesIO()
    write_csv(table, file, locale)
    read = read_table(file.getvalue().decode(), locale=locale).table
    assert described(read.columns) == described(table.columns)


def test_a_spreadsheet_finds_no_formula_and_no_date():
    file = BytesIO()
    write_csv(Table.of([typed("=a", ["1/3", "-2.5"]), typed("b", ["=1+1", "@x"])]), file, GERMAN)
    assert file.getvalue().decode() == '\ufeff"\'=a";"b"\r\n0 1/3;\'=1+1\r\n-2,5;\'@x\r\n'


@pytest.mark.parametrize("locale", [PLAIN, GERMAN])
def test_a_copied_range_pastes_back(locale):
    columns = [typed("a", ["1.125", "", "-1/3"]), typed("b", ["=1+1", "", "two\nlines"])]
    copied = "".join(range_text(columns, np.arange(3), locale, with_names=False))
    assert described(read_cells(copied, locale).columns) == described(columns)
