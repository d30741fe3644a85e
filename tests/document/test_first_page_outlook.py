"""What the first page says of forecasts, held-out rows and scenarios."""

import re

import numpy as np
import pandas as pd
import pytest
from first_pages import IN_ORDER, TABLE, first_page, noise, whole, wording

from reportgen.writers.plain_text import summary_text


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


def test_a_prediction_from_a_misshapen_model_comes_with_the_mended_one():
    table = TABLE.assign(y=(TABLE.x - 10) ** 2 + noise(200) / 5)
    w = wording(table, "y ~ x", predict=[{"x": 10}])
    assert w.analysis.mended_outlook.predictions[0].fit == pytest.approx(0, abs=0.3)
    assert "with them added the prediction is" in summary_text(w)
    assert w.conclusions.brief.tones["linearity"] == "fail" and "Mended" in whole(w)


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


def test_a_forecast_is_explained_by_the_latest_stretch_of_its_trend():
    table = TABLE.assign(y=np.minimum(3 * TABLE.t, 400 - TABLE.t) + noise(200))
    page = first_page(table, "y ~ t + above(t, 100)", predict=[{"t": 200}, {"t": 201}], **IN_ORDER)
    said = page.partition("Expected total")[0]
    assert "lower" in said and "higher" not in said


def test_a_failed_test_of_a_forecast_gives_its_own_miss():
    table = TABLE.assign(y=100 + noise(200) + 30 * (TABLE.t >= 190))
    page = first_page(table, "y ~ t", holdout={"last": 10}, **IN_ORDER)
    assert float(re.search(r"kept out of the fit: (\d+),", page)[1]) == pytest.approx(30, abs=1)


@pytest.mark.parametrize(
    ("ids", "rule", "opens_with_holdout"),
    [
        ("store", "store_age >= 150", True),
        ("store", "store >= 150", False),
        ("store", "`store`>=150", False),
        ("store no", "`store no` >= 150", False),
        ("store", "`store no` >= 150", True),
    ],
)
def test_a_filter_is_by_id_only_when_it_names_the_id_itself(ids, rule, opens_with_holdout):
    table = TABLE.assign(**dict.fromkeys(["store", "store_age", "store no"], TABLE.t))
    w = wording(table, "y ~ x", id=ids, holdout={"where": rule}, **IN_ORDER)
    assert (w.conclusions.brief.opens_with == "holdout") == opens_with_holdout
