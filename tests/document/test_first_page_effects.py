"""Which effects the first page gives, and how it words them."""

import re

import numpy as np
import pandas as pd
import pytest
from first_pages import IN_ORDER, TABLE, first_page, noise, wording
from scipy.signal import lfilter

from reportgen.writers.plain_text import summary_text


def test_an_effect_that_depends_on_a_category_is_given_for_each_level():
    table = TABLE.assign(y=TABLE.y + TABLE.x * TABLE.g.map({"a": 0, "b": 3, "c": -2}))
    slopes = [np.polyfit(own.x, own.y + own.z, 1)[0] for _, own in table.groupby("g")]
    page = first_page(table.assign(y=table.y + table.z), "y ~ x * g", focus="x")
    a, b, c = re.search(r"depends on g: (\S+) for a, (\S+) for b and (\S+) for c", page).groups()
    assert [float(a), float(b)] == pytest.approx(slopes[:2], abs=0.051) and c == "unclear"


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


def test_a_wandering_series_gives_the_size_in_levels_too():
    x = np.cumsum(noise(400, 3))
    lasting = pd.Series(x).ewm(alpha=0.1).mean()
    table = pd.DataFrame({"t": range(400), "x": x, "y": x + 3 * lasting + 0.1 * noise(400, 4)})
    page = first_page(table, "y ~ x", **IN_ORDER)
    in_levels, in_changes = (np.polyfit(d.x, d.y, 1)[0] for d in (table, table.diff().dropna()))
    assert float(re.search(r"about (\S+) higher", page)[1]) == pytest.approx(in_changes, 0.15)
    assert float(re.search(r"levels gives (\S+)", page)[1]) == pytest.approx(in_levels, abs=0.051)
    assert "For a lasting change, quote both sizes" in page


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


def test_flags_that_never_meet_are_compared_with_the_rows_that_have_none():
    table = TABLE.assign(b=1 * (TABLE.g == "b"), c=1 * (TABLE.g == "c"), odd=TABLE.t % 2)
    w = wording(table.assign(y=5 * table.b + table.odd + noise(200)), "y ~ b + c + odd")
    assert [sorted(own) for own in w.analysis.answers.exclusive_flags] == [["b", "c"]]
    assert "the base group: the rows that are marked as none" in summary_text(w)
