"""Each recipe finds the truth that the scripts in data/ planted."""

import runpy
from math import log

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT

import reportgen

RECIPES = ["forecast", "elasticity", "pay_gap", "marketing_mix", "energy_baseline", "churn"]


def recipe(name):
    return reportgen.analyze(ROOT / "configs" / f"{name}.yaml").to_dict()


def table(name):
    return pd.read_csv(ROOT / "data" / f"{name}_simulated.csv")


def assert_recovers(found, planted):
    """Within three standard errors, and precisely enough to tell it from no effect."""
    fitted = {c["term"]: c for c in found["models"][found["selected"]]["coefficients"]}
    for term, truth in planted.items():
        assert abs(fitted[term]["estimate"] - truth) < 3 * fitted[term]["std_error"] < abs(truth)


def claims(found):
    return {p["column"]: p["claim"] for p in found["answers"]["predictors"]}


def test_the_forecast():
    found = recipe("forecast")
    assert found["selected"] == "growing"
    assert_recovers(found, {"date": 12 * log(1.01) / 365.25, "month(date)Dec": 0.55})
    truth = 1000 * 1.01 ** np.arange(84, 87) @ np.exp([-0.2, -0.15, -0.05])
    total = found["prediction_summary"]["total"]
    assert 0.85 * truth < total["pred_low"] < truth < total["pred_high"] < 1.15 * truth


def test_the_elasticity():
    found = recipe("elasticity")
    assert_recovers(found, {"log(price)": -1.5})
    (dearer,) = found["scenarios"]
    assert dearer["conf_low"] < table("coffee").cups.sum() * (1.05**-1.5 - 1) < dearer["conf_high"]


def test_the_pay_gap():
    found = recipe("pay_gap")
    assert_recovers(found, {"genderwoman": log(0.96), "grademiddle": log(1.25)})
    assert claims(found)["gender"] == "falls"


def test_the_marketing_mix():
    found = recipe("marketing_mix")
    assert_recovers(found, {"search": 3})
    assert claims(found).items() >= {"tv": "rises", "search": "rises", "print": "unclear"}.items()
    no_tv, no_print = found["scenarios"]
    assert no_tv["conf_low"] < -2 * table("campaigns").tv.sum() < no_tv["conf_high"]
    assert no_tv["is_clear"] and not no_print["is_clear"]


def test_the_energy_baseline():
    found = recipe("energy_baseline")
    assert_recovers(found, {"buildingopen": 120})
    total = found["holdout"]["total"]
    assert total["recorded"] < total["pred_low"] < total["recorded"] / 0.9 < total["pred_high"]


def test_churn():
    found = recipe("churn")
    assert found["selected"] == "usage"
    planted = {"contracttwo years": -1.8, "log(tenure)": -0.6, "bill": 0.018, "support_calls": 0.4}
    assert_recovers(found, planted)


@pytest.mark.parametrize("name", RECIPES)
def test_the_page_shows_the_config_that_is_run(name):
    lines = (ROOT / "configs" / f"{name}.yaml").read_text("utf-8").splitlines(keepends=True)
    shown = "".join(line for line in lines if not line.startswith("#"))
    assert f"```yaml\n{shown}```" in (ROOT / "docs" / "recipes.md").read_text("utf-8")


def test_the_tables_are_the_scripts():
    script = runpy.run_path(str(ROOT / "data" / "simulate_recipes.py"))
    for name, rows in script["tables"]().items():
        stored = (ROOT / "data" / name).read_text("utf-8")
        assert rows.to_csv(index=False).splitlines() == stored.splitlines()
