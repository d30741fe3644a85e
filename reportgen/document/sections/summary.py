"""The first page."""

from reportgen.document.blocks import Container, Figure, PageBlocks, Paragraph, present
from reportgen.document.first_page.answer import answer
from reportgen.document.first_page.chart import first_chart
from reportgen.document.first_page.drivers import drivers_table
from reportgen.document.first_page.key_figures import key_figures
from reportgen.document.first_page.trust import check_blocks, use_blocks
from reportgen.document.sentences.equation import model_panel
from reportgen.document.wording import Wording


def blocks(w: Wording) -> PageBlocks:
    (said, following), shown = answer(w), first_chart(w)
    yield Paragraph(said, "answer")
    yield from (Paragraph(text, "lead") for text in following)
    yield model_panel(w) if w.model.fit.exact else None
    figure = Figure(shown[1][1], [shown[1][0]], "main") if shown else None
    yield Container("glance", present([key_figures(w), figure]))
    yield drivers_table(w)
    yield from use_blocks(w)
    yield from check_blocks(w)
