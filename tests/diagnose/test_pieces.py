import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeanslib.diagnose.pieces import crowding
from kmeanslib.diagnose.verdict import verdict
from tools.verdict_study.simulated import arc, random_noise


@pytest.mark.parametrize(("rows", "columns"), [(400, 1), (40, 3), (15, 60)])
def test_bells_score_1_and_boxes_less_even_with_more_columns_than_rows(rows, columns):
    rng, labels = np.random.default_rng(0), np.arange(50 * rows) % 50
    size, widths = (len(labels), columns), rng.uniform(1, 3, columns)
    assert crowding(rng.normal(size=size) * widths, labels) == pytest.approx(1, abs=0.15)
    assert crowding(rng.random(size) * widths, labels) == pytest.approx(0.4, abs=0.15)


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 5), st.floats(1e-3, 1e3))
def test_crowding_ignores_place_size_and_direction(seed, columns, size):
    rng = np.random.default_rng(seed)
    X, labels = rng.exponential(size=(60, columns)), np.arange(60) % 3
    turn = np.linalg.qr(rng.normal(size=(columns, columns)))[0]
    moved = size * X @ turn + rng.normal(0, 50, (3, columns))[labels]
    assert crowding(moved, labels) == pytest.approx(crowding(X, labels), rel=1e-6)


def test_clusters_too_small_or_too_tight_to_judge_are_not_called_even():
    assert crowding(np.eye(3), np.arange(3)) == crowding(np.ones((9, 2)), np.zeros(9, int)) == 1


@pytest.mark.parametrize("turn", [0.5, 0.75, 1])
def test_one_arc_is_one_population(turn):
    found = [verdict(arc(turn, seed), range(1, 7)) for seed in range(3)]
    assert [(one.verdict, one.groups, one.close_calls) for one in found] == [("none", 1, ())] * 3
    assert "no crowded centres" in found[0].reason


def test_a_tilted_box_beats_its_lookalikes_and_is_still_one_population():
    found = [verdict(random_noise("rotated box", 300, 2, seed), range(1, 5)) for seed in range(12)]
    assert any(one.search.k > 1 for one in found)
    assert {one.verdict for one in found} == {"none"}


def test_even_blocks_with_gaps_between_are_groups():
    for seed in range(4):
        corners = np.tile([[0, 0], [1.5, 0], [0.7, 1.5]], (40, 1))
        assert verdict(corners + np.random.default_rng(seed).random((120, 2)), range(1, 6)).k == 3
