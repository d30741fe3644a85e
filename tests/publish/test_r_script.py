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
