"""Whether the model as a whole explains the response, and how much of it."""

from reportgen.document.numbers import degrees, fixed, number, p_text, percent
from reportgen.document.sentences.terms import absorbed_slots
from reportgen.document.text import (
    Text,
)
from reportgen.document.wording import Wording
from reportgen.results.models import FitSummary


def f_test(w: Wording, fit: FitSummary) -> Text:
    if (denominator := fit.f_own_df or fit.df_inference) is None:
        statistic, p = (
            number(fit.f_statistic and fit.f_statistic * fit.df_model),
            p_text(fit.f_p_value),
        )
        return w.t("questions.relationship.chi_squared", df=fit.df_model, statistic=statistic, p=p)
    return w.t(
        "questions.relationship.test",
        df=fit.df_model,
        df_residual=degrees(denominator),
        statistic=number(fit.f_statistic),
        p=p_text(fit.f_p_value),
    )


def relationship(w: Wording) -> Text:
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


def strength(w: Wording) -> Text:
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
