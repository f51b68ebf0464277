"""Units and fractions of a second in the window."""

import pytest
from PySide6.QtWidgets import QLabel

from olsgui.document.cells import parse_cell
from olsgui.ui.plots.axis import date_step


def test_typed_units_go_into_the_names(user):
    user.click_cell(0, 0)
    user.type("89㎡\t120万\n110平米\t1.2亿\n95。5\t150万元\n")
    assert [column.name for column in user.workspace.document.table.columns] == ["x (㎡)", "y (万)"]
    assert user.rows == [["89", "120"], ["110", "12000"], ["95.5", "150"]]


def test_an_axis_of_seconds_has_ticks(user):
    user.paste("t\ty\n" + "".join(f"2024-01-01 10:00:0{n / 10}\t{n * n}\n" for n in range(20)))
    user.settle()
    assert user.rows[1][0] == "2024-01-01 10:00:00.100"
    axis = user.plot.x_axis
    low, high = (parse_cell(f"2024-01-01 {time}").value for time in ("09:59:59.9", "10:00:01.1"))
    ((spacing, ticks),) = axis.tickValues(low, high, 400)
    assert axis.tickStrings(ticks, 1, spacing) == ["10:00:00.000", "10:00:00.500", "10:00:01.000"]
    assert date_step(0.2) == 0.25


@pytest.mark.parametrize(
    ("cell", "reason"), [("999", "is read as “missing”"), ("26 €", "is not in that column’s unit")]
)
def test_the_note_says_why_a_number_is_left_out(user, cell, reason):
    user.paste(f"x\ty\n20\t1\n25\t3\n{cell}\t4\n30\t6\n35\t7\n")
    user.settle()
    assert any(reason in label.text() for label in user.window.findChildren(QLabel))
