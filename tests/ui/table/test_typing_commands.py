from tests.ui.table.sales import sales, type_sales


def test_fifteen_sales_are_typed_as_in_a_spreadsheet(user):
    type_sales(user)
    assert user.names == [
        *("address", "sold", "district", "area (m²)", "built", "beds", "baths", "price ($)")
    ]
    assert user.rows == [[c.replace("$", "").replace(",", "") for c in sale] for sale in sales()]
    assert user.equation.endswith("·area")


def test_a_tab_too_many_leaves_no_column_behind(user):
    user.press("Ctrl+N")
    user.type("a\tb\tc\t\n1\t2\t3\n")
    assert (user.names, user.rows) == (["a", "b", "c"], [["1", "2", "3"]])


def test_a_first_row_with_an_address_gets_the_columns_that_it_needs(user):
    user.press("Ctrl+N")
    user.type("1 Oak St\t60\t2\t120\n2 Elm St\t80\t3\t150\n")
    assert user.rows == [["1 Oak St", "60", "2", "120"], ["2 Elm St", "80", "3", "150"]]


def test_fill_down_copies_the_top_of_the_selection_or_the_cell_above(user):
    user.press("Ctrl+N")
    user.type("1\t5\n2\t6\n3\t7\n")
    user.press("Ctrl+Shift+D")
    assert user.rows[3] == ["3", ""]
    user.click_cell(0, 1)
    user.press("Shift+Down", "Shift+Down", "Ctrl+Shift+D")
    assert [row[1] for row in user.rows] == ["5", "5", "5", ""]
    user.press("Ctrl+Z")
    assert [row[1] for row in user.rows] == ["5", "6", "7", ""]
