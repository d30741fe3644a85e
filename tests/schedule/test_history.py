import numpy as np
import pytest
from helpers import close, command, simulated, visible, write_job
from scipy.signal import lfilter

import reportgen
from reportgen import DataError
from reportgen.pipeline import analyse, read
from reportgen.publish.request import job_of, on_engine
from reportgen.results.changes import Past

MODELS = {"small": "y ~ x + z", "m": "y ~ x + z + g"}


def changes(before, after, models=MODELS):
    def analysed(table, past=None):
        with on_engine(
            job_of({"models": models, "order_by": "t", "history": "unused"}, table, {}), None
        ) as job:
            return analyse(job, *read(job), past=past)

    first = analysed(before)
    return analysed(after, Past(previous=first.snapshot, runs=[first.as_run()])).changes


def troubled(rows, seed):
    """A process that breaks the assumptions, but the same way every time."""
    table, rng = simulated(rows, seed), np.random.default_rng([seed, 1])
    x = 10 + lfilter([1], [1, -0.7], rng.normal(size=rows))
    return table.assign(
        x=x, y=2 * x - table.z + table.z * lfilter([1], [1, -0.6], rng.standard_t(6, rows))
    )


@pytest.mark.parametrize(("process", "rows"), [(simulated, 30), (simulated, 300), (troubled, 150)])
def test_a_fresh_sample_is_rarely_drift(process, rows):
    drifted = [changes(process(rows, 2 * n), process(rows, 2 * n + 1)).drift for n in range(120)]
    assert np.mean(drifted) <= 0.05


def test_unchanged_data_is_never_drift():
    for table in (simulated(), troubled(60, 0), simulated().assign(y=lambda t: 2 * t.x - t.z)):
        found = changes(table, table)
        assert (found.same_data, found.drift) == (True, False)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda t: t.assign(y=t.y + 2 * (t.z - 3)), "coefficients"),
        (lambda t: t.assign(x=t.x + 2, y=t.y + 4), "predictors"),
        (lambda t: t.assign(y=t.y + np.random.default_rng(9).normal(0, 2, len(t))), "error"),
    ],
)
def test_a_real_change_is_drift(change, reason):
    found = changes(simulated(), change(simulated(seed=1)))
    assert found.drift_reasons == [reason]
    assert [move.name for move in found.coefficients if move.sign_changed] == ["z"] * (
        reason == "coefficients"
    )


def test_the_previous_model_predicts_with_what_it_learned_then():
    before, after = simulated(), simulated(800, seed=1)
    found = changes(before, after, {"m": "y ~ poly(x, 2)"})
    errors = after.y - np.polyval(np.polyfit(before.x, before.y, 2), after.x)
    assert found.previous_model.error_now == close(np.sqrt(np.mean(errors**2)))
    assert not found.drift


def test_runs_build_a_history_with_a_trend_and_a_gate(tmp_path):
    def run(month, table):
        job = write_job(tmp_path, table, history="past", fail_on=["drift"], params={"month": None})
        return command(
            "run", job, "--out", tmp_path, "--format", "html", "--param", f"month={month}"
        ).exit_code

    steeper = simulated(seed=2).assign(y=lambda t: t.y + t.x)
    assert [run("01", simulated()), run("02", simulated(seed=1)), run("03", steeper)] == [0, 0, 5]
    text = visible((tmp_path / "job-03.html").read_text("utf-8"))
    assert "The results have drifted since the last run" in text.partition("Contents")[0]
    assert "The last 3 runs" in text
    assert command(
        "verify", tmp_path / "job-03.html", "--data", tmp_path / "data.csv"
    ).output.endswith("Verified.\n")

    last = max((tmp_path / "past" / "job").iterdir())
    last.write_text("{")
    with pytest.raises(DataError, match="move it out of the history"):
        reportgen.analyze(tmp_path / "job.yaml", params={"month": "04"})
