"""Exports of models with formula columns, run in Python, R, LibreOffice and LaTeX."""

import io
import json
from functools import cache

import pytest
from xlsxwriter import Workbook

from olsgui.document.cells import cell_text
from olsgui.document.fit import fit_document
from olsgui.formats.export import ExportError, equation_as
from tests.document.formula.formulas import modelled, where, with_formulas
from tests.formats.export.models import run
from tests.formats.export.test_spreadsheets import (  # noqa: F401 (office is a fixture)
    GERMAN,
    SERIAL_OF_EPOCH,
    office,
    sheets,
    workbook,
)
from tests.samples import shaped, typed

FORMULAS = [
    "2026 - [Year Built]",
    "-x^2 + (-x)^2 * 3 - 2^x^0.5 - -x + 2^-x",
    "ln(x) + log10(x) + log2(x) + exp(x) + sqrt(x) + abs(1 - x) + sin(x) + cos(x) + tan(x) * pi",
    "round(x * 5) + round(-x * 25, -1) + round(x + 0.005, 2)",
    "floor(x / 0.1) + ceiling(-x * 3) + mod(-[Year Built], 7) / mod(5, 3)",
    "(x + 100 - 100 >= 0.3) + (x > 1) + (x < 2) - (1 < x <= 2.5)",
    "min(x, 1) + max(x, 2, 0.7) + 1 / mean(x, 2) + 2 * sum(x, 1)",
    "(x - mean(x)) / sd(x) + median(min) - max(min)",
    'if(kind = "flat" or not (x > 1 and kind <> "a, ""b"""), x, -1) + (kind = "Flat")',
    'contains(kind, "LA") + contains(rooms, min) + isblank(kind) + x',
    "number(rooms) + number(x)",
    'sold - "2020-01-01" + (sold > "2024-02-01") + (max(sold) - sold) / 2',
    "year(sold) + month(sold + 20) * 2 + day(sold) * 3",
    "sold + min",
    'if(x > 1, "large", if(x > 0.4, kind, "small"))',
    "[Year Built] * [Year Built] * [Year Built] / 1e9",
    "half * half + (half > 0.15)",
    "if(isblank(gap), 7, gap) + isblank(ln(min - 1)) + isblank(sold)",
    " or ".join(f"[Year Built] = {1900 + year}" for year in range(100)),
    "x" + " - min" * 200,
]


def sales():
    document = typed(
        {
            "x": [0.3, 0.5, 2.5, 1.1, 0.7, 3, 0.1, 1.5],
            "Year Built": [1990, 2005, 1961, 2020, 1999, 1984, 1975, 2011],
            "min": [3, 1, 4, 1, 5, 9, 2, 6],
            "kind": ["flat", "Flat", 'a, "b"', "flat", "house", 'a, "b"', "house", "flat"],
            "rooms": ["3室2厅", "no. 12", "at -2.5 m", "1,250.5 ft", "A-3", "7 x", "x9", "1 or 2"],
            "sold": [f"202{n % 2 + 3}-0{n + 1}-{n + 15}{' 18:30' * (n == 2)}" for n in range(8)],
            "price": [120, 160, 200, 230, 280, 170, 140, 210],
        }
    )
    return with_formulas(document, half="x / 2", gap="x / (min - 1)")


@cache
def fits():
    documents = [modelled(with_formulas(sales(), f=text), "price", "f") for text in FORMULAS]
    for text in ("round(x / 3, 1) + 0.1 > 0.3", "floor(x) * 0.1 + 0.2", "min(sold) + floor(x)"):
        document = modelled(with_formulas(sales(), f=text), "price", "f")
        documents.append(shaped(document, "f", as_category=True))
    documents.append(modelled(with_formulas(sales(), f='kind = "flat"'), "price", "x", "f"))
    return [fit_document(document) for document in documents]


def rows_of(fit):
    table = fit.document.table
    columns = [table.column(variable.column) for variable in fit.design.originals.variables]
    assert not any(column.formula for column in columns)
    return [[column[row] for column in columns] for row in range(len(table))]


def plain(cell):
    if cell.is_date or not cell.has_value:
        return cell_text(cell)
    return int(cell.value) if cell.value % 1 == 0 else cell.value


def as_fitted(fit):
    return pytest.approx(fit.fitted.tolist(), rel=1e-9)


@pytest.mark.parametrize("index", range(len(FORMULAS) + 4))
def test_python(index):
    fit, scope = fits()[index], {}
    exec(equation_as(fit, "python"), scope)
    assert [scope["fitted_value"](*map(plain, row)) for row in rows_of(fit)] == as_fitted(fit)


def test_r(tmp_path):
    script = []
    for fit in fits():
        columns = [
            json.dumps([plain(cell) for cell in cells], ensure_ascii=False)[1:-1]
            for cells in zip(*rows_of(fit), strict=True)
        ]
        # As read.csv gives them: whole numbers as integers, and perhaps texts as factors.
        arguments = ", ".join(f"type.convert(c({column}), as.is = FALSE)" for column in columns)
        script += [
            equation_as(fit, "r"),
            f'cat(sprintf("%.17g", fitted_value({arguments})), "\\n")',
        ]
    (tmp_path / "all.R").write_text("\n".join(script), "utf-8")
    lines = run("Rscript", "all.R", folder=tmp_path).splitlines()
    for fit, line in zip(fits(), lines, strict=True):
        assert list(map(float, line.split())) == as_fitted(fit), equation_as(fit, "r")


def test_spreadsheets(office):  # noqa: F811
    file = io.BytesIO()
    with Workbook(file, {"use_future_functions": True}) as book:
        for fit in fits():
            for cells in rows_of(fit):
                sheet = book.add_worksheet()
                sheet.write_formula("A1", equation_as(fit, "spreadsheet"))
                row = [
                    c.value + SERIAL_OF_EPOCH * c.is_date if c.has_value else c.text for c in cells
                ]
                sheet.write_row("A2", row)
    live = workbook(fits()[10])
    books = office({"formulas.xlsx": file.getvalue(), "live.xlsx": live.getvalue()})
    values = [rows[0][0] for rows in books["formulas.xlsx"].values()]
    for index, fit in enumerate(fits()):
        assert values[8 * index : 8 * index + 8] == as_fitted(fit), equation_as(fit, "spreadsheet")
    cached = sheets(live)["Predict"]
    assert cached[0][:3] == ["rooms", "x", "predicted price"]
    assert books["live.xlsx"]["Predict"][1][2] == pytest.approx(cached[1][2])


def test_a_spreadsheet_with_a_decimal_comma():
    document = with_formulas(sales(), f='if(kind = "a, ""b""", 1.5, max(x, 1))')
    formula = equation_as(
        fit_document(modelled(document, "price", "f")), "spreadsheet", locale=GERMAN
    )
    assert formula.endswith('*(IF(EXACT(A2; "a, ""b"""); 1,5; MAX(B2; 1)))')


def test_a_number_that_a_spreadsheet_would_misread_is_refused():
    document = with_formulas(typed({"t": ["1,5 m", "2 m", "3 m"], "y": [1, 2, 4]}), f="number(t)")
    with pytest.raises(ExportError, match="1,5 m"):
        equation_as(fit_document(modelled(document, "y", "f")), "spreadsheet")


def test_latex_compiles(tmp_path):
    formulas = [equation_as(fit, "latex") for fit in fits()]
    assert r"\text{half} &= \frac{x}{2}" in formulas[16]
    page = [r"\documentclass{article}\usepackage{amsmath}\begin{document}", *formulas]
    (tmp_path / "all.tex").write_text("\n".join([*page, r"\end{document}"]), "utf-8")
    run("pdflatex", "-halt-on-error", "all.tex", folder=tmp_path)


def test_text_json_and_the_workbook_state_the_formulas_and_filters():
    fit = fit_document(where(fits()[0].document, "half < 1"))
    assert equation_as(fit, "text").endswith(", where f = 2026 - [Year Built]")
    report = json.loads(equation_as(fit, "json"))
    assert report["filters"] == [{"condition": "half < 1", "rows": 6}]
    assert {"column": "half", "formula": "x / 2"} in report["formulas"]
    book = sheets(workbook(fit))
    assert "Filter: half < 1 (6 of 8 rows)." in [row[0] for row in book["Coefficients"]]
    assert [row[-1] for row in book["Data"][2:4]] == ["fitted", "filtered out"]
