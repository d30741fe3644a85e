import re
import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import CASES, ROOT, needs, simulated

import reportgen

pytestmark = needs("Rscript")

ODD = 'a"); file.create("owned"); ("\\ 销售'
TABLE = simulated(240).assign(
    w=np.random.default_rng(1).uniform(0.5, 2, 240),
    firm=np.arange(240) % 12,
    day=pd.date_range("2024-01-01", periods=20).repeat(12),
    gappy=lambda t: t.z.where(t.t % 9 > 0) ** 2,
    **{ODD: lambda t: t.g.map({"a": ODD, "b": "=b", "c": "Ünal"})},
)
JOBS = {
    "weights and categories": {
        "models": {"m": "y ~ x * g + factor(firm)"},
        "weights": "w",
        "columns": {"g": {"reference": "b"}},
    },
    "transforms": {
        "models": {
            "m": "log(y) ~ poly(x, 2) + scale(z) + I(gappy/x) + day",
            "n": "y ~ 0 + log(x, 2) + I(z > 3)",
        }
    },
    "filters": {
        "models": {"m": "y ~ x + gappy"},
        "where": "g in ('a', 'b') and not (day < '2024-01-03' or z > :most)",
        "params": {"most": 4.5},
        "id": "t",
        "exclude": {30: "a test", 31: "a test"},
        "holdout": {"where": "x > 13"},
    },
    "hc3": {"models": {"m": "y ~ x + g"}, "errors": "hc3", "weights": "w"},
    "errors chosen for uneven spread, with a lone level": {
        "derive": {"fan": "y + (x - 10)^2 * sin(t)", "kind": "ifelse(t == 5, 'lone', 'rest')"},
        "models": {"m": "fan ~ x + kind", "n": "fan ~ x | firm"},
    },
    "errors chosen for lingering ones": {
        "derive": {"drifting": "y + 2 * sin(t / 9)"},
        "models": {"m": "drifting ~ x + z"},
        "order_by": "t",
    },
    "errors chosen for a panel": {
        "derive": {"uneven": "y + sin(firm)"},
        "models": {"m": "uneven ~ x + z + g"},
        "order_by": "day",
        "panel": "firm",
    },
    "hc1": {"models": {"m": "y ~ x + g"}, "errors": "hc1"},
    "hac": {
        "models": {"m": "y ~ x + z"},
        "errors": "hac",
        "order_by": "t",
        "holdout": {"last": 10},
    },
    "hac in a panel": {
        "models": {"m": "y ~ x + z"},
        "errors": "hac",
        "order_by": "day",
        "panel": "firm",
    },
    "clusters": {"models": {"m": "y ~ x + z"}, "errors": {"cluster": "firm"}},
    "names that look like code": {
        "models": {ODD: f"y ~ x + `{ODD.replace(chr(92), chr(92) * 2)}`"}
    },
}

PANEL = pd.read_csv(ROOT / "tests" / "reference" / "panel.csv").assign(
    promo=lambda t: t.g.map({"a": "tv", "b": ODD}),
    pair=lambda t: t.index // 2 + (t.index > 360) * t.index,
)
IN_ORDER = {"order_by": "week", "panel": "store"}
TERMS = {
    "curves and seasons": {
        "models": [
            "y ~ ns(x, 3) + below(z, 1) + pmax(z, tv, 1) + sin(x) + offset(2 * z)",
            "y ~ cut(x, c(-Inf, 15, Inf)) + cut(z, 2)",
            "y ~ ifelse(n > 6, 'a', ifelse(g == 'b', 'B', 'é'))",
            "y ~ month(week) + year(week) + quarter(week):z + fourier(week, 91, 2)",
        ],
        "errors": {"cluster": ["store", "week"]},
    },
    "lags before filters": {
        "models": [
            "y ~ lag(y) + lag(v, 2) + lag(g) + adstock(sqrt(tv), 0.5) + I(lag(g) == 'a'):x",
            "diff(y) ~ lag(diff(log(z))) + before + promo + season",
        ],
        "derive": {"real": "x / :k", "before": "lag(real)", "season": "quarter(week)"},
        "params": {"k": 3},
        "columns": {"promo": {"fill": "none"}, "v": {"fill": "median"}, "g": {"reference": "c"}},
        "where": "n > 1 and season != 'Q3'",
        "holdout": {"last": 2},
        "errors": "hac",
    },
    "estimated and absorbed": {
        "models": [
            "y ~ above(x) + scale(adstock(lagged)):g + z",
            "y ~ below(x) + region + z | store + week",
            "y ~ z + offset(tv) | region^month(week) + g + store",
            "y ~ 1 | store",
        ],
        "derive": {"lagged": "tv + 0.5 * x"},
        "weights": "n",
        "errors": "hc3",
    },
    "fixest's clusters": {
        "models": ["y ~ x + z | store + week", "y ~ x + z | pair"],
        "errors": {"cluster": ["region", "week"]},
    },
    "counts": {
        "models": ["y ~ ns(x, 2) + g | store"],
        "weights": {"frequency": "n"},
        "errors": "hc1",
    },
}
DAYS = np.delete(np.arange(70), [9, 10, 31])
TIMES = {
    "months": pd.date_range("2019-01-31", periods=70, freq="ME"),
    "workdays": pd.bdate_range("2024-03-04", periods=70, tz="Europe/London"),
    "zoned hours": pd.date_range("2024-03-30", periods=70, freq="h", tz="Europe/Paris"),
    "quarters": pd.Index([f"{2000 + i // 4}Q{i % 4 + 1}" for i in range(70)]),
    "coded months": pd.Index([100 * (2000 + i // 12) + i % 12 + 1 for i in range(70)]),
}


def replicated(script, data):
    result = subprocess.run(
        ["Rscript", script, data], cwd=script.parent, capture_output=True, text=True, check=False
    )
    return result.returncode, result.stdout + result.stderr


@pytest.mark.parametrize("name", JOBS)
def test_r_agrees(name, tmp_path):
    reportgen.run(JOBS[name], tmp_path, data=TABLE, format="r,data")
    code, output = replicated(tmp_path / "report.R", tmp_path / "report-data.csv")
    assert (code, "R agrees" in output, (tmp_path / "owned").exists()) == (0, True, False), output


def assert_agrees(job, table, folder):
    job = job | {"models": {f"m{i}": formula for i, formula in enumerate(job["models"])}}
    reportgen.run(job | {"select": {"model": "m0"}}, folder, data=table, format="r,data")
    code, output = replicated(folder / "report.R", folder / "report-data.csv")
    assert (code, "Warning" in output) == (0, False), output


@pytest.mark.parametrize("name", TERMS)
@pytest.mark.slow
def test_r_agrees_on_every_term(name, tmp_path):
    assert_agrees(IN_ORDER | TERMS[name], PANEL, tmp_path)


@pytest.mark.parametrize("name", TIMES)
def test_r_counts_periods_alike(name, tmp_path):
    table = simulated(len(DAYS)).assign(t=TIMES[name][DAYS]).sample(frac=1, random_state=0)
    formula = "y ~ lag(x) + adstock(z, 0.5)" + " + hour(t)" * (name == "zoned hours")
    assert_agrees({"models": [formula], "order_by": "t", "errors": "hac"}, table, tmp_path)


def test_r_agrees_on_two_categories_of_very_many_levels(tmp_path):
    rng = np.random.default_rng(0)
    worker = np.arange(7_000) // 3
    table = simulated(7_000).assign(a=worker, b=worker // 20 * 19 + rng.integers(0, 19, 7_000))
    assert_agrees({"models": ["y ~ x + z | a + b"], "errors": {"cluster": "a"}}, table, tmp_path)


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("aliased", "y ~ online + store + total"),
        ("leverage-one", "y ~ x + g"),
        ("perfect-fit", "gross ~ net + z"),
        ("numeric-codes", "y ~ x + branch"),
    ],
)
def test_r_agrees_on_awkward_fits(name, formula, tmp_path):
    reportgen.run(
        {"models": {"m": formula}, "errors": "hc3"},
        tmp_path,
        data=CASES / f"{name}.csv",
        format="r",
    )
    assert replicated(tmp_path / "report.R", CASES / f"{name}.csv")[0] == 0


def test_data_that_r_cant_read_points_to_the_clean_copy(tmp_path):
    table = TABLE[["y", "x", "day"]].assign(place="Café")
    reportgen.run({"models": {"m": "y ~ x + day"}}, tmp_path, data=table, format="r")
    files = {
        "latin-1": table.to_csv().encode("latin-1"),
        "utf-16": table.to_csv().encode("utf-16"),
        "semicolons": table.to_csv(sep=";").encode(),
        "decimal commas": table.to_csv(decimal=",").encode(),
        "day first": table.to_csv(date_format="%d/%m/%Y").encode(),
        "open quote": b'y,x,day\n"1,2,3\n',
        "no rows": b"y,x,day\n",
        "empty": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for name in [*files, "absent"]:
        code, output = replicated(tmp_path / "report.R", name)
        assert (code, "--format data" in output, "Error" in output) == (1, True, False), output


@pytest.mark.parametrize(
    ("config", "data"), [("glass", "glass"), ("advertising", "advertising_simulated")]
)
def test_r_agrees_on_the_examples_and_notices_a_change(config, data, tmp_path):
    reportgen.run(ROOT / "configs" / f"{config}.yaml", tmp_path, format="r")
    script, rows = tmp_path / f"{config}.R", ROOT / "data" / f"{data}.csv"
    assert replicated(script, rows)[0] == 0
    (tmp_path / "changed.csv").write_text(re.sub(r"(\d)\n$", r"\g<1>9\n", rows.read_text()))
    code, output = replicated(script, tmp_path / "changed.csv")
    assert (code, "R disagrees" in output) == (1, True)
