import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.samples import five_houses, typed
from tests.ui.table.head.heads import chips, click_button, click_group, open_head, popup
from tests.user import LEFT, PLAINLY


@pytest.fixture
def seller(user):
    districts = ["East", "North", "Nroth", "North", "East", "West", "", "North"]
    areas, prices = [50, 60, 70, 80, 90, 100, 110, 120], [5, 7, 8, 9, 8, 14, 12, 15]
    user.open(typed({"district": districts, "area": areas, "price": prices}))
    user.choose("layout.data")
    return user


def listed():
    return [(line.label, line.count) for line in popup().page.list.lines]


def test_figures(user):
    user.open(five_houses())
    assert open_head(user, "area (m²)").page.figures == {
        "Count": "5",
        "Blanks": "0",
        "Mean": "102",
        "SD": "34.928",  # R: sd(area)
        "Median": "100",
        "Range": "60 to 150",
        "Correlation with price": "0.998",
    }
    user.press("Esc")
    user.workspace.set_view(practising=True)
    assert list(open_head(user, "area (m²)").page.figures) == ["Count", "Blanks", "Median", "Range"]


def test_ticks_filter_at_once_and_undo_together(seller):
    assert not seller.window.filter_bar.isVisible()
    open_head(seller, "district")
    assert listed() == [("East", "2"), ("North", "3"), ("Nroth", "1"), ("West", "1"), (None, "1")]
    click_group(seller, "North", "only")
    click_group(seller, "East")
    assert chips(seller) == ["district is one of East, North"]
    assert seller.window.filter_bar.count.text() == "5 of 8 rows"
    assert len(seller.workspace.fit.design.rows) == 5
    click_button(seller, "None")
    assert seller.workspace.document.passing_count == 0
    click_button(seller, "All")
    assert chips(seller) == []
    click_group(seller, None)
    click_button(seller, "Done")
    assert chips(seller) == ["district is not (blank)"]
    seller.press("Ctrl+Z")
    assert (chips(seller), seller.workspace.history.undo_label) == ([], None)


def test_by_keyboard_alone(seller):
    seller.click_cell(0, 0)
    seller.press("Alt+Down")
    seller.type("st")
    assert listed() == [("East", "2"), ("West", "1")]
    seller.press("Down", "Space", "Esc")
    assert chips(seller) == ["district is not East"]
    seller.return_to_window()
    seller.press("Ctrl+Shift+L")
    seller.type("dis\nnor, we\n")
    assert chips(seller) == ["district is one of North, West"]
    assert QApplication.activePopupWidget() is None


def test_a_slip_is_offered_its_mend(seller):
    open_head(seller, "district")
    click_button(seller, "Merge")
    assert listed() == [("East", "2"), ("North", "4"), ("West", "1"), (None, "1")]
    assert seller.rows[2][0] == "North"


def test_renaming_follows_through_the_case_and_back(seller):
    workspace = seller.workspace
    district = workspace.document.table.columns[0].id
    workspace.set_view(case={district: "West"})
    open_head(seller, "district")
    click_group(seller, "West", "rename")
    seller.type("Harbour\n")
    assert (seller.rows[5][0], workspace.view.case) == ("Harbour", {district: "Harbour"})
    assert chips(seller) == []
    seller.press("Esc")
    seller.choose("undo")
    assert (seller.rows[5][0], workspace.view.case) == ("West", {district: "West"})


def test_giving_a_group_the_name_of_another_merges_them(seller):
    open_head(seller, "district")
    click_group(seller, "West", "rename")
    seller.type("East\n")
    assert listed() == [("East", "3"), ("North", "3"), ("Nroth", "1"), (None, "1")]


def test_a_name_being_typed_is_kept_on_leaving_but_not_on_escape(seller):
    open_head(seller, "district")
    click_group(seller, "West", "rename")
    seller.type("Quay")
    seller.press("Esc")
    assert seller.rows[5][0] == "West"
    click_group(seller, "West", "rename")
    seller.type("Harbour")
    seller.click(popup(), QPoint(-30, -30))
    assert (seller.rows[5][0], QApplication.activePopupWidget()) == ("Harbour", None)


def test_a_typed_range(seller):
    page = open_head(seller, "area").page
    seller.type("70\tlots\n")
    assert page.problem.text() == "Give a number."
    page.high.selectAll()
    seller.type("60\n")
    assert page.problem.text() == "The upper end is below the lower end."
    page.high.selectAll()
    seller.type("100\n")
    assert (chips(seller), QApplication.activePopupWidget()) == (["70 ≤ area ≤ 100"], None)
    seller.click(seller.window.filter_bar.chips[0].edit)
    assert (popup().page.low.text(), popup().page.figures["Mean"]) == ("70", "85")
    seller.type("1")
    seller.press("Esc")
    assert chips(seller) == ["70 ≤ area ≤ 100"]
    seller.click(seller.window.filter_bar.chips[0].remove)
    assert chips(seller) == []


def test_a_dragged_range(seller):
    histogram = open_head(seller, "area").page.histogram
    QTest.mousePress(histogram, LEFT, PLAINLY, QPoint(histogram.width() // 2 + 2, 20))
    QTest.mouseMove(histogram, QPoint(histogram.width() - 1, 20))
    QTest.mouseRelease(histogram, LEFT)
    seller.settle()
    assert chips(seller) == ["area ≥ 90"]


def test_a_range_of_dates(user):
    user.open(typed({"sold": ["2024-01-05", "2024-02-01", "2024-03-09"], "price": [1, 2, 4]}))
    assert open_head(user, "sold").page.figures["Median"] == "2024-02-01"
    user.type("2024-02-01\n")
    assert chips(user) == ["sold ≥ 2024-02-01"]


def test_a_typed_condition_shows_in_every_view_and_can_be_changed(seller):
    seller.choose("filter")
    seller.type("area > 75\n")
    assert popup().count.text() == "5 of 8 rows"
    seller.type("\n")
    seller.choose("layout.overview")
    assert chips(seller) == ["area > 75"]
    seller.click(seller.window.filter_bar.chips[0].edit)
    seller.type(" and price < 10\n")
    assert chips(seller) == ["area > 75 and price < 10"]
    seller.click(seller.window.filter_bar.clear)
    assert chips(seller) == []


def test_the_menu_and_its_buttons(seller):
    open_head(seller, "area")
    click_button(seller, "↓")
    assert seller.window.table.model.row_at(0) == 7
    open_head(seller, "district")
    click_button(seller, "Use as x")
    assert len(seller.workspace.document.choice.predictors) == 1


@pytest.mark.parametrize("name", "xy")
def test_an_empty_table(user, name):
    assert open_head(user, name).page.figures == {"Count": "0", "Blanks": "0"}
