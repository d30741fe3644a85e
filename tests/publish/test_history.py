import json

import numpy as np
import pytest
from helpers import close, command, simulated, visible, write_job
from scipy.signal import lfilter

import reportgen
from reportgen import DataError
from reportgen.analysis.pipeline import analyse, read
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


def with_many_levels(rows, seed):
    """Its rare levels, the reference among them, come and go by chance."""
    shares = np.arange(1, 17) ** 1.5
    levels = np.random.default_rng([seed, 2]).choice(16, rows, p=shares / shares.sum())
    table = simulated(rows, seed)
    return table.assign(y=table.y - (table.g == "b"), g=[f"g{level:02}" for level in levels])


@pytest.mark.parametrize(
    ("process", "rows"),
    [(simulated, 30), (simulated, 300), (troubled, 150), (with_many_levels, 200)],
)
@pytest.mark.slow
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


def with_rare_reference(table):
    return table.assign(g=table.g.mask(table.t < 4, "_rare"))


def test_a_lost_reference_level_hides_no_other_change():
    steeper = simulated(seed=2).assign(y=lambda t: t.y + 2 * t.x)
    found = changes(with_rare_reference(simulated()), steeper, {"m": "y ~ x + z + g"})
    assert [move.name for move in found.coefficients if move.beyond_noise] == ["x"]
    assert (found.drift, found.vanished_levels) == (True, {"g": ["_rare"]})
    assert found.error is not None


@pytest.mark.parametrize(
    ("formula", "compared"),
    [
        ("y ~ x + z + h + g", {"x", "z", "hv"}),
        ("y ~ x * g + z", {"z"}),
        ("y ~ 0 + h + g + x", {"x"}),
        ("y ~ x * g", set()),
    ],
)
def test_only_coefficients_free_of_a_lost_reference_are_compared(formula, compared):
    before, after = (simulated(seed=seed).assign(h=["u", "v"] * 100) for seed in (0, 1))
    found = changes(with_rare_reference(before), after, {"m": formula})
    assert {move.name for move in found.coefficients} == compared


@pytest.mark.parametrize("levels", [3, 20])
def test_a_new_or_vanished_level_has_a_share_of_zero(levels):
    usual = simulated(400).assign(g=lambda t: "g" + (t.t % levels).astype(str))
    wider = usual.assign(g=usual.g.mask(np.random.default_rng(0).permutation(400) < 80, "web"))
    came, went = changes(usual, wider), changes(wider, usual)
    assert (came.new_levels, went.vanished_levels) == ({"g": ["web"]}, {"g": ["web"]})
    for found, shares in ((came, (0, 80 / 400)), (went, (80 / 400, 0))):
        [move] = [move for move in found.predictors if move.level == "web"]
        assert (move.before, move.after, move.beyond_noise) == (*shares, True)


def test_a_level_that_a_small_sample_misses_by_chance_is_not_drift():
    # A level with 4% of the rows is absent from 30 rows in 0.96 ** 30 = 29% of samples.
    large = simulated(2000, 1)
    large.loc[np.random.default_rng(0).permutation(2000) < 80, "g"] = "d"
    assert "predictors" not in changes(simulated(30), large).drift_reasons


STEEPER = simulated(seed=2).assign(y=lambda t: t.y + t.x)


def run_in(folder, table, formats="json", models=None, **params):
    """The exit code, and the results."""
    config = {"params": dict.fromkeys(params)} | ({"models": models} if models else {})
    job = write_job(folder, table, history="past", fail_on=["drift"], **config)
    given = [f"--param={name}={value}" for name, value in params.items()]
    code = command("run", job, "--out", folder, "--format", formats, *given).exit_code
    stem = "-".join(["job", *params.values()])
    return code, reportgen.Analysis.model_validate_json((folder / f"{stem}.json").read_bytes())


def test_a_rerun_takes_the_place_of_its_period(tmp_path):
    def run(month, table):
        code, found = run_in(tmp_path, table, month=month)
        ids[month] = found.provenance.report_id
        return code, [run.report_id for run in found.changes.past.runs] if found.changes else []

    ids = {}
    assert run("01", simulated()) == (0, [])
    first = ids["01"]
    assert run("01", simulated()) == (0, [first])
    run("02", simulated(seed=1))
    assert [run("03", STEEPER), run("03", STEEPER)] == [(5, [ids["01"], ids["02"]])] * 2
    assert run("02", simulated(seed=3)) == (0, [ids["01"]])
    assert run("04", STEEPER[:150]) == (0, [ids["01"], ids["02"], ids["03"]])
    assert len(list((tmp_path / "past" / "job").iterdir())) == 7


@pytest.mark.parametrize("params", [{}, {"region": "North"}])
def test_constant_parameters_name_no_period(params, tmp_path):
    codes = [run_in(tmp_path, table, **params)[0] for table in (simulated(), STEEPER)]
    code, found = run_in(tmp_path, STEEPER, **params)
    assert (codes, code, found.changes.same_data) == ([0, 5], 0, True)
    assert run_in(tmp_path, simulated(seed=1), **params)[0] == 5


def test_one_run_with_another_parameter_leaves_the_next_a_baseline(tmp_path):
    run_in(tmp_path, simulated(), region="North")
    run_in(tmp_path, simulated(seed=1), region="South")
    assert run_in(tmp_path, STEEPER, region="North")[0] == 5


def test_the_report_says_what_it_could_not_compare(tmp_path):
    for month, table in (("01", with_rare_reference(simulated())), ("02", simulated(seed=2))):
        run_in(tmp_path, table, "html", {"m": "y ~ x * g"}, month=month)
    text = visible((tmp_path / "job-02.html").read_text("utf-8"))
    assert "Nothing has moved" not in text
    for said in ("could not be compared", "No longer in g: _rare.", "(month = 01; report"):
        assert said in text


@pytest.mark.parametrize(
    ("place", "edit"),
    [
        ("selected", lambda r: r.update(selected="unknown")),
        ("provenance.created", lambda r: r["provenance"].update(created="yesterday")),
        ("snapshot", lambda r: r["snapshot"].update(rows_used=0)),
    ],
)
def test_a_history_file_that_no_run_could_have_written_is_named(place, edit, tmp_path):
    job = write_job(tmp_path, simulated(40), history="past")
    reportgen.run(job, tmp_path, format="json")
    (path,) = (tmp_path / "past").rglob("*.json")
    edit(results := json.loads(path.read_bytes()))
    path.write_text(json.dumps(results))
    with pytest.raises(reportgen.DataError, match=f"{path.name} are damaged at {place}. Restore"):
        reportgen.analyze(job)
