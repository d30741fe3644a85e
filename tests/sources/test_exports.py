"""Made-up exports of the kinds that are easy to misread, with their right fits."""

import json
from pathlib import Path

import pytest
from helpers import close, estimates

import reportgen
from reportgen import DataError

FOLDER = Path(__file__).parent / "exports"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))

# Files that can be read in two ways, with the options that settle it; None where none can.
REFUSED = {
    "comment-header-shift": {"names": ["year", "month", "date", "average", "adjusted", "days"]},
    "stacked-tables": {"last_line": 39},
    "eurostat-flags": {"flags": ["b", "p"]},
    "gbk-short-levels": {"encoding": "gbk"},
    "half-converted-dates": None,
    "uncalculated-formulas": None,
    "one-level-left": None,
    "hidden-sheet": None,
}


def fit(name, **options):
    config = CASES[name]["config"]
    data = config["data"] if isinstance(config["data"], dict) else {"path": config["data"]}
    data = data | {"path": str(FOLDER / data["path"])} | options
    return reportgen.analyze(config | {"data": data}).to_dict()["models"]["m"]


@pytest.mark.parametrize("name", CASES)
def test_an_export_gives_the_right_fit_or_names_the_cause(name):
    case, options = CASES[name], REFUSED.get(name, {})
    if name in REFUSED:
        with pytest.raises(DataError, match="|".join(case["refusal_names"])) as refusal:
            fit(name)
        assert all(f"data.{key}" in str(refusal.value) for key in options or ())
    if options is not None:
        fitted = fit(name, **options)
        assert [fitted["fit"]["n"], estimates(fitted)] == close([case["n"], case["coefficients"]])


def test_korean_levels_are_printed_as_they_were_written():
    assert estimates(fit("cp949-levels"), "term")[2:] == ["region부산", "region서울"]
