"""The first page."""

from itertools import accumulate

from reportgen.document import numbers
from reportgen.document.blocks import (
    Bullets,
    Container,
    Heading,
    PageBlocks,
    Paragraph,
)
from reportgen.document.sentences.cautions import caution_sentence
from reportgen.document.sentences.effects import effect_sentence
from reportgen.document.sentences.findings import (
    headline,
    notes,
    verdict_of,
)
from reportgen.document.sentences.remedies import best_remedy, remedy_name
from reportgen.document.sentences.terms import absorbed_slots
from reportgen.document.tables import Table, row
from reportgen.document.text import (
    Text,
    text_of,
)
from reportgen.document.wording import Wording, sum_of

_NAMED_PREDICTORS = 4
_EFFECTS = 4
_EQUATION_LETTERS = 220


def _answer(w: Wording) -> tuple[Text, list[Text], Text]:
    """What a manager reads: the finding, the main effects, and how far to trust them."""
    t, fit, analysis = w.t, w.model.fit, w.analysis
    names = [predictor.column for predictor in analysis.answers.predictors]
    many = len(names) > _NAMED_PREDICTORS
    facts: dict[str, object] = {
        "response": w.explained(),
        "predictors": t("summary.many", count=len(names))
        if many
        else w.labels(names or w.model.predictors),
        "share": numbers.percent(fit.r_squared),
        "rows": t.rows(fit.n),
    }
    relationship = w.conclusions.relationship
    if relationship == "exact":
        return t("summary.exact", **facts), [], Text()
    effects: list[Text] = []
    opening: list[Text | None]
    if w.model.absorbed:
        opening = [_within_levels(w, facts, len(names))]
        effects = _main_effects(w) if relationship not in ("none", "unclear") else []
    elif relationship == "none":
        won = analysis.choice.rule not in ("only", "named")
        opening = [
            t("summary.no_predictors", **facts),
            t("summary.no_predictors_won") if won else None,
        ]
    elif w.conclusions.is_worse_than_mean:
        opening = [t("summary.worse_than_mean", **facts)]
    elif relationship == "unclear":
        if not many:
            facts["predictors"] = w.labels(w.model.predictors, last="or")
        opening = [t("summary.unclear", p=numbers.p_text(fit.f_p_value), **facts)]
    else:
        opening = [
            t("summary.explains_many" if many else "summary.explains", count=len(names), **facts),
            _leader(w),
        ]
        effects = _main_effects(w)
    score = analysis.holdout.score if analysis.holdout else None
    if (missed := score.rmse if score else fit.loo_rmse) is not None:
        error = w.amount(numbers.number(missed, 3), w.model.response.original, difference=True)
        opening.append(
            t("summary.held_out", rows=t.rows(score.rows), error=error)
            if score
            else t("summary.error", error=error)
        )
    return t.sentences(*opening), effects, _trust(w)


def _within_levels(w: Wording, facts: dict[str, object], predictors: int) -> Text:
    explains = "explains_one" if predictors == 1 else "explains"
    key = {"none": "alone", "unclear": "unclear"}.get(w.conclusions.relationship, explains)
    p = numbers.p_text(w.model.fit.f_p_value)
    return w.t(f"absorbed.{key}", p=p, **facts | absorbed_slots(w))


def _leader(w: Wording) -> Text | None:
    predictors = w.analysis.answers.predictors
    if len(predictors) < 2 or not w.conclusions.predictors[predictors[0].column].is_clear:
        return None
    return w.t("summary.leader", label=w.label(predictors[0].column))


def _main_effects(w: Wording) -> list[Text]:
    effects: list[Text] = []
    for predictor in w.analysis.answers.predictors:
        found = w.conclusions.predictors[predictor.column]
        if not found.is_clear:
            continue
        own = list(zip(predictor.effects, found.effects_are_clear, strict=True))
        averaged = [pair for pair in own if not pair[0].given]
        if len(own) > 2 and any(is_clear for _, is_clear in averaged):
            own = averaged
        if len(own) > 2:
            own = [max(own, key=lambda pair: abs(pair[0].estimate or 0))]
        if any(is_clear for _, is_clear in own) and len(effects) + len(own) <= _EFFECTS:
            effects += [effect_sentence(w, *pair) for pair in own]
        elif effects:
            break
    return effects


def _trust(w: Wording) -> Text:
    t, failed, warned = w.t, w.with_status("fail"), w.with_status("warn")
    association = t("summary.association") if w.model.fit.df_model else None
    if warned and not failed:
        return t.sentences(
            t("summary.some_warn", count=t("summary.warnings", count=len(warned))), association
        )
    if not failed:
        key = "summary.all_pass" if w.conclusions.checks_are_complete else "summary.some_pass"
        passed = t(key, count=len(w.with_status("pass")), checks=len(w.model.checks))
        return t.sentences(passed, association)
    gravest = w.conclusions.gravest_failure
    return t.sentences(
        t("summary.fails", count=len(failed), checks=w.checks(failed)),
        t(f"summary.consequence.{gravest or 'allowed_for'}"),
        _advice(w, gravest) if gravest else None,
        association,
    )


def _advice(w: Wording, check: str) -> Text | None:
    t, tried = w.t, [remedy for remedy in w.model.remedies if remedy.check == check]
    if remedy := best_remedy(w, check):
        changed = w.labels((change.column for change in remedy.changes if change.kind != "size"), 3)
        return t.sentences(
            t("summary.remedy", remedy=remedy_name(w, remedy)),
            changed and t("summary.remedy_changes", predictors=changed),
        )
    return (
        t("summary.no_remedy", checks=w.checks([check]))
        if tried and not any(r.clears for r in tried)
        else None
    )


def _equation(w: Wording) -> Text:
    kept = [c for c in w.model.coefficients if c.estimate]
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
    return text_of(w.response(), " = ", sum_of(terms), rest)


def _model(w: Wording) -> Container:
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


def _verdicts(w: Wording) -> Table:
    rows = [
        row(
            w.t(f"checks.{name}.name"),
            verdict_of(w, finding),
            w.t.sentences(headline(w, name), notes(w, finding)),
        )
        for name, finding in w.model.checks.items()
    ]
    return Table("verdicts", None, [], "lll", rows, style="verdicts")


def blocks(w: Wording) -> PageBlocks:
    finding, effects, trust = _answer(w)
    yield Paragraph(finding, "lead")
    yield Bullets(effects, "lead")
    yield Paragraph(trust, "lead")
    yield _model(w)
    yield Heading(w.t("summary.verdicts", checks=len(w.model.checks)))
    yield _verdicts(w)
    if cautions := w.analysis.cautions:
        yield Heading(w.t("summary.cautions"))
        yield Bullets([caution_sentence(w, caution) for caution in cautions])
