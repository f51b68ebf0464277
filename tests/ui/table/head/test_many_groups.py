import numpy as np

from olsgui.document.cells import parse_cell
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table
from olsgui.formats.project import load_project, save_project
from tests.ui.table.head.heads import chips, click_group, open_head, popup


def test_unticking_one_of_many_groups_keeps_only_that_name(user, tmp_path):
    x = np.arange(6000.0)
    names = Column.of("name", [parse_cell(f"lot {row:04}") for row in range(6000)])
    table = Table.of([names, Column("x", x), Column("y", x % 7)])
    user.open(Document(table, guess_choice(table)))
    user.press("Alt+2")
    open_head(user, "name")
    for label in ("lot 0001", "lot 0003", "lot 0001"):
        click_group(user, label)
    document = user.workspace.document
    assert chips(user) == ["name is not lot 0003"]
    assert document.filters[0].unticked == {"lot 0003"}
    save_project(document, tmp_path / "lots.olslab")
    assert np.flatnonzero(~load_project(tmp_path / "lots.olslab").passing).tolist() == [3]
    click_group(user, "lot 0003")
    assert chips(user) == []
    popup().page.search.setFocus()
    user.type("0010, 0020\n")
    assert chips(user) == ["name is one of lot 0010, lot 0020"]


def test_many_words_are_put_in_order_whatever_their_case():
    words = [f"{'aAbB'[row % 4]}{row * 7919 % 20_011}" for row in range(90_000)]
    codes = np.arange(len(words), dtype=np.int32)
    column = Column("name", np.full(len(words), np.nan), codes=codes, texts=tuple(words))
    labels, indices = column.categories
    assert list(labels) == sorted(set(words), key=lambda word: (word.casefold(), word))
    assert [labels[index] for index in indices] == words
