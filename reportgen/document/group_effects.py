"""One predictor across a run's groups, in words, as cells and as a chart."""

from collections.abc import Sequence

from reportgen.document import numbers
from reportgen.document.driver_charts import difference_title, intervals_panel
from reportgen.document.first_page.statements import statement
from reportgen.document.sentences.effects import move_of, mover, subject_of
from reportgen.document.sentences.sizes import Size, effect_size
from reportgen.document.tables import Cell
from reportgen.document.text import LINE_BREAK, Text, marked, plain, text_of
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart
from reportgen.results.answers import Effect
from reportgen.results.groups import Contrast, GroupEffect

NAMED_GROUPS = 60


def _ranked(contrast: Contrast) -> list[GroupEffect]:
    return list(filter(None, (contrast.effects[place] for place in contrast.ranking)))


def _size(w: Wording, one: GroupEffect) -> Size:
    return effect_size(w, one.effect, one.response)


def _name(w: Wording, effect: Effect) -> str:
    return w.term(effect.term) if effect.term else w.label(effect.column)


def _left_out(w: Wording, contrast: Contrast, names: Sequence[Text]) -> Text:
    """The groups that aren't compared, and why."""
    groups: dict[str, list[Text]] = {}
    for place in sorted(set(range(len(names))) - set(contrast.ranking)):
        groups.setdefault("unlike" if contrast.effects[place] else "absent", []).append(
            names[place]
        )
    label = w.label(contrast.column)
    return w.t.sentences(
        *(
            w.t(f"index.left_out.{why}", groups=w.t.listed(own), count=len(own), label=label)
            for why, own in groups.items()
        )
    )


def contrast_sentences(w: Wording, contrast: Contrast, names: Sequence[Text]) -> Text:
    """`w` may be any group's: only its labels and units are used."""
    t, ranked = w.t, _ranked(contrast)
    first, last = ranked[0], ranked[-1]
    slots = {
        "label": _name(w, first.effect),
        "response": subject_of(w, first.response),
        "count": len(ranked),
        "p": numbers.p_text(contrast.p_value),
    }
    clear = t("index.clear_in", count=sum(one.is_clear for one in ranked), total=len(ranked))
    left_out = _left_out(w, contrast, names)
    if pooled := contrast.pooled:
        return t.sentences(
            None if contrast.pooled_is_clear else t("brief.unclear", **slots),
            statement(w, [(pooled, contrast.pooled_is_clear)], first.response),
            t("index.alike_some" if left_out else "index.alike", **slots),
            left_out,
        )
    if not contrast.differ:
        return t.sentences(t("index.incomparable", **slots))
    ends = [
        marked("strong", _size(w, one).signed) if one.is_clear else t("index.no_clear")
        for one in (first, last)
    ]
    span = t(
        "index.range",
        change=move_of(w, first.effect, "brief.change"),
        first=ends[0],
        first_group=names[contrast.ranking[0]],
        last=ends[1],
        last_group=names[contrast.ranking[-1]],
        **slots | {"label": mover(w, first.effect)},
    )
    has_span = first.is_clear or last.is_clear
    return t.sentences(t("index.differ", **slots), span if has_span else None, clear, left_out)


def contrast_header(w: Wording, contrast: Contrast) -> Text:
    effect = _ranked(contrast)[0].effect
    change = move_of(w, effect, "brief.change")
    return text_of(_name(w, effect), LINE_BREAK, marked("small", change))


def contrast_cell(w: Wording, contrast: Contrast, place: int) -> Cell:
    t, one = w.t, contrast.effects[place]
    if one is None:
        return Cell(t("index.not_in_model"), style="faint")
    size = _size(w, one)
    notes = [
        size.span(is_signed=True) if one.is_clear else size.full_span(is_signed=True),
        None if place in contrast.ranking else move_of(w, one.effect, "brief.change"),
        t("index.unheld") if not one.is_clear and (size.low or 0) * (size.high or 0) > 0 else None,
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
        heading=plain(text_of(_name(w, ranked[0].effect), " ", change)),
    )
    alt = plain(w.t("index.alt", term=w.label(contrast.column)))
    return Chart([panel], alt, (3.6, 0.85 + 0.17 * min(max(len(ranked), 5), NAMED_GROUPS)))
