import re

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans

import kmeanslib as km
from lessons import lesson09 as lesson
from tests import lessons

CELLS = lessons.cells("lesson09")
SAVED = {"audit.html", "audit.json", "memo.md", "segments.csv"}
NETWORKS = [km.datasets.warehouses(exception=True, typo=True, seed=seed) for seed in range(8)]


def test_the_draft_is_a_sort_by_floor_area_that_restarts_do_not_mend(notebook):
    for network in NETWORKS:
        kept, draft = notebook.draft_analysis(network.sites)
        assert set(network.sites.index) - set(kept.index) == {"Swindon", "Carlisle"}
        assert draft.k == 2 and draft.converged and draft.sizes.min() >= 24
        assert km.adjusted_rand(draft.labels, km.fit(kept, 2, restarts=100).labels) == 1
        assert lesson.column_shares(kept)["floor_area_m2"] > 0.95
        by_area = kept["floor_area_m2"] > draft.centroids[:, 3].mean()
        assert km.adjusted_rand(draft.labels, by_area) > 0.9
        assert km.adjusted_rand(draft.labels, network.truth["kind"][kept.index]) < 0.5


def test_the_drafts_slope_is_no_effect(notebook):
    for network in NETWORKS:
        kept, _ = notebook.draft_analysis(network.sites)
        slope = np.polyfit(kept["backlog_hours"], kept["delay_minutes"], 1)[0]
        assert 5 * slope == pytest.approx(10, abs=1.5)
        assert network.do(backlog_hours=5)["delay_minutes"].equals(network.sites["delay_minutes"])


def test_the_audit_names_both_extremes_and_usually_finds_the_four_kinds(notebook):
    scores, counts = [], []
    for network in NETWORKS[:4]:
        report = km.audit(network.sites, ["orders_per_day", "backlog_hours"])
        assert set(report.rows.query("extreme")["name"]) == {"Swindon", "Carlisle"}
        kinds = network.truth["kind"][report.fitted]
        scores.append(km.adjusted_rand(report.labels[report.fitted], kinds))
        counts.append(report.k)
    assert counts[0] == 4 and counts.count(4) >= 3
    assert scores[0] == pytest.approx(0.9, abs=0.05) and np.median(scores) > 0.85


def test_the_routes_score_like_one_cloud_whichever_clouds_are_drawn(notebook):
    Z = notebook.PowerTransformer().fit_transform(notebook.june[notebook.lateness])
    clouds = np.random.default_rng(1).multivariate_normal([0, 0], np.cov(Z.T), (40, len(Z)))
    ours, *theirs = map(notebook.best_silhouette, [Z, *clouds])
    assert 0.2 < np.mean(np.array(theirs) >= ours) < 0.9


def test_the_audit_agrees_with_the_analysis_by_hand(notebook):
    for seed in 1, 2:
        bands = km.audit(notebook.june, notebook.lateness, k=3, seed=seed)
        assert bands.verdict == "banding" and not bands.evidence.close_calls
        assert km.adjusted_rand(bands.labels, notebook.labels) > 0.95
        assert list(bands.names) == list(lesson.BAND_NAMES)
        assert (bands.profile.diff().dropna() > 0).all(axis=None)


def test_any_seed_passes_the_first_exercise_and_unscaled_columns_do_not():
    def answer(seed, scaled=True):
        def bands_by_hand(table, k):
            Z = (table - table.mean()) / table.std() if scaled else table
            labels = KMeans(k, n_init=10, random_state=seed).fit_predict(Z)
            return labels, table.groupby(labels).median().assign(rows=np.bincount(labels))

        return bands_by_hand

    assert all(lesson.bands_by_hand.check(answer(seed)) for seed in range(1, 5))
    assert "standardise" in lesson.bands_by_hand.check(answer(1, scaled=False)).message


@pytest.mark.parametrize("column", ["arrival_delay_minutes", "departure_delay_minutes"])
def test_the_band_beats_the_average_and_is_about_level_with_a_sort(column):
    everyone, band, sort = lesson.back_test(range(1, 12), sort_by=column).to_numpy().T
    assert (band > everyone + 3).all()
    assert np.abs(band - sort).max() < 5
    assert abs(np.mean(band - sort)) < 1.5
    assert column != "arrival_delay_minutes" or (sort > band).mean() > 0.8


def test_the_pipeline_places_every_month_as_the_record_does(notebook):
    shares = lesson.monthly_shares(notebook.model, notebook.routes, notebook.columns)
    mildest_first = notebook.model[1].cluster_centers_[:, 0].argsort()
    placed = notebook.bands.segments.place(notebook.routes)["label"]
    ours = pd.crosstab(notebook.routes["month"], placed, normalize="index")
    assert shares[mildest_first].to_numpy() == pytest.approx(ours.to_numpy(), abs=0.02)


def test_september_drifts_without_a_flag_and_loses_the_names(notebook):
    june, september = notebook.bands, lesson.routes_in(9)
    with pytest.warns(UserWarning, match="shifted"):
        placed = june.assign(september)
    assert not placed["out_of_range"].any()
    assert "Most delayed" not in set(placed["segment"])
    assert (placed["segment"] == "Less delayed").mean() > 0.95
    refit = km.audit(september, seed=1, previous=june)
    assert refit.names == ("Segment D", "Segment E", "Segment F")
    assert 0 < refit.profile.iloc[:, 0].max() - june.profile.iloc[:, 0].min() < 5
    widget = notebook.figures.record_or_refit(notebook.routes, notebook.lateness)
    assert "{}, {} and 0 routes".format(*np.bincount(placed["label"])) in widget.picture.alt


def test_july_keeps_the_names_while_routes_change_band(notebook):
    june, july = notebook.bands, lesson.routes_in(7)
    before, after = june.rows["segment"].align(june.assign(july)["segment"], join="inner")
    assert (before != after).mean() == pytest.approx(0.4, abs=0.05)
    assert km.audit(july, seed=1, previous=june).names == june.names


def test_the_range_exercise_is_the_first_half_of_the_audits_rule(notebook):
    record, new = notebook.bands.segments, notebook.routes[notebook.lateness] * 2
    mine = lesson.out_of_range(np.array([record.low, record.high]), new.to_numpy())
    theirs = record.place(new)["note"].str.contains("where the rows fitted lie")
    assert mine.any() and mine.tolist() == theirs.tolist()


def test_lost_hours_pass_for_a_group_until_they_are_declared(notebook):
    for seed in 1, 2:
        with pytest.raises(ValueError, match="rest on a guess"):
            km.audit(notebook.lost_hours(seed))
        assert km.audit(notebook.lost_hours(seed), missing={"hours": [0]}).verdict == "none"


def test_the_model_memo_fits_a_page_and_agrees_with_the_lesson(notebook):
    memo, bands = lesson.model_memo(), notebook.bands
    assert len(memo.split()) < 450
    assert bands.fitted.all() and bands.verdict == "banding"
    for name, size in zip(bands.names, bands.sizes, strict=True):
        assert f"| {name} | {size} |" in memo
    shown = re.findall(r"stability (\d+%)", bands._repr_html_())
    assert re.findall(r"(\d+%) \|\n", memo) == shown != []
    stored = {cell.metadata.get("name"): str(lessons.outputs(cell)) for cell in CELLS}
    assert "No evidence of clusters" in stored["first_look"] and "no groups either" in memo
    assert not any("We found no distinct kinds" in str(lessons.outputs(cell)) for cell in CELLS)


@pytest.fixture
def learner(notebook, tmp_path):
    """Runs named cells in one kernel, after setting some of the variables marked YOUR DATA."""
    names = dict(vars(notebook), my_folder=tmp_path / "audits")
    sources = {cell.metadata.get("name"): cell.source for cell in CELLS}
    lessons.run(sources["report"], names, lessons.DEFINITIONS)

    def run(cell, **settings):
        names.update(settings)
        lessons.run(sources[cell], names)
        return {folder.name: folder for folder in tmp_path.glob("audits/*")}

    return run


def spending(seed):
    spend = np.random.default_rng(seed).normal([20, 50], 2, (30, 2)).ravel().round(2)
    return pd.DataFrame({"shop": [f"Shop {seed}-{row}" for row in range(60)], "spend": spend})


@pytest.mark.parametrize("form", ["file", "DataFrame"])
def test_a_learners_table_and_next_months_segments_are_saved(learner, form, tmp_path):
    tables = [spending(0), spending(1).head(40)]
    given = [str(tmp_path / "march.csv"), str(tmp_path / "april.csv")]
    for table, file in zip(tables, given, strict=True):
        table.to_csv(file, index=False)
    first, later = given if form == "file" else tables
    names = {"Segment A": "Low", "Segment B": "High"}
    (folder,) = learner("save", my_file=first, my_later_file=later, my_names=names).values()
    assert {file.name for file in folder.iterdir()} == SAVED | {"next_month.csv"}
    for table, file in zip(tables, ["segments.csv", "next_month.csv"], strict=True):
        saved = pd.read_csv(folder / file)
        assert saved["shop"].equals(table["shop"])
        assert saved["segment"].tolist() == np.where(table["spend"] > 35, "High", "Low").tolist()


def test_with_no_later_table_july_is_not_saved_and_each_run_keeps_the_last(learner):
    learner("save", my_file=spending(0))
    folders = learner("save", my_file=spending(0).head(30), my_bands=1).values()
    assert [{file.name for file in folder.iterdir()} for folder in folders] == [SAVED] * 2
    assert {len(pd.read_csv(folder / "segments.csv")) for folder in folders} == {60, 30}


def test_the_example_is_never_saved_as_the_learners_own(learner, tmp_path):
    ((name, folder),) = learner("save").items()
    assert name.startswith("example_")
    assert len(pd.read_csv(folder / "next_month.csv")) == len(lesson.routes_in(7))
    before = {file: file.read_bytes() for file in folder.iterdir()}
    (tmp_path / "empty.csv").touch()
    for file in "absent.csv", "empty.csv":
        for cell in "save", "report", "save":
            with pytest.raises((ValueError, FileNotFoundError), match=file):
                learner(cell, my_file=str(tmp_path / file), my_later_file=lesson.routes_in(9))
    assert list(tmp_path.glob("audits/*")) == [folder]
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
