import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import QApplication

from olsgui.document.cells import Locale
from olsgui.ui.tabs.squares.panel import SquaresPanel
from olsgui.ui.theme import colors
from olsgui.workspace.workspace import Workspace
from tests.samples import five_houses, points, shaped, typed

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
SUM, ABSOLUTE, SQUARED, R_SQUARED = range(4)


def shown(qtbot, workspace):
    workspace.open(five_houses())
    made = SquaresPanel(workspace)
    qtbot.addWidget(made)
    made.resize(700, 400)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


@pytest.fixture
def panel(qtbot, workspace):
    return shown(qtbot, workspace)


@pytest.fixture
def board(panel):
    return panel.board


@pytest.fixture
def hold(qtbot):
    """Presses and moves; what it returns lets go."""

    def hold(plot, point, across, down):
        start = plot.to_widget(*point).toPoint()
        end = start + QPoint(across, down)
        qtbot.mousePress(plot.viewport(), LEFT, pos=start)
        qtbot.mouseMove(plot.viewport(), end)
        return lambda: qtbot.mouseRelease(plot.viewport(), LEFT, pos=end)

    return hold


def bars(board):
    return [bar.text for bar in board.bars.bars]


def verdict(board):
    label = board.verdict.label
    assert label.height() >= label.heightForWidth(label.width()) or not board.isVisible()
    return label.text()


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def pixels(widget):
    image = widget.grab().toImage()
    return np.array(image.constBits()).view(np.uint32).reshape(image.height(), -1) & 0xFFFFFF


def shows(widget, color):
    return bool((pixels(widget) == QColor(color).rgb() & 0xFFFFFF).any())


def test_a_typed_guess_is_scored_by_each_measure(qtbot, workspace, board):
    retype(qtbot, board.intercept, "30")
    retype(qtbot, board.slope, "2")
    assert workspace.view.my_line == (30, 2)
    assert bars(board) == ["6800", "53.689"]
    assert "6800" in board.bars.accessibleName()
    for mode, wanted in [
        (SUM, ["0", "−180", "−180"]),
        (ABSOLUTE, ["180", "12.5"]),
        (R_SQUARED, ["15280", "6800", "53.689"]),
    ]:
        qtbot.mouseClick(board.modes.button(mode), LEFT)
        assert bars(board) == wanted
    assert "1 − 53.689/15280 = 0.9965" in verdict(board)


@pytest.mark.parametrize("text", ["two", "1e200"])
def test_a_bad_number_is_named_and_moves_nothing(qtbot, workspace, board, text):
    workspace.set_view(my_line=(30, 2))
    board.slope.setFocus()
    board.slope.selectAll()
    board.slope.insert(text)
    assert workspace.view.my_line == (30, 2)
    assert verdict(board).startswith("The slope must be")
    board.intercept.setFocus()
    assert board.slope.text() == "2"
    assert "must" not in verdict(board)


def test_numbers_follow_the_locale(qtbot):
    board = shown(qtbot, workspace := Workspace(Locale(",", "."))).board
    retype(qtbot, board.slope, "1,75")
    assert workspace.view.my_line[1] == 1.75
    assert bars(board)[1] == "53,689"


def test_a_square_is_square_on_screen(workspace, board):
    workspace.open(points((0, 0), (300, -1), (1000, 10)))
    workspace.set_view(my_line=(0, 0.01), best_hidden=True)
    picture = pixels(board.plot)
    corner, foot = (board.plot.to_widget(300, y).toPoint() for y in (-1, 3))
    inside = corner + QPoint(15, -15)
    wash = picture == picture[inside.y(), inside.x()]
    tall, wide = (np.ptp(np.flatnonzero(wash.sum(axis) > 4)) for axis in (1, 0))
    outline = 2
    assert tall + outline == pytest.approx(corner.y() - foot.y(), abs=1)
    assert wide == pytest.approx(tall, abs=1)


def test_an_end_handle_turns_the_line_about_the_other_in_round_steps(workspace, board, hold):
    workspace.set_view(my_line=(30, 1.5))
    plot, frame = board.plot, board.plot.frame
    before = [plot.to_widget(*point).y() for point in plot.handle_points()]
    hold(plot, plot.handle_points()[2], 0, 40)()
    after = [plot.to_widget(*point).y() for point in plot.handle_points()]
    assert np.subtract(after, before) == pytest.approx([0, 20, 40], abs=2)
    intercept, slope = workspace.view.my_line
    assert (intercept, slope) == (round(intercept), round(slope, 2)) == board.map.marker[::-1]
    assert plot.frame == frame
    assert not workspace.is_modified


def test_the_line_itself_slides_and_escape_puts_it_back(qtbot, workspace, board, hold):
    workspace.set_view(my_line=(70, 1.5))
    let_go = hold(board.plot, (80, 190), 0, 30)
    assert workspace.view.my_line[0] < 60
    assert workspace.view.my_line[1] == 1.5
    qtbot.keyClick(board.focusWidget(), Key.Key_Escape)
    let_go()
    assert workspace.view.my_line == (70, 1.5)
    assert not workspace.is_modified


def test_the_keyboard_reaches_the_handles_and_the_marker(qtbot, workspace, panel, board):
    workspace.set_view(my_line=(30, 2))
    panel.setFocus()
    turns = []
    for _ in range(4):
        before = workspace.view.my_line
        qtbot.keyClick(panel.focusWidget(), Key.Key_Tab)
        qtbot.keyClick(panel.focusWidget(), Key.Key_Up)
        assert workspace.view.my_line != before
        turns.append(np.sign(workspace.view.my_line[1] - before[1]))
    assert turns == [-1, 0, 1, 0]
    assert board.map.hasFocus()


def test_the_marker_moves_the_line_and_settles_on_the_best(qtbot, workspace, board, hold):
    way = board.map.to_widget(431 / 244, 2175 / 122) - board.map.to_widget(*board.map.marker)
    frame = board.map.frame
    let_go = hold(board.map, board.map.marker, round(way.x()) + 1, round(way.y()))
    assert workspace.view.my_line == (2175 / 122, 431 / 244)
    assert verdict(board).startswith("No line does better")
    assert board.map.frame == frame
    let_go()
    qtbot.waitUntil(lambda: np.ptp(board.map.frame.x_range) < np.ptp(frame.x_range) / 3)


def test_a_bad_line_can_be_slid_to_a_sum_of_zero(workspace, board, hold):
    board.modes.button(SUM).click()
    workspace.set_view(my_line=(290, -0.513), best_hidden=True)
    way = board.plot.to_widget(102, 198) - board.plot.to_widget(102, 290 - 0.513 * 102)
    hold(board.plot, board.plot.handle_points()[1], 0, round(way.y()))()
    assert bars(board)[2] == "0"


def test_points_are_dragged_added_and_removed_under_a_still_line(qtbot, workspace, panel, hold):
    board, line = panel.board, panel.attempt.mine
    let_go = hold(board.plot, (60, 120), 0, -30)
    x, y = (column.values for column in workspace.document.table.columns)
    assert y[0] > 130
    assert board.bars.bars[1].value == pytest.approx(np.polyfit(x, y, 1, full=True)[1][0])
    assert board.bars.bars[0].value == pytest.approx(((y - line[0] - line[1] * x) ** 2).sum())
    let_go()
    spot = board.plot.to_widget(140, 130).toPoint()
    for button, rows in ((LEFT, 6), (Qt.MouseButton.RightButton, 5)):
        qtbot.mouseClick(board.plot.viewport(), button, pos=spot)
        assert panel.attempt.losses.rows == rows
    assert panel.attempt.mine == line


@pytest.mark.parametrize("mode", [SUM, ABSOLUTE, SQUARED])
def test_the_best_is_hidden_until_revealed(qtbot, workspace, board, mode):
    board.modes.button(mode).click()
    workspace.set_view(best_hidden=True)
    assert not shows(board.plot, colors().fitted)
    assert not shows(board.map, colors().fitted)
    qtbot.mouseClick(board.reveal, LEFT)
    assert shows(board.plot, colors().fitted)
    assert shows(board.map, colors().fitted)


def test_practice_hides_all_that_comes_from_the_fit(workspace, board):
    workspace.set_view(my_line=(30, 2), practising=True)
    assert bars(board) == ["6800"]
    assert not shows(board.plot, colors().fitted)
    assert not (board.map.isVisible() or board.reveal.isEnabled())


def test_years_are_mapped_about_their_middle(qtbot, workspace, board):
    workspace.open(points((2001, 200000), (2002, 212000), (2003, 224690)))
    assert board.map.y_axis.measure.title == "Height at 2002"
    assert board.map.frame.shows(np.array([12345]), np.array([212230])).all()
    board.map.centre.click()
    assert board.map.frame.shows(np.array([12345]), np.array([-24502460])).all()


def test_ties_are_told(workspace, board):
    workspace.open(points((0, 0), (0, 1), (1, 0), (1, 1)))
    board.modes.button(ABSOLUTE).click()
    assert "Many lines tie" in verdict(board)
    slopes = board.map.contour_map.lowest[0]
    assert (slopes.min(), slopes.max()) == pytest.approx((-1, 1), abs=0.05)


def test_large_data_is_mapped_off_the_window_s_thread(qtbot, workspace, board):
    x = np.arange(2000)
    workspace.open(typed({"x": x, "y": 2 * x + (x % 3 - 1)}))
    board.modes.button(ABSOLUTE).click()
    assert bars(board)[1] == "…"
    qtbot.waitUntil(lambda: board.map.contour_map is not None)
    assert bars(board)[1] == "1333"


def test_another_model_is_one_click_from_a_line(qtbot, workspace, panel):
    workspace.open(
        shaped(typed({"a": [1, 2, 4, 7], "b": [3, 1, 5, 2], "y": [2, 3, 9, 8]}), "b", log=True)
    )
    workspace.set_view(plot_x=workspace.document.table.columns[1].id)
    assert not panel.board.isVisible()
    qtbot.mouseClick(panel.offer.button, LEFT)
    assert panel.board.isVisible()
    assert [v.name for v in workspace.fit.design.variables] == ["b"]


def test_dates_are_told_why_there_is_no_line(workspace, panel):
    workspace.open(typed({"day": ["2024-01-01", "2024-01-11"], "y": [100, 120]}))
    assert "not dates" in panel.offer.message.text()
    assert not panel.offer.button.isVisible()


def test_a_line_does_not_outlive_its_columns(workspace, panel):
    workspace.set_view(my_line=(30, 2))
    choice = workspace.document.choice
    workspace.choose(choice.with_y(choice.predictors[0].column))
    assert workspace.view.my_line is None
    assert panel.attempt.design.y_variable.symbol == "area"


VALUES = st.sampled_from([0, 1, 2, 3, -7, 0.1, 2001, 1e-9, 1e-90, 1e15, 1e15 + 1, 1e90, 1e200])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(
    st.lists(st.tuples(VALUES, VALUES), max_size=4),
    st.sampled_from([None, (0, 0), (1e100, -1e100), (3, 1e-300)]),
)
def test_any_points_and_line_give_numbers_or_a_sentence(workspace, board, pairs, line):
    workspace.open(points(*pairs))
    workspace.set_view(my_line=line)
    for button in board.modes.buttons():
        button.click()
        board.grab()
        said = " ".join([verdict(board), *bars(board)]).lower()
        assert verdict(board)
        assert "nan" not in said
        assert "inf" not in said


def test_the_map_comes_on_request_while_the_best_is_hidden(qtbot, workspace, board):
    for hide in (board.reveal, board.restart):
        qtbot.mouseClick(hide, LEFT)
        assert not board.map.isVisible()
        qtbot.mouseClick(board.show_map, LEFT)
        assert board.map.isVisible()
        assert not shows(board.map, colors().fitted)
    qtbot.mouseClick(board.restart, LEFT)
    qtbot.mouseClick(board.reveal, LEFT)
    assert board.map.isVisible()


def scroll(plot, across, down, notches):
    at = plot.box.scenePos() + QPointF(across * plot.frame.width, down * plot.frame.height)
    on_screen, turn = plot.viewport().mapToGlobal(at), QPoint(0, 120 * notches)
    rest = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        plot.viewport(), QWheelEvent(at, on_screen, QPoint(), turn, *rest, False)
    )
    plot.grab()


def shows_contour(chart):
    along = np.linspace(0, 1, 50)[:, None]
    return any(
        chart.frame.shows(*(v[:-1] + along * np.diff(v) for v in outline)).any()
        for outline in chart.contour_map.outlines
    )


@pytest.mark.parametrize("mode", [SUM, ABSOLUTE, SQUARED])
def test_no_zoom_anywhere_breaks_the_map(board, mode):
    board.modes.button(mode).click()
    width = np.ptp(board.map.frame.x_range)
    for _ in range(8):
        scroll(board.map, 0.98, 0.02, 1)
    assert np.ptp(board.map.frame.x_range) < width / 5
    assert shows_contour(board.map)
    random = np.random.default_rng(mode)
    for notches in [*[60] * 6, *[-60] * 30, *random.integers(-12, 13, 20).tolist()]:
        scroll(board.map, *random.uniform(-0.05, 1.05, 2), notches)
        assert width / 2000 < np.ptp(board.map.frame.x_range) < 2000 * width


def test_a_square_that_the_edge_would_cut_is_drawn_on_the_other_side(workspace, board):
    workspace.set_view(my_line=(30, 2), best_hidden=True)
    QApplication.processEvents()
    board.plot.set_ranges((50, 152), (100, 350))
    image = board.plot.grab().toImage()
    inside = board.plot.to_widget(150, 290).toPoint() - QPoint(15, 0)
    assert image.pixelColor(inside) != QColor(colors().surface)


def test_a_contour_label_under_the_marker_is_left_out(board):
    board.map.grab()
    labels = board.map.contour_map.labels_clear_of
    first, *others = labels(QPointF(-99, -99), 1)
    assert first not in labels(first[0].topLeft(), 1)
    assert others[-1] in labels(first[0].topLeft(), 1)
