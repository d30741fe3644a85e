"""All that a format is written from. Each part is made once, when a format first asks for it."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from reportgen.document.appearance import Appearance
from reportgen.document.assembly import report_of
from reportgen.document.blocks import Document
from reportgen.document.locale import Locale
from reportgen.document.wording import Wording
from reportgen.figures.chart import draw_all
from reportgen.results.analysis import Analysis
from reportgen.writers.embedding import attachments_of
from reportgen.writers.html import Page


class Printable(Protocol):
    """What the PDF and the Word file are written from."""

    @property
    def appearance(self) -> Appearance: ...
    @property
    def t(self) -> Locale: ...
    @property
    def document(self) -> Document: ...
    @property
    def attachments(self) -> dict[str, bytes]: ...
    @property
    def page(self) -> Page: ...
    @property
    def pictures(self) -> list[str]: ...


@dataclass
class IndexManuscript:
    document: Document
    appearance: Appearance
    attachments: dict[str, bytes] = field(default_factory=dict)

    @cached_property
    def t(self) -> Locale:
        return self.appearance.locale()

    @cached_property
    def page(self) -> Page:
        return Page(self.document, self.appearance, self.t, "index.html")

    @cached_property
    def pictures(self) -> list[str]:
        charts = self.document.charts
        return draw_all(charts, self.appearance.options.accent) if charts else []


@dataclass
class Manuscript:
    analysis: Analysis
    appearance: Appearance
    data: bytes | None = None  # the clean CSV, for `attach_data`
    helper: Executor | None = None  # draws while this process sets the page
    _drawing: Future[list[str]] | None = field(default=None, init=False)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.analysis, self.appearance)

    @property
    def t(self) -> Locale:
        return self.wording.t

    @cached_property
    def document(self) -> Document:
        return report_of(self.wording)

    @cached_property
    def attachments(self) -> dict[str, bytes]:
        return attachments_of(self.analysis, self.appearance, self.data)

    @cached_property
    def page(self) -> Page:
        if self.helper:
            accent = self.appearance.options.accent
            self._drawing = self.helper.submit(draw_all, self.document.charts, accent)
        results = self.analysis.to_dict() if self.appearance.templates else None
        return Page(self.document, self.appearance, self.wording.t, "report.html", results)

    @cached_property
    def pictures(self) -> list[str]:
        """The document's charts as SVG. Ask as late as you can, since it waits for the helper."""
        if self._drawing:
            return self._drawing.result()
        return draw_all(self.document.charts, self.appearance.options.accent)
