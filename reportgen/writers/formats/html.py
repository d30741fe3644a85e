"""One page that needs no other file, with its sources embedded."""

from reportgen.writers.embedding import embedded_in_html
from reportgen.writers.manuscript import Printable


def write(manuscript: Printable) -> bytes:
    page, attachments = manuscript.page, manuscript.attachments
    return embedded_in_html(page.html(manuscript.pictures), attachments).encode()
