"""A Word document, for those who edit the report or quote from it."""

import base64
import io
import re
import zipfile
from datetime import datetime
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.image import exceptions as image_errors
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Mm

from reportgen.document.blocks import Document
from reportgen.document.locale import Locale
from reportgen.document.text import clipped, marked, plain, text_of
from reportgen.errors import OutputError
from reportgen.figures.drawing import as_png
from reportgen.writers.manuscript import Printable
from reportgen.writers.plain_text import is_front_long
from reportgen.writers.word.body import Body, add_picture
from reportgen.writers.word.runs import add_field, add_paragraph, add_text
from reportgen.writers.word.styles import set_styles, six_digits

_PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "legal": (215.9, 355.6), "a3": (297, 420)}
_MARGIN = Mm(20)
_LOGO_WIDTH, _LOGO_HEIGHT = Mm(38), Mm(12.5)
_PROPERTY_LETTERS, _HEADER_LETTERS = 250, 90
_PAGE_FIELDS = {"{page}": "PAGE", "{pages}": "NUMPAGES"}


def write(manuscript: Printable) -> bytes:
    document, t, options = manuscript.document, manuscript.t, manuscript.appearance.options
    file, accent = docx.Document(), six_digits(options.accent)
    set_styles(file, accent, plain(t("lang")))
    _describe(file, document, t)
    width = _set_up_pages(file, document, t, options.paper)
    _add_front_matter(file, document, t, manuscript.appearance.logo)
    body = Body(t, accent, iter(as_png(document.charts, options.accent)))
    for section in document.sections:
        title = text_of(f"{section.number}  " if section.number else "", section.title)
        if title:
            heading = add_paragraph(file, "Heading 1", title)
            starts_page = section.number == 1 and not is_front_long(document)
            heading.paragraph_format.page_break_before = starts_page or None
        if section.note:
            label = marked("strong", t("report.note"))
            add_paragraph(file, "Note", text_of(label, " ", section.note))
        body.add(file, section.blocks, width)
    return _saved(file)


def _describe(file: Any, document: Document, t: Locale) -> None:
    """In place of what python-docx's blank document says of itself."""
    about, package = file.core_properties, file.part.package
    about.title = clipped(document.title, _PROPERTY_LETTERS)
    about.author = clipped(plain(document.author or ""), _PROPERTY_LETTERS)
    about.created = about.modified = datetime.fromisoformat(document.created)
    about.comments, about.language = (
        clipped(document.report_id, _PROPERTY_LETTERS),
        plain(t("lang")),
    )
    for key, link in list(package.rels.items()):
        if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            del package.rels[key]
    for setting in file.settings.element.xpath("//*[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")


def _set_up_pages(file: Any, document: Document, t: Locale, paper: str) -> int:
    """Gives the width of the text."""
    page = file.sections[0]
    page.page_width, page.page_height = map(Mm, _PAPERS[paper])
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    page.header_distance = page.footer_distance = _MARGIN // 2
    width: int = page.page_width - 2 * _MARGIN
    page.different_first_page_header_footer = True
    add_text(page.header.paragraphs[0], clipped(document.title, _HEADER_LETTERS))
    for footer in (page.footer, page.first_page_footer):
        line = add_text(footer.paragraphs[0], f"{document.report_id}\t")
        line.paragraph_format.tab_stops.add_tab_stop(width, WD_TAB_ALIGNMENT.RIGHT)
        for part in re.split(r"(\{pages?\})", plain(t("report.page"))):
            if part in _PAGE_FIELDS:
                add_field(line, _PAGE_FIELDS[part], 1)
            else:
                add_text(line, part)
    return width


def _add_front_matter(file: Any, document: Document, t: Locale, logo: str | None) -> None:
    # Word needs a bitmap, even beside an SVG.
    if logo and not logo.startswith("data:image/svg"):
        _add_logo(file, base64.b64decode(logo.partition(",")[2]), plain(t("report.logo")))
    add_paragraph(file, "Kind", document.kind)
    add_paragraph(file, "Title", document.title)
    byline = [part for item in document.byline for part in (" · ", item)][1:]
    add_paragraph(file, "Subtitle", text_of(*byline))
    if document.purpose:
        add_paragraph(file, "Normal", document.purpose)


def _add_logo(file: Any, image: bytes, alt: str) -> None:
    line = add_paragraph(file, "Normal")
    line.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    try:
        picture = add_picture(line, image, alt)
    except (
        image_errors.InvalidImageStreamError,
        image_errors.UnexpectedEndOfFileError,
        image_errors.UnrecognizedImageError,
    ):
        raise OutputError("Word can't show the logo. Save it again as a PNG.") from None
    scale = min(_LOGO_WIDTH / picture.width, _LOGO_HEIGHT / picture.height)
    picture.width, picture.height = int(picture.width * scale), int(picture.height * scale)


def _saved(file: Any) -> bytes:
    """Without the time of day that python-docx gives each part, so that the bytes repeat."""
    stamped, steady = io.BytesIO(), io.BytesIO()
    file.save(stamped)
    with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(steady, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return steady.getvalue()
