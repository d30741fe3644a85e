"""What a report carries inside it, and getting that back out of its HTML."""

import base64
import re
from collections.abc import Mapping
from html import unescape

from reportgen.document.appearance import Appearance
from reportgen.document.sections.methods import config_text
from reportgen.results.analysis import Analysis

RESULTS, CONFIG, DATA, LOGO = "results.json", "config.yaml", "data.csv", "logo.txt"

_SCRIPT = re.compile(r'<script type="([-\w/]+)" id="([\w.]+)">([^<]*)</script>\n')
_JSON, _TEXT, _BINARY = "application/json", "text/plain", "application/octet-stream"


def attachments_of(
    analysis: Analysis, appearance: Appearance, data: bytes | None
) -> dict[str, bytes]:
    results = analysis if appearance.options.attach_data else analysis.without_rows()
    found = {RESULTS: results.to_json(), CONFIG: config_text(analysis).encode()}
    if data is not None:
        found[DATA] = data
    if appearance.logo:
        found[LOGO] = appearance.logo.encode()  # so that `verify` can set the same page
    return found


def _script(name: str, content: bytes) -> str:
    """A data block, which no browser runs. It has no "<", so no text can end it early."""
    if name == RESULTS:
        kind, text = _JSON, content.decode().replace("<", "\\u003c")
    elif name == CONFIG:
        kind, text = _TEXT, content.decode().replace("&", "&amp;").replace("<", "&lt;")
    else:
        kind, text = _BINARY, base64.b64encode(content).decode()
    return f'<script type="{kind}" id="{name}">{text}</script>\n'


def embedded_in_html(html: str, attachments: Mapping[str, bytes]) -> str:
    scripts = "".join(
        _script(name, content) for name, content in attachments.items() if name != LOGO
    )
    before, end, after = html.rpartition("</body>")
    return before + scripts + end + after if end else html + scripts


def split_html(html: str) -> tuple[str, dict[str, bytes]]:
    """The page without its attachments, and the attachments."""
    found: dict[str, bytes] = {}

    def take(script: re.Match[str]) -> str:
        kind, name, text = script.groups()
        if (
            name in found
            or name not in (RESULTS, CONFIG, DATA)
            or kind not in (_JSON, _TEXT, _BINARY)
        ):
            return script[0]
        found[name] = (
            base64.b64decode(text)
            if kind == _BINARY
            else (unescape(text) if kind == _TEXT else text).encode()
        )
        return ""

    page = _SCRIPT.sub(take, html)
    if logo := re.search(r'<img class="logo" src="(data:[^"]*)"', page):
        found[LOGO] = logo[1].encode()
    return page, found
