"""Setting pages in HTML, with the built-in templates or the user's, in Jinja's sandbox."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from reportgen.document import layout
from reportgen.document.appearance import OWN_STYLE, Appearance, data_url
from reportgen.document.sections import summary
from reportgen.document.tables import Cell, Table
from reportgen.document.voice import Voice
from reportgen.document.words import BUILT_IN, Words, plain, printable, safe
from reportgen.errors import ConfigError
from reportgen.figures.chart import Chart, Figure
from reportgen.results.analysis import Analysis
from reportgen.settings.report import Report

_UNBROKEN_LETTERS = 22  # a longer word may be broken, so that it can't push a table off the page


def _cell(tag: str, text: object, align: str, style: str = "") -> str:
    markup = safe(text)
    long_word = (
        len(markup) > _UNBROKEN_LETTERS
        and max(map(len, plain(markup).split() or [""])) > _UNBROKEN_LETTERS
    )
    classes = " ".join(filter(None, ["r" * (align == "r"), style, "wrap" * long_word]))
    return f'<{tag} class="{classes}">{markup}</{tag}>' if classes else f"<{tag}>{markup}</{tag}>"


def grid(table: Table) -> Markup:
    """In Python, since a template's loop is slow over the thousands of cells of a long table."""

    def cells(found: Sequence[Cell]) -> str:
        return "".join(
            _cell("td", c.text, side, c.style) for c, side in zip(found, table.align, strict=True)
        )

    head = "".join(
        _cell("th", text, side) for text, side in zip(table.headers, table.align, strict=False)
    )
    rows = (
        f'<tr class="{r.style}">{cells(r.cells)}</tr>' if r.style else f"<tr>{cells(r.cells)}</tr>"
        for r in table.shown
    )
    body, heading = "\n".join(rows), f"<thead><tr>{head}</tr></thead>" if head else ""
    return Markup(f"<table>{heading}<tbody>\n{body}\n</tbody></table>")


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
    return printable(value) if type(value) is str else value


def _slot(index: int) -> str:
    # Users' text can't hold a control character, so it can't be taken for a slot.
    return f"\x01{index}\x01"


class Page:
    """A page's HTML with slots for its style and pictures, which differ between media and may
    still be being drawn."""

    def __init__(
        self,
        appearance: Appearance,
        words: Words,
        template: str,
        charts: Sequence[Chart],
        context: Mapping[str, Any],
    ) -> None:
        self._appearance, self._words, self._id = (
            appearance,
            words,
            str(context.get("report_id", "")),
        )
        counts: Counter[str] = Counter()
        places = {id(chart): index for index, chart in enumerate(charts, 1)}

        def numbered(kind: str) -> int:
            counts[kind] += 1
            return counts[kind]

        environment = ImmutableSandboxedEnvironment(
            loader=jinja2.ChoiceLoader(
                [jinja2.DictLoader(dict(appearance.templates)), jinja2.FileSystemLoader(BUILT_IN)]
            ),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            finalize=_finalize,
            trim_blocks=True,
            lstrip_blocks=True,
            bytecode_cache=_compiled(),
        )
        picture: Callable[[Chart], Markup] = lambda chart: Markup(_slot(places[id(chart)]))  # noqa: E731
        environment.globals.update(t=words.__call__, grid=grid, numbered=numbered, picture=picture)
        try:
            self._html = (
                environment.get_template(template)
                .render(style=Markup(_slot(0)), logo=appearance.logo, **context)
                .lstrip()
            )
        except Exception as error:
            if not appearance.templates:
                raise
            place = (
                f"{error.name}, line {error.lineno}"
                if isinstance(error, jinja2.TemplateSyntaxError)
                else "report.templates"
            )
            raise ConfigError(f"{place}: the template can't be rendered: {error}") from error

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
        page_number = _css_string(plain(self._words("report.page")))
        values = {
            "ACCENT": appearance.options.accent,
            "PAPER": appearance.options.paper,
            "REPORT_ID": _css_string(plain(Markup(self._id))),
            "PAGE_NUMBER": re.sub(r"\{(pages?)\}", r'" counter(\1) "', page_number),
        }
        return re.sub(rf"\b({'|'.join(values)})\b", lambda name: values[name[0]], text).replace(
            "</", "<\\/"
        )

    def html(self, medium: str, pictures: Sequence[str], more_style: str = "") -> str:
        fillings = [
            more_style + self.style(medium),
            *(data_url(svg.encode(), "image/svg+xml") for svg in pictures),
        ]
        return re.sub("\x01([0-9]+)\x01", lambda slot: fillings[int(slot[1])], self._html)


def _css_string(text: str) -> str:
    return '"' + re.sub(r'["\\\n]', lambda mark: f"\\{ord(mark[0]):06x}", text) + '"'


class LaidOut:
    """One analysis as sections of sentences, tables and charts."""

    def __init__(self, analysis: Analysis, appearance: Appearance) -> None:
        self.voice, self._appearance = Voice(analysis, appearance.words()), appearance
        self.sections = layout.sections(self.voice, appearance.options)
        self.charts: list[Chart] = [
            c for f in layout.parts_of(self.sections, Figure) for c in f.charts
        ]

    def page(self) -> Page:
        v, analysis = self.voice, self.voice.analysis
        context = {
            "title": layout.title_of(v),
            "author": analysis.author,
            "purpose": analysis.purpose,
            "byline": layout.byline(v),
            "created": analysis.provenance.created,
            "report_id": v.t("report.id", id=analysis.provenance.report_id),
            "sections": self.sections,
            "first_page_lines": layout.first_page_lines(v, self.sections[0]),
            "results": analysis.to_dict() if self._appearance.templates else None,
        }
        return Page(self._appearance, v.t, "report.html", self.charts, context)


def summary_html(analysis: Analysis) -> str:
    """The first page as a fragment without styles of its own, for a notebook or an email."""
    language = analysis.provenance.config.get("report", {}).get("language", "en")
    appearance = Appearance(Report(language=language))
    v = Voice(analysis, appearance.words())
    context = {"title": layout.title_of(v), "byline": layout.byline(v), "s": summary.build(v)}
    return Page(appearance, v.t, "fragment.html", [], context).html("screen", [])
