"""How cells are painted."""

from tests.samples import typed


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
