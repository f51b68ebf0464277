import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.cells import PLAIN, Locale, cell_text, parse_cell
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.editing.transpose import MAX_ROWS, transpose, transpose_problem
from olsgui.document.fit import fit_document
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table


def document_of(columns):
    table = Table.of([Column.of(name, list(map(parse_cell, c))) for name, c in columns.items()])
    return Document(table, guess_choice(table))


def shown(document):
    return [(c.name, [cell_text(c[r]) for r in range(len(c))]) for c in document.table.columns]


def test_variables_in_rows_are_fitted_and_undone():
    before = document_of({"x": ["y"], "1": ["2"], "2": ["4"], "3": ["7"], "4": ["8"]})
    after, undo = transpose(before, PLAIN).apply(before)
    assert list(fit_document(after).statistics.estimates) == pytest.approx([0, 2.1])
    assert undo.apply(after)[0] is before


CELLS = st.sampled_from(["", "1", "1.5", "1.25", "1/3", "a", "a 2", "b", "2024-03-04"])


@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=6),
    st.sampled_from([PLAIN, Locale(",", ".", True)]),
)
def test_transposing_twice_gives_the_table_back(rows, locale):
    before = document_of(dict(zip(["a", "2019", "c (m)"], zip(*rows, strict=True), strict=True)))
    once = transpose(before, locale).apply(before)[0]
    assert len({column.name for column in once.table.columns} - {""}) == len(rows) + 1
    assert shown(transpose(once, locale).apply(once)[0]) == shown(before)


def test_a_long_or_empty_table_is_refused():
    def problem(rows):
        return transpose_problem(Table.of([Column.blank(name, rows) for name in "xy"]))

    assert "5,000 rows" in problem(MAX_ROWS + 1)
    assert problem(0)
    assert not problem(3)
