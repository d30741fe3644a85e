"""No edit passes, whatever the report is made to say of itself."""

import base64
import json
import re

import pytest
from helpers import command, leaves, simulated, write_job
from hypothesis import given, settings
from hypothesis import strategies as st

import reportgen
from reportgen.provenance import report_id
from reportgen.writers.embedding import RESULTS, embedded_in_html, split_html

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>{}</text></svg>'


def made(folder, formula="y ~ x", **config):
    job = write_job(folder, simulated(40), models={"m": formula}, **config)
    reportgen.run(job, folder, format="html,data")
    return folder / "job.html"


def verified(report, *more):
    return command("verify", report, "--data", report.with_name("data.csv"), *more)


@pytest.fixture(scope="module")
def genuine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("genuine")
    (folder / "logo.svg").write_text(LOGO.format("Acme"))
    return made(
        folder, report={"logo": "logo.svg"}, predict=[{"x": 9}], holdout={"where": "t > 35"}
    )


def forged(genuine, edit_results, edit_page=str):
    """With a new id to match, on the page too."""
    page, attachments = split_html(genuine.read_text("utf-8"))
    results = json.loads(attachments[RESULTS])
    old_id = results["provenance"]["report_id"]
    edit_results(results)
    results["provenance"]["report_id"] = report_id(results)
    page = edit_page(page.replace(old_id, report_id(results)))
    path = genuine.with_name("forged.html")
    attachments[RESULTS] = json.dumps(results).encode()
    path.write_text(embedded_in_html(page, attachments), "utf-8")
    return path


def another_number(page):
    return re.sub(r">(\d+\.\d+)<", r">9\1<", page, count=1)


def test_the_forgers_tools_alone_change_nothing(genuine):
    assert verified(forged(genuine, len)).exit_code == 0


@pytest.mark.parametrize(
    ("claim", "code", "message"),
    [
        (lambda p: p["versions"].update(reportgen="0.0.9"), 6, "install reportgen 0.0.9"),
        (lambda p: p["versions"].update(matplotlib="1.0"), 5, "Page: CHANGED"),
        (lambda p: p.update(rules=99), 6, "version 99 of the rules"),
        (lambda p: p.update(templates={"report.html": "0" * 64}), 6, "--templates"),
        (lambda p: p["config"]["report"].update(paper="a9"), 5, "can't be redone"),
        (lambda p: p["config"]["data"].update(audited="yes"), 5, "can't be redone"),
    ],
)
def test_no_claim_excuses_an_edited_page(claim, code, message, genuine):
    result = verified(forged(genuine, lambda r: claim(r["provenance"]), another_number))
    assert (result.exit_code, message in result.output) == (code, True), result.output
    assert "Verified." not in result.output


def test_a_deleted_check_is_found_whatever_the_release(genuine):
    def edit(results):
        del results["models"]["m"]["checks"]["normality"]
        results["provenance"]["versions"]["reportgen"] = "0.0.9"

    result = verified(forged(genuine, edit))
    assert (result.exit_code, "normality: the report lacks it" in result.output) == (5, True)


def test_another_logo_is_an_edit(genuine):
    before, after = (base64.b64encode(LOGO.format(t).encode()).decode() for t in ("Acme", "+9%"))
    result = verified(forged(genuine, len, lambda page: page.replace(before, after)))
    assert (result.exit_code, "its logo was changed" in result.output) == (5, True)


@settings(max_examples=20)
@given(choose=st.randoms(use_true_random=False), remove=st.booleans())
def test_no_result_can_be_changed_or_removed(genuine, choose, remove):
    results = json.loads(genuine.with_suffix(".json").read_bytes())
    places = [place for place in leaves(results) if place[0] != "provenance"]
    *above, key = choose.choice(places)
    holder = results
    for step in above:
        holder = holder[step]
    if remove:
        del holder[key]
    else:
        holder[key] = holder[key] * 2 + 1 if isinstance(holder[key], int | float) else "other"
    results["provenance"]["report_id"] = report_id(results)
    (path := genuine.with_name("forged.json")).write_text(json.dumps(results))
    assert verified(path).exit_code in (3, 5)


def test_a_page_with_custom_templates_is_checked_against_the_auditors_own(tmp_path):
    (tmp_path / "own" / "styles").mkdir(parents=True)
    (style := tmp_path / "own" / "styles" / "custom.css").write_text("h1 { color: red }")
    report, option = made(tmp_path, report={"templates": "own"}), ("--templates", tmp_path / "own")
    assert [verified(report).exit_code, verified(report, *option).exit_code] == [6, 0]
    assert verified(forged(report, len, another_number), *option).exit_code == 5
    style.write_text("h1 { color: blue }")
    result = verified(report, *option)
    assert (result.exit_code, "differ in styles/custom.css" in result.output) == (5, True)


def test_a_report_with_only_an_intercept(tmp_path):
    report = made(tmp_path, "y ~ 1", predict=[{"id": "next"}])
    for data in ("data.csv", "job-data.csv"):
        assert command("verify", report, "--data", tmp_path / data).output.endswith("Verified.\n")


def test_a_page_cant_hide_in_a_results_file(genuine):
    (path := genuine.with_name("results.html")).write_bytes(
        genuine.with_suffix(".json").read_bytes()
    )
    assert verified(path).exit_code == 3
