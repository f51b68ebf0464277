from dataclasses import replace

from olsgui.document.fit import fit_document
from olsgui.explain.statistics import Tables
from tests.samples import five_houses


def test_with_log_y_each_error_says_which_scale_it_is_on():
    document = five_houses()
    fit = fit_document(replace(document, choice=replace(document.choice, log_y=True)))
    names = {name.text for name, _value in Tables(fit).overall(1.0).rows}
    assert {"residual SD of ln y", "SSE of ln y", "leave-one-out RMSE of y"} <= names
