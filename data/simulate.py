"""Writes the simulated example data. Run it from any folder."""

from pathlib import Path

import numpy as np
import pandas as pd

HERE = Path(__file__).parent


def advertising(rng):
    """Television and radio work better together; newspaper only goes along with radio."""
    markets = 200
    tv, radio = rng.uniform(5, 300, markets), rng.uniform(0, 50, markets)
    newspaper = 0.5 * radio + rng.gamma(2, 9, markets)
    sales = 6.5 + 0.02 * tv + 0.03 * radio + 0.001 * tv * radio + rng.normal(0, 1, markets)
    return pd.DataFrame({"TV": tv, "radio": radio, "newspaper": newspaper, "sales": sales}).round(1)


def store_sales(rng):
    """Three years of months for six stores, each with its own response to price and promotion."""
    months = pd.date_range("2024-01-01", periods=36, freq="MS")
    stores = []
    for name in ("Airport", "Harbour", "Market Street", "Northgate", "Old Town", "Riverside"):
        price = rng.normal(10, 1.1, len(months)).round(2)
        promotion = rng.gamma(4, 1.2, len(months)).round(1)
        season = np.where(months.month >= 11, "peak", "normal")
        sales = rng.uniform(260, 340) - rng.uniform(6, 13) * price + rng.uniform(2, 6) * promotion
        sales += 30 * (season == "peak") + rng.normal(0, 8, len(months))
        columns = {
            "price": price,
            "promotion": promotion,
            "season": season,
            "sales": sales.round(1),
        }
        stores.append(pd.DataFrame({"store": name, "month": months, **columns}))
    return pd.concat(stores).sort_values(["month", "store"])


def churn(rng):
    """Whether a subscriber left within a year. Age plays no part."""
    count = 3000
    contract = rng.choice(["monthly", "one year", "two years"], count, p=[0.5, 0.3, 0.2])
    tenure = np.ceil(rng.gamma(1.6, np.where(contract == "monthly", 10, 18))).astype(int)
    bill, calls = rng.normal(60, 18, count).clip(15).round(2), rng.poisson(1.2, count)
    log_odds = -0.2 - 0.6 * np.log(tenure) + 0.018 * (bill - 60) + 0.4 * calls
    log_odds -= 0.9 * (contract == "one year") + 1.8 * (contract == "two years")
    left = rng.logistic(size=count) < log_odds + 0.4
    columns = {"contract": contract, "tenure": tenure, "bill": bill, "support_calls": calls}
    columns |= {"age": rng.integers(18, 80, count), "churn": np.where(left, "Yes", "No")}
    return pd.DataFrame({"customer": [f"C{n:04}" for n in range(1, count + 1)], **columns})


if __name__ == "__main__":
    advertising(np.random.default_rng(1)).to_csv(HERE / "advertising_simulated.csv", index=False)
    store_sales(np.random.default_rng(2)).to_csv(HERE / "store_sales_simulated.csv", index=False)
    churn(np.random.default_rng(4)).to_csv(HERE / "churn_simulated.csv", index=False)
