import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from olsgui.model import assumptions

RNG = np.random.default_rng(5)
X, NOISE = RNG.uniform(1, 9, 50), RNG.standard_t(4, 50)


def test_added_column_matches_the_hc3_test():
    y, line = X + 0.1 * X**2 + NOISE, sm.add_constant(X)
    fit, column = sm.OLS(y, line).fit(), sm.OLS(X**2, line).fit().resid
    expected = sm.OLS(y, np.column_stack([line, X**2])).fit(cov_type="HC3", use_t=True)
    p = assumptions.added_column_p(column, fit.resid, fit.get_influence().hat_matrix_diag, 48)
    assert p == pytest.approx(expected.pvalues[2], rel=1e-9)


def test_neighbour_correlation_matches_the_acf():
    series = NOISE.cumsum()
    found = assumptions.neighbour_correlation(series, 2)
    assert found.size == pytest.approx(sm.tsa.acf(series)[1], rel=1e-9)


def test_spread_matches_brown_and_forsythe():
    groups, residuals = (X // 3).astype(int), X * NOISE
    expected = stats.levene(*(residuals[groups == g] for g in range(3)), center="median")
    assert assumptions.spread_by_group(residuals, groups)[1] == pytest.approx(expected.pvalue, 1e-9)


def test_normality_is_the_q_q_plots_r_squared_with_an_honest_p():
    scores = stats.norm.ppf((np.arange(1, 51) - 3 / 8) / 50.25)
    expected = stats.pearsonr(np.sort(NOISE), scores).statistic ** 2
    assert assumptions.normality(NOISE).size == pytest.approx(expected, rel=1e-9)
    samples = np.random.default_rng(0).normal(size=(1000, 40))
    assert 30 < sum(assumptions.normality(sample).p < 0.05 for sample in samples) < 70
