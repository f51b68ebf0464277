import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from olsgui.model.geometry import project


def random_case(seed, spare_rows, predictors, intercept):
    random = np.random.default_rng(seed)
    rows = predictors + intercept + spare_rows
    columns, y = random.normal(2, 1, (predictors, rows)), random.normal(3, 2, rows)
    X = np.column_stack([np.ones(rows)] * intercept + list(columns))
    fit = sm.OLS(y, X).fit()
    residuals = fit.resid if spare_rows else np.zeros(rows)
    return X, y, fit, project(columns, y, residuals, intercept)


@given(st.integers(0, 999), st.integers(0, 30), st.integers(1, 5), st.booleans())
def test_every_length_and_angle_is_true(seed, spare_rows, predictors, intercept):
    X, y, fit, triangle = random_case(seed, spare_rows, predictors, intercept)
    real = np.array([y, fit.fittedvalues, *X.T[: len(triangle.columns)]])
    drawn = np.array([triangle.y, triangle.fitted, *triangle.columns])
    assert drawn @ drawn.T == pytest.approx(real @ real.T, abs=1e-8)


@given(st.integers(0, 999), st.integers(1, 3), st.booleans())
def test_with_three_rows_the_axes_are_the_observations(seed, size, intercept):
    _, y, fit, triangle = random_case(seed, 3 - size, size - intercept, intercept)
    axes = triangle.observations
    assert axes @ axes.T == pytest.approx(np.eye(3), abs=1e-9)
    assert axes @ triangle.y == pytest.approx(y)
    assert axes @ triangle.fitted == pytest.approx(fit.fittedvalues)


@given(st.integers(0, 999), st.floats(-9, 9), st.floats(-9, 9))
def test_another_line_is_as_far_from_y_as_its_errors_say(seed, intercept, slope):
    X, y, _, triangle = random_case(seed, 6, 1, True)
    for seen in (triangle, triangle.centred()):
        gap = seen.y - seen.combination((intercept, slope))
        assert gap @ gap == pytest.approx(((y - X @ (intercept, slope)) ** 2).sum())


def test_centred_the_squared_cosine_is_r_squared():
    _, _, fit, triangle = random_case(1, 20, 4, True)
    y, fitted, _ = triangle.centred().lengths
    assert (fitted / y) ** 2 == pytest.approx(fit.rsquared)


def test_a_huge_mean_costs_no_digits():
    x = 1e15 + np.array([1.0, 2, 3])
    triangle = project([x], np.array([1.0, 3, 5]), np.zeros(3), True)
    assert triangle.centred().lengths == pytest.approx((8**0.5, 8**0.5, 0))
