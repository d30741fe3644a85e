import io

import pypdf
import pytest
from fontTools.ttLib import TTFont
from helpers import command, needs_pdf, simulated, write_job
from pypdf.annotations import FreeText
from pypdf.generic import DictionaryObject, FloatObject, NameObject, RectangleObject

import reportgen
from reportgen.audit.pages import pdf_differences
from reportgen.audit.pdf_objects import changed_objects, same_instructions
from reportgen.audit.pdf_structure import ambiguity
from reportgen.writers.formats.pdf import load_engine


@pytest.mark.parametrize(
    ("shown", "expected", "same"),
    [
        (b"1.001 2 m [<25e92510>] TJ", b"1 2 m\n[<25e92510>] TJ", True),
        (b"[<00e1>] TJ", b"[<00e2>] TJ", False),
        (b"1.1 2 m", b"1 2 m", False),
        (b"1 0 0 1 5.01 5 cm", b"1 0 0 1 5 5 cm", True),
        (b"1 0 0 1.01 5 5 cm", b"1 0 0 1 5 5 cm", False),
    ],
)
def test_only_coordinates_may_be_rounded(shown, expected, same):
    assert same_instructions(shown, expected) == same


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    """It has packaged fonts, a system font, and an attachment that a fresh PDF lacks."""
    folder = tmp_path_factory.mktemp("chinese")
    job = write_job(
        folder, simulated(), models={"m": "y ~ x"}, report={"language": "zh", "attach_data": True}
    )
    try:
        reportgen.run(job, folder, format="pdf")
    except reportgen.OutputError as error:
        if "No installed font" not in str(error):
            raise
        pytest.skip("no Chinese font")
    return folder / "job.pdf"


def edited(path, edit):
    writer, saved = pypdf.PdfWriter(clone_from=path), io.BytesIO()
    edit(writer)
    writer.write(saved)
    return pypdf.PdfReader(saved)


def in_fonts(kind, edit):
    def edit_all(writer):
        for entry in writer.pages[0]["/Resources"]["/Font"].values():
            descriptor = entry["/DescendantFonts"][0]["/FontDescriptor"]
            if kind in descriptor:
                font, saved = TTFont(io.BytesIO(descriptor[kind].get_data())), io.BytesIO()
                font.recalcBBoxes = False
                edit(font)
                font.save(saved)
                descriptor[kind].set_data(saved.getvalue())

    return edit_all


def three_as_eight(font):
    names = font.getBestCmap()
    font["glyf"][names[ord("3")]] = font["glyf"][names[ord("8")]]


def one_character_as_another(font):
    *_, one, other = font.getBestCmap().values()
    outlines = font["CFF "].cff[0].CharStrings
    outlines[one] = outlines[other]


def second_program(writer):
    for entry in writer.pages[0]["/Resources"]["/Font"].values():
        descriptor = entry["/DescendantFonts"][0]["/FontDescriptor"]
        if "/FontFile3" in descriptor:
            descriptor[NameObject("/FontFile2")] = descriptor.raw_get("/FontFile3")


def next_version(font):
    one_character_as_another(font)
    font["head"].fontRevision += 1


def put(find, key, value):
    return lambda writer: find(writer).update({NameObject(key): value})


def first_page(writer):
    return writer.pages[0]


def linking_page(writer):
    return next(page for page in writer.pages if "/Annots" in page)


def first_link(writer):
    return linking_page(writer)["/Annots"][0].get_object()


def opacity(writer):
    return writer.pages[0]["/Resources"]["/ExtGState"]["/a1.0"]


HALF = RectangleObject([0, 500, 595, 842])
EDITS = {
    "glyphs of the font": in_fonts("/FontFile2", three_as_eight),
    "the glyphs of": second_program,
    "/CropBox was added": put(first_page, "/CropBox", HALF),
    "/MediaBox": put(first_page, "/MediaBox", HALF),
    "/Rotate was added": lambda writer: writer.pages[0].rotate(180),
    "/ca was changed": put(opacity, "/ca", FloatObject(0)),
    "/Annots[0]/Rect": put(first_link, "/Rect", HALF),
    "/Annots was changed": lambda writer: writer.add_annotation(
        linking_page(writer), FreeText(text="9", rect=HALF)
    ),
    "/JavaScript was added": put(
        lambda w: w.root_object["/Names"], "/JavaScript", DictionaryObject()
    ),
    "/OCProperties was added": put(lambda w: w.root_object, "/OCProperties", DictionaryObject()),
}


@needs_pdf
class TestAgainstAFreshPdf:
    @pytest.mark.slow
    def test_an_untouched_one_verifies_whichever_tool_cuts_the_fonts(self, chinese, monkeypatch):
        monkeypatch.setattr(load_engine().pdf.fonts, "harfbuzz_subset", None)
        result = command("verify", chinese, "--data", chinese.with_name("data.csv"))
        assert result.output.endswith("Verified.\n"), result.output

    def test_another_title_is_an_edit(self, chinese):
        shown = edited(chinese, lambda writer: writer.add_metadata({"/Title": "Audited"}))
        assert pdf_differences(shown, chinese.read_bytes())[0] == [
            "its title, author or subject was changed"
        ]

    def test_a_file_that_viewers_may_read_otherwise(self, chinese):
        def unreadable_page(writer):
            first_page(writer)["/Contents"][NameObject("/Filter")] = NameObject("/DCTDecode")

        content = chinese.read_bytes()
        assert ambiguity(edited(chinese, first_page).stream.getvalue()) is None
        assert "never uses" in ambiguity(edited(chinese, unreadable_page).stream.getvalue())
        assert "repaired" in ambiguity(content[:2000] + content)

    def test_saving_a_font_again_is_no_edit(self, chinese):
        shown = edited(chinese, in_fonts("/FontFile2", lambda font: font["head"]))
        assert list(changed_objects(shown, pypdf.PdfReader(chinese))) == []

    @pytest.mark.parametrize("message", EDITS)
    def test_an_edit_that_leaves_the_text(self, message, chinese):
        found = list(changed_objects(edited(chinese, EDITS[message]), pypdf.PdfReader(chinese)))
        assert found
        assert all(message in line for line in found), found

    @pytest.mark.parametrize(
        ("edit", "excused"), [(one_character_as_another, False), (next_version, True)]
    )
    @pytest.mark.slow
    def test_only_another_version_excuses_a_system_font(self, edit, excused, chinese):
        shown = edited(chinese, in_fonts("/FontFile3", edit))
        differences, missing_fonts = pdf_differences(shown, chinese.read_bytes())
        assert ("glyphs of the font" in differences[0], bool(missing_fonts)) == (True, excused)
