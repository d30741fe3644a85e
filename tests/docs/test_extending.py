"""The examples of docs/architecture.md work, in a copy of the product that gains only them."""

import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
from helpers import ROOT, close, estimates


def test_a_function_and_a_check_each_take_one_module_and_their_words(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    function, check, words = re.findall(r"(?ms)^```(?:py|yml)\n(.*?)^```", page)
    shutil.copytree(ROOT / "reportgen", tmp_path / "reportgen")
    shutil.copytree(ROOT / "templates", tmp_path / "reportgen_templates")
    x = np.arange(30) * 0.7
    y = np.floor(x) + np.arange(30) * 7 % 5
    files = {
        "reportgen/formulas/functions/floor.py": function,
        "reportgen/checks/assumptions/crowding.py": check,
        "reportgen_templates/locales/en/checks/crowding.yaml": words,
        "rows.csv": "x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)),
        "job.yaml": "data: rows.csv\nmodels: {m: y ~ floor(x)}\nfail_on: [crowding]\n"
        "checks: {crowding: {min_rows_each: 20}}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "reportgen", "run", "job.yaml", "--format", "json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 5, done.stderr
    assert "Each coefficient has only 15 rows; the limit is 20." in done.stdout
    fitted = json.loads((tmp_path / "reports" / "job.json").read_bytes())["models"]["m"]
    assert estimates(fitted) == close(np.polyfit(np.floor(x), y, 1)[::-1].tolist())
