"""Files of the kinds that people bring, through the command line, the window and the clipboard."""

import json
import os
from pathlib import Path

import pytest

from olsgui import cli
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.formats.examples import examples
from olsgui.formats.reading.sources.encoding import detect_encoding

FOLDER = Path(os.environ.get("OLSGUI_REFERENCE_DATA", "")) / "awkward"
if not FOLDER.is_dir():
    pytest.skip("OLSGUI_REFERENCE_DATA has no awkward/ folder", allow_module_level=True)
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))
TEXTS = [case for case in CASES if not case["file"].endswith(".xlsx")]


def name_of(case):
    return case["file"]


def expect(case, rows_used, r_squared, estimates, doubts):
    assert doubts or not case.get("doubt")
    if "rows_used" in case:
        assert (rows_used, r_squared) == (case["rows_used"], pytest.approx(case["r_squared"], 1e-9))
    if "estimates" in case:
        assert estimates == pytest.approx(case["estimates"], rel=1e-8, abs=1e-9)


def expect_in_window(user, case):
    user.settle()
    if "y" in case:
        ids = {column.symbol: column.id for column in user.workspace.document.table.columns}
        predictors = tuple(Predictor(ids[name]) for name in case["x"])
        user.workspace.choose(ModelChoice(ids[case["y"]], predictors))
        user.settle()
    fit = user.workspace.fit
    shown = [label for label in user.window.doubts.labels if label.isVisible()]
    statistics = fit.statistics
    expect(case, len(fit.design.rows), statistics.r_squared, list(statistics.estimates), shown)


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_the_command_line(case, capsys):
    columns = ["--y", case["y"], *(f"--x={x}" for x in case["x"])] if "y" in case else []
    status = cli.main(["fit", str(FOLDER / case["file"]), "--format", "json", *columns])
    assert status == case.get("refused", 0)
    if status == 0:
        got = json.loads(capsys.readouterr().out)
        estimates = [each["estimate"] for each in got["coefficients"]]
        expect(case, got["rows_used"], got["r_squared"], estimates, got["doubts"])


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_opening(user, case):
    user.window.files.open(FOLDER / case["file"])
    assert user.window.banner.isVisible() == case.get("refused", False)
    if not case.get("refused"):
        expect_in_window(user, case)


@pytest.mark.parametrize("case", TEXTS, ids=name_of)
@pytest.mark.parametrize("over_example", [False, True])
def test_pasting(user, case, over_example):
    if over_example:
        user.window.files.open_example(examples()[0])
    data = (FOLDER / case["file"]).read_bytes()
    user.paste(data.decode(detect_encoding(data)))
    expect_in_window(user, case)
