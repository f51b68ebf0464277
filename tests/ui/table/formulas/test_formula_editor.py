import pytest

from tests.ui.table.sales import open_sales


def editor(user):
    return user.window.table.typing.formulas.editor


@pytest.mark.parametrize(
    ("keys", "typed", "name", "first"),
    [
        ("Ctrl+Shift+N", "\n=price/area\n", "price per m² ($/m²)", "3000"),
        ("Ctrl+Shift+N", "=2026-[built]\n", "age (years)", "71"),
        ("Ctrl+Shift+N", "old = 2026 - built\n", "old (years)", "71"),
        ("Ctrl+Shift+N", "rooms\n=beds+baths\n", "rooms", "3"),
        ("Ctrl+Shift+F", "pr\t/ar\n\n", "price per m² ($/m²)", "3000"),
        ("Right", "=year(sold)-built\n", "age (years)", "70"),
    ],
)
def test_each_way_in_adds_a_named_column_and_keeps_the_data(user, keys, typed, name, first):
    open_sales(user)
    before = user.rows
    user.press(keys)
    user.type(typed)
    assert (user.names[8:], user.rows[0][8], editor(user)) == ([name], first, None)
    assert [row[:8] for row in user.rows] == before


def test_a_mistake_is_pointed_at_and_nothing_typed_is_lost(user):
    open_sales(user)
    user.type("=price/aera+1\n")
    field = editor(user).field
    assert (field.line.text(), field.line.span) == ("=price/aera+1", (7, 11))
    assert "Did you mean area?" in field.message.text()
    user.press(*["Backspace"] * 3)
    user.type("rea")
    assert editor(user).values[0].text().startswith("$3,001")
    user.press("Escape")
    assert not user.workspace.is_modified


def test_a_formula_is_edited_from_any_cell_and_can_become_values(user):
    open_sales(user)
    user.type("=beds*2\n")
    user.click_cell(3, 8)
    user.type("57\n")
    assert user.rows[3][8] == "10"
    user.press("F2", "Backspace")
    user.type("3\n")
    assert (user.names[8], user.rows[3][8]) == ("beds times 3", "15")
    user.press("F2")
    user.click(editor(user).to_values)
    user.type("57\n")
    assert [row[8] for row in user.rows[2:4]] == ["12", "57"]


def test_data_is_replaced_only_on_request(user):
    open_sales(user)
    user.click_cell(0, 6)
    user.type("=beds+1")
    editor(user).overwrite.click()
    user.type("\n")
    assert (user.names[6:], user.rows[0][6]) == (["baths", "price ($)"], "3")
    user.press("Ctrl+Z")
    assert user.rows[0][6] == "1"


def test_pasted_text_and_names_may_hold_an_equals_sign(user):
    open_sales(user)
    user.paste("=price/area")
    assert (user.rows[0][0], editor(user)) == ("=price/area", None)
    user.press("Ctrl+Shift+N")
    user.type("pool (1=yes)\n")
    assert user.names[8] == "pool (1=yes)"


def test_deleting_a_column_says_which_formulas_became_values(user):
    open_sales(user)
    user.press("Ctrl+Shift+N")
    user.type("old = 2026 - built\n")
    user.click_cell(0, user.names.index("built"))
    user.window.table.commands.delete_columns()
    assert user.window.toast.text() == "old keeps its values, but no longer has a formula."
