import json

import pytest

from olsgui.cli import main

HOUSES = "area (m²),price\n60,120\n80,160\n100,200\n120,230\n150,280\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(cases, *options, data=HOUSES):
        paths = tmp_path / "sales.csv", tmp_path / "cases.csv"
        for path, text in zip(paths, (data, cases), strict=True):
            path.write_text(text, "utf-8")
        status = main(["fit", str(paths[0]), "--predict", str(paths[1]), *options])
        return status, *capsys.readouterr()

    return run


def predictions(result):
    assert result[0] == 0, result[2]
    return json.loads(result[1])["predictions"]


def test_each_row_has_its_estimate_or_its_reason(run):
    first, second, third = predictions(run("id,Area\na,90\nb,\nc,900\n", "--format", "json"))
    # R: predict(lm(price ~ area), data.frame(area = 90), interval = …)
    assert first["estimate"] == pytest.approx(176.8032787)
    assert first["interval"] == pytest.approx([161.88, 191.73], abs=0.005)
    assert first["mean_interval"] == pytest.approx([170.35, 183.25], abs=0.005)
    assert second == {"estimate": None, "reason": "area is blank."}
    assert (first["extrapolates"], third["extrapolates"]) == (False, True)


def test_log_y_predicts_in_the_units_of_y(run):
    data = "x,y\n1,2\n2,4\n3,8\n4,16\n"
    (only,) = predictions(run("x\n5\n", "--log-y", "--format", "json", data=data))
    assert only["estimate"] == pytest.approx(32) and only["interval"] is None


def test_a_file_of_words_alone_keeps_its_header(run):
    data = "district,price\nNorth,10\nNorth,12\nSouth,20\nSouth,24\n"
    found = predictions(run("district\nSouth\nNorth\n", "--format", "json", data=data))
    assert [each["estimate"] for each in found] == pytest.approx([22, 11])


def test_dates_are_read_in_the_order_of_the_first_file(run):
    data = "sold,price\n13/01/2024,12\n14/01/2024,13\n31/01/2024,30\n"
    found = predictions(run("sold\n01/02/2024\n", "--format", "json", data=data))
    assert found[0]["estimate"] == pytest.approx(31)


def test_text_prints_a_table_and_other_formats_are_refused(run):
    status, out, err = run("area\n90\n")
    assert status == 0 and out.splitlines()[-1].split() == ["1", "176.80", "161.88", "191.73"]
    assert "cases.csv: Valued 1 of 1 row." in err
    assert run("area\n90\n", "--format", "r")[0] == 1
