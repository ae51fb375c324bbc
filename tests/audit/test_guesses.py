"""A guess may not decide the verdict, and what the user states always wins."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeanslib as km
from kmeansaudit.analyse import second_reading
from kmeansaudit.choose.codes import Codes, find_codes
from kmeansaudit.choose.columns import decide
from kmeansaudit.choose.stated import Stated
from tests.audit.tables import cloud, groups

rng = np.random.default_rng(0)
HEADINGS = ["uid", "Nº cliente", "顧客", "wage", "price_index", "last_visit"]
HOURS = rng.normal(40, 4, 200).round(1)
PAY = rng.permutation(rng.normal(np.repeat([39_000, 46_000], 100), 400).round())
KEYS = rng.permutation(np.repeat([100_000, 900_000], 100) + rng.choice(50_000, 200, replace=False))


def decided(values, heading="x", **stated):
    return decide(cloud(**{heading: values}), Stated(**stated))[-1]


def coded(values, *codes, every=6):
    values = np.array(values, float)
    values[::every] = np.resize(codes, len(values[::every]))
    return values


def advice(error):
    """The arguments that a message tells the user to pass."""
    return [eval(f"dict({call})") for call in re.findall(r"pass (\w+=\{.*?\})", str(error.value))]


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_heading_does_not_decide_what_is_certain_or_in_doubt(heading):
    issued = decided(rng.permutation(np.r_[1000:1100, 90_000:90_100]), heading)
    assert (issued.role, issued.doubts) == ("identifier", ())
    timed = decided(np.repeat([44_000, 45_500], 100) + rng.integers(0, 10**5, 200) / 1440, heading)
    assert (timed.role, timed.doubts) == ("date", ())
    for values in (KEYS, PAY):
        assert [doubt.weighty for doubt in decided(values, heading).doubts] == [True]
    rounded = decided(PAY.round(-2), heading)
    assert rounded.used and not rounded.doubts


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from([3, 30, 700, 9000, 250_000]), st.integers(0, 4))
def test_ordinary_amounts_raise_no_doubt(seed, size, shape):
    rng = np.random.default_rng(seed)
    values = [
        rng.normal(size, size / 5, 200),
        rng.lognormal(np.log(size), 1, 200),
        rng.normal(0, size, 200),
        rng.normal(np.repeat([size, 3 * size], 100), size / 6) + 20,
        rng.gamma(0.7, size, 200) + 15,
    ][shape].round()
    decision = decided(values)
    assert decision.used and not decision.doubts and not decision.placeholders


@pytest.mark.parametrize("mean", [11, 38, 700])
def test_a_tail_of_real_negatives_is_seldom_taken_for_codes(mean):
    columns = np.random.default_rng(0).normal(mean, mean / 2, (400, 200)).round()
    assert np.mean([any(find_codes(column)) for column in columns]) < 0.02


def test_identifiers_in_batches_are_questioned_until_the_user_says():
    table = cloud(**{"Nº cliente": KEYS})
    with pytest.raises(ValueError, match=r"(?s)`Nº cliente`.*columns=\['cost', 'delay'\]"):
        km.audit(table)
    report = km.audit(table, row_names="Nº cliente")
    assert report.k == 1 and report.rows["name"][0] == f"Nº cliente {KEYS[0]}"


def test_wages_that_could_be_dates_are_questioned_and_never_dropped():
    with pytest.raises(ValueError, match="`Lohn`.*is a date"):
        km.audit(cloud(Lohn=PAY))
    assert km.audit(cloud(Lohn=PAY), ["cost", "delay", "Lohn"]).k == 2


def test_a_guess_that_changes_nothing_is_said_and_not_asked():
    table = groups((0, 0), (30, 30), rows=100).assign(Lohn=np.sort(PAY))
    report = km.audit(table)
    assert report.k == 2 and "Lohn" in report.columns
    assert "“Lohn” each number is an amount" in report.assumptions[0]


def test_only_the_doubt_that_matters_is_named():
    table = cloud(Lohn=PAY, bonus=rng.normal(42_000, 900, 200))
    with pytest.raises(ValueError, match="`Lohn`") as error:
        km.audit(table)
    assert "`bonus`" not in str(error.value)


def test_a_large_table_is_questioned_on_a_sample(monkeypatch):
    monkeypatch.setattr(second_reading, "SAMPLE", 150)
    with pytest.raises(ValueError, match="`Lohn`"):
        km.audit(cloud(Lohn=PAY))


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (coded(HOURS, -9), Codes(sure=(-9,))),
        (coded(HOURS, -8, -9), Codes(sure=(-9, -8))),
        (coded(HOURS, -1, -7, 998, 999), Codes(sure=(-7, -1, 998, 999))),
        (coded(HOURS, 999.9), Codes(sure=(999.9,))),
        (coded(HOURS, 99, every=200), Codes(sure=(99,))),
        (coded(HOURS, 98, 99), Codes(likely=(98, 99))),
        (coded(rng.poisson(3, 200), -9), Codes(likely=(-9,))),
        (coded(rng.integers(1, 6, 200), 99), Codes(sure=(99,))),
        (coded(rng.integers(1, 6, 200), 9), Codes(possible=(9,))),
        (coded(HOURS, 0), Codes(possible=(0,))),
        (coded(HOURS, -18), Codes(possible=(-18,))),
        (coded(rng.exponential(50, 200), 0, every=2), Codes()),
        (rng.choice([199, 499, 999, 9999], 200), Codes()),
        (rng.normal(3, 2, 200).round(), Codes()),
    ],
)
def test_codes_for_unknown_are_found_by_their_values(values, expected):
    assert find_codes(np.asarray(values, float)) == expected


def test_two_codes_make_no_more_groups_than_one():
    report = km.audit(cloud(hours=coded(HOURS, -8, -9)))
    assert report.k == 1 and np.flatnonzero(report.labels < 0).tolist() == list(range(0, 200, 6))


def test_a_heap_is_questioned_and_both_pieces_of_advice_work():
    table = cloud(hours=coded(HOURS, 0, every=4))
    with pytest.raises(ValueError, match="`hours`.*0 means unknown") as error:
        km.audit(table)
    assert [km.audit(table, **stated).k for stated in advice(error)] == [2, 1]


def test_freezers_are_a_segment_when_their_column_is_named():
    degrees = np.r_[[-18] * 48, rng.normal(4, 1, 76), rng.normal(21, 1.5, 76)].round(1)
    report = km.audit(cloud(degrees=degrees), ["degrees"])
    assert report.sizes.tolist() == [48, 76, 76]


def test_stated_codes_win_now_and_in_later_rows():
    table = groups((20, 0), (40, 30))
    table.loc[0, "cost"], table.loc[1, "delay"] = -999, 31.5
    report = km.audit(table, missing=[31.5], k=2)
    assert np.flatnonzero(report.labels < 0).tolist() == [1]
    later = report.assign(pd.DataFrame({"cost": [9999, 31.5], "delay": [0, 0]}))
    assert later["label"].tolist() == [1, -1] and "31.5, read as unknown" in later["note"][1]


def test_one_cloud_across_longitude_180_is_one_cloud(tmp_path):
    east = rng.normal(180, 3, 200)
    report = km.audit(cloud(経度=(east + 180) % 360 - 180))
    assert report.k == 1 and "wrap round every 360" in report.assumptions[0]
    report.save(tmp_path / "audit.json")
    later = cloud(経度=np.resize([179.5, -179.5, -999, 0], 200))[:4]
    placed = km.load_audit(tmp_path / "audit.json").assign(later)
    assert placed["label"].tolist() == [0, 0, -1, 0]
    assert placed["out_of_range"].tolist() == [False, False, False, True]


def test_hours_round_midnight_are_questioned():
    table = cloud(Uhrzeit=rng.normal(0, 1.5, 200) % 24)
    with pytest.raises(ValueError, match="`Uhrzeit`") as error:
        km.audit(table)
    assert [km.audit(table, **stated).k for stated in advice(error)] == [2, 1]


def test_two_groups_that_merely_lie_between_0_and_24_are_no_clock():
    hours = np.r_[0, 23.5, rng.normal(np.resize([3, 20], 198), 1.2).clip(0, 24)].round(1)
    assert not decided(hours).doubts


def test_a_refund_neither_stops_nor_refuses_a_log():
    spend = coded(rng.lognormal(5, 1.5, 200), -35.5, every=200)
    assert decided(spend).offset and decided(spend - 50, log=["x"]).offset
    assert decided(spend, log=[]).offset is None
