"""Whole jobs that mix many features, each judged against another route to the same answer.

`REPORTGEN_PAIRWISE=SEED pytest -m slow tests/publish/test_pairwise.py` runs every pair.
"""

import email
import email.policy
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing
from itertools import islice

import docx
import openpyxl
import pytest
import yaml
from aiosmtpd.controller import Controller
from helpers import command, estimates, has_pango, leaves, visible, write_job
from pairwise import SCENARIOS, config_of, covering, panel

import reportgen
from reportgen.document.appearance import Appearance
from reportgen.document.blocks import Paragraph
from reportgen.document.text import plain
from reportgen.results.analysis import Analysis
from reportgen.settings.report import Report
from reportgen.writers.manuscript import Manuscript

SEED = os.environ.get("REPORTGEN_PAIRWISE")
CASES = list(covering(int(SEED)) if SEED else islice(covering(0), 5))
SLIP = re.compile(r"\b(?:nan|NaN|inf|(?<![.?]\s)(?<!\s\s)None(?! needed))\b|\{[a-z_]+(?::\w+)?\}")
ENGLISH = re.compile(r"\b(?:the|is|are|of|with|for|than|rows?)\b [a-z]+")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


class Job:
    """One case, run in `folder`. With `by`, the report that is judged is the east's."""

    def __init__(self, case, seed, folder, scheduler):
        self.case, self.folder, self.scheduler = case, folder, scheduler
        self.table, self.new = panel(case, seed)
        self.config, self.inbox = config_of(case, self.new), Inbox()
        self.stem = folder / "out" / ("job-east" if case["by"] else "job")
        self.format = "html" if case["format"] == "pdf" and not has_pango() else case["format"]
        self.table.to_csv(folder / "data.csv", index=False)
        self.new.to_csv(folder / "new.csv", index=False)
        (folder / "custom/locales").mkdir(parents=True)
        (folder / "custom/locales/en.yaml").write_text("sections: {summary: In brief}")
        self.data = self._source()

    def _source(self):
        match self.case["source"]:
            case "parquet":
                self.table.to_parquet(self.folder / "data.parquet")
                return "data.parquet"
            case "excel":
                self.table.to_excel(self.folder / "data.xlsx", index=False)
                return "data.xlsx"
            case "dask":  # in several files, so that series and levels span blocks
                for start in range(0, len(self.table), 70):
                    part = self.table[start : start + 70]
                    part.to_csv(self.folder / f"part-{start:03}.csv", index=False)
                return "part-*.csv"
            case "sqlite":
                with closing(sqlite3.connect(self.folder / "data.db")) as database:
                    self.table.to_sql("sales", database, index=False)
                return {"url": "sqlite:///data.db", "query": "select * from sales"}
        return "data.csv"

    def run(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        server, more = Controller(self.inbox, "127.0.0.1", port), {"data": self.data}
        if self.case["email"]:
            addresses = {"to": "a@example.com", "from": "r@example.com"}
            more["email"] = addresses | {"host": "127.0.0.1", "port": port, "tls": "none"}
        path = write_job(self.folder, None, **self.config, **more)
        checked = command("check", path)
        assert checked.exit_code == 0, checked.output
        server.start()
        try:
            for _ in range(1 + self.case["history"]):
                self.gated = self._is_gated(path)
        finally:
            server.stop()
        self.results = json.loads(self.stem.with_suffix(".json").read_text("utf-8"))

    def _is_gated(self, path):
        try:
            reportgen.run(
                path,
                self.stem.parent,
                data=self.table if self.case["source"] == "frame" else None,
                format=[self.format, "data"],
                scheduler=self.scheduler,
            )
        except reportgen.GateError:
            return True
        return False

    def plainly(self, table=None, **changes):
        """The same analysis from a DataFrame, here, with `where` in place of `by`."""
        config = {k: v for k, v in self.config.items() if k not in ("by", "history", "fail_on")}
        table = self.table if table is None else table
        if self.case["by"] and self.case["time"] == "series":  # lags come before `where`
            table = table[table.region == "east"]
            config["exclude"] = {
                k: v for k, v in config.get("exclude", {}).items() if k in {*table.key}
            }
        elif self.case["by"]:
            config["where"] = " and ".join(filter(None, [config.get("where"), "region == 'east'"]))
        if self.case["predict"]:
            config["predict"] = self.new[self.new.region == "east"].to_dict("records")
        config = {k: v for k, v in (config | changes | {"report": None}).items() if v is not None}
        return reportgen.analyze(config, table).to_dict()


def differences(found, expected, rel=1e-6):
    found = leaves(found)
    expected = {
        path: pytest.approx(value, rel=rel, abs=1e-9) if isinstance(value, float) else value
        for path, value in leaves(expected).items()
    }
    return {
        ".".join(map(str, path)): (found.get(path), expected.get(path))
        for path in found | expected
        if found.get(path) != expected.get(path)
    }


def verify_finds_no_difference(job):
    report = job.stem.with_suffix("." + (job.format if job.format in ("html", "pdf") else "json"))
    is_file = job.case["source"] not in ("sqlite", "frame")
    options = ["--data", job.folder / (job.data if is_file else "out/job-data.csv")]
    options += ["--predict", job.folder / "new.csv"] * (job.case["predict"] == "file")
    options += ["--templates", job.folder / "custom"] * (job.case["words"] == "custom")
    result = command("verify", report, *options)
    assert result.exit_code == 0, result.output


def r_agrees(job):
    if job.format == "r" and shutil.which("Rscript"):
        arguments = ["Rscript", f"{job.stem}.R", job.stem.with_name("job-data.csv")]
        done = subprocess.run(arguments, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr


def source_cluster_and_grouping_change_nothing(job):
    keys = ["selected", "errors", "models", "comparisons", "answers", "scenarios", "holdout"]
    keys += ["forecast_method", *["cautions"] * (not job.case["by"])]  # one counts rows left out
    found, expected = (
        {key: one[key] for key in keys} | {"total": (one["prediction_summary"] or {}).get("total")}
        for one in (job.results, job.plainly())
    )
    assert not (moved := differences(found, expected)), moved


def frequencies_equal_repeated_rows(job):
    if job.case["weights"] != "frequency" or re.search("lag|adstock|auto", job.case["term"]):
        return
    # Repeated rows can't share a time or an id.
    timeless = dict.fromkeys(["order_by", "panel", "id", "exclude"])
    timeless |= {"holdout": None} if job.case["holdout"] == "last" else {}
    timeless |= {"errors": "classical"} if job.case["errors"] == "auto" else {}
    repeated = job.table.loc[job.table.index.repeat(job.table.copies)].reset_index(drop=True)

    def figures(found):
        model, holdout = found["models"]["m"], found["holdout"] or {"total": {}, "score": {}}
        return {key: model[key] for key in ("coefficients", "fit", "terms")} | {
            "selected": found["selected"],
            "total": found["prediction_summary"] and found["prediction_summary"]["total"]["fit"],
            "scenarios": [[own["rows"], own["unchanged"]] for own in found["scenarios"]],
            "held out": [holdout["total"].get(key) for key in ("fit", "recorded")],
            "error": holdout["score"].get("rmse"),
        }

    new = job.new[job.new.region == "east"]
    new = new.loc[new.index.repeat(new.copies)].to_dict("records") if job.case["predict"] else None
    counted = job.plainly(**timeless)
    listed = job.plainly(repeated, weights=None, predict=new, **timeless)
    assert not (moved := differences(figures(counted), figures(listed), 1e-4)), moved


def a_scenario_is_the_difference_of_two_totals(job):
    if not (job.case["scenario"] and job.case["predict"]):
        return
    (scenario,) = job.results["scenarios"]
    before = job.results["prediction_summary"]["total"]["fit"]
    assert scenario["unchanged"] == pytest.approx(before)
    if scenario["basis"] is None:
        rows = job.new[job.new.region == "east"]
        changes = {"dearer": {"price": rows.price * 1.05}, "moved": SCENARIOS["moved"]}
        rows = rows.assign(**changes[scenario["name"]]).to_dict("records")
        after = job.plainly(predict=rows)["prediction_summary"]["total"]["fit"]
        assert scenario["difference"] == pytest.approx(after - before, rel=1e-6)


def pasted_formulas_and_remedies_do_what_they_say(job):
    model = job.results["models"][job.results["selected"]]
    if model["expanded"] not in (None, model["formula"]):
        pasted = job.plainly(models={"m": model["expanded"]})["models"]["m"]
        assert not differences(estimates(pasted), estimates(model), 1e-3)
    for remedy in (own for own in model["remedies"] if own["clears"] and own["check"]):
        found = job.plainly(**yaml.safe_load(remedy["config"]))
        check = found["models"][found["selected"]]["checks"].get(remedy["check"], {})
        assert check.get("status") != "fail", remedy


def manuscript(job):
    """With all its sections."""
    language = "zh" if job.case["words"] == "zh" else "en"
    return Manuscript(Analysis.model_validate(job.results), Appearance(Report(language=language)))


def texts(job):
    whole = manuscript(job)
    yield visible(whole.page.html([""] * len(whole.document.charts)))
    for path in job.stem.parent.glob("*.html"):
        yield visible(path.read_text("utf-8"))
    for path in job.stem.parent.glob("*.docx"):
        yield " ".join(docx.Document(path).element.xpath("//w:t/text()"))
    for path in job.stem.parent.glob("*.xlsx"):
        rows = (row for sheet in openpyxl.load_workbook(path) for row in sheet.values)
        yield " ".join(str(cell) for row in rows for cell in row if cell is not None)
    for message in job.inbox:
        yield f"{message['subject']} {message.get_body('plain').get_content()}"


def no_sentence_has_an_undefined_number(job):
    sections = manuscript(job).document.sections
    said = [plain(b.text) for s in sections for b in s.blocks if isinstance(b, Paragraph)]
    assert said
    assert not (gaps := [text for text in said if re.search(r"(?<![a-z])–", text)]), gaps


def the_text_is_whole_and_in_one_language(job):
    patterns = [SLIP, ENGLISH] if job.case["words"] == "zh" else [SLIP]
    slips = {
        text[max(found.start() - 60, 0) : found.end() + 40]
        for text in texts(job)
        for pattern in patterns
        for found in pattern.finditer(text)
    }
    assert not slips, slips


def gates_mail_and_history_follow_the_results(job):
    every = [json.loads(path.read_text("utf-8")) for path in job.stem.parent.glob("job*.json")]
    verdicts = {one["models"][one["selected"]]["checks"]["linearity"]["status"] for one in every}
    assert job.gated == (job.case["gate"] == "fail_on" and "fail" in verdicts)
    assert len(job.inbox) == job.case["email"] * (1 + job.case["history"])
    if job.case["history"]:
        assert not Analysis.model_validate(job.results).changes.drift


ORACLES = [
    verify_finds_no_difference,
    r_agrees,
    source_cluster_and_grouping_change_nothing,
    frequencies_equal_repeated_rows,
    a_scenario_is_the_difference_of_two_totals,
    pasted_formulas_and_remedies_do_what_they_say,
    no_sentence_has_an_undefined_number,
    the_text_is_whole_and_in_one_language,
    gates_mail_and_history_follow_the_results,
]


@pytest.mark.slow
@pytest.mark.xdist_group("cluster")
@pytest.mark.parametrize("place", range(len(CASES)))
def test_a_mix_of_features(place, tmp_path, request):
    case = CASES[place]
    print(case)
    cluster = request.getfixturevalue("cluster") if case["source"] == "dask" else None
    job = Job(case, place, tmp_path, cluster and cluster.scheduler_address)
    job.run()
    for oracle in ORACLES:
        oracle(job)
