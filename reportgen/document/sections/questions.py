"""The seven questions, each with its answer."""

from reportgen.document import numbers
from reportgen.document.blocks import (
    Bullets,
    Heading,
    PageBlock,
    PageBlocks,
    Paragraph,
)
from reportgen.document.numbers import number, percent
from reportgen.document.sections import ranking
from reportgen.document.sections.contributions import (
    NAMED_TERMS,
    contribution_answer,
    contributions_table,
)
from reportgen.document.sections.driver_figures import additions, effect_figures, over_time
from reportgen.document.sentences.bases import overturned, sturdier_fits
from reportgen.document.sentences.cautions import caution_sentence
from reportgen.document.sentences.effects import effect_sentences, moment
from reportgen.document.sentences.equation import model_panel
from reportgen.document.sentences.findings import (
    headline,
)
from reportgen.document.sentences.overall_fit import relationship, strength
from reportgen.document.sentences.remedies import best_remedy, remedy_name
from reportgen.document.sentences.synergy import synergy
from reportgen.document.sentences.terms import estimated_settings
from reportgen.document.text import (
    Text,
)
from reportgen.document.wording import Wording
from reportgen.results.conclusions import FormConclusion

_EFFECTS = 8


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
    terms = t.listed([w.term(term) for term in form.bent_terms], NAMED_TERMS)
    kind = form.answer + "_shaped" * bool(terms)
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


def blocks(w: Wording) -> PageBlocks:
    (precision, effects), form = _precision(w), w.conclusions.form
    answers: dict[str, list[PageBlock | None]] = {
        "relationship": [Paragraph(relationship(w))],
        "strength": [Paragraph(w.t.sentences(strength(w), overturned(w))), over_time(w)],
        "contribution": [Paragraph(contribution_answer(w)), contributions_table(w), additions(w)],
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
