"""Lags, estimated settings, absorbed categories and counted rows, as properties of whole runs."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from helpers import (
    ROOT,
    assert_same,
    close,
    estimates,
    excluded,
    leaves,
    model,
    prose,
    results,
    simulated,
    write_job,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from scipy.signal import lfilter

import reportgen
from reportgen.analysis.pipeline import analyse, read
from reportgen.blocks.local import LocalEngine
from reportgen.publish.request import job_of, on_engine

PANEL = pd.read_csv(ROOT / "tests" / "reference" / "panel.csv").rename_axis("row").reset_index()
IN_ORDER = {"id": "row", "order_by": "week", "panel": "store"}
JOBS = [
    {"models": {"m": "y ~ lag(y) + lag(g, 3) + adstock(tv, 0.7) + month(week)"}, "errors": "hac"},
    {"models": {"m": "y ~ above(x) + ns(z, 2) | store + week"}, "errors": {"cluster": "store"}},
    {
        "models": {"m": "log(y) ~ before + diff(x) + v + offset(z / 50) | store"},
        "derive": {"real": "x / z", "before": "lag(real, 2)"},
        "columns": {"v": {"fill": "median"}},
        "where": "n > 1",
        "holdout": {"last": 4},
        "predict": [{"store": "s8", "week": "2023-02-06", "x": 20, "z": 1}],
    },
    {
        "models": {"m": "x ~ poly(z, 2) + cut(tv, 2) | g"},
        "weights": {"frequency": "n"},
        "errors": "hc3",
    },
]


def statistics(analysis):
    found = analysis.to_dict()
    # Row numbers, and which rows are named as left out, follow the file's order.
    data = {key: found["data"][key] for key in ("columns", "time_step", "filled", "rows_used")}
    for fitted in found["models"].values():
        fitted["influence"]["rows"] = [row | {"row": 0} for row in fitted["influence"]["rows"]]
    plots = leaves(found["charts"].pop("plots")).keys()  # corrected residuals keep fewer digits
    return found | {"provenance": None, "data": data, "plots": len(plots)}


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job["models"]["m"])
@settings(max_examples=2, phases=[Phase.generate])
@given(seed=st.integers(1, 99), block=st.integers(20, 90), spilled=st.booleans())
@pytest.mark.slow
def test_shuffling_and_cutting_the_rows_changes_nothing(job, seed, block, spilled):
    shuffled = PANEL.sample(frac=1, random_state=seed)
    with (
        mock.patch("reportgen.sources.source.PIECE_CELLS", block * 8),
        mock.patch("reportgen.rows.ordering._SORTED_BLOCK_CELLS", block * 10),
        on_engine(job_of(job | IN_ORDER, shuffled, {}), None) as whole,
    ):
        whole = replace(whole, engine=LocalEngine(1, 0 if spilled else 10**9))
        cut = analyse(whole, *read(whole))
    assert_same(statistics(cut), statistics(reportgen.analyze(job | IN_ORDER, PANEL)), 1e-6)


@pytest.mark.xdist_group("cluster")
def test_a_cluster_gives_the_same(cluster, tmp_path):
    job = JOBS[2] | {"errors": {"cluster": ["store", "week"]}}
    for number in range(3):
        PANEL[number::3].to_csv(tmp_path / f"part{number}.csv", index=False)
    data = str(tmp_path / "part*.csv")
    remote = reportgen.analyze(job | IN_ORDER, data, scheduler=cluster.scheduler_address)
    assert_same(statistics(remote), statistics(reportgen.analyze(job | IN_ORDER, data)), 1e-6)


def test_a_counted_row_is_that_many_rows():
    config = {"holdout": {"where": "tv > 2"}, "id": "row"}
    counted = results(PANEL, "y ~ poly(x, 2) + z + g", weights={"frequency": "n"}, **config)
    repeated = results(PANEL.loc[PANEL.index.repeat(PANEL.n)], "y ~ poly(x, 2) + z + g", **config)

    def parts(found):
        fitted, columns = found["models"]["m1"], found["data"]["columns"]
        checks = {k: v for k, v in fitted["checks"].items() if k != "independence"}
        return {
            "fit": [fitted["coefficients"], fitted["fit"], checks["linearity"]["tests"]],
            "columns": [column for column in columns if column["name"] != "n"],
            "correlations": found["data"]["correlations"],
            "histogram": found["charts"]["diagnostics"]["histogram"],
            "score": found["holdout"]["score"] | {"exceptions": None},
            "total": found["holdout"]["total"]["recorded"],
        }

    assert_same(parts(counted), parts(repeated), 1e-7)


def test_counts_weigh_in_a_filled_median_and_in_a_predicted_total():
    table = pd.DataFrame({"x": [1, 2, 3, 9, None], "y": [2, 3, 7, 8, 5], "n": [1, 1, 1, 6, 2]})
    config = {"weights": {"frequency": "n"}, "columns": {"x": {"fill": "median"}}}
    found = results(table, "y ~ x", predict=[{"x": 2, "n": 5}, {"x": 3}], **config)
    line = np.polyfit([1, 2, 3, 9, 9], table.y, 1, w=table.n**0.5)
    assert estimates(found["models"]["m1"]) == close(line[::-1].tolist())
    assert found["prediction_summary"]["total"]["fit"] == close(np.polyval(line, [2, 3]) @ [5, 1])
    with pytest.raises(reportgen.DataError, match="negative in a row that is to be predicted"):
        results(table, "y ~ x", predict=[{"x": 2, "n": -5}], **config)


KEPT = np.delete(np.arange(60), [7, 30, 31])
TIMES = {
    "month ends": pd.date_range("2019-01-31", periods=60, freq="ME"),
    "quarters": pd.date_range("1999-01-01", periods=60, freq="QS"),
    "years": pd.date_range("1950-07-01", periods=60, freq="12MS"),
    "working days": pd.bdate_range("2024-01-03", periods=60),
    "quarter hours": pd.date_range("2024-02-28 20:00", periods=60, freq="15min"),
    "hours as the clocks change": pd.date_range(
        "2024-10-26", periods=60, freq="h", tz="Europe/Rome"
    ),
    "days as the clocks change": pd.date_range(
        "2024-03-01", periods=60, freq="D", tz="Europe/Rome"
    ),
    "zoned months": pd.date_range("2019-01-01", periods=60, freq="MS", tz="Europe/London"),
    "zoned working days": pd.bdate_range("2024-03-01", periods=60, tz="Europe/London"),
    "decimal years": pd.Index(np.round(2000 + np.arange(60) / 12, 2)),
    "coded days": pd.date_range("2023-12-01", periods=60).strftime("%Y%m%d").astype(int),
    "ISO weeks": pd.date_range("2020-08-03", periods=60, freq="7D").strftime("%G-W%V"),
    "labels": pd.Index([f"P{number}" for number in range(60)]),
}


@pytest.mark.parametrize("name", TIMES)
def test_a_lag_goes_back_one_period_however_time_is_written(name):
    table = simulated(60)
    before = table.x.where(table.t.isin(KEPT)).shift()[KEPT].dropna()
    found = results(table.assign(t=TIMES[name]).iloc[KEPT[::-1]], "y ~ lag(x)", order_by="t")
    assert excluded(found) == {"no_history": 3}
    assert estimates(found["models"]["m1"])[::-1] == close(
        np.polyfit(before, table.y[before.index], 1).tolist()
    )


def test_thresholds_and_rates_are_recovered_and_their_intervals_cover():
    found = []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        heat, tv, noise = rng.uniform(0, 35, 150), rng.exponential(size=150), rng.normal(size=150)
        y = 0.8 * np.maximum(heat - 21, 0) + 2 * lfilter([1], [1, -0.6], tv) + noise
        table = pd.DataFrame({"t": range(150), "heat": heat, "tv": tv, "y": y})
        found += model(table, "y ~ above(heat) + adstock(tv)", order_by="t")["estimated"]
    for own, truth, slack in ((found[::2], 21, 0.3), (found[1::2], 0.6, 0.02)):
        assert np.mean([one["estimate"] for one in own]) == pytest.approx(truth, abs=slack)
        assert sum(one["conf_low"] < truth < one["conf_high"] for one in own) >= 10
        assert all(one["conf_high"] - one["conf_low"] < truth / 4 for one in own)


def test_a_total_effect_adds_up_what_carries_over():
    fitted = results(PANEL, "y ~ adstock(tv, 0.4) + z + lag(z) + lag(y) + ns(x, 3)", **IN_ORDER)
    _, stock, now, before, kept, *_ = estimates(fitted["models"]["m1"])
    effects = {
        (effect["column"], effect["horizon"]): effect["estimate"]
        for predictor in fitted["answers"]["predictors"]
        for effect in predictor["effects"]
    }
    expected = {
        ("tv", "immediate"): stock,
        ("tv", "total"): stock / 0.6 / (1 - kept),
        ("z", "immediate"): now,
        ("z", "total"): (now + before) / (1 - kept),
    }
    assert {key: effects[key] for key in expected} == close(expected, 1e-6)


def test_a_rate_that_has_moved_is_drift_and_a_fresh_sample_is_not(tmp_path):
    def changes(seed, rate):
        rng = np.random.default_rng(seed)
        tv = rng.exponential(size=200)
        y = 2 * lfilter([1], [1, -rate], tv) + rng.normal(size=200)
        table = pd.DataFrame({"t": range(200), "tv": tv, "y": y})
        job = write_job(tmp_path, table, models={"m": "y ~ adstock(tv)"}, order_by="t", history="h")
        return reportgen.run(job, tmp_path / "out", format="json").analysis.changes

    changes(0, 0.4)
    assert [changes(1, 0.4).drift, changes(2, 0.75).drift] == [False, True]


def test_conjugate_gradients_give_what_the_inverse_gives():
    formula, errors = "y ~ x + z | store + week + g", {"cluster": "store"}
    inverted = model(PANEL, formula, errors=errors, weights="n")
    with mock.patch("reportgen.least_squares.absorption._INVERTED_LEVELS", 1):
        iterated = model(PANEL, formula, errors=errors, weights="n")
    assert iterated["coefficients"] == close(inverted["coefficients"], 1e-7)
    assert iterated["fit"]["df_residual"] == inverted["fit"]["df_residual"]


def test_a_filled_level_is_like_a_typed_one():
    table = PANEL.assign(event=PANEL.g.map({"a": "sale", "b": "fair"}))
    new = [{"event": "sale"}, {"event": ""}]
    filled = results(table, "y ~ event", columns={"event": {"fill": "none"}}, predict=new)
    typed = results(
        table.fillna({"event": "none"}), "y ~ event", predict=[new[0], {"event": "none"}]
    )
    assert filled["models"]["m1"]["coefficients"] == typed["models"]["m1"]["coefficients"]
    assert [row["fit"] for row in filled["predictions"]] == [r["fit"] for r in typed["predictions"]]


def test_an_outcome_that_is_not_known_yet_is_not_filled():
    new = [{"x": 1, "y": None}, {"x": 2, "y": 7}]
    found = results(PANEL, "y ~ x", columns={"y": {"fill": 0}}, predict=new)
    assert [row["recorded"] for row in found["predictions"]] == [None, 7]


def test_a_stock_that_may_never_fade_has_no_total_effect():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"t": range(60), "x": rng.normal(size=60)})
    table["y"] = table.x.cumsum() + rng.normal(size=60)
    (predictor,) = results(table, "y ~ adstock(x)", order_by="t")["answers"]["predictors"]
    assert [effect["horizon"] for effect in predictor["effects"]] == ["immediate"]


def test_a_new_row_beyond_equal_bands_joins_the_nearest():
    table = pd.DataFrame({"x": np.arange(8.0), "y": [1, 2, 3, 2, 7, 9, 8, 8]})
    rows = results(table, "y ~ cut(x, 2)", predict=[{"x": -3}, {"x": 9}])["predictions"]
    assert [row["fit"] for row in rows] == close([2, 8])
    assert [row["flags"] for row in rows] == [["extrapolation"]] * 2


def test_rows_to_predict_at_one_time_are_alternatives():
    config = IN_ORDER | {"derive": {"before": "lag(x)"}}
    rows = [{"store": "s8", "week": "2023-02-06", "tv": tv} for tv in (5, 1)]
    together, alone = (
        results(PANEL, "y ~ adstock(tv, 0.5) + before", predict=own, **config)["predictions"]
        for own in (rows, rows[1:])
    )
    assert together[0]["fit"] > together[1]["fit"] == close(alone[0]["fit"])


@pytest.mark.parametrize(
    ("formula", "config", "advice"),
    [
        ("y ~ lag(x)", {}, "Add order_by"),
        ("y ~ lag(x)", {"order_by": "week"}, "tells the series apart in panel"),
        ("y ~ adstock(tv, 60)", IN_ORDER, "share that carries over"),
        ("y ~ month(n)", {}, r"write factor\(n\)"),
        ("y ~ x + (1 | store)", {}, "Absorb the category"),
        ("y ~ x | store | week", {}, "Join absorbed categories"),
        ("y ~ x + offset(z):g", {}, "must stand alone"),
        ("y ~ x | store", {"scenarios": {"s": {"store": "s1"}}}, "because it is absorbed"),
        ("y ~ x", {"weights": "n", "scenarios": {"s": {"n": 2}}}, "no model has it as a predictor"),
        ("y ~ x | store", {"focus": "store"}, "Write it before the"),
        ("y ~ x + offset(z)", {"focus": "z"}, "z is an offset"),
        ("y ~ a", {"derive": {"a": "x / 2"}, "focus": "x"}, "only through a"),
        ("y ~ a", {"derive": {"a": "a + 1"}}, "derived from itself"),
        ("y ~ x", {"weights": {"frequency": "z"}}, "write weights: z"),
        ("y ~ v", {"columns": {"v": {"fill": "mean"}}}, "Give a number, or median"),
    ],
)
def test_a_misuse_gets_its_fix(formula, config, advice):
    with pytest.raises(reportgen.ReportgenError, match=advice):
        results(PANEL, formula, **config)


def test_a_threshold_in_time_is_a_date():
    days = (pd.to_datetime(PANEL.week) - pd.Timestamp("2022-06-01")).dt.days.clip(lower=0)
    slope = estimates(model(PANEL, "y ~ above(week, '2022-06-01')"))[1]
    assert slope == close(np.polyfit(days, PANEL.y, 1)[0])
    assert "week above 2022-06-01" in prose(PANEL, "y ~ above(week, '2022-06-01')")
    with pytest.raises(reportgen.ConfigError, match="is text"):
        model(PANEL, "y ~ above(x, '2022-06-01')")
