import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QPushButton

from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.table import Table
from olsgui.ui.tabs.residuals.panel import ResidualsPanel
from olsgui.ui.tabs.residuals.plots import PLOTS, HistogramPlot, LeveragePlot
from tests.samples import five_houses, points, typed

NOISE = np.random.default_rng(0).normal(size=40).round(2)
X = np.arange(40)


@pytest.fixture
def panel(qtbot, workspace):
    made = ResidualsPanel(workspace)
    qtbot.addWidget(made)
    made.resize(760, 430)
    made.show()
    return made


@pytest.fixture
def press(qtbot, qapp, panel):
    def press(name):
        qapp.processEvents()
        shown = (b for b in panel.findChildren(QAbstractButton) if b.isVisible())
        button = next(b for b in shown if (b.accessibleName() or b.text()).startswith(name))
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        qapp.processEvents()

    return press


def words(panel):
    return " ".join(
        label.text() for label in panel.findChildren(QLabel) if label.isVisibleTo(panel)
    )


def click(qtbot, plot, x, y):
    qtbot.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=plot.to_widget(x, y).toPoint())


def test_influential_rows_are_selected_and_left_out(workspace, panel, press):
    y = X + NOISE + 20 * (X == 38) - 20 * (X == 3)
    workspace.open(typed({"x": X, "y": ["", *y[1:]]}))
    press("Row 39")
    assert list(workspace.selected_rows()) == [38]
    press("Leave out row 4")
    press("Leave out row 39")
    assert list(np.flatnonzero(~workspace.document.table.included)) == [3, 38]
    assert "Yes" in words(panel)


def test_unusual_rows_are_offered_for_a_look_and_not_for_dropping(workspace, panel, press):
    workspace.open(typed({"x": X, "y": X + NOISE + 20 * (X == 38) - 20 * (X == 3)}))
    press("Select them")
    assert list(workspace.selected_rows()) == [3, 38]
    assert len(workspace.fit.design.rows) == 40
    assert [button.text() for button in panel.findChildren(QPushButton)] == ["Select them"]


def test_a_remedy_is_a_click(workspace, panel, press):
    workspace.open(typed({"x": X, "y": NOISE - (X - 20) ** 2 / 10}))
    press("Add x²")
    assert workspace.document.choice.predictors[0].degree == 2
    press("No row dominates")
    assert [type(plot) for plot in panel.gallery.plots] == [LeveragePlot]


def test_a_lone_category_has_no_distance_and_can_be_left_out(workspace, panel, press, qapp):
    workspace.open(typed({"x": X, "kind": ["a", "b"] * 19 + ["a", "c"], "y": X + NOISE}))
    qapp.processEvents()
    assert "undefined for row 40" in words(panel)
    press("Leave out row 40")
    assert workspace.fit.design.size == 3


def test_every_plot_selects_the_tables_row(qtbot, qapp, workspace, panel):
    workspace.open(five_houses())
    panel.resize(1400, 800)
    qapp.processEvents()
    panel.grab()
    assert len(panel.gallery.plots) == 6
    for plot in panel.gallery.plots:
        workspace.select(np.zeros(0, int))
        click(qtbot, plot, plot.clouds[0].x[2], plot.clouds[0].y[2])
        assert list(workspace.selected_rows()) == [2], plot.description


def test_a_bar_selects_its_rows(qtbot, workspace, panel, press):
    workspace.open(five_houses())
    press("Histogram")
    panel.grab()
    (plot,) = panel.gallery.plots
    assert isinstance(plot, HistogramPlot)
    click(qtbot, plot, 1, 1)
    assert list(workspace.selected_rows()) == [1, 3]


def test_nothing_stale_shows_while_large_data_is_checked(qtbot, workspace, panel):
    workspace.open(five_houses())
    x, y = (Column(n, np.random.default_rng(ord(n)).normal(size=100_000)) for n in "xy")
    workspace.open(Document(Table.of([x, y]), ModelChoice(y.id, (Predictor(x.id),))))
    assert words(panel) == "Checking the residuals…"
    qtbot.waitUntil(panel.gallery.isVisible)
    assert len(panel.gallery.plots[0].clouds[0].x) == 100_000
    workspace.open(points((1, 1)))
    assert "needs two points" in words(panel)
    assert not panel.gallery.isVisible()


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.tuples(*[st.integers(0, 3)] * 2), min_size=2, max_size=20),
    intercept=st.booleans(),
    log_y=st.booleans(),
)
def test_degenerate_data_shows_no_nan(qapp, workspace, panel, rows, intercept, log_y):
    panel.gallery.choose(*PLOTS)
    workspace.open(points(*rows, intercept=intercept, log_y=log_y))
    qapp.processEvents()
    tips = " ".join(button.toolTip() for button in panel.findChildren(QAbstractButton))
    assert not re.search(r"\b(nan|inf|infinity)\b", words(panel) + tips, re.IGNORECASE)
