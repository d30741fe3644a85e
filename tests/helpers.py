import os
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

import reportgen
from reportgen import OutputError
from reportgen.cli import app
from reportgen.document.appearance import Appearance
from reportgen.settings.report import Report
from reportgen.writers.formats.pdf import load_engine
from reportgen.writers.manuscript import Manuscript

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
CASES = ROOT / "tests" / "cases" / "data"
GLASS = ROOT / "configs" / "glass.yaml"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="published data is not in ../shared")


def close(expected, rel=1e-8):
    """Equal to `expected`, with each number in it to a relative tolerance."""
    if isinstance(expected, dict):
        return {key: close(value, rel) for key, value in expected.items()}
    if isinstance(expected, list | tuple):
        return [close(value, rel) for value in expected]
    return (
        pytest.approx(expected, rel=rel, abs=0)
        if isinstance(expected, float | int) and not isinstance(expected, bool)
        else expected
    )


def results(data, *formulas, **config):
    """The results for models named m1, m2 and so on. `source` holds keys of `data`."""
    config["models"] = {f"m{number}": formula for number, formula in enumerate(formulas, 1)}
    if "source" in config:
        config["data"] = config.pop("source")
    return reportgen.analyze(config, data=data).to_dict()


def model(data, formula, **config):
    return results(data, formula, **config)["models"]["m1"]


def estimates(fitted, field="estimate"):
    return [coefficient[field] for coefficient in fitted["coefficients"]]


def statuses(fitted):
    return {name: finding["status"] for name, finding in fitted["checks"].items()}


def failed(fitted):
    return {name for name, status in statuses(fitted).items() if status == "fail"}


def excluded(found):
    return {entry["reason"]: entry["count"] for entry in found["data"]["excluded"]}


def simulated(rows=200, seed=0):
    """A sound table for y ~ x + z + g, in the order of t."""
    rng = np.random.default_rng(seed)
    x, z, g = rng.normal(10, 2, rows), rng.uniform(1, 5, rows), rng.choice(list("abc"), rows)
    y = 20 + 2 * x - z + (g == "b") + rng.normal(size=rows)
    return pd.DataFrame({"t": np.arange(rows), "x": x, "z": z, "g": g, "y": y})


def leaves(tree, path=()):
    """Every value of a results tree, by its path."""
    if isinstance(tree, dict | list):
        items = tree.items() if isinstance(tree, dict) else enumerate(tree)
        return {k: v for key, item in items for k, v in leaves(item, (*path, key)).items()}
    return {path: tree}


def assert_same(found, expected, rel=1e-8):
    near = {
        path: pytest.approx(value, rel=rel, abs=1e-11) if isinstance(value, float) else value
        for path, value in leaves(expected).items()
    }
    found = leaves(found)
    assert found.keys() == near.keys()
    assert {path: (value, near[path]) for path, value in found.items() if value != near[path]} == {}


def command(*arguments):
    """The command, in this process."""
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def process(*arguments, cwd=None, **environment):
    """The command, as a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "reportgen", *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
        check=False,
    )


def write_job(folder, table, name="job", **config):
    """A config file, with `table` beside it as data.csv."""
    if table is not None:
        table.to_csv(folder / "data.csv", index=False)
    path = folder / f"{name}.yaml"
    settings = {"data": "data.csv", "models": {"m": "y ~ x + z + g"}} | config
    path.write_text(yaml.safe_dump(settings, sort_keys=False, allow_unicode=True), encoding="utf-8")
    return path


def prose(data, *formulas, **config):
    """All the text of a report, without drawing its figures."""
    config["models"] = {f"m{number}": formula for number, formula in enumerate(formulas, 1)}
    analysis = reportgen.analyze(config, data=data)
    manuscript = Manuscript(analysis, Appearance(Report(**config.get("report", {}))))
    return visible(manuscript.page.html([""] * len(manuscript.document.charts)))


def visible(html):
    text = re.sub(r"(?s)<(style|script)\b.*?</\1>|</?(?:b|i|code|sub|sup)>", "", html)
    return " ".join(unescape(re.sub("<[^>]*>", " ", text)).split())


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def has_pango():
    try:
        load_engine()
    except OutputError:
        return False
    return True


needs_pdf = pytest.mark.skipif(not has_pango(), reason="Pango is not installed")
needs_postgres = pytest.mark.skipif(
    "REPORTGEN_TEST_POSTGRES" not in os.environ, reason="REPORTGEN_TEST_POSTGRES is not set"
)
