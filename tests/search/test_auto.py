import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import close, command, needs, prose, simulated, write_job
from scipy.signal import lfilter

import reportgen
from reportgen import ConfigError

TABLE = simulated(300)
RNG = np.random.default_rng(1)
NOISE = RNG.normal(size=300)
BENT = TABLE.assign(y=(TABLE.x - 10) ** 2 + 3 * TABLE.z * (TABLE.g == "b") + NOISE)
GAPPY = TABLE.assign(
    x=TABLE.x.where(TABLE.t % 3 > 0),
    g=TABLE.g.where(TABLE.t % 5 > 0),
    empty=np.nan,
    y=TABLE.y + 9 * (TABLE.t % 3 == 0) + 4 * (TABLE.g == "b"),
)


def fitted(table, formula="y ~ auto(x, z, g)", **config):
    return reportgen.analyze({"models": {"m": formula}} | config, data=table)


def terms(analysis):
    return [test.term for test in analysis.model.terms]


@pytest.mark.parametrize(
    ("y", "expected"),
    [
        (2 * TABLE.x, "y ~ x"),
        (TABLE.y, "y ~ x + z + g"),
        ((TABLE.x - 10) ** 2 + 0.1 * NOISE, "y ~ poly(x, 2) + bounded(x)"),
        ((TABLE.x - 10) * (TABLE.z - 3) + NOISE, "y ~ x + z + x:z + bounded(x, z)"),
        (np.exp(0.4 * TABLE.x + 0.2 * NOISE) * TABLE.z, "log(y) ~ x + log(z) + bounded(x, z)"),
    ],
)
def test_it_finds_the_formula_that_made_the_rows(y, expected):
    assert fitted(TABLE.assign(y=y)).model.expanded == expected


def test_it_finds_a_threshold():
    (term,) = terms(fitted(TABLE.assign(y=3 * np.maximum(TABLE.x - 11, 0) + 0.3 * NOISE)))
    assert float(term.removeprefix("above(x, ")[:-1]) == pytest.approx(11, abs=0.15)


def test_in_time_order_it_finds_lags_stocks_and_seasons_and_loses_only_the_rows_it_must():
    days, spend = pd.date_range("2024-01-01", periods=300), RNG.gamma(2, size=300)
    y = (
        2 * lfilter([1], [1, -0.6], spend)
        - np.roll(TABLE.x, 2)
        + 3 * (days.day_of_week > 4)
        + NOISE / 2
    )
    found = fitted(TABLE.assign(t=days, z=spend, y=y), "y ~ auto(x, z)", order_by="t")
    assert set(terms(found)) >= {"weekday(t)", "lag(x, 2)", "adstock(z, 0.6)"}
    assert [(entry.reason, entry.count) for entry in found.data.excluded] == [("no_history", 2)]


@pytest.mark.parametrize(
    ("family", "draw"),
    [
        ("binomial", lambda rng, mean: 1 * (rng.random(300) < mean / (3 + mean))),
        ("poisson", lambda rng, mean: rng.poisson(mean)),
        ("negative_binomial", lambda rng, mean: rng.negative_binomial(3, 3 / (3 + mean))),
        ("gamma", lambda rng, mean: rng.gamma(3, mean / 3)),
    ],
)
def test_every_family_finds_a_curve_on_its_link(family, draw):
    y = draw(np.random.default_rng(2), np.exp(2.5 - (TABLE.z - 3) ** 2))
    found = fitted(TABLE.assign(y=y), "y ~ auto(x, z)", family=family)
    assert (found.model.family, found.answers.predictor("z").claim) == (family, "varies")


@pytest.mark.parametrize(
    ("table", "formula", "config"),
    [
        (BENT, "y ~ t + auto(.)", {"weights": "z"}),
        (GAPPY, "y ~ auto(.)", {}),
        (BENT, "y ~ auto(x, z) | g", {"order_by": "t", "holdout": {"last": 10}}),
    ],
)
def test_the_formula_pasted_in_gives_the_same_fit(table, formula, config):
    config = config | {"predict": [{"t": 1, "x": 99, "z": 2, "g": "b"}]}
    found = fitted(table, formula, **config)
    pasted = fitted(table, found.model.expanded, **config)
    assert (found.model.formula, pasted.model.coefficients) == (formula, found.model.coefficients)
    assert (pasted.data.rows_used, pasted.predictions[0].fit) == (
        found.data.rows_used,
        found.predictions[0].fit,
    )


def test_blanks_cost_no_row_unless_another_model_needs_the_column():
    found = fitted(GAPPY, "y ~ auto(.)")
    assert (found.data.rows_used, {"x", "g", "blank(x)"} <= set(terms(found))) == (300, True)
    assert {own.column: own.count for own in found.data.filled} == {"x": 100, "g": 60}
    both = reportgen.analyze({"models": {"a": "y ~ auto(.)", "b": "y ~ x"}}, data=GAPPY)
    assert both.data.rows_used == 200


def test_declared_terms_and_the_focus_stay():
    table = TABLE.assign(a=NOISE, b=NOISE[::-1])
    assert {"a", "b"} <= set(terms(fitted(table, "y ~ a + auto(b, x, z)", focus="b")))


def test_far_outside_the_range_a_curve_is_held_and_a_row_needs_only_what_was_kept():
    table = TABLE.assign(y=np.exp(TABLE.z + 0.1 * NOISE))
    (row,) = fitted(table, predict=[{"z": 1e6}]).predictions
    assert (table.y.max() / 2 < row.fit < 2 * table.y.max(), row.flags) == (True, ["extrapolation"])


def test_the_order_of_the_rows_and_their_units_change_nothing():
    first, second = fitted(BENT), fitted(BENT.sample(frac=1, random_state=0).assign(y=BENT.y * 1e6))
    assert second.model.expanded == first.model.expanded
    assert second.model.fit.loo_rmse == close(first.model.fit.loo_rmse * 1e6, 1e-6)


def test_on_pure_noise_it_keeps_nothing():
    tables = (np.random.default_rng(seed).normal(size=(160, 9)) for seed in range(8))
    found = [fitted(pd.DataFrame(own).add_prefix("v"), "v0 ~ auto(.)") for own in tables]
    assert sum(bool(terms(analysis)) for analysis in found) <= 1


def test_its_error_and_its_claims_allow_for_the_search():
    table = pd.DataFrame(np.random.default_rng(4).normal(size=(60, 40))).add_prefix("v")
    table["y"] = 2 * table.v0 + NOISE[:60]
    found = fitted(table, "y ~ auto(.)")
    given = fitted(table, found.model.expanded)
    assert found.model.fit.loo_rmse > 1.05 * given.model.fit.loo_rmse
    claimed = [
        [p.column for p in a.answers.predictors if p.claim != "unclear"] for a in (found, given)
    ]
    assert (claimed[0], len(claimed[1]) > 1) == (["v0"], True)
    folds = {own.term: own.folds for own in found.model.search.terms}
    assert folds["v0"] == found.model.search.folds == 10


@pytest.mark.parametrize(("language", "said"), [("en", "5 of 5"), ("zh", "5 次中 5 次")])
def test_the_report_shows_the_formula_and_how_often_each_term_was_kept(language, said):
    text = prose(GAPPY, "y ~ auto(.)", report={"language": language})
    assert (said in text, "filled(x, g)" in text) == (True, True)


@needs("Rscript")
def test_verify_repeats_the_search_and_r_refits_its_formula(tmp_path):
    table = GAPPY.assign(y=GAPPY.y + 5 * np.sin(2 * GAPPY.z))
    job = write_job(tmp_path, table, models={"m": "y ~ auto(.)"})
    assert command("run", job, "--format", "html,r", "--out", tmp_path).exit_code == 0
    assert command("verify", tmp_path / "job.html", "--data", tmp_path / "data.csv").exit_code == 0
    done = subprocess.run(
        ["Rscript", "job.R", "data.csv"], cwd=tmp_path, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_drift_is_judged_on_the_previous_formula_when_the_search_finds_another(tmp_path):
    for table in (TABLE, TABLE.assign(y=TABLE.y + TABLE.z)):
        job = write_job(tmp_path, table, models={"m": "y ~ auto(x, z, g)"}, history="past")
        analysis = reportgen.run(job, out=tmp_path, format="json").analysis
    moved = [move.name for move in analysis.changes.coefficients if move.beyond_noise]
    assert ("z" in analysis.model.predictors, moved) == (False, ["z"])


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("y ~ auto()", "needs columns"),
        ("y ~ x:auto(z)", "must stand alone"),
        ("y ~ auto(x):z", "must stand alone"),
        ("y ~ auto(x * z)", "single columns"),
        ("y ~ auto(y)", "both sides"),
        ("y ~ auto(ns(x, 3))", "by itself"),
        ("y ~ 0 + auto(x)", "needs the intercept"),
        ("y ~ x + bounded(z)", "z is no predictor"),
    ],
)
def test_a_misuse_is_named(formula, said):
    with pytest.raises(ConfigError, match=said):
        fitted(TABLE, formula)


def test_the_mended_model_has_all_that_the_declared_one_lacks_and_does_not_replace_it():
    found = fitted(BENT, "y ~ x + z + g + t")
    mended = found.model.mended
    assert (found.model.expanded, found.model.checks["linearity"].status) == (
        "y ~ x + z + g + t",
        "fail",
    )
    assert (mended.subjects, mended.clears) == (["poly(x, 2)", "z:g"], True)
    assert " + t + " in mended.formula


def test_page_one_says_that_the_answer_survives_the_mending():
    table = TABLE.assign(y=TABLE.y + 2 * (TABLE.z - 3) ** 2)
    assert "survives" in prose(table, "y ~ x + z + g", focus="x")


def test_the_index_names_a_driver_that_only_some_groups_kept(tmp_path):
    table = TABLE.assign(y=np.where(TABLE.g == "b", TABLE.y, NOISE))
    config = {"models": {"m": "y ~ auto(x)"}, "by": "g", "columns": {"x": {"label": "Spend"}}}
    reportgen.run(config, data=table, out=tmp_path, format="html")
    assert "Spend" in next(tmp_path.rglob("*index.html")).read_text("utf-8")
