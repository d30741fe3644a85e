"""CPU seconds of jobs with very many coefficients, beside another installation's.

Usage: python benchmarks/wide.py FOLDER [OTHER_REPORTGEN_COMMAND]
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from timing import cpu_seconds


def predictors(rng, count):
    table = pd.DataFrame(rng.normal(size=(5000, count)).round(3)).add_prefix("x")
    return table.assign(y=(table.iloc[:, :20].sum(axis=1) + rng.normal(size=5000)).round(3))


def levels(rng):
    g, x = rng.integers(1990, size=20_000), rng.normal(size=20_000)
    y = x + rng.normal(size=1990)[g] + rng.normal(size=20_000)
    return pd.DataFrame({"g": np.char.add("g", g.astype(str)), "x": x, "y": y})


def crossed(rng):
    a, b = rng.integers(40, size=(2, 20_000))
    named = {"a": np.char.add("a", a.astype(str)), "b": np.char.add("b", b.astype(str))}
    return pd.DataFrame(named).assign(y=(a + b) / 20 + rng.normal(size=20_000))


JOBS = {
    "1,999 predictors on 5,000 rows": (lambda rng: predictors(rng, 1999), "y ~ .", "run"),
    "check on the same": (lambda rng: predictors(rng, 1999), "y ~ .", "check"),
    "1,990 levels on 20,000 rows": (levels, "y ~ x + g", "run"),
    "a * b with 40 levels each": (crossed, "y ~ a * b", "run"),
    "refusing 2,001 coefficients": (lambda rng: predictors(rng, 2000), "y ~ .", "run"),
}


if __name__ == "__main__":
    folder, own = Path(sys.argv[1]), Path(sys.executable).with_name("reportgen")
    folder.mkdir(parents=True, exist_ok=True)
    for name, (make, formula, verb) in JOBS.items():
        make(np.random.default_rng(0)).to_csv(folder / "wide.csv", index=False)
        job = folder / "wide.yaml"
        job.write_text(yaml.safe_dump({"data": "wide.csv", "models": {"m": formula}}))
        options = ["--format", "html", "--out", folder / "out"] * (verb == "run")
        runs = [cpu_seconds([program, verb, job, *options]) for program in (own, *sys.argv[2:])]
        found = [f"{seconds:.1f} s (exit {status})" for seconds, status in runs]
        print(f"{name}: {'; the other '.join(found)}", flush=True)
