"""Totals are found, and data is not taken for one, over many simulated tables."""

import numpy as np
import pytest

from kmeansaudit.read.totals import find_summaries


@pytest.mark.parametrize("columns", [1, 2, 5])
def test_data_is_not_taken_for_a_total(columns):
    rng = np.random.default_rng(0)
    for rows in rng.integers(2, 30, size=40):
        shape = (rows, columns)
        kinds = rng.poisson(1, shape), 100 * rng.poisson(2, shape), rng.lognormal(3, 2, shape)
        for amounts in kinds:
            assert find_summaries(amounts.round(1).astype(float), None) == ([], [], [])


@pytest.mark.parametrize("label", ["Subtotal", "", "Cyfanswm"])
def test_subtotals_and_their_grand_total_are_found(label):
    rng = np.random.default_rng(0)
    for _ in range(20):
        groups = rng.lognormal(5, 1, (3, 4, 3)).round(2)
        amounts = np.vstack([*(np.vstack([g, g.sum(axis=0)]) for g in groups), groups.sum((0, 1))])
        labels = (["site"] * 4 + [label]) * 3 + [label]
        assert find_summaries(amounts, labels) == ([4, 9, 14, 15], [], [])


@pytest.mark.parametrize("words", [["good", "average"], ["repair", "total loss"], ["", "", "call"]])
def test_ratings_and_sparse_comments_do_not_make_totals(words):
    rng = np.random.default_rng(0)
    for _ in range(50):
        amounts = rng.integers(1, 6, (30, 2)).astype(float)
        assert find_summaries(amounts, rng.choice(words, 30).tolist())[:2] == ([], [])


def test_totals_above_their_groups_with_a_grand_total_below():
    labels = ["North total", "A", "B", "South total", "C", "D", "Grand Total"]
    amounts = np.array([[30.0], [10], [20], [70], [30], [40], [100]])
    assert find_summaries(amounts, labels) == ([0, 3, 6], [], [])


def test_typical_or_empty_last_rows_are_no_statistics():
    rng = np.random.default_rng(0)
    for _ in range(50):
        answers = (3 + rng.normal(size=(80, 1)) + rng.normal(0, 0.3, (80, 12))).round().clip(1, 5)
        spending = rng.lognormal(3, 1, (80, 6)).round(2) * (rng.random((80, 1)) < 0.8)
        for amounts in (answers, spending):
            assert find_summaries(amounts, None) == ([], [], [])


def test_statistics_too_coarse_to_prove_are_doubted():
    ratings = np.random.default_rng(0).integers(1, 6, 60).astype(float)
    foot = [np.median(ratings), 1, 5, ratings.mean().round(2)]
    totals, statistics, doubtful = find_summaries(np.r_[ratings, foot][:, None], None)
    assert totals == statistics == [] and doubtful[-4:] == [60, 61, 62, 63]


def test_ordinary_rows_in_one_column_of_small_numbers_are_not_doubted():
    rng = np.random.default_rng(0)
    for rows in rng.integers(8, 40, size=80):
        for column in (rng.integers(0, 30, rows), rng.lognormal(0, 1, rows).round(1)):
            assert find_summaries(column[:, None].astype(float), None) == ([], [], [])


def test_unlabelled_statistics_of_one_column_of_whole_numbers_are_skipped():
    rng = np.random.default_rng(0)
    for rows in rng.integers(60, 200, size=30):
        data = rng.poisson(20, rows)
        foot = np.round([data.mean(), np.median(data), data.min(), data.max(), data.std()], 2)
        _, statistics, doubtful = find_summaries(np.r_[data, foot][:, None], None)
        assert rows + 4 in statistics
        assert {*statistics} <= {*range(rows, rows + 5)} <= {*statistics, *doubtful}


@pytest.mark.parametrize("last", [["Max"], ["Max", "Mia", "Min"]])
def test_people_called_max_or_min_are_data(last):
    rng = np.random.default_rng(0)
    labels = [f"Person {n}" for n in range(20)] + last
    for _ in range(20):
        ratings = rng.integers(1, 6, (len(labels), 1)).astype(float)
        assert find_summaries(ratings, labels) == ([], [], [])
