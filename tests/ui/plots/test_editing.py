from tests.samples import exercise


def test_the_hint_names_the_plot_s_keys_only_while_they_reach_it(user):
    user.open(exercise())
    user.click_plot(4, 5)
    hint = user.window.fit_panel.hint
    assert "Delete removes" in hint.text()
    user.click_cell(0, 0)
    assert len(user.workspace.selection)
    assert "Delete removes" not in hint.text()
