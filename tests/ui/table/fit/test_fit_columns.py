import csv

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.editing.edits import SetFilters
from olsgui.document.filters import RangeFilter
from olsgui.document.guess.choice import guess_choice
from olsgui.document.opening import FitColumn
from olsgui.document.table import Table
from olsgui.ui.widgets.waiting import finish_work
from tests.ui.table.sales import open_sales, sales, type_sales


def shown(user, kind):
    model = user.window.table.model
    section = model.section_of(kind.id)
    return [model.index(line, section).data() for line in range(model.line_count)]


def percents():
    area, price = (
        np.array([float(row[at].strip("$").replace(",", "")) for row in sales()]) for at in (3, 7)
    )
    return 100 * (price / np.polyval(np.polyfit(area, price, 1), area) - 1)


def test_one_click_lists_the_bargains_among_typed_sales(user):
    type_sales(user)
    table = user.window.table
    view, model = table.view, table.model
    assert model.table.label_column.name == "address"
    assert table.bar.bargains.text() == "Bargains"
    user.click(table.bar.bargains)
    assert model.shown_rows().tolist() == np.argsort(percents()).tolist()
    assert shown(user, FitColumn.PERCENT)[0] == f"−{-percents().min():.1f}%"
    left = view.pinned.width() if view.pinned.isVisible() else 0
    assert left or view.columnViewportPosition(0) == 0
    for section in (7, 8, 9):  # the price, the fitted value and the share
        room = view.viewport().width() - view.columnWidth(section)
        assert left <= view.columnViewportPosition(section) <= room


def test_they_follow_edits_and_refuse_typing(user):
    open_sales(user)
    user.pick_from(user.window.table.bar.fit_columns.menu(), "Fitted")
    before, rows = shown(user, FitColumn.FITTED), user.rows
    user.click_cell(0, 8)
    user.type("5")
    user.press("Del")
    user.paste("7")
    assert user.rows == rows
    user.click_cell(0, 7)
    user.type("900000\n")
    assert shown(user, FitColumn.FITTED)[0] != before[0]
    user.choose("undo")
    assert shown(user, FitColumn.FITTED) == before


def test_they_go_out_in_copies_and_csv_and_are_saved(user, tmp_path):
    open_sales(user)
    user.choose("bargains")
    user.choose("select_all")
    user.choose("copy")
    names, first, *_rest = (x.split("\t") for x in QApplication.clipboard().text().splitlines())
    assert names[7:] == ["price ($)", "fitted ($)", "vs. fit (%)"]
    assert float(first[-1]) == pytest.approx(percents().min())
    user.answering(tmp_path / "out.csv").window.files.save_csv()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        saved = [float(row["vs. fit (%)"]) for row in csv.DictReader(file)]
    assert saved == pytest.approx(percents())
    listed = shown(user, FitColumn.PERCENT)
    assert user.window.files.save_to(tmp_path / "work.olslab")
    user.press("Ctrl+N")
    user.window.files.open(tmp_path / "work.olslab")
    user.settle()
    assert shown(user, FitColumn.PERCENT) == listed


def test_a_concealed_answer_shows_neither_values_nor_their_order(user, tmp_path):
    open_sales(user)
    user.choose("bargains")
    listed = shown(user, FitColumn.FITTED)
    user.workspace.set_view(best_hidden=True)
    assert set(shown(user, FitColumn.FITTED)) == {""}
    assert user.window.table.model.shown_rows().tolist() == list(range(15))
    user.answering(tmp_path / "out.csv").window.files.save_csv()
    assert "fitted" not in (tmp_path / "out.csv").read_text(encoding="utf-8")
    user.workspace.set_view(best_hidden=False)
    assert shown(user, FitColumn.FITTED) == listed


def test_the_wording_suits_a_y_that_is_no_price(user):
    open_sales(user)
    document = user.workspace.document
    user.workspace.choose(document.choice.with_y(document.table.columns[5].id))
    assert user.window.table.bar.bargains.text() == "Furthest below"


def test_a_copied_row_pastes_back_without_them(user):
    open_sales(user)
    user.click_cell(0, 7)
    user.choose("move_left")
    user.choose("bargains")
    table = user.window.table
    table.view.selectRow(0)
    user.choose("copy")
    row = user.rows[table.model.row_at(0)]
    assert QApplication.clipboard().text().count("\t") == 9
    user.click_cell(15, 0)
    user.press("Ctrl+V")
    assert user.rows[15] == row


def test_the_list_is_given_room_from_any_view(user):
    open_sales(user)
    user.choose("layout.overview")
    user.press("Ctrl+B")
    view = user.window.table.view
    assert user.workspace.view.layout == "data"
    assert view.columnViewportPosition(9) + view.columnWidth(9) <= view.viewport().width()


def test_a_long_list_is_sorted_again_for_a_new_filter(user):
    random = np.random.default_rng(1)
    area = random.uniform(50, 200, 200_000)
    price = area**2 * random.uniform(0.9, 1.1, len(area)) + 9000
    table = Table.of([Column("area", area), Column("price", price)])
    user.open(Document(table, guess_choice(table)))
    user.choose("bargains")
    user.workspace.apply("Filter", SetFilters((RangeFilter(table.columns[0].id, 150, None),)))
    finish_work(user.window)
    model = user.window.table.model
    listed = model.column_at(3).values[model.shown_rows()]
    assert len(listed) == np.count_nonzero(area >= 150)
    assert (np.diff(listed) >= 0).all()
