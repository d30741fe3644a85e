"""Reports of other releases and rules. The files in stored/ are the first release's own."""

import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT, command, leaves, results

import reportgen
from reportgen import version
from reportgen.audit.first_release import every_release_writes
from reportgen.provenance import report_id
from reportgen.results.storage import read_results

STORED = Path(__file__).parent / "stored"
GLASS_DATA, ROWS = ROOT / "data" / "glass.csv", STORED / "v1-rows.csv"
DATA_OF = {
    "v1.json": GLASS_DATA,
    "v1.pdf": GLASS_DATA,
    "v1-robust.json": ROWS,
    "v1-clustered.json": ROWS,
    "v1-two-valued.json": ROWS,
}


def verified_after(edit, folder):
    stored = json.loads((STORED / "v1.json").read_bytes())
    edit(stored["models"]["buildings"])
    stored["provenance"]["report_id"] = report_id(stored)
    (folder / "edited.json").write_text(json.dumps(stored))
    return command("verify", folder / "edited.json", "--data", GLASS_DATA)


@pytest.mark.parametrize("name", DATA_OF)
def test_no_difference_is_found_in_a_stored_report(name):
    result = command("verify", STORED / name, "--data", DATA_OF[name])
    assert (result.exit_code, "every figure was recomputed" in result.output) == (6, True), (
        result.output
    )
    assert "reportgen 0.1.0+" in result.output


@pytest.mark.parametrize("name", [name for name in DATA_OF if name.endswith(".json")])
def test_a_stored_results_file_opens_whole(name):
    content = (STORED / name).read_bytes()
    opened, stored = leaves(read_results(content, name).to_dict()), leaves(json.loads(content))
    assert {path: opened[path] for path in stored} == stored


@pytest.mark.parametrize(("rules", "code"), [(1, 5), (99, 6)])
def test_verdicts_are_compared_only_under_the_same_rules(rules, code, tmp_path, monkeypatch):
    monkeypatch.setattr(version, "RULES", rules)
    result = verified_after(lambda m: m["checks"]["normality"].update(status="warn"), tmp_path)
    assert result.exit_code == code
    assert ("checks.normality.status" in result.output) == (code == 5)
    assert ("follow version 1 of the rules" in result.output) == (code == 6)


EDITS = {
    "coefficients[BLDG].estimate": lambda m: m["coefficients"][1].update(estimate=1.0),
    "coefficients[BLDG].p_value": lambda m: m["coefficients"][1].pop("p_value"),
    "reset.p_value": lambda m: m["checks"]["linearity"]["tests"]["reset"].update(p_value=0.5),
    "tests.reset": lambda m: m["checks"]["linearity"]["tests"].pop("reset"),
    "checks.independence": lambda m: m["checks"].pop("independence"),
}


@pytest.mark.parametrize("place", EDITS)
def test_estimates_and_named_tests_are_compared_under_any_rules(place, tmp_path, monkeypatch):
    monkeypatch.setattr(version, "RULES", 99)
    result = verified_after(EDITS[place], tmp_path)
    assert (result.exit_code, f"{place}: the report" in result.output) == (5, True), result.output


def test_a_check_that_came_later_is_not_expected_of_an_old_report():
    assert every_release_writes(("models", "m", "checks", "normality"))
    assert not every_release_writes(("models", "m", "checks", "crowding"))


@pytest.mark.parametrize("name", ["v1-single", "v1-decimal"])
def test_typed_numbers_are_filtered_as_the_first_release_did(name):
    stored, data = STORED / f"{name}.json", STORED / "v1-typed.parquet"
    result = command("verify", stored, "--data", data)
    assert (result.exit_code, "every figure was recomputed" in result.output) == (6, True)
    assert "Run its config again" in result.output
    before = json.loads(stored.read_bytes())
    today = results(data, "y ~ x", where=before["provenance"]["config"]["where"])
    assert (before["data"]["rows_used"], today["data"]["rows_used"]) == (20, 30)


def test_results_without_the_later_traits_and_conclusions_give_the_same_page():
    table = pd.read_csv(ROOT / "tests" / "reference" / "outcomes.csv")
    analysis = reportgen.analyze(
        {"models": {"m": "left ~ x"}, "holdout": {"where": "t > 20"}}, table
    )
    stored = analysis.to_dict()
    assert stored["conclusions"].pop("scores")["holdout"]["shows_ranking"]
    assert stored["models"]["m"].pop("has_link")
    assert read_results(json.dumps(stored).encode(), "r")._repr_html_() == analysis._repr_html_()
    del stored["models"]["m"]["fit"]
    with pytest.raises(reportgen.DataError, match=r"damaged at models\.m\.fit"):
        read_results(json.dumps(stored).encode(), "r")
