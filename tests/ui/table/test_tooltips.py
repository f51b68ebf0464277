"""Why a cell cannot be used."""

import pytest
from PySide6.QtCore import Qt


@pytest.mark.parametrize(
    ("cell", "reason"), [("999", "is read as “missing”"), ("abc", "is not a number")]
)
def test_a_missing_code_is_told_from_a_word(user, tmp_path, cell, reason):
    rows = [f"{x},{20 + x % 7}" for x in range(30)] + [f"{x},{cell}" for x in (30, 31, 32)]
    (tmp_path / "ages.csv").write_text("\n".join(["x,age", *rows]))
    user.window.files.open(tmp_path / "ages.csv")
    tip = user.window.table.model.index(31, 1).data(Qt.ItemDataRole.ToolTipRole)
    assert f"“{cell}” {reason}" in tip
