import numpy as np
import pytest
from PySide6.QtCore import Qt

from olsgui.document.cells import Cell, Locale
from olsgui.document.editing.edits import write_cells
from olsgui.document.fit import fit_document
from olsgui.ui.tabs.samples.panel import SamplingPanel
from olsgui.workspace.workspace import Workspace
from tests.samples import exercise, five_houses, points, shaped, typed

LEFT = Qt.MouseButton.LeftButton
GROUPS = typed({"x": [1, 2, 3, 4, 5, 7], "kind": list("abcabc"), "y": [3, 9, 4, 8, 11, 12]})
DAYS = ["2024-01-01", "2024-01-11", "2024-01-31", "2024-02-09"]
MODELS = {
    "houses": five_houses(),
    "perfect": exercise(),
    "two rows": points((1, 2), (3, 8)),
    "no intercept": points((1, 10), (2, 11), (3, 12), intercept=False),
    "log y": points((1, 2), (2, 5), (3, 7), (4, 19), log_y=True),
    "curve": shaped(five_houses(), "area (m²)", degree=2, log=True),
    "groups": GROUPS,
    "dated x": typed({"day": DAYS, "y": [100, 125, 160, 170]}),
    "dated y": typed({"x": [100, 125, 160, 170], "day": DAYS}),
    "row left out": points((1, 1), (2, ""), (3, 3), (4, 4), (5, 15)),
}


def shown(qtbot, workspace):
    made = SamplingPanel(workspace)
    qtbot.addWidget(made)
    made.resize(700, 400)
    made.show()
    return made


@pytest.fixture
def panel(qtbot, workspace):
    workspace.open(five_houses())
    return shown(qtbot, workspace)


def enter(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def test_typed_values_give_the_known_sample(qtbot, panel):
    panel.choose_source(1)
    enter(qtbot, panel.form.noise, "2")
    enter(qtbot, panel.form.rows, "100")
    assert [shown.text() for shown in panel.form.estimates] == ["1.1622", "2.0291"]


def test_it_follows_the_fit_until_a_value_is_typed(qtbot, workspace, panel):
    assert panel.simulation.truth == pytest.approx([2175 / 122, 431 / 244])
    assert panel.simulation.noise == pytest.approx((3275 / 61 / 3) ** 0.5)
    enter(qtbot, panel.form.truth[1], "3")
    table = workspace.document.table
    workspace.apply("Edit", write_cells(table, np.array([0]), {table.columns[1].id: [Cell(90.0)]}))
    intercept = np.polyfit([60, 80, 100, 120, 150], [90, 160, 200, 230, 280], 1)[1]
    assert panel.simulation.truth == pytest.approx([intercept, 3])
    workspace.open(five_houses())
    assert panel.simulation.truth[1] == pytest.approx(431 / 244)


def test_the_animation_stops_and_gives_the_same_samples_as_single_draws(qtbot, panel):
    qtbot.mouseClick(panel.many_button, LEFT)
    qtbot.waitUntil(lambda: panel.simulation.count >= 3)
    assert panel.many_button.text() == "Stop"
    qtbot.mouseClick(panel.many_button, LEFT)
    animated = panel.simulation.estimates.copy()
    qtbot.wait(80)
    assert panel.simulation.count == len(animated)
    qtbot.mouseClick(panel.again_button, LEFT)
    for _ in range(96):
        qtbot.mouseClick(panel.one_button, LEFT)
    assert (panel.simulation.estimates[: len(animated)] == animated).all()
    qtbot.mouseClick(panel.many_button, LEFT)
    qtbot.waitUntil(lambda: not panel.is_drawing)
    assert f"{panel.simulation.covers(1).sum()} of 100 cover" in panel.chart.accessibleDescription()


def test_hiding_the_panel_stops_the_animation(qtbot, panel):
    qtbot.mouseClick(panel.many_button, LEFT)
    panel.hide()
    assert not panel.is_drawing


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("rows", ["", "23"])
def test_the_table_gets_the_sample_that_is_shown(qtbot, workspace, panel, name, rows):
    workspace.open(MODELS[name])
    enter(qtbot, panel.form.rows, rows)
    for button in (panel.one_button, panel.close_button, *panel.form.choices.buttons()):
        button.click()
        panel.grab()
    with qtbot.waitSignal(panel.document_made) as made:
        qtbot.mouseClick(panel.table_button, LEFT)
    document, title = made.args
    assert title == "Simulated sample 2, seed 0"
    assert "simulated" in document.notes
    estimates = fit_document(document).statistics.estimates
    assert estimates == pytest.approx(panel.simulation.estimates[-1])


@pytest.mark.parametrize(
    ("field", "text", "said"),
    [
        ("rows", "2", "from 3 to 100,000"),
        ("rows", "1e12", "from 3 to 100,000"),
        ("rows", "7.5", "whole number"),
        ("noise", "-1", "above 0"),
        ("noise", "1e-30", "rounding"),
        ("noise", "1e300", "too large"),
        ("noise", "lots", "must be a number"),
        ("seed", "-4", "whole number from 0"),
    ],
)
def test_a_bad_value_gets_a_sentence_and_no_stale_number(qtbot, panel, field, text, said):
    field = getattr(panel.form, field)
    enter(qtbot, field, text)
    assert said in panel.message.text()
    assert panel.message.isVisible()
    assert not (panel.chart.isVisible() or panel.form.estimates[1].text())
    assert not panel.table_button.isEnabled()
    field.selectAll()
    qtbot.keyClick(field, Qt.Key.Key_Delete)
    assert panel.chart.isVisible()


def test_without_a_fit_the_data_is_made_up_and_in_the_users_locale(qtbot):
    panel = shown(qtbot, Workspace(Locale(",", ".")))
    assert panel.source_box.currentText() == "1 made-up x"
    enter(qtbot, panel.form.truth[1], "0,5")
    assert panel.simulation.truth.tolist() == [1, 0.5]
    assert "," in panel.form.estimates[1].text()


@pytest.mark.parametrize("made_up", [0, 2])
def test_what_was_typed_comes_back_with_the_project(qtbot, workspace, panel, made_up):
    panel.choose_source(made_up)
    for field, text in ((panel.form.truth[1], "3"), (panel.form.rows, "9"), (panel.form.seed, "4")):
        enter(qtbot, field, text)
    saved, estimates = workspace.snapshot(), panel.simulation.estimates.tolist()
    workspace.open(exercise())
    assert (panel.source_box.currentIndex(), panel.form.rows.text()) == (0, "")
    workspace.open(saved)
    assert panel.source_box.currentIndex() == made_up
    assert panel.simulation.estimates.tolist() == estimates
    assert not workspace.is_modified
