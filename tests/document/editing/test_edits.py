import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.cells import cell_text, parse_cell
from olsgui.document.column import Column
from olsgui.document.editing import edits
from tests.samples import contents, five_houses, typed

TEXTS = ["", "1", "2.5", "1/3", "007", "word", "<b>", "2024-01-05"]


def random_edit(random, table):
    column = table.columns[random.integers(len(table.columns))]
    rows = np.flatnonzero(random.random(len(table)) < 0.4)
    anywhere = np.unique(random.integers(0, len(table) + 2, 2))
    cells = [parse_cell(str(random.choice(TEXTS))) for _ in anywhere]
    options = [
        edits.write_cells(table, anywhere, {column.id: cells}),
        edits.clear_cells(column, rows),
        edits.DeleteRows(rows),
        edits.InsertRows(np.array([random.integers(len(table) + 1)])),
        edits.SetIncluded(rows, False),
        edits.RenameColumn(column.id, "renamed"),
        edits.InsertColumn(0, Column.blank("new", len(table))),
        edits.add_point(table, {column.id: cells[0]}),
        *[edits.DeleteColumn(column.id)] * (len(table.columns) > 1),
    ]
    return options[random.integers(len(options))]


@given(st.integers(0, 10**6))
def test_any_run_of_edits_undoes_and_redoes(seed):
    random, document = np.random.default_rng(seed), five_houses()
    states, inverses = [contents(document)], []
    for _ in range(15):
        document, inverse = random_edit(random, document.table).apply(document)
        assert len(set(document.table.row_ids.tolist())) == len(document.table)
        states.append(contents(document))
        inverses.append(inverse)
    redos = []
    for inverse, state in zip(inverses[::-1], states[-2::-1], strict=True):
        document, redo = inverse.apply(document)
        redos.append(redo)
        assert contents(document) == state
    assert contents(edits.Batch(redos[::-1]).apply(document)[0]) == states[-1]


def test_an_edit_shares_the_columns_that_it_leaves_alone():
    before = five_houses()
    area, price = before.table.columns
    after, _ = edits.write_cells(before.table, np.array([0]), {area.id: [parse_cell("1")]}).apply(
        before
    )
    assert after.table.columns[1] is price
    assert area.values[0] == 60


def test_a_number_typed_among_dates_is_a_word_and_not_a_day():
    document = typed({"day": ["2024-01-01", "2024-01-02"], "y": [1, 2]})
    day = document.table.columns[0]
    edit = edits.write_cells(document.table, np.array([2]), {day.id: [parse_cell("5")]})
    cell = edit.apply(document)[0].table.columns[0][2]
    assert (cell.has_value, cell_text(cell)) == (False, "5")


@pytest.mark.parametrize("rows", [4, 6])
def test_a_table_with_unequal_columns_cannot_be_made(rows):
    with pytest.raises(ValueError, match="differ in length"):
        edits.InsertColumn(2, Column.blank("new", rows)).apply(five_houses())


def test_a_model_of_another_table_is_refused():
    with pytest.raises(ValueError, match="table lacks"):
        edits.SetChoice(five_houses().choice).apply(five_houses())
