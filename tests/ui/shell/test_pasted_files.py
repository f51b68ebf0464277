"""Text that is a whole table, pasted into a new one or over the opening example."""

import pytest

from olsgui.formats.examples import examples
from olsgui.formats.reading import read_table
from tests.samples import exercise


def start(user, place):
    user.workspace.mark_saved(user.workspace.history.state)
    if place.startswith("new"):
        user.press("Ctrl+N")
    else:
        user.window.files.open_example(examples()[0])
    if place.endswith("cell"):
        user.click_cell(0, 1)


def assert_pasted_as_a_file(user, text):
    user.paste(text)
    table = read_table(text).table
    assert user.names == [column.name for column in table.columns], text
    pasted = user.workspace.document.table.columns
    assert [c.values.tobytes() for c in pasted] == [c.values.tobytes() for c in table.columns], text


PLACES = ["new", "new, at a cell", "example", "example, at a cell"]


@pytest.mark.parametrize("place", PLACES)
def test_a_whole_table_is_read_as_a_file_is(user, place):
    for text in [
        "x,1,2,3,4\ny,2,4,7,8",
        "# a note\nt;v\n1;2,5\n2;4,5",
        "size,cost\n20,41k\n14,29k",
    ]:
        start(user, place)
        assert_pasted_as_a_file(user, text)


@pytest.mark.parametrize("text", ["160\t300\n170\t310", "price\tarea\n300\t160\n310\t170"])
def test_rows_pasted_beneath_the_example_add_to_it(user, text):
    start(user, "example")
    user.click_cell(5, 0)
    user.paste(text)
    assert user.rows[4:] == [["150", "280"], ["160", "300"], ["170", "310"]]


def test_a_line_of_pairs_is_added_to_a_table_as_rows(user):
    user.open(exercise())
    user.click_cell(3, 0)
    user.paste("(8, 9), (10, 12), (11, 13)")
    assert user.rows[2:] == [["6", "7"], ["8", "9"], ["10", "12"], ["11", "13"]]


def test_a_pasted_block_has_its_doubts(user):
    user.open(exercise())
    user.click_cell(0, 1)
    user.paste("950\n1.900\n2.850")
    readings = [[y for _, y in user.rows]]
    user.window.doubts.labels[0].setFocus()
    user.press("Tab", "Return")
    readings.append([y for _, y in user.rows])
    assert sorted(readings) == [["950", "1.9", "2.85"], ["950", "1900", "2850"]]
