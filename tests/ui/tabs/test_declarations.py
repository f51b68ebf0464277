"""The window does what each tab declares."""

import subprocess
import sys

import pytest

from olsgui.document.opening import Tab
from olsgui.ui.tabs import tab_specs
from tests.samples import five_houses


def test_each_id_that_a_project_can_save_has_its_tab():
    assert [spec.id for spec in tab_specs()] == list(Tab)


def test_declaring_a_tab_loads_none_of_its_code():
    code = "import sys, olsgui.ui.tabs as tabs; tabs.tab_specs(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [
        name for name in loaded if name.startswith("olsgui.ui.tabs.") and name.count(".") > 3
    ] == []


@pytest.mark.parametrize(
    ("tab", "zooms", "shares_window", "shares_projector"),
    [
        ("fit", True, True, True),
        ("residuals", False, True, False),
        ("geometry", False, True, False),
        ("squares", True, False, False),
        ("samples", False, False, False),
    ],
)
def test_what_a_tab_offers(user, tab, zooms, shares_window, shares_projector):
    user.open(five_houses())
    user.choose(f"tab.{tab}")
    assert user.window.menus.actions["zoom_to_fit"].isEnabled() == zooms
    assert user.window.result.isVisible() == shares_window
    user.choose("presenting")
    assert user.window.result.isVisible() == shares_projector


@pytest.mark.parametrize(("tab", "title"), [("fit", "price"), ("samples", "Simulated samples")])
def test_an_exported_plot_has_its_tabs_title(user, tmp_path, tab, title):
    user.open(five_houses())
    user.choose(f"tab.{tab}")
    user.answering(tmp_path / "plot.svg").choose("save_plot")
    assert title in (tmp_path / "plot.svg").read_text("utf-8").partition("</title>")[0]


def test_the_clicker_draws_no_sample_behind_the_cover(user):
    user.open(five_houses())
    user.press("PgDown")
    user.choose("tab.samples")
    user.press("PgDown")
    assert user.workspace.view.tab == "fit"


def test_the_clicker_goes_on_from_the_squares_once_they_are_revealed(user):
    user.choose("example.ten_houses_and_a_guess")
    seen = []
    for key in ("PgDown", "PgUp", "PgDown", "PgDown"):
        user.press(key)
        seen.append((user.workspace.view.tab, user.workspace.view.best_hidden))
    assert seen == [("squares", False), ("squares", True), ("squares", False), ("fit", False)]
