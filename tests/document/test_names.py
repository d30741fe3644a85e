"""Names that are very long, run from right to left, or lie outside Unicode's first plane."""

import io
import re
import subprocess

import docx
import openpyxl
import pypdf
import pytest
from helpers import needs, needs_pdf, simulated
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen.document.appearance import Appearance
from reportgen.document.text import text_of
from reportgen.document.wording import Wording
from reportgen.publish.documents import render
from reportgen.settings.report import Report
from reportgen.writers.markup import markup
from reportgen.writers.plain_text import summary_text

TABLE = simulated(40)
HEBREW, ARABIC = "מחיר", "السعر"


def written(analysis, format, *sections):
    appearance = Appearance(Report(sections=list(sections or ["summary"])))
    return render(analysis, appearance, [format]).contents[format]


@needs_pdf
def test_a_long_label_is_shortened_and_other_long_words_can_break():
    long = "a" * 2000
    columns = {"x": {"label": long + "1"}, "z": {"label": long + "2"}, "y": {"unit": long}}
    config = {"models": {"m": "y ~ x + z"}, "columns": columns, "purpose": "b" * 2000}
    analysis = reportgen.analyze(config, data=TABLE)
    # The PDF's time goes with the square of the longest word.
    body = written(analysis, "html", "models", "methods").decode().partition("<body>")[2]
    assert max(map(len, re.sub("(?s)<script.*|<[^>]*>", " ", body).split())) <= 80
    pages = pypdf.PdfReader(io.BytesIO(written(analysis, "pdf", "comparison"))).pages
    text = "".join("".join(page.extract_text() for page in pages).split())
    assert len(pages) <= 2 and "b" * 2000 in text
    assert set(re.findall(r"a…a{79}(\d)", text)) == {"1", "2"}


@pytest.fixture(scope="module")
def right_to_left():
    table = TABLE.rename(columns={"x": HEBREW, "z": ARABIC})
    return reportgen.analyze({"models": {"m": f"y ~ {HEBREW} + {ARABIC}"}}, data=table)


def sizes(analysis):
    return [f"{abs(c.estimate):#.4g}" for c in analysis.model.coefficients]


@needs_pdf
@needs("pdftotext")
def test_the_equation_keeps_its_order_in_the_pdf(right_to_left):
    pdf = written(right_to_left, "pdf", "questions")
    boxes = subprocess.run(
        ["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout.decode()
    page = next(page for page in boxes.split("<page ") if f">{sizes(right_to_left)[0]}<" in page)
    words = re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>([^<]*)', page)
    line = next(float(y) for _, y, word in words if word == sizes(right_to_left)[0])
    shown = sorted((float(x), word) for x, y, word in words if abs(float(y) - line) < 5)
    # pdftotext gives a word's letters as they stand, from the left.
    order = [word for _, word in shown if word[0].isdigit() or word == HEBREW[::-1]]
    intercept, first, second = sizes(right_to_left)
    assert order == [intercept, first, HEBREW[::-1], second]


def test_names_are_isolated_in_every_format(right_to_left):
    second = sizes(right_to_left)[2]
    html = written(right_to_left, "html", "questions", "models").decode()
    assert f"<bdi>{HEBREW}</bdi> −\u00a0{second}" in html
    assert f"y ~ <bdi>{HEBREW}</bdi> + <bdi>{ARABIC}</bdi>" in html
    text = summary_text(Wording(right_to_left, Appearance(Report())))
    assert f"\n\u2068{HEBREW}\u2069 · up 1 · +2." in text
    word = docx.Document(io.BytesIO(written(right_to_left, "docx", "questions")))
    assert f"\u200e{HEBREW}\u200e −\u00a0{second}" in "".join(
        t.cell(0, 0).text for t in word.tables
    )
    book = openpyxl.load_workbook(io.BytesIO(written(right_to_left, "xlsx", "models")))
    assert book["m coefficients"]["A3"].value == HEBREW


@given(st.text("aב1 <\u202e\u2066\u2067\u2068\u2069\x01"))
def test_no_name_leaves_a_direction_open(name):
    outside = re.sub("<bdi>[^<]*</bdi>", "", markup(name))
    assert not re.search("[<ב\u202e\u2066-\u2069\x01]", outside)
    assert text_of(str(text_of(name))) == text_of(name)


def test_sheets_named_with_emoji():
    models = {"📈" * 40: "y ~ x", "📈" * 41: "y ~ z", "a" + "📉" * 12: "y ~ x + z"}
    analysis = reportgen.analyze({"models": models}, data=TABLE)
    names = openpyxl.load_workbook(io.BytesIO(written(analysis, "xlsx", "models"))).sheetnames
    assert sum("coefficients" in name for name in names) == 3
    assert max(len(name.encode("utf-16-le")) // 2 for name in names) <= 31
