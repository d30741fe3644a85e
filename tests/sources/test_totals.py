"""Totals are left out wherever they stand, and rows that only resemble them are not."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, estimates, excluded, results
from hypothesis import given
from hypothesis import strategies as st
from small_table import HEADER, LINE, ROWS, X, Y, assert_line, csv, stored

from reportgen import DataError
from reportgen.sources import delimited

PARTS = [ROWS[:2], ROWS[2:11], ROWS[11:20], ROWS[20:]]


def summary(label, rows, how=np.sum, digits=4):
    return [label, *(round(float(how([row[i] for row in rows])), digits) for i in (1, 2))]


def below(label, **how):
    return [r for n, p in enumerate(PARTS) for r in [*p, summary(label.format(n), p, **how)]]


LAYOUTS = {
    "below each group": (below("Total"), 4),
    "as a pivot table": ([*below("Area {} Total"), summary("Grand Total", ROWS)], 5),
    "named after the word": (below("Total area {}"), 4),
    "rounded": (below("Subtotal", digits=0), 4),
    "in Chinese": ([*below("小计"), summary("合计", ROWS)], 5),
    "averages": (below("Area {} Average", how=np.mean, digits=1), 4),
    "above each group": ([r for p in PARTS for r in [summary("Total", p), *p]], 4),
    "gathered at the end": (ROWS + [summary(f"Total {n}", p) for n, p in enumerate(PARTS)], 4),
    "of more than is listed": ([*ROWS[:9], ["Total: account", 5000, 9000.5], *ROWS[9:]], 1),
    "of rates": ([*ROWS, summary("Total", ROWS, np.median)], 1),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_labelled_totals_are_counted_and_left_out(name, tmp_path):
    rows, totals = LAYOUTS[name]
    assert_line(stored([HEADER, *rows], "csv", tmp_path), totals)


@pytest.mark.parametrize("kind", ["xlsx", "parquet", "frame"])
def test_in_every_source(kind, tmp_path):
    assert_line(stored([HEADER, *LAYOUTS["as a pivot table"][0]], kind, tmp_path), 5)


def test_across_chunks(saved, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", 120)
    assert_line(saved(csv([HEADER, *below("Total")])), 4)


def test_a_label_in_a_column_of_figures(saved):
    rows = [["Total", row[2]] if row[0] == "Total" else row[1:] for row in below("Total")]
    assert_line(saved(csv([["x", "y"], *rows])), 4)


def test_a_total_is_no_level_of_the_column_that_labels_it(saved):
    rows = [[row[0] if row[0] == "Total" else "ab"[row[1] % 2], *row[1:]] for row in below("Total")]
    found = results(saved(csv([HEADER, *rows])), "y ~ x + name")
    assert estimates(found["models"]["m1"], "term") == ["(Intercept)", "x", "nameb"]


@pytest.mark.parametrize(
    "labels",
    [
        {12: "Total"},
        {29: "Total Wine"},
        dict.fromkeys(range(0, 30, 3), "Average"),
        dict.fromkeys(range(1, 30, 2), "Total knee")
        | dict.fromkeys(range(0, 30, 6), "Subtotal knee"),
    ],
)
def test_a_name_with_such_a_word_is_data(labels, saved):
    assert_line(
        saved(csv([HEADER, *([labels.get(i, n), x, y] for i, (n, x, y) in enumerate(ROWS))]))
    )


def test_a_last_row_in_doubt_is_settled_by_the_option(saved):
    firm = saved(csv([HEADER, *ROWS[1:], ["Total", *ROWS[0][1:]]]), "firm.csv")
    sales = saved(csv([HEADER, *ROWS, ["Total sales", 400, 2000]]), "sales.csv")
    for path in (firm, sales):
        with pytest.raises(DataError, match=r"labelled like a total.*data\.totals"):
            results(path, "y ~ x")
    assert_line(firm, source={"totals": []})
    assert_line(sales, 1, source={"totals": ["total *"]})


@pytest.mark.parametrize("digits", [4, 0])
@pytest.mark.parametrize("order", [1, -1])
def test_subtotals_under_other_names_stop_the_run_until_they_are_listed(digits, order, saved):
    rows = [
        r
        for n, p in enumerate(PARTS)
        for r in [*p, summary(f"Area {n}", p, digits=digits)][::order]
    ]
    path = saved(csv([HEADER, *rows]))
    with pytest.raises(DataError, match=r"subtotals.*data\.totals"):
        results(path, "y ~ x")
    assert_line(path, 4, source={"totals": ["Area *"]})


def test_totals_that_the_config_names_are_left_to_it(saved):
    path = saved(csv([HEADER, *below("Total")]))
    assert excluded(assert_line(path, where="name != 'Total'")) == {"where": 4}
    assert excluded(assert_line(path, exclude=dict.fromkeys([3, 13, 23, 34], "a sum"))) == {
        "exclude": 4
    }
    assert results(path, "y ~ x", where="name == 'Total'")["data"]["rows_used"] == 4


def test_a_total_among_rows_to_predict_is_not_predicted(saved):
    new = saved("name,x\na,10\nb,20\nc,25\nTotal,55\n", "new.csv")
    found = results(pd.DataFrame({"x": X, "y": Y}), "y ~ x", predict=new)["predictions"]
    assert [row["fit"] for row in found] == close([LINE[0] + LINE[1] * x for x in (10, 20, 25)])


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([10, 20, 30, 60], [100.2, 199.7, 301.4, 601.0]),
        (2 ** np.arange(12), 3 * 2 ** np.arange(12)),
        ([100, 200, 300] * 6, np.arange(18) ** 2),
    ],
)
def test_rows_that_happen_to_be_near_a_sum_are_data(x, y):
    assert excluded(results(pd.DataFrame({"x": x, "y": y}), "y ~ x")) == {}


@given(st.integers(0, 10_000))
def test_random_counts_lose_no_row(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": rng.poisson(4, 25), "y": rng.poisson(rng.uniform(1, 200), 25)})
    assert excluded(results(frame, "y ~ x")) == {}


@given(st.integers(0, 10_000), st.sampled_from(["ALL", "Total", "Average", "Total hip"]))
def test_a_level_that_is_spelled_like_a_total_loses_no_row(seed, level):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"t": range(60), "x": rng.poisson(2, 60), "y": rng.lognormal(size=60)})
    frame["kind"] = rng.choice([level, "AML", "CML"], 60)
    assert excluded(results(frame, "y ~ x + t")) == {}


@pytest.mark.parametrize(
    "rows",
    [[*ROWS[:9], summary("North", ROWS[:9]), *ROWS[9:]], [["All regions", 5000, 9000], *ROWS]],
)
def test_one_such_row_is_enough_to_stop_the_run(rows, saved):
    with pytest.raises(DataError, match=r"data\.totals"):
        results(saved(csv([HEADER, *rows])), "y ~ x")


@pytest.mark.parametrize(
    "last",
    [
        ["Company", round(X.sum(), -1) + 10, round(Y.sum(), -2)],
        summary("Selected", ROWS[::3]),
        summary("Chain", ROWS * 3),
        summary("Typical", ROWS, np.mean, digits=1),
        summary("", ROWS, np.mean, digits=12),
        ["Company", round(X.mean(), 1), round(Y.sum(), -2)],
    ],
    ids=["rounded", "of some rows", "of more rows", "means", "unlabelled means", "mixed"],
)
def test_a_last_row_like_a_summary_stops_the_run_until_it_is_settled(last, saved, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", 150)
    path = saved(csv([HEADER, *ROWS, last]))
    with pytest.raises(DataError, match=r"row 31 ends the table.*data\.totals"):
        results(path, "y ~ x")
    assert_line(path, exclude={31: "a summary"})
    assert results(path, "y ~ x", source={"totals": []})["data"]["rows_used"] == 31


@pytest.mark.parametrize("last", [["s30", 200, 400], ["Giant", 30, 900], ["Middling", 25, 50.5]])
def test_a_last_row_that_is_merely_large_or_central_is_data(last, saved):
    assert results(saved(csv([HEADER, *ROWS, last])), "y ~ x")["data"]["rows_used"] == 31
