"""Timing a whole process, with the peak memory of it and its children."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

# These slow a current NumPy or Python, for the peers too.
UNSET = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")


class Timing(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def _resident(process):
    try:
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0


def once(command):
    environment = {key: value for key, value in os.environ.items() if key not in UNSET}
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), env=environment, stdout=log, stderr=log)
        next_look = start
        while process.poll() is None:
            if time.perf_counter() >= next_look:
                peak, next_look = max(peak, _resident(process)), time.perf_counter() + 0.1
            time.sleep(0.004)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(f"{command} failed: {log.read().decode()[-2000:]}")
    return Timing(seconds, peak / 1e6)


def cpu_seconds(command):
    """Of the process and its children, with its exit status."""

    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    status = subprocess.run(command, capture_output=True, check=False).returncode
    return used() - before, status


def side_by_side(commands, repeats):
    """The median of each, taking turns so that a busy moment falls on all alike."""
    rounds = [[once(command) for command in commands] for _ in range(repeats)]
    return [
        Timing(*map(statistics.median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)
    ]


def reportgen(config, formats="html"):
    command = Path(sys.executable).with_name("reportgen")
    return [command, "run", config, "--out", Path(config).parent / "out", "--format", formats, "-q"]
