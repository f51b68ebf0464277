"""ANOVA, VIF, standardised coefficients and influence, against statsmodels and R."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import variance_inflation_factor

from olsgui.analysis.breakdown import anova, inflation, standardised_coefficients
from olsgui.analysis.checks.influence import influence_of, unusual_rows
from olsgui.document.fit import fit_document
from tests.samples import five_houses, points, shaped, typed


def close(expected):
    return pytest.approx(np.asarray(expected), rel=1e-9, abs=0)


@pytest.fixture(scope="module")
def data():
    rng = np.random.default_rng(3)
    a, group = rng.normal(50, 9, 40), rng.integers(0, 3, 40)
    b = a + rng.normal(0, 6, 40) + 5 * group
    y = a - b / 2 + 3 * group + rng.normal(0, 4, 40)
    return pd.DataFrame({"g": np.array(list("uvw"))[group], "a": a, "b": b, "y": y})


@pytest.mark.parametrize("intercept", [True, False])
def test_influence_matches_statsmodels(data, intercept):
    found = influence_of(fit_document(typed(data, intercept=intercept)))
    expected = smf.ols(f"y ~ {int(intercept)} + g + a + b", data).fit().get_influence()
    assert found.standardised == close(expected.resid_studentized_internal)
    assert found.studentised == close(expected.resid_studentized_external)
    assert found.cooks == close(expected.cooks_distance[0])
    assert list(found.leading) == list(np.argsort(-expected.cooks_distance[0])[:5])


@pytest.mark.parametrize("intercept", [True, False])
def test_anova_matches_statsmodels(data, intercept):
    document = typed(data, intercept=intercept)
    pair = [column.id for column in document.table.columns[1:3]]
    document = replace(document, choice=document.choice.with_interaction(*pair))
    rows = anova(fit_document(document))
    expected = sm.stats.anova_lm(smf.ols(f"y ~ {int(intercept)} + g + a * b", data).fit())[:-1]
    assert [row.source.df for row in rows] == list(expected["df"])
    assert [row.sum_of_squares for row in rows] == close(expected["sum_sq"])
    assert [row.f for row in rows] == close(expected["F"])
    assert [row.p for row in rows] == close(expected["PR(>F)"])


def test_powers_share_their_predictors_line():
    fit = fit_document(shaped(five_houses(), "area (m²)", degree=2))
    (row,) = anova(fit)
    assert (row.source.df, row.f) == (2, pytest.approx(fit.statistics.f))
    assert inflation(fit) == []


def test_vif_matches_statsmodels(data):
    X = smf.ols("y ~ g + a + b", data).exog
    factors = [factor for _, factor in inflation(fit_document(typed(data)))]
    assert factors[1:] == close([variance_inflation_factor(X, i) for i in (3, 4)])


def test_standardised_coefficients_are_those_of_z_scores(data):
    numbers = data[["a", "b", "y"]]
    expected = smf.ols("y ~ a + b", (numbers - numbers.mean()) / numbers.std()).fit()
    found = standardised_coefficients(fit_document(typed(numbers)))
    assert [entry.estimate for entry in found] == close(expected.params[1:])
    assert np.array([entry.interval for entry in found]) == close(expected.conf_int()[1:])


def test_a_row_off_an_otherwise_perfect_line_is_flagged():
    fit = fit_document(points((1, 1), (2, 2), (3, 9), (4, 4), (5, 5), (6, 6)))
    found = influence_of(fit)
    assert found.studentised[2] == np.inf
    assert list(unusual_rows(fit, found).indices) == [2]


def test_ames_matches_r(reference_data):
    names = ["Gr Liv Area", "Year Built", "Neighborhood", "SalePrice"]
    ames = pd.read_csv(reference_data / "real" / "AmesHousing.csv")[names]
    fit = fit_document(typed(ames, log_y=True))
    # m <- lm(log(SalePrice) ~ Gr.Liv.Area + Year.Built + Neighborhood, ames); anova(m)
    rows = anova(fit)
    assert [r.sum_of_squares for r in rows] == close(
        [235.61694273581, 103.38564362482, 38.67952619879]
    )
    assert [rows[2].f, rows[2].p] == close([38.14792987029, 4.562296695951e-169])
    # From sort(cooks.distance(m), TRUE)[1:5], rstudent(m)[1499] and which(hatvalues(m) > .999)
    found = influence_of(fit)
    assert list(found.leading + 1) == [1499, 2181, 1554, 2182, 1183]
    assert found.cooks[[1498, 1182]] == close([0.11486751166966, 0.03371885819324])
    assert found.studentised[1498] == close(-8.805103148602)
    assert list(np.flatnonzero(np.isnan(found.cooks)) + 1) == [2789]
    # R <- cov2cor(vcov(m)[-1, -1]); det(R[g, g]) * det(R[-g, -g]) / det(R) for g = 1, 2, 3:29
    generalised = [factor**source.df for source, factor in inflation(fit)]
    assert generalised == close([1.392536995288, 4.571307467915, 5.991851496083])
