import numpy as np
import pytest
from scipy import stats

from olsgui.analysis.checks.distribution import (
    Departure,
    departure_from_normal,
    is_binary,
    pile_at_limit,
)

SHARES = (np.arange(200) + 0.5) / 200


@pytest.mark.parametrize(
    ("values", "departure"),
    [
        (stats.expon.ppf(SHARES) - 1, Departure.RIGHT_SKEW),
        (1 - stats.expon.ppf(SHARES), Departure.LEFT_SKEW),
        (stats.t.ppf(SHARES, 3), Departure.HEAVY_TAILS),
        (SHARES - 0.5, Departure.LIGHT_TAILS),
    ],
)
def test_known_distributions(values, departure):
    assert departure_from_normal(np.append(values, np.nan)) is departure


def test_a_cap_or_a_floor_is_found_with_its_count():
    values = np.arange(100.0)
    assert pile_at_limit(np.minimum(values, 80)) == (80, 20)
    assert pile_at_limit(np.maximum(values, 14)) == (14, 15)


def test_values_that_all_repeat_are_no_pile():
    assert pile_at_limit(np.repeat(np.arange(20.0), 30)) is None


def test_binary_means_exactly_two_values():
    found = [is_binary(np.array(values)) for values in ([1, 1], [0, 5, 0], [0, 1, 2])]
    assert found == [False, True, False]
