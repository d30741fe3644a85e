"""Setting pages in HTML, with the built-in templates or the user's, in Jinja's sandbox."""

import re
import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from reportgen.document.appearance import OWN_STYLE, Appearance, data_url
from reportgen.document.assembly import first_page_of
from reportgen.document.blocks import Document
from reportgen.document.locale import BUILT_IN, Locale
from reportgen.document.text import Text, plain, printable
from reportgen.document.wording import Wording
from reportgen.errors import ConfigError, OutputError
from reportgen.figures.chart import draw_all
from reportgen.writers.markup import grid, listing, markup
from reportgen.writers.plain_text import is_front_long


class _CompiledOnce(jinja2.BytecodeCache):
    """In memory, for runs that write many reports. Jinja checks each entry against its source."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], Any] = {}

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_compiled = cache(_CompiledOnce)


def _finalize(value: object) -> object:
    if isinstance(value, Text):
        return markup(value)
    return printable(value) if type(value) is str else value


def _slot(index: int) -> str:
    # Users' text can't hold a control character, so it can't be taken for a slot.
    return f"\x01{index}\x01"


def _classes(*names: object) -> Markup:
    joined = " ".join(str(name) for name in names if name)
    return Markup(' class="{}"').format(joined) if joined else Markup()


def _any_section(name: str) -> str | None:
    return '{% include "section.html" %}' if name.startswith("sections/") else None


def _environment(document: Document, appearance: Appearance, t: Locale) -> jinja2.Environment:
    counts: Counter[str] = Counter()
    places = {id(chart): index for index, chart in enumerate(document.charts, 1)}

    def numbered(kind: str) -> int:
        counts[kind] += 1
        return counts[kind]

    def users_own(name: str) -> tuple[str, str, None] | None:
        """With its name as its file's, so that a traceback shows it."""
        return (appearance.templates[name], name, None) if name in appearance.templates else None

    loaders = [
        jinja2.FunctionLoader(users_own),
        jinja2.FunctionLoader(_any_section),
        jinja2.FileSystemLoader(BUILT_IN),
    ]
    environment = ImmutableSandboxedEnvironment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=_compiled(),
    )
    environment.globals.update(
        t=t.__call__,
        classes=_classes,
        footnote=lambda table: table.footnote(t),
        grid=grid,
        kind_of=lambda block: type(block).__name__.lower(),
        listing=listing,
        markup=markup,
        numbered=numbered,
        picture=lambda chart: Markup(_slot(places[id(chart)])),
    )
    return environment


def _users_mistake(error: Exception, appearance: Appearance) -> ConfigError:
    places = [
        f"{frame.filename}, line {frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename in appearance.templates
    ]
    place = places[-1] if places else "report.templates"
    message = f"{place}: the template can't be rendered: {error}"
    if isinstance(error, jinja2.UndefinedError):
        message += ". What a template can always use is in `results`."
    return ConfigError(message)


class Page:
    """A document's HTML with slots for its style and pictures, which differ between media and may
    still be being drawn."""

    def __init__(
        self,
        document: Document,
        appearance: Appearance,
        t: Locale,
        template: str,
        results: Mapping[str, Any] | None = None,
    ) -> None:
        self._appearance, self._t, self._id = appearance, t, document.report_id
        context = vars(document) | {
            "accent": appearance.options.accent,
            "is_front_long": is_front_long(document),
            "logo": appearance.logo,
            "results": results,
            "style": Markup(_slot(0)),
        }
        try:
            page = _environment(document, appearance, t).get_template(template)
            self._html = page.render(context).lstrip()
        except Exception as error:
            if not appearance.templates:
                raise
            raise _users_mistake(error, appearance) from error

    def style(self, medium: str) -> str:
        appearance = self._appearance
        names = ["styles/base.css", f"styles/{medium}.css"]
        sheets = [
            appearance.templates.get(name) or (BUILT_IN / name).read_text(encoding="utf-8")
            for name in names
        ]
        text = re.sub(
            r"/\*.*?\*/\s*",
            "",
            "".join([*sheets, appearance.templates.get(OWN_STYLE, "")]),
            flags=re.DOTALL,
        )
        page_number = _css_string(plain(self._t("report.page")))
        values = {
            "ACCENT": appearance.options.accent,
            "PAPER": appearance.options.paper,
            "REPORT_ID": _css_string(self._id),
            "PAGE_NUMBER": re.sub(r"\{(pages?)\}", r'" counter(\1) "', page_number),
        }
        return re.sub(rf"\b({'|'.join(values)})\b", lambda name: values[name[0]], text).replace(
            "</", "<\\/"
        )

    def html(self, pictures: Sequence[str]) -> str:
        urls = [data_url(svg.encode(), "image/svg+xml") for svg in pictures]
        return self.filled(self.style("screen"), urls)

    def filled(self, style: str, picture_urls: Sequence[str]) -> str:
        fillings = [style, *picture_urls]
        return re.sub("\x01([0-9]+)\x01", lambda slot: fillings[int(slot[1])], self._html)


def _css_string(text: str) -> str:
    return '"' + re.sub(r'["\\\n]', lambda mark: f"\\{ord(mark[0]):06x}", text) + '"'


def summary_html(w: Wording) -> str:
    """The first page as a fragment whose styles reach nothing else, for a notebook."""
    return _drawn(first_page_of(w), Appearance(w.options), w.t, "fragment.html")


def summary_for_mail(w: Wording) -> tuple[str, dict[str, bytes]]:
    """Mail programs show no SVG, so it refers to PNG pictures, which are given by their ids."""
    from reportgen.figures.drawing import as_png

    document = first_page_of(w)
    try:
        drawn = as_png(document.charts, w.options.accent)
    except OutputError:  # no font has its letters; the alternative text stands in
        drawn = []
    names = [f"figure{place}@reportgen" for place in range(len(document.charts))]
    page = Page(document, Appearance(w.options), w.t, "fragment.html")
    return page.filled("", [f"cid:{name}" for name in names]), dict(zip(names, drawn, strict=False))


def _drawn(document: Document, appearance: Appearance, t: Locale, template: str) -> str:
    pictures = draw_all(document.charts, appearance.options.accent) if document.charts else []
    return Page(document, appearance, t, template).html(pictures)
