"""Putting the report together: its front matter, and the sections that the config asks for."""

from collections.abc import Callable

from reportgen.document.blocks import Document, PageBlocks, Section, present
from reportgen.document.sections import (
    assumptions,
    changes,
    comparison,
    data,
    methods,
    models,
    predictions,
    questions,
    sign_off,
    summary,
)
from reportgen.document.text import Text, multiline, plain, text_of
from reportgen.document.wording import Wording

# In their usual order.
SECTIONS: dict[str, Callable[[Wording], PageBlocks]] = {
    "summary": summary.blocks,
    "questions": questions.blocks,
    "data": data.blocks,
    "comparison": comparison.blocks,
    "models": models.blocks,
    "assumptions": assumptions.blocks,
    "predictions": predictions.blocks,
    "changes": changes.blocks,
    "methods": methods.blocks,
    "sign_off": sign_off.blocks,
}


def report_of(w: Wording) -> Document:
    """The summary always comes first, so that leaving sections out can't hide a finding."""
    wanted = SECTIONS if w.options.sections is None else w.options.sections
    return _document(w, ["summary", *wanted, "sign_off"])


def first_page_of(w: Wording) -> Document:
    return _document(w, ["summary"])


def _document(w: Wording, names: list[str]) -> Document:
    analysis = w.analysis
    built = {name: present(SECTIONS[name](w)) for name in dict.fromkeys(names)}
    notes = {str(name): multiline(note) for name, note in w.options.notes.items()}
    return Document(
        title=title_of(w),
        kind=w.t("report.kind"),
        byline=_byline(w),
        sections=[
            Section(name, number, _section_title(w, name), built[name], notes.get(name))
            for number, name in enumerate(filter(built.get, built))
        ],
        purpose=multiline(analysis.purpose or ""),
        author=analysis.author,
        created=analysis.provenance.created,
        report_id=plain(w.t("report.id", id=analysis.provenance.report_id)),
    )


def _section_title(w: Wording, name: str) -> Text:
    is_single = name == "models" and len(w.analysis.models) == 1
    return w.t("sections.model" if is_single else f"sections.{name}")


def continuing(key: str, title: str | Text) -> str:
    """The key of a sentence that goes on from a title. No colon can follow a question mark."""
    return key + "_after_mark" * plain(title).endswith(tuple("?!.:？！。："))


def title_of(w: Wording, with_group: bool = True) -> str:
    title, group = w.analysis.title or w.t("report.title", response=w.outcome()), w.analysis.group
    if group and with_group:
        value = group.value or w.t("index.blank")
        title = w.t(continuing("report.group", title), title=title, column=group.label, value=value)
    return plain(title)


def _byline(w: Wording) -> list[Text]:
    t, analysis = w.t, w.analysis
    parts = [t("report.by", author=analysis.author)] if analysis.author else []
    parts += [text_of(name, " = ", value) for name, value in analysis.params.items()]
    source = t("report.source", rows=t.rows(analysis.data.rows_used), file=w.source())
    return [*parts, w.date(analysis.provenance.created), source]
