"""The script that replicates the results in R."""

from reportgen.writers.manuscript import Manuscript
from reportgen.writers.r_script import r_script


def write(manuscript: Manuscript) -> bytes:
    return r_script(manuscript.analysis).encode()
