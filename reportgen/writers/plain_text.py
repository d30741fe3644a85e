"""A document as plain text, for a terminal, an email or a spreadsheet's first sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from reportgen.document.appearance import Appearance
from reportgen.document.assembly import first_page_of
from reportgen.document.blocks import (
    Bullets,
    Container,
    Document,
    Figure,
    Heading,
    Listing,
    PageBlock,
    Paragraph,
    Tiles,
)
from reportgen.document.first_page.answer import answer
from reportgen.document.index import Across, Entry, answers_across
from reportgen.document.sentences.findings import headline, notes
from reportgen.document.tables import Row, Table
from reportgen.document.text import clipped, plain, with_names_isolated
from reportgen.document.wording import Wording
from reportgen.results.analysis import Analysis
from reportgen.settings.report import Report

_FORMULA_LETTERS = 100
_BYTES_IN_LINE, _ROOMY_LINES = 105, 34


def _row(row: Row) -> str:
    first, *rest = (plain(cell.text) for cell in row.cells)
    return " · ".join(filter(None, [first or "…", *rest]))


def _lines(block: PageBlock) -> list[str]:
    match block:
        case Heading(text) | Paragraph(text):
            return [plain(text)]
        case Bullets(items):
            return [f"- {plain(item)}" for item in items]
        case Listing(lines):
            return lines.splitlines()
        case Table():
            headers = " · ".join(map(plain, block.headers))
            above = [plain(block.caption or ""), headers]
            lines_below = [*map(_row, block.shown), plain(block.note or "")]
            return list(filter(None, [*above, *lines_below])) if block.on_page else []
        case Tiles(_, items):
            return [
                ", ".join(filter(None, [f"{plain(i.label)}: {plain(i.value)}", plain(i.note)]))
                for i in items
            ]
        case Figure():
            return []
        case Container(_, blocks):
            return [line for inner in blocks for line in _lines(inner)]


def text_of_blocks(blocks: Iterable[PageBlock]) -> str:
    """A blank line parts them, except after a heading."""
    return "".join(
        "\n".join(lines) + ("\n" if isinstance(block, Heading) else "\n\n")
        for block in blocks
        if (lines := _lines(block))
    ).rstrip()


def is_front_long(document: Document) -> bool:
    """Whether it may not fit on a page, by roughly how many lines of text it has."""
    first = document.sections[0]
    texts = [document.title * 2, document.purpose, first.note, text_of_blocks(first.blocks)]
    # The answer is set large, and a second line in a table's cell has become part of the first.
    texts += [b.text for b in first.blocks if isinstance(b, Paragraph) and b.style == "answer"]
    rows = [row for block in first.blocks if isinstance(block, Table) for row in block.shown]
    texts += ["…" for row in rows if any("\n" in str(cell.text) for cell in row.cells)]
    lines = [line for text in texts if text for line in str(text).splitlines() if line]
    return sum(1 + len(line.encode()) // _BYTES_IN_LINE for line in lines) > _ROOMY_LINES


def summary_text(w: Wording) -> str:
    document = first_page_of(w)
    byline = " · ".join(map(plain, document.byline))
    return f"{document.title}\n{byline}\n\n{text_of_blocks(document.sections[0].blocks)}\n"


class VerdictLine(NamedTuple):
    check: str
    status: str
    tone: str
    sentence: str


def verdict_lines(analysis: Analysis) -> tuple[str, list[VerdictLine]]:
    """The model and the answer, then each check. In English, like all of the log."""
    w, model = Wording(analysis, Appearance(Report())), analysis.model
    formula = with_names_isolated(clipped(model.formula, _FORMULA_LETTERS))
    said, following = answer(w)
    heading = (
        f"Selected {analysis.selected}: {formula}\n"
        f"{plain(w.t('summary.fit', value=model.fit.r_squared))} on {analysis.data.rows_used:,} "
        f"of {analysis.data.rows_read:,} rows\n"
        f"{plain(w.t.sentences(said, *following))}"
    )
    return heading, [
        VerdictLine(
            name,
            found.status,
            w.conclusions.brief.tones[name],
            ""
            if found.status == "pass"
            else plain(w.t.sentences(headline(w, name), notes(w, name))),
        )
        for name, found in model.checks.items()
    ]


def group_answers(entries: Sequence[Entry], across: Across | None) -> list[str]:
    if across is None:
        return []
    english = replace(across, wording=Wording(across.wording.analysis, Appearance(Report())))
    written = [entry for entry in entries if not entry.failure]
    return list(map(plain, answers_across(written, english, english.wording.t)))
