"""The families against R's glm(), glm.nb() and brglm2 (make_families.R)."""

import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import close, estimates, model, results

HERE = Path(__file__).parent
R = json.loads((HERE / "families.json").read_text())
TABLE = HERE / "outcomes.csv"
LOGIT, TERMS = "left ~ x + z + g", "x + z + g + offset(log(years))"
FORMULAS = {"binomial": LOGIT, "poisson": "claims ~ x + z + g"}


@pytest.mark.parametrize(
    "case", R["cases"], ids=lambda c: f"{c['formula']} {c['config']['errors']}"
)
def test_a_model_is_fitted_as_in_r(case):
    fitted = model(TABLE, case["formula"], **case["config"])
    assert estimates(fitted) == close(case["estimate"], 1e-7)
    assert estimates(fitted, "std_error") == close(case["std_error"], 2e-7)
    measures = case.keys() & {"deviance", "null_deviance", "aic", "df_residual"}
    assert {m: fitted["fit"][m] for m in measures} == close({m: case[m] for m in measures}, 1e-7)


def test_two_values_are_logistic_with_no_option():
    fitted = model(TABLE, LOGIT, errors="classical")
    assert (fitted["family"], fitted["response"]["event"]) == ("binomial", "Yes")
    assert estimates(fitted, "p_value") == close(R["p_values"], 1e-6)
    assert fitted["fit"]["auc"] == close(R["auc"])
    assert model(TABLE, "bit ~ g")["fit"]["auc"] == close(R["tied_auc"])


@pytest.mark.parametrize(("family", "unit"), [("binomial", 100), ("poisson", 1)])
def test_effects_and_predictions_are_on_the_scale_of_the_response(family, unit):
    rows = pd.read_csv(TABLE, dtype=str).head(3)[["x", "z", "g", "years"]].to_dict("records")
    found = results(TABLE, FORMULAS[family], family=family, errors="classical", predict=rows)
    effects = {p["column"]: p["effects"][0] for p in found["answers"]["predictors"]}
    for name, expected in R["effects"][family].items():
        ends = [effects[name][end] / unit for end in ("estimate", "conf_low", "conf_high")]
        assert ends == close(expected, 1e-6)
    expected = R["predictions"][family]
    assert {end: [r[end] for r in found["predictions"]] for end in expected} == close(
        expected, 1e-7
    )


@pytest.mark.parametrize(("errors", "test"), [("classical", "ratio_test"), ("hc3", "wald_test")])
def test_nested_models_are_tested(errors, test):
    (found,) = results(TABLE, "left ~ x + z", LOGIT, errors=errors)["comparisons"]
    assert found["p_value"] == close(R[test], 1e-6)
    assert found["is_likelihood_ratio"] == (errors == "classical")


def test_poisson_is_tested_against_the_negative_binomial():
    both = ({"formula": f"visits ~ {TERMS}", "family": f} for f in ("negative_binomial", "poisson"))
    found = results(TABLE, *both)
    assert found["selected"] == "m1"
    assert found["models"]["m1"]["fit"]["theta"] == close(R["theta"], 1e-7)
    (test,) = found["comparisons"]
    assert (test["smaller"], test["statistic"]) == ("m2", close(R["theta_test"], 1e-7))


def test_with_an_exposure_an_effect_is_on_the_rate():
    found = results(TABLE, f"claims ~ {TERMS}", family="poisson", errors="classical")
    (effect,) = next(p["effects"] for p in found["answers"]["predictors"] if p["column"] == "x")
    ends = ("estimate", "conf_low", "conf_high")
    assert [effect["ratio"][end] for end in ends] == close(R["rate_ratio"], 1e-7)
    assert [1 + effect[end] / 100 for end in ends] == close(R["rate_ratio"], 1e-7)


def test_the_test_of_dispersion_is_cameron_and_trivedis():
    found = model(TABLE, f"visits ~ {TERMS}", family="poisson")["checks"]["dispersion"]
    assert found["tests"]["cameron_trivedi"]["statistic"] == close(R["dispersion_test"], 1e-7)
