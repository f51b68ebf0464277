"""What a typed cell becomes, given the cells that were entered before it."""

from itertools import permutations

import pytest
from PySide6.QtCore import QLocale

from olsgui.document.cells import PLAIN, cell_text
from olsgui.explain.number_format import column_format
from olsgui.formats.reading import read_table
from olsgui.ui.shell.application import locale_of
from olsgui.ui.shell.doubts import DoubtList


def start(user, *cells):
    user.press("Ctrl+N")
    user.type("a\tb\n" + "".join(f"{cell}\t{row}\n" for row, cell in enumerate(cells)))


def firsts(user):
    return [row[0] for row in user.rows]


def doubts(user):
    return [doubt.applied.sentence for doubt in user.workspace.document.standing_doubts]


@pytest.mark.parametrize(
    "cells",
    [
        *permutations(["14/3/2024", "6/11/2024", "1/2/2024"]),
        ("3/14/2024", "6/11/2024"),
        ("6/11/24 10:30", "25/11/24 11:00"),
        ("1,250", "2,5"),
        ("1.250", "1.300.000"),
    ],
)
def test_typing_gives_what_opening_does(user, cells):
    start(user, *cells)
    opened = read_table("a\tb\n" + "".join(f"{cell}\t1\n" for cell in cells)).table.columns[0]
    assert firsts(user) == [cell_text(opened[row]) for row in range(len(cells))]
    assert not doubts(user)


def test_ambiguous_dates_share_one_doubt_whose_answer_holds(user):
    start(user, "6/11/2024", "2024-03-04", "1/2/2024")
    assert doubts(user) == ["In “a”, “1/2/2024” was read as 2 January."]
    user.settle()
    user.window.findChild(DoubtList).labels[0].linkActivated.emit("other")
    user.settle()
    user.click_cell(3, 0)
    user.type("5/6/2024\n")
    assert firsts(user) == ["2024-11-06", "2024-03-04", "2024-02-01", "2024-06-05"]
    assert not doubts(user)


def test_a_paste_settles_the_order_and_undo_unsettles_it(user):
    start(user, "6/11/2024")
    user.paste("25/12/2024\t1\n2/1/2025\t2\n")
    assert (firsts(user), doubts(user)) == (["2024-11-06", "2024-12-25", "2025-01-02"], [])
    user.press("Ctrl+Z")
    assert (firsts(user), len(doubts(user))) == (["2024-06-11"], 1)


def test_typing_follows_a_file_and_says_so_where_the_system_differs(user):
    user.paste("a\tb\n25/12/2024\t1,5\n26/12/2024\t2,25\n")
    user.click_cell(2, 0)
    user.type("6/11/2024\t1,250\n")
    assert (user.rows[2], len(doubts(user))) == (["2024-11-06", "1.25"], 2)
    user.click_cell(0, 1)
    user.type("1.125\n3,5\n")
    assert [row[1] for row in user.rows] == ["1.125", "3.5", "1.25"]


def test_a_system_with_no_locale_is_plain():
    assert locale_of(QLocale.c()) == locale_of(QLocale("POSIX")) == PLAIN


@pytest.mark.parametrize("above", [0, 1, 3])
def test_a_row_typed_too_far_left_can_be_corrected(user, above):
    user.press("Ctrl+N")
    user.type("address\tsold\tprice\tarea\n")
    user.type("".join(f"{n} Oak St\t3/14/2024\t$400,000\t110 m²\n" for n in range(above)))
    user.type("4/2/2024\t$410,000\t120 m²\n")
    if above > 1:
        assert user.rows[above][:2] == ["4/2/2024", "$410,000"]
    user.click_cell(above, 0)
    user.type("9 Elm St\t4/2/2024\t$410,000\t120 m²\n")
    assert user.names == ["address", "sold", "price ($)", "area (m²)"]
    assert user.rows[above] == ["9 Elm St", "2024-04-02", "410000", "120"]


@pytest.mark.parametrize(("typed", "name"), [("415", "a (k)"), ("3", "a"), ("2 kg", "a (kg)")])
def test_a_unit_goes_with_its_last_cell_and_returns_with_undo(user, typed, name):
    start(user, "412k")
    user.click_cell(0, 0)
    user.type(typed + "\n")
    assert user.names[0] == name
    user.press("Ctrl+Z")
    assert (user.names[0], firsts(user)) == ("a (k)", ["412"])


@pytest.mark.parametrize("cells", [1, 2])
def test_a_unit_goes_when_its_cell_or_row_is_deleted(user, cells):
    start(user, "$410,000")
    user.click_cell(0, 0)
    user.press(*["Shift+Right"] * (cells - 1), "Delete")
    assert user.names == ["a", "b"]
    user.press("Ctrl+Z")
    assert user.names == ["a ($)", "b"]


def test_a_slip_does_not_turn_round_thousands_into_decimals(user):
    start(user, "325,000", "41,50")
    assert firsts(user) == ["325000", "41,50"]


@pytest.mark.parametrize(("divisor", "unit"), [("area", "$"), ("asking", "")])
def test_money_over_a_bare_size_is_money(user, divisor, unit):
    user.press("Ctrl+N")
    user.type(f"price\t{divisor}\n$325,000\t95\n$410,000\t120\n")
    user.type(f"=price/{divisor}\n")
    column = user.workspace.document.table.columns[2]
    assert (column.unit, column.values[0]) == (unit, pytest.approx(325_000 / 95))


def test_a_date_that_words_come_to_outnumber_still_shows_as_a_date(user):
    start(user, "4/22/2024", "Oak St", "Elm St")
    column = user.workspace.document.table.columns[0]
    assert column_format(column, PLAIN).cell_text(column[0]) == "2024-04-22"


def test_a_short_word_is_never_completed_unnoticed(user):
    said = []
    user.workspace.message_posted.connect(said.append)
    start(user, *["Oakwood", "Hill"] * 3, "oa", "Oak")
    assert firsts(user)[-2:] == ["Oakwood", "Oak"]
    assert sum("“oa” was completed to “Oakwood”" in each for each in said) == 1


def test_a_marked_value_is_accepted_by_keyboard(user):
    start(user, *["North"] * 5, "Nroth")
    note = user.window.table.typing.note
    assert note.isVisible()
    user.press("Ctrl+Shift+M")
    assert (note.isVisible(), firsts(user)[-1]) == (False, "Nroth")
