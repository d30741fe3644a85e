import io
import re
import subprocess
import time
import zipfile

import docx
import pypdf
import pytest
from helpers import needs, simulated, visible
from PIL import Image

import reportgen
from reportgen.document.appearance import Appearance
from reportgen.publish.documents import render
from reportgen.settings.report import Report

pytestmark = pytest.mark.xdist_group("word")

TYPED = '<w:br/>&amp; {PAGE} "=1+1"'


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("word")
    Image.new("RGB", (300, 50), "red").save(folder / "logo.png")
    config = {
        "title": TYPED + "\x07" + " long" * 60,
        "models": {"m": "y ~ x", "n": "y ~ z"},
        "columns": {"x": {"label": "价格"}},
        "report": {"language": "zh", "accent": "#f00", "logo": str(folder / "logo.png")},
    }
    analysis = reportgen.run(config, folder, data=simulated(40), format="docx,html").analysis
    return folder, analysis, docx.Document(folder / "report.docx")


def texts(file, style):
    return [p.text for p in file.element.xpath(f"//w:p[w:pPr/w:pStyle/@w:val='{style}']")]


def squeezed(text):
    return re.sub(r"[\s✓▲■○–]", "", text)


def test_it_says_all_that_the_page_does(written):
    folder, _, file = written
    html = re.sub(
        "(?s)<(head|nav|footer)\\b.*?</\\1>", "", (folder / "report.html").read_text("utf-8")
    )
    assert squeezed("".join(p.text for p in file.element.xpath("//w:p"))) == squeezed(visible(html))
    assert texts(file, "Title")[0].startswith(TYPED)


def test_headings_captions_and_tables_are_words_own(written):
    _, analysis, file = written
    assert texts(file, "Heading1")[:2] == ["摘要", "1  七个问题"]
    used = {*file.element.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val")}
    assert used <= {style.style_id for style in file.styles}
    fields = file.element.xpath("//w:instrText/text()")
    assert len(fields) == len(texts(file, "Caption")) > 15
    assert set(fields) == {"SEQ Table \\* ARABIC", "SEQ Figure \\* ARABIC"}
    table = next(table for table in file.tables if table.rows[0].cells[-1].text == "95% 上限")
    assert table.rows[0]._tr.xpath("w:trPr/w:tblHeader")
    assert [cell.text for cell in table.rows[2].cells[:2]] == [
        "价格",
        f"{analysis.model.coefficients[1].estimate:#.4g}",
    ]


def test_figures_are_sharp_and_described(written):
    file = written[2]
    pictures = list(file.inline_shapes)[1:]  # after the logo
    assert len(pictures) > 10
    for picture in pictures:
        image = file.part.related_parts[picture._inline.xpath(".//a:blip/@r:embed")[0]].image
        assert image.px_width / picture.width.inches > 280
        assert re.search("[\u4e00-\u9fff]", picture._inline.docPr.get("descr"))


def test_the_bytes_repeat(written, monkeypatch):
    def content():
        return render(written[1], Appearance(Report(sections=["data"])), ["docx"]).contents["docx"]

    first, now = content(), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 86_400)
    assert content() == first
    assert zipfile.ZipFile(io.BytesIO(first)).testzip() is None


@needs("soffice")
@pytest.mark.slow
def test_libreoffice_opens_it_and_numbers_its_pages(written):
    folder = written[0]
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "report.docx"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    pages = pypdf.PdfReader(folder / "report.pdf").pages
    for number, page in enumerate(pages, 1):
        assert f"第{number}页，共{len(pages)}页" in squeezed(page.extract_text())
