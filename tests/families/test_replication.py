"""The R script, `verify`, history and Dask, for the families with a link."""

import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, assert_same, command, needs, write_job
from scipy.special import expit

import reportgen
from reportgen.writers.r_script import r_script

PATH = ROOT / "tests" / "reference" / "outcomes.csv"
TABLE = pd.read_csv(PATH)
MODELS = {
    "binomial": [
        "left ~ x * g + above(z)",
        "I(g == 'b') ~ x + offset(z / 4)",
        "bit ~ tier + z",
        "bit ~ tier + above(z)",
        "I(2 - bit) ~ x",
    ],
    "poisson": ["claims ~ x + offset(log(years))", "none ~ x | unit + t", "claims ~ safe"],
    "negative_binomial": [
        "visits ~ ns(x, 3) + g",
        "n ~ x",
        "I(3 + bit) ~ x",
        "I(visits * (g != 'b')) ~ x + g",
    ],
    "gamma": ["cost ~ x + g"],
    "gaussian": ["I(x > 20) ~ z"],
}


@needs("Rscript")
@pytest.mark.parametrize(
    "config", [{"weights": "n"}, {"order_by": "t", "panel": "unit"}], ids=["weights", "panel"]
)
@pytest.mark.slow
def test_the_r_script_agrees(config, tmp_path):
    models = {
        f"{family}{place}": {"formula": formula, "family": family}
        for family, formulas in MODELS.items()
        for place, formula in enumerate(formulas)
    }
    analysis = reportgen.analyze(config | {"models": models, "select": {"model": "gamma0"}}, PATH)
    (tmp_path / "check.R").write_text(r_script(analysis), encoding="utf-8")
    ran = subprocess.run(["Rscript", tmp_path / "check.R", PATH], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_report_is_verified_from_its_clean_copy(tmp_path):
    models = {"m": "left ~ x + g", "n": {"formula": "left ~ x", "family": "binomial"}}
    job = write_job(tmp_path, TABLE, models=models, where="z < 4", holdout={"where": "t > 25"})
    made = command("run", job, "--out", tmp_path / "out", "--format", "json,data,xlsx,docx")
    assert made.exit_code == 0, made.output
    (report,), (copy,) = (list(tmp_path.glob(f"out/*{end}")) for end in (".json", "data.csv"))
    assert command("verify", report, "--data", copy).exit_code == 0


@pytest.mark.parametrize(("slope", "drift"), [(1, False), (0.3, True)])
def test_a_changed_slope_is_drift_and_a_fresh_sample_is_not(slope, drift, tmp_path):
    rng = np.random.default_rng(0)
    for own in (1, slope):
        x = rng.normal(size=1500)
        table = pd.DataFrame(
            {"x": x, "y": np.where(rng.random(1500) < expit(own * x), "Yes", "No")}
        )
        job = write_job(tmp_path, table, models={"m": "y ~ x"}, history="past", fail_on="drift")
        made = command("run", job, "--out", tmp_path / "out", "--format", "json")
    assert made.exit_code == (5 if drift else 0), made.output


def test_a_cluster_gives_the_same_fits_from_several_files(cluster, tmp_path):
    for part in range(3):
        TABLE[120 * part : 120 * (part + 1)].to_csv(tmp_path / f"part{part}.csv", index=False)
    models = {
        "firth": "left ~ x + tier",
        "absorbed": {"formula": "none ~ x + offset(log(years)) | unit", "family": "poisson"},
        "theta": {"formula": "visits ~ x", "family": "negative_binomial"},
    }
    config = {"models": models, "select": {"model": "firth"}, "errors": "hc3"}
    job = write_job(tmp_path, None, data="part*.csv", **config)
    options = ["--format", "json", "--scheduler", cluster.scheduler_address]
    made = command("run", job, "--out", tmp_path, *options)
    assert made.exit_code == 0, made.output
    found = json.loads((tmp_path / "job.json").read_text())["models"]
    for name, expected in reportgen.analyze(config, PATH).to_dict()["models"].items():
        for part in ("coefficients", "fit", "checks"):
            assert_same(found[name][part], expected[part], 1e-6)
