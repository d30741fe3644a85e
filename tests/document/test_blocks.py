"""One document for all formats, which knows no check and shows no row unasked."""

import re
import zipfile

import pytest
from drawings import drawings_in
from helpers import ROOT, simulated, visible

import reportgen
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.document.appearance import Appearance
from reportgen.document.locale import built_in_locale
from reportgen.errors import ConfigError
from reportgen.results.checks import Departure, Finding
from reportgen.results.plots import Dimension, Mark, Plot, PlotPanel
from reportgen.settings.report import Report
from reportgen.writers.manuscript import Manuscript
from reportgen.writers.plain_text import summary_text

MODELS = {"models": {"m": "y ~ x + z", "n": "y ~ x"}}


def changed(record, **fields):
    return record.model_copy(update=fields)


def page(analysis, **templates):
    manuscript = Manuscript(analysis, Appearance(Report(), templates=templates))
    return visible(manuscript.page.html([""] * len(manuscript.document.charts)))


def test_presentation_names_no_check_function_or_estimator():
    names = re.compile("|".join([*CHECKS, r"poly\(", r"\bhc[0-3]\b", "classical", "durbin"]))
    files = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "templates").rglob("*.css")]
    for package in ("document", "figures", "writers"):
        files += [
            f for f in (ROOT / "reportgen" / package).rglob("*.py") if not f.stem.startswith("r_")
        ]
    assert [file.name for file in files if names.search(file.read_text("utf-8"))] == []


def test_a_further_check_needs_only_its_records_and_its_text(monkeypatch):
    for key, text in {
        "checks.calm.name": "Calm",
        "checks.calm.title": "Calm waters",
        "checks.calm.assumption": "no waves.",
        "checks.calm.clauses.waves": "{one} makes {crests:whole} waves",
        "checks.calm.size": "they hold {size:percent}",
        "checks.calm.meaning": "Wait.",
        "methods.table.calm.evidence": "A look.",
        "methods.table.calm.size": "Any.",
        "figures.calm.caption": "Waves by {label}.",
        "figures.calm.alt": "Waves",
    }.items():
        monkeypatch.setitem(built_in_locale("en"), key, text)
    analysis = reportgen.analyze(MODELS | {"columns": {"x": {"label": "Wind"}}}, data=simulated())
    finding = Finding(
        status="warn",
        reason="suggestive",
        departures=[Departure(kind="waves", subjects=["x"])],
        evidence=0.01,
        size=0.25,
        limit=0.1,
        measures={"crests": 3},
    )
    marks = [Mark(kind="points", x="columns.x", y="fitted")]
    axes = {"x": Dimension(variable="columns.x"), "y": Dimension(title="figures.fitted")}
    panel = PlotPanel(alt="figures.calm.alt", marks=marks, rules=[], **axes)
    plots = {"calm": [Plot(captions=["figures.calm.caption"], panels=[panel])]}
    model = changed(analysis.model, checks=analysis.model.checks | {"calm": finding})
    charts = changed(analysis.charts, plots=plots)
    brief = analysis.conclusions.brief
    judged = changed(
        analysis.conclusions, brief=changed(brief, tones=brief.tones | {"calm": "warn"})
    )
    models = analysis.models | {"m": model}
    text = page(changed(analysis, models=models, charts=charts, conclusions=judged))
    assert "Calm Warning" in text and "Calm waters Warning Assumption: no waves." in text
    assert "There are signs that Wind makes 3 waves (they hold 25%)" in text
    assert "The six checks" in text and "Independence Calm m Pass" in text
    assert "the limit for the size is 0.1. What it would mean, if real. Wait." in text
    assert "Waves by Wind." in text and "Calm A look. Any." in text


def test_a_users_sentence_keeps_the_built_in_number_formats():
    analysis = reportgen.analyze(MODELS, data=simulated())
    size = analysis.model.checks["collinearity"].size

    def with_sentence(text):
        own = f'checks: {{collinearity: {{nothing_found: "{text}"}}}}'
        return page(analysis, **{"locales/en.yaml": own})

    assert f"Inflated {size:.2f}." in with_sentence("Inflated {size}.")
    assert f"Inflated {size:.4f}." in with_sentence("Inflated {size:fixed4}.")
    with pytest.raises(ConfigError, match="Did you mean 'fixed'"):
        with_sentence("{size:fixd}")


def test_hidden_rows_are_counted():
    analysis = reportgen.analyze(MODELS, data=simulated())
    data = changed(analysis.data, layout=changed(analysis.data.layout, hidden_rows=7))
    assert "and read like the others: 7 rows." in page(changed(analysis, data=data))
    assert "Hidden" not in page(analysis)


@pytest.mark.parametrize("attach_data", [False, True])
def test_held_out_rows_are_shown_only_with_the_data_attached(attach_data, tmp_path):
    table = simulated(120).assign(name=lambda t: "case" + t.t.astype(str).str.zfill(3))
    table.loc[100, "y"] = 987.654
    report = {"attach_data": attach_data, "sections": ["predictions"]}
    config = MODELS | {"id": "name", "holdout": {"where": "t >= 80"}, "report": report}
    analysis = reportgen.run(config, tmp_path, data=table, format="html,xlsx,docx").analysis
    html = (tmp_path / "report.html").read_text("utf-8")
    drawn = [label.text for drawing in drawings_in(html).values() for label in drawing.labels]
    assert ("case100" in drawn) == attach_data
    texts = [html]
    for name, part in (("xlsx", "xl/sharedStrings.xml"), ("docx", "word/document.xml")):
        texts.append(zipfile.ZipFile(tmp_path / f"report.{name}").read(part).decode())
    held_out = re.compile(r"case(?:0[89]|1)|987\.654")
    assert [bool(held_out.search(text)) for text in texts] == [attach_data] * 3
    assert not held_out.search(summary_text(Manuscript(analysis, Appearance(Report())).wording))
    assert "case100" in (tmp_path / "report-holdout.csv").read_text("utf-8")
