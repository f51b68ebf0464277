from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QTableView, QToolTip

from tests.samples import typed

"""How cells are painted."""


def test_a_number_at_the_edge_of_the_view_is_rounded_and_not_cut(user):
    """Cut short, the two would look alike; rounded, they are ≈1112 and ≈1111."""
    user.open(typed({name: [5, 1111.999999, 1111.000001, 7] for name in "abcdefgh"}))
    view = user.window.table.view
    viewport, index = view.viewport(), view.model().index
    hidden = 7 + view.fontMetrics().horizontalAdvance("999999") + 3
    view.horizontalScrollBar().setValue(0)
    right = view.visualRect(index(1, 5)).right()
    view.horizontalScrollBar().setValue(right - hidden - viewport.width())
    user.settle()
    cells = [view.visualRect(index(line, 5)) & viewport.rect() for line in (1, 2)]
    first, second = (viewport.grab(cell).toImage() for cell in cells)
    assert first != second


def test_a_rounded_cell_has_its_full_value_in_the_tooltip_and_in_a_copy(user):
    user.open(typed({"x": [-4.898989898989899, 1.5, 3], "price ($)": [412500, 9000, 15000]}))
    user.click_cell(0, 0)
    view = QApplication.focusWidget()
    assert isinstance(view, QTableView)
    at = view.visualRect(view.currentIndex()).center()
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, at))
    assert QToolTip.text() == "−4.898989898989899"
    QToolTip.hideText()
    user.click_cell(0, 1)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text().strip() == "412500"
