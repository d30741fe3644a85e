"""Jobs on a simulated store panel, chosen so that every pair of features meets in one of them."""

import random
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import expit

# The response, the family, and any offset.
RESPONSES = {
    "gaussian": ("sales", None, ""),
    "log": ("log(sales)", None, ""),
    "binomial": ("sold_out", None, ""),
    "poisson": ("orders", "poisson", ""),
    "rate": ("orders", "poisson", " + offset(log(hours))"),
    "negative_binomial": ("visits", "negative_binomial", ""),
    "gamma": ("cost", "gamma", ""),
}
TERMS = {
    "line": "tv + heat",
    "curve_missed": "tv + wind",
    "interaction": "tv * shelf",
    "lag": "tv + lag(tv)",
    "own_lag": "tv + lag({response})",
    "adstock": "adstock(tv)",
    "spline": "tv + ns(wind, df = 3)",
    "threshold": "tv + above(heat) + below(wind, 5)",
    "fourier": "tv + fourier(month, 365.25, 1)",
    "calendar": "tv + quarter(month)",
    "derived": "tv + reach",
    "auto": "auto(tv, heat, wind)",
}
FEATURES = {
    "response": list(RESPONSES),
    "term": list(TERMS),
    "errors": ["auto", "classical", "hc1", "hc3", "hac", "cluster", "two_way"],
    "source": ["csv", "parquet", "excel", "sqlite", "frame", "dask"],
    "format": ["json", "html", "docx", "xlsx", "r", "pdf"],
    "absorbed": [None, "store", "store + month"],
    "time": [None, "panel", "series"],
    "blanks": [None, "dropped", "value", "median"],
    "focus": [None, "price", "shelf"],
    "scenario": [None, "dearer", "moved"],
    "weights": [None, "precision", "frequency"],
    "rows": [None, "where", "exclude", "params"],
    "holdout": [None, "last", "where"],
    "predict": [None, "listed", "file"],
    "gate": [None, "fail_on", "waived"],
    "words": ["en", "zh", "custom"],
    "by": [False, True],
    "history": [False, True],
    "rival": [False, True],
    "one_page": [False, True],
    "email": [False, True],
}
SCENARIOS = {"dearer": {"price": "price * 1.05"}, "moved": {"shelf": "front", "tv": 1}}


def is_allowed(case):
    """Whether the manual allows these features together. `case` may be a part of one."""

    def has(feature, *values):
        return feature in case and case[feature] in values

    needs_time = has("term", "lag", "own_lag", "adstock") or has("errors", "hac")
    clashes = [
        has("time", None) and (needs_time or has("holdout", "last")),
        has("absorbed", "store", "store + month")
        and (has("response", "binomial", "negative_binomial", "gamma") or has("time", "series")),
        has("absorbed", "store + month")
        and (
            has("holdout", "last")
            or has("predict", "listed", "file")
            or has("term", "fourier", "calendar")
        ),
        has("errors", "cluster", "two_way") and has("time", "series"),
        has("errors", "hac") and has("weights", "frequency"),
    ]
    return not any(clashes)


def pairs_of(case):
    return {frozenset(pair) for pair in combinations(case.items(), 2)}


def covering(seed):
    """Cases that hold every allowed pair, chosen greedily, so the first ones hold the most."""
    rng = random.Random(seed)
    values = [(feature, value) for feature, own in FEATURES.items() for value in own]
    pairs = [(a, b) for a, b in combinations(values, 2) if a[0] != b[0]]
    rng.shuffle(pairs)
    met = set()
    for pair in pairs:
        if frozenset(pair) in met or not is_allowed(dict(pair)):
            continue
        for _ in range(20):
            if case := _completed(dict(pair), met, rng):
                met |= pairs_of(case)
                yield {feature: case[feature] for feature in FEATURES}
                break


def _completed(case, met, rng):
    for feature in rng.sample(list(FEATURES), len(FEATURES)):
        if feature not in case:
            allowed = [v for v in FEATURES[feature] if is_allowed(case | {feature: v})]
            if not allowed:
                return None
            rng.shuffle(allowed)
            case[feature] = min(
                allowed, key=lambda v: sum({(feature, v), own} in met for own in case.items())
            )
    return case


def panel(case, seed):
    """The table, and three further months to predict. Each region is a whole panel or series."""
    rng = np.random.default_rng(seed)
    stores, months = (1, 123) if case["time"] == "series" else (8, 23)
    dates = pd.date_range(end="2025-12-01", periods=months, freq="MS").strftime("%Y-%m-%d")
    regions = ["east", "west"] if case["by"] else ["east"]
    table = pd.DataFrame(
        [(d, r, f"{r[0]}{s}") for r in regions for d in dates for s in range(stores)],
        columns=["month", "region", "store"],
    )
    rows = len(table)
    table = table.assign(
        key=[f"k{row}" for row in range(rows)],
        price=rng.uniform(8, 12, rows),
        tv=rng.gamma(2, 1, rows),
        heat=rng.uniform(0, 30, rows),
        wind=rng.uniform(0, 10, rows),
        shelf=rng.choice(["back", "front", "side"], rows),
        hours=rng.uniform(4, 12, rows),
        copies=rng.integers(1, 4, rows),
        audit=rng.integers(0, 10, rows),
    ).round(3)
    signal = (
        -0.25 * (table.price - 10)
        + 0.15 * table.groupby("store").tv.transform(lambda tv: tv.ewm(alpha=0.6).mean())
        + 0.03 * np.maximum(table.heat - 15, 0)
        + 0.03 * (table.wind - 5) ** 2
        + 0.3 * (table.shelf == "front")
        + 0.15 * np.sin(pd.to_datetime(table.month).dt.month * np.pi / 6)
        + rng.normal(0, 0.2, 2 * stores)[pd.factorize(table.store)[0]]
    ).to_numpy()
    mean = np.exp(signal)
    table = table.assign(
        sales=(100 + 20 * signal + rng.normal(0, 4, rows)).round(2),
        sold_out=np.where(rng.random(rows) < expit(3 * (signal - 0.8)), "yes", "no"),
        orders=rng.poisson(mean * table.hours / 2),
        visits=rng.poisson(5 * mean * rng.gamma(4, 1 / 4, rows)),
        cost=(50 * mean * rng.gamma(8, 1 / 8, rows)).round(2),
    )
    is_new = table.month > dates[-4]
    new = table[is_new].drop(columns=["sales", "sold_out", "orders", "visits", "cost"])
    table = table[~is_new].copy()
    if case["blanks"]:
        table.loc[rng.random(len(table)) < 0.04, ["tv"]] = np.nan
    return table, new


def config_of(case, new):
    """Without `data` and `email`, which depend on where it runs."""
    response, family, offset = RESPONSES[case["response"]]
    absorbed = f" | {case['absorbed']}" if case["absorbed"] else ""
    terms = TERMS[case["term"]].format(response=response)
    models = {"m": f"{response} ~ price + shelf + {terms}{offset}{absorbed}"}
    if case["rival"]:
        models["rival"] = f"{response} ~ price + shelf + tv{offset}"
    clusters = {"cluster": {"cluster": "store"}, "two_way": {"cluster": ["store", "month"]}}
    fill = {"value": 0, "median": "median"}.get(case["blanks"])
    report = {
        "language": "zh" if case["words"] == "zh" else None,
        "templates": "custom" if case["words"] == "custom" else None,
        "sections": [] if case["one_page"] else None,
    }
    config = {
        "models": models,
        "family": family,
        "id": "key",
        "errors": clusters.get(case["errors"], case["errors"]),
        "order_by": case["time"] and "month",
        "panel": "store" if case["time"] == "panel" else None,
        "derive": {"reach": "heat / price"} if case["term"] == "derived" else None,
        "columns": None if fill is None else {"tv": {"fill": fill}},
        "focus": case["focus"],
        "scenarios": case["scenario"] and {case["scenario"]: SCENARIOS[case["scenario"]]},
        "weights": {"precision": "copies", "frequency": {"frequency": "copies"}}.get(
            case["weights"]
        ),
        "where": {"where": "audit != 3", "params": "audit != :skip"}.get(case["rows"]),
        "params": {"skip": 3} if case["rows"] == "params" else None,
        "exclude": {"k40": "flood", "k41": "flood"} if case["rows"] == "exclude" else None,
        "holdout": {"last": {"last": 2}, "where": {"where": "audit == 7"}}.get(case["holdout"]),
        "predict": {"listed": new.to_dict("records"), "file": "new.csv"}.get(case["predict"]),
        "fail_on": case["gate"] and ["linearity", *["drift"] * case["history"]],
        "checks": {"linearity": {"waive": "known"}} if case["gate"] == "waived" else None,
        "by": "region" if case["by"] else None,
        "history": "history" if case["history"] else None,
        "report": _given(report) or None,
    }
    return _given(config)


def _given(keys):
    return {key: value for key, value in keys.items() if value is not None}
