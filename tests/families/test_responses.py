"""How a response is read, and which family it gets, is offered or is refused."""

import json

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import yaml
from helpers import (
    ROOT,
    close,
    command,
    estimates,
    model,
    results,
    write_job,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, xlogy

import reportgen
from reportgen import ConfigError, DataError

TABLE = pd.read_csv(ROOT / "tests" / "reference" / "outcomes.csv")
YES = TABLE.left == "Yes"


@pytest.fixture(scope="module")
def logistic():
    return estimates(model(TABLE, "bit ~ x + g"))


@pytest.mark.parametrize(
    ("values", "response", "columns", "event"),
    [
        (("No", "Yes"), "y", {}, "Yes"),
        ((False, True), "y", {}, None),
        ((1, 2), "factor(y)", {}, "2"),
        ((-3.5, 7), "y", {}, "7"),
        (("否", "是"), "y", {}, "是"),
        (("stayed", "churned"), "y", {"reference": "stayed"}, "churned"),
        (("stayed", "churned"), "y", {"levels": ["stayed", "churned"]}, "churned"),
        ((2, 1), "y", {"reference": "2"}, "1"),
        (("b", "a"), "I(y == 'a')", {}, "TRUE"),
        ((10, 45), "I(y > 30)", {}, "TRUE"),
        ((1, 0), "I(1 - y)", {}, "1"),
    ],
)
def test_any_two_values_are_the_same_logistic_fit(logistic, values, response, columns, event):
    table = TABLE.assign(y=np.where(YES, values[1], values[0]))
    fitted = model(table, f"{response} ~ x + g", columns={"y": columns})
    assert (fitted["family"], estimates(fitted)) == ("binomial", close(logistic))
    assert event in (None, fitted["response"]["event"])


def test_gaussian_keeps_the_straight_line_and_is_offered_the_logistic_fit():
    fitted = model(TABLE, "bit ~ x", family="gaussian")
    assert estimates(fitted) == close(np.polyfit(TABLE.x, TABLE.bit, 1)[::-1].tolist())
    remedy = next(remedy for remedy in fitted["remedies"] if remedy["kind"] == "binomial")
    assert remedy["bic"] is None
    assert "family: binomial" in remedy["config"]


@pytest.mark.parametrize(
    ("formula", "config", "kind"),
    [
        ("visits ~ x + z", {}, "negative_binomial"),
        ("I(won / n) ~ x + z", {}, "binomial"),
        ("visits ~ x + z", {"family": "poisson"}, "negative_binomial"),
    ],
)
def test_a_better_family_is_offered(formula, config, kind):
    assert kind in {remedy["kind"] for remedy in model(TABLE, formula, **config)["remedies"]}


@pytest.mark.parametrize(
    ("formula", "config", "message"),
    [
        ("g ~ x", {}, r'g has 3 different values.*I\(g == "c"\)'),
        ("left ~ x", {"where": "left == 'No'"}, "left is 'No' in all"),
        ("I(x > 900) ~ z", {}, "is 'FALSE' in all"),
        ("I(claims - 1) ~ x", {"family": "poisson"}, "needs a count, of 0 or more.* in rows"),
        ("claims ~ x", {"family": "gamma"}, "needs an amount above 0"),
        ("claims ~ x", {"family": "binomial"}, "needs two values, or shares"),
        ("claims ~ x + offset(log(won))", {"family": "poisson"}, r"log\(won\) is undefined"),
        ("claims ~ log(won)", {"family": "poisson"}, r"log\(won\) is undefined"),
        ("left ~ x", {"columns": {"left": {"reference": "no!"}}}, "no fitted row has that level"),
        ("left ~ x | unit", {}, "incidental parameters.*family: gaussian"),
        ("visits ~ x | unit", {"family": "negative_binomial"}, "family: poisson"),
        ("claims ~ safe | unit", {"family": "poisson"}, "safe picks out rows"),
        ("left ~ x", {"family": "logit"}, "binomial"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(formula, config, message):
    with pytest.raises((DataError, ConfigError), match=message):
        model(TABLE, formula, **config)


def test_a_labelled_response_is_read_by_its_labels(logistic, tmp_path):
    table = TABLE[["x", "g"]].assign(y=np.where(YES, 7, 3))
    labels = {"y": {3: "stayed", 7: "left"}}
    pyreadstat.write_sav(table, str(tmp_path / "t.sav"), variable_value_labels=labels)
    fitted = model(tmp_path / "t.sav", "y ~ x + g")
    assert (fitted["response"]["event"], estimates(fitted)) == ("left", close(logistic))


def test_a_group_with_two_of_many_values_keeps_the_family_of_the_others(tmp_path):
    table = TABLE.assign(y=np.where(TABLE.g == "a", TABLE.bit, TABLE.claims))
    job = write_job(tmp_path, table, models={"m": "y ~ x"}, by="g")
    assert command("run", job, "--out", tmp_path / "out", "--format", "json").exit_code == 0
    written = [json.loads(path.read_text()) for path in (tmp_path / "out").glob("*-?.json")]
    assert [found["models"]["m"]["family"] for found in written] == ["gaussian"] * 3


@pytest.mark.parametrize(
    ("response", "family", "offset"),
    [("left", "binomial", ""), ("claims", "poisson", "offset(log(years))"), ("x", None, "")],
)
def test_init_sees_the_family_and_the_exposure(response, family, offset, tmp_path):
    TABLE[list(dict.fromkeys([response, "x", "z", "years"]))].to_csv(
        tmp_path / "t.csv", index=False
    )
    assert (
        command("init", tmp_path / "t.csv", "-r", response, "-o", tmp_path / "t.yaml").exit_code
        == 0
    )
    assert yaml.safe_load((tmp_path / "t.yaml").read_text()).get("family") == family
    assert "".join(reportgen.analyze(tmp_path / "t.yaml").model.offsets) == offset


@settings(max_examples=10)
@given(st.integers(0, 10_000), st.integers(8, 60), st.floats(0, 6))
def test_swapping_the_outcomes_only_turns_the_signs(seed, rows, strength):
    """Small, strong samples are often separated, so this holds Firth's fit to it too."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rows)
    y = np.append([True, False], rng.random(rows - 2) < expit(strength * x[2:]))
    one, two = (model(pd.DataFrame({"x": x, "y": 1 * own}), "y ~ x") for own in (y, ~y))
    assert estimates(one) == pytest.approx([-value for value in estimates(two)], abs=1e-6)
    assert one["fit"]["auc"] == close(two["fit"]["auc"])
    is_apart = x[y].min() > x[~y].max() or x[y].max() < x[~y].min()
    assert bool(one["fit"]["separated"]) == is_apart


def test_absorbed_levels_and_terms_share_the_deviance_explained():
    rng = np.random.default_rng(0)
    x, unit = rng.normal(size=600), np.repeat(np.arange(20), 30)
    y = rng.poisson(np.exp(1 + 0.3 * x + rng.normal(0, 0.4, 20)[unit]))
    table = pd.DataFrame({"x": x, "unit": unit, "y": y})
    found = results(table, "y ~ x | unit", family="poisson")
    fit, answers = found["models"]["m1"]["fit"], found["answers"]
    shares = answers["absorbed_share"] + answers["contributions"][0]["share"]
    assert shares == close(fit["r_squared"])
    # Alone, the levels fit their means. The shares come from one step, so they are only near it.
    alone = 2 * xlogy(y, y / table.groupby("unit").y.transform("mean")).sum()
    assert fit["r_squared_within"] == pytest.approx(1 - fit["deviance"] / alone, abs=0.02)


def test_a_season_that_the_model_partly_has_leaves_an_effect_its_size():
    rng, months = np.random.default_rng(2), pd.date_range("2015", periods=120, freq="MS")
    x, season = rng.normal(size=120), 0.3 * np.sin(months.month * np.pi / 6)
    y = rng.poisson(np.exp(3 + 0.2 * x + season + 0.5 * (months.month == 12)))
    table, formula = pd.DataFrame({"d": months, "x": x, "y": y}), "y ~ x + fourier(d, 365.25, 1)"
    found = results(table, formula, order_by="d", family="poisson", focus="x")["answers"]
    (predictor,) = (own for own in found["predictors"] if own["column"] == "x")
    effect, true = predictor["effects"][0], 0.2 * y.mean()
    assert predictor["basis"]["reason"] == "season"
    assert true / 2 < effect["conf_low"] < true < effect["conf_high"] < 2 * true


def test_a_total_of_events_stays_within_its_rows_whatever_the_errors():
    found = results(TABLE, "bit ~ x", errors="hc1", predict=[{"x": 5}, {"x": 6}])
    total = found["prediction_summary"]["total"]
    assert (total["pred_low"], total["pred_high"]) == (0, 2)


def test_absorbing_is_offered_only_to_a_family_that_takes_it():
    rng, unit = np.random.default_rng(0), np.repeat(np.arange(20), 15)
    y = rng.poisson(np.exp(2 + rng.normal(0, 0.7, 20)[unit]))
    table = pd.DataFrame({"x": rng.normal(size=300), "unit": unit, "t": [*range(15)] * 20, "y": y})
    for family, is_offered in {"poisson": True, "negative_binomial": False}.items():
        fitted = model(table, "y ~ x", family=family, order_by="t", panel="unit")
        assert fitted["checks"]["independence"]["status"] == "fail"
        assert ("absorb" in [remedy["kind"] for remedy in fitted["remedies"]]) == is_offered
