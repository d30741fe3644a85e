"""`verify` finds what was changed in a report or its data, and nothing else."""

import json
import re
import shutil

import pypdf
import pytest
from helpers import GLASS, command, needs_pdf, process
from pypdf.generic import DecodedStreamObject
from verifying import DATA, verified

from reportgen.document.locale import built_in_locale
from reportgen.provenance import report_id, versions

KINDS = ["json", "html", pytest.param("pdf", marks=needs_pdf)]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glass")
    command("run", GLASS, "--out", folder)
    return folder


def edited_results(written, tmp_path, edit, new_id=True):
    results = json.loads((written / "glass.json").read_text())
    edit(results)
    if new_id:
        results["provenance"]["report_id"] = report_id(results)
    (tmp_path / "edited.json").write_text(json.dumps(results))
    return tmp_path / "edited.json"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_an_untouched_report_verifies_from_another_folder(kind, written, tmp_path):
    shutil.copy(written / f"glass.{kind}", tmp_path / "handed over")
    shutil.copy(DATA, tmp_path / "rows.csv")
    result = process("verify", "handed over", "--data", "rows.csv", cwd=tmp_path)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "Verified.")


@pytest.mark.parametrize("kind", KINDS)
def test_one_changed_cell(kind, written, tmp_path):
    (tmp_path / "glass.csv").write_text(DATA.read_text().replace("5.119", "5.118"))
    code, output = verified(written / f"glass.{kind}", tmp_path / "glass.csv")
    assert (code, "values differ in AUTO" in output, "the data has changed" in output) == (
        5,
        True,
        True,
    )


@pytest.mark.parametrize("new_id", [False, True])
def test_one_changed_result(new_id, written, tmp_path):
    def edit(results):
        results["models"]["buildings"]["coefficients"][1]["estimate"] *= 1.0001

    code, output = verified(edited_results(written, tmp_path, edit, new_id))
    assert (code, "the data is the same but the results are not" in output) == (5, True)
    assert "models.buildings.coefficients[BLDG].estimate: the report has 12.690" in output


def test_changed_software_alone_is_said_but_is_no_difference(written, tmp_path):
    code, output = verified(
        edited_results(written, tmp_path, lambda r: r["provenance"]["versions"].update(numpy="1.0"))
    )
    assert (code, "Software: CHANGED: numpy was 1.0" in output) == (0, True)


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (">124.7<", ">142.7<", 'it shows "142.7" where the results give "124.7"'),
        ("</style>", "td:after{content:'0'}</style>", "markup or style was changed"),
    ],
)
def test_an_edit_to_the_visible_html(before, after, message, written, tmp_path):
    (tmp_path / "edited.html").write_text(
        (written / "glass.html").read_text("utf-8").replace(before, after, 1), "utf-8"
    )
    code, output = verified(tmp_path / "edited.html")
    assert (code, message in output, "the page was edited" in output) == (5, True, True)


@needs_pdf
class TestPdfPages:
    @staticmethod
    def rewritten(written, tmp_path, edit):
        writer = pypdf.PdfWriter(clone_from=written / "glass.pdf")
        content = DecodedStreamObject()
        content.set_data(edit(writer.pages[0].get_contents().get_data(), writer.pages[0]))
        writer.pages[0].replace_contents(content)
        writer.write(tmp_path / "edited.pdf")
        return verified(tmp_path / "edited.pdf")

    @pytest.mark.slow
    def test_saving_it_again_is_no_edit(self, written, tmp_path):
        assert self.rewritten(written, tmp_path, lambda content, _: content)[0] == 0

    def test_one_changed_number(self, written, tmp_path):
        def edit(content, page):
            maps = [
                font.get_object()["/ToUnicode"].get_data()
                for font in page["/Resources"]["/Font"].values()
            ]
            glyphs = [
                {
                    chr(int(code, 16)): glyph
                    for glyph, code in re.findall(rb"<(\w{4})> <(\w{4})>", found)
                }
                for found in maps
            ]
            for font in (font for font in glyphs if set("6870") <= set(font)):
                kerned = rb"(?:>-?\d+<)?".join(font[c] for c in "680")
                content = re.sub(kerned, b"".join(font[c] for c in "860"), content, count=1)
            return content

        code, output = self.rewritten(written, tmp_path, edit)
        assert code == 5
        assert re.search('page 1, .*it shows ".*860.*" where the results give ".*680', output)

    @pytest.mark.slow
    def test_something_drawn_over_a_number(self, written, tmp_path):
        code, output = self.rewritten(
            written, tmp_path, lambda content, _: content + b"\n1 g 100 500 60 12 re f"
        )
        assert (code, "page 1 has the right text, but" in output) == (5, True)


def test_a_page_that_cant_be_checked_says_so(written, monkeypatch):
    monkeypatch.setitem(versions(), "reportgen", "99.0")
    monkeypatch.setitem(built_in_locale("en"), "sections.summary", "In brief")
    code, output = verified(written / "glass.html")
    assert (code, "Page: NOT CHECKED: it differs from the page" in output) == (6, True)


def test_nothing_in_the_report_is_followed(written, tmp_path, monkeypatch):
    def edit(results):
        config = results["provenance"]["config"]
        config["data"] = {"url": f"sqlite:///{tmp_path}/secret.db", "query": "select 1"}
        config |= {"history": f"{tmp_path}/secret", "predict": f"{tmp_path}/secret.csv"}
        config |= {"email": {"to": "a@example.com", "from": "a@example.com", "host": "127.0.0.1"}}
        config["report"] |= {"templates": f"{tmp_path}/secret", "logo": f"{tmp_path}/secret.png"}

    for name in (
        "smtplib.SMTP",
        "sqlalchemy.create_engine",
        "reportgen.publish.history.History.past",
    ):
        monkeypatch.setattr(name, None)
    code, output = verified(edited_results(written, tmp_path, edit))
    assert (code, "secret.csv was not given" in output, "be redone" in output) == (5, True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["edited.json"]


def test_without_data_or_results(written, tmp_path):
    assert verified(written / "glass.json", None)[0] == 2
    for content in (
        b"%PDF-1.7 broken",
        b"<html></html>",
        b'{"schema_version": 1}',
        b'{"schema_version": 2}',
    ):
        (tmp_path / "report").write_bytes(content)
        assert verified(tmp_path / "report")[0] == 3
