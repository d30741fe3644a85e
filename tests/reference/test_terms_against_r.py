"""The formula terms against R, on a shuffled, unbalanced panel with gaps (make_terms.R)."""

import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import close, estimates, model, results

HERE = Path(__file__).parent
R = json.loads((HERE / "terms.json").read_text())
PANEL = HERE / "panel.csv"
IN_ORDER = {"order_by": "week", "panel": "store", "errors": "classical"}
ENDS = ("fit", "pred_low", "pred_high", "conf_low", "conf_high")


@pytest.mark.parametrize("case", R["cases"], ids=lambda case: case["formula"])
def test_a_term_is_fitted_as_in_r(case):
    fitted = model(PANEL, case["formula"], **IN_ORDER | case["config"])
    assert estimates(fitted) == close(case["estimate"])
    assert estimates(fitted, "std_error") == close(case["std_error"])
    for name in ("n", "df_residual", "sigma", "aic"):
        assert fitted["fit"][name] == close(case[name])


@pytest.mark.parametrize("formula", R["forecasts"])
def test_held_out_rows_and_new_ones_continue_the_series(formula, tmp_path):
    held = results(PANEL, formula, holdout={"last": 3}, **IN_ORDER)["holdout"]["predictions"]
    table = pd.read_csv(PANEL)
    last = table.week >= sorted(set(table.week))[-3]
    table[last].sort_values(["store", "week"]).drop(columns="y").to_csv(tmp_path / "new.csv")
    new = results(table[~last], formula, predict=str(tmp_path / "new.csv"), **IN_ORDER)
    for rows in (held, new["predictions"]):
        assert {end: [row[end] for row in rows] for end in ENDS} == close(R["forecasts"][formula])
