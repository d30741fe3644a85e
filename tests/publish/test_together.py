"""Features in pairs: each pair works, and neither feature is silently ignored."""

import json
from itertools import combinations

import numpy as np
import openpyxl
import pytest
from helpers import command, simulated, visible, write_job

from reportgen.sources import delimited

TABLE = simulated(120).assign(w=np.random.default_rng(0).uniform(0.5, 2, 120), half=["a", "b"] * 60)


def model_of(found):
    return found["models"]["m"]


# Each feature's config, and the trace that it must leave in the results.
FEATURES = {
    "weights": (
        {"weights": "w"},
        lambda r: any("weights" in c["roles"] for c in r["data"]["columns"]),
    ),
    "categories": ({}, lambda r: model_of(r)["references"] == {"g": "a"}),
    "log": ({}, lambda r: model_of(r)["response"]["scale"] == "log"),
    "robust": ({"errors": "hac"}, lambda r: r["errors"]["kind"] == "hac"),
    "holdout": ({"holdout": {"last": 9}}, lambda r: r["holdout"]["score"]["rows"] == 9),
    "groups": ({"by": "half"}, lambda r: r["data"]["rows_read"] == 60),
    "streaming": ({}, lambda r: r["data"]["files"][0]["rows"] == 120),
    "dask": ({}, lambda r: r["data"]["column_sha256"] == {}),
    "chinese": (
        {"report": {"language": "zh"}},
        lambda r: r["provenance"]["config"]["report"]["language"] == "zh",
    ),
    "excel": ({}, lambda r: r["schema_version"] == 1),
}
# Tests of one group share a worker, and so one cluster.
PAIRS = [
    pytest.param(*pair, marks=[pytest.mark.xdist_group("cluster")] * ("dask" in pair))
    for pair in combinations(FEATURES, 2)
]


@pytest.mark.parametrize(("one", "two"), PAIRS)
def test_a_pair_works_and_verifies(one, two, tmp_path, monkeypatch, request):
    both = {one, two}
    formula = f"{'log(y)' if 'log' in both else 'y'} ~ x{' + g' * ('categories' in both)}"
    job = write_job(
        tmp_path, TABLE, models={"m": formula}, order_by="t", **FEATURES[one][0], **FEATURES[two][0]
    )
    cluster = (
        ["--scheduler", request.getfixturevalue("cluster").scheduler_address]
        if "dask" in both
        else []
    )
    formats = "xlsx" if "excel" in both else "html" if "chinese" in both else "json"
    with monkeypatch.context() as patch:
        if "streaming" in both:
            patch.setattr(delimited, "CHUNK_CHARACTERS", 700)
        result = command("run", job, "--out", tmp_path, "--format", formats, *cluster)
    assert result.exit_code == 0, result.output

    report = tmp_path / ("job-b.json" if "groups" in both else "job.json")
    found = json.loads(report.read_text("utf-8"))
    assert FEATURES[one][1](found) and FEATURES[two][1](found)
    if formats == "xlsx":
        book = openpyxl.load_workbook(report.with_suffix(".xlsx"))
        assert book["m coefficients"]["C3"].value == model_of(found)["coefficients"][1]["std_error"]
        assert book["m coefficients"]["A1"].value == ("项" if "chinese" in both else "Term")
    if formats == "html":
        report = report.with_suffix(".html")
        assert "五项检查" in visible(report.read_text("utf-8"))
    # It is recomputed here in one block, which also checks the streamed and the cluster's numbers.
    assert command("verify", report, "--data", tmp_path / "data.csv").output.endswith("Verified.\n")
