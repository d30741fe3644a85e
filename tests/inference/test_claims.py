"""Claims rest on the sturdier fits. Expected values are least squares done here by hand."""

import numpy as np
import pandas as pd
import pytest
from helpers import GLASS, ROOT, close, simulated
from hypothesis import given, settings
from hypothesis import strategies as st
from series import CORE, FURTHER

import reportgen

STORIES = ROOT / "tests" / "cases" / "claims"


def analysed(data, *formulas, **config):
    models = {f"m{number}": formula for number, formula in enumerate(formulas, 1)}
    data = STORIES / f"{data}.csv" if isinstance(data, str) else data
    return reportgen.analyze({"models": models} | config, data=data)


def predictor(analysis, name):
    return next(p for p in analysis.answers.predictors if p.column == name)


def slope(y, x, *others):
    return np.linalg.lstsq(np.column_stack([x, np.ones(len(y)), *others]), y, rcond=None)[0][0]


@pytest.mark.parametrize("errors", ["auto", "classical", "hac", "hc3"])
@pytest.mark.parametrize(
    ("story", "reason"), [("two-trends", "trend"), ("random-walks", "wandering")]
)
def test_unrelated_series_are_not_related_whatever_the_errors(story, reason, errors):
    found = analysed(story, "sales ~ ads", order_by="t", errors=errors)
    ads = predictor(found, "ads")
    assert (ads.claim, ads.basis.reason) == ("unclear", reason)
    assert ads.effects[0].conf_low < 0 < ads.effects[0].conf_high
    assert found.model.coefficients[1].p_value < 0.05
    assert found.model.checks["independence"].allowed_for is None


def test_a_trend_is_allowed_for_by_adding_it():
    table = pd.read_csv(STORIES / "two-trends.csv")
    (effect,) = predictor(analysed("two-trends", "sales ~ ads", order_by="t"), "ads").effects
    assert effect.estimate == close(slope(table.sales, table.ads, table.t), 1e-4)


def test_a_slope_that_changed_is_given_with_its_date():
    table = pd.read_csv(STORIES / "break.csv")
    price = predictor(analysed("break", "sales ~ price", order_by="t"), "price")
    shift, halves = price.slope_shift, (table[table.t <= 90], table[table.t > 90])
    assert (price.claim, shift.time) == ("varies", "91")
    found = [shift.before[0].estimate, shift.after[0].estimate]
    assert found == close([slope(half.sales, half.price) for half in halves], 0.02)


def test_a_curve_that_a_line_misses_is_found():
    found = analysed("u-shape", "energy ~ temp")
    temp = predictor(found, "temp")
    assert (temp.claim, temp.basis.reason, temp.basis.declared_claim) == (
        "varies",
        "mended",
        "unclear",
    )
    assert temp.effects[0].conf_high < 0 < temp.effects[-1].conf_low


def test_a_log_response_gives_the_effect_on_the_mean_where_it_differs():
    means = pd.read_csv(STORIES / "log-and-mean.csv").groupby("plan").spend.mean()
    plan = predictor(analysed("log-and-mean", "log(spend) ~ plan"), "plan")
    assert plan.effects[0].conf_low > 0 > plan.on_average[0].conf_high
    assert plan.on_average[0].estimate == close(100 * (means["old"] / means["new"] - 1), 1e-4)
    assert not predictor(analysed(simulated(), "log(y) ~ x + z"), "x").on_average


def test_a_log_does_not_win_by_stretching_a_heap_of_zeros():
    found = analysed("zeros-and-logs", "y ~ x", "log(y + 0.01) ~ x")
    assert found.models["m2"].fit.bic < found.models["m1"].fit.bic
    assert (found.selected, found.choice.rule) == ("m1", "loo")


def test_a_log_on_a_log_with_a_slope_of_one_is_not_called_curved():
    form = analysed("proportional", "y ~ x", "log(y) ~ log(x)").conclusions.form
    assert (form.is_proportional, form.bent_terms) == (True, [])


def test_faults_in_how_the_data_came_to_be_are_cautions():
    def reasons(found):
        return {caution.reason: caution.columns for caution in found.cautions}

    assert reasons(analysed("leakage", "sales ~ ads + commission"))["copy_of_response"] == [
        "commission"
    ]
    assert reasons(analysed("missing-outcomes", "y ~ x"))["missing_outcomes"] == ["x"]
    at_random = simulated(400).assign(y=lambda t: t.y.where(t.t % 3 > 0))
    assert "missing_outcomes" not in reasons(analysed(at_random, "y ~ x + z"))


def test_units_that_differ_are_compared_within():
    table = CORE["firms that differ"](np.random.default_rng(1), 200)
    x = predictor(analysed(table, "y ~ x + z", order_by="t", panel="firm"), "x")
    dummies = [pd.get_dummies(table[name], drop_first=True, dtype=float) for name in ("firm", "t")]
    assert (x.claim, x.basis.reason, x.basis.declared_claim) == ("unclear", "within", "rises")
    assert x.effects[0].estimate == close(slope(table.y, table.x, table.z, *dummies), 1e-6)


def test_what_is_constant_within_a_unit_is_compared_between_units():
    table = CORE["firms"](np.random.default_rng(1), 200)
    table["size"] = table.firm.str[1:].astype(int) % 7
    found = analysed(
        table.assign(y=table.y + table["size"]), "y ~ size + z", order_by="t", panel="firm"
    )
    assert predictor(found, "size").claim == "rises"


def test_a_claim_that_one_row_carries_is_not_made():
    rng = np.random.default_rng(4)
    table = pd.DataFrame(
        {"x": np.append(rng.normal(size=39), 7), "y": np.append(rng.normal(size=39), 3.5)}
    )
    x = predictor(analysed(table, "y ~ x", errors="hc0"), "x")
    assert (x.claim, x.basis.reason, x.basis.rows) == ("unclear", "influence", ["40"])
    assert x.basis.declared_claim == "rises"
    assert x.effects[0].estimate == close(slope(table.y[:39], table.x[:39]))


def test_the_best_of_many_rivals_is_held_to_a_higher_standard():
    rng, names = np.random.default_rng(1), [f"x{j}" for j in range(20)]
    table = pd.DataFrame(rng.normal(size=(100, 21)), columns=["y", *names])
    best = table[names].corrwith(table.y).abs().idxmax()
    alone, among = analysed(table, f"y ~ {best}"), analysed(table, *(f"y ~ {x}" for x in names))
    assert predictor(alone, best).claim != "unclear"
    found = predictor(among, best)
    assert (found.claim, found.basis.reason, found.basis.tries) == ("unclear", "search", 20)
    assert found.effects[0].conf_low < 0 < found.effects[0].conf_high


def test_the_glass_example_keeps_its_classical_numbers():
    auto = reportgen.analyze(GLASS)
    assert (auto.errors.kind, auto.errors.reason) == ("classical", "sound")
    assert [(p.claim, p.basis) for p in auto.answers.predictors] == [("rises", None)] * 2
    assert not (auto.forecast_method.follows_spread or auto.forecast_method.carried)


def test_uneven_spread_gets_hc3_and_a_coefficient_that_few_rows_carry_gets_few_df():
    table = simulated(120).assign(
        y=lambda t: t.x + (t.x - 10) ** 2 * np.sin(t.t), rare=lambda t: t.t < 3
    )
    auto, hc3 = (analysed(table, "y ~ x + rare", errors=kind).model for kind in ("auto", "hc3"))
    assert (auto.errors.kind, auto.errors.reason) == ("hc3", "spread")
    assert [c.std_error for c in auto.coefficients] == close(
        [c.std_error for c in hc3.coefficients]
    )
    pulls = np.linalg.pinv(np.column_stack([np.ones(120), table.x, table.rare]).astype(float))
    expected = (pulls**2).sum(axis=1) ** 2 / (pulls**4).sum(axis=1)
    assert [c.df for c in auto.coefficients] == close(np.minimum(expected, 117).tolist())
    assert auto.coefficients[2].df < 4


@pytest.mark.slow
def test_false_claims_are_rare_and_true_ones_are_made():
    rng, scenarios = np.random.default_rng(0), CORE | FURTHER
    claims = []
    for make in scenarios.values():
        for table in (make(rng, 80), make(rng, 80)):
            more = {"panel": "firm"} if "firm" in table else {}
            found = analysed(table, "y ~ x + z", order_by="t", **more)
            claims.append([predictor(found, name).claim for name in "xz"])
    false, true = np.array(claims).T
    # At a rate of 5%, more than 6 of 44 has a chance of 0.6%. Classical errors give about 20.
    assert (false != "unclear").sum() <= 6
    assert (true == "rises").sum() >= len(true) - 1


@settings(max_examples=5)
@given(st.integers(0, 1000), st.sampled_from(["strong", "trends", "firms"]))
def test_claims_do_not_depend_on_the_files_order_or_on_units(seed, scenario):
    table = CORE[scenario](np.random.default_rng(seed), 60)
    config = {"order_by": "t", **({"panel": "firm"} if "firm" in table else {})}
    changed = table.sample(frac=1, random_state=seed).assign(
        x=lambda t: 5 - 1000 * t.x, y=lambda t: t.y / 7
    )
    before, after = (analysed(own, "y ~ x + z", **config) for own in (table, changed))
    for name in "xz":
        assert predictor(after, name).claim_p_value == close(
            predictor(before, name).claim_p_value, 1e-2
        )


def test_the_log_of_a_ratio_gives_an_elasticity():
    table = simulated().assign(y=lambda t: 100 * (t.x / t.z) ** -0.5 * np.exp(0.05 * np.sin(t.t)))
    found = analysed(table, "log(y) ~ log(x / z)", errors="classical")
    (effect,), elasticity = predictor(found, "x").effects, found.model.coefficients[1].estimate
    assert (effect.kind, effect.estimate) == ("percent", close(100 * (1.1**elasticity - 1)))


def test_yearly_rows_and_shared_shocks_make_no_season():
    table = CORE["shared shocks"](np.random.default_rng(2), 120).assign(t=lambda t: 1990 + t.t)
    lingering = table.assign(y=table.y + table.firm.str[1:].astype(int))
    found = analysed(lingering, "y ~ z", order_by="t", panel="firm", holdout={"last": 2})
    assert found.forecast_method.carried
    assert not found.forecast_method.seasons
