import json
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from helpers import SHARED, close, command, estimates, model, needs_shared, simulated

from reportgen import DataError


def digits(found, certified):
    error = abs(Fraction(found) / Fraction(certified) - 1)
    return min(-math.log10(error), 15) if error else 15


@needs_shared
def test_nist_sets_through_the_command(tmp_path):
    folder, scores = SHARED / "reference" / "nist", {}
    for name, certified in json.loads((folder / "certified.json").read_text()).items():
        config = tmp_path / f"{name}.yaml"
        config.write_text(
            f"data: {folder / name}.csv\nerrors: classical\nmodels:\n  m: {certified['formula']}\n"
        )
        result = command("run", config, "--out", tmp_path, "--format", "json")
        assert result.exit_code == 0, result.output
        fitted = json.loads((tmp_path / f"{name}.json").read_text())["models"]["m"]
        scores[name] = min(map(digits, estimates(fitted), certified["estimates"]))
        if not fitted["fit"]["exact"]:
            assert estimates(fitted, "std_error") == close(
                list(map(float, certified["std_errors"])), 1e-6
            )
            assert fitted["fit"]["f_statistic"] == close(float(certified["f_statistic"]), 1e-6)
    print(scores, np.mean(list(scores.values())))
    assert np.mean(list(scores.values())) >= 12.5
    assert scores.pop("Filip") >= 7
    assert min(scores.values()) >= 9


@pytest.mark.parametrize(
    ("origin", "unit"), [(2**40, 1), (0, 2.0**-300), (0, 2.0**300), (-(2**31), 2.0**-20)]
)
def test_origin_and_units_cost_no_digits(origin, unit):
    table = simulated().assign(x=lambda t: (t.x * 64).round())
    plain = model(table, "y ~ x + z")
    moved = model(table.assign(x=(table.x + origin) * unit), "y ~ x + z")
    assert estimates(moved)[1] * unit == close(estimates(plain)[1], 1e-12)
    assert estimates(moved, "p_value")[1:] == close(estimates(plain, "p_value")[1:], 1e-9)


def test_a_small_difference_of_large_columns_is_still_a_dependency():
    rng = np.random.default_rng(1)
    opening = rng.integers(10**8, 2 * 10**8, 40)
    change = rng.integers(-500, 500, 40)
    table = pd.DataFrame(
        {"opening": opening / 100, "closing": (opening + change) / 100, "change": change / 100}
    )
    fitted = model(table.assign(y=rng.normal(size=40)), "y ~ opening + closing + change")
    assert estimates(fitted)[3] is None
    assert fitted["dependencies"][0]["combination"] == close({"opening": -1, "closing": 1}, 1e-6)


def test_a_constant_predictor_is_dropped_in_favour_of_the_intercept():
    fitted = model(simulated().assign(k=0.1), "y ~ k + x")
    assert estimates(fitted)[1] is None
    assert fitted["dependencies"] == [{"term": "k", "combination": close({"(Intercept)": 0.1})}]


@pytest.mark.parametrize("rows", [40, 2000])
def test_raw_powers_match_orthogonal_ones_until_they_are_refused(rows):
    rng = np.random.default_rng(1)
    x = rng.uniform(5, 15, rows)
    table = pd.DataFrame({"x": x, "y": np.sin(x) + rng.normal(0, 0.1, rows)})
    raw, orthogonal = (
        model(table, f"y ~ poly(x, 13{option})")["fit"] for option in (", raw = TRUE", "")
    )
    assert raw["loo_rmse"] == close(orthogonal["loo_rmse"], 1e-4)
    for degree in (15, 20):
        with pytest.raises(DataError, match="without raw = TRUE"):
            model(table, f"y ~ poly(x, {degree}, raw = TRUE)")
