import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt

from olsgui.document.cells import PLAIN
from olsgui.formats.atomic import replacing
from olsgui.ui.printing.worksheets import MOST_VERSIONS, write_worksheets
from olsgui.ui.printing.worksheets.dialog import WorksheetDialog
from tests.printed import pdf_pages


def test_the_sheets_the_key_and_the_tables_agree(tmp_path):
    sheets, key, *tables = write_worksheets(tmp_path / "new" / "folder", 3, 5)
    questions, answers = pdf_pages(sheets.read_bytes()), pdf_pages(key.read_bytes())
    assert (len(questions), len(answers), len(tables)) == (6, 7, 3)
    assert len({table.read_bytes() for table in tables}) == 3
    for index, table in enumerate(tables):
        x, y = np.loadtxt(table, int, delimiter=",", skiprows=1, encoding="utf-8-sig").T
        slope, intercept = np.polyfit(x, y, 1).round().astype(int)
        rise = f"{'+' if slope > 0 else '−'} {abs(slope)}·x".replace(" 1·", " ")
        assert f"line is ŷ = {intercept} {rise}." in answers[1 + 2 * index]
        assert str(x @ y) in answers[1 + 2 * index]
        both_sides = " ".join(questions[2 * index : 2 * index + 2])
        assert both_sides.count(f"version {index + 1}") == 3
        assert str(x @ y) not in both_sides
        assert "seed" not in both_sides


def test_a_process_with_no_screen_makes_the_same_versions(tmp_path):
    script = "import sys, pathlib, olsgui.ui.printing.worksheets as w\n"
    script += "w.write_headless(pathlib.Path(sys.argv[1]), 1, 5)"
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", script, tmp_path / "a"], env=bare, check=True)
    table = write_worksheets(tmp_path / "b", 2, 5)[2]
    assert (tmp_path / "a" / table.name).read_bytes() == table.read_bytes()
    assert b"STIX" in (tmp_path / "a" / "worksheets.pdf").read_bytes()


def test_nothing_is_written_over(tmp_path):
    mine = tmp_path / "version-02.csv"
    mine.write_text("marks")
    with pytest.raises(OSError, match=r"already holds version-02\.csv"):
        write_worksheets(tmp_path, 2, 1)
    with pytest.raises(OSError, match="not a folder"):
        write_worksheets(mine, 1, 1)
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "marks"


@pytest.mark.parametrize("versions", [0, MOST_VERSIONS + 1])
def test_the_limit(tmp_path, versions):
    with pytest.raises(ValueError, match="from 1 to 100"):
        write_worksheets(tmp_path, versions, 1)


def test_the_dialog_explains_a_refusal_and_lets_you_try_again(qtbot, tmp_path):
    (tmp_path / "worksheets.pdf").touch()
    dialog = WorksheetDialog(None, PLAIN)
    qtbot.addWidget(dialog)
    dialog.show()
    dialog.versions.setValue(2)
    dialog.folder.setText(str(tmp_path))
    qtbot.keyClick(dialog.folder, Qt.Key.Key_Return)
    assert "already holds" in dialog.message.text()
    qtbot.keyClicks(dialog.folder, "/more\r")
    assert sorted(dialog.written) == sorted((tmp_path / "more").iterdir())
    assert len(dialog.written) == 4
    assert dialog.message.isHidden()


def test_a_disk_that_fills_half_way_leaves_no_files(tmp_path, monkeypatch):
    def full_at_the_key(path):
        if path.name == "answer-key.pdf":
            raise OSError(28, "No space left on device")
        return replacing(path)

    monkeypatch.setattr("olsgui.ui.printing.worksheets.files.replacing", full_at_the_key)
    with pytest.raises(OSError, match="no space left"):
        write_worksheets(tmp_path, 1, 1)
    assert list(tmp_path.iterdir()) == []
