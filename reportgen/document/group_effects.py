"""One predictor across a run's groups, in words, as cells and as a chart."""

from collections.abc import Sequence

from reportgen.document import numbers
from reportgen.document.driver_charts import difference_title, intervals_panel
from reportgen.document.first_page.statements import statement
from reportgen.document.sentences.effects import move_of, subject_of
from reportgen.document.sentences.sizes import Size, effect_size
from reportgen.document.tables import Cell
from reportgen.document.text import LINE_BREAK, Text, marked, plain, text_of
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart
from reportgen.results.groups import Contrast, GroupEffect

NAMED_GROUPS = 60


def _ranked(contrast: Contrast) -> list[GroupEffect]:
    return list(filter(None, (contrast.effects[place] for place in contrast.ranking)))


def _size(w: Wording, one: GroupEffect) -> Size:
    return effect_size(w, one.effect, one.response)


def contrast_sentences(w: Wording, contrast: Contrast, names: Sequence[Text]) -> Text:
    """`w` may be any group's: only its labels and units are used."""
    t, ranked = w.t, _ranked(contrast)
    first, last = ranked[0], ranked[-1]
    slots = {
        "label": w.label(contrast.column),
        "response": subject_of(w, first.response),
        "count": len(ranked),
        "p": numbers.p_text(contrast.p_value),
    }
    clear = t("index.clear_in", count=sum(one.is_clear for one in ranked), total=len(ranked))
    if pooled := contrast.pooled:
        return t.sentences(
            None if contrast.pooled_is_clear else t("brief.unclear", **slots),
            statement(w, [(pooled, contrast.pooled_is_clear)], first.response),
            t("index.alike", **slots),
        )
    if not contrast.differ:
        return t.sentences(t("index.incomparable", **slots))
    return t.sentences(
        t("index.differ", **slots),
        t(
            "index.range",
            change=move_of(w, first.effect, "brief.change"),
            first=_size(w, first).signed,
            first_group=names[contrast.ranking[0]],
            last=_size(w, last).signed,
            last_group=names[contrast.ranking[-1]],
            **slots,
        ),
        clear,
    )


def contrast_header(w: Wording, contrast: Contrast) -> Text:
    change = move_of(w, _ranked(contrast)[0].effect, "brief.change")
    return text_of(w.label(contrast.column), LINE_BREAK, marked("small", change))


def contrast_cell(w: Wording, contrast: Contrast, place: int) -> Cell:
    t, one = w.t, contrast.effects[place]
    if one is None:
        return Cell(t("index.not_in_model"), style="faint")
    size = _size(w, one)
    notes = [
        size.span(is_signed=True),
        None if place in contrast.ranking else move_of(w, one.effect, "brief.change"),
        t("index.shifted") if one.has_shifted else None,
    ]
    value = marked("strong", size.signed) if one.is_clear else t("brief.drivers.unclear")
    lines = [part for note in notes if note for part in (LINE_BREAK, marked("small", note))]
    return Cell(text_of(value, *lines), one.effect.estimate, "" if one.is_clear else "faint")


def contrast_chart(w: Wording, contrast: Contrast, names: Sequence[Text]) -> Chart | None:
    ranked = _ranked(contrast)
    if len(ranked) < 2:
        return None
    sizes = [_size(w, one) for one in ranked]
    unit, change = sizes[0].unit, move_of(w, ranked[0].effect, "brief.change")
    panel = intervals_panel(
        [plain(names[place]) for place in contrast.ranking],
        [[v and v * unit.times for v in (s.estimate, s.low, s.high)] for s in sizes],
        difference_title(w, ranked[0].response, unit),
        heading=plain(text_of(w.label(contrast.column), " ", change)),
    )
    alt = plain(w.t("index.alt", term=w.label(contrast.column)))
    return Chart([panel], alt, (3.6, 0.85 + 0.17 * min(max(len(ranked), 5), NAMED_GROUPS)))
