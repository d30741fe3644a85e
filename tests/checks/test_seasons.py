"""Seasons of any length are named, and get the term that mends them."""

import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import prose, simulated
from scipy import stats
from scipy.signal import lfilter

import reportgen

WEEK = np.array([0, 0.2, 0.1, 0.4, 1.5, 3.5, 3])


def wave(period, height=2):
    return lambda i: height * np.sin(2 * np.pi * i / period)


def spike(period, height):
    return lambda i: height * (i % period < max(period // 12, 2))


def dates(unit):
    return lambda i: pd.date_range("2015-01-05", periods=i[-1] + 1, freq=unit)[i]


def weekly(i):
    return WEEK[i % 7]


# Rows, the times, the pattern, the errors' memory, then what is found and what mends it.
SEASONS = {
    "week": (365, dates("D"), weekly, 0, "weekly", 7, "weekday(t)"),
    "week under a drift": (500, dates("D"), weekly, 0.95, "weekly", 7, "weekday(t)"),
    "working week": (200, dates("B"), lambda i: WEEK[i % 5 + 2], 0, "weekly", 5, "weekday(t)"),
    "day": (600, dates("h"), wave(24), 0.3, "daily", 24, "hour(t)"),
    "year of months": (60, dates("MS"), spike(12, 5), 0, "yearly", 12, "month(t)"),
    "year of quarters": (48, dates("QS"), lambda i: WEEK[i % 4 + 3], 0, "yearly", 4, "quarter(t)"),
    "year of days": (1100, dates("D"), wave(365.25, 8), 0, "yearly", 365, "fourier(t, 365.25"),
    "year of weeks": (208, dates("W"), wave(52.18), 0, "yearly", 52, "fourier(t, 365.25"),
    "numbered hours": (400, np.array, wave(24), 0, "seasonal", 24, "fourier(t, 24,"),
    "numbered weeks": (520, np.array, spike(52, 5), 0, "seasonal", 52, "fourier(t, 52,"),
    "sampled": (45_000, np.array, spike(365, 4), 0, "seasonal", 365, "fourier(t, 365,"),
}


def series(rows, times, pattern, memory, seed=0, kept=0.93):
    rng, table = np.random.default_rng(seed + 100), simulated(rows, seed)
    errors = lfilter([1], [1, -memory], rng.normal(size=rows))
    table = table.assign(y=20 + table.x + pattern(table.t.values) + errors, t=times(table.t.values))
    return table.sample(frac=kept, random_state=seed)


def analysed(table, formula="y ~ x", **config):
    return reportgen.analyze({"models": {"m": formula}, "order_by": "t"} | config, data=table)


@pytest.mark.parametrize("name", SEASONS)
def test_a_season_is_named_and_mended_in_spite_of_gaps(name):
    *made, kind, period, term = SEASONS[name]
    model = analysed(series(*made)).model
    found = model.checks["independence"]
    assert found.status == "fail"
    assert kind in [departure.kind for departure in found.departures]
    assert round(found.measures["period"]) == period
    assert any(term in remedy.formula and remedy.clears for remedy in model.remedies)


@pytest.mark.parametrize("memory", [0, 0.7, 1])
def test_memory_and_shared_shocks_are_no_season(memory):
    for seed in range(3):
        table = series(300, dates("W"), lambda i: 0, memory, seed, kept=1)
        panel = pd.concat([table.assign(firm=n, y=table.y + np.roll(table.z, n)) for n in range(4)])
        for found in (analysed(table), analysed(panel, panel="firm")):
            assert "at_period" not in found.model.checks["independence"].measures


def test_two_seasons_are_told_in_both_languages_and_mended_together():
    table = series(1500, dates("h"), lambda i: wave(24)(i) + weekly(i // 24), 0)
    remedy = next(r for r in analysed(table).model.remedies if r.check == "independence")
    assert remedy.clears and {"hour(t)", "weekday(t)"} <= set(remedy.formula.split(" + "))
    assert "repeat a pattern every week" in prose(table, "y ~ x", order_by="t")
    assert "每周重复" in prose(table, "y ~ x", order_by="t", report={"language": "zh"})


def test_the_autocorrelation_in_the_verdict_is_the_one_in_its_chart():
    table = series(400, np.array, lambda i: 0, 0.6, kept=1)
    analysis = analysed(table.assign(y=table.y + (table.x - 10) ** 2))
    found, (_, plot) = analysis.model.checks["independence"], analysis.charts.plots["independence"]
    assert (found.status, plot.corrected_for[0]) == ("fail", "linearity")
    assert plot.panels[0].marks[0].y[0] == found.size == pytest.approx(0.6, abs=0.1)


def test_the_shape_in_the_verdict_is_that_of_the_residuals_drawn():
    table = simulated(400)
    errors = np.random.default_rng(1).exponential(size=400)
    table = table.assign(y=20 * np.sin(table.x / 1.5) + errors)
    analysis = analysed(table)
    drawn = analysis.charts.plots["normality"][1].panels[0].marks[-1].y
    skewness = analysis.model.checks["normality"].measures["skewness"]
    assert stats.skew(drawn) == pytest.approx(skewness, abs=0.1)
    assert skewness > 1 > stats.skew(analysis.charts.diagnostics.residual)
    assert "corrected for linearity, as the check saw them" in prose(table, "y ~ x")


def test_adopting_a_season_gives_what_the_remedy_said():
    table = series(*SEASONS["week under a drift"][:4])
    for remedy in analysed(table).model.remedies:
        adopted = analysed(table, **yaml.safe_load(remedy.config)).model
        assert adopted.fit.r_squared == pytest.approx(remedy.r_squared)
