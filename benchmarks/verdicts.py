"""How often the verdicts are wrong on simulated data.

Usage: python benchmarks/verdicts.py core|further [REPEATS] [SEED]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
from scenarios import CHECKS, CORE, FURTHER, LINEARITY, NORMALITY, ORDER, SPREAD

import reportgen

TEXTBOOK_TESTS = {
    LINEARITY: ["reset"],
    NORMALITY: ["shapiro_wilk", "jarque_bera"],  # the second where there are too many rows
    SPREAD: ["breusch_pagan"],
    ORDER: ["durbin_watson"],
}


def fails_textbook_test(finding, tests):
    p_values = [finding.tests[test].p_value for test in tests if test in finding.tests]
    return next((p < 0.05 for p in p_values if p is not None), False)


def diagnose(table, formula):
    """The checks that fail by the report's verdicts, and by the textbook's p < 0.05."""
    found = reportgen.analyze({"models": {"m": formula}, "order_by": "t"}, data=table).model.checks
    return (
        {check for check in CHECKS if found[check].status == "fail"},
        {check for check in CHECKS if fails_textbook_test(found[check], TEXTBOOK_TESTS[check])},
    )


def trial(suite, name, rows, predictors, seed):
    scenario = {"core": CORE, "further": FURTHER}[suite][name]
    table = scenario.table(np.random.default_rng(seed), rows, predictors, suite == "further")
    (failed, by_textbook), planted = diagnose(table, scenario.formula), set(scenario.planted)
    return {
        "scenario": name,
        "rows": rows,
        "predictors": predictors,
        "planted": bool(planted),
        "wrong": failed != planted,
        "missed": bool(planted - failed),
        "textbook wrong": by_textbook != planted,
        **{f"false {check}": check in failed - planted for check in CHECKS},
    }


def trials(suite, repeats, seed):
    settings = [
        (suite, name, rows, predictors)
        for name, scenario in {"core": CORE, "further": FURTHER}[suite].items()
        for rows in scenario.sizes
        for predictors in scenario.predictors
    ]
    return [(*setting, (seed, index)) for index, setting in enumerate(settings * repeats)]


def rates(scores):
    return {
        "wrong": scores.wrong.mean(),
        "alarms on sound data": scores.wrong[~scores.planted].mean(),
        "violations missed": scores.missed[scores.planted].mean(),
        "wrong by the textbook rule": scores["textbook wrong"].mean(),
    }


def main(suite="core", repeats=30, seed=0):
    with ProcessPoolExecutor() as pool:
        jobs = trials(suite, int(repeats), int(seed))
        scores = pd.DataFrame(pool.map(trial, *zip(*jobs, strict=True), chunksize=20))
    measures = scores.columns[4:]
    for key in ("scenario", "predictors", "rows"):
        print(scores.groupby(key, sort=False)[measures].mean().round(3).to_string(), end="\n\n")
    print(f"{len(scores)} data sets:", "; ".join(f"{k} {v:.2%}" for k, v in rates(scores).items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
