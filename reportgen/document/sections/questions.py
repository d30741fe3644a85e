"""The seven questions."""

from reportgen.document import numbers
from reportgen.document.blocks import (
    Bullets,
    Heading,
    PageBlock,
    PageBlocks,
    Paragraph,
)
from reportgen.document.numbers import fixed, number, p_text, percent
from reportgen.document.sections import ranking
from reportgen.document.sections.driver_figures import additions, effect_figures, over_time
from reportgen.document.sentences.bases import overturned, sturdier_fits
from reportgen.document.sentences.cautions import caution_sentence
from reportgen.document.sentences.effects import effect_sentences, moment
from reportgen.document.sentences.equation import model_panel
from reportgen.document.sentences.findings import (
    headline,
)
from reportgen.document.sentences.remedies import best_remedy, remedy_name
from reportgen.document.sentences.synergy import synergy
from reportgen.document.sentences.terms import absorbed_slots, estimated_settings
from reportgen.document.tables import Table, decimals, numeric, p_value, row
from reportgen.document.text import (
    Text,
)
from reportgen.document.wording import Wording
from reportgen.results.answers import LeftOut
from reportgen.results.conclusions import FormConclusion
from reportgen.results.models import FitSummary

_NAMED_TERMS = 3
_EFFECTS = 8
_TABLE_ROWS = 15


def f_test(w: Wording, fit: FitSummary) -> Text:
    if fit.df_inference is None:
        statistic, p = (
            number(fit.f_statistic and fit.f_statistic * fit.df_model),
            p_text(fit.f_p_value),
        )
        return w.t("questions.relationship.chi_squared", df=fit.df_model, statistic=statistic, p=p)
    return w.t(
        "questions.relationship.test",
        df=fit.df_model,
        df_residual=str(fit.df_inference),
        statistic=number(fit.f_statistic),
        p=p_text(fit.f_p_value),
    )


def _relationship(w: Wording) -> Text:
    t, fit, names = w.t, w.model.fit, w.model.predictors
    kind: str = w.conclusions.relationship
    if kind == "partly_tested":
        names = [name for name, found in w.conclusions.predictors.items() if found.is_clear]
    elif len(names) == 1:
        kind = f"{kind}_one" if f"questions.relationship.{kind}_one" in t else kind
    said = [
        t(
            f"questions.relationship.{kind}",
            response=w.response(),
            predictor=w.labels(names),
            test=f_test(w, fit),
        )
    ]
    if not fit.centred and fit.f_p_value is not None:
        said.append(t("questions.relationship.against_zero"))
    every = {name for model in w.analysis.models.values() for name in model.predictors}
    for name, model in w.analysis.models.items():
        if (
            set(model.predictors) == every != set(w.model.predictors)
            and model.fit.f_p_value is not None
        ):
            said.append(
                t(
                    "questions.relationship.fullest",
                    model=w.t.model(name),
                    test=f_test(w, model.fit),
                )
            )
            break
    return t.sentences(*said)


def _strength(w: Wording) -> Text:
    t, fit, accuracy = w.t, w.model.fit, w.analysis.answers.accuracy
    if fit.exact:
        return t("questions.strength.exact")
    code = w.model.response.code
    error = (
        "error_weighted"
        if w.analysis.role("weights")
        else "error_relative"
        if (accuracy.relative_error or 0) >= 0.001
        else "error"
    )
    return t.sentences(
        t(
            f"questions.strength.{'negative' if w.conclusions.is_worse_than_mean else 'share'}",
            share=percent(fit.r_squared),
            response=w.explained(),
            r_squared=fixed(fit.r_squared, 4),
            adjusted=fixed(fit.adj_r_squared, 4),
        ),
        t("absorbed.strength", **absorbed_slots(w)) if w.model.absorbed and fit.df_model else None,
        t(
            f"questions.strength.{error}",
            sigma=w.amount(number(fit.sigma), code, difference=True),
            relative=percent(
                accuracy.relative_error, 0 if (accuracy.relative_error or 0) > 0.095 else 1
            ),
            mean=w.amount(number(accuracy.mean_response), code),
        ),
    )


def _left_out(w: Wording, entry: LeftOut) -> Text:
    key = "questions.contribution.left_out"
    return w.t(
        w.t.first_of(f"{key}_{w.conclusions.left_out[entry.column]}", key),
        label=w.label(entry.column),
        model=w.t.model(entry.model),
        p=p_text(entry.p_value),
        r=fixed(entry.correlation),
        p_alone=p_text(entry.p_alone),
    )


def _contribution(w: Wording) -> Text:
    t, answers, fit = w.t, w.analysis.answers, w.model.fit
    terms, key = answers.contributions, "questions.contribution"
    unclear = [name for name, found in w.conclusions.predictors.items() if found.is_clear is False]
    if not terms:
        said = [t(f"{key}.none")]
    elif len(terms) == 1:
        said = [t(f"{key}.single", label=w.term(terms[0].term))]
        is_level = any(part.level for part in w.model.coefficients[-1].parts)
        stands = not (unclear or any(p.basis or p.slope_shift for p in answers.predictors))
        if terms[0].standardised is not None and stands and not is_level:
            said.append(
                t(f"{key}.standardised", value=fixed(terms[0].standardised), response=w.response())
            )
    else:
        named = terms if len(terms) <= _NAMED_TERMS + 1 else terms[:_NAMED_TERMS]
        items = [t(f"{key}.item", label=w.term(c.term), share=percent(c.share)) for c in named]
        items += [t(f"{key}.rest", count=len(terms) - len(named))] * (len(named) < len(terms))
        explained = fit.r_squared if fit.centred else fit.r_squared_uncentred
        total = percent((explained or 0) - (answers.absorbed_share or 0))
        by_chance = w.conclusions.relationship in ("unclear", "unsupported")
        said = [
            t(
                f"{key}.{'none_clear' if by_chance else 'ranked'}",
                total=total,
                first=items[0],
                items=t.listed(items),
            )
        ]
        if unclear and not by_chance:
            said.append(t(f"{key}.unclear", labels=w.labels(unclear, last="or")))
    if w.model.absorbed:
        said.insert(0, t("absorbed.contribution", **absorbed_slots(w)))
    left_out = [entry for entry in answers.left_out if entry.column in w.conclusions.left_out]
    if len(left_out) > 2:
        clear = w.labels(name for name, kind in w.conclusions.left_out.items() if kind == "clear")
        kind = "left_out_some" if clear else "left_out_many"
        said.append(t(f"{key}.{kind}", labels=w.labels(e.column for e in left_out), clear=clear))
    else:
        said += [_left_out(w, entry) for entry in left_out]
    return t.sentences(*said)


def _precision(w: Wording) -> tuple[Text, list[Text]]:
    t, predictors = w.t, w.analysis.answers.ranked(w.analysis.focus)
    if w.model.fit.exact:
        return t("questions.precision.exact"), []
    sentences: list[Text] = []
    described = 0
    for predictor in predictors:
        own = effect_sentences(w, predictor)
        if sentences and len(sentences) + len(own) > _EFFECTS:
            break
        sentences += own
        described += bool(predictor.effects)
    if not sentences:
        return t(f"questions.precision.{'table' if w.model.fit.df_model else 'none'}"), []
    combined = any(
        len({name for part in c.parts for name in part.columns}) > 1 for c in w.model.coefficients
    )
    held = (
        t("effects.held_typical" if combined else "effects.held") if len(predictors) > 1 else None
    )
    more = t("questions.precision.more") if described < len(predictors) else None
    return t.sentences(estimated_settings(w, w.model), held, sturdier_fits(w), more), sentences


def _accuracy(w: Wording) -> Text:
    t, model, found = w.t, w.model, w.analysis.answers.accuracy
    if model.fit.exact:
        return t("questions.accuracy.exact")
    code, said = model.response.original, []
    if model.fits_chances:
        return ranking.accuracy(w)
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
                fit=w.amount(number(found.typical, digits), code),
                level=w.confidence,
                **shown,
            )
        )
        if doubts := w.conclusions.interval_doubts:
            said.append(t("questions.accuracy.doubt", checks=w.checks(doubts), count=len(doubts)))
    if model.fit.loo_rmse is not None:
        said.append(
            t("questions.accuracy.left_out", error=w.amount(number(model.fit.loo_rmse), code, True))
        )
    said += [caution_sentence(w, c) for c in w.analysis.cautions if c.reason == "worse_than_mean"]
    if score := w.analysis.holdout and w.analysis.holdout.score:
        error = w.amount(number(score.rmse), code, True)
        said.append(
            t(
                "questions.accuracy.holdout",
                rows=t.rows(score.rows),
                error=error,
                coverage=percent(score.coverage, 0),
            )
        )
    return t.sentences(*said)


def _form(w: Wording, form: FormConclusion) -> Text:
    t, model, key = w.t, w.model, "questions.linear"
    if model.fit.exact:
        return t(f"{key}.exact")
    if form.answer == "not_assessed":
        return headline(w, form.check)
    if form.is_proportional and form.answer == "pass":
        return t(f"{key}.proportional", response=w.outcome(), label=w.labels(model.predictors))
    for predictor in w.analysis.answers.predictors if form.answer in ("pass", "unproven") else ():
        if shift := predictor.slope_shift:
            return t(f"{key}.shifted", label=w.label(predictor.column), time=moment(w, shift.time))
    terms = t.listed([w.term(term) for term in form.bent_terms], _NAMED_TERMS)
    kind = form.answer + "_shaped" * bool(terms and form.answer != "unproven")
    if kind == "pass" and model.response.scale not in ("original", "linear"):
        kind = "pass_transformed"
    if form.answer in ("pass", "unproven"):
        size = t(f"{key}.size", share=percent(model.checks[form.check].size or 1e-9))
        return t(f"{key}.{kind}", terms=terms, response=w.response(), size=size)
    remedy = best_remedy(w, form.check)
    return t.sentences(
        t(f"{key}.{kind}", terms=terms),
        headline(w, form.check),
        t(f"{key}.fix", remedy=remedy_name(w, remedy)) if remedy else None,
    )


def _contributions(w: Wording) -> Table | None:
    t, answers, key = w.t, w.analysis.answers, "questions.table"
    if len(answers.contributions) < 2:
        return None
    # Beside a centred effect goes its own p-value, which differs where a power of it is fitted too.
    tests = {test.term: test.p_value for test in w.model.terms} | {
        c.term: c.p_value for c in answers.standardised
    }
    rows = [
        row(
            w.term(c.term),
            numeric(c.share, percent),
            decimals(c.standardised, 3),
            p_value(tests.get(c.term)),
        )
        for c in answers.contributions
    ]
    if w.model.absorbed:
        share = numeric(answers.absorbed_share, percent)
        rows.insert(0, row(t("absorbed.row", **absorbed_slots(w)), share, "", ""))
    note = t(f"{key}.sampled", orders=answers.orders_sampled) if answers.orders_sampled else None
    headers = [t(f"{key}.{name}") for name in ("term", "share", "standardised", "p")]
    return Table("contributions", t(f"{key}.caption"), headers, "lrrr", rows, note, _TABLE_ROWS)


def blocks(w: Wording) -> PageBlocks:
    (precision, effects), form = _precision(w), w.conclusions.form
    answers: dict[str, list[PageBlock | None]] = {
        "relationship": [Paragraph(_relationship(w))],
        "strength": [Paragraph(w.t.sentences(_strength(w), overturned(w))), over_time(w)],
        "contribution": [Paragraph(_contribution(w)), _contributions(w), additions(w)],
        "precision": [Bullets(effects), Paragraph(precision), *effect_figures(w)],
        "accuracy": [Paragraph(_accuracy(w))],
        "linear": [Paragraph(_form(w, form))] if form else [],
        "synergy": [Paragraph(synergy(w))],
    }
    yield None if w.model.fit.exact else model_panel(w)
    for question, answer in answers.items():
        if answer:
            yield Heading(w.t(f"questions.{question}.ask"))
            yield from answer
    if places := w.conclusions.brief.other_cautions:
        yield Heading(w.t("brief.other_cautions"))
        yield Bullets([caution_sentence(w, w.analysis.cautions[place]) for place in places])
