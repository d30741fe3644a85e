"""Every command, config and program in the manual runs."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml
from helpers import ROOT, command, needs, needs_pdf

from reportgen import limits

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BASE = {"data": "data/store_sales_simulated.csv", "models": {"m": "sales ~ price + promotion"}}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [(page, block) for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    for folder in ("configs", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    pd.read_csv(ROOT / BASE["data"]).to_sql("sales", f"sqlite:///{tmp_path}/sales.db")
    monkeypatch.chdir(tmp_path)
    for name, value in {
        "DATABASE_URL": "sqlite:///sales.db",
        "SMTP_USER": "me",
        "SMTP_PASSWORD": "x",
    }.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize(
    "text",
    [block for _, block in blocks("yaml") if "jobs:" not in block],
    ids=lambda text: text.split(":")[0],
)
def test_configs(text, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(pd.Timestamp("2027-01-02").timestamp())))
    settings = {key: value for key, value in BASE.items() if key not in yaml.safe_load(text)}
    job = Path("configs/job.yaml" if "../data/" in text else "job.yaml")
    job.write_text(text + (yaml.safe_dump(settings) if settings else ""), encoding="utf-8")
    result = command("check", str(job))
    assert result.exit_code == 0, result.output


@needs("Rscript")
@needs_pdf
@pytest.mark.parametrize(
    "page", dict.fromkeys(page for page, _ in blocks("sh")), ids=lambda page: page.name
)
@pytest.mark.slow
def test_commands(page):
    lines = [line for own, block in blocks("sh") if own == page for line in block.splitlines()]
    steps = [
        shlex.split(step.removeprefix(".venv/bin/"))
        for line in lines
        for step in line.split(" && ")
    ]
    # Installing is the work of .ci/run, and a cluster has tests of its own.
    steps = [step for step in steps if step[0] in ("reportgen", "Rscript")]
    for program, *arguments in steps:
        if program == "Rscript":
            subprocess.run([program, *arguments], check=True, capture_output=True)
        else:
            result = command(*arguments)
            assert result.exit_code == 0, result.output
    assert steps


@pytest.mark.parametrize(
    "text", [block for _, block in blocks("python")], ids=["program"] * len(blocks("python"))
)
def test_programs(text, capsys):
    Path("example.py").write_text(text)
    runpy.run_path("example.py")
    assert "buildings_and_cars" in capsys.readouterr().out


@needs("sh")
@pytest.mark.slow
def test_the_scheduled_commands(tmp_path):
    ((_, crontab),) = blocks("cron")
    (workflow,) = [yaml.safe_load(block) for _, block in blocks("yaml") if "jobs:" in block]
    steps = [step.get("run", "") for step in workflow["jobs"]["report"]["steps"]]
    scripts = [
        crontab.split(maxsplit=5)[5].replace("\\%", "%").replace("/srv/sales", str(tmp_path))
    ]
    scripts += [step for step in steps if step.startswith("reportgen")]
    (tmp_path / ".venv").symlink_to(Path(sys.executable).parent.parent)
    bare = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
    for script in scripts:
        subprocess.run(
            ["sh", "-c", f"{script.strip()} --format json"],
            env=bare,
            check=True,
            capture_output=True,
        )
    assert len(list(Path("reports/history/stores/Airport").iterdir())) == 2


@needs("git")
def test_the_workflow_keeps_its_history_and_can_do_without_one(tmp_path):
    (workflow,) = [yaml.safe_load(block) for _, block in blocks("yaml") if "jobs:" in block]
    keep = workflow["jobs"]["report"]["steps"][-1]["run"]

    def shell(script):
        done = subprocess.run(["sh", "-ec", script], check=True, capture_output=True, text=True)
        return done.stdout

    shell("git init -q --bare remote; git init -q; git remote add origin remote")
    shell("git config push.default current")
    shell(keep)
    shell("mkdir -p reports/history; touch reports/history/1.json")
    shell(keep)
    shell(keep)  # after a run that failed, there is nothing new
    assert shell("git -C remote log --all --format=%s") == "Add a run to the history\n"


def test_the_reference_is_the_schemas():
    written = runpy.run_path(str(Path(__file__).with_name("config_reference.py")))
    assert written["PATH"].read_text("utf-8") == written["reference"]()


def test_the_stated_limits_are_the_real_ones():
    stated = (ROOT / "docs" / "configuration.md").read_text("utf-8").partition("## Limits")[2]
    for name in filter(str.isupper, dir(limits)):
        value = getattr(limits, name)
        assert re.search(
            rf"\b(?:{value:,}|{value / 1e6:g} MB|{value / 1e9:g} GB)(?![\d,]\d)", stated
        ), name


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}) |" not in readme] == []
