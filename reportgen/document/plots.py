"""The plots that the checks ask for, as figures."""

from dataclasses import replace

from reportgen.document.blocks import Figure, PageBlock, side_by_side
from reportgen.document.chart_parts import sampled_note, scale_of, spread_out, titled
from reportgen.document.text import Text, plain
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart, Layer, Panel, Scale, Values
from reportgen.results.charts import Axis, Charts
from reportgen.results.plots import Dimension, Mark, Plot, PlotPanel, Series

_HALF, _THIRD = (3.3, 1.7), (2.2, 1.7)  # inches, for one of several panels


def plots_of(w: Wording, name: str) -> list[Figure]:
    charts = w.analysis.charts
    return [_figure(w, charts, plot) for plot in charts.plots.get(name, [])] if charts else []


def in_rows(figures: list[Figure]) -> list[PageBlock | None]:
    """Those of several panels take the page's width, and the rest share a row."""
    wide = [figure for figure in figures if figure.width != "half"]
    halves = [figure for figure in figures if figure.width == "half"]
    return [*wide, *(side_by_side(*halves[i : i + 2]) for i in range(0, len(halves), 2))]


def _figure(w: Wording, charts: Charts, plot: Plot) -> Figure:
    drawn = [_chart(w, charts, panel) for panel in plot.panels]
    captions = (w.t(key, label=drawn[0].panels[0].x.title) for key in plot.captions)
    checks = w.checks(plot.corrected_for)
    corrected = w.t("figures.corrected", checks=checks) if checks else None
    caption = w.t.sentences(*captions, corrected, _which_rows(w, plot))
    if len(drawn) == 1:
        return Figure(caption, drawn)
    if len(drawn) in (2, 4):
        return Figure(caption, [replace(chart, size=_HALF) for chart in drawn], "halves")
    return Figure(caption, [replace(chart, size=_THIRD) for chart in drawn], "thirds")


def _which_rows(w: Wording, plot: Plot) -> Text | None:
    data = w.analysis.data
    if plot.rows == "sampled" and data.rows_sampled < data.rows_used:
        return w.t("figures.from_sample", rows=w.t.rows(data.rows_sampled))
    return sampled_note(w) if plot.rows == "plotted" else None


def _chart(w: Wording, charts: Charts, panel: PlotPanel) -> Chart:
    x, y = _scale(w, charts, panel.x), _scale(w, charts, panel.y)
    layers = [_layer(charts, mark) for mark in panel.marks]
    return Chart([Panel(x, y, layers, panel.rules)], plain(w.t(panel.alt, label=x.title)))


def _scale(w: Wording, charts: Charts, dimension: Dimension) -> Scale:
    title = w.t(dimension.title) if dimension.title else ""
    scale = titled(title)
    if dimension.variable:
        axis: Axis = charts.at(dimension.variable)
        scale = scale_of(axis, _title(w, axis) if axis.columns else title)
    return replace(scale, kind="whole") if dimension.is_whole and scale.kind == "number" else scale


def _title(w: Wording, axis: Axis) -> Text | str:
    if axis.kind == "product":
        return w.t("figures.against.centred", label=w.term(axis.code))
    return w.axis_title(axis.code) if axis.code else w.label_with_unit(axis.columns[0])


def _layer(charts: Charts, mark: Mark) -> Layer:
    def placed(series: Series) -> Values:
        found = charts.at(series) if isinstance(series, str) else None
        is_spread = mark.kind == "points" and isinstance(found, Axis)
        return spread_out(found) if found and is_spread else charts.values(series)

    labels = {place: plain(name) for place, name in mark.labels.items()}
    return Layer(
        mark.kind, placed(mark.x), placed(mark.y), placed(mark.upper), labels, mark.sets_limits
    )
