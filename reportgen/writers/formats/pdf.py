"""The PDF: archival (PDF/A-3), tagged, and with its sources attached."""

import contextlib
import io
import logging
import re
import threading
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from types import ModuleType
from typing import Any

from reportgen.errors import OutputError
from reportgen.workers import before_leaving, is_worker
from reportgen.writers.formats import FormatUnavailable
from reportgen.writers.manuscript import Printable

_TEXT = "font_source_sans_pro/files/SourceSansPro-{}.ttf"
_FACES = [
    ("Source Sans Pro", 400, "normal", "font-source-sans-pro", _TEXT.format("Regular")),
    ("Source Sans Pro", 400, "italic", "font-source-sans-pro", _TEXT.format("It")),
    ("Source Sans Pro", 600, "normal", "font-source-sans-pro", _TEXT.format("Semibold")),
    (
        "Report Mono",
        400,
        "normal",
        "matplotlib",
        "matplotlib/mpl-data/fonts/ttf/DejaVuSansMono.ttf",
    ),
]
PACKAGED_FAMILIES = {family for family, *_ in _FACES}
_PANGO_HELP = """The PDF needs the Pango library, which is not installed. Install it with
  sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0   (Debian, Ubuntu)
  sudo dnf install pango                                                      (Fedora)
  brew install pango                                                          (macOS)
  pacman -S mingw-w64-x86_64-pango                                            (Windows, in MSYS2)
or leave the PDF out with --format html."""


def load_engine() -> ModuleType:
    try:
        # Without Pango, the import prints advice of its own.
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            import weasyprint
    except (OSError, ImportError):
        raise FormatUnavailable(_PANGO_HELP) from None
    engine: ModuleType = weasyprint
    return engine


_FONT_RULES = "".join(
    f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-style: {slant}; '
    f'src: url("font:{place}"); }}\n'
    for place, (family, weight, slant, _, _) in enumerate(_FACES)
)


def _fetcher(engine: ModuleType, pictures: Mapping[str, str]) -> Any:
    """Only data: URLs, our fonts and the `pictures`, which would be slow to parse within the HTML.
    The default would embed any local file that a template or a logo points at. The fonts come
    with packages, so that pages break alike on every machine."""
    fonts = {f"font:{place}": (package, file) for place, (*_, package, file) in enumerate(_FACES)}

    class Fetcher(engine.URLFetcher):  # type: ignore[misc,name-defined]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url in pictures:
                kind = {"Content-Type": "image/svg+xml"}
                return engine.urls.URLFetcherResponse(url, pictures[url].encode(), kind)
            if url not in fonts:
                return super().fetch(url, headers)
            package, file = fonts[url]
            return engine.urls.URLFetcherResponse(
                url, Path(str(distribution(package).locate_file(file))).read_bytes()
            )

    return Fetcher(allowed_protocols={"data"}, fail_on_errors=True)


@contextlib.contextmanager
def _missing_glyphs() -> Iterator[list[str]]:
    """WeasyPrint draws a box for a character that no font has, and says so only in its log."""
    missing: list[str] = []
    thread, logger = threading.get_ident(), logging.getLogger("weasyprint")

    def note(record: logging.LogRecord) -> bool:
        if record.thread == thread and (
            found := re.search(r"\.notdef.*U\+([0-9A-F]+)", record.getMessage())
        ):
            missing.append(chr(int(found[1], 16)))
        return record.thread != thread

    level = logger.level
    logger.addFilter(note)
    logger.setLevel(logging.WARNING)
    try:
        yield missing
    finally:
        logger.removeFilter(note)
        logger.setLevel(level)


@cache
def _workers_fonts(engine: ModuleType) -> Any:
    fonts = engine.text.fonts.FontConfiguration()
    before_leaving(fonts.__del__)
    return fonts


@contextlib.contextmanager
def _fonts(engine: ModuleType, are_usual: bool) -> Iterator[Any]:
    """A worker sets many reports, and keeps what Pango has learned of the fonts. Their temporary
    folder is removed by hand: it would wait for a garbage collection that may never come."""
    if are_usual and is_worker():
        yield _workers_fonts(engine)
        return
    fonts = engine.text.fonts.FontConfiguration()
    try:
        yield fonts
    finally:
        fonts.__del__()


def write(manuscript: Printable) -> bytes:
    page, engine = manuscript.page, load_engine()
    moment = datetime.fromisoformat(manuscript.document.created)
    attached = [
        engine.Attachment(
            string=content, name=name, created=moment, modified=moment, relationship="Data"
        )
        for name, content in manuscript.attachments.items()
    ]
    pictures = {f"figure:{place}": svg for place, svg in enumerate(manuscript.pictures)}
    source = page.filled(_FONT_RULES + page.style("print"), list(pictures))
    try:
        with (
            _fonts(engine, not manuscript.appearance.templates) as fonts,
            _missing_glyphs() as missing,
        ):
            html = engine.HTML(string=source, url_fetcher=_fetcher(engine, pictures))
            pdf: bytes = html.write_pdf(
                pdf_variant="pdf/a-3a", attachments=attached, font_config=fonts
            )
    except engine.urls.FatalURLFetchingError as error:
        raise OutputError(
            f"A template or the logo refers to something outside the report ({str(error)[:150]}). "
            "Embed it as a data: URL."
        ) from None
    if missing:
        raise OutputError(
            "No installed font has the characters "
            f"{''.join(list(dict.fromkeys(missing))[:10])}, so the PDF "
            "would show boxes. Install one that does: "
            "for Chinese, sudo apt-get install fonts-noto-cjk; "
            "for other scripts, fonts-noto-core or fonts-noto-color-emoji."
        )
    return pdf
