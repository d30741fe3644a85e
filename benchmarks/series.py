"""Simulated rows in time order, in which x has no effect on y, and z has a slope of 1."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

_WARM_UP = 200


def arma(carried=(), echoed=(), trend=0.0, noise=0.0):
    def draw(rng, n):
        shocks = rng.normal(size=n + _WARM_UP)
        path = lfilter([1, *echoed], [1, *-np.array(carried)], shocks)[_WARM_UP:]
        return path + trend * np.arange(n) + noise * rng.normal(size=n)

    return draw


def seasonal(period, size, rest):
    """Every series gets the same wave, as sales and advertising both peak in December."""
    return lambda rng, n: size * np.sin(2 * np.pi * np.arange(n) / period) + rest(rng, n)


def growing(rest):
    return lambda rng, n: rest(rng, n) * np.linspace(0.5, 2, n)


def heavy(rng, n):
    return lfilter([1], [1, -0.6], rng.standard_t(3, size=n))


def stepped(rng, n):
    return 3.0 * (np.arange(n) > n // 2) + rng.normal(size=n)


def single(predictor, error, lost=0.0):
    def make(rng, n):
        x, z = predictor(rng, n), predictor(rng, n)
        table = pd.DataFrame({"t": np.arange(n), "x": x, "z": z, "y": z + error(rng, n)})
        return table[(rng.random(n) >= lost) | (table.t >= n - 8)]

    return make


def panel(
    times, own=(0,), by_firm=0.0, by_time=0.0, tied=0.0, shared=(0,), national=False, firms=None
):
    """`tied` puts x's firm effects into y. A `national` x is the same for all firms."""

    def make(rng, n):
        count, length = (firms, n) if firms else (n // 4, times)
        levels = by_firm * rng.normal(size=(3, count, 1))
        common = by_time * np.array([[arma(shared)(rng, length)] for _ in range(3)])
        paths = np.array([[arma(own)(rng, length) for _ in range(count)] for _ in range(3)])
        x, z, error = levels + common + paths
        columns = {
            "firm": np.repeat([f"f{i}" for i in range(count)], length),
            "t": np.tile(np.arange(length), count),
            "x": (common[0] + 0 * x if national else x).ravel(),
            "z": z.ravel(),
            "y": (z + error + tied * levels[0]).ravel(),
        }
        return pd.DataFrame(columns)

    return make


CORE = {
    "independent": single(arma([0.8]), arma()),
    "mild": single(arma([0.8]), arma([0.3])),
    "strong": single(arma([0.8]), arma([0.7])),
    "very strong": single(arma([0.9]), arma([0.9])),
    "random walks": single(arma([1]), arma([1])),
    "trends": single(arma(trend=0.3), arma(trend=0.2)),
    "firms": panel(8, own=[0.3], by_firm=1),
    "firms that differ": panel(8, by_firm=1, tied=1),
    "shared shocks": panel(24, by_time=1),
}
FURTHER = {
    "second order": single(arma([1.3, -0.4]), arma([1.3, -0.4])),
    "moving average": single(arma([0.8]), arma(echoed=[0.8])),
    "walks in noise": single(arma([1], noise=1), arma([1], noise=1)),
    "walks with drift": single(arma([1], trend=0.3), arma([1], trend=0.3)),
    "lingering about a trend": single(arma([0.7], trend=0.1), arma([0.7], trend=0.1)),
    "a shared season": single(seasonal(12, 2, arma()), seasonal(12, 2, arma([0.3]))),
    "growing spread": single(growing(arma([0.6])), growing(arma([0.5]))),
    "heavy tails": single(heavy, heavy),
    "a shared step": single(stepped, stepped),
    "gaps": single(arma([0.9]), arma([0.9]), lost=0.15),
    "three long series": panel(0, own=[0.9], by_firm=2, firms=3),
    "wandering firms": panel(12, own=[1]),
    "a national predictor": panel(30, by_firm=1, by_time=1, shared=[0.8], national=True),
}
