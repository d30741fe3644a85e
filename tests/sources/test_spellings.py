"""Cells that are numbers or dates in an unusual spelling."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from helpers import close, estimates, excluded, model, results
from hypothesis import given
from hypothesis import strategies as st
from small_table import LINE, X, Y, assert_line, stored

import reportgen
from reportgen import DataError
from reportgen.reading.dates import MONTH_FIRST, read_dates

MONTHS = pd.period_range("2023-01", periods=30, freq="M")
DAYS = (MONTHS.to_timestamp() - pd.Timestamp(0)).days


def frame(x):
    return pd.DataFrame({"x": x, "y": Y})


def assert_fits(data, x, **config):
    assert estimates(model(data, "y ~ x", **config)) == close(np.polyfit(x, Y, 1)[::-1].tolist())


@pytest.mark.parametrize(
    "spell",
    [
        lambda v: f"{v / 1e6:.2f}M" if v >= 1e6 else f"{v / 1e3:.0f}K",
        lambda v: f"${v / 1e6:.2f}m",
        lambda v: f"{v / 1e3:.0f} k" if v > 8e5 else f"{v}",
        lambda v: f"{v / 1e6:.2f}M".replace(".", ","),
        lambda v: f"{v / 1e4:.0f}万",
    ],
)
def test_thousands_and_millions(spell):
    assert_fits(frame([spell(x * 50_000) for x in X]), X * 50_000)


def test_a_letter_that_may_be_a_unit_or_a_flag_is_no_multiplier():
    for cells in ([f"{x}.5m" for x in X], [*X[1:], "12B"], [f"{x} p" for x in X]):
        with pytest.raises(DataError, match=r"data\.flags"):
            results(frame(cells), "y ~ x")
    flagged = [f"{x}{['', ' p', '*', ' (e)', ' ep'][x % 5]}" for x in X]
    assert_line(frame(flagged), source={"flags": ["p", "e", "*"]})


LENGTHS = [timedelta(minutes=47 * int(x)) for x in X]


@pytest.mark.parametrize("kind", ["frame", "parquet", "xlsx", "csv"])
def test_durations_are_numbers(kind, tmp_path):
    cells = [f'"{length}"' for length in LENGTHS] if kind == "csv" else LENGTHS
    data = stored([["x", "y"], *map(list, zip(cells, Y.tolist(), strict=True))], kind, tmp_path)
    assert results(data, "y ~ x")["data"]["columns"][1]["unit"] == "seconds"
    assert_fits(data, 47 * X, columns={"x": {"unit": "minutes"}})


def test_a_duration_in_two_parts_needs_its_unit():
    data = frame([f"{x // 7}:{x * 3 % 60:02}" for x in X])
    with pytest.raises(DataError, match=r"columns\.x\.unit"):
        results(data, "y ~ x")
    assert_fits(data, X // 7 + X * 3 % 60 / 60, columns={"x": {"unit": "hours"}})
    slots = frame(["09:00", "12:30", "18:00"] * 10)
    assert results(slots, "y ~ x")["data"]["column_types"]["x"] == "category"


@pytest.mark.parametrize(
    "cells",
    [
        [f"{month.year}.{month.month}" for month in MONTHS],
        [f"{month.year}.{month.month:02}" for month in MONTHS],
        [round(month.year + month.month / 100, 2) for month in MONTHS],
    ],
)
def test_a_year_and_its_month(cells):
    assert_fits(frame(cells), DAYS)


def test_octobers_that_became_januaries_stop_the_run_and_quarters_do_not():
    with pytest.raises(DataError, match=r"2020\.1 and 2020\.10"):
        results(frame([float(f"{month.year}.{month.month}") for month in MONTHS]), "y ~ x")
    for step in (0.25, 0.1):
        years = np.round(2000 + step * np.arange(30), 2)
        assert_fits(frame(years), years)


@pytest.mark.parametrize(
    ("suffix", "display", "counts"),
    [
        ("dta", "%tdCCYY-NN-DD", DAYS + 3653),
        ("dta", "%tm", np.arange(30) + 63 * 12),
        ("dta", "%tcDDmonCCYY_HH:MM", (DAYS + 3653) * 86_400_000),
        ("xpt", "MONYY7.", DAYS + 3653),
        ("sav", "MOYR8", (DAYS + 141_428) * 86_400),
    ],
)
def test_dates_count_from_their_own_programs_epoch(suffix, display, counts, tmp_path):
    write = getattr(pyreadstat, f"write_{suffix.replace('xpt', 'xport')}")
    path = tmp_path / f"data.{suffix}"
    write(frame(np.array(counts, float)), str(path), variable_format={"x": display})
    assert_fits(path, DAYS)


def test_periods_in_parquet(tmp_path):
    frame(MONTHS).to_parquet(tmp_path / "data.parquet")
    assert_fits(tmp_path / "data.parquet", DAYS)


def test_a_bare_count_of_days_is_a_spreadsheets_only_if_it_can_be_no_others():
    as_dates = {"x": {"type": "date"}}
    assert_fits(frame(DAYS + 25_569), DAYS, columns=as_dates)
    named = pd.DataFrame({"month": DAYS + 25_569, "y": Y})
    assert results(named, "y ~ month", where="month >= '2024-01-01'")["data"]["rows_used"] == 18
    with pytest.raises(DataError, match="Stata and SAS from 1960"):
        results(frame(DAYS + 3653), "y ~ x", columns=as_dates)


@pytest.mark.parametrize("text", ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y"])
def test_half_converted_dates_stop_the_run_and_wholly_mixed_ones_do_not(text):
    days = pd.date_range("2023-01-02", periods=30, freq="7D")
    swapped = [day.strftime(text if day.day > 12 else "%Y-%d-%m") for day in days]
    with pytest.raises(DataError, match="swapped day and month"):
        results(frame(swapped), "y ~ x")
    mixed = [day.strftime(text if i < 15 else "%Y-%m-%d") for i, day in enumerate(days)]
    assert_fits(frame(mixed), (days - pd.Timestamp(0)).days)


@given(
    st.lists(st.datetimes(datetime(1970, 1, 1), datetime(2040, 1, 1)), min_size=1),
    st.sampled_from(["%m/%d/%Y %I:%M:%S %p", "%b %d, %Y, %I:%M:%S%p", "%m/%d/%y %H.%M.%S"]),
    st.booleans(),
)
def test_times_of_day(moments, spelling, is_declared):
    seconds = [(m.replace(microsecond=0) - datetime(1970, 1, 1)).total_seconds() for m in moments]
    text = pa.array([moment.strftime(spelling) for moment in moments])
    found = read_dates(text, spelling if is_declared else MONTH_FIRST)
    assert found.tolist() == [second / 86_400 for second in seconds]


def test_factor_takes_an_open_ended_level_in_its_place():
    data = frame(X).assign(kids=["2", "10+", "NA", "<1", "1"] * 6)
    found = results(data, "y ~ x + factor(kids)")
    assert [term[12:] for term in estimates(found["models"]["m1"], "term")[2:]] == ["1", "2", "10+"]
    assert excluded(found) == {"missing": 6}


def test_99_is_real_in_a_price_or_where_the_response_follows_it():
    x = np.array([*(X[:27] / 4), 99, 99, 99])
    assert excluded(results(pd.DataFrame({"price": x, "y": Y}), "y ~ price")) == {}
    assert excluded(results(pd.DataFrame({"x": x, "y": 3 * x + Y % 3}), "y ~ x")) == {}
    with pytest.raises(DataError, match=r"data\.missing: \[99\]"):
        results(frame(x), "y ~ x")


def test_null_is_a_level_in_a_config(saved):
    frame(X).assign(g=["NULL", "A", "null"] * 10).to_csv(saved(""), index=False)
    config = """{data: data.csv, models: {m: y ~ x + g}, predict: [{x: 1, g: NULL}],
        columns: {g: {levels: [A, NULL, null], reference: NULL}}}"""
    found = reportgen.analyze(saved(config, "job.yaml")).to_dict()
    assert estimates(found["models"]["m"], "term")[2:] == ["gA", "gnull"]
    assert found["predictions"][0]["fit"] == pytest.approx(sum(LINE), abs=0.5)


@pytest.mark.parametrize(
    "spell",
    [
        lambda m: f"{m // 60}h {m % 60}m" if m >= 60 else f"{m}m",
        lambda m: f"{m // 60} hours, {m % 60} mins",
        lambda m: f"PT{m}M",
    ],
)
def test_durations_in_words(spell):
    assert_fits(frame([spell(4 * x) for x in X]), 240 * X)


def test_age_bands_are_not_negative_numbers():
    fitted = model(frame(["25-", "35-", "45-"] * 10), "y ~ x")
    assert estimates(fitted, "term")[1:] == ["x35-", "x45-"]
