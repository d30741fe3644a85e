"""The R script, `verify`, history and Dask, for the families with a link."""

import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, command, needs, write_job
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
        "I(2 - bit) ~ x",
    ],
    "poisson": ["claims ~ x + offset(log(years))", "none ~ x | unit + t", "claims ~ safe"],
    "negative_binomial": ["visits ~ ns(x, 3) + g", "n ~ x", "I(3 + bit) ~ x"],
    "gamma": ["cost ~ x + g"],
    "gaussian": ["I(x > 20) ~ z"],
}


@needs("Rscript")
@pytest.mark.parametrize(
    "config", [{"weights": "n"}, {"order_by": "t", "panel": "unit"}], ids=["weights", "panel"]
)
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
