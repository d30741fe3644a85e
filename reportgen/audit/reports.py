"""Opening a report in any of its forms. All of it is untrusted."""

import io
import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pypdf

from reportgen.errors import DataError
from reportgen.results.analysis import Analysis
from reportgen.results.storage import parse_results, read_results
from reportgen.sources.files import reading
from reportgen.writers.embedding import RESULTS, split_html

logging.getLogger("pypdf").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class StoredReport:
    name: str
    stored: dict[str, Any]  # the results as they were written
    analysis: Analysis
    attachments: dict[str, bytes] = field(default_factory=dict)
    html: str | None = None  # without its attachments
    pdf: pypdf.PdfReader | None = None


def open_report(path: Path) -> StoredReport:
    html, pdf = None, None
    # A damaged PDF can raise almost anything from inside its reader.
    with reading(path, Exception):
        content = path.read_bytes()
        if content.startswith(b"%PDF"):
            pdf = pypdf.PdfReader(io.BytesIO(content))
            attachments = {name: versions[-1] for name, versions in pdf.attachments.items()}
        elif content.lstrip().startswith(b"{"):
            attachments = {RESULTS: content}
        else:
            html, attachments = split_html(content.decode(errors="replace").replace("\r\n", "\n"))
    if RESULTS not in attachments:
        raise DataError(
            f"{path.name} has no reportgen results in it. "
            "Give the report as it was written, not a print of it."
        )
    results = attachments[RESULTS]
    return StoredReport(
        path.name,
        parse_results(results, path.name),
        read_results(results, path.name),
        attachments,
        html,
        pdf,
    )
