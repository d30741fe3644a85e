"""The selected model, written out."""

from itertools import accumulate

from reportgen.document import numbers
from reportgen.document.blocks import Container, Paragraph
from reportgen.document.text import Text, text_of
from reportgen.document.wording import Wording, sum_of

_EQUATION_LETTERS = 220


def _equation(w: Wording) -> Text:
    kept = [c for c in w.coefficients(w.model) if c.estimate]
    letters = accumulate(len(w.coefficient(c)) + len("+ 0.1234 × ") for c in kept)
    room = max(sum(total <= _EQUATION_LETTERS for total in letters), 2)
    shown = kept if len(kept) <= room + 1 else kept[:room]
    terms = [
        (
            c.estimate or 0,
            f"[{w.coefficient(c)}]"
            if any(p.level or p.degree for p in c.parts)
            else w.coefficient(c) * bool(c.parts),
        )
        for c in shown
    ]
    terms += [(1, w.term(code)) for code in w.model.offsets]
    terms += [(1, str(w.t("absorbed.term", label=w.term(a.term)))) for a in w.model.absorbed]
    more = len(kept) - len(shown)
    rest = text_of(" + ", w.t("summary.more_terms", count=more)) if more else ""
    response = w.model.response
    left = (
        w.event("summary.left_side", response)
        if w.model.has_link and response.event
        else w.t("summary.fitted", response=w.response())
    )
    return text_of(left, " = ", sum_of(terms), rest)


def model_panel(w: Wording) -> Container:
    t, fit, analysis = w.t, w.model.fit, w.analysis
    key = "summary.selected" if len(analysis.models) > 1 else "summary.only"
    measures = t(
        "summary.figures",
        r_squared=numbers.fixed(fit.r_squared, 4),
        adjusted=numbers.fixed(fit.adj_r_squared, 4),
        sigma=numbers.number(fit.sigma),
    )
    return Container(
        "panel",
        [
            Paragraph(t(key, name=t.model(analysis.selected)), "label"),
            Paragraph(_equation(w), "equation"),
            Paragraph(measures, "aside"),
        ],
    )
