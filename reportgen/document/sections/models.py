"""Each candidate's coefficients and analysis of variance."""

from dataclasses import replace

from reportgen.document import numbers
from reportgen.document.blocks import (
    Blocks,
    Figure,
    Group,
    Heading,
    Paragraph,
    side_by_side,
)
from reportgen.document.figures import (
    figure,
    points,
    scale_of,
    titled,
)
from reportgen.document.numbers import fixed, number
from reportgen.document.sections.questions import f_test
from reportgen.document.sentences.cautions import dependencies
from reportgen.document.tables import Cell, Row, Table, decimals, numeric, p_value, row, whole
from reportgen.document.text import (
    LINE_BREAK,
    Text,
    clipped,
    code,
    marked,
    plain,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.figures.chart import Layer, Scale
from reportgen.results.models import ModelResult

_DETAILED = 8
_FORMULA_LETTERS = 280
_ROWS_SELECTED, _ROWS_OTHERS = 100, 50
_PLOTTED_COEFFICIENTS = 14


def _coefficients(w: Wording, name: str, model: ModelResult, most: int) -> Table:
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
        t("level", label=w.term(code), level=level) for code, level in model.references.items()
    ]
    note = t.sentences(
        t(f"{key}.errors", kind=w.errors(), df=model.fit.df_inference) if robust else None,
        t(f"{key}.references", levels=t.join(references, "semicolon")) if references else None,
        *dependencies(w, model),
    )
    headers = [
        t(f"{key}.{column}", level=w.level)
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


def _anova(w: Wording, name: str, model: ModelResult, most: int) -> Table | None:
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
        None if fit.centred else t(f"{key}.uncentred"),
    )
    caption, headers = (
        t(f"{key}.caption", name=w.t.model(name)),
        [t(f"{key}.{column}") for column in names],
    )
    return Table(f"{name} anova", caption, headers, "l" + "r" * (len(names) - 1), rows, note, most)


def _fit_line(w: Wording, model: ModelResult) -> Text:
    t, fit = w.t, model.fit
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
        parts.append(f_test(w, fit))
    return text_of(t.join(parts, "semicolon"), t("models.end"))


def _by_hand(w: Wording, model: ModelResult) -> Group | None:
    if model.by_hand is None:
        return None
    t, (intercept, slope) = w.t, (c.estimate for c in model.coefficients)

    def factor(value: float | None) -> str:
        # Two more digits than the results, so that redoing the sums gives the results.
        text = numbers.short(value, 6)
        return f"({text})" if text.startswith("-") else text

    inputs = {name: factor(value) for name, value in model.by_hand}
    weighted = t("models.by_hand.weighted") if w.analysis.role("weights") else None
    steps = [
        t("models.by_hand.slope", slope=number(slope), **inputs),
        t("models.by_hand.intercept", slope=factor(slope), intercept=number(intercept), **inputs),
        t("models.by_hand.r_squared", r_squared=fixed(model.fit.r_squared, 4)),
    ]
    return Group(
        "by-hand",
        [
            Heading(t("models.by_hand.title"), 3),
            Paragraph(t.sentences(t("models.by_hand.text"), weighted)),
            *(Paragraph(step, "step") for step in steps),
        ],
    )


def _line(w: Wording, name: str, model: ModelResult) -> Figure | None:
    charts = w.analysis.charts
    if charts is None or name not in charts.lines:
        return None
    line = charts.lines[name]
    x, curve = charts.columns[line.column], line.curve
    layers = [
        Layer(
            "band", curve.x, curve.low, curve.high, sets_limits=model.response.scale == "original"
        ),
        points(w, x.values, line.observed, labelled=name == w.analysis.selected),
        Layer("line", curve.x, curve.y, sets_limits=model.response.scale == "original"),
    ]
    y_title, response = w.axis_title(model.response.original), w.term(model.response.original)
    return figure(
        w,
        "line",
        scale_of(x, w.titled(line.column)),
        titled(y_title),
        layers,
        name=w.t.model(name),
        level=w.level,
        response=response,
        predictor=w.label(line.column),
    )


def _predicted(w: Wording) -> Figure | None:
    charts, response = w.analysis.charts, w.outcome()
    if charts is None or not w.model.fit.df_model:
        return None
    known = [value for value in charts.observed if value is not None]
    diagonal = [min(known), max(known)]
    x, y = (titled(w.t(f"figures.predicted.{axis}", response=response)) for axis in "xy")
    layers = [Layer("guide", diagonal, diagonal), points(w, charts.predicted, charts.observed)]
    return figure(w, "predicted", x, y, layers, response=response)


def _coefficient_plot(w: Wording) -> Figure | None:
    labels = {c.term: w.coefficient(c) for c in w.model.coefficients}
    found = sorted(w.analysis.answers.standardised, key=lambda c: -abs(c.estimate or 0))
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
        w,
        "coefficients",
        titled(w.t("figures.coefficients.x")),
        y,
        layers,
        of_rows=False,
        level=w.level,
    )
    if len(found) < len(w.analysis.answers.standardised):
        return replace(
            drawn,
            caption=w.t.sentences(
                drawn.caption, w.t("figures.coefficients.largest", count=len(found))
            ),
        )
    return drawn


def _tables(w: Wording, name: str) -> list[Table]:
    model = w.analysis.models[name]
    most = _ROWS_SELECTED if name == w.analysis.selected else _ROWS_OTHERS
    return list(filter(None, [_coefficients(w, name, model, most), _anova(w, name, model, most)]))


def _in_detail(w: Wording, name: str) -> Blocks:
    model, is_selected = w.analysis.models[name], name == w.analysis.selected
    title = text_of(name)
    if is_selected and len(w.analysis.models) > 1:
        title = text_of(title, " ", marked("tag", w.t("models.selected")))
    yield Heading(title)
    formula = code(clipped(model.formula, _FORMULA_LETTERS))
    yield Paragraph(text_of(formula, LINE_BREAK, _fit_line(w, model)), keep_with_next=True)
    yield from _tables(w, name)
    yield side_by_side(_line(w, name, model), _by_hand(w, model))
    if is_selected:
        yield side_by_side(_predicted(w), _coefficient_plot(w))


def blocks(w: Wording) -> Blocks:
    analysis = w.analysis
    best = dict.fromkeys([analysis.selected, *analysis.choice.ranking, *analysis.models])
    detailed = list(best)[:_DETAILED]
    for name in dict.fromkeys([analysis.selected, *analysis.models]):
        if name in detailed:
            yield from _in_detail(w, name)
        else:
            yield from (replace(table, on_page=False) for table in _tables(w, name))
    if rest := len(analysis.models) - len(detailed):
        yield Paragraph(w.t("models.others", count=rest))
