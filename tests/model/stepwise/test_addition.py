import numpy as np
import pytest
import statsmodels.api as sm

from olsgui.model.stepwise.addition import Additions


def test_the_cut_is_that_of_a_fresh_fit():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 50))
    y = a + b + noise
    before, after = (sm.OLS(y, sm.add_constant(np.transpose(x))).fit() for x in ([a], [a, b]))
    cut = Additions([a], y, True).cut_by_number(b)
    assert cut == pytest.approx(1 - (after.scale / before.scale) ** 0.5)
