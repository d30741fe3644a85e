"""Each candidate in detail."""

from dataclasses import replace

from reportgen.document import numbers
from reportgen.document.blocks import (
    Container,
    Figure,
    Heading,
    PageBlocks,
    Paragraph,
    side_by_side,
)
from reportgen.document.chart_parts import (
    figure,
    points,
    scale_of,
    titled,
)
from reportgen.document.numbers import fixed, number
from reportgen.document.sections import ranking, search
from reportgen.document.sections.model_tables import anova_table, coefficient_table
from reportgen.document.sentences.overall_fit import f_test
from reportgen.document.tables import Table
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


def _fit_line(w: Wording, model: ModelResult) -> Text:
    t, fit = w.sentences_for(model), model.fit
    key = t.first_of("models.fit_no_theta", "models.fit") if fit.theta is None else "models.fit"
    parts = [
        t(
            key,
            r_squared=fixed(fit.r_squared, 4),
            adjusted=fixed(fit.adj_r_squared, 4),
            sigma=number(fit.sigma),
            df=fit.df_residual,
        )
    ]
    if fit.r_squared_uncentred is not None:
        parts.append(t("models.uncentred", value=fixed(fit.r_squared_uncentred, 4)))
    if fit.r_squared_within is not None:
        parts.append(t("absorbed.within", value=fixed(fit.r_squared_within, 4)))
    if fit.f_statistic is not None:
        parts.append(f_test(w, fit))
    line = text_of(t.join(parts, "semicolon"), t("models.end"))
    return (
        t.sentences(text_of(t(f"families.{model.family}"), t("models.end")), line)
        if model.has_link
        else line
    )


def _by_hand(w: Wording, model: ModelResult) -> Container | None:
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
    return Container(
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
        scale_of(x, w.label_with_unit(line.column)),
        titled(y_title),
        layers,
        name=w.t.model(name),
        level=w.confidence,
        response=response,
        predictor=w.label(line.column),
    )


def _predicted(w: Wording) -> Figure | None:
    charts, response = w.analysis.charts, w.outcome()
    if charts is None or not w.model.fit.df_model:
        return None
    if w.model.fit.tenths and w.model.response.event:
        return ranking.gains_figure(w, w.model.fit.tenths)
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
        level=w.confidence,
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
    return list(
        filter(None, [coefficient_table(w, name, model, most), anova_table(w, name, model, most)])
    )


def _in_detail(w: Wording, name: str) -> PageBlocks:
    model, is_selected = w.analysis.models[name], name == w.analysis.selected
    title = text_of(name)
    if is_selected and len(w.analysis.models) > 1:
        title = text_of(title, " ", marked("tag", w.t("models.selected")))
    yield Heading(title)
    formula = code(clipped(model.formula, _FORMULA_LETTERS))
    yield Paragraph(text_of(formula, LINE_BREAK, _fit_line(w, model)), keep_with_next=True)
    yield from search.blocks(w, name)
    yield from _tables(w, name)
    yield side_by_side(_line(w, name, model), _by_hand(w, model))
    if is_selected:
        yield side_by_side(_predicted(w), _coefficient_plot(w))
        yield from ranking.blocks(w)


def blocks(w: Wording) -> PageBlocks:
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
