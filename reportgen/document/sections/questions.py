"""The seven questions."""

from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.numbers import fixed, number, p_text, percent
from reportgen.document.sections.effects import effect_sentences
from reportgen.document.sections.findings import best_remedy, headline, remedy_name
from reportgen.document.tables import Table, decimals, numeric, p_value, row
from reportgen.document.voice import Voice
from reportgen.results.answers import Interaction, LeftOut
from reportgen.results.models import FitSummary

_SIZEABLE = 0.2
_DECISIVE = 0.001
_NAMED_TERMS = 3
_EFFECTS = 8
_TABLE_ROWS = 15


def f_test(v: Voice, fit: FitSummary) -> Markup:
    return v.t(
        "questions.relationship.test",
        df=fit.df_model,
        df_residual=str(fit.df_inference),
        statistic=number(fit.f_statistic),
        p=p_text(fit.f_p_value),
    )


def _relationship(v: Voice) -> Markup:
    t, fit, names = v.t, v.model.fit, v.model.predictors
    if fit.exact or not fit.df_model or fit.f_p_value is None:
        kind = "exact" if fit.exact else "untested" if fit.df_model else "none"
        if clear := [
            p.column for p in v.analysis.answers.predictors if v.is_significant(p.p_value)
        ]:
            kind, names = "partly_tested", clear
    elif not v.is_significant(fit.f_p_value):
        kind = "unclear"
    else:
        kind = ("clear" if fit.f_p_value < _DECISIVE else "modest") + "_one" * (len(names) == 1)
    said = [
        t(
            f"questions.relationship.{kind}",
            response=v.response(),
            predictor=v.labels(names),
            test=f_test(v, fit),
        )
    ]
    if not fit.centred and fit.f_p_value is not None:
        said.append(t("questions.relationship.against_zero"))
    every = {name for model in v.analysis.models.values() for name in model.predictors}
    for name, model in v.analysis.models.items():
        if (
            set(model.predictors) == every != set(v.model.predictors)
            and model.fit.f_p_value is not None
        ):
            said.append(
                t(
                    "questions.relationship.fullest",
                    model=v.t.model(name),
                    test=f_test(v, model.fit),
                )
            )
            break
    return t.paragraph(*said)


def _strength(v: Voice) -> Markup:
    t, fit, accuracy = v.t, v.model.fit, v.analysis.answers.accuracy
    if fit.exact:
        return t("questions.strength.exact")
    code = v.model.response.code
    error = (
        "error_weighted"
        if v.analysis.role("weights")
        else "error_relative"
        if (accuracy.relative_error or 0) >= 0.001
        else "error"
    )
    return t.paragraph(
        t(
            f"questions.strength.{'negative' if (fit.r_squared or 0) < 0 else 'share'}",
            share=percent(fit.r_squared),
            response=v.response(),
            r_squared=fixed(fit.r_squared, 4),
            adjusted=fixed(fit.adj_r_squared, 4),
        ),
        t(
            f"questions.strength.{error}",
            sigma=v.amount(number(fit.sigma), code, difference=True),
            relative=percent(
                accuracy.relative_error, 0 if (accuracy.relative_error or 0) > 0.095 else 1
            ),
            mean=v.amount(number(accuracy.mean_response), code),
        ),
    )


def _left_out(v: Voice, entry: LeftOut) -> Markup:
    kind = (
        "_clear"
        if v.is_significant(entry.p_value)
        else "_alone"
        if v.is_significant(entry.p_alone)
        else ""
    )
    return v.t(
        f"questions.contribution.left_out{kind}",
        label=v.label(entry.column),
        model=v.t.model(entry.model),
        p=p_text(entry.p_value),
        r=fixed(entry.correlation),
        p_alone=p_text(entry.p_alone),
    )


def _contribution(v: Voice) -> Markup:
    t, answers, fit = v.t, v.analysis.answers, v.model.fit
    terms, key = answers.contributions, "questions.contribution"
    unclear = [
        p.column
        for p in answers.predictors
        if p.p_value is not None and not v.is_significant(p.p_value)
    ]
    if not terms:
        said = [t(f"{key}.none")]
    elif len(terms) == 1:
        said = [t(f"{key}.single", label=v.term(terms[0].term))]
        if terms[0].standardised is not None and not any(
            p.level for p in v.model.coefficients[-1].parts
        ):
            said.append(
                t(f"{key}.standardised", value=fixed(terms[0].standardised), response=v.response())
            )
    else:
        named = terms if len(terms) <= _NAMED_TERMS + 1 else terms[:_NAMED_TERMS]
        items = [t(f"{key}.item", label=v.term(c.term), share=percent(c.share)) for c in named]
        items += [t(f"{key}.rest", count=len(terms) - len(named))] * (len(named) < len(terms))
        total = percent(fit.r_squared if fit.centred else fit.r_squared_uncentred)
        by_chance = fit.f_p_value is not None and not v.is_significant(fit.f_p_value)
        said = [
            t(
                f"{key}.{'none_clear' if by_chance else 'ranked'}",
                total=total,
                first=items[0],
                items=t.listed(items),
            )
        ]
        if unclear and not by_chance:
            said.append(t(f"{key}.unclear", labels=v.labels(unclear, last="or")))
    left_out = [entry for entry in answers.left_out if entry.p_value is not None]
    if len(left_out) > 2:
        clear = v.labels(entry.column for entry in left_out if v.is_significant(entry.p_value))
        kind = "left_out_some" if clear else "left_out_many"
        said.append(t(f"{key}.{kind}", labels=v.labels(e.column for e in left_out), clear=clear))
    else:
        said += [_left_out(v, entry) for entry in left_out]
    return t.paragraph(*said)


def _precision(v: Voice) -> tuple[Markup, list[Markup]]:
    t, predictors = v.t, v.analysis.answers.predictors
    if v.model.fit.exact:
        return t("questions.precision.exact"), []
    sentences: list[Markup] = []
    described = 0
    for predictor in predictors:
        own = effect_sentences(v, predictor)
        if sentences and len(sentences) + len(own) > _EFFECTS:
            break
        sentences += own
        described += bool(predictor.effects)
    if not sentences:
        return t(f"questions.precision.{'table' if v.model.fit.df_model else 'none'}"), []
    combined = any(
        len({name for part in c.parts for name in part.columns}) > 1 for c in v.model.coefficients
    )
    held = (
        t("effects.held_typical" if combined else "effects.held") if len(predictors) > 1 else None
    )
    return t.paragraph(
        held, t("questions.precision.more") if described < len(predictors) else None
    ), sentences


def _accuracy(v: Voice) -> Markup:
    t, model, found = v.t, v.model, v.analysis.answers.accuracy
    if model.fit.exact:
        return t("questions.accuracy.exact")
    code, said = model.response.original, []
    ends = {
        name: getattr(found, name) for name in ("conf_low", "conf_high", "pred_low", "pred_high")
    }
    if None not in ends.values():
        digits = numbers.digits_apart(found.conf_low, found.conf_high)
        kind = "typical" if model.response.scale in ("original", "linear") else "typical_median"
        shown = {name: number(value, digits) for name, value in ends.items()}
        said.append(
            t(
                f"questions.accuracy.{kind}",
                fit=v.amount(number(found.typical, digits), code),
                level=v.level,
                **shown,
            )
        )
        if doubts := [name for name in v.with_status("fail") if name != "collinearity"]:
            said.append(t("questions.accuracy.doubt", checks=v.checks(doubts), count=len(doubts)))
    if model.fit.loo_rmse is not None:
        said.append(
            t("questions.accuracy.left_out", error=v.amount(number(model.fit.loo_rmse), code, True))
        )
    if score := v.analysis.holdout and v.analysis.holdout.score:
        error = v.amount(number(score.rmse), code, True)
        said.append(
            t(
                "questions.accuracy.holdout",
                rows=t.rows(score.rows),
                error=error,
                coverage=percent(score.coverage, 0),
            )
        )
    return t.paragraph(*said)


def _linear(v: Voice) -> Markup:
    t, model, key = v.t, v.model, "questions.linear"
    finding = model.checks["linearity"]
    if model.fit.exact:
        return t(f"{key}.exact")
    if finding.status == "not_assessed":
        return headline(v, "linearity")
    bent = [
        test.term for test in model.terms if v.is_significant(test.p_value) and v.is_bent(test.term)
    ]
    terms = t.listed([v.term(term) for term in bent], 3)
    if finding.status == "pass":
        transformed = model.response.scale not in ("original", "linear")
        kind = "pass_shaped" if bent else "pass_transformed" if transformed else "pass"
        if (finding.size or 0) > max(4 * (finding.limit or 0), _SIZEABLE):
            kind = "unproven"
        size = t(f"{key}.size", share=percent(finding.size or 1e-9))
        return t(f"{key}.{kind}", terms=terms, response=v.response(), size=size)
    remedy = best_remedy(v, "linearity")
    return t.paragraph(
        t(f"{key}.{finding.status}{'_shaped' if bent else ''}", terms=terms),
        headline(v, "linearity"),
        t(f"{key}.fix", remedy=remedy_name(v, remedy)) if remedy else None,
    )


def _interaction(v: Voice, found: Interaction) -> list[Markup]:
    t, key, pairs = v.t, "questions.synergy", v.analysis.answers.pairs_tested
    test = Markup("{}").format(p_text(found.p_value))
    if found.statistic is not None and found.in_model:
        test = t(f"{key}.test", statistic=fixed(found.statistic), p=test)
    if pairs > 1 and not found.in_model:
        test = t(f"{key}.allowing", test=test, count=pairs)
    said = [
        t(
            f"{key}.{found.direction or 'depends'}",
            one=v.label(found.columns[0]),
            two=v.labels(found.columns[1:] or found.columns),
            test=test,
        )
    ]
    if found.r_squared_with is not None:
        before, after = fixed(found.r_squared_without, 3), fixed(found.r_squared_with, 3)
        if before == after:
            before, after = fixed(found.r_squared_without, 6), fixed(found.r_squared_with, 6)
        kind = "in_model" if found.in_model else "not_in_model"
        said.append(t(f"{key}.{kind}", term=v.term(found.term), before=before, after=after))
    return said


def _synergy(v: Voice) -> Markup:
    t, answers, key = v.t, v.analysis.answers, "questions.synergy"
    if len(v.model.predictors) < 2:
        return t(f"{key}.single")
    if v.model.fit.exact:
        return t(f"{key}.exact")
    tested = [found for found in answers.interactions if found.p_value is not None]
    if significant := [found for found in tested if found.significant]:
        others = t.listed([v.term(found.term) for found in significant[1:]], 3)
        return t.paragraph(
            *_interaction(v, significant[0]), t(f"{key}.others", pairs=others) if others else None
        )
    if not tested:
        return t(f"{key}.untested")
    best = tested[0]
    if best.in_model:
        return t(f"{key}.declared_unclear", pair=v.term(best.term), p=p_text(best.p_value))
    return t(
        f"{key}.none",
        count=answers.pairs_tested,
        pair=v.labels(best.columns),
        p=p_text(best.p_value),
    )


def _contributions(v: Voice) -> Table | None:
    t, answers, key = v.t, v.analysis.answers, "questions.table"
    if len(answers.contributions) < 2:
        return None
    # Beside a centred effect goes its own p-value, which differs where a power of it is fitted too.
    tests = {test.term: test.p_value for test in v.model.terms} | {
        c.term: c.p_value for c in answers.standardised
    }
    rows = [
        row(
            v.term(c.term),
            numeric(c.share, percent),
            decimals(c.standardised, 3),
            p_value(tests.get(c.term)),
        )
        for c in answers.contributions
    ]
    note = t(f"{key}.sampled", orders=answers.orders_sampled) if answers.orders_sampled else None
    headers = [t(f"{key}.{name}") for name in ("term", "share", "standardised", "p")]
    return Table("contributions", t(f"{key}.caption"), headers, "lrrr", rows, note, _TABLE_ROWS)


def build(v: Voice) -> dict[str, Any]:
    precision, effects = _precision(v)
    answers: dict[str, dict[str, Any]] = {
        "relationship": {"answer": _relationship(v)},
        "strength": {"answer": _strength(v)},
        "contribution": {"answer": _contribution(v), "table": _contributions(v)},
        "precision": {"answer": precision, "points": effects},
        "accuracy": {"answer": _accuracy(v)},
        "linear": {"answer": _linear(v)},
        "synergy": {"answer": _synergy(v)},
    }
    blank: dict[str, Any] = {"table": None, "points": []}
    return {
        "questions": [
            blank | found | {"ask": v.t(f"questions.{key}.ask")} for key, found in answers.items()
        ]
    }
