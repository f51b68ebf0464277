import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.analysis.column_summary import (
    bins_of,
    group_counts,
    group_sizes,
    sampled_rows,
    summarise,
)
from olsgui.document.column import Column
from tests.samples import typed


@pytest.mark.parametrize("seed", range(5))
def test_figures_agree_with_pandas(seed):
    random = np.random.default_rng(seed)
    x = 1e6 + random.normal(size=200)
    y, rows = x + random.normal(size=200), random.random(200) < 0.7
    x[random.random(200) < 0.1], y[random.random(200) < 0.1] = np.nan, np.nan
    found = summarise(Column("x", x), rows, Column("y", y))
    x, y = pd.Series(x[rows]), pd.Series(y[rows])
    assert (found.count, found.blanks) == (x.count(), x.isna().sum())
    assert (found.median, found.low, found.high) == (x.median(), x.min(), x.max())
    assert (found.mean, found.sd) == pytest.approx((x.mean(), x.std()), rel=1e-10)
    assert found.correlation == pytest.approx(x.corr(y), rel=1e-8)


def test_figures_without_a_meaning_are_left_out():
    x, y = typed({"x": [0.1, 0.1, 0.1, "oops", ""], "y": [1, 2, 3, 4, 5]}).table.columns
    found = summarise(x, np.ones(5, bool), y)
    assert (found.count, found.words, found.blanks) == (3, 1, 1)
    assert (found.sd, found.correlation) == (0, None)
    assert summarise(x, np.arange(5) == 0, y).sd is None
    assert summarise(x, np.zeros(5, bool), y).mean is None


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=30))
def test_any_values_are_all_counted_in_few_bars(values):
    bins = bins_of(np.array(values), 16)
    assert bins.counts.sum() == len(values)
    assert len(bins.counts) == len(bins.edges) - 1 <= 18
    found = summarise(Column("x", np.array(values)), np.ones(len(values), bool))
    assert np.isfinite(found.mean)


def test_a_bar_holds_its_lower_edge():
    bins = bins_of(np.array([0.1, 0.3, 0.3, 0.7, 0.6, 0.2]), 16)
    assert bins.edges.tolist() == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
    assert bins.counts.tolist() == [1, 1, 2, 0, 0, 1, 1]


def test_groups_are_counted():
    column = typed({"g": ["b", "a", "", "b", "7", "b"], "y": range(6)}).table.columns[0]
    groups = group_counts(column, np.arange(6) > 0, np.ones(6, bool))
    assert groups.labels == ("7", "a", "b")
    assert (groups.counts.tolist(), groups.totals.tolist()) == ([1, 1, 2, 1], [1, 1, 3, 1])
    assert group_sizes(column, np.arange(6)) == [3, 1, 1]


def test_a_sample_does_not_fall_in_step_with_repeating_data():
    rows = sampled_rows(np.ones(120_000, bool), 5000)
    assert np.bincount(rows % 12) == pytest.approx(5000 / 12, rel=0.15)
