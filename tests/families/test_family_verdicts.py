"""Each planted fault is blamed on its own check. benchmarks/family_verdicts.py has the rates."""

import importlib.util

import pytest
from helpers import ROOT

spec = importlib.util.spec_from_file_location("rates", ROOT / "benchmarks" / "family_verdicts.py")
rates = importlib.util.module_from_spec(spec)
spec.loader.exec_module(rates)

CASES = [
    (family, scenario)
    for family, own in rates.OWN.items()
    for scenario in ["sound", *own, *["curve", "lingering"] * (family in ("binomial", "gamma"))]
]


@pytest.mark.parametrize(("family", "scenario"), CASES)
def test_the_diagnosis_is_right(family, scenario):
    found = rates.trial(family, scenario, 3000 if family == "binomial" else 800, seed=0)
    assert (found["missed"], found["blamed"]) == (False, "")
