"""The panel's tables, the text report, the JSON and the copied table agree."""

import json
from dataclasses import replace

import numpy as np
import pytest

from olsgui.document.doubt import Doubt, Interpretation
from olsgui.document.fit import fit_document, fit_in_floats
from olsgui.explain.modelling.table import CoefficientLines
from olsgui.explain.names import Notation
from olsgui.formats.export.coefficients import coefficient_rows
from olsgui.formats.report import json_report, text_report
from tests.samples import exercise, five_houses, points, shaped, typed

X = np.arange(1, 7)


@pytest.mark.parametrize("fitted", [fit_document, fit_in_floats])
@pytest.mark.parametrize(
    ("document", "is_perfect"),
    [
        (exercise(), True),
        (typed({"x": X, "y": 2**X}, log_y=True), True),
        (typed({"x": X, "y": 1.0001**X}, log_y=True), True),
        (typed({"x": X, "y": 0.1 * X + 1e6}), True),
        (typed({"x": X / 10 + 2000, "y": X}), True),
        (shaped(typed({"x": 1000 + X, "y": (1000 + X) ** 2}, log_y=True), "x", log=True), True),
        (five_houses(), False),
        (typed({"x": X, "y": X + 1e-9 * (X % 2)}), False),
        (typed({"x": X, "y": 10**15 + 10**8 * X + X % 2}), False),
        (
            points((1, "1000000000000.001"), (2, "1000000000000.002"), (3, "1000000000000.004")),
            False,
        ),
    ],
)
def test_one_verdict_on_a_perfect_fit(fitted, document, is_perfect):
    fit = fitted(document)
    report = json.loads(json_report(fit, []))
    slope = report["coefficients"][1]
    verdicts = [
        report["perfect"],
        report["sse"] == 0,
        *(value is None for value in (report["f"], slope["t"], slope["p"], slope["interval"])),
        "The fit is perfect" in text_report(fit, Notation()),
        "The fit is perfect" in CoefficientLines(fit).terms()[1].lines[0][4].tip,
        coefficient_rows(fit)[2][3:] == [None] * 4,
        fit.margins(fit.design.inputs) is None,
        not fit.residuals.any(),
    ]
    assert verdicts == [is_perfect] * len(verdicts)


def test_reports_list_the_doubts():
    doubt = Doubt(
        "hidden-rows",
        Interpretation("2 hidden rows are left out.", "Leave them out"),
        Interpretation("2 hidden rows are included.", "Include them"),
    )
    fit = fit_document(replace(five_houses(), doubts=(doubt,)))
    assert text_report(fit, Notation()).endswith("was read:\n- 2 hidden rows are left out.")
    assert json.loads(json_report(fit, []))["doubts"] == [
        {"id": "hidden-rows", "text": "2 hidden rows are left out.", "other": "Include them"}
    ]
    assert "was read" not in text_report(fit_document(five_houses()), Notation())
