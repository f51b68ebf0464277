"""Named models and held-out rows in the real window."""

from PySide6.QtWidgets import QApplication

from olsgui.ui.comparing.frame import ModelsFrame
from tests.samples import five_houses, shaped
from tests.user import wait_until


def compared(user):
    user.press("Ctrl+Shift+K")
    panel = user.window.findChild(ModelsFrame).comparison.content
    wait_until(lambda: not panel.tasks.is_busy)
    assert panel.isVisible()
    return panel


def cells(panel):
    return [[cell.text for cell in row] for row in panel.grid.rows]


def names(user):
    return [model.name for model in user.workspace.document.models]


def test_a_second_model_is_made_compared_renamed_and_deleted(user):
    houses = five_houses()
    user.open(houses)
    assert not user.window.models_bar.isVisible()
    assert compared(user).verdict.text().startswith("Press +")
    strip = user.window.findChild(ModelsFrame).strip
    user.click(strip.add)
    user.workspace.choose(shaped(houses, "area (m²)", degree=2).choice)
    assert ["AIC", "32.1", "✓ 26.4"] in cells(compared(user))
    assert ["F test against", "—", "A"] in cells(compared(user))

    user.click(strip.buttons[0])
    assert user.workspace.fit.design.is_line
    for item in ("Rename", "Delete"):
        user.click(strip.buttons[0])
        items = QApplication.activePopupWidget()
        items.hide()
        user.pick_from(items, item)
        if item == "Rename":
            user.type("R&D\n")
            assert names(user) == ["R&D", "B"]
    assert (names(user), user.workspace.fit.design.size) == (["B"], 3)
    for _step in range(5):
        user.choose("undo")
    assert user.workspace.document.named_choices == [("A", houses.choice)]


def test_rows_are_held_out_by_a_share_and_by_a_condition(user):
    user.open(five_houses())
    bar = user.window.models_bar
    user.choose("hold_out")
    user.type("40\n")
    assert [len(cloud.x) for cloud in user.plot.clouds] == [0, 2, 3, 0]
    assert bar.edit.text() == "Held out: 40% at random"
    user.click(bar.edit)
    popup = QApplication.activePopupWidget()
    user.click(popup.field.line)
    user.type("area > 130\n")
    assert user.plot.clouds[1].x.tolist() == [150]
    assert bar.errors.text() == "Training RMSE 2.739; test RMSE 8.5 on 1 row."
    user.choose("practising")
    assert not bar.errors.text()
    user.click(bar.remove)
    assert len(user.workspace.fit.design.rows) == 5
    assert not bar.isVisible()


def test_the_overfitting_example_does_what_its_note_says(user):
    user.choose("example.overfitting")
    for button, size in zip(user.window.models_bar.strip.buttons[1:], (4, 8, 11), strict=True):
        user.click(button)
        assert user.workspace.fit.design.size == size
    panel = compared(user)
    rows = {
        r[0]: [float(c.lstrip("✓ ")) for c in r[1:]] for r in cells(panel) if "RMSE" in "".join(r)
    }
    assert rows["training RMSE"] == sorted(rows["training RMSE"], reverse=True)
    assert rows["test RMSE"][0] > rows["test RMSE"][1] < rows["test RMSE"][2] < rows["test RMSE"][3]
    assert panel.verdict.text().startswith("Prefer “degree 3”: its RMSE on the held-out")


def test_the_interaction_example_prefers_the_interaction(user):
    user.choose("example.income_and_education")
    panel = compared(user)
    assert panel.verdict.text().startswith("Prefer “two slopes”")
    assert panel.remarks.text().count("more than chance") == 2
