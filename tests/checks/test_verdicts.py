import numpy as np
import pandas as pd
import pytest
import verdicts
from helpers import failed, model, simulated, statuses
from hypothesis import given
from hypothesis import strategies as st
from scenarios import FURTHER


def rates(suite, repeats, keep=slice(None)):
    return verdicts.rates(
        pd.DataFrame([verdicts.trial(*job) for job in verdicts.trials(suite, repeats, 0)[keep]])
    )


@pytest.mark.slow
def test_error_rates_on_the_core_scenarios():
    found = rates("core", 20)
    assert found["wrong"] <= 0.02
    assert found["alarms on sound data"] <= 0.02
    assert found["violations missed"] <= 0.01


@pytest.mark.slow
def test_error_rates_on_other_shapes_distributions_and_units():
    assert rates("further", 1, slice(None, None, 3))["wrong"] <= 0.04


def planted(name, rows=300, seed=0):
    return FURTHER[name].table(np.random.default_rng(seed), rows, "normal", any_units=False)


def verdict_summary(table, formula, **config):
    checks = model(table, formula, order_by="t", weights="w", **config)["checks"]
    return {
        name: (found["status"], found["reason"], pytest.approx(found["size"], rel=1e-4, abs=1e-6))
        for name, found in checks.items()
    }


@given(
    name=st.sampled_from(sorted(FURTHER)),
    rows=st.sampled_from([25, 80, 300]),
    seed=st.integers(0, 1000),
    formula=st.sampled_from(["y ~ x1 + x2 + x3", "y ~ x1 * g + x2", "y ~ x1 + I(x1^2) + x2 * x3"]),
    unit=st.sampled_from([-1000.0, -1.0, 1e-6, 7.0]),
    origin=st.sampled_from([0, 273.15, -1e4]),
    reference=st.sampled_from("abcd"),
)
@pytest.mark.slow
def test_no_verdict_depends_on_order_units_origins_or_references(
    name, rows, seed, formula, unit, origin, reference
):
    table = planted(name, rows, seed).assign(
        w=np.random.default_rng(seed).uniform(0.8, 1.25, rows), g=np.resize(list("abcd"), rows)
    )
    moved = table.assign(
        x1=(table.x1 + origin) * unit,
        x2=table.x2 * unit,
        y=table.y * abs(unit) + origin,
        w=table.w * 1e5,
        t=3 * table.t - 50,
    ).sample(frac=1, random_state=seed)
    assert verdict_summary(
        moved, formula, columns={"g": {"reference": reference}}
    ) == verdict_summary(table, formula)


def test_a_sampled_verdict_survives_a_shuffle():
    table = planted("curve and fan", 30_000)
    ordered, shuffled = (
        model(t, "y ~ x1 + x2 + x3", order_by="t")
        for t in (table, table.sample(frac=1, random_state=0))
    )
    assert ordered["checks"] == shuffled["checks"]
    assert failed(ordered) == {"linearity", "homoscedasticity"}


def test_a_consequence_of_another_failure_warns_and_names_it():
    table = simulated().assign(y=lambda t: t.y + (t.x - 10) ** 2)
    finding = model(table, "y ~ x + z + g")["checks"]["normality"]
    assert (finding["status"], finding["reason"], finding["after"]) == (
        "warn",
        "follows",
        ["linearity"],
    )


def test_a_fan_along_a_trend_is_found_in_spite_of_drifting_errors():
    rng, t = np.random.default_rng(0), np.arange(150)
    wave = np.sin(t * np.pi / 6) + 0.4 * rng.normal(size=150)
    table = pd.DataFrame({"t": t, "y": 100 + 3 * t + (10 + 0.4 * t) * wave})
    assert failed(model(table, "y ~ t", order_by="t")) == {"homoscedasticity", "independence"}


def test_what_is_not_assessed():
    table = simulated()
    alone = model(table, "y ~ g")
    assert {k for k, v in statuses(alone).items() if v == "not_assessed"} == {
        "collinearity",
        "linearity",
    }
    assert alone["checks"]["linearity"]["tests"]["reset"]["reason"] == "categories_only"
    paired = table.assign(
        h=np.where(table.z > 3, "hi", "lo"), y=lambda t: t.y + 9 * (t.z > 3) * (t.g == "a")
    )
    assert statuses(model(paired, "y ~ g + h"))["linearity"] == "fail"
    assert statuses(model(paired, "y ~ g * h"))["linearity"] == "not_assessed"


@pytest.mark.parametrize(
    ("noise", "limits", "expected"),
    [
        (3.0, {}, ("pass", "nothing_found")),
        (1.5, {}, ("warn", "correlated")),
        (1.5, {"max_correlation": 0.9}, ("pass", "nothing_found")),
        (1.5, {"on_correlation": "fail"}, ("fail", "correlated")),
        (0.8, {}, ("warn", "inflated")),
        (0.3, {}, ("fail", "inflated")),
    ],
)
def test_collinearity_thresholds(noise, limits, expected):
    # x has a variance of 4, so the VIF is about 1 + 4 / noise².
    table = simulated(2000).assign(
        twin=lambda t: t.x + np.random.default_rng(1).normal(0, noise, 2000)
    )
    finding = model(table, "y ~ x + twin", checks={"collinearity": limits})["checks"][
        "collinearity"
    ]
    assert (finding["status"], finding["reason"]) == expected


def test_a_terms_own_powers_are_no_collinearity():
    table = simulated().assign(x=lambda t: np.exp(t.x / 2))
    finding = model(table, "y ~ x + I(x^2) + I(x^3) + z")["checks"]["collinearity"]
    assert max(finding["vif"].values()) > 10
    assert finding["status"] == "pass"


def test_a_waiver_keeps_the_finding():
    finding = model(planted("kink"), "y ~ x1 + x2 + x3", checks={"linearity": {"waive": "known"}})[
        "checks"
    ]["linearity"]
    assert (finding["status"], finding["waiver"]) == ("fail", "known")


def test_a_bend_beside_an_estimated_threshold_is_no_more_than_its_share():
    rng = np.random.default_rng(1)
    x = rng.integers(10, 80, 90)
    noise = rng.normal(0, 0.3, 90)
    table = pd.DataFrame({"x": x, "y": 0.05 * np.maximum(62 - x, 0) ** 1.3 + noise})
    fitted = model(table, "y ~ below(x)")
    beyond_noise = 1 - noise.var() / fitted["fit"]["sigma"] ** 2
    assert fitted["checks"]["linearity"]["size"] < beyond_noise + 0.15
