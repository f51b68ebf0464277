"""The window does what each panel declares."""

from tests.samples import five_houses


def test_f6_goes_round_the_panels_that_show(user):
    user.open(five_houses())
    panels, visited = user.window.panels, []
    user.window.table.setFocus()
    for _ in range(6):
        user.press("F6")
        focused = user.window.focusWidget()
        visited += [id for id, host in panels.items() if host.page.isAncestorOf(focused)]
    assert visited == ["model", "tabs", "result", "predict", "steps", "table"]


def test_practice_takes_the_place_of_the_steps_and_hides_predictions(user):
    user.open(five_houses())
    user.choose("practising")
    shown = [id for id, host in user.window.panels.items() if host.widget.isVisible()]
    assert shown == ["table", "model", "tabs", "practice"]


def test_a_document_that_a_panel_makes_is_opened(user):
    user.open(five_houses())
    before = user.rows
    user.choose("practising")
    user.click(user.window.panels["practice"].widget.header.new)
    assert user.rows != before
