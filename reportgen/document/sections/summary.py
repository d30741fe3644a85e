"""The first page."""

from itertools import accumulate
from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.sections.cautions import cautions
from reportgen.document.sections.effects import effect_sentence
from reportgen.document.sections.findings import best_remedy, headline, notes, remedy_name, verdict
from reportgen.document.tables import Table, row
from reportgen.document.voice import Voice, sum_of
from reportgen.document.words import safe

BY_SEVERITY = ("linearity", "independence", "homoscedasticity", "collinearity", "normality")
_NAMED_PREDICTORS = 4
_EFFECTS = 4
_EQUATION_LETTERS = 220


def answer(v: Voice) -> tuple[Markup, list[Markup], Markup]:
    """What a manager reads: the finding, the main effects, and how far to trust them."""
    t, fit, analysis = v.t, v.model.fit, v.analysis
    names = [predictor.column for predictor in analysis.answers.predictors]
    many = len(names) > _NAMED_PREDICTORS
    facts = {
        "response": v.response(),
        "predictors": t("summary.many", count=len(names))
        if many
        else v.labels(names or v.model.predictors),
        "share": numbers.percent(fit.r_squared),
        "rows": t.rows(fit.n),
    }
    if fit.exact:
        return t("summary.exact", **facts), [], Markup()
    effects: list[Markup] = []
    if not fit.df_model:
        won = analysis.choice.rule not in ("only", "named")
        opening = [
            t("summary.no_predictors", **facts),
            t("summary.no_predictors_won") if won else None,
        ]
    elif (fit.r_squared or 0) < 0:
        opening = [t("summary.worse_than_mean", **facts)]
    elif fit.f_p_value is not None and not v.is_significant(fit.f_p_value):
        if not many:
            facts["predictors"] = v.labels(v.model.predictors, last="or")
        opening = [t("summary.unclear", p=numbers.p_text(fit.f_p_value), **facts)]
    else:
        opening = [
            t("summary.explains_many" if many else "summary.explains", count=len(names), **facts),
            _leader(v),
        ]
        effects = _main_effects(v)
    score = analysis.holdout.score if analysis.holdout else None
    if (missed := score.rmse if score else fit.loo_rmse) is not None:
        error = v.amount(numbers.number(missed, 3), v.model.response.original, difference=True)
        opening.append(
            t("summary.held_out", rows=t.rows(score.rows), error=error)
            if score
            else t("summary.error", error=error)
        )
    return t.paragraph(*opening), effects, _trust(v)


def _leader(v: Voice) -> Markup | None:
    predictors = v.analysis.answers.predictors
    if len(predictors) < 2 or not v.is_significant(predictors[0].p_value):
        return None
    return v.t("summary.leader", label=v.label(predictors[0].column))


def _main_effects(v: Voice) -> list[Markup]:
    clear = [p for p in v.analysis.answers.predictors if v.is_significant(p.p_value)]
    effects: list[Markup] = []
    for predictor in clear:
        own = predictor.effects
        if len(own) > 2:
            own = [max(own, key=lambda effect: abs(effect.estimate or 0))]
        if (
            any(v.is_significant(effect.p_value) for effect in own)
            and len(effects) + len(own) <= _EFFECTS
        ):
            effects += [effect_sentence(v, effect) for effect in own]
        elif effects:
            break
    return effects


def _trust(v: Voice) -> Markup:
    t, failed, warned = v.t, v.with_status("fail"), v.with_status("warn")
    association = t("summary.association") if v.model.fit.df_model else None
    if warned and not failed:
        return t.paragraph(
            t("summary.some_warn", count=t("summary.warnings", count=len(warned))), association
        )
    if not failed:
        passed = len(v.with_status("pass"))
        # With one predictor, collinearity is no gap in the checking.
        all_made = set(v.with_status("not_assessed")) <= {"collinearity"}
        return t.paragraph(
            t("summary.all_pass" if all_made else "summary.some_pass", count=passed), association
        )
    unmet = [
        name for name in BY_SEVERITY if name in failed and not v.model.checks[name].allowed_for
    ]
    return t.paragraph(
        t("summary.fails", count=len(failed), checks=v.checks(failed)),
        t(f"summary.consequence.{unmet[0] if unmet else 'allowed_for'}"),
        _advice(v, unmet[0]) if unmet else None,
        association,
    )


def _advice(v: Voice, check: str) -> Markup | None:
    t, tried = v.t, [remedy for remedy in v.model.remedies if remedy.check == check]
    if remedy := best_remedy(v, check):
        changed = v.labels((change.column for change in remedy.changes if change.kind != "size"), 3)
        return t.paragraph(
            t("summary.remedy", remedy=remedy_name(v, remedy)),
            changed and t("summary.remedy_changes", predictors=changed),
        )
    return (
        t("summary.no_remedy", checks=v.checks([check]))
        if tried and not any(r.clears for r in tried)
        else None
    )


def equation(v: Voice) -> Markup:
    kept = [c for c in v.model.coefficients if c.estimate]
    letters = accumulate(len(v.coefficient(c)) + len("+ 0.1234 × ") for c in kept)
    room = max(sum(total <= _EQUATION_LETTERS for total in letters), 2)
    shown = kept if len(kept) <= room + 1 else kept[:room]
    terms = [
        (
            c.estimate or 0,
            f"[{v.coefficient(c)}]"
            if any(p.level or p.degree for p in c.parts)
            else v.coefficient(c) * bool(c.parts),
        )
        for c in shown
    ]
    rest = (
        Markup(" + ") + v.t("summary.more_terms", count=len(kept) - len(shown))
        if len(shown) < len(kept)
        else ""
    )
    return Markup("{} = {}{}").format(safe(v.response()), sum_of(terms), rest)


def build(v: Voice) -> dict[str, Any]:
    t, fit, analysis = v.t, v.model.fit, v.analysis
    verdicts = [
        row(
            t(f"checks.{name}.name"),
            verdict(v, finding),
            t.paragraph(headline(v, name), notes(v, finding)),
        )
        for name, finding in v.model.checks.items()
    ]
    finding, effects, trust = answer(v)
    return {
        "finding": finding,
        "effects": effects,
        "trust": trust,
        "model": t(
            "summary.selected" if len(analysis.models) > 1 else "summary.only",
            name=v.t.model(analysis.selected),
        ),
        "equation": equation(v),
        "figures": t(
            "summary.figures",
            r_squared=numbers.fixed(fit.r_squared, 4),
            adjusted=numbers.fixed(fit.adj_r_squared, 4),
            sigma=numbers.number(fit.sigma),
        ),
        "verdicts": Table("verdicts", None, [], "lll", verdicts, style="verdicts"),
        "cautions": list(cautions(v)),
    }
