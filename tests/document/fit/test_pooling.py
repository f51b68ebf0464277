import json

import numpy as np
import pytest

from olsgui.document.fit import fit_document
from olsgui.document.fit.curve import Curve
from olsgui.document.fit.prediction import predicted_rows
from olsgui.explain.names import coefficient_names
from olsgui.explain.notes import notes
from olsgui.formats.project import load_project, save_project
from olsgui.formats.report import json_report
from tests.samples import shaped, typed


def pooled(**choice):
    document = typed(
        {"g": list("aaabbbcdcbe"), "y": [1, 2, 3, 7, 8, 9, 4, 5, "", "", ""]}, **choice
    )
    return shaped(document, "g", baseline="a", pool_below=3)


@pytest.mark.parametrize(("intercept", "beta"), [(True, [3, 5]), (False, [3, 8])])
def test_rare_groups_count_as_the_baseline(intercept, beta):
    fit = fit_document(pooled(intercept=intercept))
    assert fit.solution.beta == pytest.approx(beta)
    predicted = predicted_rows(fit, np.arange(11))
    assert predicted.rows.tolist() == [8, 9]  # a group that the fit has not met has no value
    assert predicted.values == pytest.approx([3, 8])
    columns = {column.id: column for column in fit.document.table.columns}
    curve = Curve.of(fit).limited_to(columns)
    assert curve.predict(fit.design.inputs, 8) == pytest.approx([3, 3, 3, 8, 8, 8, 3, 3])


def test_reports_name_the_pooled_groups():
    fit = fit_document(pooled(intercept=False))
    assert coefficient_names(fit.design) == ["g = a (with 2 rare groups)", "g = b"]
    assert "In g, the rare groups “c” and “d” count as “a”." in notes(fit)
    assert json.loads(json_report(fit, []))["predictors"][0]["pooled"] == ["c", "d"]


def test_a_project_keeps_the_pooling(tmp_path):
    save_project(pooled(), tmp_path / "pooled.olslab")
    fit = fit_document(load_project(tmp_path / "pooled.olslab"))
    assert fit.solution.beta == pytest.approx([3, 5])
