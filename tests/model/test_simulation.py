import numpy as np
import pytest
import statsmodels.api as sm

from olsgui.model.simulation import Simulation


def drawn(count, *arguments):
    simulation = Simulation(*arguments)
    while simulation.count < count:
        simulation.draw()
    return simulation


def test_the_first_sample_is_numpys_for_that_seed():
    simulation = Simulation([np.linspace(-5, 5, 100)], True, np.array([1.0, 2]), 2, 0)
    assert simulation.estimates[0] == pytest.approx([1.16219339, 2.0291172])


@pytest.mark.parametrize(
    ("rows", "predictors", "intercept"), [(3, 1, True), (40, 3, True), (9, 2, False)]
)
def test_each_sample_matches_statsmodels(rows, predictors, intercept):
    columns = np.random.default_rng(5).normal(10, 3, (predictors, rows))
    X = sm.add_constant(columns.T) if intercept else columns.T
    truth = np.arange(X.shape[1]) - 1.5
    simulation = drawn(60, columns, intercept, truth, 0.7, 11)
    noises = np.random.default_rng(11).normal(scale=0.7, size=(60, rows))
    for sample, noise in enumerate(noises):
        fit = sm.OLS(X @ truth + noise, X).fit()
        low, high = fit.conf_int().T
        assert simulation.estimates[sample] == pytest.approx(fit.params)
        assert simulation.margins[sample] == pytest.approx((high - low) / 2)
        covers = [simulation.covers(index)[sample] for index in range(len(truth))]
        assert covers == ((low <= truth) & (truth <= high)).tolist()


def test_the_intervals_cover_the_truth_95_times_in_100():
    simulation = drawn(4000, [np.array([60.0, 80, 100, 120, 150])], True, np.array([18, 1.8]), 4, 3)
    for index in (0, 1):
        assert simulation.covers(index).mean() == pytest.approx(0.95, abs=0.011)  # 3 errors
    assert simulation.estimates.std(axis=0) == pytest.approx(simulation.spreads, rel=0.04)
