"""The summary as plain text, for a terminal or an email."""

from reportgen.document import numbers
from reportgen.document.appearance import Appearance
from reportgen.document.layout import byline, title_of
from reportgen.document.sections import summary
from reportgen.document.sections.findings import headline, notes
from reportgen.document.voice import Voice
from reportgen.document.words import clipped, plain
from reportgen.results.analysis import Analysis
from reportgen.settings.report import Report

_FORMULA_LETTERS = 100


def verdict_lines(analysis: Analysis) -> tuple[str, list[tuple[str, str, str]]]:
    """A heading, and each check's name, status and sentence. In English, like all of the log."""
    v, model = Voice(analysis, Appearance(Report()).words()), analysis.model
    formula = clipped(model.formula, _FORMULA_LETTERS)
    heading = (
        f"Selected {analysis.selected}: {formula}\n"
        f"R² {numbers.fixed(model.fit.r_squared, 4)} on {analysis.data.rows_used:,} "
        f"of {analysis.data.rows_read:,} rows"
    )
    return heading, [
        (
            name,
            found.status,
            plain(v.t.paragraph(headline(v, name), notes(v, found)))
            if found.status != "pass"
            else "",
        )
        for name, found in model.checks.items()
    ]


def summary_text(v: Voice) -> str:
    page = summary.build(v)
    verdicts = [
        f"{plain(r.cells[0].text)}: {plain(r.cells[1].text)}. {plain(r.cells[2].text)}"
        for r in page["verdicts"].rows
    ]
    blocks = [
        [title_of(v), " · ".join(map(plain, byline(v)))],
        [plain(page["finding"])],
        [f"- {plain(effect)}" for effect in page["effects"]],
        [plain(page["trust"])],
        [plain(page[key]) for key in ("model", "equation", "figures")],
        verdicts,
        [f"- {plain(caution)}" for caution in page["cautions"]],
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if any(lines)) + "\n"
