import pytest

from tests.ui.table.sales import open_sales


@pytest.mark.parametrize(
    ("section", "typed", "said", "mended"),
    [
        (7, "$31,500", "$31,500 is far from the rest of price", "315000"),
        (4, "19885", "19885 is far from the rest of built", "1985"),
        (2, "Nroth", "“Nroth” looks like a slip for “North”", "North"),
    ],
)
def test_a_slip_is_pointed_out_stays_marked_and_is_mended(user, section, typed, said, mended):
    open_sales(user)
    note = user.window.table.typing.note
    user.click_cell(6, section)
    user.type(typed + "\n")
    assert note.isVisible()
    assert said in note.sentence.text()
    user.press("Down")
    assert not note.isVisible()
    user.press("Up", "Up")
    assert note.isVisible()
    user.press("Ctrl+M")
    assert (user.rows[6][section], note.isVisible()) == (mended, False)


def test_categories_complete_without_barring_new_ones(user):
    open_sales(user)
    user.click_cell(0, 2)
    user.type("r\nRiver\nSouthgate\nSo")
    user.press("Delete", "Return")
    user.type("Nort")
    user.press("Right")
    assert [row[2] for row in user.rows[:5]] == ["Riverside", "River", "Southgate", "So", "North"]
