"""How a response is read, and what happens where a family can't be fitted as it is."""

import json
import re

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import yaml
from helpers import (
    ROOT,
    assert_same,
    close,
    command,
    estimates,
    failed,
    model,
    prose,
    results,
    statuses,
    write_job,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, logit

import reportgen
from reportgen import ConfigError, DataError
from reportgen.families.generalised import iteration
from reportgen.rows import dataset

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


def test_a_fit_that_does_not_settle_says_so(monkeypatch):
    monkeypatch.setattr(iteration, "_MOST_STEPS", 2)
    with pytest.raises(DataError, match="does not converge"):
        model(TABLE, "left ~ x")


@pytest.mark.parametrize("errors", ["auto", "hc3", {"cluster": "unit"}])
def test_a_level_without_events_gets_firths_estimate_and_an_honest_error(errors):
    table = TABLE.assign(y=1 * (YES & (TABLE.g != "c")))
    found = results(table, "y ~ g", errors=errors)
    fitted, cells = found["models"]["m1"], table.groupby("g").y.agg(["sum", "count"])
    # In a table of counts, Firth's fit adds a half to every cell.
    chances = (cells["sum"] + 0.5) / (cells["count"] + 1)
    assert estimates(fitted)[2] == close(logit(chances.c) - logit(chances.a), 1e-7)
    assert 1.4 < estimates(fitted, "std_error")[2] < 1.6
    assert fitted["fit"]["separated"] == {"terms": ["g"], "rows": cells["count"].c}
    assert failed(fitted) == {"separation"}
    assert "separated" in [caution["reason"] for caution in found["cautions"]]


@pytest.mark.parametrize(("response", "cause"), [("I(y > 20)", "x"), ("left", "bit")])
def test_complete_separation_is_named_and_still_shows_the_effect(response, cause):
    found = results(TABLE.assign(y=TABLE.x), f"{response} ~ {cause} + z")
    assert found["models"]["m1"]["fit"]["separated"]["terms"] == [cause]
    assert statuses(found["models"]["m1"])["linearity"] == "not_assessed"
    assert {p["column"]: p["claim"] for p in found["answers"]["predictors"]}[cause] == "rises"


def test_a_copy_of_the_outcome_among_many_rows_is_named():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(5000, 2)), columns=["x", "z"])
    y = rng.random(5000) < expit(table.x)
    found = results(table.assign(y=1 * y, status=np.where(y, "gone", "here")), "y ~ x + z + status")
    assert found["models"]["m1"]["fit"]["separated"] == {"terms": ["status"], "rows": 5000}
    claims = {p["column"]: p["claim"] for p in found["answers"]["predictors"]}
    assert claims == {"status": "falls", "x": "unclear", "z": "unclear"}


def test_counts_with_no_extra_spread_get_the_poisson_fit():
    table = TABLE.assign(y=np.round(np.exp(TABLE.x / 10)))
    fits = [model(table, "y ~ x", family=family) for family in ("poisson", "negative_binomial")]
    assert estimates(fits[1]) == close(estimates(fits[0]))
    assert (fits[1]["fit"]["theta"], fits[1]["fit"]["aic"]) == (
        None,
        close(fits[0]["fit"]["aic"] + 2),
    )


@pytest.mark.parametrize(
    ("response", "families", "rule"),
    [
        ("visits", ("gaussian", "poisson"), "loo"),
        ("bit", ("gaussian", "binomial"), "loo"),
        ("visits", ("negative_binomial", "poisson"), "bic"),
        ("cost", ("gaussian", "gamma"), "bic"),
    ],
)
def test_only_like_likelihoods_are_compared(response, families, rule):
    found = results(TABLE, *({"formula": f"{response} ~ x", "family": f} for f in families))
    assert found["choice"]["rule"] == rule


def test_the_leave_one_out_loss_is_near_that_of_refitting():
    table, losses = TABLE.head(60), []
    columns = np.column_stack([np.ones(60), table.x - 20])
    for row in range(60):
        rest, outcome, beta = np.delete(columns, row, 0), np.delete(table.bit, row), np.zeros(2)
        for _ in range(8):
            chance = expit(rest @ beta)
            beta += np.linalg.solve(
                rest.T * chance * (1 - chance) @ rest, (outcome - chance) @ rest
            )
        losses.append(-np.log(abs(1 - table.bit[row] - expit(columns[row] @ beta))))
    found = results(table, "left ~ x", "left ~ 1", select="loo")
    assert found["models"]["m1"]["fit"]["loo_loss"] == close(float(np.mean(losses)), 3e-3)
    assert found["choice"]["rule"] == "loo_loss"


@pytest.mark.parametrize(
    ("formula", "family"),
    [("left ~ x + tier", "binomial"), ("visits ~ x", "negative_binomial"), ("cost ~ x", "gamma")],
)
def test_slices_and_a_start_from_a_sample_change_nothing(formula, family, monkeypatch):
    table = pd.concat([TABLE] * 3)
    whole = model(table, formula, family=family, errors="hc3")
    monkeypatch.setattr(dataset, "_SLICE_CELLS", 300)
    monkeypatch.setattr(dataset, "SAMPLE_ROWS", 80)
    monkeypatch.setattr(iteration, "SAMPLE_ROWS", 80)
    parts = model(table, formula, family=family, errors="hc3")
    assert_same([parts["coefficients"], parts["fit"]], [whole["coefficients"], whole["fit"]], 1e-6)


def test_held_out_rows_are_scored_by_their_ranking():
    found = results(TABLE, "left ~ x + z", order_by="t", panel="unit", holdout={"last": 10})
    rows = pd.DataFrame(found["holdout"]["predictions"])
    events, others = (rows.fit[rows.recorded == value].to_numpy() for value in (1, 0))
    score = found["holdout"]["score"]
    assert score["auc"] == close(float((events[:, None] > others).mean()))
    assert score["log_loss"] == close(-float(np.log(abs(1 - rows.recorded - rows.fit)).mean()))
    assert score["tenths"][0]["share"] == close(
        rows.nlargest(12, "fit").recorded.sum() / len(events)
    )


@pytest.mark.parametrize("family", ["poisson", "negative_binomial"])
def test_intervals_for_overdispersed_counts_cover(family):
    rng = np.random.default_rng(1)
    x = rng.normal(size=3000)
    table = pd.DataFrame(
        {"x": x, "t": range(3000), "y": rng.poisson(rng.gamma(2, 5 * np.exp(x / 2)))}
    )
    found = results(table, "y ~ x", family=family, holdout={"where": "t >= 1000"})
    assert 0.945 < found["holdout"]["score"]["coverage"] < 0.985


@pytest.mark.parametrize("family", ["binomial", "negative_binomial"])
def test_a_difference_between_units_is_not_claimed_as_an_effect(family):
    rng = np.random.default_rng(2)
    unit = np.repeat(range(60), 12)
    level = rng.normal(size=60)[unit]
    y = rng.random(720) < expit(2 * level) if family == "binomial" else rng.poisson(np.exp(level))
    table = pd.DataFrame({"unit": unit, "t": np.tile(range(12), 60), "y": 1 * y})
    found = results(
        table.assign(x=level + rng.normal(size=720)),
        "y ~ x",
        family=family,
        order_by="t",
        panel="unit",
    )
    assert found["models"]["m1"]["coefficients"][1]["p_value"] < 0.001
    assert found["answers"]["predictors"][0]["claim"] == "unclear"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("formula", "family"),
    [
        ("left ~ x * g + z + tier", "binomial"),
        ("visits ~ x + g + offset(log(years))", "poisson"),
        ("visits ~ x", "negative_binomial"),
        ("cost ~ x + z", "gamma"),
    ],
)
def test_no_sentence_of_least_squares_is_left(formula, family, language):
    config = {"family": family, "report": {"language": language}, "holdout": {"where": "t > 24"}}
    config["predict"] = [{"x": "20", "z": "1", "g": "a", "tier": "top", "years": "1"}] * 2
    text = prose(TABLE, formula, formula.split("~")[0] + "~ 1", **config).split("SHA-256")[0]
    stale = r"R²|SSE|esidual standard|残差标准误|[{][a-z_=:]+[}]|\bnan\b|, None|\s–\s[a-z]"
    assert re.findall(f".{{20}}(?:{stale}).{{9}}", text) == []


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


def test_a_far_out_predictor_on_the_right_side_is_no_separation():
    row = TABLE.index[YES][0]
    fitted = model(TABLE.assign(x=TABLE.x.where(TABLE.index != row, 1e7)), "left ~ x")
    assert fitted["fit"]["separated"] is None
    assert estimates(fitted) == close(estimates(model(TABLE.drop(row), "left ~ x")), 1e-6)


@pytest.mark.parametrize("family", ["poisson", "negative_binomial"])
def test_one_wild_count_does_not_make_an_effect(family):
    table = TABLE.assign(y=TABLE.claims.where(TABLE.index != TABLE.w.idxmax(), 1e6))
    found = results(table, "y ~ x + w", family=family)["answers"]["predictors"]
    assert {predictor["column"]: predictor["claim"] for predictor in found}["w"] == "unclear"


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
