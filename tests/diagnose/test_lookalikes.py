import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import spearmanr

import kmeanslib as km
from kmeanslib.diagnose.leads import Leads, looseness, quick_fits
from kmeanslib.diagnose.lookalikes import lookalikes, one_peak


@given(st.lists(st.integers(-1000, 1000), min_size=2, max_size=60, unique=True))
def test_one_peak_keeps_the_range_and_leaves_no_valley(values):
    moved = one_peak(np.array(values, float))
    assert [moved[0], moved[-1]] == pytest.approx([min(values), max(values)], abs=1e-9)
    spaces = np.diff(moved)
    peak = spaces.argmin()
    assert (np.diff(spaces[: peak + 1]) < 1e-9).all() and (np.diff(spaces[peak:]) > -1e-9).all()


def test_a_column_with_one_peak_is_left_alone():
    values = np.arange(41.0) ** 2
    assert one_peak(values[::-1]) == pytest.approx(values)


@settings(max_examples=15)
@given(st.integers(0, 99), st.integers(2, 6))
def test_a_lookalike_has_the_centre_spread_skew_and_correlations(seed, columns):
    rng = np.random.default_rng(seed)
    X = np.exp(0.4 * rng.normal(size=(500, columns)) + 0.4 * rng.normal(size=(500, 1)))
    Y = next(lookalikes(X, rng))
    assert Y.mean(axis=0) == pytest.approx(X.mean(axis=0))
    assert Y.std(axis=0) == pytest.approx(X.std(axis=0))
    assert (np.median(Y, axis=0) < Y.mean(axis=0)).all()
    assert spearmanr(Y).statistic == pytest.approx(spearmanr(X).statistic, abs=0.07)


def test_more_columns_than_rows_keep_their_correlations():
    X = km.datasets.no_clusters("correlated", 30, 80)[0]
    Y = next(lookalikes(X, np.random.default_rng(0)))
    assert np.corrcoef(Y.T).mean() == pytest.approx(np.corrcoef(X.T).mean(), abs=0.05)


def test_fitting_all_ks_together_matches_fitting_each():
    X, ks = km.datasets.no_clusters(rows=200)[0], np.array([2, 3, 5, 8, 12])
    whole, *each = (looseness(X, f.centroids[f.labels]) for f in km.sweep_k(X, [1, *ks]).values())
    excess = quick_fits(X, ks, np.random.default_rng(0)) - (np.array(each) - whole)
    assert excess.min() > -0.02 and excess[:-1].max() < 0.03 and excess[-1] < 0.1


def test_looseness_is_the_log_of_the_mean_distance():
    assert looseness(np.array([[3.0, 4], [0, 1]]), np.zeros(2)) == pytest.approx(np.log(3))


def test_the_bar_asks_more_of_larger_ks_up_to_a_limit():
    ks = np.array([2, 4, 8, 50])
    calm, noisy = (Leads(ks, 0, np.outer([-s, 0, s], np.log2(ks)), 99) for s in (0, 1))
    assert noisy.bar - calm.bar == pytest.approx([1.3, 2.6, 3, 3])


def test_the_allowance_grows_for_few_rows_and_not_for_many():
    halved = np.log([[0.5], [0.5]])
    few, some, many = (Leads(np.array([2]), 0, halved, rows).bar[0] for rows in (40, 900, 2000))
    assert few > 3 * some and some == many
