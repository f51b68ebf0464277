import json
import math
from datetime import date, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.cells import EPOCH, Cell, Locale, cell_text
from olsgui.document.column import Column
from olsgui.document.fit import fit_document
from olsgui.formats.export import FORMATS, FULL, ExportError, Precision, equation_as
from tests.formats.export.models import cases, fits, run, to_12_digits
from tests.samples import five_houses, typed

FRACTIONS, GERMAN = Precision(fractions=True), Locale(",", ".", True)


def precisions(fit):
    return [FULL, FRACTIONS] if fit.exact and fit.design.is_rational else [FULL]


def argument(cell):
    if cell.has_value and not cell.is_date:
        return int(cell.value) if cell.value.is_integer() else cell.value
    return cell_text(cell)


def python_function(fit, precision=FULL):
    scope = {}
    exec(equation_as(fit, "python", precision, GERMAN).encode(), scope)
    return scope["fitted_value"]


@pytest.mark.parametrize("name", fits())
def test_the_python_function_predicts_as_the_app_does(name):
    fit = fits()[name]
    for precision in precisions(fit):
        function = python_function(fit, precision)
        for cells, expected in cases(fit):
            value = function(*map(argument, cells))
            if isinstance(value, datetime):
                value = (value - EPOCH) / timedelta(days=1)
            assert value == to_12_digits(expected)


def test_python_takes_dates_and_numpy_integers_and_refuses_unknown_categories():
    dated = python_function(fits()["dates"])
    assert dated(date(2024, 5, 1), datetime(2024, 6, 1, 12)) == dated(
        "2024-05-01", "2024-06-01 12:00"
    )
    cubic = python_function(fits()["cubic"])
    assert cubic(np.int64(10**7)) == to_12_digits(cubic(1e7))
    for unknown in ("Flat", "", None):
        with pytest.raises(ValueError, match="unknown kind"):
            python_function(fits()["baseline"])(unknown)


@given(st.lists(st.text(min_size=1), min_size=5, max_size=5, unique=True))
def test_any_text_stays_text_in_python(texts):
    first, second, y, *levels = texts
    document = typed({first: [1, 2, 1, 2], second: "aabb", y: [3, 5, 13, 15]})
    old = document.table.columns[1]
    words = Column.of(second, [Cell(text=levels[i]) for i in (0, 0, 1, 1)])
    table = document.table.with_column(
        Column(second, words.values, words.codes, words.texts, id=old.id)
    )
    function = python_function(fit_document(type(document)(table, document.choice)))
    assert [function(3, level) for level in levels] == [7, 17]


def test_the_r_function_predicts_as_the_app_does(tmp_path):
    def vector(cells):
        values = list(map(argument, cells))
        if isinstance(values[0], str):
            items = (f"intToUtf8(c({', '.join(str(ord(c)) for c in str(v))}))" for v in values)
        else:
            items = (f"{v}L" if isinstance(v, int) and v < 2**31 else repr(v) for v in values)
        return f"c({', '.join(items)})"

    script, expected = ["options(warn = 2)"], []
    for fit in fits().values():
        rows, predictions = zip(*cases(fit), strict=True)
        columns = ", ".join(map(vector, zip(*rows, strict=True)))
        for precision in precisions(fit):
            script.append(equation_as(fit, "r", precision, GERMAN))
            values = f"rep_len(as.numeric(fitted_value({columns})), {len(rows)})"
            script.append(f'cat(sprintf("%.17g", {values}), "\\n")')
            expected.append(predictions)
    script += [
        equation_as(fits()["dates"], "r"),
        'day <- "2024-05-01"',
        "stopifnot(fitted_value(as.Date(day), as.POSIXct(day)) == fitted_value(day, day))",
        equation_as(fits()["baseline"], "r"),
        'stopifnot(fitted_value(factor("flat")) == fitted_value("flat"))',
        'cat(tryCatch(fitted_value(c("flat", "Flat")), error = conditionMessage))',
    ]
    (tmp_path / "all.r").write_text("\n".join(script), "utf-8")
    *lines, refusal = run("Rscript", "all.r", folder=tmp_path, TZ="Europe/Berlin").splitlines()
    for line, predictions in zip(lines, expected, strict=True):
        assert tuple(map(float, line.split())) == to_12_digits(predictions)
    assert refusal == "unknown kind"


@pytest.mark.parametrize("name", sorted(fits().keys() - {"years", "many years", "far below"}))
def test_the_json_holds_enough_to_predict_from(name):
    def value(factor, row):
        cell = row[factor["column"]]
        if "level" in factor:
            return cell_text(cell) in [factor["level"], *factor.get("pooled", ())]

        def scaled(x):
            if "origin" not in factor:
                return math.log(x) if factor.get("log") else x
            moments = (datetime.fromisoformat(text) for text in (x, factor["origin"]))
            return (next(moments) - next(moments)) / timedelta(days=1)

        if "knot" in factor:
            return max(0, scaled(argument(cell)) - scaled(factor["knot"]))
        return scaled(argument(cell)) ** factor.get("power", 1)

    fit = fits()[name]
    report = json.loads(equation_as(fit, "json", locale=GERMAN))
    for (cells, _), expected in zip(cases(fit), fit.fitted, strict=False):
        row = {p["column"]: cell for p, cell in zip(report["predictors"], cells, strict=True)}
        total = sum(
            c["estimate"]
            * (math.prod(value(f, row) for f in c["factors"]) - c.get("centre", 0))
            / c.get("scale", 1)
            for c in report["coefficients"]
        )
        assert total == to_12_digits(expected)


@pytest.mark.parametrize(
    ("format", "precision", "expected"),
    [
        ("text", FULL, "predicted price = 17,827868852459016 + 1,7663934426229508*area"),
        ("text", FRACTIONS, "predicted price = 2175/122 + 431/244*area"),
        ("text", Precision(3), "predicted price = 17,8 + 1,77·area"),
        ("latex", Precision(3), r"\[ \widehat{\text{price}} = 17{,}8 + 1{,}77 \cdot "),
        ("latex", FRACTIONS, r"\frac{2175}{122} + \frac{431}{244} \cdot \text{area}"),
        ("spreadsheet", Precision(3), "=17,8 + 1,77*A2"),
        ("python", Precision(3), "return 17.8 + 1.77 * area"),
        ("r", FRACTIONS, "2175/122 + 431/244 * area"),
        ("json", Precision(3), '"estimate": 1.77,'),
        ("json", FRACTIONS, '"fraction": "431/244"'),
    ],
)
def test_precision_and_locale(format, precision, expected):
    assert expected in equation_as(fit_document(five_houses()), format, precision, GERMAN)


@pytest.mark.parametrize("format", FORMATS)
def test_a_date_carries_its_origin(format):
    days = {"day": ["2024-01-01", "2024-01-11", "2024-01-31"], "y": [100, 120, 160]}
    text = equation_as(fit_document(typed(days)), format)
    assert "DATE(2024,1,1)" in text or ("2024-01-01" in text and "days" in text)


def test_a_variable_is_shifted_only_where_digits_would_be_lost():
    assert "(A2 - 2012)^3" in equation_as(fits()["years"], "spreadsheet")
    line = fit_document(typed({"x": [2001, 2002, 2003], "y": [200_000, 212_000, 224_690]}))
    assert equation_as(line, "spreadsheet") == "=-24502460 + 12345*A2"


def test_text_is_one_line_and_no_formula():
    text = equation_as(fits()["awkward names"], "text")
    assert text.startswith("predicted =y <i>% = ")
    assert "\n" not in text


def test_refusals_say_why():
    wide = typed({"k": [f"kind number {i}" for i in range(150)], "y": np.sqrt(range(150))})
    old = typed({"day": ["1850-01-01", "1851-01-01"], "y": [1, 2]})
    for fit, format, precision, reason in [
        (fit_document(wide), "spreadsheet", FULL, "Excel takes 8192"),
        (fit_document(old), "spreadsheet", FULL, "before March 1900"),
        (fits()["logs"], "text", FRACTIONS, "no exact fractions"),
        (fits()["many rows"], "text", FRACTIONS, "for up to"),
        (fits()["houses"], "text", Precision(0), "from 1 to 17"),
        (fits()["houses"], "text", Precision(3, True), "either"),
        (fits()["houses"], "fortran", FULL, "no format"),
    ]:
        with pytest.raises(ExportError, match=reason):
            equation_as(fit, format, precision)
