import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from olsgui.document.editing.edits import SetFormula
from olsgui.document.editing.formulas import read_formula
from olsgui.ui.tabs.residuals.plots import HistogramPlot
from tests.samples import five_houses, points, typed

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAINLY, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def sweep(widget, first, last, modifiers=PLAINLY, button=LEFT, release=True):
    QTest.mousePress(widget, button, modifiers, first)
    for at in ((first + last) / 2, last):
        QTest.mouseMove(widget, at)
    if release:
        QTest.mouseRelease(widget, button, modifiers, last)


def box(plot, start, end, *how, **options):
    corners = (plot.to_widget(*corner).toPoint() for corner in (start, end))
    sweep(plot.viewport(), *corners, *how, **options)


def selected(user):
    return user.workspace.selected_rows().tolist()


def test_shift_and_a_drag_selects_rows_that_can_then_be_left_out(user):
    user.open(five_houses())
    document, frame = user.workspace.document, user.plot.frame
    box(user.plot, (55, 170), (85, 110), SHIFT)
    assert selected(user) == [0, 1]
    box(user.plot, (150, 280), (140, 270), SHIFT)  # from on a point, which stays where it is
    box(user.plot, (155, 290), (140, 270), Qt.KeyboardModifier.ControlModifier)
    assert selected(user) == [0, 1, 4]
    assert (user.workspace.document, user.plot.frame) == (document, frame)
    assert user.window.fit_panel.hint.text().startswith("3 rows selected.")
    user.press("Ctrl+E")
    assert user.workspace.fit.design.rows.tolist() == [2, 3]


def test_a_locked_plot_selects_with_a_plain_drag_and_pans_with_the_right_button(user):
    user.open(five_houses())
    user.workspace.set_view(locked=True)
    box(user.plot, (55, 170), (85, 110))
    box(user.plot, (90, 240), (125, 190))
    assert selected(user) == [2, 3]
    left = user.plot.frame.x_range[0]
    box(user.plot, (100, 150), (80, 150), button=RIGHT)
    assert user.plot.frame.x_range[0] == pytest.approx(left + 20, abs=1)
    assert selected(user) == [2, 3]


def test_escape_gives_up_the_box(user):
    user.open(five_houses())
    user.click_plot(150, 280)
    box(user.plot, (55, 170), (85, 110), SHIFT, release=False)
    assert selected(user) == [0, 1, 4]
    user.press("Esc")
    user.release()
    assert selected(user) == [4]


def test_a_dense_cloud_is_selected_exactly(user):
    x, y = np.random.default_rng(0).uniform(0, 100, (2, 6000)).round(3)
    user.open(points(*zip(x, y, strict=True)))
    plot = user.plot
    corners = [plot.to_widget(*corner).toPoint() for corner in ((20, 70), (50, 30))]
    sweep(plot.viewport(), *corners)
    (left, top), (right, bottom) = (plot.frame.point(plot.to_pixel(QPointF(c))) for c in corners)
    inside = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    assert selected(user) == np.flatnonzero(inside).tolist()


def test_residual_plots_select_points_and_bars(user):
    user.open(five_houses())
    user.choose("tab.residuals")
    gallery, above = user.window.tabs.panel.gallery, user.workspace.fit.residuals > 0
    plot = gallery.plots[0]
    (left, right), top = plot.frame.x_range, plot.frame.y_range[1]
    box(plot, (left + 2, 0), (right + 50, 2 * top))
    assert selected(user) == np.flatnonzero(above).tolist()
    gallery.choose(HistogramPlot)
    user.settle()
    [plot] = gallery.plots
    histogram = plot.report.histogram
    first, second = histogram.edges[:2]
    box(plot, (0.8 * first + 0.2 * second, 0.8), (0.2 * first + 0.8 * second, 0.4))
    assert selected(user) == np.flatnonzero(histogram.bar_of_row == 0).tolist()


def test_shift_and_a_drag_selects_in_three_dimensions_and_does_not_turn(user):
    user.open(typed({"a": [1, 2, 3, 4, 5], "b": [2, 1, 5, 3, 3], "y": [3, 4, 9, 7, 9]}))
    user.workspace.set_view(tab="geometry", surface=True)
    user.settle()
    stage = user.window.tabs.panel.surface
    angle, (matrix, offset) = stage.angle, stage.camera()
    at = QPointF(*stage.points[2] @ matrix + offset).toPoint()
    sweep(stage, at - QPoint(6, 6), at + QPoint(6, 6), SHIFT)
    assert (selected(user), stage.angle) == ([2], angle)


def test_a_point_does_not_move_along_a_formula(user):
    user.open(points((1, 2), (2, 5), (3, 5), (4, 9)))
    table = user.workspace.document.table
    x = table.columns[0].id
    formula = read_formula("=row()", table, x, user.workspace.locale)
    user.workspace.apply("Formula", SetFormula(x, formula))
    user.drag((2, 5), (2.6, 3))
    user.click_plot(3.5, 3)
    across, up = (column.values for column in user.workspace.document.table.columns)
    assert across.tolist() == [1, 2, 3, 4]
    assert up[1] == pytest.approx(3, abs=0.1)
