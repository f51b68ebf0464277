from PySide6.QtWidgets import QDialog, QScrollArea, QSpinBox

from olsgui.ui.widgets.basic import column
from tests.samples import typed
from tests.user import wait_until


def test_the_wheel_scrolls_the_predict_list_until_a_category_has_the_focus(user):
    numbers = {f"x{n}": [(row * n) ** 2 % 23 + row % n for row in range(30)] for n in range(2, 14)}
    user.open(typed({"kind": list("abc") * 10, **numbers, "y": list(range(30))}))
    user.choose("layout.overview")
    box = next(iter(user.window.predict.fields.values()))
    bar = user.window.predict.findChild(QScrollArea).verticalScrollBar()
    wait_until(lambda: user.window.childAt(box.mapTo(user.window, box.rect().center())) is box)
    user.turn_wheel(box, -1)
    assert (box.currentText(), box.hasFocus(), user.workspace.view.case) == ("a", False, {})
    assert 0 < bar.value() <= bar.maximum(), bar.maximum()
    bar.setValue(0)
    box.setFocus()
    user.turn_wheel(box, -1)
    assert list(user.workspace.view.case.values()) == ["b"]


def test_the_wheel_leaves_the_tabs_alone(user):
    user.turn_wheel(user.window.tabs.tabBar(), -1)
    assert user.workspace.view.tab == "fit"


def test_a_dialog_is_guarded_too(user):
    dialog, focused, other = QDialog(user.window), QSpinBox(), QSpinBox()
    dialog.setLayout(column(focused, other))
    dialog.show()
    wait_until(focused.hasFocus)
    user.turn_wheel(other, 1)
    user.turn_wheel(focused, 1)
    assert (focused.value(), other.value()) == (1, 0)
    dialog.close()
