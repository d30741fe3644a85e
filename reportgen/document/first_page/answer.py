"""Putting together the answer and the paragraphs that follow it."""

from reportgen.document import numbers
from reportgen.document.first_page.chosen_effects import driver_name
from reportgen.document.first_page.context import (
    NAMED_PREDICTORS,
    basis_of,
    context_of,
    shared_context,
)
from reportgen.document.first_page.statements import (
    about,
    about_left_out,
)
from reportgen.document.sentences.cautions import caution_sentence
from reportgen.document.sentences.outlook import (
    forecast_sentence,
    holdout_sentence,
    mended_total_sentence,
    year_before_sentence,
)
from reportgen.document.sentences.scenarios import (
    beyond_sentence,
    return_sentence,
    scenario_sentence,
)
from reportgen.document.sentences.terms import absorbed_slots
from reportgen.document.text import Text
from reportgen.document.wording import Wording

_RUNNERS_UP = 3


def _without_a_driver(w: Wording) -> Text:
    t, fit, analysis = w.t, w.model.fit, w.analysis
    names, relationship = w.model.predictors, w.conclusions.relationship
    many = len(names) > NAMED_PREDICTORS
    facts: dict[str, object] = {
        "response": w.outcome() if relationship == "unclear" else w.explained(),
        "predictors": t("summary.many", count=len(names))
        if many
        else w.labels(names, last="or" if relationship == "unclear" else "and"),
        "share": numbers.percent(fit.r_squared),
        "rows": t.rows(fit.n),
        "p": numbers.p_text(fit.f_p_value),
    }
    if relationship == "exact":
        return t("summary.exact", **facts)
    if w.model.absorbed and relationship in ("none", "unclear"):
        key = "alone" if relationship == "none" else "unclear"
        return t(f"absorbed.{key}", **facts | absorbed_slots(w))
    if relationship == "none":
        won = analysis.choice.rule not in ("only", "named")
        return t.sentences(
            t("summary.no_predictors", **facts), t("summary.no_predictors_won") if won else None
        )
    if w.conclusions.is_worse_than_mean:
        return t("summary.worse_than_mean", **facts)
    if relationship == "unclear":
        return t("summary.unclear", **facts)
    return t("brief.none_alone", **facts)


def _ranking(w: Wording) -> Text:
    first, *others = w.conclusions.brief.drivers
    clear = [driver_name(w, name) for name in others if w.conclusions.predictors[name].is_clear]
    key = "brief.strongest" + "_then" * bool(clear)
    return w.t(key, label=driver_name(w, first), others=w.t.listed(clear[:_RUNNERS_UP]))


def answer(w: Wording) -> tuple[Text, list[Text]]:
    """The answer itself, and the paragraphs that follow it."""
    t, analysis, brief = w.t, w.analysis, w.conclusions.brief
    if brief.voiding_caution is not None:
        caution = analysis.cautions[brief.voiding_caution]
        return t("brief.void", labels=w.labels(caution.columns)), [caution_sentence(w, caution)]
    # A chance bends, so its change for each unit would seem to dispute the table's step.
    scenarios = [
        t.sentences(
            scenario_sentence(w, s),
            None if w.model.response.event else return_sentence(w, s),
            beyond_sentence(w, s),
        )
        for s in analysis.scenarios[:1]
    ]
    gap, forecast = holdout_sentence(w) if brief.tells_holdout else None, forecast_sentence(w)
    gap_mended = mended_total_sentence(w, "held_out") if gap else None
    of_forecast = t.sentences(year_before_sentence(w), mended_total_sentence(w, "new"))
    outlook = t.sentences(gap, gap_mended, forecast, of_forecast, *scenarios)
    if (
        w.model.fit.exact
        or not brief.leads
        or (w.conclusions.is_worse_than_mean and not analysis.focus)
    ):
        return _without_a_driver(w), [outlook]
    leads = [(name, analysis.answers.predictor(name)) for name in brief.leads]
    said = t.sentences(*(about(w, p) if p else about_left_out(w, name) for name, p in leads))
    first = leads[0][1]
    context = t.sentences(*context_of(w, first)) if first and len(leads) == 1 else Text()
    if len(told := [predictor for _, predictor in leads if predictor]) > 1:
        context = t.sentences(*shared_context(w, told))
    if (
        not analysis.focus
        and first
        and first.claim != "unclear"
        and brief.drivers[1:]
        and first.column == brief.drivers[0]
    ):
        context = t.sentences(context, _ranking(w))
    sets = [own for own in analysis.answers.exclusive_flags if set(own) & set(brief.leads)]
    context = t.sentences(*(t("brief.exclusive", labels=w.labels(own)) for own in sets), context)
    if first and brief.opens_with != "driver" and first.claim == "unclear":
        said = t.sentences(said, basis_of(w, first))
    if brief.opens_with == "holdout" and gap:
        meaning = t.sentences(t("outlook.expected_means"), gap_mended)
        return gap, [meaning, t.sentences(forecast, of_forecast, *scenarios)]
    if brief.opens_with == "forecast" and forecast:
        return forecast, [t.sentences(of_forecast, said, gap, gap_mended, *scenarios)]
    return said, [context, outlook]
