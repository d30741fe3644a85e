"""The results file."""

from reportgen.writers.manuscript import Manuscript


def write(manuscript: Manuscript) -> bytes:
    return manuscript.analysis.to_json()
