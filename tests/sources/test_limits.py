"""Input past a stated limit is refused, and within 1 GB of memory."""

import gzip
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
from helpers import simulated, write_job

MEASURED = """
import resource, sys
from reportgen.cli import main
try:
    main()
finally:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def aliases(folder):
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    lines += [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    (folder / "job.yaml").write_text("\n".join(lines))


def gzip_bomb(folder):
    megabyte = gzip.compress(b"1,2,3,a\n" * 125_000)
    (folder / "bomb.csv.gz").write_bytes(gzip.compress(b"y,x,z,g\n") + megabyte * 4_000)
    write_job(folder, None, data="bomb.csv.gz")


def zip_bomb(folder):
    archive = zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED)
    with archive, archive.open("xl/sharedStrings.xml", "w") as entry:
        for _ in range(300):
            entry.write(b" " * 1_000_000)
    write_job(folder, None, data="bomb.xlsx")


def far_cell(folder):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "y", 1
    book.save(folder / "sparse.xlsx")
    write_job(folder, None, data="sparse.xlsx")


def crossed_levels(folder):
    table = pd.DataFrame({"y": range(3000), "a": [f"a{n % 300}" for n in range(3000)]})
    write_job(folder, table.assign(b=table.a[::-1].to_numpy()), models={"m": "y ~ a * b"})


def formula(text):
    return lambda folder: write_job(folder, simulated(), models={"m": text})


CASES = {
    "config size": (
        lambda f: (f / "job.yaml").write_text("#" * 1_100_000),
        2,
        "at most 1,000,000 bytes",
    ),
    "config nesting": (
        lambda f: (f / "job.yaml").write_text("a: " + "[" * 400_000),
        2,
        "nested more than 20",
    ),
    "aliases": (aliases, 2, "more than 100,000 values"),
    "formula length": (formula("y ~ " + "x + " * 20_000 + "z"), 2, "longer than 50,000"),
    "formula nesting": (formula("y ~ " + "(" * 9_000 + "x" + ")" * 9_000), 2, "nested more than"),
    "terms": (formula("y ~ " + " * ".join(f"x{n}" for n in range(40))), 2, "more than 2,000 terms"),
    "coefficients": (crossed_levels, 3, "90,000 coefficients; the limit is 2,000"),
    "levels": (
        lambda f: write_job(f, simulated(30_000).assign(g=lambda t: "id" + t.t.astype(str))),
        3,
        "more than 2,000 levels",
    ),
    "gzip": (gzip_bomb, 3, "unpacks to about"),
    "zip": (zip_bomb, 3, "unpacks to about"),
    "used range": (far_cell, 3, "limit for a workbook"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="measures memory as Linux reports it")
@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_past_a_limit(name, tmp_path):
    prepare, code, message = CASES[name]
    prepare(tmp_path)
    arguments = [sys.executable, "-c", MEASURED, "check", tmp_path / "job.yaml"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=False)
    assert (result.returncode, message in result.stderr) == (code, True), result.stderr
    assert int(result.stdout.split()[-1]) < 1_000_000
