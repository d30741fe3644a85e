"""Wide models take shorter ways to the same figures."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, estimates, model, results

from reportgen.least_squares import sparsity


def squares(y, *blocks):
    x = np.column_stack([np.ones(len(y)), *blocks]).astype(float)
    return ((y - x @ np.linalg.lstsq(x, y, rcond=None)[0]) ** 2).sum()


@pytest.mark.parametrize("overlap", [0, 1e5])
def test_many_predictors(overlap):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(700, 210))
    x[:, 1] += overlap * x[:, 0]
    y = x[:, 2] + x[:, 3] + rng.normal(size=700)
    found = results(pd.DataFrame(x).add_prefix("x").assign(y=y), "y ~ .", errors="classical")
    fitted, inverse = found["models"]["m1"], np.linalg.pinv(np.c_[np.ones(700), x])
    errors = np.sqrt((inverse**2).sum(axis=1) * squares(y, x) / (700 - 211))
    assert estimates(fitted) == close((inverse @ y).tolist(), 1e-6)
    assert estimates(fitted, "std_error") == close(errors.tolist(), 1e-6)
    assert sum(c["share"] for c in found["answers"]["contributions"]) == close(
        1 - squares(y, x) / squares(y)
    )


@pytest.mark.parametrize("errors", ["classical", "hc1"])
def test_many_levels_crossed(errors):
    rng = np.random.default_rng(1)
    a, b = np.divmod(np.arange(1000) % 256, 16)
    table = pd.DataFrame({"a": a, "b": b, "y": a / 10 + rng.normal(size=1000)})
    fitted = model(table, "y ~ factor(a) * factor(b)", errors=errors)
    of_a, of_b, cells = (pd.get_dummies(own, drop_first=True) for own in (a, b, 16 * a + b))
    both = squares(table.y, of_a, of_b)
    expected = [
        squares(table.y, of_b) - both,
        squares(table.y, of_a) - both,
        both - squares(table.y, cells),
    ]
    assert [test["sum_sq"] for test in fitted["terms"]] == close(expected)
    means = table.groupby(["a", "b"]).y.mean()
    assert estimates(fitted)[:2] == close([means[0, 0], means[1, 0] - means[0, 0]])


@pytest.mark.parametrize("lacking", [None, (5, 7), (0, 3)])
def test_weighted_dummies_with_a_lone_row_and_an_empty_cell(lacking):
    rng = np.random.default_rng(2)
    a, b = np.divmod(rng.permutation(np.append(np.arange(1020) % 255, 255)), 16)
    x, w = 1e6 + rng.normal(size=len(a)), rng.uniform(0.5, 2, len(a))
    table = pd.DataFrame({"a": a, "b": b, "x": x, "w": w, "y": x + rng.normal(size=len(a))})
    table = table[[cell != lacking for cell in zip(a, b, strict=True)]]
    fitted = model(table, "y ~ x + factor(a) * factor(b)", errors="hc0", weights="w")
    # Frisch-Waugh: the slope and its error follow from what the cells' means leave.
    cells = [table.a, table.b]
    x, y = (
        own
        - (own * table.w).groupby(cells).transform("sum") / table.w.groupby(cells).transform("sum")
        for own in (table.x - 1e6, table.y - 1e6)
    )
    pulls = table.w * x / (table.w @ x**2)
    slope = pulls @ y
    assert estimates(fitted)[1] == close(slope)
    assert estimates(fitted, "std_error")[1] == close(np.linalg.norm(pulls * (y - slope * x)))
    left = (np.sqrt(table.w) * (y - slope * x))[(table.a < 15) | (table.b < 15)]
    durbin_watson = fitted["checks"]["independence"]["tests"]["durbin_watson"]
    assert durbin_watson["statistic"] == close((np.diff(left) ** 2).sum() / (left @ left))


def test_sparse_and_dense_rows_give_the_same_tests(monkeypatch):
    rng = np.random.default_rng(3)
    g = np.append(rng.integers(220, size=1500), 220)
    table = pd.DataFrame({"g": g, "x": rng.normal(size=len(g)), "y": rng.normal(size=len(g))})

    def p_value():
        checks = model(table, "y ~ x + factor(g)")["checks"]
        return checks["independence"]["tests"]["durbin_watson"]["p_value"]

    sparse = p_value()
    monkeypatch.setattr(sparsity, "_SPARSE", 0)
    assert sparse == close(p_value())
