import json

import numpy as np
import pandas as pd
from helpers import assert_same, close, results, simulated, write_job

import reportgen


def test_nothing_is_learned_from_the_holdout():
    table = simulated()
    spoiled = table.copy()
    spoiled.loc[180:, ["x", "y"]] *= 50
    spoiled.loc[199, "g"] = "A new level"
    formula = "y ~ poly(x, 2) + scale(z) + g"
    found = results(
        spoiled.sample(frac=1, random_state=0).assign(n=lambda t: t.t),
        formula,
        order_by="t",
        holdout={"last": 20},
    )
    alone = results(table[:180], formula, order_by="t")
    for key in ("coefficients", "fit", "checks"):
        assert_same(found["models"]["m1"][key], alone["models"]["m1"][key])
    assert found["holdout"]["flags"] == {"extrapolation": 19, "unseen_level": 1}


def test_expected_against_recorded():
    table = simulated()
    table.loc[190, "y"] += 12
    holdout = results(table, "y ~ x", holdout={"where": "t >= 150"})["holdout"]
    errors = table.y[150:] - np.polyval(np.polyfit(table.x[:150], table.y[:150], 1), table.x[150:])
    outside = [
        row
        for row in holdout["predictions"]
        if not row["pred_low"] <= row["recorded"] <= row["pred_high"]
    ]
    score = holdout["score"]
    assert [score["rmse"], score["mean_error"]] == close(
        [np.sqrt(np.mean(errors**2)), errors.mean()]
    )
    assert score["coverage"] == close(1 - len(outside) / 50)
    assert (score["exceptions"][0]["id"], len(score["exceptions"])) == ("191", len(outside))


def test_in_a_panel_the_last_times_are_held_out_of_every_series():
    table = simulated(60).assign(t=np.arange(60) // 3, g=list("abc") * 20)
    assert (
        results(table, "y ~ x", order_by="t", panel="g", holdout={"last": 2})["holdout"]["rows"]
        == 6
    )


def test_an_unusual_combination_of_ordinary_values_is_flagged():
    table = simulated().assign(z=lambda t: t.x + 0.1 * t.z)
    rows = results(
        table,
        "y ~ x + log(z)",
        predict=[{"x": 12, "z": 12.3}, {"x": 12, "z": 8}, {"x": 12, "z": -1}, {"X": 12}],
    )
    assert [row["flags"] for row in rows["predictions"]] == [
        [],
        ["unusual_combination"],
        ["undefined"],
        ["missing"],
    ]


def test_a_falling_transform_keeps_its_intervals_in_order():
    (row,) = results(simulated(), "I(1/y) ~ x", predict=[{"x": 10}])["predictions"]
    assert row["pred_low"] < row["conf_low"] < row["fit"] < row["conf_high"] < row["pred_high"]


def test_the_file_has_every_row_and_the_results_the_first_thousand(tmp_path):
    table, new = simulated(), simulated(1500, seed=1).astype({"x": object})
    new.loc[1200, "x"] = "unknown"
    new.assign(id=[f"=r{n}" for n in range(1500)]).to_csv(
        tmp_path / "new.csv", index=False, sep=";"
    )
    reportgen.run(
        write_job(tmp_path, table, models={"m": "y ~ x"}, predict="new.csv"),
        tmp_path,
        format="json",
    )
    written = pd.read_csv(tmp_path / "job-predictions.csv")
    assert len(json.loads((tmp_path / "job.json").read_text())["predictions"]) == 1000
    assert (len(written), written.id[0], written["flags"][1200]) == (1500, "'=r0", "unreadable (x)")
    expected = np.polyval(np.polyfit(table.x, table.y, 1), new.x.drop(1200).astype(float))
    assert written.fit.dropna().tolist() == close(expected.tolist())


def test_the_predictions_file_keeps_the_rows_own_columns(tmp_path):
    (tmp_path / "new.csv").write_text("sku,x,note,fit\n007,9,=1+1,a\n008,10,,b\n")
    job = write_job(tmp_path, simulated(), models={"m": "y ~ x"}, predict="new.csv")
    reportgen.run(job, tmp_path, format="json")
    rows = pd.read_csv(tmp_path / "job-predictions.csv", dtype=str, keep_default_na=False)
    kept = rows[["sku", "x", "note", "input_fit"]].to_numpy().tolist()
    assert kept == [["007", "9", "'=1+1", "a"], ["008", "10", "", "b"]]
