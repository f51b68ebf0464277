from tests.ui.table.sales import open_sales


def cursor(user):
    current = user.window.table.view.currentIndex()
    return current.row(), current.column()


def test_find_steps_through_words_and_numbers(user):
    open_sales(user)
    user.press("Ctrl+F")
    user.type("elm\n")
    bar = user.window.table.typing.find_bar
    assert (cursor(user), bar.count.text()) == ((5, 0), "2 of 4")
    user.press("Shift+Return", "Shift+Return")
    assert cursor(user) == (13, 0)
    user.press("Ctrl+F")
    user.type("$300,000")
    assert cursor(user) == (0, 7)
    user.press("Escape")
    assert user.window.table.view.hasFocus()


def test_replace_all_is_one_step_and_can_keep_to_a_column(user):
    open_sales(user)
    before = user.rows
    user.press("Ctrl+H")
    user.type("th\t\\1")
    user.press("Ctrl+Return")
    assert [row[2] for row in user.rows[:3]] == ["Nor\\1", "Sou\\1", "Riverside"]
    user.press("Escape", "Ctrl+Z")
    assert user.rows == before
    user.click_cell(0, 5)
    user.press("Ctrl+H")
    user.window.table.typing.find_bar.this_column.click()
    user.type("2\t9")
    user.press("Ctrl+Return")
    assert [row[5:7] for row in user.rows[:2]] == [["9", "1"], ["3", "2"]]


def test_a_column_is_reached_by_part_of_its_name(user):
    open_sales(user)
    user.press("Ctrl+G")
    user.type("ath\n")
    assert cursor(user) == (0, 6)
    assert user.window.table.view.hasFocus()
