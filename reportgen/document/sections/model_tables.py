"""A candidate's coefficients and analysis of variance."""

from collections.abc import Iterator

from reportgen.document import numbers
from reportgen.document.numbers import number
from reportgen.document.sentences.cautions import dependencies
from reportgen.document.sentences.terms import estimated_settings, unlisted_terms
from reportgen.document.tables import Cell, Row, Table, decimals, numeric, p_value, row, whole
from reportgen.document.text import (
    Text,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.results.models import Coefficient, ModelResult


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
    for c in model.coefficients:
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
                p_value(c.p_value),
                *(_ratio_cells(c) if model.has_link else [low, high]),
            )
        )
    robust, is_normal = w.errors_of(model).is_robust, model.fit.df_inference is None
    references = [
        t("level", label=w.term(code), level=w.level(code, level))
        for code, level in model.references.items()
    ]
    withheld = any(c.estimate is not None and c.std_error is None for c in model.coefficients)
    note = t.sentences(
        t(
            f"{key}.{'normal_errors' if is_normal else 'errors'}",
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
    columns = ["term", "estimate", "std_error", "z" if is_normal else "t", "p"]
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


def _term_tests(w: Wording, name: str, model: ModelResult, most: int) -> Table | None:
    """In place of an analysis of variance, where a term has several coefficients."""
    t, key, fit = w.t, "models.term_tests", model.fit
    if len(model.terms) < 2 or all(test.df == 1 for test in model.terms):
        return None

    def tested(label: object, df: int, f: float | None, p: float | None, style: str = "") -> Row:
        statistic = f * df if f is not None and fit.df_inference is None else f
        return row(label, whole(df), numeric(statistic), p_value(p), style=style)

    rows = [tested(w.term(own.term), own.df, own.statistic, own.p_value) for own in model.terms]
    rows.append(
        tested(t(f"{key}.all"), fit.df_model, fit.f_statistic, fit.f_p_value, "total first")
    )
    statistic = f"{key}.chi_squared" if fit.df_inference is None else "models.anova.f"
    headers = [
        t(own)
        for own in ("models.coefficients.term", "models.anova.df", statistic, "models.anova.p")
    ]
    is_ratio = fit.centred and not (model.absorbed or w.errors_of(model).is_robust)
    note = t(f"{key}.likelihood_ratio") if is_ratio else None
    return Table(
        f"{name} terms", t(f"{key}.caption", name=t.model(name)), headers, "lrrr", rows, note, most
    )


def anova_table(w: Wording, name: str, model: ModelResult, most: int) -> Table | None:
    if model.has_link:
        return _term_tests(w, name, model, most)
    t, key, fit = w.t, "models.anova", model.fit
    if not model.anova:
        return None
    # With one term, its tests and the regression's are the same test.
    several = len(model.anova) > 1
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
        )
        for first, second in zip(model.anova, model.terms, strict=True)
        if several
    ]
    blanks = [""] * 3 * several
    rows += [
        _variation(
            t(f"{key}.model"),
            fit.df_model,
            fit.sum_sq_model,
            numeric(fit.f_statistic),
            p_value(fit.f_p_value),
            *blanks,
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
    note = t.sentences(
        t(f"{key}.orders") if several else None,
        t(f"{key}.wald") if w.errors_of(model).is_robust else None,
        t("absorbed.anova") if model.absorbed else None,
        None if fit.centred else t(f"{key}.uncentred"),
    )
    caption, headers = (
        t(f"{key}.caption", name=w.t.model(name)),
        [t(f"{key}.{column}") for column in names],
    )
    return Table(f"{name} anova", caption, headers, "l" + "r" * (len(names) - 1), rows, note, most)
