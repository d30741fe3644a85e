"""Writes the simulated tables of docs/recipes.md. Run it from any folder."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

HERE = Path(__file__).parent


def orders(rng):
    """Seven years of months that grow by 1% a month, peak in December and have lingering misses."""
    months = pd.date_range("2020-01-01", periods=84, freq="MS")
    season = np.array([-20, -15, -5, 0, 0, 5, 5, 0, 0, 5, 15, 35])[months.month - 1] / 100
    misses = lfilter([1], [1, -0.4], rng.normal(0, 0.03, len(months)))
    level = 1000 * 1.01 ** np.arange(len(months))
    return pd.DataFrame(
        {"date": months, "orders": (level * np.exp(season + misses)).round().astype(int)}
    )


def coffee(rng):
    """The elasticity is -1.5. Busy shops charge more, which hides it from a plain comparison."""
    weeks = pd.date_range("2026-01-05", periods=40, freq="7D")
    weather = rng.normal(0, 0.08, len(weeks))
    shops = []
    for number, footfall in enumerate(rng.normal(0, 0.3, 12), 1):
        price = (4 * np.exp(0.2 * footfall + rng.normal(0, 0.06, len(weeks)))).round(2)
        misses = rng.normal(0, 0.06, len(weeks))
        cups = 900 * (price / 4) ** -1.5 * np.exp(footfall + weather + misses)
        columns = {"week": weeks, "price": price, "cups": cups.round().astype(int)}
        shops.append(pd.DataFrame({"shop": f"Shop {number:02}", **columns}))
    return pd.concat(shops)


def payroll(rng):
    """Women get 4% less for the same grade and experience, and hold fewer of the senior posts."""
    staff = 500
    is_woman = rng.random(staff) < 0.45
    years = rng.integers(0, 26, staff)
    grade = np.digitize(years / 10 - 0.6 * is_woman + rng.normal(0, 0.8, staff), [0.7, 1.9])
    pay = 42_000 * 1.25**grade * 1.01**years * 0.96**is_woman * np.exp(rng.normal(0, 0.07, staff))
    return pd.DataFrame(
        {
            "gender": np.where(is_woman, "woman", "man"),
            "grade": np.array(["junior", "middle", "senior"])[grade],
            "experience": years,
            "salary": pay.round(-2).astype(int),
        }
    )


def campaigns(rng):
    """A dollar on television brings 2 in all, with half carried over each week. A dollar on search
    brings 3 at once, and print brings nothing."""
    weeks = pd.date_range("2024-01-01", periods=156, freq="7D")
    tv = ((rng.random(len(weeks)) < 0.4) * rng.uniform(10, 60, len(weeks))).round(1)
    search = rng.uniform(0, 15, len(weeks)).round(1)
    in_print = rng.uniform(0, 10, len(weeks)).round(1)
    season = 30 * np.cos(2 * np.pi * weeks.day_of_year.to_numpy() / 365.25)
    sales = 400 + season + lfilter([1], [1, -0.5], tv) + 3 * search + rng.normal(0, 10, len(weeks))
    spending = {"tv": tv, "search": search, "print": in_print}
    return pd.DataFrame({"week": weeks, **spending, "sales": sales.round(1)})


def meter(rng):
    """Heating takes 20 kWh a degree below 15 °C. A refit saves a tenth from the start of 2026."""
    days = pd.date_range("2025-01-01", "2026-06-30")
    temperature = 12 - 10 * np.cos(2 * np.pi * (days.day_of_year.to_numpy() - 15) / 365.25)
    temperature = (temperature + rng.normal(0, 3, len(days))).round(1)
    is_open = days.day_of_week < 5
    use = 300 + 20 * np.maximum(15 - temperature, 0) + 120 * is_open + rng.normal(0, 20, len(days))
    return pd.DataFrame(
        {
            "day": days,
            "temperature": temperature,
            "building": np.where(is_open, "open", "closed"),
            "energy": (use * np.where(days.year >= 2026, 0.9, 1)).round(1),
        }
    )


def tables():
    return {
        f"{table.__name__}_simulated.csv": table(np.random.default_rng(seed))
        for seed, table in enumerate((orders, coffee, payroll, campaigns, meter))
    }


if __name__ == "__main__":
    for name, rows in tables().items():
        rows.to_csv(HERE / name, index=False)
