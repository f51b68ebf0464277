import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QApplication

from olsgui.document.cells import Locale, parse_cell
from olsgui.explain.number_format import NumberFormat
from olsgui.ui.table.cells import shorter_forms
from tests.samples import exercise, five_houses, points, typed
from tests.user import User

SHIFT = Qt.KeyboardModifier.ShiftModifier


def shown_column(user, column):
    model = user.window.table.model
    return [model.index(line, column).data() for line in range(model.rowCount())]


def test_the_keyboard_alone_enters_houses_and_reaches_the_result(user):
    user.press("Ctrl+N", "Shift+F2")
    user.type("area (m²)\tprice\n60\t120\n80 m²\t$160\n100\t200\t120\t230\n150\t280\n")
    assert user.equation == "price = 17.828 + 1.7664·area"
    assert shown_column(user, 0) == ["60", "80", "100", "120", "150", ""]
    user.press("F6", "F6", "F6")
    assert user.window.focusWidget().accessibleDescription() == f"predicted {user.equation}"
    user.press("F6")
    user.type("90")
    assert user.window.predict.answer.text() == "price $176.80"
    assert user.window.predict.interval.text() == "95% prediction interval $161.88 to $191.73"


def test_a_typo_stays_is_marked_and_is_left_out(user):
    user.press("Ctrl+N")
    user.type("2\t1\n2.5\t2\n3 \t3\n2.o\t4\n")
    assert shown_column(user, 0)[:4] == ["2", "2.5", "3", "2.o"]
    tip = user.window.table.model.index(3, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert "is not a number" in tip
    assert (user.equation, user.window.result.rows.text()) == ("ŷ = −3 + 2·x", "3 of 4 rows")


def test_numbers_are_typed_and_copied_in_the_users_locale(qapp):
    user = User(Locale(",", ".", True))
    user.press("Ctrl+N")
    user.type("250.000\t3,12\n1.5\t1\n")
    assert user.rows == [["250000", "3.12"], ["1.5", "1"]]
    assert not user.workspace.document.table.columns[0].has_value[1]
    user.click_cell(0, 1)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "3,12"
    user.leave()


def test_reopening_a_cell_changes_nothing(user):
    user.open(points((0.123456, "1/3"), (2, 5)))
    user.click_cell(0, 0)
    user.press("F2", "Tab", "F2", "Return")
    assert (user.rows[0], user.workspace.is_modified) == (["0.123456", "1/3"], False)


def test_addresses_typed_first_label_the_points_and_the_model_moves_over(user):
    user.press("Ctrl+N")
    user.click(user.window.table.add_button)
    user.type("price\n")
    user.click_cell(0, 0)
    user.type("Elm St\t2\t3\nOak St\t4\t5\n")
    assert user.equation == "price = 1 + y"
    assert user.workspace.document.table.label_column[1].text == "Oak St"


def test_sorting_changes_only_the_view(user):
    user.open(five_houses())
    user.click_cell(0, 1)
    user.choose("sort_descending")
    assert shown_column(user, 1) == ["280", "230", "200", "160", "120", ""]
    assert not user.workspace.is_modified
    user.click_cell(0, 1)
    user.type("1\n")
    user.press("Ctrl+-")
    assert [price for _, price in user.rows] == ["120", "160", "200", "1"]
    assert shown_column(user, 1) == ["1", "200", "160", "120", ""]


def test_a_tick_leaves_a_row_out(user):
    user.open(points((1, 1), (2, 2), (3, 9)))
    user.click_tick(2)
    assert (user.equation, user.window.result.rows.text()) == ("ŷ = x", "2 of 3 rows")
    user.press("Ctrl+Z")
    assert user.window.result.rows.text() == "3 of 3 rows"


@pytest.mark.parametrize(
    ("text", "names", "equation"),
    [
        ("Area\tPrice\r\n50\t100\r\n60\t130\r\n", ["Area", "Price"], "Price = −50 + 3·Area"),
        ("1,5\t3\n2,5\t5\n3,5\t7", ["x", "y"], "ŷ = 2·x"),
    ],
)
def test_pasting_into_an_empty_table_is_one_step(user, text, names, equation):
    user.press("Ctrl+N")
    user.paste(text)
    assert (user.names, user.equation) == (names, equation)
    user.press("Ctrl+Z")
    assert (user.names, user.rows, user.workspace.is_modified) == (["x", "y"], [], False)


def test_columns_can_be_pasted_one_at_a_time(user):
    user.press("Ctrl+N")
    user.paste("area\n2\n4\n6\n")
    user.click_cell(0, 1)
    user.paste("price\n3\n5\n7\n")
    assert user.equation == "price = 1 + area"


def test_ranges_copy_paste_fill_and_clear(user):
    user.open(exercise())
    user.click_cell(0, 0)
    user.click_cell(1, 1, SHIFT)
    user.press("Ctrl+C")
    user.click_cell(3, 1)
    user.press("Ctrl+V")
    assert user.rows[2:] == [["6", "7", ""], ["", "2", "3"], ["", "4", "5"]]
    user.click_cell(3, 0)
    user.click_cell(4, 0, SHIFT)
    user.paste("9")
    user.click_cell(4, 2)
    user.press("Del")
    assert user.rows[3:] == [["9", "2", "3"], ["9", "4", ""]]


def test_pasting_with_no_cursor_in_sight_overwrites_nothing(user):
    user.open(exercise())
    user.plot.setFocus()
    user.paste("x\ty\n8\t9\n")
    assert user.rows == [["2", "3"], ["4", "5"], ["6", "7"], ["8", "9"]]


def test_rows_and_columns_come_and_go_and_undo(user):
    user.open(exercise())
    user.click_cell(1, 0)
    user.press("Ctrl+I")
    user.type("3\t4\n")
    assert user.rows[1] == ["3", "4"]
    user.choose("delete_column")
    assert "no x yet" in user.window.result.problem.text()
    user.press(*["Ctrl+Z"] * 4)
    assert (user.equation, len(user.rows), user.workspace.is_modified) == ("ŷ = 1 + x", 3, False)


def test_a_row_with_no_y_shows_its_prediction_but_is_not_data(user):
    user.open(five_houses())
    user.click_cell(5, 0)
    user.type("90\n")
    text = user.window.table.model.index(5, 1).data(Qt.ItemDataRole.AccessibleTextRole)
    assert text == "Predicted, not observed: 176.80, 95% prediction interval 161.88 to 191.73"
    assert (user.rows[5], user.window.result.rows.text()) == (["90", ""], "5 of 6 rows")


@pytest.mark.parametrize(
    ("command", "areas"),
    [
        ("delete_rows", ["60", "100", "120", "150"]),
        ("sort_descending", ["60", "99", "100", "120", "150"]),
        ("insert_row", ["60", "", "99", "100", "120", "150"]),
    ],
)
def test_a_command_in_the_middle_of_typing_keeps_the_text_in_its_row(user, command, areas):
    user.open(five_houses())
    user.click_cell(1, 0)
    user.type("99")
    user.choose(command)
    user.press("Return")
    assert [area for area, _ in user.rows] == areas


@pytest.mark.parametrize(
    ("text", "answers", "rows"),
    [
        ("area,price\n60,120\n80,160", [], [["60", "120"], ["80", "160"]]),
        ("60,120\n80,160", ["Two columns"], [["60", "120"], ["80", "160"]]),
        ("60,120\n80,160", ["One column"], [["60120", ""], ["80160", ""]]),
        ("250,000\n310,500", [], [["250000", ""], ["310500", ""]]),
        ("2,3\n4,5", ["Cancel"], []),
    ],
)
def test_a_pasted_comma_is_never_guessed_at(user, text, answers, rows):
    user.press("Ctrl+N")
    user.answering(*answers).paste(text)
    assert user.rows == rows


def test_the_guess_waits_for_the_price(user):
    user.press("Ctrl+N", "Ctrl+Shift+N", "Return", "Ctrl+Shift+N", "Return")
    user.click_cell(0, 0)
    user.press("Shift+F2")
    user.type("address\tarea\tbedrooms\tprice\nElm St\t2\t1\t3\nOak St\t4\t3\t5\nAsh St\t6\t2\t7\n")
    assert user.equation == "price = 1 + area"


def test_a_chosen_y_stays_however_many_words_it_gets(user):
    user.open(typed({"a": [1, 2, 3], "b": [2, 1, 5], "price": [3, 5, 8]}))
    user.click_cell(0, 2)
    user.paste("unknown\nunsure")
    assert user.workspace.outcome.design.y_variable.name == "price"


def test_dates_outvote_a_mistyped_first_one(user):
    user.press("Ctrl+N")
    user.type("2024011\t100\n2024-01-11\t120\n2024-01-31\t160\n")
    assert user.equation == "ŷ = 120 + 2·(days since 2024-01-11)"
    assert "“2024011” in x is not a date" in user.window.result.notes.text()


def test_a_typed_total_is_unticked_in_the_same_step(user):
    user.open(typed({"name": list("abc"), "x": [2, 4, 6], "y": [3, 5, 8]}))
    user.workspace.choose(
        user.workspace.document.choice.without(user.window.table.model.table.columns[0].id)
    )
    user.click_cell(3, 0)
    user.paste("Total\t12\t16")
    assert (user.window.result.rows.text(), "sums up" in user.window.toast.text()) == (
        "3 of 4 rows",
        True,
    )
    user.press("Ctrl+Z")
    assert len(user.rows) == 3


def test_cells_picked_apart_are_not_a_rectangle(user):
    user.open(exercise())
    user.click_cell(0, 0)
    user.click_cell(2, 1, Qt.KeyboardModifier.ControlModifier)
    user.paste("9")
    assert user.rows == [["9", "3"], ["4", "5"], ["6", "9"]]
    user.press("Del")
    assert user.rows == [["", "3"], ["4", "5"], ["6", ""]]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("price\tarea\n300\t160\n350\t190", ["160", "300"]),
        ("9 kg\t170\n9 kg\t180", ["9 kg", "170"]),
        ("90 m²\t170\n95 m²\t180", ["90", "170"]),
        ("90 m²", ["90", ""]),
    ],
)
def test_a_paste_heeds_names_and_units(user, text, row):
    user.open(five_houses())
    user.click_cell(5, 0)
    user.paste(text)
    assert user.rows[5] == row


def test_fresh_data_pasted_over_everything_keeps_the_model(user):
    user.open(points((0, 1), (1, 2), log_y=True))
    user.click_cell(0, 0)
    user.press("Ctrl+A")
    user.paste("x\ty\n0\t1\n1\t1\n2\t1")
    assert (user.equation, len(user.rows)) == ("ln(y) = 0", 3)


def test_rows_keep_their_places_in_a_sorted_view(user):
    user.open(exercise())
    user.click_cell(0, 0)
    user.choose("sort_descending")
    user.click_cell(1, 0)
    user.press("Ctrl+I")
    assert shown_column(user, 0) == ["6", "", "4", "2", ""]
    user.press("Ctrl+Z")
    user.click_cell(1, 0)
    user.press("Ctrl+-", "Ctrl+Z")
    assert shown_column(user, 0) == ["6", "4", "2", ""]


def test_pasting_only_spaces_changes_nothing(user):
    user.open(five_houses())
    user.click_cell(0, 0)
    user.paste(" \u00a0\n")
    assert not user.workspace.is_modified


def test_text_that_is_offered_only_with_its_character_set_is_pasted(user):
    user.open(five_houses())
    user.click_cell(0, 0)
    copied = QMimeData()
    copied.setData("text/plain;charset=utf-8", "é中".encode())
    QApplication.clipboard().setMimeData(copied)
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert user.rows[0][0] == "é中"


def test_presenting_keeps_the_same_columns_in_view(user):
    user.open(typed({f"column {i}": [i, 2, 5] for i in range(40)}))
    view = user.window.table.view
    view.bring_into_view(30)
    user.press("F5")
    assert view.columnAt(0) == 30


def test_transposing_is_one_step_and_drops_the_sort_and_selection(user):
    user.open(typed({"x": ["y"], "1": [3], "2": [5], "3": [7]}))
    user.click_cell(0, 1)
    user.choose("sort_descending")
    user.click_cell(0, 1)
    user.choose("transpose")
    assert (user.equation, shown_column(user, 0)) == ("ŷ = 1 + 2·x", ["1", "2", "3", ""])
    assert not len(user.workspace.selection)
    user.press("Ctrl+Z")
    assert user.rows == [["y", "3", "5", "7"]]


def test_a_number_too_long_for_its_cell_is_rounded_and_never_cut():
    forms = list(shorter_forms(parse_cell("147037.256"), NumberFormat()))
    assert (forms[0], forms[-1]) == ("147,037.256", "≈1e+05")
    assert "≈147037" in forms


@pytest.mark.parametrize("enter", [User.type, User.paste])
def test_typed_and_pasted_units_name_their_columns(user, enter):
    user.press("Ctrl+N")
    enter(user, "89㎡\t120万\n")
    assert user.rows == [["89", "120"]]
    assert [column.unit for column in user.workspace.document.table.columns] == ["㎡", "万"]
