"""Selected cells never widen to whole rows, which Delete would remove."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table
from tests.ui.table.head.heads import click_group
from tests.ui.table.layout.test_arranging import NORTH, keep_north
from tests.ui.table.sales import open_sales

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def click_head(user, section):
    header = user.window.table.view.column_header
    right = header.sectionViewportPosition(section) + header.sectionSize(section)
    user.click(header.viewport(), QPoint(right - 15, 12))


def blanks(user):
    return [(r, c) for r, row in enumerate(user.rows) for c, text in enumerate(row) if not text]


def test_a_column_filtered_from_its_head_stays_the_only_one_selected(user):
    open_sales(user)
    click_head(user, 2)
    user.press("Alt+Down")
    click_group(user, "North", "only")
    user.press("Escape", "Delete")
    assert len(user.rows) == 15
    assert blanks(user) == [(row, 2) for row in NORTH]
    assert user.window.toast.text().startswith("5 rows no longer pass the filters")
    user.press("Ctrl+Z")
    assert user.window.table.view.currentIndex().row() == 0


def test_a_whole_column_stays_whole_when_a_filter_goes(user):
    open_sales(user)
    keep_north(user)
    click_head(user, 5)
    user.press("Ctrl+Z", "Delete")
    assert blanks(user) == [(row, 5) for row in range(15)]


def test_separate_cells_keep_their_own_columns(user):
    open_sales(user)
    user.click_cell(3, 4)
    user.click_cell(4, 6, CONTROL)
    user.click_cell(6, 5, CONTROL)
    keep_north(user)
    user.press("Delete")
    assert blanks(user) == [(3, 4), (6, 5)]


@pytest.mark.parametrize("change", ["bargains", "deleted column"])
def test_a_change_of_columns_selects_no_rows(user, change):
    open_sales(user)
    click_head(user, 5)
    if change == "bargains":
        user.press("Ctrl+B", "Ctrl+Z")
    else:
        user.window.table.commands.delete_columns()
    user.press("Delete")
    assert len(user.rows) == 15


def test_cells_scattered_by_a_filter_are_cleared_in_their_column_only(user):
    rows = np.arange(9000.0)
    table = Table.of([Column("x", rows), Column("odd", rows % 2), Column("y", rows % 7)])
    user.open(Document(table, guess_choice(table)))
    user.press("Alt+2")
    user.click_cell(0, 1)
    user.press("Alt+Down")
    user.type("1\t1\n")
    user.click_cell(0, 2)
    user.click_cell(2999, 2, SHIFT)
    user.press("Ctrl+Z", "Delete")
    table = user.workspace.document.table
    assert len(table) == 9000
    assert np.flatnonzero(~table.columns[2].has_value).tolist() == list(range(1, 6000, 2))


def test_deleting_several_rows_says_so(user):
    open_sales(user)
    user.press("Ctrl+A", "Delete")
    assert user.window.toast.text() == "Deleted 15 rows."
