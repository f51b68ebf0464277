import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from olsgui.cli import main
from olsgui.formats.examples import examples
from olsgui.formats.project import save_project
from tests.samples import typed


@pytest.fixture
def fit(tmp_path, capsys):
    def run(source, *options):
        if isinstance(source, str):
            (tmp_path / "data.csv").write_text(source, "utf-8")
            source = tmp_path / "data.csv"
        status = main(["fit", str(source), *options])
        out, errors = capsys.readouterr()
        return status, json.loads(out) if "json" in options and out else out, errors

    return run


def estimates(report):
    return [coefficient["estimate"] for coefficient in report["coefficients"]]


def test_the_exercise_as_json(fit):
    status, report, errors = fit("x,y\n2,3\n4,5\n6,7\n", "--format", "json")
    assert (status, errors) == (0, "")
    wanted = {"rows_total": 3, "rows_used": 3, "r_squared": 1.0, "residual_sd": 0.0, "notes": []}
    assert report.items() >= wanted.items()
    for coefficient, term in zip(report["coefficients"], ("intercept", "x"), strict=True):
        wanted = {"term": term, "estimate": 1.0, "std_error": 0.0, "t": None, "p": None}
        assert coefficient.items() >= wanted.items()
    assert report["steps"] == {
        "xtx": [["3", "12"], ["12", "56"]],
        "det": "24",
        "inverse": [["7/3", "-1/2"], ["-1/2", "1/8"]],
        "xty": ["15", "68"],
        "beta": ["1", "1"],
    }


def test_a_project_is_fitted_as_it_was_saved(fit):
    path = examples()[0].path
    assert fit(path)[1].startswith(f"predicted price = {2175 / 122} + {431 / 244}*area\nR² 0.9965")
    assert fit(path, "--digits", "5")[1].startswith("predicted price = 17.828 + 1.7664·area\n")


def test_a_python_function_in_fractions_runs(fit):
    names = {}
    exec(fit(examples()[0].path, "--format", "python", "--fractions")[1], names)
    assert float(names["fitted_value"](90)) == pytest.approx(10785 / 61, rel=1e-15)


def test_worksheets_need_no_screen_and_overwrite_nothing(tmp_path, pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "main.py", "worksheet"]
    command += ["--versions", "2", "--seed", "7", "--out", tmp_path]
    first, second = (subprocess.run(command, capture_output=True, text=True) for _ in range(2))
    assert (first.returncode, second.returncode, second.stderr.count("\n")) == (0, 1, 1)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".csv", ".csv", ".pdf", ".pdf"]


def test_columns_go_by_name_in_any_case_or_by_position(fit):
    table = "Area (m²),b,Price\n1,5,10\n2,3,11\n3,9,12\n"
    for options in (["--y", "PRICE", "--x", "area"], ["--y", "3", "--x", "1"], ["--x", "1"]):
        report = fit(table, *options, "--no-intercept", "--format", "json")[1]
        assert report["steps"]["beta"] == ["34/7"]


def test_notes_go_to_both_streams(fit):
    _, report, errors = fit("x,y\n1,1\n2,\n3,3\n4,5\n", "--format", "json")
    assert (report["rows_used"], report["rows_total"]) == (3, 4)
    assert report["notes"] == errors.splitlines() == ["Row 2 is left out: y is blank."]


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        ("x,y\n1,1\n1,2\n", [], "x must vary"),
        ("x,y\n1,1\n2,2\n", ["--y", "z"], "no column “z”"),
        ("x,y\n1,1\n2,2\n", ["--y", "x", "--x", "1"], "both y and x"),
        ("x,y\n1,1\n2,2\n", ["--degree", "0"], "1 or more"),
        ("x,y\n1,1\n2,2\n", ["--degree", "1000000000"], "limit is 500"),
        ("", [], "."),
    ],
)
def test_failure_is_one_sentence_and_status_1(fit, table, options, words):
    status, out, errors = fit(table, *options)
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert words in errors


def test_a_noisy_line(fit):
    x = np.linspace(-5, 5, 100)
    y = 2 * x + 1 + np.random.default_rng(0).normal(scale=2, size=100)
    report = fit(
        "x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)), "--format", "json"
    )[1]
    assert estimates(report) == pytest.approx([1.16219339, 2.0291172], rel=1e-7)


def test_filip_keeps_14_digits_from_file_to_output(fit, reference_data):
    certified = json.loads((reference_data / "nist" / "certified.json").read_text())["Filip"]
    options = ("--y", "y", "--x", "x", "--degree", "10", "--format", "json")
    report = fit(reference_data / "nist" / "Filip.csv", *options)[1]
    assert estimates(report) == pytest.approx(list(map(float, certified["estimates"])), 1e-14, 0)


def test_a_category_in_a_real_file(fit, reference_data):
    options = ("--y", "price", "--x", "livingArea", "--x", "heating", "--format", "json")
    report = fit(reference_data / "real" / "SaratogaHouses.csv", *options)[1]
    assert estimates(report) == pytest.approx(
        [6004.1468861, 111.1674598, 17453.4101839, -2609.8933866], 1e-9
    )
    assert report["baselines"] == {"heating": "electric"}


def test_fitting_imports_no_qt():
    code = "import sys, olsgui.app; olsgui.app.main(); sys.exit('PySide6' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code, "fit", examples()[0].path], capture_output=True
    )
    assert (done.returncode, b"1.76639" in done.stdout) == (0, True)


def test_choosing_x_in_a_project_keeps_the_interactions_among_them(fit, tmp_path):
    a, b, c = np.random.default_rng(0).integers(9, size=(3, 12))
    document = typed({"a": a, "b": b, "c": c, "y": 1 + a * b})
    first, second, third = (predictor.column for predictor in document.choice.predictors)
    choice = replace(document.choice, interactions=((first, second), (first, third)))
    save_project(replace(document, choice=choice), tmp_path / "p.olslab")
    report = fit(tmp_path / "p.olslab", "--x", "a", "--x", "b", "--format", "json")[1]
    assert estimates(report) == pytest.approx([1, 0, 0, 1])


def test_the_text_report_says_the_units(fit):
    assert "Units: price (k$) and area (m²)." in fit("area (m²),price (k$)\n1,2\n2,5\n4,6\n")[1]
    assert "Units" not in fit("x,y\n1,2\n2,5\n4,6\n")[1]
