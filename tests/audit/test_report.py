"""The report as its reader meets it."""

import re
from dataclasses import replace
from html import unescape

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeanslib as km
from kmeansaudit.present import highlights, numbers, page, profiles, wording

NASTY = ["<script>alert(1)</script>", "=SUM(A1)", r"$\x$", "@cmd", "東京"]


@pytest.fixture(scope="module")
def nasty():
    table = km.datasets.warehouses().sites.set_axis(NASTY, axis=1).astype(float)
    table["=SUM(A1)"] -= 10
    table.index = [*NASTY, *table.index[5:]]
    table.iloc[:5, 0] = None
    report = km.audit(table)
    return report.rename(dict(zip(report.names, NASTY, strict=False)))


def test_names_stay_text_in_the_page_and_the_notebook(nasty, tmp_path):
    nasty.save(tmp_path / "audit.html")
    page = (tmp_path / "audit.html").read_text("utf-8")
    for html in (page, nasty._repr_html_()):
        assert "<script" not in html and "&lt;script&gt;alert(1)" in html
        assert "&amp;lt;" not in html and "東京" in html
    assert r"$\x$" not in nasty._repr_html_()
    assert "<svg" in page and "://" not in page


def text_of(report):
    html = page.render(report, "page.html").partition("<body")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def with_evidence(report, **changes):
    return replace(report, evidence=replace(report.evidence, **changes))


@pytest.fixture(scope="module")
def customers(tmp_path_factory):
    """Simulated: a quarter spend three times as much and reply three times as often."""
    rng, big = np.random.default_rng(0), np.arange(400) < 100
    table = pd.DataFrame(
        {
            "name": [f"Smith, {n}" for n in range(400)],
            "spend": [f"£{v:,.2f}" for v in np.where(big, 3000, 1000) + rng.normal(0, 50, 400)],
            "returns": [f"{v:.1f}%" for v in np.where(big, 7, 3) + rng.normal(0, 0.2, 400)],
            "replied": (np.arange(400) % 5 < np.where(big, 3, 1)).astype(int),
            "المنطقة": rng.choice(["North", "South", "East"], 400),
            "joined": pd.Timestamp("2020-01-01") + pd.to_timedelta(np.where(big, 0, 366), "D"),
        }
    )
    table["joined"] += pd.to_timedelta(np.arange(400) % 9, "D")
    path = tmp_path_factory.mktemp("customers") / "customers.csv"
    path.write_text("March figures\n" + table.to_csv(index=False), "utf-8")
    report = km.audit(path, ["spend", "returns"])
    return report.rename({report.names[report.labels[0]]: "Big"})


def test_the_page_runs_from_the_verdict_to_the_method(customers):
    text = text_of(customers)
    order = ["2 separate groups", "line 1 (March figures)", "The segments", "Can you act", "Method"]
    assert sorted(order, key=text.index) == order
    assert text.index("km.audit") > text.index("Method")
    assert repr(customers).splitlines()[1] == "Skipped as a title: line 1 (March figures)."


def test_the_owner_is_told_who_spends_and_who_replies(customers):
    text = text_of(customers)
    assert "“Big” has 25% of the rows, but 50% of the total of “spend”." in text
    assert re.search("“replied” is “1” for 60% of “Big” and 20% of .*: 3.0 times as often", text)
    assert "descriptions, not causes" in text


def test_other_columns_are_profiled_but_names_are_not(customers):
    found = {profile.name: profile for profile in profiles.described(customers)}
    big = customers.names.index("Big")
    assert set(found) == {"joined", "replied", "المنطقة"}
    assert found["joined"].write(found["joined"].medians[big]) == "2020-01-05"
    assert found["المنطقة"].rates.sum(axis=1) == pytest.approx(1)


def test_numbers_keep_their_units(customers):
    assert re.search(r"spend £[23],\d{3} ", text_of(customers))
    assert re.search(r"returns (7|6\.9)\S*% ", text_of(customers))


def test_columns_of_noise_give_no_highlights(report):
    lines, rng = [], np.random.default_rng(0)
    for rate in np.tile([0.03, 0.2, 0.5], 10):
        noise = report.table.assign(flag=rng.random(120) < rate, spend=rng.lognormal(0, 2, 120))
        unused = [
            replace(report.decisions[0], name=name, used=False, role=role)
            for name, role in [("flag", "category"), ("spend", "amount")]
        ]
        reading = replace(report.reading, cells=noise)
        noisy = replace(report, table=noise, reading=reading, decisions=tuple(unused))
        lines += highlights.highlights(noisy, profiles.described(noisy))
    assert lines == []


def test_each_verdict_has_its_own_words_and_none_denies_groups(report):
    kinds = ["groups", "overlapping", "partial", "banding", "none"]
    reports = [with_evidence(report, verdict=kind) for kind in kinds]
    assert len(set(map(wording.headline, reports))) == len(set(map(wording.meaning, reports))) == 5
    assert not any("natural" in text_of(each) for each in reports)


def test_not_yet_says_what_would_settle_each_doubt(report):
    report = with_evidence(report, close_calls=())
    assert "Not yet" not in text_of(report)
    doubted = with_evidence(report, verdict="partial", suggested=2)
    text = text_of(replace(doubted, stability=np.array([0.746, 0.9, 0.9])))
    assert "Not yet" in text and text.count("To settle it") == 2
    assert "counterpart by 74%. Under 75%" in text and "Audit again with 2" in text


def test_a_close_call_is_among_the_first_lines_and_holds_action_back(report):
    close = with_evidence(report, close_calls=("The seed can decide.",))
    assert "The seed can decide." in repr(close) and wording.action(close)[0] == "Not yet."


def test_a_typing_error_has_no_share_of_a_total(sites):
    sites.iloc[0, 0] = 10**8
    report = km.audit(sites)
    assert profiles.clustered(report)[0].shares[:-1].max() < 0.7


def test_only_values_that_add_up_get_a_share_of_their_total(sites):
    rng = np.random.default_rng(0)
    even, tailed = rng.uniform(20, 90, 120), rng.lognormal(3, 1.5, 120)
    adding = {"Revenue": even, "ordersPerDay": even, "Frozen": tailed}
    others = dict.fromkeys(["on_time_pct", "Sales %", "cost_per_order", "age", "Temperatur"], even)
    others |= {"unit price": tailed, "defects": tailed / tailed.max()}
    report = km.audit(sites.assign(**adding, **others), list(sites))
    shared = {p.name: p.shares is not None for p in profiles.described(report)}
    assert shared == dict.fromkeys(adding, True) | dict.fromkeys(others, False)


@pytest.mark.browser
def test_bars_show_without_the_style_sheet_which_an_untrusted_notebook_loses(customers, browser):
    html = re.sub(r"(?s)<style>.*?</style>|--own:[^;\"]*", "", customers._repr_html_())
    tab = browser.new_page()
    tab.set_content(html.replace("<details>", "<details open>"))
    seen = """bars => bars.map(bar => bar.offsetHeight > 0 && bar.parentNode.offsetWidth > 0
        && getComputedStyle(bar).backgroundColor != 'rgba(0, 0, 0, 0)')"""
    bars = tab.locator(".track i, .stack span").evaluate_all(seen)
    tab.close()
    assert len(bars) > 20 and all(bars)


def test_fifty_even_segments_each_get_a_chart_and_none_is_tiny():
    centres = 30 * np.indices((10, 5)).reshape(2, 50).T
    X = np.random.default_rng(0).normal(centres.repeat(8 + np.arange(50) % 3, axis=0))
    report = km.audit(pd.DataFrame(X, columns=["spend", "visits"]), ["spend", "visits"], k=50)
    assert page.render(report, "page.html").count('class="card"') == 50
    assert not wording.is_tiny(report).any()
    assert "at least 50" in wording.headline(with_evidence(report, verdict="groups", given=False))


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e6, 1e6), st.floats(1e-4, 1e4), st.sampled_from(["", "£", "%", "kr"]))
def test_medians_that_differ_are_written_differently(start, step, unit):
    values = [start, start + step, start + 2 * step]
    assert len(set(map(numbers.writer(values, unit), values))) == 3


def test_names_keep_their_edges_and_their_direction(report):
    renamed = report.rename(dict(zip(report.names, ["عملاء 1", "a, b", "东京"], strict=True)))
    html = page.render(replace(renamed, stability=np.zeros(3)), "page.html")
    assert "“<bdi>عملاء 1</bdi>”, “a, b” and “东京”" in html
    assert "The name of segment 3 is 东京." in renamed.picture().alt


@pytest.mark.parametrize("columns", [["staff"], ["staff", "backlog_hours"]])
def test_narrow_tables_get_a_picture(sites, columns):
    report = km.audit(sites, columns, k=2)
    assert "staff" in report.picture().alt and "“staff”, from" in text_of(report)


def test_the_notebook_view_is_repeatable(sites, report):
    assert km.audit(sites)._repr_html_() == report._repr_html_()


def test_rows_that_are_all_alike_still_get_a_page(sites):
    text = text_of(km.audit(sites.assign(a=1.0, b=2.0, c=3.0), ["a", "b", "c"]))
    assert "No evidence of clusters" in text and not re.search(r"\bnan\b", text)


@pytest.mark.browser
def test_nothing_is_hidden_on_a_phone(customers, browser, tmp_path):
    long = customers.rename({"Big": "Customers_who_spend_a_great_deal_and_reply_often"})
    long.save(path := tmp_path / "audit.html")
    tab = browser.new_page(viewport={"width": 340, "height": 700})
    tab.goto(path.as_uri())
    assert tab.evaluate("document.documentElement.scrollWidth") == 340
    tab.close()


def test_any_kind_of_column_can_stand_beside_the_amounts(sites, tmp_path):
    n = np.arange(120)
    days = pd.date_range("2024-01-01", periods=120, tz="Europe/London")
    table = sites.assign(
        yes=n % 2 == 0,
        maybe=pd.array([True, False, None] * 40),
        gappy=pd.array([*n[:60] ** 2, *[None] * 60], "Int64"),
        kind=pd.Categorical(["a", "b", None] * 40),
        band=pd.cut(n, 3),
        lists=[[1], [2]] * 60,
        mixed=[1, "x", 2.5] * 40,
        endless=[np.inf, *n[1:] ** 0.5],
        zoned=days,
        month=days.tz_localize(None).to_period("M"),
        wait=pd.to_timedelta(n, "h"),
        empty=None,
    )
    report = km.audit(table, list(sites))
    report.save(tmp_path / "segments.csv")
    assert {"yes", "maybe", "gappy", "kind", "band", "zoned"} <= {
        profile.name for profile in profiles.described(report)
    }
    assert not re.search(r"\b(nan|inf)\b", page.render(report, "page.html"))
