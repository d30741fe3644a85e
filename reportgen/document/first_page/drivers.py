"""The drivers as a table: a natural step in each, what goes with it, and how much it matters."""

from collections.abc import Iterator

from reportgen.document import numbers
from reportgen.document.driver_charts import difference_title
from reportgen.document.first_page.chosen_effects import (
    clear_only_at_once,
    driver_name,
    has_only_a_joint_test,
    is_curve,
    main_effect,
    most_telling,
    overall_effects,
    turns_of,
)
from reportgen.document.first_page.context import split_of
from reportgen.document.sentences.bases import allowance
from reportgen.document.sentences.effects import moment, move_of
from reportgen.document.sentences.sizes import effect_size, response_of
from reportgen.document.tables import Cell, Row, Table, row
from reportgen.document.text import LINE_BREAK, Text, marked, text_of
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor

_ROWS = 7
_LETTERS = 40  # of a name, on one line
_MARK = "*"
_UNEVEN = "uneven"  # a curve that goes up and down, where no one stretch is worth quoting

Line = tuple[Text, Effect, bool | None]  # the change, its effect and whether that is clear


def _lines(w: Wording, predictor: Predictor, room: int) -> list[Line]:
    if shift := predictor.slope_shift:
        clarity = w.conclusions.predictors[predictor.column].sides_are_clear
        sides = zip(("before", "after"), (shift.before, shift.after), clarity, strict=True)
        return [
            (
                w.t(
                    f"brief.drivers.{side}",
                    change=move_of(w, e, "brief.change"),
                    time=moment(w, shift.time),
                ),
                e,
                clear,
            )
            for side, own, clear in sides
            for e in own[:1]
        ]
    judged = overall_effects(w, predictor)
    if has_only_a_joint_test(w, predictor):
        bare = judged[0][0].model_copy(update={"conf_low": None, "conf_high": None})
        return [(w.t("brief.drivers.levels"), bare, False)]
    if at_once := clear_only_at_once(w, predictor):
        return [
            (w.t(f"brief.drivers.{e.horizon}", change=move_of(w, e, "brief.change")), e, clear)
            for e, clear in (at_once[0], judged[0])
        ]
    if is_curve(judged) and len(turns_of(judged)) > 1:
        uneven = {"kind": _UNEVEN, "conf_low": None, "conf_high": None, "ratio": None}
        return [(w.t("brief.drivers.usual_values"), judged[0][0].model_copy(update=uneven), None)]
    is_cut = is_curve(judged) and len(judged) > room and predictor.claim in ("rises", "falls")
    # One stretch of a curve that turns would mislead.
    if not (predictor.claim == "varies" and is_curve(judged)):
        judged = most_telling(judged, 1 if predictor.claim == "unclear" else room)
    lines = [(move_of(w, effect, "brief.change"), effect, clear) for effect, clear in judged]
    if is_cut:
        return [(w.t("brief.drivers.stretch", change=c), e, clear) for c, e, clear in lines]
    return lines


def _ratio(effect: Effect, is_clear: bool | None) -> Cell:
    value = effect.ratio.estimate if effect.ratio else None
    digits = 3 + (abs((value or 0) - 1) < 0.01)
    return Cell(
        Text() if is_clear is False or value is None else text_of(numbers.number(value, digits)),
        value,
    )


def _rows(
    w: Wording, predictor: Predictor, lines: list[Line], strongest: float, words: str
) -> Iterator[Row]:
    t, name = w.t, predictor.column
    is_clear, is_lead = predictor.claim != "unclear", name in w.conclusions.brief.leads
    is_in_answer, main = w.conclusions.brief.leads == [name], main_effect(w, predictor)
    barred = next((place for place, line in enumerate(lines) if line[2] is not False), 0)
    for place, (change, effect, effect_is_clear) in enumerate(lines):
        size = effect_size(w, effect, response_of(w, predictor))
        if main and effect is main[0] and not is_in_answer and (split := split_of(w, predictor)):
            by = t("brief.drivers.split", partner=split[0], parts=split[1])
            change = text_of(change, LINE_BREAK, marked("small", by))
        label = text_of(driver_name(w, name), _MARK * bool(predictor.basis))
        value = Cell(
            size.figure(True) if size.unit.words == words else size.signed,
            effect.estimate,
            "strong",
        )
        if effect_is_clear is False:
            value = Cell(t("brief.drivers.unclear"), effect.estimate, "faint")
        elif effect.kind == _UNEVEN:
            value = Cell(t("brief.drivers.uneven"))
        is_bare = effect_is_clear is False and size.unit.words != words
        weight = (predictor.sway or 0) / strongest if is_clear and place == barred else None
        yield row(
            "" if place else marked("strong", label) if is_lead else label,
            change,
            value,
            Cell(
                size.full_span(True) if is_bare else size.span(True),
                ends=(effect.conf_low, effect.conf_high),
            ),
            *[_ratio(effect, effect_is_clear)] * w.model.has_link,
            Cell(Text(), weight, "bar"),
            style="first" * (not place),
        )


def drivers_table(w: Wording) -> Table | None:
    t, brief = w.t, w.conclusions.brief
    every = list(filter(None, map(w.predictors.get, brief.drivers)))
    if w.model.fit.exact or brief.voiding_caution is not None:
        return None
    strongest = max((p.sway or 0 for p in every if p.claim != "unclear"), default=0) or 1
    units = {effect_size(w, e, response_of(w, p)).unit.words for p in every for e in p.effects}
    words = units.pop() if len(units) == 1 else ""  # said once, in the header
    rows, shown = list[Row](), list[Predictor]()
    for place, predictor in enumerate(every):
        waiting = len(every) - place - 1
        lines = _lines(w, predictor, max(_ROWS - len(rows) - waiting, 1 if rows else 3))
        if lines and sum(1 + len(r.cells[0].text) // _LETTERS for r in rows) < _ROWS:
            rows += _rows(w, predictor, lines, strongest, words)
            shown.append(predictor)
    rest = [p for p in every if p not in shown]
    others = {
        kind: w.briefly(
            [w.label(p.column) for p in rest if (p.claim == "unclear") == (kind == "unclear")], 5
        )
        for kind in ("clear", "unclear")
    }
    allowances = dict.fromkeys(allowance(w, p.basis) for p in shown if p.basis)
    widened = [p.column for p in shown if p.basis and p.basis.tries and p.basis.reason != "search"]
    has_bars = len(shown) > 1 and any(r.cells[-1].value for r in rows)
    note = t.sentences(
        t("brief.drivers.sturdier", allowances=t.listed(list(allowances), 3))
        if allowances
        else None,
        t("brief.drivers.widened", labels=w.labels(widened, 3)) if widened else None,
        *(t(f"brief.drivers.others_{kind}", labels=text) for kind, text in others.items() if text),
        *(
            t("brief.exclusive", labels=w.labels(own))
            for own in w.analysis.answers.exclusive_flags[:2]
            if not set(own) & set(brief.leads)
        ),
        t("brief.drivers.weight_means") if has_bars else None,
    )
    headers = [
        t("brief.drivers.driver"),
        t("brief.drivers.change"),
        difference_title(w, w.model.response, Unit(words=words)),
        t("brief.drivers.interval", level=w.confidence),
        *[t.optional("models.coefficients.ratio")] * w.model.has_link,
        t("brief.drivers.weight"),
    ]
    columns = len(headers) - (not has_bars)
    rows = [Row(r.cells[:columns], r.style) for r in rows]
    table = Table(
        "drivers",
        None,
        headers[:columns],
        f"llrr{'r' * w.model.has_link}l"[:columns],
        rows,
        note,
        style="drivers",
    )
    return table if rows else None
