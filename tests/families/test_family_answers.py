"""Comparisons, scores, claims and words in the families with a link."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import (
    ROOT,
    close,
    prose,
    results,
)
from scipy.special import expit

TABLE = pd.read_csv(ROOT / "tests" / "reference" / "outcomes.csv")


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


@pytest.mark.parametrize("family", ["poisson", "negative_binomial"])
def test_one_wild_count_does_not_make_an_effect(family):
    table = TABLE.assign(y=TABLE.claims.where(TABLE.index != TABLE.w.idxmax(), 1e6))
    found = results(table, "y ~ x + w", family=family)["answers"]["predictors"]
    assert {predictor["column"]: predictor["claim"] for predictor in found}["w"] == "unclear"
