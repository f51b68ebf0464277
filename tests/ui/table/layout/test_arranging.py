from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from olsgui.document.editing.edits import SetFilters
from olsgui.document.filters import CategoryFilter
from tests.ui.table.sales import NAMES, open_sales
from tests.user import LEFT, PLAINLY

NORTH = [0, 3, 6, 9, 12]


def keep_north(user):
    district = user.workspace.document.table.columns[2]
    only = CategoryFilter(district.id, frozenset({"North"}), False)
    user.workspace.apply("Filter", SetFilters((only,)))
    user.settle()


def test_the_data_view_shows_eight_columns_and_twenty_rows(user):
    open_sales(user)
    view = user.window.table.view
    assert view.horizontalScrollBar().maximum() == 0
    assert view.viewport().height() >= 20 * view.rowHeight(0)


def test_the_label_stays_in_view(user):
    open_sales(user)
    user.choose("layout.overview")
    view = user.window.table.view
    user.click_cell(0, 7)
    assert view.pinned.isVisible()
    assert view.columnViewportPosition(7) >= view.pinned.width()


def test_a_dragged_head_moves_its_column(user):
    open_sales(user)
    header = user.window.table.view.column_header
    start = QPoint(header.sectionViewportPosition(7) + header.sectionSize(7) - 20, 12)
    end = QPoint(header.sectionViewportPosition(1), 12)
    QTest.mousePress(header.viewport(), LEFT, PLAINLY, start)
    QTest.mouseMove(header.viewport(), end)
    QTest.mouseRelease(header.viewport(), LEFT, PLAINLY, end)
    assert user.names == [NAMES[0], NAMES[7], *NAMES[1:7]]
    user.choose("undo")
    assert user.names == NAMES


def test_hidden_moved_and_sorted_columns_are_saved(user, tmp_path):
    open_sales(user)
    user.click_cell(0, 1)
    user.choose("hide_column")
    user.click_cell(0, 3)
    user.choose("move_left")
    user.choose("sort_descending")
    model, view = user.window.table.model, user.window.table.view
    names, order = user.names, model.shown_rows().tolist()
    assert names[2] == "area (m²)"
    assert user.window.files.save_to(tmp_path / "work.olslab")
    user.press("Ctrl+N")
    user.window.files.open(tmp_path / "work.olslab")
    user.settle()
    assert (user.names, model.shown_rows().tolist()) == (names, order)
    assert [s for s in range(8) if view.isColumnHidden(s)] == [1]
    user.pick_from(user.window.table.bar.columns.menu(), "Show all")
    assert not view.isColumnHidden(1)


def test_commands_pass_over_what_is_hidden(user):
    open_sales(user)
    user.click_cell(0, 4)
    user.choose("hide_column")
    keep_north(user)
    before = user.rows
    assert user.window.table.model.shown_rows().tolist() == NORTH
    user.click_cell(0, 3)
    user.paste("111\t7\n122\t8")
    assert [user.rows[row][3:6] for row in (0, 3)] == [
        ["111", before[0][4], "7"],
        ["122", before[3][4], "8"],
    ]
    user.choose("select_all")
    user.choose("copy")
    copied = QApplication.clipboard().text().splitlines()
    assert (len(copied), len(copied[0].split("\t"))) == (6, 7)
    user.choose("fill_down")
    user.press("Del")
    assert [row[4] for row in user.rows] == [row[4] for row in before]
    assert [r for at, r in enumerate(user.rows) if at not in NORTH] == [
        r for at, r in enumerate(before) if at not in NORTH
    ]


def test_a_filter_deselects_the_rows_that_it_hides(user):
    open_sales(user)
    user.choose("select_all")
    keep_north(user)
    assert user.workspace.selected_rows().tolist() == NORTH
    user.choose("delete_rows")
    assert len(user.rows) == 10


def test_a_row_stays_until_its_typing_is_done(user):
    open_sales(user)
    keep_north(user)
    model, view = user.window.table.model, user.window.table.view
    user.click_cell(5, 0)
    user.type("9 New St\t2025-03-03\tSouth\t140\t")
    assert model.shown_rows().tolist() == [*NORTH, 15]
    user.type("1990\n")
    assert user.rows[15][:5] == ["9 New St", "2025-03-03", "South", "140", "1990"]
    assert model.shown_rows().tolist() == NORTH
    assert (view.currentIndex().row(), view.currentIndex().column()) == (5, 0)
    user.click_cell(1, 2)
    user.type("South\n")
    assert model.row_at(view.currentIndex().row()) == 6


def test_the_label_is_the_column_with_the_most_different_words(user):
    user.press("Ctrl+N")
    user.type("side\taddress\tprice\nNorth\tOak St\t1\nNorth\tElm St\t2\n")
    for word in ("East", "West", "North"):
        user.click_cell(0, 0)
        user.type(word + "\n")
    assert user.workspace.document.table.label_column.name == "address"
