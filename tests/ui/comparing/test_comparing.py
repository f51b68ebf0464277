"""Named models and held-out rows in the real window."""

from PySide6.QtWidgets import QApplication

from tests.samples import five_houses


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
