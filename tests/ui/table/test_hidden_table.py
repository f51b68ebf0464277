"""Commands act on the open document, whether or not the table is showing."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from olsgui.formats.project import load_project
from tests.samples import contents, exercise, five_houses, points


@pytest.fixture
def hidden(user):
    user.open(five_houses())
    user.click_cell(0, 0)
    user.press("Ctrl+D")
    assert not user.window.table.isVisible()
    return user


def test_a_column_added_after_points_is_saved_whole(hidden, tmp_path):
    hidden.workspace.select(np.zeros(0, int))
    hidden.click_plot(70, 250)
    hidden.click_plot(140, 130)
    hidden.press("Ctrl+Shift+N")
    hidden.type("age\n")
    assert hidden.window.files.save_to(tmp_path / "a.olslab")
    saved = load_project(tmp_path / "a.olslab")
    assert (len(saved.table), saved.table.columns[2].name) == (7, "age")
    assert contents(saved) == contents(hidden.workspace.document)


@pytest.mark.parametrize(("row", "point"), [(0, (60, 120)), (2, (100, 200))])
def test_cut_takes_the_selected_point(hidden, row, point):
    expected = hidden.rows
    expected[row] = ["", ""]
    if row:  # the first is selected already, by its cell
        hidden.click_plot(*point)
    hidden.press("Ctrl+X")
    assert QApplication.clipboard().text().split() == list(map(str, point))
    assert hidden.rows == expected


def test_select_all_and_copy_take_the_file_that_is_open(hidden):
    hidden.open(exercise())
    hidden.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text().split() == list("xy234567")
    assert len(hidden.workspace.selection) == 3


def test_a_row_left_out_comes_back(hidden):
    hidden.press("Ctrl+E")
    assert hidden.window.result.rows.text() == "4 of 5 rows"
    hidden.press("Ctrl+E")
    assert hidden.window.result.rows.text() == "5 of 5 rows"
    hidden.press("Ctrl+E")
    hidden.choose("include_all")
    assert hidden.window.result.rows.text() == "5 of 5 rows"


def test_a_paste_overwrites_nothing_unseen(hidden):
    before = hidden.rows
    hidden.paste("1\t2")
    assert hidden.rows == [*before, ["1", "2"]]


def test_no_column_is_deleted_unseen(hidden):
    hidden.choose("delete_column")
    assert (len(hidden.names), hidden.window.table.isVisible()) == (2, True)


@pytest.mark.parametrize("command", ["new", "insert_row", "rename_column", "sort_descending"])
def test_a_command_that_works_at_the_cursor_shows_the_table(hidden, command):
    hidden.choose(command)
    assert hidden.window.table.isVisible()
    assert hidden.window.table.isAncestorOf(hidden.window.focusWidget())


def test_a_selection_too_scattered_to_show_is_cut_whole(user):
    user.open(points(*((row, row % 7) for row in range(4200))))
    user.workspace.select(np.arange(0, 4200, 2))
    user.choose("cut")
    assert len(QApplication.clipboard().text().splitlines()) == 2100
    assert user.workspace.document.table.filled_count == 2100
