"""`olsgui fit --column` and `--where`."""

import pytest

from olsgui.formats.project import save_project
from tests.cli.test_commands import estimates, fit  # noqa: F401 (fit is a fixture)
from tests.document.formula.formulas import modelled, where, with_formulas
from tests.samples import five_houses

# ruff: noqa: F811
SALES = "area,kind,price\n60,flat,120\n80,flat,160\n100,house,200\n0,house,230\n150,house,280\n"


def test_the_ames_job(fit, reference_data):
    condition = (
        '[Sale Condition] = "Normal" and [Gr Liv Area] < 4000 '
        'and (Neighborhood = "NAmes" or Neighborhood = "CollgCr")'
    )
    status, report, _errors = fit(
        reference_data / "real/AmesHousing.csv",
        *("--where", condition, "--column", "age = [Yr Sold] - [Year Built]"),
        *("--y", "SalePrice", "--x", "Gr Liv Area", "--x", "age", "--format", "json"),
    )
    assert (status, report["rows_used"], report["rows_total"]) == (0, 621, 2930)
    assert estimates(report) == pytest.approx([110735.87703, 65.85672299, -1037.41088608], 1e-9)
    assert report["filters"] == [{"condition": condition, "rows": 621}]


def test_columns_come_in_any_order_and_can_be_y(fit):
    status, out, errors = fit(
        SALES,
        *("--column", "[twice it] = 2 * rate", "--column", "rate=price/area"),
        *("--where", "area <> 80", "--y", "twice it", "--x", "area"),
    )
    assert status == 0
    assert out.endswith(
        "Formula: rate = price / area\nFormula: twice it = 2 * rate\n"
        "Filter: area <> 80 (4 of 5 rows).\n"
    )
    assert errors == "Row 4 is left out: twice it has no value. rate is blank.\n"


def test_a_later_column_is_known_to_hold_dates(fit):
    sales = "sold,price\n2024-01-01,1\n2024-02-01,2\n2024-03-01,4\n"
    columns = ("--column", 'late = due > "2024-02-15"', "--column", "due = sold + 20")
    report = fit(sales, *columns, "--y", "price", "--x", "late", "--format", "json")[1]
    assert estimates(report) == [1, 2]


def test_a_project_keeps_its_formulas_and_filters(fit, tmp_path):
    document = modelled(
        with_formulas(five_houses(), third="area / 3"), "price (10,000 CNY)", "third"
    )
    save_project(where(document, "area > 60"), tmp_path / "a.olslab")
    report = fit(tmp_path / "a.olslab", "--where", "third < 50", "--format", "json")[1]
    assert (report["rows_used"], report["steps"]["beta"]) == (3, ["65/3", "21/4"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--column", "a = b + 1", "--column", "b = a + 1"), "is a circle"),
        (("--column", "a = 1 + aera"), "at character 9: There is no column “aera”. Did you mean"),
        (("--column", "price / area"), "Name the column"),
        (("--column", "area = 2"), "There is already a column “area”"),
        (("--where", "area"), "is not a condition"),
        (("--where", 'kind = "huose"'), "No row has “huose” in kind. Did you mean “house”?"),
        (("--column", "a = 1/0", "--x", "a"), "1 / 0 divides by zero."),
    ],
)
def test_a_mistake_is_one_line(fit, options, message):
    status, out, errors = fit(SALES, *options)
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert message in errors
