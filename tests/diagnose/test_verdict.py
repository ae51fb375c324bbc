import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeanslib as km
from kmeanslib.datasets import blobs, no_clusters
from kmeanslib.diagnose.verdict import verdict
from tools.verdict_study.simulated import one_factor

KINDS = ["gaussian", "correlated", "uniform", "lognormal", "heavy-tailed"]
SIZES = [(60, 2), (100, 50), (300, 4)]


def test_one_population_gets_none():
    answers = [
        verdict(no_clusters(kind, rows, columns, seed=rows)[0]).verdict
        for kind in KINDS
        for rows, columns in SIZES
    ]
    assert answers.count("none") >= 14
    assert "groups" not in answers


def test_separated_groups_are_counted():
    right = [
        verdict(blobs(rows, k, columns=columns, seed=k)[0]).k == k
        for k in range(2, 7)
        for rows, columns in SIZES
    ]
    assert sum(right) >= 14


def test_wine_has_three_overlapping_groups_on_any_seed():
    from sklearn.datasets import load_wine

    X, cultivar = load_wine(return_X_y=True)
    for seed in range(5):
        found = verdict(X, seed=seed, scale="standard")
        assert (found.k, found.verdict, found.matched) == (3, "overlapping", False)
        assert km.adjusted_rand(found.labels, cultivar) > 0.85
    assert found.close_calls == ()


def test_a_valley_tells_separate_groups_from_overlapping_ones():
    found = [verdict(blobs(600, 3, separation=apart)[0]) for apart in (8, 3, 1)]
    assert [(f.verdict, f.k) for f in found] == [("groups", 3), ("overlapping", 3), ("none", 1)]


def test_rounding_and_copies_make_no_clusters():
    rng = np.random.default_rng(1)
    assert verdict(rng.integers(1, 6, (600, 1))).k == 1
    assert verdict(rng.random((600, 3)) < 0.4, scale="standard").k == 1
    assert verdict(rng.random((40, 2)).repeat(15, axis=0)).k == 1


def test_a_large_survey_of_one_population_is_not_split():
    for seed in (501, 504, 507):
        found = verdict(one_factor("survey answers", 1500, 10, seed), [2], scale="standard")
        assert abs(found.leads.lead[0]) < 0.015 and found.verdict == "none"


def test_extreme_rows_do_not_hide_groups():
    X, truth = blobs(150, 3)
    X = np.vstack([X, np.random.default_rng(0).normal(0, 500, (9, 2))])
    found = verdict(X)
    assert (found.k, found.set_aside.tolist()) == (3, list(range(150, 159)))
    assert "9 extreme rows" in found.reason
    assert len(found.labels) == 159
    assert km.adjusted_rand(found.labels[:150], truth) == 1


def test_min_size_is_obeyed_and_named():
    X = blobs(300, 3)[0][:220]
    assert verdict(X).k == 3
    found = verdict(X, min_size=30)
    assert (found.k, found.groups, found.matched) == (2, 3, False)
    assert found.result.sizes.min() >= 30
    assert "min_size" in found.reason
    assert verdict(X, min_size=200).k == 1


def test_shapes_that_no_k_matches_are_neither_called_none_nor_cut_up():
    for X, _ in (km.datasets.rings(), km.datasets.elongated_groups()):
        found = verdict(X)
        assert (found.verdict, found.k, found.matched) == ("partial", 1, False)
        assert found.groups > 1


def test_a_far_group_too_small_to_win_a_centroid_is_not_called_none():
    found = verdict(km.datasets.unequal_size(4900, 20, separation=12)[0])
    assert (found.verdict, found.k, found.groups) == ("partial", 1, 2)


def test_valleys_outrank_the_lead_of_a_smaller_k():
    sizes = [600, 600, 600, 30, 30, 30, 30, 30]
    centres = [[0, 0], [14, 0], [7, 12], [90, 0], [104, 0], [90, 14], [104, 14], [118, 7]]
    X = np.repeat(centres, sizes, axis=0) + np.random.default_rng(0).normal(size=(sum(sizes), 2))
    found = verdict(X)
    assert found.leads.ks[found.leads.merit.argmax()] < found.k == len(sizes)


def test_a_faint_valley_is_no_reason_to_join_two_kinds():
    networks = (km.datasets.warehouses(seed=seed).sites for seed in range(200, 210))
    tables = (sites[["orders_per_day", "backlog_hours"]] for sites in networks)
    assert [verdict(X, range(1, 6), scale="standard").k for X in tables].count(4) >= 8


def test_a_small_far_group_is_found():
    for seed in range(3):
        X = np.random.default_rng(seed).normal(size=(510, 2))
        X[:10, 0] += 12
        assert verdict(X).result.sizes.tolist() == [500, 10]


@pytest.mark.parametrize("side", [3, 4, 5])
def test_the_search_goes_past_8_while_the_evidence_grows(side):
    found = verdict(km.datasets.grid_blobs(40 * side**2, side=side)[0])
    assert (found.k, found.verdict, found.matched) == (side**2, "groups", True)


def test_the_largest_k_tried_is_not_called_a_match():
    X, _ = blobs(200, 4)
    cut_short = verdict(X, ks=[2, 3, 4])
    assert (cut_short.k, cut_short.groups, cut_short.matched) == (4, 4, False)
    assert verdict(X, ks=[4, 5]).matched


def test_1_is_tried_even_if_not_asked_for():
    assert verdict(no_clusters()[0], ks=iter([2, 3])).k == 1


def test_few_rows_are_said_to_be_few():
    assert "too few" in verdict(no_clusters(rows=15)[0]).reason


def test_a_large_table_is_sampled_and_wholly_labelled():
    X, truth = blobs(20_000, 2, separation=12)
    X[7] = 1e7
    found = verdict(X, ks=[2, 3])
    assert (found.k, found.set_aside.tolist()) == (2, [7])
    assert "5,000 of 19,999" in found.reason
    assert km.adjusted_rand(found.labels, truth) > 0.999


def test_a_column_that_decides_is_named():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(200, 3)), columns=["staff", "orders", "backlog"])
    table.loc[:99, "orders"] += 10
    (call,) = verdict(table).close_calls
    assert "between 2 groups and no evidence" in call and "without “orders”" in call
    table.loc[:99, "backlog"] += 10
    assert verdict(table).close_calls == ()


def test_the_column_that_decides_need_not_be_the_one_that_parts_the_clusters_most():
    rng = np.random.default_rng(0)
    size = rng.normal(size=300)
    table = pd.DataFrame({"orders": 6 * size, "staff": rng.normal(size=300)})
    table["backlog"] = 4 * np.sign(size) + rng.normal(size=300)
    found = verdict(table, range(1, 5))
    assert np.ptp(found.result.centroids, axis=0).argmax() == 0
    assert "without “backlog”" in repr(found)


def test_a_cluster_of_zeros_is_called_that():
    rng = np.random.default_rng(0)
    spend = np.r_[np.zeros(80), rng.normal(10, 1, 120)]
    found = verdict(pd.DataFrame({"spend": spend, "age": rng.normal(size=200)}))
    assert "the rows where “spend” is 0 and the rest" in repr(found)


def test_where_seeds_disagree_most_of_them_say_so():
    flagged = []
    for apart in np.arange(2.4, 3.41, 0.1):
        found = [
            verdict(blobs(120, 3, separation=apart)[0], range(1, 5), seed) for seed in range(4)
        ]
        if len({one.k for one in found}) > 1:
            flagged += ["the seed can decide" in repr(one) for one in found]
    assert len(flagged) and np.mean(flagged) >= 0.75


def test_a_verdict_can_be_pickled():
    found = pickle.loads(pickle.dumps(verdict(blobs(60, 2)[0], [2, 3])))
    assert found.evidence[2].separated


@pytest.mark.parametrize(
    ("options", "word"),
    [({"ks": []}, "ks"), ({"ks": 4}, "ks"), ({"ks": [0]}, "k"), ({"min_size": 0.1}, "min_size")],
)
def test_bad_options_are_named(options, word):
    with pytest.raises(ValueError, match=word):
        verdict([[0], [1]], **options)


@settings(max_examples=40)
@given(st.integers(0, 999), st.integers(1, 90), st.integers(1, 4), st.integers(1, 4))
def test_any_coarse_table_gets_a_consistent_answer(seed, rows, columns, values):
    rng = np.random.default_rng(seed)
    X = rng.integers(values, size=(rows, columns)) ** rng.integers(1, 6, columns)
    found = verdict(X, scale="standard")
    assert (found.k > 1) == (found.verdict in ("groups", "overlapping"))
    assert len(found.labels) == rows and found.result.k == found.k
    assert found.k == 1 or found.result.sizes.min() >= 5
    assert found.reason in repr(found)
