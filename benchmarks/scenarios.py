"""Simulated data with planted violations. A diagnosis is right when exactly those checks fail.

CORE varies the errors around one design. FURTHER varies the shapes, the predictors'
distributions, the units, the formula and the number of violations.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.signal import lfilter

LINEARITY, NORMALITY = "linearity", "normality"
SPREAD, ORDER = "homoscedasticity", "independence"
CHECKS = (LINEARITY, NORMALITY, SPREAD, ORDER)

PREDICTORS = {
    "normal": lambda r, n: 0.9 * r.normal(size=(n, 3)) + 0.43 * r.normal(size=(n, 1)),
    "uniform": lambda r, n: r.uniform(-1.73, 1.73, (n, 3)),
    "skewed": lambda r, n: r.gamma(2, 0.707, (n, 3)) - 1.414,
    "lognormal": lambda r, n: (r.lognormal(0, 0.7, (n, 3)) - 1.28) / 1.02,
    "heavy": lambda r, n: r.standard_t(5, (n, 3)) / 1.29,
    "discrete": lambda r, n: (r.integers(1, 6, (n, 3)) - 3) / 1.41,
    "correlated": lambda r, n: 0.55 * r.normal(size=(n, 3)) + 0.83 * r.normal(size=(n, 1)),
    "drifting": lambda r, n: np.column_stack(
        [
            np.linspace(-1.73, 1.73, n),
            lfilter([0.44], [1, -0.9], r.normal(size=n)),
            r.normal(size=n),
        ]
    ),
}


def normal(r, n):
    return r.normal(size=n)


def skew(r, n):
    return r.exponential(size=n) - 1


def tails(df):
    return lambda r, n: r.standard_t(df, size=n)


def mixture(r, n):
    return r.normal(size=n) * np.where(r.random(n) < 0.06, 5, 1)


@dataclass(frozen=True)
class Scenario:
    """y is a plane, plus `mean`, plus `spread` times noise that `memory` has filtered."""

    planted: tuple
    sizes: tuple
    mean: object = lambda x, g: 0
    spread: object = lambda x, g: 1
    noise: object = normal
    memory: tuple = ()
    predictors: tuple = ("normal",)
    formula: str = "y ~ x1 + x2 + x3"

    def table(self, rng, rows, predictors, any_units):
        x, g = PREDICTORS[predictors](rng, rows).T, rng.integers(4, size=rows)
        errors = lfilter([1], [1, *(-rho for rho in self.memory)], self.noise(rng, rows))
        y = 10 + 2 * x[0] - x[1] + 0.2 * x[2] + self.mean(x, g) + self.spread(x, g) * errors
        columns = {"x1": x[0], "x2": x[1], "x3": x[2], "y": y + g * ("g" in self.formula)}
        if any_units:
            columns = {
                name: (values + rng.choice([0, 50, -2000])) * 10 ** rng.uniform(-4, 5)
                for name, values in columns.items()
            }
        return pd.DataFrame({"t": range(rows), "g": np.array(list("abcd"))[g], **columns})


def square(size, which=0):
    return lambda x, g: size * x[which] ** 2


def fan(rate):
    return lambda x, g: np.exp(rate * np.clip(x[0], -4, 4))


SMALL, LARGER, HUGE = (100, 200, 2000), (200, 500, 2000), (20000,)
CORE = {
    "clean": Scenario((), (17, 50, 200, 2000, 20000)),
    "harmless curve": Scenario((), HUGE, mean=square(0.03)),
    "harmless fan": Scenario((), HUGE, spread=fan(0.03)),
    "harmless tails": Scenario((), HUGE, noise=tails(25)),
    "harmless memory": Scenario((), HUGE, memory=(0.04,)),
    "curve": Scenario((LINEARITY,), SMALL, mean=square(0.7)),
    "weak predictor curves": Scenario((LINEARITY,), SMALL, mean=square(0.6, 2)),
    "fan": Scenario((SPREAD,), LARGER, spread=fan(0.45)),
    "bow tie": Scenario((SPREAD,), LARGER, spread=lambda x, g: 0.4 + abs(x[1])),
    "skew": Scenario((NORMALITY,), SMALL, noise=skew),
    "heavy tails": Scenario((NORMALITY,), LARGER, noise=tails(3)),
    "memory": Scenario((ORDER,), SMALL, memory=(0.6,)),
    "zigzag": Scenario((ORDER,), SMALL, memory=(-0.5,)),
}


def varied(planted, sizes=LARGER, **parts):
    return Scenario(planted, sizes, **{"predictors": tuple(PREDICTORS)} | parts)


GROUPS = "y ~ x1 + x2 + x3 + g"
FURTHER = {
    "clean": varied((), (12, 30, 100, 1000)),
    "clean, categories": varied((), (25, 60, 500), formula=GROUPS),
    "clean, declared terms": varied(
        (),
        (60, 500),
        mean=lambda x, g: x[0] * x[1] + x[2] ** 2,
        formula="y ~ x1 * x2 + x3 + I(x3^2)",
    ),
    "harmless, all four": varied(
        (), (8000,), mean=square(0.03), spread=fan(0.03), noise=tails(25), memory=(0.04,)
    ),
    "small, gross curve": varied((LINEARITY,), (30, 50), mean=square(2.5)),
    "small, gross memory": varied((ORDER,), (60,), memory=(0.85,)),
    "S-curve": varied((LINEARITY,), mean=lambda x, g: 2.5 * np.tanh(2.5 * x[0])),
    "cubic": varied((LINEARITY,), mean=lambda x, g: 0.8 * x[1] ** 3),
    "exponential": varied((LINEARITY,), mean=lambda x, g: 1.5 * np.exp(np.minimum(x[0], 4))),
    "kink": varied((LINEARITY,), mean=lambda x, g: 1.5 * abs(x[2])),
    "step": varied((LINEARITY,), mean=lambda x, g: 3 * (x[1] > 0.3)),
    "wave": varied((LINEARITY,), mean=lambda x, g: 1.3 * np.sin(3 * x[0])),
    "interaction": varied((LINEARITY,), SMALL, mean=lambda x, g: 0.9 * x[0] * x[2]),
    "slopes by category": varied((LINEARITY,), mean=lambda x, g: 0.6 * g * x[1], formula=GROUPS),
    "step in spread": varied((SPREAD,), spread=lambda x, g: 1 + 2 * (x[0] > 0.3)),
    "spread by category": varied((SPREAD,), spread=lambda x, g: 1 + 2 * (g == 2), formula=GROUPS),
    "spread with the mean": varied(
        (SPREAD,), spread=lambda x, g: np.exp(np.clip(2 * x[0] - x[1], -9, 9) / 4)
    ),
    "spread with two": varied(
        (SPREAD,), spread=lambda x, g: np.exp(np.clip(x[1] + x[2], -5, 5) / 2.5)
    ),
    "proportional spread": varied((SPREAD,), spread=lambda x, g: 0.1 + abs(x[1] + 1.8)),
    "spread in time": varied((SPREAD,), spread=lambda x, g: np.linspace(0.4, 2.4, len(g))),
    "left skew": varied((NORMALITY,), SMALL, noise=lambda r, n: -r.lognormal(0, 0.7, n)),
    "wild values": varied((NORMALITY,), noise=mixture),
    "very heavy tails": varied((NORMALITY,), noise=tails(2)),
    "two clumps": varied((NORMALITY,), noise=lambda r, n: r.choice([-3, 3], n) + r.normal(size=n)),
    "long memory": varied((ORDER,), SMALL, memory=(0.9,)),
    "second-order memory": varied((ORDER,), memory=(0.3, 0.35)),
    "season": varied((ORDER,), memory=(0,) * 11 + (0.6,)),
    "curve and fan": varied((LINEARITY, SPREAD), mean=square(1, 1), spread=fan(0.5)),
    "curve and fan, one predictor": varied((LINEARITY, SPREAD), mean=square(1.2), spread=fan(0.5)),
    "curve and skew": varied((LINEARITY, NORMALITY), mean=square(0.8), noise=skew),
    "curve and memory": varied((LINEARITY, ORDER), mean=square(1, 2), memory=(0.6,)),
    "fan and skew": varied((SPREAD, NORMALITY), spread=fan(0.55), noise=skew),
    "fan and tails": varied((SPREAD, NORMALITY), (500, 2000), spread=fan(0.5), noise=tails(3)),
    "fan and memory": varied((SPREAD, ORDER), spread=fan(0.5), memory=(0.6,)),
    "memory and skew": varied((ORDER, NORMALITY), memory=(0.6,), noise=skew),
}
