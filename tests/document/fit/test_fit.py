from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from olsgui.document.choice import Scaling
from olsgui.document.editing.edits import SetIncluded
from olsgui.document.fit import NoFit, fit_document
from olsgui.document.fit.prediction import leave_one_out_rmse, predict_case
from tests.samples import exercise, five_houses, points, shaped, typed


def test_the_exercise():
    exact = fit_document(exercise()).exact
    assert (exact.xtx, exact.determinant, exact.xty) == (((3, 12), (12, 56)), 24, (15, 68))
    assert exact.inverse == ((F(7, 3), F(-1, 2)), (F(-1, 2), F(1, 8)))
    assert exact.beta == (1, 1)


def test_the_five_houses():
    fit = fit_document(five_houses())
    assert (fit.exact.beta, fit.exact.sse) == ((F(2175, 122), F(431, 244)), F(3275, 61))
    assert fit.statistics.standard_errors == pytest.approx([6.4601310, 0.060557815], rel=1e-7)
    prediction = predict_case(fit, {fit.design.variables[0].column: 90.0})
    assert prediction.value == 10785 / 61
    assert prediction.interval == pytest.approx((161.8751, 191.7315), abs=5e-5)
    assert not prediction.novelty.outside


@pytest.mark.parametrize(
    ("document", "beta", "r_squared"),
    [
        (points((0.1, 0.3), (0.2, 0.5), (0.4, 0.6)), ("1/4", "13/14"), F(169, 196)),
        (points((1, 2), (3, 8)), (-1, 3), 1),
        (points((1, 0.1), (2, 0.1), (3, 0.1)), ("1/10", 0), None),
        (points((10**15 + 1, 1), (10**15 + 2, 3), (10**15 + 3, 5)), (-2000000000000001, 2), 1),
        (points((1, 10), (2, 11), (3, 12), intercept=False), ("34/7",), F(2312, 2555)),
        (points((1, 6), (2, 4), (3, 3)), ("22/3", "-3/2"), F(27, 28)),
        (points(("1/3", 1), ("2/3", 2), (1, 3)), (0, 3), 1),
        (typed({"one": [1, 1, 1], "x": [2, 4, 6], "y": [3, 5, 7]}), (1, 1), 1),
        (typed({"one": [1, 1, 1], "x": [2, 4, 6], "y": [3, 5, 7]}, intercept=False), (1, 1), 1),
        (points(("2024-01-01", 100), ("2024-01-11", 120), ("2024-01-31", 160)), (100, 2), 1),
    ],
)
def test_exact_answers(document, beta, r_squared):
    fit = fit_document(document)
    assert (fit.exact.beta, fit.statistics.r_squared) == (tuple(map(F, beta)), r_squared)


def test_two_predictors():
    exact = fit_document(typed({"a": [1, 2, 3, 4], "b": [0, 1, 0, 2], "y": [3, 4, 8, 7]})).exact
    assert (exact.determinant, exact.beta) == (30, (F(2, 3), F(73, 30), F(-5, 3)))
    assert exact.inverse[1] == (F(-2, 3), F(11, 30), F(-1, 3))


def test_a_blank_leaves_its_row_out_and_the_others_keep_their_numbers():
    fit = fit_document(typed({"x": range(1, 8), "y": [1, "", 3, 4, 15, 6, 7]}))
    assert fit.exact.beta == (F(3, 7), F(9, 7))
    assert fit.design.rows[np.abs(fit.residuals).argmax()] + 1 == 5


HOMES = {
    "kind": ["flat"] * 2 + ["house"] * 2 + ["cottage"] * 2,
    "y": [100, 120, 200, 220, 150, 170],
}


def test_the_baseline_can_be_changed():
    assert fit_document(typed(HOMES)).exact.beta == (160, -50, 50)
    assert fit_document(shaped(typed(HOMES), "kind", baseline="flat")).exact.beta == (110, 50, 100)


def test_leaving_out_a_categorys_last_row_drops_its_column():
    document, _ = SetIncluded(np.array([4, 5]), False).apply(typed(HOMES))
    assert fit_document(document).exact.beta == (110, 100)


def test_too_many_coefficients_are_refused():
    outcome = fit_document(typed({"name": [f"n{i}" for i in range(600)], "y": range(600)}))
    assert isinstance(outcome, NoFit)
    assert outcome.problem.coefficients == 600


def sales(rows):
    random = np.random.default_rng(rows)
    frame = pd.DataFrame({"a": random.uniform(1, 9, rows), "b": random.uniform(1, 5, rows)}).round(
        3
    )
    frame["g"] = np.resize(["p", "q", "r"], rows)
    frame["y"] = (20 + frame.a * frame.b + (frame.g == "q") * 3 + random.normal(size=rows)).round(3)
    return frame


def interacting(document, first, second):
    columns = document.table.columns
    choice = document.choice.with_interaction(columns[first].id, columns[second].id)
    return replace(document, choice=choice)


def chosen(document, **changes):
    return replace(document, choice=replace(document.choice, **changes))


MODELS = {
    "y ~ a + b + g": lambda d: d,
    "y ~ 0 + a + b + g": lambda d: chosen(d, intercept=False),
    "y ~ a + I(a**2) + I(a**3) + b + g": lambda d: shaped(d, "a", degree=3),
    "np.log(y) ~ np.log(a) + b + g": lambda d: chosen(shaped(d, "a", log=True), log_y=True),
    "y ~ a + np.maximum(a - 4.5, 0) + b + g": lambda d: shaped(d, "a", knot=4.5),
    "y ~ a * b + g": lambda d: interacting(d, 0, 1),
    "y ~ a * g + b": lambda d: interacting(d, 0, 2),
    "y ~ scale(a, ddof=1) + scale(b, ddof=1) + g": lambda d: chosen(d, scaling=Scaling.Z),
    "y ~ I(a / a.std()) + I(b / b.std()) + g": lambda d: chosen(d, scaling=Scaling.SD),
}


@pytest.mark.parametrize("rows", [30, 1500])
@pytest.mark.parametrize("formula", MODELS)
def test_each_kind_of_term_agrees_with_statsmodels(formula, rows):
    frame = sales(rows)
    fit = fit_document(MODELS[formula](typed(frame.to_dict("list"))))
    peer = smf.ols(formula, frame).fit()
    assert (fit.exact is not None) == (rows == 30)
    assert sorted(fit.statistics.estimates) == pytest.approx(sorted(peer.params), rel=1e-9)
    assert sorted(fit.statistics.standard_errors) == pytest.approx(sorted(peer.bse), rel=1e-9)
    assert fit.fitted == pytest.approx(peer.fittedvalues.to_numpy(), rel=1e-9)

    back = np.exp if fit.design.log_y else np.asarray
    case = {v.column: frame.to_dict("records")[4][v.name] for v in fit.design.variables}
    right = peer.get_prediction().summary_frame().iloc[4]
    prediction = predict_case(fit, case)
    assert prediction.value == pytest.approx(back(right["mean"]), rel=1e-9)
    assert prediction.interval == pytest.approx(
        back([right.obs_ci_lower, right.obs_ci_upper]), 1e-9
    )
    assert fit.margins(fit.design.inputs)[0][4] == pytest.approx(
        right.mean_ci_upper - right["mean"], 1e-9
    )
    left_out = back(peer.model.endog - peer.get_influence().resid_press)
    assert leave_one_out_rmse(fit) == pytest.approx(
        np.sqrt(np.mean((frame.y - left_out) ** 2)), 1e-9
    )


def test_an_unusual_mix_of_ordinary_values_is_extrapolation():
    fit = fit_document(
        typed({"a": [1, 2, 3, 4, 5], "b": [1, 2.2, 2.9, 4.1, 5], "y": [1, 3, 2, 5, 6]})
    )
    a, b = (variable.column for variable in fit.design.variables)
    assert predict_case(fit, {a: 1.0, b: 5.0}).novelty.unusual_mix
    assert not predict_case(fit, {a: 3.0, b: 3.0}).novelty.unusual_mix
