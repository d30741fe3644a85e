"""Inputs on which other tools mislead. The values come from R 4.2 with car, lmtest and sandwich."""

import numpy as np
import pandas as pd
import pytest
from helpers import CASES, close, estimates, excluded, model, results, statuses

from reportgen import ConfigError, DataError


def case(name):
    return CASES / f"{name}.csv"


def named_test(fitted, check, name, *fields):
    return [
        fitted["checks"][check]["tests"][name][field]
        for field in fields or ("statistic", "p_value")
    ]


def interval(prediction):
    return [prediction[key] for key in ("fit", "pred_low", "pred_high")]


def test_vif_is_per_term_and_from_centred_predictors():
    found = results(case("vif-factor-interaction"), "y ~ x + z + g", "y ~ x * z")["models"]
    first, second = (fitted["checks"]["collinearity"] for fitted in found.values())
    assert first["vif"] == close({"x": 1.017364776, "z": 1.109571977, "g": 1.127404357})
    assert first["inflation"]["g"] == close(1.020187391**2)
    assert second["vif"] == close({"x": 1.113077002, "z": 1.00207467, "x:z": 1.114146439})
    assert first["status"] == second["status"] == "pass"


def test_candidates_share_their_rows():
    found = results(
        case("different-rows"), "y ~ x", "y ~ x + z", "y ~ x + w", select="aic", errors="classical"
    )
    fits = [fitted["fit"] for fitted in found["models"].values()]
    assert [fit["n"] for fit in fits] == [18] * 3
    assert [fit["aic"] for fit in fits] == close([101.2143829, 102.2385236, 103.1418714])
    assert (found["selected"], excluded(found)) == ("m1", {"missing": 12})
    assert [(c["smaller"], c["larger"]) for c in found["comparisons"]] == [
        ("m1", "m2"),
        ("m1", "m3"),
    ]
    (nested,) = results(case("different-rows"), "y ~ x + z", "y ~ x", errors="classical")[
        "comparisons"
    ]
    assert (nested["smaller"], nested["df"], nested["df_residual"]) == ("m2", 1, 21)
    assert [nested["statistic"], nested["p_value"]] == close([0.1408613127, 0.711190336])


def test_criteria_are_on_the_original_scale():
    formulas = ["y ~ x", "log(y) ~ x", "log10(y) ~ x", "I(y/1000) ~ x"]
    found = results(case("aic-log-response"), *formulas, select="aic")
    assert [fitted["fit"]["aic"] for fitted in found["models"].values()] == close(
        [231.3330206, 308.6349285, 308.6349285, 231.3330206]
    )
    assert (found["selected"], found["comparisons"]) == ("m1", [])


@pytest.mark.parametrize("response", ["log(y)", "log10(y)", "log(y, 2)", "log(y/1000)"])
def test_a_log_response_predicts_the_median_and_the_smearing_mean(response):
    (row,) = results(
        case("aic-log-response"), f"{response} ~ x", predict=[{"x": 15}], errors="classical"
    )["predictions"]
    assert [*interval(row), row["mean"]] == close(
        [187.2500995, 123.2500345, 284.4834884, 190.5136902]
    )


def test_an_unknown_transform_is_not_ranked():
    with pytest.raises(ConfigError, match="can't be put on one scale"):
        results(case("aic-log-response"), "y ~ x", "abs(y - 200) ~ x")


def test_an_aliased_term_is_dropped_and_named():
    found = results(case("aliased"), "y ~ online + store + total", predict=case("aliased-new"))
    fitted, (first, second) = found["models"]["m1"], found["predictions"]
    assert estimates(fitted) == close([9.706498062, 2.05466974, -0.1854044156, None])
    assert fitted["fit"]["df_residual"] == 17
    assert fitted["dependencies"] == [
        {"term": "total", "combination": close({"online": 1, "store": 1})}
    ]
    assert named_test(
        fitted, "homoscedasticity", "breusch_pagan", "statistic", "df", "p_value"
    ) == close([2.952349144, 2, 0.2285101677])
    assert interval(first) == close([67.63850194, 57.6493364, 77.62766749])
    assert (second["fit"], second["flags"]) == (None, ["not_estimable"])


def test_r_squared_stays_centred_without_an_intercept():
    found = results(case("no-intercept"), "y ~ x", "y ~ 0 + x", "y ~ g", "y ~ 0 + g")["models"]
    assert found["m2"]["fit"]["r_squared"] == close(-6.769577428)
    assert found["m2"]["fit"]["r_squared_uncentred"] > 0.9
    assert [found[name]["fit"]["aic"] for name in ("m1", "m2")] == close([145.1088725, 192.3142516])
    assert [found[name]["fit"]["r_squared"] for name in ("m3", "m4")] == close([0.2225790972] * 2)
    assert found["m4"]["fit"]["f_statistic"] == close(found["m3"]["fit"]["f_statistic"])
    assert named_test(found["m2"], "homoscedasticity", "breusch_pagan") == close(
        [1.141682379, 0.2852971129]
    )
    assert found["m2"]["checks"]["linearity"]["status"] == "fail"


def test_a_row_of_leverage_one_is_named_and_left_out_of_residual_tests():
    fitted = model(case("leverage-one"), "y ~ x + g", errors="hc3")
    row = fitted["influence"]["rows"][0]
    assert (row["row"], row["cooks_distance"], row["sole_levels"]) == (21, None, {"g": "solo"})
    assert named_test(fitted, "normality", "shapiro_wilk") == close([0.9533093792, 0.4201294376])
    assert estimates(fitted, "std_error") == close(
        [0.9601515942, 0.07925342463, 0.7045342206, None]
    )
    assert estimates(fitted)[3] == close(8.704355458)
    without = model(case("leverage-one"), "y ~ x + g", exclude={21: "alone in its level"})
    for check in ("homoscedasticity", "independence", "linearity"):
        for name, test in without["checks"][check]["tests"].items():
            assert fitted["checks"][check]["tests"][name] == close(test)


def test_an_exact_fit_keeps_its_estimates_and_withholds_its_tests():
    found = results(case("perfect-fit"), "gross ~ net + z", "gross ~ net", "gross ~ z")
    fitted = found["models"]["m1"]
    assert estimates(fitted) == close([3.5, 1.2, 0], 1e-12)
    assert estimates(fitted, "p_value") == [None] * 3
    assert (fitted["fit"]["aic"], fitted["fit"]["f_p_value"], found["selected"]) == (
        None,
        None,
        "m2",
    )
    assert set(statuses(found["models"]["m2"]).values()) == {"not_assessed"}
    with pytest.raises(DataError, match="flat has the same value"):
        model(case("perfect-fit"), "flat ~ net")


def test_order_tests_follow_order_by():
    fitted = model(case("dw-order"), "y ~ x", order_by="month")
    assert named_test(fitted, "independence", "durbin_watson") == close(
        [0.5727182547, 2.710801821e-07]
    )
    assert named_test(fitted, "independence", "breusch_godfrey") == close(
        [18.26963311, 1.917394697e-05]
    )
    assert statuses(fitted)["independence"] == "fail"
    sound = model(case("dw-order"), "y_iid ~ x", order_by="month")
    assert named_test(sound, "independence", "durbin_watson") == close([2.059921149, 0.8738617499])
    table = pd.read_csv(case("dw-order"))
    assert (
        model(table.sample(frac=1, random_state=1), "y ~ x", order_by="month")["checks"]
        == fitted["checks"]
    )
    unordered = model(table.sort_values("month"), "y ~ x")["checks"]["independence"]
    assert (unordered["status"], unordered["reason"]) == ("warn", "suspected")


def test_repeated_times_need_a_panel():
    finding = model(case("dw-panel"), "y ~ x + store", order_by="t")["checks"]["independence"]
    assert (finding["status"], finding["reason"]) == ("not_assessed", "repeated_times")
    fitted = model(case("dw-panel"), "y ~ x + store", order_by="t", panel="store")
    statistic, p_value = named_test(fitted, "independence", "durbin_watson")
    assert (statistic, p_value / 2) == (close(0.4738757045), close(2.97e-11, 1e-2))
    assert statuses(fitted)["independence"] == "fail"


def test_a_detectable_but_minor_departure_passes_on_many_rows():
    q, x = (
        grid.ravel() for grid in np.meshgrid(pd.read_csv(case("shapiro-big-n")).q, np.arange(1, 91))
    )
    fitted = model(pd.DataFrame({"x": x, "y": x + q + 0.02 * q**2}), "y ~ x")
    finding = fitted["checks"]["normality"]
    assert finding["measures"] == close(
        {"skewness": 0.10431275, "excess_kurtosis": -0.2299297541}, 1e-7
    )
    assert named_test(fitted, "normality", "jarque_bera") == close([21.3267944, 2.338543423e-05])
    assert finding["tests"]["shapiro_wilk"]["reason"] == "too_many_rows"
    assert (finding["status"], finding["reason"]) == ("pass", "minor")


def test_every_row_to_predict_comes_out():
    rows = results(case("unseen-level"), "y ~ x + region", predict=case("unseen-level-new"))[
        "predictions"
    ]
    assert [row["id"] for row in rows] == list("12345")
    assert [row["flags"] for row in rows] == [
        [],
        ["unseen_level"],
        ["missing"],
        ["unseen_level"],
        ["extrapolation"],
    ]
    assert interval(rows[0]) == close([50.58381285, 47.69401684, 53.47360887])
    assert [row["fit"] for row in rows[1:]] == close([None, None, None, 507.1758638])
    assert rows[3]["details"][0]["suggestion"] == "west"


def test_weights_apply_to_checks_and_intervals():
    table = pd.read_csv(case("wls-diagnostics"))
    found = results(table, "y ~ x", weights="w", predict=[{"x": 40, "w": 1 / 1600}, {"x": 40}])
    fitted, (weighted, bare) = found["models"]["m1"], found["predictions"]
    assert named_test(fitted, "homoscedasticity", "breusch_pagan") == close(
        [0.4631155319, 0.4961715135]
    )
    assert named_test(fitted, "normality", "shapiro_wilk") == close([0.9864814425, 0.8329553726])
    row = fitted["influence"]["rows"][0]
    assert (row["row"], row["cooks_distance"]) == (1, close(0.3676008748))
    assert interval(weighted) == close([86.86010149, 45.6121229, 128.1080801])
    assert (bare["pred_low"], bare["flags"]) == (None, ["no_weight"])
    assert statuses(model(table.assign(w=table.w * 1e6), "y ~ x", weights="w")) == statuses(fitted)


@pytest.mark.parametrize("term", ["branch", "factor(branch)"])
def test_codes_with_leading_zeros_are_categories(term):
    fitted = model(case("numeric-codes"), f"y ~ x + {term}")
    assert estimates(fitted, "term")[2:] == [term + code for code in ("020", "030", "040")]
    assert estimates(fitted)[1:] == close([0.9862508518, 14.63424994, 13.59114576, -1.562478187])
    assert fitted["fit"]["r_squared"] == close(0.9901833848)


def test_a_declared_type_overrides_the_leading_zeros():
    fitted = model(case("numeric-codes"), "y ~ x + branch", columns={"branch": {"type": "number"}})
    assert estimates(fitted, "term") == ["(Intercept)", "x", "branch"]


def test_thousands_separators_and_a_dash_leave_a_column_numeric():
    fitted = model(case("numbers-as-text"), "y ~ spend")
    assert estimates(fitted) == close([6.130393474, 0.0188443858])
    assert [fitted["fit"]["n"], fitted["fit"]["r_squared"]] == close([19, 0.9677682514])


def test_a_caret_is_a_power_only_inside_i():
    with pytest.raises(ConfigError, match=r"Write I\(x\^2\)"):
        model(case("caret-power"), "y ~ x + x^2")
    fitted = model(case("caret-power"), "y ~ x + I(x^2)")
    assert estimates(fitted) == close([6.750710526, 0.1438889269, 0.532069378])
    assert fitted["fit"]["r_squared"] == close(0.9984188809)


@pytest.mark.parametrize(
    ("name", "rows", "count", "slope"),
    [("y_zero", "row 5", 1, 0.08943924603), ("y_neg", "rows 5 and 12", 2, 0.09031226135)],
)
def test_a_log_of_zero_or_less_stops_the_run(name, rows, count, slope):
    with pytest.raises(DataError, match=f"{name} is zero or negative in {rows}\\."):
        model(case("log-nonpositive"), f"log({name}) ~ x")
    found = results(case("log-nonpositive"), f"log({name}) ~ x", where=f"{name} > 0")
    assert excluded(found) == {"where": count}
    assert estimates(found["models"]["m1"])[1] == close(slope)


def test_breusch_pagan_is_koenkers():
    fitted = model(case("bp-variants"), "y ~ a + b")
    found = named_test(
        fitted, "homoscedasticity", "breusch_pagan", "statistic", "df", "p_value", "variant"
    )
    assert found == close([2.876986595, 2, 0.2372850074, "koenker"])
    assert statuses(fitted)["homoscedasticity"] == "pass"


def test_sequential_tests_keep_the_formulas_order():
    fitted = model(case("anova-order"), "y ~ x + g")
    assert [row["term"] for row in fitted["anova"]] == ["x", "g"]
    assert [row[key] for row in fitted["terms"] for key in ("df", "statistic", "p_value")] == close(
        [1, 32.57434911, 5.254090947e-06, 2, 1.981023418, 0.1582064925]
    )


def test_robust_errors_state_their_degrees_of_freedom():
    def slope(formula, errors):
        fitted = model(case("robust-df"), formula, errors=errors)
        row = fitted["coefficients"][1]
        return [row["std_error"], fitted["fit"]["df_inference"], row["p_value"]]

    assert slope("y ~ x", {"cluster": "firm"}) == close([0.2201191506, 4, 0.09815646372])
    assert slope("y ~ x + z", {"cluster": "firm"})[0] == close(0.2261362618)
    assert slope("y ~ x", "hc3") == close([0.2881351965, 28, 0.1119290576])


def test_any_header_can_be_a_column():
    path = case("column-names")
    fitted = model(path, "y ~ `pre-tax`")
    assert [estimates(fitted)[1], fitted["fit"]["r_squared"]] == close([1.061776107, 0.9744960128])
    table = pd.read_csv(path)
    for formula, y, x in [
        ("`Net Sales` ~ pre", "Net Sales", "pre"),
        ("y ~ yield", "y", "yield"),
        ("y ~ 销售额", "y", "销售额"),
    ]:
        assert estimates(model(path, formula)) == close(
            np.polyfit(table[x], table[y], 1)[::-1].tolist()
        )
    assert estimates(model(path, "y ~ C + factor(g)"), "term")[:3] == [
        "(Intercept)",
        "C",
        "factor(g)2",
    ]
    for formula in ("y ~ pre-tax", "y ~ tax + pre-tax", "Net Sales ~ pre"):
        with pytest.raises(ConfigError, match="backticks"):
            model(path, formula)
