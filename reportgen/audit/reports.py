"""Opening a report in any of its forms. All of it is untrusted."""

import io
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdf

from reportgen import version
from reportgen.errors import DataError
from reportgen.provenance import versions
from reportgen.results.analysis import Analysis
from reportgen.results.storage import parse_results, read_results
from reportgen.sources.files import reading
from reportgen.writers.embedding import RESULTS, split_html

logging.getLogger("pypdf").addHandler(logging.NullHandler())

_KIND_BY_ENDING = {".html": "HTML", ".htm": "HTML", ".pdf": "PDF"}


@dataclass(frozen=True)
class StoredReport:
    name: str
    content: bytes
    stored: dict[str, Any]  # the results as they were written
    analysis: Analysis
    attachments: dict[str, bytes]
    html: str | None = None
    pdf: pypdf.PdfReader | None = None

    @property
    def release(self) -> str:
        return f"reportgen {self.analysis.provenance.versions.get('reportgen', '(no version)')}"

    @property
    def is_of_other_release(self) -> bool:
        return self.analysis.provenance.versions.get("reportgen") != versions()["reportgen"]

    @property
    def is_of_first_release(self) -> bool:
        return self.is_of_other_release and "rules" not in self.stored["provenance"]

    @property
    def has_other_rules(self) -> bool:
        return self.analysis.provenance.rules != version.RULES


def open_report(path: Path) -> StoredReport:
    html, pdf = None, None
    # A damaged PDF can raise almost anything from inside its reader.
    with reading(path, Exception):
        content = path.read_bytes()
        if content.startswith(b"%PDF"):
            kind, pdf = "PDF", pypdf.PdfReader(io.BytesIO(content))
            attachments = {name: copies[-1] for name, copies in pdf.attachments.items()}
        elif content.lstrip().startswith(b"{"):
            kind, attachments = "JSON", {RESULTS: content}
        else:
            kind, html = "HTML", content.decode(errors="replace").replace("\r\n", "\n")
            attachments = split_html(html)[1]
    if RESULTS not in attachments:
        raise DataError(
            f"{path.name} has no reportgen results in it. "
            "Give the report as it was written, not a print of it."
        )
    # A viewer goes by the name, and would show a page that is hidden in a file of another kind.
    if (named := _KIND_BY_ENDING.get(path.suffix.lower(), kind)) != kind:
        raise DataError(
            f"{path.name} is named as {named} but starts as {kind}, so a viewer may show "
            "something else than what would be checked. Give the report as it was written."
        )
    results = attachments[RESULTS]
    return StoredReport(
        path.name,
        content,
        parse_results(results, path.name),
        read_results(results, path.name),
        attachments,
        html,
        pdf,
    )
