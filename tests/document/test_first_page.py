"""The first page gives the answer, its size and how far to trust it."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import SHARED, needs_shared, simulated
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter

import reportgen
from reportgen.document import numbers
from reportgen.document.appearance import Appearance
from reportgen.document.assembly import report_of
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.settings.report import Report
from reportgen.writers.plain_text import summary_text, text_of_blocks, verdict_lines

TABLE = simulated()
IN_ORDER = {"order_by": "t"}


def wording(data, *formulas, **config):
    config["models"] = {f"m{number}": formula for number, formula in enumerate(formulas, 1)}
    analysis = reportgen.analyze(config, data=data)
    return Wording(analysis, Appearance(Report(**config.get("report", {}))))


def first_page(*arguments, **config):
    return summary_text(wording(*arguments, **config))


def whole(w):
    return "\n".join(text_of_blocks(section.blocks) for section in report_of(w).sections)


def assert_tells(w, said, unsaid):
    page, report = summary_text(w), whole(w)
    assert [pattern for pattern in said if not re.search(pattern, page)] == []
    assert [pattern for pattern in unsaid if re.search(pattern, report)] == []
    assert re.search(said[0], verdict_lines(w.analysis)[0] + page.partition("used for")[2])


CLAIMS = ["goes with a (rise|fall)", "standard deviations in", "can be quoted"]
STORIES = {
    "two-trends": (
        ["sales ~ ads"],
        IN_ORDER,
        ["no clear link between ads and sales", "trend over time", r"\+1\.9 .* doesn't hold up"],
        CLAIMS,
    ),
    "random-walks": (
        ["sales ~ ads"],
        IN_ORDER,
        ["no clear link", "compares changes", "Don't predict"],
        CLAIMS,
    ),
    "break": (
        ["sales ~ price"],
        IN_ORDER,
        [r"changed at t 91.* 2\.0 higher.* 2\.9 lower"],
        [r"(fall of|about) 1\.8", r"linear\?\nYes"],
    ),
    "u-shape": (
        ["energy ~ temp"],
        {},
        ["a curve that turns.* lower .* higher", "Linearity: Fail\n"],
        ["no clear (link|relationship)"],
    ),
    "log-and-mean": (
        ["log(spend) ~ plan"],
        {},
        ["Typical spend is about 36% higher.*average spend is about 25% lower"],
        [],
    ),
    "zeros-and-logs": (
        ["y ~ x", "log(y + 0.01) ~ x"],
        {},
        [r"Average y is about 0\.34 higher"],
        ["BIC is undefined", "Jacobian"],
    ),
    "proportional": (
        ["y ~ x", "log(y) ~ log(x)"],
        {},
        ["y is simply in proportion to x", "The elasticity is"],
        [r"linear\?\nNo"],
    ),
    "leakage": (
        ["sales ~ ads + commission"],
        {},
        ["Don't use these results until commission", "calculated from it"],
        ["strongest driver", "can be quoted"],
    ),
    "missing-outcomes": (
        ["y ~ x"],
        {},
        ["38% of the rows lack y.*may be biased", "sizes as rough"],
        ["can be quoted"],
    ),
}


@needs_shared
@pytest.mark.parametrize("name", STORIES)
def test_a_report_that_could_mislead_tells_the_right_story(name):
    formulas, config, said, unsaid = STORIES[name]
    path = SHARED / "cases" / "claims" / f"{name}.csv"
    assert_tells(wording(path, *formulas, **config), said, unsaid)


def test_units_that_differ_are_compared_with_themselves():
    rng = np.random.default_rng(1)
    level = np.repeat(rng.normal(size=30), 6)
    x = level + 0.3 * rng.normal(size=180)
    table = pd.DataFrame({"state": np.repeat(range(30), 6), "year": np.tile(range(6), 30), "x": x})
    table["y"] = 4 * level - x + 0.2 * rng.normal(size=180)
    w = wording(table, "y ~ x", panel="state", order_by="year")
    said = [
        r"about (0\.9|1\.0)\d lower",
        "each state with itself",
        r"gives \+2\.\d.* doesn't hold up",
    ]
    assert_tells(w, said, ["goes with a rise"])


def test_a_link_that_rests_on_one_row_names_it():
    rng = np.random.default_rng(4)
    table = pd.DataFrame({"x": rng.normal(size=60), "y": rng.normal(size=60), "name": range(60)})
    table.loc[0, ["x", "y"]] = 5, 2
    table["y"] += 0.2 * table.x
    w = wording(table.assign(name="n" + table.name.astype(str)), "y ~ x", id="name")
    assert_tells(
        w, ["no clear link", "rests on row n0"], ["undue influence", "no conclusion changes"]
    )


def test_a_focus_leads_even_if_weak_and_is_followed_from_the_raw_difference():
    table = TABLE.assign(
        group=np.where(TABLE.x + TABLE.z.sample(frac=1, random_state=0).values > 13, "b", "a")
    )
    w = wording(table, "y ~ group + x + z", focus="group")
    raw = table.groupby("group").y.mean().diff().iloc[-1]
    assert_tells(
        w,
        ["no clear link between group and y", rf"raw difference, without that, is \+{raw:.1f}"],
        [],
    )
    assert [step.allows_for for step in w.analysis.answers.adjustments["group"]] == [[], ["x", "z"]]
    assert "x is the strongest driver" in first_page(table, "y ~ group + x + z")


def test_a_focus_that_the_selected_model_lacks_is_still_answered():
    table = TABLE.assign(v=np.random.default_rng(9).normal(size=200))
    page = first_page(table, "y ~ x + z", "y ~ x + z + v", focus="v")
    assert re.search("no clear link between v and y.*somewhere between.*candidate m2", page)


def test_an_effect_that_depends_on_a_category_is_given_for_each_level():
    table = TABLE.assign(y=TABLE.y + TABLE.x * TABLE.g.map({"a": 0, "b": 3, "c": -2}))
    slopes = [np.polyfit(own.x, own.y + own.z, 1)[0] for _, own in table.groupby("g")]
    page = first_page(table.assign(y=table.y + table.z), "y ~ x * g", focus="x")
    a, b, c = re.search(r"depends on g: (\S+) for a, (\S+) for b and (\S+) for c", page).groups()
    assert [float(a), float(b)] == pytest.approx(slopes[:2], abs=0.051) and c == "unclear"


def test_the_typical_miss_is_the_median_of_rows_left_out():
    design = np.column_stack([np.ones(200), TABLE.x])
    hat = design @ np.linalg.pinv(design)
    misses = np.abs((TABLE.y - hat @ TABLE.y) / (1 - np.diag(hat)))
    w = wording(TABLE, "y ~ x")
    miss = w.analysis.answers.accuracy.miss
    assert [miss.size, miss.share] == pytest.approx(
        [np.median(misses), np.median(misses / TABLE.y)]
    )
    assert f"typically off by {np.median(misses):#.2g} ({miss.share:.0%})" in summary_text(w)


def test_a_failure_is_red_only_where_the_page_rests_on_it():
    table = simulated(600).assign(
        y=lambda t: t.x + t.z**2 * np.random.default_rng(4).normal(size=600)
    )
    tones = [
        wording(table, "y ~ x + z", errors=errors).conclusions.brief.tones["homoscedasticity"]
        for errors in ("auto", "classical")
    ]
    assert tones == ["calm", "fail"]


def test_three_cautions_lead_and_the_rest_follow_the_questions():
    table = simulated(14).assign(
        n=lambda t: t.t.clip(1), twin=lambda t: t.x, z=lambda t: t.z.mask(t.t == 5)
    )
    w = wording(
        table, "y ~ x + twin + z + g", id="n", predict=[{"x": 99, "twin": 99, "z": 1, "g": "a"}]
    )
    assert summary_text(w).count("\n- ") == 3
    assert whole(w).count("\n- ") >= len(w.analysis.cautions) > 3
    assert "1 was left out" in whole(w).partition("Lesser cautions")[2]


def test_no_sections_leaves_only_the_first_page():
    w = wording(TABLE, "y ~ x", report={"sections": []})
    assert [section.name for section in report_of(w).sections] == ["summary"]


def test_totals_and_scenarios_are_added_up():
    new = [{"x": 8 + n / 5, "t": 200 + n} for n in range(20)]
    w = wording(TABLE, "y ~ x", predict=new, scenarios={"more": {"x": "x + 1"}}, **IN_ORDER)
    slope, intercept = np.polyfit(TABLE.x, TABLE.y, 1)
    total, page = sum(intercept + slope * one["x"] for one in new), summary_text(w)
    assert f"For t 200 to 219 (20 rows), expect total y of about {round(total, -1):.0f} (" in page
    assert f"would be about {20 * slope:.0f} higher" in page
    assert "lists all 20 rows" in whole(w)
    assert w.analysis.charts.timeline.forecast.x == list(range(200, 220))


def test_a_saving_is_the_held_out_total_against_its_expected_one():
    table = TABLE.assign(y=TABLE.y - 5 * (TABLE.t >= 150))
    page = first_page(table, "y ~ x + z + g", holdout={"where": "t >= 150"}, **IN_ORDER)
    found = re.search(r"For t 150 to 199 \(50 rows .* about (\d+) lower \((\d+) to (\d+)\)", page)
    assert int(found[2]) < 250 < int(found[3])


def test_a_curve_is_the_average_prediction_and_additions_are_differences_from_one_value():
    w = wording(TABLE, "y ~ x + z", errors="classical", **IN_ORDER)
    design = np.column_stack([np.ones(200), TABLE.x, TABLE.z])
    b = np.linalg.lstsq(design, TABLE.y, rcond=None)[0]
    curve, line = w.analysis.charts.curves["x"], w.analysis.charts.timeline
    own = curve.strands[0].curve
    assert own.y == pytest.approx(b[0] + b[1] * np.array(own.x) + b[2] * TABLE.z.mean())
    assert curve.outcomes == pytest.approx((TABLE.y - b[2] * (TABLE.z - TABLE.z.mean())).values)
    assert line.fitted == pytest.approx(design @ b)
    added = line.additions[0]
    assert added.values == pytest.approx(b[1] * (TABLE.x - float(added.baseline)).values, abs=1e-3)


def test_steps_are_round_and_roots_come_back_to_the_readers_units():
    columns = {"x": {"unit": "$"}, "y": {"unit": "thousand units"}}
    table = TABLE.assign(x=TABLE.x * 1000, y=TABLE.y / 100)
    for formula in ("y ~ x + z + g", "sqrt(y) ~ x + z + g"):
        page = first_page(table, formula, columns=columns)
        assert re.search(r"about (19|20)\.\d.units higher .* each rise of \$1,000 in x", page)


@pytest.mark.parametrize(
    ("unit", "largest", "digits", "expected"),
    [
        ("years", 1, "1", "1 year"),
        ("inches of rain", 1, "+1", "+1 inch of rain"),
        ("thousand units", 5, "1", "1 thousand units"),
        ("thousand units", 0.03, "30", "30 units"),
        ("thousand", 6500, "6.5", "6.5 million"),
        ("$k", 0.2, "-200", "-$200"),
        ("$", 3, "2.5", "$2.50"),
        ("km", 0.2, "0.2", "0.2 km"),
        ("万元", 0.2, "2,000", "2,000 元"),
    ],
)
def test_units_agree_with_their_numbers(unit, largest, digits, expected):
    assert Unit.of(unit, largest).full(digits).replace("\u00a0", " ") == expected


@given(st.floats(-1e9, 1e9), st.floats(1e-4, 1e3))
def test_rounding_keeps_signs_and_moves_little_against_the_interval(estimate, ratio):
    margin = max(abs(estimate), 1e-9) * ratio
    values = estimate, estimate - margin, estimate + margin
    place = numbers.last_place(*values)
    for value in values:
        shown = float(numbers.to_place(value, place).replace(",", ""))
        assert np.sign(shown) == np.sign(value) and abs(shown - value) <= 0.41 * margin


def test_a_logged_driver_keeps_its_elasticity_where_a_curve_is_added():
    logs = (
        9
        - 2 * np.log(TABLE.z)
        - 0.3 * np.log(TABLE.z) ** 2
        + (TABLE.y - 2 * TABLE.x + TABLE.z) / 50
    )
    (predictor,) = wording(
        TABLE.assign(y=np.exp(logs)), "log(y) ~ log(z)"
    ).analysis.answers.predictors
    average = -2 - 0.6 * np.log(TABLE.z * 1.1**0.5).mean()
    assert (predictor.basis.reason, predictor.effects[0].elasticity) == (
        "mended",
        pytest.approx(average, abs=0.04),
    )


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)


def test_a_turn_is_named_where_it_is_even_near_the_end_of_the_range():
    x = np.linspace(0, 10, 600)
    table = pd.DataFrame({"x": x, "y": -((x - 6.8) ** 2) + noise(600)}).sample(600, random_state=0)
    page = first_page(table, "y ~ x + I(x^2)")
    assert float(re.search(r"at its highest near (\d+\.?\d*)", page)[1]) == pytest.approx(6.8, 0.04)


def test_a_bend_beyond_the_usual_values_leads():
    calls = np.random.default_rng(1).poisson(1.5, 4000)
    table = pd.DataFrame({"calls": calls, "y": 10.0 * (calls >= 4) + noise(4000)})
    page = first_page(table, "y ~ calls")
    size, end = re.search(r"about (\S+) higher .* where calls is (\d) than", page).groups()
    assert int(end) >= 4 and float(size) == pytest.approx(10, abs=1.5)


def test_a_dependence_is_shown_at_values_that_many_rows_have():
    rare = np.where(TABLE.t % 8 == 0, 1, 0) + 4 * (TABLE.t == 8)
    table = TABLE.assign(rare=rare, y=TABLE.x * (2 + 3 * rare) + noise(200))
    (x,) = (
        p for p in wording(table, "y ~ x * rare").analysis.answers.predictors if p.column == "x"
    )
    assert [effect.given for effect in x.effects] == [{}, {"rare": "0"}, {"rare": "1"}]


def test_levels_are_compared_with_a_common_one_unless_the_config_names_the_reference():
    g = np.where(TABLE.t < 3, "a", np.where(TABLE.t % 3, "b", "c"))
    table = TABLE.assign(g=g, y=1.0 * (g == "c") + noise(200))
    assert "where g is c than where it is b" in first_page(table, "y ~ g")
    assert "c against a" in first_page(table, "y ~ g", columns={"g": {"reference": "a"}})


def test_an_unclear_category_shows_no_one_levels_interval():
    page = first_page(TABLE.assign(y=TABLE.x + noise(200, 5)), "y ~ x + g", focus="g")
    assert "between any of its levels · unclear" in page and "against a" not in page


def test_predictors_that_are_clear_only_together_may_still_predict():
    table = TABLE.assign(twin=TABLE.x + 0.02 * noise(200, 1), y=TABLE.x + noise(200, 2))
    page = first_page(table, "y ~ x + twin")
    assert "none has a clear effect of its own" in page and "Don't predict" not in page


def test_a_wandering_series_gives_the_size_in_levels_too():
    x = np.cumsum(noise(400, 3))
    lasting = pd.Series(x).ewm(alpha=0.1).mean()
    table = pd.DataFrame({"t": range(400), "x": x, "y": x + 3 * lasting + 0.1 * noise(400, 4)})
    page = first_page(table, "y ~ x", **IN_ORDER)
    in_levels, in_changes = (np.polyfit(d.x, d.y, 1)[0] for d in (table, table.diff().dropna()))
    assert float(re.search(r"about (\S+) higher", page)[1]) == pytest.approx(in_changes, 0.15)
    assert float(re.search(r"levels gives (\S+)", page)[1]) == pytest.approx(in_levels, abs=0.051)
    assert "For a lasting change, quote both sizes" in page


def test_a_prediction_from_a_misshapen_model_comes_with_the_mended_one():
    table = TABLE.assign(y=(TABLE.x - 10) ** 2 + noise(200) / 5)
    w = wording(table, "y ~ x", predict=[{"x": 10}])
    assert w.analysis.mended_outlook.predictions[0].fit == pytest.approx(0, abs=0.3)
    assert "with them added the prediction is" in summary_text(w)
    assert w.conclusions.brief.tones["linearity"] == "fail" and "Mended" in whole(w)


def test_rows_lost_to_a_missing_predictor_are_told_of_if_their_outcomes_differ():
    lost = TABLE.y > TABLE.y.quantile(0.85)
    page = first_page(TABLE.assign(z=TABLE.z.mask(lost)), "y ~ x + z")
    means = f"{TABLE.y[lost].mean():.3g} in them, against {TABLE.y[~lost].mean():.3g}"
    assert "The 30 rows that were left out" in page and means in page
    assert "unlike" not in first_page(TABLE.assign(z=TABLE.z.mask(TABLE.t % 6 == 0)), "y ~ x + z")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("x * 1.1", "x up 10%"),
        ("0.75 * x", "x down 25%"),
        ("x / 2", "x down 50%"),
        ("x - 2", "x down $2"),
        ("3 + x", "x up $3"),
        ("20 - x", "x set to 20 - x"),
        ("x + z", "x set to x + z"),
        (9, "x set to $9"),
    ],
)
def test_a_scenario_is_put_in_words(change, words):
    config = {"scenarios": {"s": {"x": change}}, "columns": {"x": {"unit": "$"}}}
    assert f"({words})" in first_page(TABLE, "y ~ x + z", **config)


def test_daily_forecasts_are_tested_against_the_same_weekday():
    days = pd.date_range("2020-01-01", periods=800)
    table = pd.DataFrame({"day": days, "y": 50.0 * (days.day_of_week < 5) + noise(800)})
    w = wording(table, "y ~ weekday(day)", order_by="day", holdout={"last": 14})
    found = w.analysis.forecast_method.backtest
    # The mean size of a difference between two standard normals.
    assert found.season % 7 == 0
    assert found.seasonal_naive_error == pytest.approx(2 / np.pi**0.5, rel=0.25)


@pytest.mark.parametrize(("step", "back"), [("MS", 12), ("ME", 12), ("W", 52), ("D", 364)])
def test_a_forecast_is_set_against_the_same_dates_a_year_earlier(step, back):
    days, rows = pd.date_range("2020-01-01", periods=4 * back + 3, freq=step), 4 * back
    table = pd.DataFrame({"day": days[:rows], "y": 100 + noise(rows)})
    new = [{"day": f"{day:%Y-%m-%d}"} for day in days[rows:]]
    w = wording(table, "y ~ day", order_by="day", predict=new)
    assert w.analysis.prediction_summary.year_before == pytest.approx(table.y[-back:][:3].sum())
    assert "than a year earlier" in summary_text(w)
    with_gap = wording(table.drop(rows - back + 1), "y ~ day", order_by="day", predict=new)
    assert with_gap.analysis.prediction_summary.year_before is None


def test_a_difference_in_points_comes_with_the_two_chances():
    member = np.repeat(["no", "yes"], 200)
    left = np.where(np.arange(400) % 20 < np.where(member == "yes", 9, 4), "yes", "no")
    page = first_page(pd.DataFrame({"member": member, "left": left}), "left ~ member")
    assert "for “member” than for the rest" in page and "a chance of 45%, against 20%" in page


@pytest.mark.parametrize("weekday", ["weekday(day)", "name"])
def test_weekdays_are_told_as_they_show_in_the_data_though_the_response_is_lagged(weekday):
    days, pattern = pd.date_range("2024-01-01", periods=364), np.array([0, 6, 6, 6, 6, -3, -9])
    y = 50 + pattern[days.day_of_week] + lfilter([1], [1, -0.7], noise(364))
    table = pd.DataFrame({"day": days, "name": days.day_name(), "y": y})
    columns = {"name": {"reference": "Monday"}} if weekday == "name" else {}
    w = wording(table, f"y ~ lag(y) + {weekday}", order_by="day", columns=columns)
    (predictor,) = w.analysis.answers.predictors
    found = sorted(effect.estimate for effect in predictor.effects if effect.is_overall)
    assert found == pytest.approx(sorted(pattern[1:]), abs=0.6)


@pytest.mark.parametrize("seed", range(6))
def test_the_trend_of_a_wandering_series_is_about_as_sure_as_its_average_change(seed):
    steps = 1 + lfilter([1], [1, -0.5], noise(40, seed))
    w = wording(pd.DataFrame({"t": range(40), "y": np.cumsum(steps)}), "y ~ t", **IN_ORDER)
    effect = w.analysis.answers.predictors[0].effects[0]
    span = effect.step or float(effect.end) - float(effect.start)
    # The mean of these steps has a standard error of 2 / sqrt(40); a stretch has fewer.
    assert (effect.conf_high - effect.conf_low) / span < 3 * 4 * 2 / 40**0.5


def test_quarters_go_by_their_numbers():
    days = pd.date_range("2015-01-01", periods=44, freq="QS")
    table = pd.DataFrame({"day": days[:40], "y": 50 + noise(40)})
    new = [{"day": f"{day:%Y-%m-%d}"} for day in days[40:]]
    assert "For Q1 2025 to Q4 2025 (" in first_page(table, "y ~ day", order_by="day", predict=new)


def test_a_baseline_says_when_its_later_rows_lie_beyond_the_fitted_ones():
    table = TABLE.assign(x=TABLE.x + 30 * (TABLE.t >= 150))
    page = first_page(table, "y ~ x + z", holdout={"where": "t >= 150"}, **IN_ORDER)
    assert "50 rows kept out of the fit have values beyond" in page


def test_a_scenario_on_a_rate_gives_its_average():
    config = {"scenarios": {"s": {"x": "x + 1"}}, "columns": {"y": {"label": "sales per day"}}}
    page = first_page(TABLE, "y ~ x + z + g", **config)
    size = re.search(r"average sales per day would be about (\S+) higher", page)[1]
    assert float(size) == pytest.approx(2, abs=0.1)


def test_a_curve_is_not_averaged_over_combinations_that_never_occur():
    x = np.random.default_rng(0).uniform(0, 10, 600)
    table = pd.DataFrame({"x": x, "z": x + 0.5 * noise(600, 1), "y": 2 * x + noise(600, 2)})
    (found,) = (
        p
        for p in wording(table, "y ~ poly(x, 3) * poly(z, 3)").analysis.answers.predictors
        if p.column == "x"
    )
    assert found.claim == "rises"
    for effect in found.effects:
        span = float(effect.end) - float(effect.start)
        assert [effect.estimate, effect.conf_high] == pytest.approx([2 * span] * 2, rel=0.25)


def test_a_level_is_averaged_and_not_added_up():
    new = [{"t": 200 + n} for n in range(3)]
    table = TABLE.assign(y=500 + noise(200))
    page = first_page(table, "y ~ t", predict=new, columns={"y": {"adds_up": False}}, **IN_ORDER)
    assert float(re.search(r"expect average y of about (\S+)", page)[1]) == pytest.approx(
        500, abs=1
    )


def test_an_interval_that_stands_alone_has_its_unit():
    config = {"scenarios": {"s": {"z": "z + 100"}}, "columns": {"y": {"unit": "million tonnes"}}}
    page = first_page(TABLE.assign(y=TABLE.x + noise(200, 5)), "y ~ x + z", **config)
    assert re.search(r"no clear change shows .* to \+\S+\sbillion tonnes\)", page)


def test_two_answers_say_where_the_raw_difference_runs_the_other_way():
    member = TABLE.x + noise(200, 1) > 10
    table = TABLE.assign(m=np.where(member, "b", "a"), y=3 * TABLE.x - 2 * member + noise(200, 2))
    raw = table.groupby("m").y.mean().diff().iloc[-1]
    page = first_page(table, "y ~ m + x", focus=["m", "x"])
    assert f"the difference for m runs the other way: +{raw:.1f}" in page


def test_flags_that_never_meet_are_compared_with_the_rows_that_have_none():
    table = TABLE.assign(b=1 * (TABLE.g == "b"), c=1 * (TABLE.g == "c"), odd=TABLE.t % 2)
    w = wording(table.assign(y=5 * table.b + table.odd + noise(200)), "y ~ b + c + odd")
    assert [sorted(own) for own in w.analysis.answers.exclusive_flags] == [["b", "c"]]
    assert "the base group: the rows that are marked as none" in summary_text(w)


def test_a_forecast_is_explained_by_the_latest_stretch_of_its_trend():
    table = TABLE.assign(y=np.minimum(3 * TABLE.t, 400 - TABLE.t) + noise(200))
    page = first_page(table, "y ~ t + above(t, 100)", predict=[{"t": 200}, {"t": 201}], **IN_ORDER)
    said = page.partition("Expected total")[0]
    assert "lower" in said and "higher" not in said


def test_a_failed_test_of_a_forecast_gives_its_own_miss():
    table = TABLE.assign(y=100 + noise(200) + 30 * (TABLE.t >= 190))
    page = first_page(table, "y ~ t", holdout={"last": 10}, **IN_ORDER)
    assert float(re.search(r"kept out of the fit: (\d+),", page)[1]) == pytest.approx(30, abs=1)
