"""What a report says agrees with its own numbers, and with what it did."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import prose, results, simulated
from scipy import stats

import reportgen
from reportgen.document.appearance import Appearance
from reportgen.document.assembly import report_of
from reportgen.document.wording import Wording
from reportgen.settings.report import Report

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def tables(data, **config):
    """Each table's rows, as the text under each header."""
    analysis = reportgen.analyze(config, data=data)
    return {
        table.name: [
            dict(zip(map(str, table.headers), (str(cell.text) for cell in row.cells), strict=True))
            for row in table.rows
        ]
        for table in report_of(Wording(analysis, Appearance(Report()))).tables
        if table.headers
    }


def fanned(rows=40):
    """A few rows carry the slope of x, and are the noisiest."""
    rng = np.random.default_rng(1)
    x = rng.lognormal(0, 0.8, rows)
    y = 20 + x + x * rng.normal(size=rows)
    counts = rng.negative_binomial(1, 0.1, rows)
    return simulated(rows).assign(x=x, y=y, n=counts)


def daily(days):
    dates = pd.date_range("2022-01-03", periods=days)
    noise = np.random.default_rng(0).normal(size=days)
    y = 100 - 60 * (dates.day_of_week > 4) + 0.02 * np.arange(days) + noise
    return pd.DataFrame({"date": dates, "day": dates.strftime("%a"), "y": y})


@pytest.mark.parametrize(("response", "family"), [("y", "gaussian"), ("n", "poisson")])
def test_each_p_value_follows_from_the_printed_statistic_and_degrees_of_freedom(response, family):
    models = {"s": f"{response} ~ z", "m": f"{response} ~ x + z + g"}
    found = tables(fanned(), models=models, family=family, select={"model": "m"})

    def agrees(row, p_value):
        return float(row["p"].lstrip("<>")) == pytest.approx(p_value, rel=0.06, abs=1e-4)

    assert min(float(row["df"]) for row in found["m coefficients"]) < 15
    for row in found["m coefficients"]:
        assert agrees(row, 2 * stats.t.sf(abs(float(row["t"])), float(row["df"])))
    for row in found.get("m terms") or found["m anova"][:3]:
        assert agrees(row, stats.f.sf(float(row["F"]), int(row["df"]), float(row["Error df"])))
    (row,) = found["nested"]
    statistic = float(row.get("F") or row["Statistic"])
    assert agrees(row, stats.f.sf(statistic, *map(float, row["df"].split(","))))
    text = prose(fanned(), models["m"], family=family)
    one, two, f, p = re.search(r"F\((\d+), ([\d.]+)\) = ([\d.]+), p = ([\d.]*\d)", text).groups()
    assert agrees({"p": p}, stats.f.sf(float(f), int(one), float(two)))


@pytest.mark.parametrize("seed", range(4))
def test_a_pass_is_unsure_just_where_its_size_is_past_the_limit(seed):
    checks = results(simulated(30, seed), "y ~ x + z + g")["models"]["m1"]["checks"]
    for name in ("linearity", "homoscedasticity", "independence"):
        found = checks[name]
        is_past = found["status"] == "pass" and abs(found["size"]) >= found["limit"]
        assert (found["reason"] == "unproven") == is_past


@pytest.mark.parametrize(
    ("language", "unsure", "denied"),
    [("en", "can't settle it", "no material curve"), ("zh", "不足以作出判断", "没有实质性的弯曲")],
)
def test_an_unsure_pass_is_worded_so_in_both_sections(language, unsure, denied):
    limits = {"linearity": {"max_share": 1e-6}}
    text = prose(simulated(80), "y ~ x + z + g", checks=limits, report={"language": language})
    assert text.count(unsure) >= 2
    assert denied not in text.lower()


def test_a_meaning_says_whether_the_intervals_allow_for_it():
    table = simulated().assign(y=lambda t: t.x + np.random.default_rng(2).lognormal(0, 1, 200))
    own, stated = (prose(table, "y ~ x", errors=errors) for errors in ("auto", "classical"))
    allowed, not_allowed = "take their shape from the model's own misses", "don't allow for it"
    assert (allowed in own, not_allowed in own) == (True, False)
    assert (allowed in stated, not_allowed in stated) == (False, True)


def test_a_remedy_with_lags_tells_of_the_effect_in_the_same_period():
    """x has no lasting effect. Drifting errors hide its passing one, until they are lagged away."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=150)
    y = 0.4 * np.diff(x, prepend=0) + np.cumsum(rng.normal(size=150))
    table = pd.DataFrame({"t": np.arange(150), "x": x, "y": y})
    declared = results(table, "y ~ x + lag(x)", order_by="t")["models"]["m1"]
    remedy = next(remedy for remedy in declared["remedies"] if remedy["kind"] == "lag")
    pasted = results(table, remedy["formula"], order_by="t")["models"]["m1"]
    before, after = (fit["coefficients"][1]["p_value"] for fit in (declared, pasted))
    assert after < 0.05 < before
    assert [change["p_after"] for change in remedy["changes"]] == pytest.approx([after])
    text = prose(table, "y ~ x + lag(x)", order_by="t")
    assert "x in the same period becomes significant" in text


def test_a_remedy_names_a_coefficient_that_changes_though_its_predictor_does_not():
    table = simulated(120)
    table["y"] += 5 * (table.g == "c") + 0.5 * (table.g == "b")
    table.loc[table.index[table.g == "b"][0], "y"] -= 45
    text = prose(table, "y ~ x + z + g")
    assert "“g: b” becomes significant" in text


def test_the_interval_for_an_outcome_contains_that_for_the_average():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 60)
    table = pd.DataFrame({"x": x, "y": x + rng.lognormal(0, 1.5, 60)})
    rows = [{"x": value} for value in (0, 5, 10, 40)]
    for row in results(table, "y ~ x", predict=rows)["predictions"]:
        assert row["pred_low"] <= row["conf_low"] < row["conf_high"] <= row["pred_high"]


def test_a_correlation_that_differs_from_the_table_says_why():
    table = simulated().assign(won=lambda t: (t.y > t.y.median() + t.t % 7 - 3) * 1)
    assert "by its weight in the fit" in prose(table, "won ~ x + z", family="binomial")
    assert "within the absorbed categories" in prose(table, "y ~ x + z | g")
    assert "table of correlations" not in prose(table, "y ~ x + z")


def test_parts_of_a_date_name_their_column_only_where_there_are_two():
    table = daily(60).assign(due=lambda t: t.date + pd.to_timedelta(t.index % 5, "D"))
    text = prose(table, "y ~ date + weekday(date)")
    assert "day of the week: Sunday" in text
    assert not re.search("(of|for) date (Sun|Sat|is|a )", text)
    assert "weekday of date: Sunday" in prose(table, "y ~ due + weekday(date)")


def test_weekdays_held_as_text_are_shown_in_order_and_coded_as_in_r():
    table = daily(70)
    found, others = results(table, "y ~ day"), [day for day in DAYS if day != "Fri"]
    assert found["models"]["m1"]["references"] == {"day": "Fri"}
    assert [effect["end"] for effect in found["answers"]["predictors"][0]["effects"]] == others
    rows = tables(table, models={"m": "y ~ day"})["m coefficients"]
    assert [row["Term"] for row in rows[1:]] == [f"day: {day}" for day in others]
    curve, column = found["charts"]["curves"]["day"], found["charts"]["columns"]["day"]
    assert curve["axis"]["levels"] == column["levels"] == DAYS
    means = table.groupby("day").y.mean()[DAYS].tolist()
    assert curve["strands"][0]["curve"]["y"] == pytest.approx(means)
    for places, outcomes in [
        (curve["axis"]["values"], curve["outcomes"]),
        (column["values"], found["charts"]["observed"]),
    ]:
        assert [place > 4 for place in places] == [y < 70 for y in outcomes]


@pytest.mark.parametrize("config", [{}, {"holdout": {"last": 40}}])
def test_the_chart_over_time_averages_whole_weeks_or_nothing(config):
    found = results(daily(600), "y ~ date + weekday(date)", order_by="date", **config)
    line = found["charts"]["timeline"]
    recorded = np.array(line["recorded"])
    if line["is_averaged"]:
        assert np.abs(np.diff(recorded)).max() < 3
    else:
        assert not ((recorded > 60) & (recorded < 90)).any()
    assert line["is_averaged"] == (not config)
