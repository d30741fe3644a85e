"""The report's sections and front matter, before they are set in HTML."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from reportgen.document.sections import (
    assumptions,
    changes,
    comparison,
    data,
    methods,
    models,
    predictions,
    questions,
    summary,
)
from reportgen.document.tables import Table, row
from reportgen.document.voice import Voice
from reportgen.document.words import plain, safe
from reportgen.settings.report import Report

_BUILDERS: dict[str, Callable[[Voice], dict[str, Any] | None]] = {
    "summary": summary.build,
    "questions": questions.build,
    "data": data.build,
    "comparison": comparison.build,
    "models": models.build,
    "assumptions": assumptions.build,
    "predictions": predictions.build,
    "changes": changes.build,
    "methods": methods.build,
}


@dataclass(frozen=True)
class Section:
    name: str
    number: int  # 0 for the summary
    title: Markup
    note: str | None
    content: dict[str, Any]


def _sign_off(v: Voice, roles: list[str]) -> dict[str, Any]:
    headers = [v.t(f"sign_off.{name}") for name in ("role", "name", "signature", "date")]
    table = Table(
        "sign-off",
        None,
        headers,
        "llll",
        [row(role, "", "", "") for role in roles],
        style="signatures",
    )
    return {"intro": v.t("sign_off.intro", id=v.analysis.provenance.report_id), "table": table}


def sections(v: Voice, options: Report) -> list[Section]:
    """The summary always comes first, so that leaving sections out can't hide a finding."""
    built = {
        name: _BUILDERS[name](v)
        for name in dict.fromkeys(["summary", *(options.sections or _BUILDERS)])
    }
    if options.sign_off:
        built["sign_off"] = _sign_off(v, options.sign_off)
    present = {name: content for name, content in built.items() if content is not None}
    notes: dict[Any, str] = dict(options.notes)
    return [
        Section(
            name, number, content.get("title") or v.t(f"sections.{name}"), notes.get(name), content
        )
        for number, (name, content) in enumerate(present.items())
    ]


def parts_of(content: Any, kind: type) -> Iterator[Any]:
    """Every table, or every figure, in some sections."""
    if isinstance(content, kind):
        yield content
    elif isinstance(content, Section):
        yield from parts_of(content.content, kind)
    elif isinstance(content, dict | list):
        for item in content.values() if isinstance(content, dict) else content:
            yield from parts_of(item, kind)


def title_of(v: Voice, with_group: bool = True) -> str:
    title, group = v.analysis.title or v.t("report.title", response=v.outcome()), v.analysis.group
    if group and with_group:
        title = v.t(
            "report.group", title=title, column=group.label, value=group.value or v.t("index.blank")
        )
    return plain(title)


def byline(v: Voice) -> list[Markup]:
    t, analysis = v.t, v.analysis
    parts = [t("report.by", author=analysis.author)] if analysis.author else []
    parts += [safe(f"{name} = {value}") for name, value in analysis.params.items()]
    source = t("report.source", rows=t.rows(analysis.data.rows_used), file=v.source())
    return [*parts, v.date(analysis.provenance.created), source]


def first_page_lines(v: Voice, summary: Section) -> int:
    """Roughly how many lines the front matter and the summary fill."""
    page = summary.content
    texts = [v.analysis.purpose, summary.note, page["finding"], page["trust"], page["equation"]]
    texts += [*page["effects"], *page["cautions"]]
    lines = sum(
        1 + len(line.encode()) // 100
        for text in filter(None, texts)
        for line in str(text).splitlines()
    )
    lines += sum(1 + len(row.cells[2].text.encode()) // 80 for row in page["verdicts"].rows)
    return lines + 2 * (len(title_of(v).encode()) // 45)
