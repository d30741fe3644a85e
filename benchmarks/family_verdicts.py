"""How often the verdicts and claims of the families with a link are wrong on simulated data.

Usage: python benchmarks/family_verdicts.py [REPEATS] [SEED] [FAMILY]

`noise` has no effect in any scenario, so each claim about it is a false one.
"""

import sys

import numpy as np
import pandas as pd
from scipy import stats
from scipy.signal import lfilter
from scipy.special import expit, ndtr

import reportgen

FORMULA = "y ~ x1 + x2 + g + noise"
SIZES = {"binomial": (1000, 4000), "negative_binomial": (500, 2000)}


def draw(family, rng, linear):
    mean = np.exp(linear + 0.7)
    if family == "binomial":
        return rng.random(len(linear)) < expit(1.6 * linear - 0.5)
    if family == "gamma":
        return rng.gamma(4, mean / 4)
    return rng.poisson(mean * (rng.gamma(2, 0.5, len(mean)) if family != "poisson" else 1))


def lingering(family, rng, linear, table):
    """The right distribution in each row, from quantiles that follow each other."""
    shares, mean = (
        ndtr(lfilter([0.6], [1, -0.8], rng.normal(size=len(linear)))),
        np.exp(linear + 0.7),
    )
    return {
        "binomial": lambda: shares < expit(1.6 * linear - 0.5),
        "poisson": lambda: stats.poisson.ppf(shares, mean),
        "negative_binomial": lambda: stats.nbinom.ppf(shares, 2, 2 / (2 + mean)),
        "gamma": lambda: stats.gamma.ppf(shares, 4, scale=mean / 4),
    }[family]()


def truncated(family, rng, linear, table):
    counts = draw(family, rng, linear)
    while (counts == 0).any():
        counts = np.where(counts == 0, draw(family, rng, linear), counts)
    return counts


def floored(family, rng, linear, table):
    """A fifth of the rows say yes and a third no, whatever their predictors."""
    return rng.random(len(linear)) < 0.2 + 0.47 * expit(12 * linear - 2)


def collinear(family, rng, linear, table):
    table["x2"] = table.x1 + 0.15 * rng.normal(size=len(table))
    return draw(family, rng, 0.4 * table.x1.to_numpy())


def separated(family, rng, linear, table):
    return draw(family, rng, linear) & (table.g != "c")


def shifted(by):
    return lambda family, rng, linear, table: draw(family, rng, linear + by(family, rng, table))


def drawn_as(family):
    return lambda _, rng, linear, table: draw(family, rng, linear)


def inflated(family, rng, linear, table):
    return draw(family, rng, linear + 1.5) * (rng.random(len(linear)) > 0.3)


def narrow(family, rng, linear, table):
    trials = np.ceil(np.exp(linear + 2) / 0.6)
    return rng.binomial(trials.astype(int), np.exp(linear + 2) / trials)


def evenly_spread(family, rng, linear, table):
    """The variance is seven times the mean, whatever that is."""
    return rng.negative_binomial(np.exp(2 * linear + 2.5) / 6, 1 / 7)


def fanning(family, rng, linear, table):
    shape = 20 * np.exp(table.x1)
    return rng.gamma(shape, np.exp(linear) / shape)


def heavy_tailed(family, rng, linear, table):
    return np.exp(linear) * (1 + rng.pareto(4, len(linear)))


# For each: the check that should fail, and the response.
EVERY = {
    "sound": (None, shifted(lambda *_: 0)),
    "sound, low": (None, shifted(lambda family, *_: -0.8 if family == "binomial" else -2)),
    "sound, high": (None, shifted(lambda family, *_: 1 if family == "binomial" else 3)),
    "curve": ("linearity", shifted(lambda _, rng, table: 0.5 - 0.5 * table.x2**2)),
    "interaction": ("linearity", shifted(lambda _, rng, table: 0.5 * table.x1 * table.x2)),
    "lingering": ("independence", lingering),
    "collinear": ("collinearity", collinear),
}
OWN = {
    "binomial": {"floored": ("calibration", floored), "separated": ("separation", separated)},
    "poisson": {
        "extra zeros": ("zeros", inflated),
        "no zeros": ("zeros", truncated),
        "overdispersed": ("dispersion", drawn_as("negative_binomial")),
        "lognormal": ("dispersion", shifted(lambda _, rng, table: rng.normal(1, 0.6, len(table)))),
        "underdispersed": ("dispersion", narrow),
    },
    "negative_binomial": {
        "extra zeros": ("zeros", inflated),
        "sound, poisson": (None, drawn_as("poisson")),
        "even spread": ("dispersion", evenly_spread),
    },
    "gamma": {"fanning": ("homoscedasticity", fanning), "heavy tail": ("normality", heavy_tailed)},
}
SCENARIOS = {family: EVERY | own for family, own in OWN.items()}


def trial(family, scenario, rows, seed):
    rng, (check, response) = np.random.default_rng(seed), SCENARIOS[family][scenario]
    planted = {check} - {None}
    table = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["x1", "x2", "noise"])
    table = table.assign(t=range(rows), g=rng.choice(list("abc"), rows))
    linear = (0.45 * table.x1 - 0.3 * table.x2 + 0.3 * (table.g == "b")).to_numpy()
    table["y"] = 1.0 * response(family, rng, linear, table)
    config = {"models": {"m": FORMULA}, "family": family, "order_by": "t"}
    analysis = reportgen.analyze(config, data=table)
    failed = {name for name, found in analysis.model.checks.items() if found.status == "fail"}
    claims = {predictor.column: predictor.claim for predictor in analysis.answers.predictors}
    return {
        "family": family,
        "scenario": scenario,
        "planted": bool(planted),
        "wrong": failed != planted,
        "missed": bool(planted - failed),
        "false claim": claims["noise"] != "unclear",
        "robust": analysis.errors.is_robust,
        "blamed": " ".join(failed - planted),
    }


def trials(repeats, seed, families=tuple(SCENARIOS)):
    settings = [
        (family, scenario, rows)
        for family in families
        for scenario in SCENARIOS[family]
        for rows in SIZES.get(family, (200, 1500))
    ]
    return pd.DataFrame(trial(*own, (seed, i)) for i, own in enumerate(settings * repeats))


def main(repeats=10, seed=0, *families):
    scores = trials(int(repeats), int(seed), families or tuple(SCENARIOS))
    measures = {name: (name, "mean") for name in ("wrong", "missed", "false claim", "robust")}
    blamed = ("blamed", lambda names: ", ".join(sorted(filter(None, names)))[:60])
    by_scenario = scores.groupby(["family", "scenario"], sort=False)
    print(by_scenario.agg(**measures, blamed=blamed).round(2).to_string(), end="\n\n")
    for family, own in [*scores.groupby("family", sort=False), ("all", scores)]:
        print(
            f"{family}: {len(own)} tables, {own.wrong.mean():.1%} wrong, "
            f"{own.wrong[~own.planted].mean():.1%} alarms on sound data, "
            f"{own['false claim'].mean():.1%} false claims"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
