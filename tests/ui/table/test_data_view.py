import numpy as np
import pytest
from PySide6.QtCore import Qt

from olsgui.document.cells import parse_cell
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table
from tests.ui.table.layout.test_arranging import keep_north
from tests.ui.table.sales import open_sales


def test_bargains_leave_short_names_whole(user):
    open_sales(user)
    user.press("Ctrl+B")
    view, model = user.window.table.view, user.window.table.model
    for width in range(1000, 1400, 50):
        user.window.resize(width, 740)
        user.settle()
        for section in model.shown_sections():
            needed = view.column_header.width_for(model.column_at(section))
            assert view.columnWidth(section) >= needed


def test_replace_all_counts_the_matches_that_are_hidden(user):
    open_sales(user)
    keep_north(user)
    user.press("Ctrl+H")
    user.type("Oak\tAsh")
    user.press("Ctrl+Return")
    assert user.window.toast.text().startswith("Replaced in 2 cells. 2 matches are in hidden rows")


def test_the_small_plot_says_how_to_select(user):
    open_sales(user)
    assert user.window.fit_panel.hint.text().startswith("Shift+drag to select.")


@pytest.mark.parametrize("key", ["F5", "F11"])
@pytest.mark.parametrize("on_plot", [False, True])
def test_one_escape_leaves_and_takes_the_notice_away(user, key, on_plot):
    open_sales(user)
    if on_plot:
        user.plot.setFocus()
    user.press(key, "Escape")
    assert not (user.workspace.view.presenting or user.workspace.view.maximized)
    assert user.window.toast.isHidden()
    assert len(user.workspace.selection) == 1


def test_presenting_gives_the_result_the_room_of_the_model(user):
    open_sales(user)
    user.press("F5")
    assert user.window.result.isVisible()
    assert not user.window.model.isVisible()


def test_a_wide_table_opens_at_its_left(user):
    values = np.random.default_rng(0).normal(size=(30, 40))
    columns = [Column(f"measure {index}", each) for index, each in enumerate(values)]
    table = Table.of([*columns, Column("price", 2 * values[25] + values[0] / 9)])
    user.open(Document(table, guess_choice(table)))
    assert user.window.table.view.horizontalScrollBar().value() == 0


def test_a_menu_button_is_not_left_lit(user):
    open_sales(user)
    button = user.window.table.bar.fit_columns
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
    button.menu().close()
    assert not button.underMouse()


@pytest.mark.parametrize(
    ("words", "is_label"),
    [
        (["Oak St"], True),
        (["Oak St", ""], True),
        (["Oak St", "Elm St", ""], True),
        (["gas", "gas"], False),
        (["gas", "oil", "gas"], False),
        (["gas", "oil", "electric"] * 600, False),
        (["sold twice", "corner", *[""] * 13], False),
        ([f"town {row // 20}" for row in range(9000)], False),
        ([f"{row} Oak St" for row in range(9001)], True),
    ],
)
def test_only_words_that_tell_rows_apart_are_the_label(words, is_label):
    text = Column.of("text", list(map(parse_cell, words)))
    table = Table.of([Column("x", np.arange(len(words), dtype=float)), text])
    assert (table.label_column is text) == is_label
