from PySide6.QtCore import Qt

from olsgui.document.cells import PLAIN
from olsgui.formats.reading import read_table
from olsgui.ui.dialogs.import_preview import ImportPreview

SOURCE = "a\tb\n1,250\t1\n2,375\t2\n"


def opened(qtbot):
    dialog = ImportPreview(SOURCE, read_table(SOURCE), PLAIN)
    qtbot.addWidget(dialog)
    dialog.show()
    return dialog


def test_an_answer_changes_the_preview_and_the_options(qtbot):
    dialog = opened(qtbot)
    model = dialog.view.model()
    assert model.index(0, 0).data() == "1250"
    box = dialog.choices["decimal"]
    qtbot.keyClick(box, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: model.index(0, 0).data() == "1.25")
    assert dialog.choices["decimal"].currentData() == dialog.options.decimal == ","


def test_a_choice_that_cannot_be_read_says_why_and_can_be_undone(qtbot):
    dialog = opened(qtbot)
    dialog.header_row.setValue(9)
    qtbot.waitUntil(lambda: "no line 9" in dialog.message.text())
    assert not dialog.read_button.isEnabled()
    dialog.header_row.setValue(0)
    qtbot.waitUntil(lambda: dialog.view.model().rowCount() == 3)
    assert dialog.read_button.isEnabled()
