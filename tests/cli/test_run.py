import json
import multiprocessing
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest
from helpers import GLASS, ROOT, close, command, estimates, needs_pdf, process, simulated, write_job

import reportgen
from reportgen.results.analysis import Analysis


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@needs_pdf
def test_the_glass_report(tmp_path):
    result = process("run", GLASS, cwd=tmp_path)
    assert (result.returncode, names(tmp_path / "reports")) == (
        0,
        ["glass.html", "glass.json", "glass.pdf"],
    )
    assert "independence" in result.stdout and "glass.pdf" in result.stdout
    assert "\x1b" not in result.stdout + result.stderr
    found = json.loads(
        (tmp_path / "reports" / "glass.json").read_text(), parse_constant=pytest.fail
    )
    assert estimates(found["models"][found["selected"]]) == close([19.1234, 10.8603, 35.6698], 1e-5)
    assert Analysis.model_validate(found).to_dict() == found


def test_quiet_and_stale_files(tmp_path):
    assert command("run", GLASS, "--out", tmp_path, "--format", "html", "--quiet").output == ""
    assert (
        f"Stale, from an earlier run: {tmp_path / 'glass.html'}"
        in command("run", GLASS, "--out", tmp_path, "--format", "json").output
    )


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--format", "htm"], 2, "Did you mean 'html'"),
        (["--param", "a=1"], 2, "declares no parameter 'a'"),
        (["--data", ROOT / "data" / "glas.csv"], 3, "Did you mean 'glass.csv'"),
        (["--out", GLASS / "below", "--format", "json"], 4, "can't be written"),
        (["--scheduler", "nonsense://"], 2, "can't be reached"),
    ],
)
def test_exit_codes(arguments, code, message):
    result = command("run", GLASS, *arguments)
    assert (result.exit_code, message in result.output, "Traceback" in result.output) == (
        code,
        True,
        False,
    )
    assert "Traceback" in command("run", GLASS, *arguments, "--debug").output


def test_a_bug_is_exit_1(monkeypatch):
    monkeypatch.setattr("reportgen.analysis.pipeline.Fitter", None)
    result = command("run", GLASS, "--format", "json")
    assert (result.exit_code, "a bug in reportgen" in result.output) == (1, True)


def test_without_pango_the_html_is_still_written(tmp_path):
    (tmp_path / "weasyprint.py").write_text(
        "print('advice')\nraise OSError('cannot load library pango')"
    )
    result = process("run", GLASS, "--out", tmp_path / "out", PYTHONPATH=str(tmp_path))
    assert (result.returncode, names(tmp_path / "out")) == (4, ["glass.html", "glass.json"])
    assert "apt-get install libpango" in result.stderr and "advice" not in result.stdout


def test_check_writes_nothing(tmp_path):
    job = write_job(tmp_path, simulated(), history="past")
    result = command("check", job)
    assert (result.exit_code, names(tmp_path)) == (0, ["data.csv", "job.yaml"])
    assert "200 of 200 rows" in result.output
    assert (
        command("check", write_job(tmp_path, None, models={"m": "log(y - 99) ~ x"})).exit_code == 3
    )


def test_an_input_is_never_replaced(tmp_path):
    simulated().to_csv(tmp_path / "job-data.csv")
    result = command(
        "run", write_job(tmp_path, None, data="job-data.csv"), "--out", tmp_path, "--format", "data"
    )
    assert (result.exit_code, "is an input" in result.output) == (4, True)


def test_the_api_prints_nothing_keeps_no_state_and_shows_its_summary(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    monkeypatch.chdir(tmp_path)
    first, found = reportgen.analyze(GLASS), []
    threads = [
        threading.Thread(target=lambda: found.append(reportgen.analyze(GLASS))) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [first] * 4
    assert (
        "<b>about 11 higher</b> (9 to 13) for each rise of 1 in Building contracts"
        in first._repr_html_()
    )
    assert (capfd.readouterr(), names(tmp_path)) == (("", ""), [])


def test_a_small_job_loads_no_library_that_it_doesnt_need(tmp_path):
    script = f"import reportgen, sys; reportgen.analyze({str(GLASS)!r}); print(*sys.modules)"
    loaded = set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stdout.split()
    )
    assert not loaded & {
        "pandas",
        "matplotlib",
        "weasyprint",
        "scipy.stats",
        "sqlalchemy",
        "distributed",
    }


def test_a_closed_pipe_changes_nothing(tmp_path):
    """Nor does a blank SOURCE_DATE_EPOCH, on which some libraries fail as they load."""
    arguments = ["-m", "reportgen", "run", GLASS, "--out", tmp_path, "--format", "json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    blank = os.environ | {"SOURCE_DATE_EPOCH": ""}
    with subprocess.Popen([sys.executable, *arguments], env=blank, **pipes) as run:
        run.stdout.close()
        assert run.stderr.read() == b""
    assert (run.returncode, (tmp_path / "glass.json").exists()) == (0, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_an_output_error():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [sys.executable, "-m", "reportgen", "--help"],
            stdout=full,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (result.returncode, result.stderr) == (
        4,
        b"Error: standard output can't be written (No space left on device).\n",
    )


@pytest.mark.parametrize("value", ["soon", "1.5", "-1", "9" * 30])
def test_a_time_that_is_no_time(value, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", value)
    result = command("check", GLASS)
    assert (result.exit_code, "whole number of seconds" in result.output) == (2, True)


def test_no_worker_or_its_thread_outlives_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr("reportgen.cli.run.cores", lambda: 2)
    before = {*threading.enumerate(), *multiprocessing.active_children()}
    assert command("run", tmp_path / "absent.yaml").exit_code == 2
    left = {*threading.enumerate(), *multiprocessing.active_children()} - before
    assert [one for one in left if re.search("Process|Executor", type(one).__name__)] == []


@needs_pdf
@pytest.mark.slow
def test_workers_that_keep_their_fonts_set_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    monkeypatch.setattr("reportgen.cli.run.cores", lambda: 2)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    table = pd.DataFrame({"x": range(36), "y": [n * n % 7 for n in range(36)], "g": [*"ab天"] * 12})
    job = write_job(tmp_path, table, models={"m": "y ~ x"}, by="g", report={"sections": []})
    assert command("run", job, "--format", "pdf", "--out", tmp_path / "workers").exit_code == 0
    reportgen.run(job, out=tmp_path / "alone", format="pdf")
    by_workers, alone = (
        {path.name: path.read_bytes() for path in (tmp_path / folder).glob("job-*.pdf")}
        for folder in ("workers", "alone")
    )
    assert len(alone) >= 3 and by_workers == alone
    assert not list(tmp_path.glob("weasyprint*"))
