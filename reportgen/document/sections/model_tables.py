"""A candidate's coefficients and analysis of variance."""

from collections.abc import Iterator

from reportgen.document import numbers
from reportgen.document.numbers import number
from reportgen.document.sentences.cautions import dependencies
from reportgen.document.sentences.terms import estimated_settings, unlisted_terms
from reportgen.document.tables import (
    Cell,
    Row,
    Table,
    decimals,
    degrees,
    numeric,
    p_value,
    row,
    whole,
)
from reportgen.document.text import (
    Text,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.results.models import Coefficient, FitSummary, ModelResult, TermTest


def _ratio_cells(coefficient: Coefficient) -> list[object]:
    """An intercept's is no ratio of anything."""
    if not (ratio := coefficient.parts and coefficient.ratio):
        return [""] * 3
    digits = numbers.digits_apart(ratio.conf_low, ratio.conf_high)
    values = (ratio.estimate, ratio.conf_low, ratio.conf_high)
    return [Cell(text_of(number(value, digits)), value) for value in values]


def _of_family(w: Wording, model: ModelResult) -> Iterator[Text]:
    t, response, fit = w.t, model.response, model.fit
    if response.event and response.event != "TRUE":
        sides = {"event": response.event, "reference": response.reference}
        yield t("families.event", response=w.term(response.original), **sides)
    if fit.separated:
        yield t("families.firth", terms=t.listed([w.term(term) for term in fit.separated.terms]))
    if fit.theta is None and (why := w.sentences_for(model).optional("families.no_theta")):
        yield why


def coefficient_table(w: Wording, name: str, model: ModelResult, most: int) -> Table:
    t, key, rows = w.sentences_for(model), "models.coefficients", []
    has_own_df = any(c.df for c in model.coefficients)
    for c in w.coefficients(model):
        digits = numbers.digits_apart(c.conf_low, c.conf_high)
        estimate, low, high = (
            Cell(text_of(number(x, digits)), x) for x in (c.estimate, c.conf_low, c.conf_high)
        )
        shown = t(f"{key}.dropped") if c.estimate is None else estimate
        rows.append(
            row(
                w.coefficient(c),
                shown,
                numeric(c.std_error),
                decimals(c.statistic),
                *[degrees(c.df)] * has_own_df,
                p_value(c.p_value),
                *(_ratio_cells(c) if model.has_link else [low, high]),
            )
        )
    robust = w.errors_of(model).is_robust
    is_normal = model.fit.df_inference is None and not has_own_df
    errors = "own_df" if has_own_df else "normal_errors" if is_normal else "errors"
    references = [
        t("level", label=w.term(code), level=w.level(code, level))
        for code, level in model.references.items()
    ]
    withheld = any(c.estimate is not None and c.std_error is None for c in model.coefficients)
    note = t.sentences(
        t(
            f"{key}.{errors}",
            kind=w.errors(model=model),
            df=model.fit.df_inference,
        )
        if robust
        else None,
        t(f"{key}.references", levels=t.join(references, "semicolon")) if references else None,
        t(f"{key}.withheld") if withheld and not model.fit.exact else None,
        unlisted_terms(w, model),
        estimated_settings(w, model),
        *_of_family(w, model),
        *dependencies(w, model),
    )
    columns = [
        "term",
        "estimate",
        "std_error",
        "z" if is_normal else "t",
        *["df"] * has_own_df,
        "p",
    ]
    columns += ["ratio"] * model.has_link + ["low", "high"]
    headers = [t(f"{key}.{column}", level=w.confidence) for column in columns]
    return Table(
        f"{name} coefficients",
        t(f"{key}.caption", name=w.t.model(name)),
        headers,
        "l" + "r" * (len(columns) - 1),
        rows,
        note,
        most,
    )


def _variation(label: object, df: int, sum_sq: float | None, *more: object, style: str = "") -> Row:
    return row(
        label,
        whole(df),
        numeric(sum_sq),
        numeric((sum_sq or 0) / df if df else None),
        *more,
        style=style,
    )


def _overall(fit: FitSummary) -> TermTest:
    return TermTest(
        term="",
        df=fit.df_model,
        sum_sq=fit.sum_sq_model,
        statistic=fit.f_statistic,
        p_value=fit.f_p_value,
        own_df=fit.f_own_df,
    )


def _smaller_statistic(w: Wording, model: ModelResult) -> Text | None:
    applies = model.fit.df_model > 1 and any(c.df for c in model.coefficients)
    return w.t("models.anova.smaller") if applies else None


def _term_tests(w: Wording, name: str, model: ModelResult, most: int) -> Table | None:
    """In place of an analysis of variance, where a term has several coefficients."""
    t, key, fit = w.t, "models.term_tests", model.fit
    if len(model.terms) < 2 or all(test.df == 1 for test in model.terms):
        return None

    is_f = bool(fit.f_own_df or fit.df_inference or any(own.own_df for own in model.terms))

    def tested(label: object, test: TermTest, style: str = "") -> Row:
        statistic = test.statistic if is_f else test.statistic and test.statistic * test.df
        cells = [whole(test.df), *[degrees(test.own_df or fit.df_inference)] * is_f]
        return row(label, *cells, numeric(statistic), p_value(test.p_value), style=style)

    rows = [tested(w.term(own.term), own) for own in model.terms]
    rows.append(tested(t(f"{key}.all"), _overall(fit), "total first"))
    statistic = ["models.anova.error_df", "models.anova.f"] if is_f else [f"{key}.chi_squared"]
    headers = [
        t(own)
        for own in ("models.coefficients.term", "models.anova.df", *statistic, "models.anova.p")
    ]
    is_ratio = fit.centred and not (model.absorbed or w.errors_of(model).is_robust)
    note = t(f"{key}.likelihood_ratio") if is_ratio else _smaller_statistic(w, model)
    align = "l" + "r" * (len(headers) - 1)
    return Table(
        f"{name} terms", t(f"{key}.caption", name=t.model(name)), headers, align, rows, note, most
    )


def anova_table(w: Wording, name: str, model: ModelResult, most: int) -> Table | None:
    if model.has_link:
        return _term_tests(w, name, model, most)
    t, key, fit = w.t, "models.anova", model.fit
    if not model.anova:
        return None
    # With one term, its tests and the regression's are the same test.
    several = len(model.anova) > 1
    has_error_df = fit.f_own_df is not None or fit.df_inference != fit.df_residual
    rows = [
        _variation(
            w.term(first.term),
            first.df,
            first.sum_sq,
            numeric(first.statistic),
            p_value(first.p_value),
            numeric(second.sum_sq),
            numeric(second.statistic),
            p_value(second.p_value),
            *[degrees(second.own_df or fit.df_inference)] * has_error_df,
        )
        for first, second in zip(model.anova, model.terms, strict=True)
        if several
    ]
    blanks = [""] * (3 * several + has_error_df)
    rows += [
        _variation(
            t(f"{key}.model"),
            fit.df_model,
            fit.sum_sq_model,
            numeric(fit.f_statistic),
            p_value(fit.f_p_value),
            *[""] * 3 * several,
            *[degrees(fit.f_own_df or fit.df_inference)] * has_error_df,
            style="total first" if several else "total",
        ),
        _variation(
            t(f"{key}.residual"),
            fit.df_residual,
            fit.sum_sq_residual,
            "",
            "",
            *blanks,
            style="total",
        ),
        row(
            t(f"{key}.total"),
            whole(fit.df_model + fit.df_residual),
            numeric(fit.sum_sq_total),
            "",
            "",
            "",
            *blanks,
            style="total",
        ),
    ]
    names = ["source", "df", "sequential" if several else "sum_sq", "mean_sq", "f", "p"] + [
        "type_two",
        "f",
        "p",
    ] * several
    names += ["error_df"] * has_error_df
    note = t.sentences(
        t(f"{key}.orders") if several else None,
        t(f"{key}.wald") if w.errors_of(model).is_robust else None,
        t(f"{key}.denominators") if has_error_df else None,
        _smaller_statistic(w, model),
        t("absorbed.anova") if model.absorbed else None,
        None if fit.centred else t(f"{key}.uncentred"),
    )
    caption, headers = (
        t(f"{key}.caption", name=w.t.model(name)),
        [t(f"{key}.{column}") for column in names],
    )
    return Table(f"{name} anova", caption, headers, "l" + "r" * (len(names) - 1), rows, note, most)
