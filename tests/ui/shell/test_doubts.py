import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from olsgui import cli
from tests.user import wait_until

THOUSANDS = "x\ty\n1\t1,250\n2\t2,375\n3\t3,500\n"


def opened(user, tmp_path, text=THOUSANDS):
    (path := tmp_path / "a.txt").write_text(text, "utf-8")
    user.window.files.open(path)
    user.settle()
    return path


def take_other_reading(user):
    (label,) = user.window.doubts.labels
    before = user.workspace.document
    label.setFocus()
    label.focusNextPrevChild(True)
    QTest.keyClick(label, Qt.Key.Key_Return)
    wait_until(lambda: user.workspace.document is not before)
    user.settle()


def test_a_clean_file_shows_no_doubt(user, tmp_path):
    opened(user, tmp_path, "x,y\n1,2\n2,4\n3,7\n")
    assert user.window.doubts.height() == 0


def test_the_other_reading_is_one_step_and_can_be_undone_or_switched_back(user, tmp_path):
    opened(user, tmp_path)
    assert (user.rows[0], user.workspace.is_modified) == (["1", "1250"], False)
    take_other_reading(user)
    assert user.rows[0] == ["1", "1.25"]
    user.press("Ctrl+Z")
    assert user.rows[0] == ["1", "1250"]
    take_other_reading(user)
    take_other_reading(user)
    assert user.rows[0] == ["1", "1250"]


def test_the_other_reading_keeps_what_was_edited_since(user, tmp_path):
    opened(user, tmp_path)
    user.click_cell(1, 1)
    user.type("9\n")
    user.click_tick(2)
    user.click_cell(3, 0)
    user.type("4\t5\n")
    take_other_reading(user)
    assert user.rows == [["1", "1.25"], ["2", "9"], ["3", "3.5"], ["4", "5"]]
    assert user.workspace.document.table.included.tolist() == [True, True, False, True]


def test_a_doubt_goes_with_its_column(user, tmp_path):
    opened(user, tmp_path)
    user.click_cell(0, 1)
    user.window.table.commands.delete_columns()
    assert not user.window.doubts.labels
    user.press("Ctrl+Z")
    assert len(user.window.doubts.labels) == 1


def test_a_file_that_has_gone_leaves_the_table_as_it_is(user, tmp_path):
    (path := opened(user, tmp_path)).unlink()
    user.window.files.overrule(user.workspace.document.doubts[0])
    assert (user.window.banner.isVisible(), user.rows[0]) == (True, ["1", "1250"])
    path.touch()  # or closing would ask


def test_the_command_line_tells_the_same_doubt_and_takes_the_other_reading(user, tmp_path, capsys):
    fit = ["fit", str(opened(user, tmp_path)), "--format", "json"]
    (doubt,) = user.workspace.document.doubts
    assert cli.main(fit) == 0
    told = capsys.readouterr().err
    assert doubt.applied.sentence in told and f"--overrule {doubt.id}" in told
    assert cli.main([*fit, "--overrule", doubt.id]) == 0
    assert json.loads(capsys.readouterr().out)["coefficients"][1]["estimate"] == 1.125
    assert cli.main([*fit, "--overrule", "nothing"]) == 1
