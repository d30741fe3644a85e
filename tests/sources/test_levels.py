"""A category's own order holds everywhere, and survives the clean copy and the R script."""

import subprocess

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
import pytest
from helpers import close, command, estimates, model, needs, results, write_job
from small_table import X, Y

import reportgen

ORDER = ["low", "mid", "high"]
FRAME = pd.DataFrame({"x": X, "y": Y, "g": ORDER * 10})
ORDERED = FRAME.astype({"g": pd.CategoricalDtype(["none", *ORDER], ordered=True)})


def coded(folder, **more):
    frame = FRAME.assign(g=[1, 2, 3] * 10, **more)
    labels = {"g": dict(enumerate(ORDER, 1))}
    pyreadstat.write_dta(frame, str(folder / "data.dta"), variable_value_labels=labels)
    return folder / "data.dta"


def parquet(folder, frame=ORDERED):
    frame.to_parquet(folder / "data.parquet")
    return folder / "data.parquet"


@pytest.mark.parametrize(
    ("make", "columns"),
    [
        (lambda folder: FRAME, {"g": {"levels": ORDER}}),
        (lambda folder: ORDERED, {}),
        (lambda folder: pl.from_pandas(FRAME).cast({"g": pl.Enum(ORDER)}), {}),
        (parquet, {}),
        (coded, {}),
    ],
)
def test_the_first_level_is_the_reference(make, columns, tmp_path):
    data = make(tmp_path)
    found = results(data, "y ~ g", columns=columns)
    means = FRAME.groupby("g").y.mean()[ORDER].to_numpy()
    assert estimates(found["models"]["m1"]) == close([means[0], *(means[1:] - means[0])])
    assert [level["name"] for level in found["data"]["columns"][1]["levels"]] == ORDER
    alphabetical = model(data, "y ~ g", columns=columns, source={"level_order": "alphabetical"})
    assert estimates(alphabetical, "term")[1:] == ["glow", "gmid"]


def test_the_config_outranks_the_source():
    for setting, terms in [
        ({"reference": "mid"}, "glow ghigh"),
        ({"levels": ORDER[::-1]}, "gmid glow"),
    ]:
        fitted = model(ORDERED, "y ~ g", columns={"g": setting})
        assert estimates(fitted, "term")[1:] == terms.split()


def test_the_bins_of_pandas_cut_keep_their_order():
    bins = FRAME.assign(g=pd.cut(X, [5, 20, 30, 100]))
    assert estimates(model(bins, "y ~ g"), "term")[1:] == ["g(20, 30]", "g(30, 100]"]


def mixed(folder):
    times = pd.date_range("2024-03-20", periods=30, freq="D", tz="Europe/London")
    ads = [120210458812330100 + i % 5 for i in range(30)]
    doses = np.float32([0.1, 0.7] * 15)
    return parquet(folder, ORDERED.assign(t=times, ad=ads, dose=doses))


@needs("Rscript")
@pytest.mark.parametrize(
    ("make", "config"),
    [
        (coded, {"models": {"m": "y ~ x + g"}, "where": "g < 3 or (g == 3 and x > 20)"}),
        (
            mixed,
            {
                "models": {"m": "y ~ t + g + factor(ad) + factor(dose)"},
                "where": "ad > 120210458812330100 and (dose <= 0.1 or x > 15)",
                "columns": {"dose": {"reference": 0.7}},
            },
        ),
    ],
)
def test_the_clean_copy_gives_the_same_report_to_verify_and_to_r(make, config, tmp_path):
    job = write_job(tmp_path, None, data=make(tmp_path).name, errors="classical", **config)
    reportgen.run(job, tmp_path, format="r,data")
    copy = tmp_path / "job-data.csv"
    assert command("verify", tmp_path / "job.json", "--data", copy).output.endswith("Verified.\n")
    refit = subprocess.run(["Rscript", tmp_path / "job.R", copy], capture_output=True, text=True)
    assert "R agrees" in refit.stdout, refit.stdout + refit.stderr
