"""The examples of docs/architecture.md work, in a copy of the product that gains only them."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, close, estimates, failed, model, needs, simulated, statuses, visible

from reportgen import ConfigError, families
from reportgen.formulas import functions

# In the order of the page.
EXAMPLES = (
    "reportgen/formulas/functions/floor.py",
    "reportgen/checks/assumptions/crowding.py",
    "reportgen_templates/locales/en/checks/crowding.yaml",
    "reportgen/families/inverse_gaussian.py",
    "reportgen_templates/locales/en/inverse_gaussian.yaml",
)


@pytest.fixture(scope="module")
def run_extended(tmp_path_factory):
    product = tmp_path_factory.mktemp("product")
    shutil.copytree(ROOT / "reportgen", product / "reportgen")
    shutil.copytree(ROOT / "templates", product / "reportgen_templates")
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    for name, text in zip(
        EXAMPLES, re.findall(r"(?ms)^```(?:py|yml)\n(.*?)^```", page), strict=True
    ):
        (product / name).write_text(text, encoding="utf-8")

    def run(folder, table, config, formats):
        table.to_csv(folder / "rows.csv", index=False)
        (folder / "job.yaml").write_text(json.dumps({"data": "rows.csv", **config}))
        return subprocess.run(
            [sys.executable, "-m", "reportgen", "run", "job.yaml", "--format", formats],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(product)},
            capture_output=True,
            text=True,
        )

    return run


def test_a_function_and_a_check_each_take_one_module_and_their_words(run_extended, tmp_path):
    x = np.arange(30) * 0.7
    y = np.floor(x) + np.arange(30) * 7 % 5
    config = {
        "models": {"m": "y ~ floor(x)"},
        "fail_on": ["crowding"],
        "checks": {"crowding": {"min_rows_each": 20}},
    }
    done = run_extended(tmp_path, pd.DataFrame({"x": x, "y": y}), config, "json")
    assert done.returncode == 5, done.stderr
    assert "Each coefficient has only 15 rows; the limit is 20." in done.stdout
    fitted = json.loads((tmp_path / "reports" / "job.json").read_bytes())["models"]["m"]
    assert estimates(fitted) == close(np.polyfit(np.floor(x), y, 1)[::-1].tolist())


@needs("Rscript")
@pytest.mark.slow
def test_a_family_takes_one_module_and_its_words(run_extended, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(-1, 1, (600, 3)), columns=["x", "z", "noise"])
    table["y"] = rng.wald(np.exp(1 + 0.5 * table.x - 0.3 * table.z), 12)
    config = {
        "family": "inverse_gaussian",
        "models": {"true": "y ~ x + z", "searched": "y ~ auto(x, z, noise)"},
        "select": {"model": "true"},
        "predict": [{"x": 0, "z": 0, "noise": 0}],
    }
    done = run_extended(tmp_path, table, config, "html,r")
    assert done.returncode == 0, done.stderr
    out = tmp_path / "reports"
    found = json.loads((out / "job.json").read_bytes())
    fitted = found["models"]["true"]
    assert estimates(fitted) == pytest.approx([1, 0.5, -0.3], abs=0.1)
    assert found["predictions"][0]["fit"] == close(np.exp(estimates(fitted)[0]))
    assert found["models"]["searched"]["predictors"] == ["x", "z"]
    assert {statuses(fitted)[n] for n in ("linearity", "normality", "homoscedasticity")} == {"pass"}
    page = visible((out / "job.html").read_text("utf-8"))
    assert "Inverse Gaussian regression" in page
    assert "follow an inverse Gaussian distribution" in page
    ran = subprocess.run(
        ["Rscript", out / "job.R", tmp_path / "rows.csv"], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_family_without_an_objective_is_not_searched(monkeypatch):
    table = simulated().assign(y=lambda t: t.y + (t.x - t.x.mean()) ** 2)

    def is_mended():
        fitted = model(table, "y ~ x")
        assert "linearity" in failed(fitted)
        return "mended" in {remedy["kind"] for remedy in fitted["remedies"]}

    assert is_mended()
    monkeypatch.setattr(families.FOR_AMOUNTS, "objective", None)
    assert not is_mended()
    with pytest.raises(ConfigError, match=r"auto\(\) can't search in the family gaussian"):
        model(table, "y ~ auto(x)")


# These also name scales, kinds and units of time, so they count only beside a node's `text`.
HOMONYMS = {"log", "exp", "offset", "scale", "year", "quarter", "month", "hour"}


def compared_names(source):
    """Each family or function that a comparison, a `case` or a test of a prefix names."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare() | ast.Call(func=ast.Attribute(attr="startswith")):
                sides = [node]
            case ast.Match(subject, cases):
                sides = [subject, *(case.pattern for case in cases)]
            case _:
                continue
        parts = [part for side in sides for part in ast.walk(side)]
        texts = {str(part.value) for part in parts if isinstance(part, ast.Constant)}
        if not any(isinstance(part, ast.Attribute) and part.attr == "text" for part in parts):
            texts -= HOMONYMS
        yield from {text.removesuffix("(") for text in texts} & {
            *families.BY_NAME,
            *functions.BY_NAME,
        }


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("formula.family in (None, 'binomial')", ["binomial"]),
        ("(node.kind, node.text) == ('call', 'log')", ["log"]),
        ("part.code.startswith('poly(')", ["poly"]),
        ("match name:\n case 'gamma': pass", ["gamma"]),
        ("scale == 'log' and call('sqrt', x)", []),
    ],
)
def test_a_branch_on_a_name_would_be_found(source, names):
    assert list(compared_names(source)) == names


def test_nothing_branches_on_a_family_or_function_outside_its_package():
    homes = {"families": families.BY_NAME, "functions": functions.BY_NAME}
    strays = [
        (str(path.relative_to(ROOT)), name)
        for path in (ROOT / "reportgen").rglob("*.py")
        for name in compared_names(path.read_text("utf-8"))
        if name not in homes.get(path.parent.name, ())
    ]
    assert strays == []
    script = "".join(path.read_text("utf-8") for path in ROOT.glob("templates/replicate/*.R"))
    assert "family$family" not in script
