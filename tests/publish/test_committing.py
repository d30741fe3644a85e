"""A failed, killed or doubled run leaves the last good report, and the history, whole."""

import errno
import json
import os
import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from helpers import process, simulated, write_job

import reportgen
from reportgen import OutputError
from reportgen.publish.committing import commit

KILLED = """
import os, signal, sys
import reportgen
calls = 0
def count(event, args):
    global calls
    if event in ("os.rename", "os.link", "os.remove") or (event == "open" and "reportgen-new" in
    str(args[0])):
        calls += 1
        if calls == int(sys.argv[3]):
            os.kill(os.getpid(), signal.SIGKILL)
reportgen.run(sys.argv[1], sys.argv[2] + "/warm", format="r")
while True:
    if os.fork() == 0:
        sys.addaudithook(count)
        reportgen.run(sys.argv[1], sys.argv[2], format="r")
        os._exit(0)
    print(os.wait()[1], flush=True)
    sys.argv[3] = input()
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def job(tmp_path):
    return write_job(tmp_path, simulated(), history="past")


def test_a_failure_in_rendering_replaces_nothing(job, tmp_path, monkeypatch):
    reportgen.run(job, tmp_path / "out", format="html")
    before = contents(tmp_path)
    monkeypatch.setattr("reportgen.writers.manuscript.draw_all", None)
    with pytest.raises(TypeError):
        reportgen.run(job, tmp_path / "out", format="html")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", range(3))
@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk_replaces_nothing(step, failing, job, tmp_path, monkeypatch):
    reportgen.run(job, tmp_path / "out", format="r")
    write_job(tmp_path, simulated(seed=1), history="past")
    before, calls, real = contents(tmp_path), iter(range(99)), getattr(os, step)

    def full(*arguments):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, step, full)
    with pytest.raises(OutputError, match="No space left"):
        reportgen.run(job, tmp_path / "out", format="r")
    assert contents(tmp_path) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")
@pytest.mark.slow
def test_a_kill_at_any_step_of_writing_leaves_every_file_whole(job, tmp_path):
    out = tmp_path / "out"
    reportgen.run(job, out, format="r")
    pipes = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
        "text": True,
    }
    with subprocess.Popen([sys.executable, "-c", KILLED, job, out, "1"], **pipes) as runs:
        step = 1
        while int(runs.stdout.readline()) != 0:
            for path in [out / "job.json", *(tmp_path / "past").rglob("*.json")]:
                assert json.loads(path.read_text())["selected"] == "m"
            assert (out / "job.R").read_text().endswith("0))\n")
            step += 1
            print(step, file=runs.stdin, flush=True)
    assert step > 10
    assert not list(tmp_path.rglob(".*reportgen*"))
    assert reportgen.analyze(job).changes.same_data


@pytest.mark.slow
def test_two_runs_at_once_keep_both_in_the_history(job, tmp_path):
    simulated(seed=1).to_csv(tmp_path / "other.csv", index=False)

    def run(data):
        return process(
            "run", job, "--out", tmp_path / "out", "--format", "r", "--data", tmp_path / data
        ).returncode

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, ["data.csv", "other.csv"])) == [0, 0]
    kept = {
        json.loads(path.read_text())["provenance"]["report_id"]
        for path in (tmp_path / "past").rglob("*.json")
    }
    shown = json.loads((tmp_path / "out" / "job.json").read_text())["provenance"]["report_id"]
    assert len(kept) == 2 and shown in kept and shown in (tmp_path / "out" / "job.R").read_text()


def test_writers_take_turns(tmp_path):
    def write(number):
        commit({tmp_path / name: [bytes([number]) * 100_000] for name in "abc"})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(40)))
    assert len(set(contents(tmp_path).values())) == 1


@pytest.fixture
def grouped(tmp_path):
    """A job that has run once, and has new data."""
    config = {"by": "g", "models": {"m": "y ~ x"}, "history": "past"}
    reportgen.run(write_job(tmp_path, simulated(60), **config), tmp_path / "out", format="json")
    return write_job(tmp_path, simulated(60, seed=1), **config)


@pytest.mark.parametrize(
    ("step", "call"),
    [("reportgen.publish.by_group.render", 2), ("os.replace", 2), ("os.replace", 6)],
)
def test_an_interrupt_leaves_every_group_as_it_was(step, call, grouped, tmp_path, monkeypatch):
    before, calls, real = contents(tmp_path), count(), pkgutil.resolve_name(step)

    def interrupted(*arguments):
        result = real(*arguments)
        if next(calls) == call:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        reportgen.run(grouped, tmp_path / "out", format="json")
    assert contents(tmp_path) == before


TERMINATED = """
import os, signal, sys
from reportgen.cli import main
def stop(event, args):
    if event == "os.rename" and str(args[0]).endswith("job-c.json.reportgen-new"):
        os.kill(os.getpid(), signal.SIGTERM)
sys.addaudithook(stop)
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_a_termination_between_two_renames_is_undone(grouped, tmp_path):
    before, arguments = contents(tmp_path), ["run", grouped, "--out=out", "--format=json"]
    result = subprocess.run(
        [sys.executable, "-c", TERMINATED, *arguments], cwd=tmp_path, check=False
    )
    assert (result.returncode, contents(tmp_path)) == (143, before)


@pytest.mark.skipif(sys.platform == "win32", reason="has no locks")
def test_the_groups_of_a_history_share_one_lock(tmp_path, monkeypatch):
    locks = []
    monkeypatch.setattr("fcntl.flock", lambda *arguments: locks.append(arguments))
    commit({tmp_path / str(group) / "run.json": [b"{}"] for group in range(9)}, tmp_path)
    assert (len(locks), len(contents(tmp_path))) == (1, 9)
