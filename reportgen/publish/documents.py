"""One analysis as the bytes of each format."""

from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import dataclass, field
from importlib import import_module

from reportgen.analysis.conclusions import concluded
from reportgen.document.appearance import Appearance
from reportgen.document.wording import Wording
from reportgen.publish.formats import WRITTEN
from reportgen.results.analysis import Analysis
from reportgen.results.conclusions import Conclusions
from reportgen.settings.report import Report
from reportgen.writers import html
from reportgen.writers.formats import FormatUnavailable
from reportgen.writers.manuscript import Manuscript


@dataclass
class Rendered:
    contents: dict[str, bytes] = field(default_factory=dict)  # by format
    unavailable: FormatUnavailable | None = None


def render(
    analysis: Analysis,
    appearance: Appearance,
    formats: Collection[str],
    data: bytes | None = None,
    helper: Executor | None = None,
) -> Rendered:
    """`data` is the clean CSV, for `attach_data`. A `helper` draws while this process sets the
    page."""
    manuscript, rendered = (
        Manuscript(_with_conclusions(analysis), appearance, data, helper),
        Rendered(),
    )
    # The PDF goes first, so that its engine loads while the helper draws.
    for name in sorted(set(WRITTEN) & {"json", *formats}, key=lambda name: (name != "pdf", name)):
        try:
            writer = import_module(f"reportgen.writers.formats.{name}")
            rendered.contents[name] = writer.write(manuscript)
        except FormatUnavailable as error:
            rendered.unavailable = error
    return rendered


def summary_html(analysis: Analysis) -> str:
    """The first page, for a notebook."""
    language = analysis.provenance.config.get("report", {}).get("language", "en")
    appearance = Appearance(Report(language=language))
    return html.summary_html(Wording(_with_conclusions(analysis), appearance))


def _with_conclusions(analysis: Analysis) -> Analysis:
    """The first release stored none, and a later one may have stored fewer."""
    stored = analysis.conclusions.model_fields_set if analysis.conclusions else set()
    return analysis if stored == set(Conclusions.model_fields) else concluded(analysis)
