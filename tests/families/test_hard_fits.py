"""Separation, an infinite theta, and other fits that need care."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    ROOT,
    assert_same,
    close,
    estimates,
    failed,
    model,
    results,
    statuses,
)
from scipy.special import expit, logit

from reportgen import DataError
from reportgen.families.generalised import iteration
from reportgen.rows import dataset

TABLE = pd.read_csv(ROOT / "tests" / "reference" / "outcomes.csv")
YES = TABLE.left == "Yes"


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


def test_a_far_out_predictor_on_the_right_side_is_no_separation():
    row = TABLE.index[YES][0]
    fitted = model(TABLE.assign(x=TABLE.x.where(TABLE.index != row, 1e7)), "left ~ x")
    assert fitted["fit"]["separated"] is None
    assert estimates(fitted) == close(estimates(model(TABLE.drop(row), "left ~ x")), 1e-6)
