"""Names that are pasted or typed among the cells."""

import pytest

from tests.samples import exercise, five_houses, typed


@pytest.mark.parametrize("keys", [["Return"], []], ids=["in the cell", "in the name"])
def test_a_headed_paste_follows_a_sorted_view(user, keys):
    user.open(exercise())
    user.click_cell(0, 0)
    user.choose("sort_descending")
    user.press("Ctrl+Shift+N", *keys)
    user.paste("z\n500\n400\n300\n")
    assert user.names == ["x", "y", "z"]
    assert user.rows == [["2", "3", "300"], ["4", "5", "400"], ["6", "7", "500"]]


@pytest.mark.parametrize(
    ("text", "added", "row"),
    [
        ("price\tage\tarea\n300\t7\t160", ["age"], ["160", "300", "7"]),
        ("age\tPRICE\tfloor\n7\t300\t2", ["age", "floor"], ["", "300", "7", "2"]),
        ("area\t2024\tprice\n160\t7\t300", ["2024"], ["160", "300", "7"]),
        ("\tarea\tprice\nr1\t160\t300", ["column 3"], ["160", "300", "r1"]),
        ("area\tarea\n160\t161", ["area"], ["160", "", "161"]),
        ("area (ft²)\tprice\n900\t300", ["area (ft²)"], ["", "300", "900"]),
        ("price,area,age\n300,160,7", ["age"], ["160", "300", "7"]),
        ("price\tarea\n300\t160 m²\n310\t170 m²", [], ["160", "300"]),
        ("price\tarea\n300\t9 kg\n310\t8 kg", [], ["9 kg", "300"]),
    ],
)
def test_known_names_find_their_columns_and_new_ones_are_added(user, text, added, row):
    user.open(five_houses())
    names, rows = user.names, user.rows
    user.click_cell(5, 0)
    user.paste(text)
    assert (user.names, user.rows[5]) == (names + added, row)
    assert [old[:2] for old in user.rows[:5]] == rows
    user.press("Ctrl+Z")
    assert (user.names, user.rows) == (names, rows)


def test_a_headed_column_pasted_over_a_whole_one_renames_it(user):
    user.open(exercise())
    user.click_cell(0, 1)
    user.paste("mass\n1\n2\n4")
    assert (user.names, user.rows) == (["x", "mass"], [["2", "1"], ["4", "2"], ["6", "4"]])


def test_a_category_that_is_also_a_name_stays_a_cell(user):
    user.open(typed({"group": list("ABA"), "A": [1, 2, 4]}))
    user.click_cell(3, 0)
    user.paste("A\nB")
    assert user.rows[3:] == [["A", ""], ["B", ""]]


@pytest.mark.parametrize("end", "\t\n")
def test_names_typed_in_the_first_row_become_the_names(user, end):
    user.press("Ctrl+N")
    user.type(f"area (m²)\tprice{end}2\t3\n4\t5\n")
    assert (user.names, user.equation) == (["area (m²)", "price"], "price = 1 + area")
    assert user.rows == [["2", "3"], ["4", "5"]]


def test_names_may_be_typed_a_column_at_a_time(user):
    user.press("Ctrl+N")
    user.type("area\n2\n4\n")
    user.click_cell(0, 1)
    user.type("price\n3\n5\n")
    assert (user.rows, user.equation) == ([["2", "3"], ["4", "5"]], "price = 1 + area")


def test_undo_makes_the_names_data_for_good(user):
    user.press("Ctrl+N")
    user.type("a\tb\n")
    user.press("Ctrl+Z")
    user.click_cell(1, 0)
    user.type("1\t2\n")
    assert (user.names, user.rows) == (["x", "y"], [["a", "b"], ["1", "2"]])


@pytest.mark.parametrize("text", ["Elm St\t12o\n", "Elm St\t120\n"])
def test_a_first_row_of_data_stays(user, text):
    user.press("Ctrl+N")
    user.type(text)
    assert (user.names, len(user.rows)) == (["x", "y"], 1)


def test_a_line_of_names_can_be_pasted(user):
    user.press("Ctrl+N")
    user.paste("area\tage\tprice")
    assert (user.names, user.rows) == (["area", "age", "price"], [])
