"""Text files as people save them."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeansaudit.read import sheets, tables
from kmeansaudit.read.reading import Reading
from kmeansaudit.read.tables import read_file, read_table

HEADER = "site,orders,cost\n"
ROWS = "Leeds,1250,10.5\nTotnes,980,7.25\nHull,413,3.125\n"
CLEAN = {
    "site": ["Leeds", "Totnes", "Hull"],
    "orders": [1250, 980, 413],
    "cost": [10.5, 7.25, 3.125],
}
PLAIN = HEADER + ROWS


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, **options):
        path = tmp_path / "sites.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return write_and_read


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        "sep=;\n" + PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " , "),
        PLAIN.replace("\n", ",\n,,,\n"),
        "".join(f",{line}\n" for line in PLAIN.splitlines()),
    ],
)
def test_harmless_differences_need_no_note(read, content):
    table = read(content)
    assert (table.to_dict("list"), table.attrs["notes"]) == (CLEAN, [])


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("Sites, 2024\n\n" + PLAIN, "Line 1 was skipped as a title"),
        ("Rows,3\n" + PLAIN, "Line 1 was skipped as a title"),
        (",Amounts,\n" + PLAIN, "Line 1 was skipped as a title"),
        (HEADER + ",(a day),£\n" + ROWS, "Line 2 was skipped as units"),
        (HEADER + ",-,-\n" + ROWS, "Line 2 was skipped as units"),
        (PLAIN.replace("Hull", HEADER + "Hull"), "Line 4 was skipped as a repeated header"),
        (PLAIN + "\nProvisional,,\n", "Line 6 was skipped as a note"),
        (PLAIN + "Source: accounts, 2024\n", "Line 5 was skipped as a note"),
        (PLAIN + "Total,2643,20.875\n", "Line 5 was skipped as a total"),
        (HEADER + ",2023,2024\n" + ROWS, "Line 2 was skipped as a row of years"),
        (PLAIN + "TOTAL:,2643,\nProvisional,,\n", "Line 6 was skipped as a note"),
        (
            HEADER
            + "North total,2230,17.75\n"
            + ROWS.replace("Hull", "East total,413,3.125\nHull"),
            "Line 5 was skipped as a total",
        ),
        (PLAIN + "Total,2643\n", "Line 5 was skipped as a total"),
        (PLAIN + "Total,2644,6.96\n", "Line 5 was skipped as a total"),
        (PLAIN + ",2643,20.875\n", "Line 5 was skipped as a total"),
        (PLAIN + "Cyfanswm,2643,20.875\n", "Line 5 was skipped as a total"),
        (PLAIN + "Total,2643,20.875\nAverage,881,6.958\n", "Line 6 was skipped as a statistic"),
        (HEADER + "All,2643,20.875\n" + ROWS, "Line 2 was skipped as a total"),
        (
            PLAIN.replace("Hull", "Subtotal,2230,17.75\nHull") + "Subtotal,413,3.125\n,2643,20.875",
            "Line 7 was skipped as a total",
        ),
    ],
)
def test_what_is_skipped_is_noted(read, content, note):
    table = read(content)
    assert table.to_dict("list") == CLEAN
    assert note in "\n".join(table.attrs["notes"])


@pytest.mark.parametrize("row", ["Total,500,4.5", "Luton,,", "Mean Street,12,1.5"])
def test_a_last_site_is_kept(read, row):
    assert read(PLAIN + row)["site"].tolist() == [*CLEAN["site"], row.split(",")[0]]


def test_total_may_stand_among_the_years(read):
    table = read("year,orders\n2021,15\n2022,27\n2023,31\nTotal,73")
    assert table.to_dict("list") == {"year": [2021, 2022, 2023], "orders": [15, 27, 31]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (HEADER, "no data"),
        (ROWS, "Line 1 looks like data.*header="),
        (PLAIN + "Total,2700,22\n", "Line 5 looks like a total"),
        (PLAIN + "Luton,1,200,3.5\n", "Line 5 has 4 cells"),
        (PLAIN + "Luton,12\n", "Line 5 has 2 cells"),
        (PLAIN + '"Luton,1,2\nDerby,3,4\n', "Line 5 has a quotation mark"),
        ("Title\n\n" + PLAIN + '"A\nB",1,2\nLuton,tbc,2\n', "Line 9 has 'tbc' for `orders`"),
        ("site;cost\nLeeds;1.234\nHull;2.500\n", "Line 2 has '1.234'.*decimal="),
        (PLAIN.replace("Hull", "Málaga").encode("cp1252"), 'CSV UTF-8.*encoding="cp1252"'),
        (PLAIN.encode("utf-16-le"), "NUL"),
    ],
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_each_way_out_works(read):
    assert read("site;cost\nLeeds;1.234", decimal=",")["cost"].tolist() == [1234]
    assert read("site,cost\nMálaga,€5".encode("cp1252"), encoding="cp1252").iloc[0, 0] == "Málaga"
    assert read("bay,n\n1,5\n2,6\n2b,7", text=["bay"])["bay"].tolist() == ["1", "2", "2b"]
    assert list(read("site,10,50\nLeeds,1,2", header=1)) == ["site", "10", "50"]


def test_the_rest_of_the_file_settles_an_ambiguous_column(read):
    assert read("a;b\n1.234;0,5")["a"].tolist() == [1234]
    assert read("a;b\n1.234;0.5")["a"].tolist() == [1.234]
    assert read('a,b\n1.234,"1,234"').iloc[0].tolist() == [1.234, 1234]


def test_names(read):
    assert list(read(",x,x\n0,5,6\n1,7,8")) == ["column 1", "x", "x (column 3)"]
    assert list(read("site,2023,2024\nLeeds,5,6")) == ["site", "2023", "2024"]
    assert read("x\n1.5\n2.5").to_dict("list") == {"x": [1.5, 2.5]}


def test_dates_and_missing_values(read):
    table = read("iso,local,due_date,region,n\n2024-02-01,01/02/2024,45323,NA,NA\n,,,EU,1")
    assert table.iloc[0, :4].tolist() == [pd.Timestamp(2024, 2, 1), "01/02/2024", "45323", "NA"]
    assert table["n"].isna().tolist() == [True, False]


@pytest.mark.parametrize(("module", "limit"), [(tables, "MAX_BYTES"), (sheets, "MAX_CELLS")])
def test_size_limits(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(ValueError, match="limit of 10 "):
        read(PLAIN)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    cents=st.lists(st.tuples(*[st.integers(-(10**9), 10**9)] * 2), min_size=1, max_size=12),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), (" ", ",")]),
    money=st.sampled_from(["{}", "£{}", "{} €"]),
    negative=st.sampled_from(["-{}", "−{}", "({})"]),
    title=st.sampled_from([[], [["Sites, north; draft"], []]]),
    total=st.booleans(),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_table_in_any_style_reads_back(
    tmp_path_factory, cents, separator, marks, money, negative, title, total, quoting
):
    def write(amount):
        digits = f"{abs(amount) / 100:,.2f}".translate({44: marks[0], 46: marks[1]})
        return (negative if amount < 0 else "{}").format(money.format(digits))

    cents = [(123457, 765431), *cents]
    rows = [[f"Site {n}, UK", *map(write, row)] for n, row in enumerate(cents)]
    totals = [["Total", *map(write, np.sum(cents, axis=0))]] * total
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, quoting=quoting)
    writer.writerows([*title, ["site", "cost", "sales"], *rows, *totals])
    path = tmp_path_factory.getbasetemp() / "styled.csv"
    path.write_bytes(stream.getvalue().encode())
    assert (
        read_table(path)[["cost", "sales"]].to_numpy().tolist() == (np.array(cents) / 100).tolist()
    )


def sixty_sites(seed):
    amounts = np.random.default_rng(seed).lognormal(4, 0.5, (60, 2)).round(1)
    return pd.DataFrame(amounts, [f"Site {n}" for n in range(60)], ["orders", "cost"])


@pytest.mark.parametrize("blank", ["", "\n", ",,\n"])
@pytest.mark.parametrize(
    "kinds", [["mean", "median", "min", "max", "std"], ["max", "mean", "sum", "count"], ["std"]]
)
def test_statistics_at_the_foot_are_skipped_in_any_language(read, blank, kinds):
    for seed in range(5):
        sites = sixty_sites(seed)
        foot = sites.agg(kinds).round(2).set_axis(list("甲乙丙丁戊")[: len(kinds)])
        table = read(sites.to_csv() + blank + foot.to_csv(header=False))
        assert len(table) == 60 and "(甲)" in table.attrs["alerts"][0]


@pytest.mark.parametrize("rows", [3, 13, 80])
def test_named_statistics_are_skipped_however_coarse_and_in_any_order(read, rows):
    rng = np.random.default_rng(0)
    names = {"mean": "Average", "median": "Median", "min": "Min", "max": "Max", "std": "Stdev"}
    for values in [np.ones(rows), *rng.integers(1, 6, (5, rows)), *rng.random((5, rows)) / 20]:
        sites = pd.DataFrame({"score": values}, [f"Site {n}" for n in range(rows)])
        foot = sites.agg(list(rng.permutation(list(names)))).round(2).rename(names)
        assert len(read(sites.to_csv() + foot.to_csv(header=False))) == rows


def test_an_empty_cell_in_a_table_of_one_column_sets_no_rows_apart(read):
    table = read("visits\n" + "\n".join("3141522653524") + "\n\n3\n2\n1\n")
    assert table["visits"].count() == 16 and table.attrs["alerts"] == []
    assert Reading.of(pd.DataFrame({"visits": [*table["visits"], None, 2, 4]})).alerts == ()


def test_an_unexplained_row_under_a_blank_one_is_kept_with_an_alert(read):
    table = read(sixty_sites(0).to_csv() + "\nTarget,70,65\n")
    assert len(table) == 61 and table.attrs["alerts"][0].endswith(": line 63 (Target).")


def test_a_dataframes_summary_rows_are_kept_with_an_alert():
    sites = sixty_sites(0)
    assert Reading.of(sites).alerts == ()
    reading = Reading.of(pd.concat([sites, sites.agg(["sum", "mean"])]))
    assert len(reading.table) == 62 and "row 61 (sum), row 62 (mean)" in reading.alerts[0]


@pytest.mark.parametrize("name", ["# {}", "*{}", "Source: {}", "Shop {} on the High Street"])
@pytest.mark.parametrize("first", [0, 12])
def test_a_row_with_amounts_is_no_note(read, name, first):
    rows = [f"{name.format(n) if n >= first else 'Leeds'},{n * n % 17}," for n in range(60)]
    table = read("\n".join(["store,orders,comment", "Hull,3,new", *rows]))
    assert len(table) == 61 and table.attrs["alerts"] == []


def test_a_byte_order_mark_is_never_part_of_a_name(read):
    assert read("\ufeff" + PLAIN, encoding="utf-8").to_dict("list") == CLEAN


def test_numbering_is_text_and_amounts_with_ragged_zeros_are_not(read):
    keys = [f"1.{n}" for n in range(1, 12)]
    assert read("\n".join(["key", *keys]))["key"].tolist() == keys
    assert read("cost\n1.1\n1.10\n7.25")["cost"].tolist() == [1.1, 1.1, 7.25]


def test_reading_stops_at_the_limit(tmp_path):
    (path := tmp_path / "long.csv").write_text(HEADER + ROWS * 100 + '"never reached')
    with pytest.raises(ValueError, match="limit of 50 rows"):
        read_file(path, 50)
