"""How the window's room is shared out."""

import pytest
from PySide6.QtCore import QSize

from olsgui.workspace.home import settings


@pytest.mark.parametrize(
    ("saved", "shares"),
    [("0.5 0.5", [0.5, 0.5]), *[(bad, [0.665, 0.335]) for bad in ("0 1", "nan 0.5", "0.5", "a b")]],
)
def test_saved_shares_are_used_only_if_they_make_sense(user, saved, shares):
    settings().setValue("down", saved)
    user.window.panes.splitter.restore()
    assert user.window.panes.splitter.shares == shares


def test_a_small_projector_sets_the_equation_in_two_lines_leaving_room_for_the_slope(user):
    user.choose("example.galton_s_heights")
    user.press("F5")
    user.window.showNormal()
    user.window.resize(QSize(1024, 768))
    user.return_to_window()
    equation = user.window.result.equation
    assert equation.height() < 2.5 * equation.fontMetrics().lineSpacing()
