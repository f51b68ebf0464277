import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from olsgui.ui.dialogs.export import ExportDialog
from olsgui.ui.dialogs.export_offers import COEFFICIENTS, EQUATION, OFFERS, STEPS
from olsgui.ui.theme import LIGHT, apply_theme
from tests.samples import exercise, five_houses, points, shaped
from tests.user import wait_until

Key = Qt.Key


@pytest.fixture
def dialog(user):
    user.open(five_houses())
    made = ExportDialog(user.workspace, user.window.files, user.window)
    made.show()
    made.activateWindow()
    wait_until(made.isActiveWindow)
    yield made
    made.close()
    QApplication.clipboard().clear()  # Qt would free the data after Python has gone


def press(dialog, *keys):
    for key in keys:
        QTest.keyClick(dialog.focusWidget(), key)


def test_enter_copies_the_equation_in_full(dialog):
    press(dialog, Key.Key_Return)
    assert (
        QApplication.clipboard().text()
        == "predicted price = 17.827868852459016 + 1.7663934426229508*area"
    )
    assert not dialog.isVisible()


def test_the_keyboard_reaches_a_rounded_formula(dialog):
    press(dialog, *[Key.Key_Down] * 3, Key.Key_Tab, Key.Key_Tab, Key.Key_Down)
    assert dialog.preview.text.toPlainText() == "=2175/122 + 431/244*A2"
    press(dialog, Key.Key_Down, Key.Key_Tab, Key.Key_Down)
    assert "area in A2. It takes 5 digits" in dialog.hint.text()
    press(dialog, Key.Key_Return)
    assert QApplication.clipboard().text() == "=17.8 + 1.77*A2"


def test_the_arrow_keys_pass_over_the_headings(dialog):
    for offer in OFFERS:
        assert dialog.offer == offer
        assert dialog.copy_button.isEnabled()
        press(dialog, Key.Key_Down)


def test_the_table_is_copied_as_html_and_as_text(dialog):
    dialog.choose(COEFFICIENTS, "table")
    dialog.copy_button.click()
    data = QApplication.clipboard().mimeData()
    assert ">1.7663934426229508</td>" in data.html()
    assert "area\t1.7663934426229508\t" in data.text()


@pytest.mark.parametrize("subject", [EQUATION, STEPS])
@pytest.mark.parametrize("clear", [False, True])
def test_pictures_have_dark_ink_in_the_dark_theme(qapp, dialog, subject, clear):
    apply_theme(qapp, dark=True)
    dialog.clear.setChecked(clear)
    dialog.choose(subject, "picture")
    apply_theme(qapp, dark=False)
    dialog.copy_button.click()
    image = QImage.fromData(QApplication.clipboard().mimeData().data("image/png"))
    assert image.width() > 1920
    rim = {image.pixel(x, y) for x in range(image.width()) for y in (0, image.height() - 1)}
    assert rim == {0 if clear else 0xFFFFFFFF}
    across = {image.pixel(x, y) for x in range(image.width()) for y in range(80, 200, 20)}
    assert QColor(LIGHT.text).rgba() in across


def test_saving_writes_what_the_preview_shows(user, dialog, tmp_path):
    dialog.choose(STEPS, "markdown")
    dialog.route.setCurrentText("Sums")
    shown = dialog.preview.text.toPlainText()
    user.answering(tmp_path / "working")
    dialog.save_button.click()
    assert (tmp_path / "working.md").read_text("utf-8") == shown + "\n"
    assert shown.startswith("### 1. The means")
    assert not dialog.isVisible()


def test_the_preview_follows_the_fit_and_says_why_there_is_none(user, dialog):
    def refusal():
        QApplication.clipboard().setText("as it was")
        press(dialog, Key.Key_Return)
        assert QApplication.clipboard().text() == "as it was"
        assert dialog.preview.message.isVisible()
        assert not dialog.save_button.isEnabled()
        return dialog.preview.message.text()

    user.open(exercise())
    assert dialog.preview.text.toPlainText() == "ŷ = 1 + x"
    user.workspace.set_view(best_hidden=True)
    assert "hidden" in refusal()
    user.open(points((1, 1), (1, 2)))
    assert "must vary" in refusal()
    user.open(shaped(exercise(), "x", log=True))
    dialog.numbers.setCurrentText("Exact fractions")
    assert "no exact fractions" in refusal()
