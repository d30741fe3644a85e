"""Wide models take shorter ways to the same figures."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, estimates, model, results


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
