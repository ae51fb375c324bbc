import re
from collections import Counter

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import PowerTransformer, StandardScaler

import kmeanslib as km
from kmeanslib.diagnose import leads
from kmeanslib.diagnose.valleys import DEPTH, LEVEL, Pair
from kmeanslib.diagnose.verdict import verdict
from lessons import lesson07 as lesson
from lessons.lesson07 import figures

SEEDS = range(100, 112)  # none of them is in the notebook
KS = range(1, 6)
MORE_ROWS = 600


@pytest.fixture(scope="module")
def drawn():
    """For each network, its rows on each seed."""
    networks = [lesson.three_networks(seed) for seed in SEEDS]
    return {name: [each[name] for each in networks] for name in networks[0]}


def test_even_scatter_has_an_elbow(drawn):
    curves = np.array([km.sweep_k(X, range(1, 7)).inertias for X in drawn["North"]])
    assert Counter(map(lesson.elbow, curves)).most_common(1)[0][0] in (3, 4)
    assert np.mean(curves[:, 3] / curves[:, 0]) == pytest.approx(0.25, abs=0.03)


def test_one_skewed_population_scores_like_real_groups(drawn):
    def best(X):
        return max(km.silhouette(X, km.fit(X, k).labels).mean() for k in (2, 3, 4))

    west, south = (np.median([best(X) for X in drawn[name]]) for name in ("West", "South"))
    assert south > 0.6
    assert south == pytest.approx(west, abs=0.06)


def test_the_worked_examples():
    assert [*lesson.lookalike(np.r_[10, 20, 70], np.r_[0.3, 0.9, -1.2])] == [20, 70, 10]
    assert lesson.gap_test(1, np.array([2]))[0] == pytest.approx(0.7, abs=0.01)
    assert Pair(0, 1, end=12 - 2, middle=2, neighbours=True).p == pytest.approx(0.02, abs=0.005)
    assert Pair(0, 1, end=12 - 5, middle=5, neighbours=True).p > 0.3


def test_the_thresholds_are_the_librarys():
    assert leads.ALLOWANCE == 0.02
    assert (leads.LUCK, leads.MOST_LUCK) == (1.3, 3)
    assert round(leads.TOLL - 1, 9) == 0.10
    assert (LEVEL, DEPTH) == (0.05, 0.75)


def test_the_small_test_finds_west_and_raises_some_false_alarms(notebook, drawn):
    def run(tables):
        return np.array(
            [notebook.small_test(X, notebook.draw_lookalikes(X, 19), 4) for X in tables]
        ).T

    gaps, chances = run(drawn["West"])
    assert (chances <= 0.05).all() and gaps.min() > 0.3
    gaps, chances = run(drawn["North"] + drawn["South"])
    assert ((chances <= 0.05).sum(), len(chances)) == (6, 24)
    assert gaps.max() < 0.2


def test_the_valley_goes_as_groups_close_and_sooner_with_few_rows():
    def seen(rows, apart, seed):
        X, _ = km.datasets.blobs(rows, 2, separation=apart, seed=seed)
        first, middle, last = lesson.valley_counts(X, *km.fit(X, 2).centroids)
        return Pair(0, 1, min(first, last), middle, neighbours=True).apart()

    def share(rows, apart):
        return np.mean([seen(rows, apart, seed) for seed in range(40)])

    assert seen(200, 4, 0) and not seen(200, 3, 0)
    assert share(200, 4) > 0.8 > 0.4 > share(200, 3)
    assert share(20, 4) < 0.5
    assert share(20, 4) > 0.05


def test_positions_along_the_line():
    a, b = np.array([0.0]), np.array([1.0])
    assert lesson.valley_counts(np.array([[0.5]]), a, b) == [0, 1, 0]
    assert lesson.valley_counts(0.2 + np.array([[-1e-9], [1e-9]]), a, b) == [1, 0, 0]


def test_the_widgets_caption_counts_the_shaded_bars():
    X, _ = km.datasets.blobs(200, 2, separation=5)
    a, b = km.fit(X, 2).centroids
    bars, _ = np.histogram((X - a) @ (b - a) / ((b - a) @ (b - a)), np.linspace(-0.2, 1.2, 15))
    said = re.search(r"hold (\d+), (\d+) and (\d+) rows", figures.valley().picture.alt).groups()
    shaded = [bars[start : start + 4].sum() for start in (0, 5, 10)]
    assert list(map(int, said)) in (shaded, shaded[::-1])


def test_the_kinds_of_table_are_as_described():
    close, small = (lesson.KINDS[kind][1](0) for kind in ("Overlapping", "Small group"))
    assert np.array_equal(close, km.datasets.blobs(150, 3, separation=3)[0])
    assert np.array_equal(small, km.datasets.unequal_size(500, 20, separation=6)[0])


def test_each_rule_loses_in_the_same_places_on_other_tables():
    right = lesson.scoreboard(SEEDS[:4], KS)
    none, groups = ["Even", "Skewed", "Curved"], ["Four kinds", "Overlapping", "Small group"]
    assert (right.loc[none, ["elbow", "silhouette"]] == 0).all(axis=None)
    assert right.loc[groups].drop(columns="true k").sum().idxmax() == "silhouette"
    assert (right.loc[["Even", "Skewed"], ["gap", "ours"]] >= 3).all(axis=None)
    assert (right.loc[["Overlapping", "Small group"], "gap"] <= 1).all()
    assert right.loc["Overlapping", "BIC"] <= 1
    assert right.loc["Skewed", "BIC"] <= 1
    assert (right.loc["Small group", ["silhouette", "BIC"]] >= 3).all()
    assert (right.loc["Curved"].drop(["true k", "ours"]) <= 1).all()
    assert right.loc["Four kinds", "ours"] >= 3


def times_right(kind):
    truth, draw = lesson.KINDS[kind]
    return sum(verdict(draw(seed), KS).k == truth for seed in SEEDS), len(SEEDS)


def test_ours_misses_most_small_groups():
    assert times_right("Small group") == (2, 12)


def test_ours_needs_rows_to_find_groups_that_overlap():
    tables = [km.datasets.blobs(MORE_ROWS, 3, separation=3, seed=seed)[0] for seed in SEEDS]
    by_bic = [
        min(KS, key=lambda k: GaussianMixture(k, random_state=0).fit(X).bic(X)) for X in tables
    ]
    many = [verdict(X, KS).k for X in tables]
    assert times_right("Overlapping") == (4, 12)
    assert (many.count(3), len(many)) == (12, 12)
    assert by_bic.count(3) > len(SEEDS) / 2


def test_a_curve_beats_its_lookalikes_and_fools_ours_only_sometimes():
    right, tables = times_right("Curved")
    assert tables / 2 < right < tables
    for seed in SEEDS[:4]:
        found = verdict(km.datasets.rings(600, 1, seed=seed)[0][:300], KS)
        assert (found.leads.lead > 2 * found.leads.bar).any()
        assert found.verdict == "none"


def test_overlapping_kinds_along_a_curve_can_be_taken_for_one_population():
    def found(seed):
        rng = np.random.default_rng(seed)
        angles = np.repeat(np.linspace(0.3, 2.84, 5), 60) + rng.normal(0, 0.21, 300)
        X = np.c_[np.cos(angles), np.sin(angles)] + rng.normal(0, 0.04, (300, 2))
        return verdict(X, range(1, 8))

    assert any(each.verdict == "none" and each.search.k > 1 for each in map(found, SEEDS))


def test_ours_joins_the_two_similar_species():
    apart = {
        "Penguins": km.datasets.penguins().dropna(subset="body_mass_g")["species"] == "Gentoo",
        "Iris": km.datasets.iris()["species"] == "setosa",
    }
    for name, species in apart.items():
        found = verdict(lesson.real_tables()[name][1], KS, seed=1)
        assert km.adjusted_rand(found.labels, species) == 1


@pytest.mark.parametrize("month", [6, 10])
def test_at_work_agrees_with_ours_that_routes_show_no_kinds(notebook, month):
    routes = km.datasets.flight_routes().query("month == @month")[notebook.columns]
    plain, unskewed = (
        each.fit_transform(routes) for each in (StandardScaler(), PowerTransformer())
    )
    assert verdict(plain, KS).verdict == "none"
    assert notebook.evidence(unskewed)["p"] > 0.05


def test_at_work_finds_real_groups_and_is_fooled_by_flat_columns(notebook):
    for X in lesson.real_tables()["Penguins"][1], km.datasets.no_clusters("uniform")[0]:
        assert notebook.evidence(PowerTransformer().fit_transform(X))["p"] <= 0.05


def test_clusters_help_a_forecast_with_or_without_groups(notebook):
    kinds = np.array([notebook.error_curve(True, seed) for seed in range(6)])
    cloud = np.array([notebook.error_curve(False, seed) for seed in range(6)])
    assert (kinds[:, 3] < 1.05 * kinds.min(axis=1)).all()
    assert (cloud[:, 3] < cloud[:, 0]).all()
    assert (cloud[:, 3] / cloud[:, 0] > kinds[:, 3] / kinds[:, 0]).all()


def test_the_halves_of_one_cloud_are_stable():
    for seed in SEEDS:
        cloud, _ = km.datasets.elongated(300, seed=seed)
        assert km.stability(cloud, 2, resamples=15).clusters.min() > 0.85
