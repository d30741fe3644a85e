import base64
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pypdf
import pytest
from helpers import GLASS, needs, needs_pdf, simulated, visible, write_job
from PIL import Image
from playwright.sync_api import sync_playwright

import reportgen
from reportgen import ConfigError, OutputError

HOSTILE = '</style></script><script>alert(1)</script>{{7*7}} $x^2$ \\ " \x07 &amp;'


def wide_job(folder, **config):
    """40 coefficients, 8 candidates and 60-character names."""
    rng = np.random.default_rng(0)
    names = [
        f"a_long_name_for_the_{n:02d}th_predictor_that_nobody_thought_to_cut"[:60]
        for n in range(39)
    ]
    table = pd.DataFrame(rng.normal(size=(1500, 39)), columns=names)
    table["y"] = table.sum(axis=1) + table[names[0]] ** 2 + rng.normal(size=1500)
    widths = [1, 2, 3, 4, 5, 6, 7, 39]
    models = {f"candidate_number_{n}": "y ~ " + " + ".join(names[:n]) for n in widths}
    return write_job(folder, table, models=models, predict=[dict.fromkeys(names, 0.5)], **config)


def hostile_job(folder):
    table = simulated(40).assign(
        g=lambda t: t.g.map({"a": HOSTILE, "b": "=1+1", "c": "c"}),
        name=lambda t: HOSTILE + t.t.astype(str),
    )
    return write_job(
        folder,
        table.rename(columns={"x": "<x>"}),
        title=HOSTILE,
        purpose=HOSTILE,
        author=HOSTILE,
        id="name",
        models={HOSTILE: "y ~ `<x>` + g", "=m": "y ~ `<x>`"},
        columns={"y": {"label": HOSTILE, "unit": "<b>"}},
        report={"notes": {"data": HOSTILE}, "sign_off": [HOSTILE]},
    )


def pictures(html):
    return [
        base64.b64decode(found).decode()
        for found in re.findall(r'data:image/svg\+xml;base64,([^"]*)', html)
    ]


@needs("chromium")
@pytest.mark.parametrize(
    "job",
    [
        lambda _: GLASS,
        wide_job,
        hostile_job,
        lambda folder: write_job(folder, simulated(), by="g", models={"m": "y ~ x + z"}),
    ],
)
@pytest.mark.slow
def test_in_a_browser(job, tmp_path):
    page_file = max(
        (
            path
            for path in reportgen.run(job(tmp_path), tmp_path, format="html").files
            if path.suffix == ".html"
        ),
        key=lambda path: path.name == "index.html",
    )
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page, requests, complaints = (
            browser.new_page(viewport={"width": 375, "height": 700}),
            [],
            [],
        )
        page.on("request", lambda request: requests.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda found: complaints.append(found))
        page.goto(page_file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.evaluate(
            "[...document.images].every(i => i.naturalWidth > 0 && i.alt && i.closest('figure'))"
        )
        assert page.evaluate(
            "[...document.querySelectorAll('figure')].every(f => f.querySelector('figcaption'))"
        )
        browser.close()
    assert [url for url in requests if not url.startswith("data:")] == [page_file.as_uri()]
    assert complaints == []


def test_users_text_stays_text(tmp_path):
    reportgen.run(hostile_job(tmp_path), tmp_path, format="html,xlsx,data")
    html = (tmp_path / "job.html").read_text(encoding="utf-8")
    assert "<script>" not in html
    assert HOSTILE.replace(" \x07", "") in visible(html)
    drawn = ["".join(ElementTree.fromstring(svg).itertext()) for svg in pictures(html)]
    assert any("=1+1" in text for text in drawn)
    cells = [
        cell
        for sheet in openpyxl.load_workbook(tmp_path / "job.xlsx")
        for row in sheet.iter_rows()
        for cell in row
    ]
    assert {cell.data_type for cell in cells if cell.value == "=m"} == {"s"}
    assert "'=1+1" in set(pd.read_csv(tmp_path / "job-data.csv").g)


def test_the_workbook_has_full_precision(tmp_path):
    analysis = reportgen.run(GLASS, tmp_path, format="xlsx").analysis
    book = openpyxl.load_workbook(tmp_path / "glass.xlsx")
    rows = list(book["buildings coefficients"].iter_rows(min_row=2, max_row=3, values_only=True))
    assert [row[1:3] + row[4:5] for row in rows] == [
        (c.estimate, c.std_error, c.p_value) for c in analysis.models["buildings"].coefficients
    ]
    assert [cell.value for cell in book["predictions"][2]][-2:] == [
        analysis.predictions[0].pred_low,
        analysis.predictions[0].pred_high,
    ]


def test_the_html_stays_small_however_many_rows(tmp_path):
    sizes = []
    for rows in (30_000, 90_000):
        reportgen.run(
            {"models": {"m": "y ~ x + z + g"}}, tmp_path, data=simulated(rows), format="html"
        )
        sizes.append((tmp_path / "report.json").stat().st_size)
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert len(html) < 2_000_000
    assert "a fixed sample of" in html
    assert sizes[1] < 1.1 * sizes[0]


def test_a_stray_matplotlib_style_changes_nothing(tmp_path):
    import matplotlib

    def drawn():
        reportgen.run(GLASS, tmp_path, format="html")
        return pictures((tmp_path / "glass.html").read_text(encoding="utf-8"))

    with matplotlib.rc_context({"lines.marker": "x", "axes.grid": True}):
        styled = drawn()
        assert matplotlib.rcParams["axes.grid"]
    assert styled == drawn()


@needs_pdf
class TestPdf:
    def test_its_furniture(self, tmp_path):
        analysis = reportgen.run(GLASS, tmp_path).analysis
        pdf = pypdf.PdfReader(tmp_path / "glass.pdf")
        texts = [page.extract_text() for page in pdf.pages]
        assert len(texts) <= 11
        for number, text in enumerate(texts, 1):
            assert (
                f"Page {number} of {len(texts)}" in text and analysis.provenance.report_id in text
            )
        starts = {
            item.title: pdf.get_destination_page_number(item) + 1
            for item in pdf.outline
            if not isinstance(item, list)
        }
        assert starts["Summary"] == 1 and starts["1 Seven questions"] == 2
        assert re.search(rf"Assumptions[ .]+{starts['5 Assumptions']}\b", texts[1])
        assert set(pdf.attachments) == {"results.json", "config.yaml"}

    @needs("pdftotext")
    @needs("verapdf")
    @pytest.mark.slow
    def test_a_wide_report_is_archival_and_unclipped(self, tmp_path):
        Image.new("RGBA", (120, 40), (200, 30, 30, 128)).save(tmp_path / "logo.png")
        look = {"logo": "logo.png", "paper": "letter", "accent": "#703090", "attach_data": True}
        reportgen.run(wide_job(tmp_path, report=look), tmp_path, format="pdf")
        reportgen.run(
            write_job(tmp_path, simulated(), "zh", report={"language": "zh"}),
            tmp_path,
            format="pdf",
        )
        checked = subprocess.run(
            ["verapdf", "--format", "text", "job.pdf", "zh.pdf"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert re.findall(r"^(\w+) .* (3a)$", checked.stdout, re.MULTILINE) == [("PASS", "3a")] * 2
        boxes = subprocess.run(
            ["pdftotext", "-bbox", tmp_path / "job.pdf", "-"],
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) < 612 - 55

    def test_a_character_that_no_font_has_is_an_error(self, tmp_path):
        with pytest.raises(OutputError, match=r"No installed font.*fonts-noto-cjk"):
            reportgen.run(write_job(tmp_path, simulated(), title="\U0010fff0"), tmp_path / "out")
        assert not (tmp_path / "out").exists()

    def test_a_template_cant_pull_in_a_local_file(self, tmp_path):
        (tmp_path / "mine" / "sections").mkdir(parents=True)
        (tmp_path / "mine" / "sections" / "data.html").write_text(
            f'<img src="{(tmp_path / "data.csv").as_uri()}">'
        )
        with pytest.raises(OutputError, match="outside the report"):
            reportgen.run(write_job(tmp_path, simulated(), report={"templates": "mine"}), tmp_path)


class TestOwnLook:
    @pytest.fixture
    def page(self, tmp_path):
        def page(files=(), **report):
            for name, text in dict(files).items():
                (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / "mine" / name).write_text(text)
                report["templates"] = "mine"
            reportgen.run(write_job(tmp_path, simulated(), report=report), tmp_path, format="html")
            return (tmp_path / "job.html").read_text(encoding="utf-8")

        return page

    def test_sections_notes_and_sign_off(self, page):
        html = page(
            sections=["methods", "data"],
            notes={"data": "From the ledger."},
            sign_off=["Auditor"],
            accent="#703090",
        )
        assert re.findall('<section id="(.*?)"', html) == ["summary", "methods", "data", "sign_off"]
        assert "From the ledger." in html and "Auditor" in html and "#703090" in html

    def test_single_templates_and_sentences_are_replaced(self, page):
        files = {
            "sections/data.html": "<p>We used {{ results.data.rows_used }} rows.</p>",
            "sections/methods.html": '<p>Ours first.</p>{% include "section.html" %}',
            "locales/en.yaml": "sections: {summary: In brief}",
            "styles/custom.css": "h1 { color: teal }",
        }
        html = page(files)
        assert "Ours first. Fitting." in visible(html) and "The data was read" not in html
        assert (
            "We used 200 rows." in html
            and "In brief" in html
            and "teal" in html
            and "Seven questions" in html
        )

    @pytest.mark.parametrize(
        ("name", "text", "message"),
        [
            ("sections/data.html", "{{ t.__self__.__class__ }}", "unsafe"),
            ("sections/data.html", "{{ lipsum.__globals__.os.getcwd() }}", "unsafe"),
            ("sections/data.html", '{% include "../data.csv" %}', "can't be rendered"),
            ("sections/data.html", "\n{% if %}", r"sections/data\.html, line 2"),
            ("sections/data.html", "\n\n{{ s.intro }}", r"data\.html, line 3.*`results`"),
            ("sections/dta.html", "", "Did you mean 'sections/data.html'"),
            ("locales/en.yaml", "sections: {sumary: x}", "Did you mean 'sections.summary'"),
        ],
    )
    def test_a_template_is_sandboxed_and_its_mistakes_are_named(self, page, name, text, message):
        with pytest.raises(ConfigError, match=message):
            page({name: text})
