"""A candidate's coefficients and analysis of variance."""

from reportgen.document import numbers
from reportgen.document.numbers import number
from reportgen.document.sentences.cautions import dependencies
from reportgen.document.sentences.terms import estimated_settings, unlisted_terms
from reportgen.document.tables import Cell, Row, Table, decimals, numeric, p_value, row, whole
from reportgen.document.text import (
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.results.models import ModelResult


def coefficient_table(w: Wording, name: str, model: ModelResult, most: int) -> Table:
    t, key, rows = w.t, "models.coefficients", []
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
                low,
                high,
            )
        )
    robust = w.analysis.errors.is_robust
    references = [
        t("level", label=w.term(code), level=w.level(code, level))
        for code, level in model.references.items()
    ]
    withheld = any(c.estimate is not None and c.std_error is None for c in model.coefficients)
    note = t.sentences(
        t(f"{key}.errors", kind=w.errors(), df=model.fit.df_inference) if robust else None,
        t(f"{key}.references", levels=t.join(references, "semicolon")) if references else None,
        t(f"{key}.withheld") if withheld and not model.fit.exact else None,
        unlisted_terms(w, model),
        estimated_settings(w, model),
        *dependencies(w, model),
    )
    headers = [
        t(f"{key}.{column}", level=w.confidence)
        for column in ("term", "estimate", "std_error", "t", "p", "low", "high")
    ]
    return Table(
        f"{name} coefficients",
        t(f"{key}.caption", name=w.t.model(name)),
        headers,
        "lrrrrrr",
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


def anova_table(w: Wording, name: str, model: ModelResult, most: int) -> Table | None:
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
        t(f"{key}.wald") if w.analysis.errors.is_robust else None,
        t("absorbed.anova") if model.absorbed else None,
        None if fit.centred else t(f"{key}.uncentred"),
    )
    caption, headers = (
        t(f"{key}.caption", name=w.t.model(name)),
        [t(f"{key}.{column}") for column in names],
    )
    return Table(f"{name} anova", caption, headers, "l" + "r" * (len(names) - 1), rows, note, most)
