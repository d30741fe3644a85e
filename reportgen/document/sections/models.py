"""Each candidate's coefficients and analysis of variance."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.numbers import fixed, number
from reportgen.document.sections.cautions import dependencies
from reportgen.document.sections.plots import figure, points, scale_of, titled
from reportgen.document.sections.questions import f_test
from reportgen.document.tables import Cell, Row, Table, decimals, numeric, p_value, row, whole
from reportgen.document.voice import Voice
from reportgen.document.words import clipped, plain, safe
from reportgen.figures.chart import Figure, Layer, Scale
from reportgen.results.models import ModelResult

_DETAILED = 8
_FORMULA_LETTERS = 280
_ROWS_SELECTED, _ROWS_OTHERS = 100, 50
_PLOTTED_COEFFICIENTS = 14


def _coefficients(v: Voice, name: str, model: ModelResult, most: int) -> Table:
    t, key, rows = v.t, "models.coefficients", []
    for c in model.coefficients:
        digits = numbers.digits_apart(c.conf_low, c.conf_high)
        estimate, low, high = (
            Cell(safe(number(x, digits)), x) for x in (c.estimate, c.conf_low, c.conf_high)
        )
        shown = t(f"{key}.dropped") if c.estimate is None else estimate
        rows.append(
            row(
                v.coefficient(c),
                shown,
                numeric(c.std_error),
                decimals(c.statistic),
                p_value(c.p_value),
                low,
                high,
            )
        )
    robust = v.analysis.errors.kind != "classical"
    references = [
        t("level", label=v.term(code), level=level) for code, level in model.references.items()
    ]
    note = t.paragraph(
        t(f"{key}.errors", kind=v.errors(), df=model.fit.df_inference) if robust else None,
        t(f"{key}.references", levels=t.join(references, "semicolon")) if references else None,
        *dependencies(v, model),
    )
    headers = [
        t(f"{key}.{column}", level=v.level)
        for column in ("term", "estimate", "std_error", "t", "p", "low", "high")
    ]
    return Table(
        f"{name} coefficients",
        t(f"{key}.caption", name=v.t.model(name)),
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


def _anova(v: Voice, name: str, model: ModelResult, most: int) -> Table | None:
    t, key, fit = v.t, "models.anova", model.fit
    if not model.anova:
        return None
    # With one term, its tests and the regression's are the same test.
    several = len(model.anova) > 1
    rows = [
        _variation(
            v.term(first.term),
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
    note = t.paragraph(
        t(f"{key}.orders") if several else None,
        t(f"{key}.wald") if v.analysis.errors.kind != "classical" else None,
        None if fit.centred else t(f"{key}.uncentred"),
    )
    caption, headers = (
        t(f"{key}.caption", name=v.t.model(name)),
        [t(f"{key}.{column}") for column in names],
    )
    return Table(f"{name} anova", caption, headers, "l" + "r" * (len(names) - 1), rows, note, most)


def _fit_line(v: Voice, model: ModelResult) -> Markup:
    t, fit = v.t, model.fit
    parts = [
        t(
            "models.fit",
            r_squared=fixed(fit.r_squared, 4),
            adjusted=fixed(fit.adj_r_squared, 4),
            sigma=number(fit.sigma),
            df=fit.df_residual,
        )
    ]
    if fit.r_squared_uncentred is not None:
        parts.append(t("models.uncentred", value=fixed(fit.r_squared_uncentred, 4)))
    if fit.f_statistic is not None:
        parts.append(f_test(v, fit))
    return t.join(parts, "semicolon") + t("models.end")


def _by_hand(v: Voice, model: ModelResult) -> dict[str, Any] | None:
    if model.by_hand is None:
        return None
    t, (intercept, slope) = v.t, (c.estimate for c in model.coefficients)

    def factor(value: float | None) -> str:
        # Two more digits than the results, so that redoing the sums gives the results.
        text = numbers.short(value, 6)
        return f"({text})" if text.startswith("-") else text

    inputs = {name: factor(value) for name, value in model.by_hand}
    return {
        "text": t.paragraph(
            t("models.by_hand.text"),
            t("models.by_hand.weighted") if v.analysis.role("weights") else None,
        ),
        "steps": [
            t("models.by_hand.slope", slope=number(slope), **inputs),
            t(
                "models.by_hand.intercept",
                slope=factor(slope),
                intercept=number(intercept),
                **inputs,
            ),
            t("models.by_hand.r_squared", r_squared=fixed(model.fit.r_squared, 4)),
        ],
    }


def _line(v: Voice, name: str, model: ModelResult) -> Figure | None:
    charts = v.analysis.charts
    if charts is None or name not in charts.lines:
        return None
    line = charts.lines[name]
    x, curve = charts.columns[line.column], line.curve
    layers = [
        Layer(
            "band", curve.x, curve.low, curve.high, sets_limits=model.response.scale == "original"
        ),
        points(v, x.values, line.observed, labelled=name == v.analysis.selected),
        Layer("line", curve.x, curve.y, sets_limits=model.response.scale == "original"),
    ]
    y_title, response = v.axis_title(model.response.original), v.term(model.response.original)
    return figure(
        v,
        "line",
        scale_of(x, v.titled(line.column)),
        titled(y_title),
        layers,
        name=v.t.model(name),
        level=v.level,
        response=response,
        predictor=v.label(line.column),
    )


def _predicted(v: Voice) -> Figure | None:
    charts, response = v.analysis.charts, v.outcome()
    if charts is None or not v.model.fit.df_model:
        return None
    known = [value for value in charts.observed if value is not None]
    diagonal = [min(known), max(known)]
    x, y = (titled(v.t(f"figures.predicted.{axis}", response=response)) for axis in "xy")
    layers = [Layer("guide", diagonal, diagonal), points(v, charts.predicted, charts.observed)]
    return figure(v, "predicted", x, y, layers, response=response)


def _coefficient_plot(v: Voice) -> Figure | None:
    labels = {c.term: v.coefficient(c) for c in v.model.coefficients}
    found = sorted(v.analysis.answers.standardised, key=lambda c: -abs(c.estimate or 0))
    found = found[:_PLOTTED_COEFFICIENTS][::-1]
    if not found:
        return None
    places = list(range(len(found)))
    layers = [
        Layer("guide", [0, 0], [-1, len(found)]),
        Layer("ranges", [c.conf_low for c in found], places, [c.conf_high for c in found]),
        Layer("points", [c.estimate for c in found], places),
    ]
    y = Scale(levels=[plain(labels[c.term]) for c in found])
    drawn = figure(
        v,
        "coefficients",
        titled(v.t("figures.coefficients.x")),
        y,
        layers,
        of_rows=False,
        level=v.level,
    )
    if len(found) < len(v.analysis.answers.standardised):
        return replace(
            drawn,
            caption=v.t.paragraph(
                drawn.caption, v.t("figures.coefficients.largest", count=len(found))
            ),
        )
    return drawn


def build(v: Voice) -> dict[str, Any]:
    analysis, models = v.analysis, []
    best = dict.fromkeys([analysis.selected, *analysis.choice.ranking, *analysis.models])
    detailed = list(best)[:_DETAILED]
    for name in dict.fromkeys([analysis.selected, *analysis.models]):
        model, selected = analysis.models[name], name == analysis.selected
        most = _ROWS_SELECTED if selected else _ROWS_OTHERS
        models.append(
            {
                "name": name,
                "shown": name in detailed,
                "selected": selected and len(analysis.models) > 1,
                "formula": clipped(model.formula, _FORMULA_LETTERS),
                "fit": _fit_line(v, model),
                "tables": list(
                    filter(
                        None, [_coefficients(v, name, model, most), _anova(v, name, model, most)]
                    )
                ),
                "line": _line(v, name, model) if name in detailed else None,
                "by_hand": _by_hand(v, model),
                "figures": list(filter(None, [_predicted(v), _coefficient_plot(v)]))
                if selected
                else [],
            }
        )
    rest = len(analysis.models) - len(detailed)
    return {
        "title": v.t("sections.models" if len(models) > 1 else "sections.model"),
        "models": models,
        "others": v.t("models.others", count=rest) if rest else None,
    }
