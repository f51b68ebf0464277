"""Jobs on a table of 82 columns, from the open file. No step scrolls the table."""

import pytest

from tests.ui.table.head.heads import chips, click_button, click_group, open_head, popup


@pytest.fixture
def clicks(user, reference_data, monkeypatch):
    user.window.files.open(reference_data / "real" / "AmesHousing.csv")
    user.return_to_window()  # a slow read shows a progress dialog
    made, click = [], user.click

    def counted(widget, at=None):
        assert widget.visibleRegion().contains(at or widget.rect().center())
        made.append(widget)
        click(widget, at)

    monkeypatch.setattr(user, "click", counted)
    return made


def filter_by(user, name):
    user.click(user.window.filter_bar.add)
    user.type(f"{name}\n")


def test_normal_sales_of_two_neighbourhoods_on_area_and_age(user, clicks):
    user.press("Ctrl+G")
    user.type("gr liv\n")
    open_head(user, "Gr Liv Area")
    user.click(popup().page.high)
    user.type("3999\n")
    filter_by(user, "sale cond")
    click_group(user, "Normal", "only")
    click_button(user, "Done")
    filter_by(user, "neigh")
    click_group(user, "CollgCr", "only")
    click_group(user, "NAmes")
    click_button(user, "Done")
    user.return_to_window()
    user.click(user.window.table.add_button)
    user.type("age = [Yr Sold] - [Year Built]\n")
    open_head(user, user.names[-1])
    click_button(user, "Use as x")

    assert user.window.filter_bar.count.text() == "621 of 2930 rows"
    in_r = [110735.87703, 65.85672299, -1037.41088608]
    assert list(user.workspace.fit.statistics.estimates) == pytest.approx(in_r, rel=1e-9)
    assert len(clicks) == 12


def test_normal_sales_of_four_neighbourhoods_take_one_click(user, clicks):
    user.press("Ctrl+Shift+L")
    user.type("sale cond\nnormal\n")
    filter_by(user, "neigh")
    user.type("names, collg, oldt, edw\n")
    assert chips(user) == [
        "Sale Condition is Normal",
        "Neighborhood is one of CollgCr, Edwards, NAmes, OldTown",
    ]
    assert len(clicks) == 1
