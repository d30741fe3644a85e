"""Features in pairs: each pair works, and each feature leaves a trace only when it is on."""

import json
from contextlib import ExitStack
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest
from distributed import Client
from helpers import command, simulated, visible, write_job

from reportgen.analysis.pipeline import read
from reportgen.sources import delimited

TABLE = simulated(120).assign(w=np.random.default_rng(0).uniform(0.5, 2, 120), half=["a", "b"] * 60)


def model_of(found):
    return found["models"]["m"]


def config_of(found):
    return found["provenance"]["config"]


# Each feature's config, and the trace that it must leave: in the results, among the files' endings,
# or in the number of blocks that were read.
FEATURES = {
    "weights": (
        {"weights": "w"},
        lambda run: any("weights" in c["roles"] for c in run.results["data"]["columns"]),
    ),
    "categories": ({}, lambda run: model_of(run.results)["references"] == {"g": "a"}),
    "log": ({}, lambda run: model_of(run.results)["response"]["scale"] == "log"),
    "robust": ({"errors": "hac"}, lambda run: run.results["errors"]["kind"] == "hac"),
    "holdout": (
        {"holdout": {"last": 9}},
        lambda run: (run.results["holdout"] or {}).get("predicted") == 9,
    ),
    "groups": ({"by": "half"}, lambda run: run.results["data"]["rows_read"] == 60),
    "streaming": ({}, lambda run: run.blocks > 5),
    "dask": ({}, lambda run: run.results["data"]["column_sha256"] == {}),
    "chinese": (
        {"report": {"language": "zh"}},
        lambda run: config_of(run.results)["report"]["language"] == "zh",
    ),
    "excel": ({}, lambda run: ".xlsx" in run.endings),
}
# Tests of one group share a worker, and so one cluster.
PAIRS = [
    pytest.param(*pair, marks=[pytest.mark.xdist_group("cluster")] * ("dask" in pair))
    for pair in combinations(FEATURES, 2)
]


@pytest.mark.parametrize(("one", "two"), PAIRS)
@pytest.mark.slow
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
    blocks = []

    def read_in_chunks_of(characters):
        delimited.CHUNK_CHARACTERS = characters

    def counted(job):
        binding, intake = read(job)
        blocks.extend(intake.blocks.map(len))
        return binding, intake

    with monkeypatch.context() as patch, ExitStack() as stack:
        patch.setattr("reportgen.publish.request.read", counted)
        if "streaming" in both:
            if cluster:
                workers = stack.enter_context(Client(cluster[1], set_as_default=False))
                stack.callback(workers.run, read_in_chunks_of, delimited.CHUNK_CHARACTERS)
                workers.run(read_in_chunks_of, 700)
            patch.setattr(delimited, "CHUNK_CHARACTERS", 700)
        result = command("run", job, "--out", tmp_path, "--format", formats, *cluster)
    assert result.exit_code == 0, result.output

    report = tmp_path / ("job-b.json" if "groups" in both else "job.json")
    found = json.loads(report.read_text("utf-8"))
    endings = {path.suffix for path in tmp_path.iterdir()}
    run = SimpleNamespace(results=found, endings=endings, blocks=len(blocks))
    assert {name for name, (_, trace) in FEATURES.items() if trace(run)} == both
    if formats == "xlsx":
        book = openpyxl.load_workbook(report.with_suffix(".xlsx"))
        assert book["m coefficients"]["C3"].value == model_of(found)["coefficients"][1]["std_error"]
        assert book["m coefficients"]["A1"].value == ("项" if "chinese" in both else "Term")
    if formats == "html":
        report = report.with_suffix(".html")
        assert "五项检查" in visible(report.read_text("utf-8"))
    # It is recomputed here in one block, which also checks the streamed and the cluster's numbers.
    assert command("verify", report, "--data", tmp_path / "data.csv").output.endswith("Verified.\n")
