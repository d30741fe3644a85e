"""One analysis as the bytes of each format."""

from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import dataclass, field

from reportgen.analysis.conclusions import concluded
from reportgen.document.appearance import Appearance
from reportgen.figures.chart import draw_all
from reportgen.results.analysis import Analysis
from reportgen.writers import html
from reportgen.writers.embedding import attachments_of, embedded_in_html
from reportgen.writers.html import LaidOut
from reportgen.writers.pdf import NoPdfEngine, load_engine, pdf_of


@dataclass
class Rendered:
    contents: dict[str, bytes] = field(default_factory=dict)  # by format
    no_pdf: NoPdfEngine | None = None


def render(
    analysis: Analysis,
    appearance: Appearance,
    formats: Collection[str],
    data: bytes | None = None,
    helper: Executor | None = None,
) -> Rendered:
    """`data` is the clean CSV, for `attach_data`. A `helper` draws while this process sets the
    page."""
    rendered = Rendered({"json": analysis.to_json()})
    if "r" in formats:
        from reportgen.writers.r_script import r_script

        rendered.contents["r"] = r_script(analysis).encode()
    if not {"html", "pdf", "xlsx"} & set(formats):
        return rendered
    laid_out = LaidOut(analysis, appearance)
    if "xlsx" in formats:
        from reportgen.writers.excel import workbook

        rendered.contents["xlsx"] = workbook(laid_out)
    if not {"html", "pdf"} & set(formats):
        return rendered
    drawing = helper and helper.submit(draw_all, laid_out.charts, appearance.options.accent)
    page, attachments = laid_out.page(), attachments_of(analysis, appearance, data)
    if "pdf" in formats:
        try:
            load_engine()
        except NoPdfEngine as error:
            rendered.no_pdf = error
    pictures = drawing.result() if drawing else draw_all(laid_out.charts, appearance.options.accent)
    if "html" in formats:
        rendered.contents["html"] = embedded_in_html(
            page.html("screen", pictures), attachments
        ).encode()
    if "pdf" in formats and not rendered.no_pdf:
        rendered.contents["pdf"] = pdf_of(page, pictures, attachments, analysis.provenance.created)
    return rendered


def summary_html(analysis: Analysis) -> str:
    """The first page for a notebook. The first release stored no conclusions."""
    return html.summary_html(analysis if analysis.conclusions else concluded(analysis))
