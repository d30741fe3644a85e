"""Results don't depend on how the rows are cut, where they are kept, or who works on them."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from distributed import Client
from helpers import assert_same, command, write_job
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import lfilter

import reportgen
from reportgen.analysis.pipeline import analyse, read
from reportgen.blocks.local import LocalEngine
from reportgen.publish.request import job_of, on_engine

MODELS = {"plain": "y ~ x + g", "curved": "log(y) ~ poly(x, 2) + scale(z) * g"}


def awkward(rows, seed):
    """A shuffled panel with gaps, a one-row level, a repeated id and several violations."""
    rng = np.random.default_rng(seed)
    x, z = rng.normal(10, 2, rows), rng.uniform(1, 5, rows)
    noise = lfilter([1], [1, -0.5], rng.normal(size=rows)) * z
    table = pd.DataFrame(
        {
            "firm": np.arange(rows) * 12 // rows,
            "t": np.arange(rows),
            "name": [f"r{n}" for n in [1, *range(1, rows)]],
            "g": ["solo", *rng.choice(list("abc"), rows - 1)],
            "x": np.where(rng.random(rows) < 0.03, np.nan, x),
            "z": z,
            "w": rng.uniform(0.5, 2, rows),
            "y": 200 + x**2 + noise,
        }
    )
    return table.sample(frac=1, random_state=seed).reset_index(drop=True)


def config(errors):
    roles = {"id": "name", "order_by": "t", "panel": "firm", "weights": "w"}
    return {"models": MODELS, "errors": errors, "holdout": {"last": 5}, "where": "z > 1.1", **roles}


def statistics(analysis):
    found = analysis.to_dict()
    source = dict.fromkeys(["sha256", "column_sha256", "files", "layout"])
    return found | {"provenance": None, "data": found["data"] | source}


@settings(max_examples=10)
@given(
    rows=st.sampled_from([60, 250]),
    seed=st.integers(0, 99),
    block=st.integers(3, 70),
    threads=st.integers(1, 3),
    spilled=st.booleans(),
    errors=st.sampled_from(["classical", "hc3", "hac", {"cluster": "firm"}]),
)
@pytest.mark.slow
def test_block_size_and_threads_change_nothing(rows, seed, block, threads, spilled, errors):
    table = awkward(rows, seed)
    with (
        mock.patch("reportgen.sources.source.PIECE_CELLS", block * 8),
        mock.patch("reportgen.rows.ordering._SORTED_BLOCK_CELLS", block * 20),
        on_engine(job_of(config(errors), table, {}), None) as job,
    ):
        job = replace(job, engine=LocalEngine(threads, 0 if spilled else 10**9))
        study, intake = read(job)
        cut = analyse(job, study, intake)
    whole = reportgen.analyze(config(errors), data=table)
    assert len(intake.blocks) == -(-rows // block)
    assert cut.data.sha256 == whole.data.sha256
    assert_same(statistics(cut), statistics(whole), 1e-7)


def partitioned(folder, kind):
    table = awkward(3000, 1)
    for number, start in enumerate(range(0, 3000, 500)):
        getattr(table[start : start + 500], f"to_{kind}")(
            folder / f"part{number}.{kind}", index=False
        )
    return str(folder / f"part*.{kind}")


@pytest.mark.xdist_group("cluster")
class TestOnACluster:
    @pytest.mark.parametrize(("kind", "errors"), [("parquet", "hac"), ("csv", {"cluster": "firm"})])
    @pytest.mark.slow
    def test_the_same_results_as_locally(self, kind, errors, cluster, tmp_path):
        data = partitioned(tmp_path, kind)
        remote = reportgen.analyze(config(errors), data, scheduler=cluster.scheduler_address)
        local = reportgen.analyze(config(errors), data)
        assert remote.data.sha256 == local.data.sha256
        assert_same(statistics(remote), statistics(local), 1e-9)

    @pytest.mark.slow
    def test_groups_through_the_command(self, cluster, tmp_path):
        job = write_job(
            tmp_path,
            None,
            data=partitioned(tmp_path, "parquet"),
            by="g",
            where="g != 'solo'",
            models={"m": "y ~ x"},
        )
        result = command(
            "run",
            job,
            "--out",
            tmp_path,
            "--format",
            "json",
            "--scheduler",
            cluster.scheduler_address,
        )
        assert result.exit_code == 0, result.output
        assert sorted(path.name for path in tmp_path.glob("*.json")) == [
            f"job-{g}.json" for g in "abc"
        ]

    @pytest.mark.slow
    def test_a_worker_killed_partway_changes_nothing(self, cluster, tmp_path):
        data, killed = partitioned(tmp_path, "parquet"), []

        def kill_a_worker(stage):
            if stage.startswith("Fitting"):
                with Client(cluster, set_as_default=False) as client:
                    held = client.has_what()
                address = max(held, key=lambda worker: len(held[worker]))
                next(
                    n for n in cluster.workers.values() if n.worker_address == address
                ).process.process.kill()
                killed.append(len(held[address]))

        with on_engine(job_of(config("hc3"), data, {}), cluster.scheduler_address) as job:
            job = replace(job, progress=kill_a_worker)
            survived = analyse(job, *read(job))
        assert killed[0] > 0
        assert_same(statistics(survived), statistics(reportgen.analyze(config("hc3"), data)), 1e-9)

    def test_a_source_that_workers_cant_read_is_refused(self, cluster):
        with pytest.raises(reportgen.ConfigError, match="CSV or Parquet"):
            reportgen.analyze(config("hc3"), awkward(60, 0), scheduler=cluster.scheduler_address)
