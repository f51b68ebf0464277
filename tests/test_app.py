"""End to end: the executable that OLSGUI_EXECUTABLE names, or else main.py."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter

from tests.desktop import HEIGHT, WIDTH, Desktop, virtual_screen

PACKAGED = os.environ.get("OLSGUI_EXECUTABLE")
PROGRAM = [PACKAGED] if PACKAGED else [sys.executable, str(Path(__file__).parents[1] / "main.py")]
FIVE_HOUSES = f"price = {2175 / 122} + {431 / 244}*area"


@pytest.fixture
def desktop(tmp_path):
    if not all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))):
        pytest.skip("needs Xvfb, xdotool and xclip")
    with virtual_screen() as display:
        made = Desktop(display, tmp_path)
        yield made
        if made.process and made.process.poll() is None:
            made.process.kill()
            made.process.communicate()


def test_click_copy_type_and_quit(desktop):
    desktop.start(PROGRAM, "Five houses.*OLS Lab")
    assert desktop.equation() == FIVE_HOUSES
    desktop.click(WIDTH // 2, HEIGHT // 2)
    with_a_sixth = desktop.equation(other_than=FIVE_HOUSES)
    assert with_a_sixth.startswith("price = ")
    desktop.keys("ctrl+z")
    assert desktop.equation(other_than=with_a_sixth) == FIVE_HOUSES

    desktop.keys("ctrl+n")
    desktop.type("2\t3\n4\t5\n6\t7\n")
    assert desktop.equation(other_than=FIVE_HOUSES) == "ŷ = 1 + x"
    desktop.keys("ctrl+q")
    desktop.focus("^OLS Lab$")
    desktop.keys("alt+d")
    status, errors = desktop.ending()
    assert (status, "Traceback" in errors) == (0, False)


def test_opens_a_real_file(desktop, reference_data):
    desktop.start([*PROGRAM, str(reference_data / "real" / "Advertising.csv")], "Advertising")
    equation = desktop.equation()
    assert equation.startswith("Sales = 7.03259354912769")  # R: lm(Sales ~ TV)
    assert "+ 0.0475366404330197" in equation
    desktop.keys("ctrl+q")
    assert desktop.ending()[0] == 0


def test_the_command_line_reaches_the_libraries_that_load_late(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        for line, cells in enumerate([("x", "y"), (1, 6), (2, 4), (3, 3)]):
            sheet.write_row(line, 0, cells)
    rows = "".join(f"{x};{7.75 - 1.5 * x + (-1) ** (x // 2)}\n" for x in range(200_000))
    (tmp_path / "long.csv").write_bytes(f"Fläche;Größe\n{rows}".replace(".", ",").encode("cp1252"))
    for name in ("book.xlsx", "long.csv"):
        command = [*PROGRAM, "fit", tmp_path / name, "--format", "json"]
        slope = json.loads(subprocess.check_output(command))["coefficients"][1]
        assert slope["estimate"] == pytest.approx(-1.5)
        assert 0 <= slope["p"] < 0.2
