"""Every statistic against the values that make_reference.R got from R."""

import json
from pathlib import Path

import pytest
from helpers import close, results

HERE = Path(__file__).parent
VALUES = json.loads((HERE / "values.json").read_text())
NEW_ROW = {"a": 55, "b": 2, "c": 1.5, "g": "west", "h": "yes", "size": 8, "w": 2, "gappy": 1}


def analysed(case):
    errors = case.get("errors", "classical")
    return results(
        HERE / "simulated.csv",
        case["formula"],
        *filter(None, [case.get("within")]),
        order_by="t",
        where=f"t <= {case['rows']}" if "rows" in case else None,
        weights="w" if case.get("weights") else None,
        errors={"cluster": "firm"} if errors == "cluster" else errors,
        select={"model": "m1"},
        predict=[NEW_ROW | {"t": 100, "day": "2020-12-04"}],
    )


def assert_matches(found, expected):
    assert {key: found[key] for key in expected} == close(expected)


@pytest.mark.parametrize("name", VALUES)
def test_every_statistic_matches_r(name):
    expected = VALUES[name]
    found = analysed(expected["case"])
    fitted = found["models"]["m1"]
    for table in ("coefficients", "anova", "terms"):
        for row, expected_row in zip(fitted[table], expected[table], strict=True):
            assert_matches(row, expected_row)
    assert_matches(fitted["fit"], expected["fit"])
    tests = {
        key: test for check in fitted["checks"].values() for key, test in check["tests"].items()
    }
    assert tests.keys() == expected["tests"].keys()
    for key, expected_test in expected["tests"].items():
        assert_matches(tests[key], expected_test)
    if expected["vif"]:
        assert list(fitted["checks"]["collinearity"]["vif"].values()) == close(expected["vif"])
    if expected["nested"]:
        assert_matches(found["comparisons"][0], expected["nested"])
    assert_matches(fitted["influence"]["rows"][0], expected["influential"])
    assert_matches(found["predictions"][0], expected["prediction"])
