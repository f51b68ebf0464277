"""More statistics, the standardised coefficients and the comparison."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from olsgui.ui.panels.comparison import ComparisonPanel
from olsgui.ui.panels.details import DetailsPanel
from olsgui.ui.panels.importance import ImportancePanel
from olsgui.ui.widgets.painted_table import PaintedTable
from tests.samples import exercise, five_houses, points, shaped, typed


@pytest.fixture
def shown(qtbot, workspace):
    def show(kind, document):
        workspace.open(document)
        panel = kind(workspace)
        qtbot.addWidget(panel)
        panel.resize(300, 600)
        panel.show()
        return panel

    return show


def rows(panel):
    grids = (grid for grid in panel.findChildren(PaintedTable) if grid.isVisible())
    return [[entry.text for entry in row] for grid in grids for row in grid.rows]


def words(panel):
    return " ".join(label.text() for label in panel.findChildren(QLabel) if label.isVisible())


def test_details_of_the_five_houses(shown):
    panel = shown(DetailsPanel, five_houses())
    # m <- lm(price ~ area); summary(m); confint(m); anova(m); AIC(m)
    for expected in (
        ["F on 1 and 3 df", "850.8"],
        ["residuals", "3", "53.69"],
        ["AIC", "32.1"],
    ):
        assert expected in rows(panel)
    assert "sequential (type I)" in words(panel)
    assert all(e.tip for g in panel.findChildren(PaintedTable) for row in g.rows[1:] for e in row)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (exercise(), "The fit is perfect"),
        (points((1, 2), (3, 8)), "Another point is needed"),
        (points((1, 0.1), (2, 0.1), (3, 0.1)), "y does not vary"),
        (points((1, 1), (1, 2), (2, 5)), "without row 3"),
        (points((1, 1)), "no fit"),
    ],
)
def test_what_is_undefined_says_why(shown, document, reason):
    assert reason in words(shown(DetailsPanel, document))


def test_importance_ranks_by_size_whatever_the_units(qtbot, shown, workspace):
    x = np.random.default_rng(0).normal(size=(11, 60))
    columns = {f"x{i}": x[i] for i in range(10)} | {"x3": 1000 * x[3]}
    panel = shown(ImportancePanel, typed(columns | {"y": x[0] - 3 * x[3] + x[10]}))
    assert [bar.name for bar in panel.chart.bars[:2]] == ["x3", "x0"]
    assert "SD less y" in words(panel)
    qtbot.mouseClick(panel.more, Qt.MouseButton.LeftButton)
    assert len(panel.chart.bars) == 10
    panel.grab()
    workspace.open(points((1, 2), (2, 2), (3, 2)))
    assert not panel.chart.bars
    assert "y does not vary" in words(panel)


def test_comparison_marks_the_winner_or_gives_the_reason(qtbot, shown, workspace):
    houses = five_houses()
    panel = shown(ComparisonPanel, houses)
    workspace.set_view(pinned=workspace.fit)
    workspace.choose(shaped(houses, "area (m²)", degree=2).choice)
    assert ["AIC", "32.1", "✓ 26.4"] in rows(panel)
    assert "price on area and area²" in words(panel)
    workspace.choose(replace(houses.choice, log_y=True))
    assert ["AIC", "32.1", "−9.0"] in rows(panel)
    assert "the other its logarithm" in words(panel)
    qtbot.mouseClick(panel.unpin, Qt.MouseButton.LeftButton)
    assert workspace.view.pinned is None
    assert not rows(panel)
