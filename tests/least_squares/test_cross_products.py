"""Long tables are factorised from their cross products, where that costs no accuracy."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, estimates, model

from reportgen import DataError
from reportgen.least_squares import factorisation


@pytest.fixture(autouse=True)
def every_table_is_long(monkeypatch):
    monkeypatch.setattr(factorisation, "_MANY_ROWS", 0)


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(300, 6)), columns=list("abcdey"))
    return noise.assign(t=1e9 + np.arange(300), w=rng.lognormal(size=300), zero=0.0)


def least_squares(table, *names, weights=1.0):
    x, root = table[list(names)].to_numpy(), np.sqrt(weights * np.ones(len(table)))
    x = np.column_stack([np.ones(len(x)), x - x.mean(axis=0)])
    return np.linalg.lstsq(x * root[:, None], table.y * root)[0][1:].tolist()


def test_a_distant_origin_weights_and_a_column_of_zeros(table, monkeypatch):
    monkeypatch.delattr(factorisation.Factorisation, "of")  # so that QR can't stand in
    found = estimates(model(table, "y ~ t + a + zero", weights="w"))
    assert found[1:3] == close(least_squares(table, "t", "a", weights=table.w.to_numpy()), 1e-10)
    assert found[3] is None


def test_a_chain_of_near_duplicates_keeps_its_digits(table):
    chain = table.assign(
        b=table.a + table.b / 20, c=table.b + table.c / 20, d=table.c + table.d / 20
    ).assign(e=table.d + table.e / 20)
    design = np.column_stack([np.ones(300), chain[list("abcde")]])
    errors = estimates(model(chain, "y ~ a + b + c + d + e", errors="classical"), "std_error")
    inverse = np.linalg.pinv(design)
    sigma = np.linalg.norm(chain.y - design @ inverse @ chain.y) / np.sqrt(294)
    assert errors == close((sigma * np.linalg.norm(inverse, axis=1)).tolist(), 1e-9)


def test_tiny_values_are_not_taken_for_zeros(table):
    with pytest.raises(DataError, match="too small"):
        model(table.assign(a=table.a * 1e-170), "y ~ a + b")
