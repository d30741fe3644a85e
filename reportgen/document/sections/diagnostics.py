"""The plots of the selected model's residuals."""

from dataclasses import replace

import numpy as np

from reportgen.document.sections.plots import (
    figure,
    points,
    sampled_note,
    scale_of,
    spread_out,
    titled,
    trend,
)
from reportgen.document.voice import Voice
from reportgen.document.words import plain
from reportgen.figures.chart import Chart, Figure, Layer, Panel, Scale, Values
from reportgen.results.charts import Axis, Diagnostics

_THREAD_ROWS = 250


class Plots:
    def __init__(self, v: Voice, fitted: Values, found: Diagnostics) -> None:
        self._v, self._fitted, self._found = v, fitted, found
        self._residual = titled(
            v.t("figures.weighted_residual" if v.analysis.role("weights") else "figures.residual")
        )
        self._standardised, self._fit = (
            titled(v.t("figures.standardised")),
            titled(v.t("figures.fitted")),
        )

    def _title(self, axis: Axis) -> str:
        v = self._v
        return (
            plain(v.t("figures.against.centred", label=v.term(axis.code)))
            if axis.kind == "product"
            else v.axis_title(axis.code)
        )

    def _against(self, axis: Axis) -> Chart:
        v, title = self._v, self._title(axis)
        layers = [points(v, spread_out(axis), self._found.residual), *trend(axis.trend)]
        alt = plain(v.t("figures.against.alt", label=title))
        return Chart([Panel(scale_of(axis, title), self._residual, layers, [0])], alt, (2.2, 1.6))

    def linearity(self) -> list[Figure]:
        v, found = self._v, self._found
        if not found.against:
            return []
        layers = [points(v, self._fitted, found.residual), *trend(found.residual_trend)]
        overall = figure(v, "residuals", self._fit, self._residual, layers, [0])
        charts = [self._against(axis) for axis in found.against]
        if len(charts) == 1:
            caption = v.t.paragraph(v.t("figures.against.caption_one"), sampled_note(v))
            return [overall, Figure(caption, [replace(charts[0], size=overall.charts[0].size)])]
        every = len({name for axis in found.against for name in axis.columns}) == len(
            v.model.predictors
        )
        caption = v.t.paragraph(
            v.t(f"figures.against.{'caption' if every else 'caption_some'}"),
            v.t("figures.against.product") if found.against[0].kind == "product" else None,
            sampled_note(v),
        )
        charts = [overall.charts[0], *charts]
        if len(charts) == 4:
            return [
                Figure(caption, [replace(chart, size=(3.3, 1.7)) for chart in charts], "halves")
            ]
        return [Figure(caption, [replace(chart, size=(2.2, 1.7)) for chart in charts], "thirds")]

    def normality(self) -> list[Figure]:
        v, bars, curve = self._v, self._found.histogram, self._found.quantiles
        histogram = [
            Layer("bars", bars.edges, bars.counts),
            Layer("line", bars.normal.x, bars.normal.y),
        ]
        labels = {place: plain(name) for place, name in self._found.quantile_labels.items()}
        quantiles = [
            Layer("band", curve.x, curve.low, curve.high),
            Layer("guide", curve.x, curve.x),
            Layer("points", curve.x, curve.y, labels=labels),
        ]
        rows = Scale(plain(v.t("figures.histogram.y")), "whole")
        drawn = [
            figure(v, "histogram", self._standardised, rows, histogram, of_rows=False),
            figure(
                v,
                "quantiles",
                titled(v.t("figures.quantiles.x")),
                self._standardised,
                quantiles,
                of_rows=False,
            ),
        ]
        data = v.analysis.data
        note = (
            v.t("figures.from_sample", rows=v.t.rows(data.rows_sampled))
            if data.rows_sampled < data.rows_used
            else None
        )
        return [replace(one, caption=v.t.paragraph(one.caption, note)) for one in drawn]

    def homoscedasticity(self) -> list[Figure]:
        v, found, finding = self._v, self._found, self._v.model.checks["homoscedasticity"]
        if not found.against:
            return []
        # Against whatever the verdict names, so that the reader can see what it saw.
        scale, x = self._fit, self._fitted
        for departure in finding.departures if finding.status != "pass" else []:
            if departure.kind.endswith("_time"):
                scale, x = self._time(), found.time.values
            for axis in (axis for axis in found.against if axis.code in departure.subjects):
                scale, x = scale_of(axis, self._title(axis)), spread_out(axis)
        roots = [None if value is None else abs(value) ** 0.5 for value in found.standardised]
        located = [points(v, self._fitted, roots), *trend(found.spread_trend)]
        return [
            figure(
                v,
                "spread",
                scale,
                self._standardised,
                [points(v, x, found.standardised)],
                [-2, 0, 2],
                label=scale.title,
            ),
            figure(
                v,
                "scale_location",
                self._fit,
                titled(v.t("figures.scale_location.y")),
                located,
                [0],
            ),
        ]

    def _time(self) -> Scale:
        v, time = self._v, self._found.time
        scale = scale_of(time, v.titled(time.columns[0]) if time.columns else v.t("figures.row"))
        return (
            replace(scale, kind="whole")
            if scale.kind == "number"
            and all(float(value or 0).is_integer() for value in time.values)
            else scale
        )

    def independence(self) -> list[Figure]:
        v, found, lags = self._v, self._found, self._found.autocorrelations
        layers = [points(v, found.time.values, found.residual)]
        if v.model.checks["independence"].reason == "repeated_times":
            return [figure(v, "order", self._time(), self._residual, layers, [0])]
        if len(found.residual) <= _THREAD_ROWS:
            breaks = np.flatnonzero(np.diff(found.series)) + 1
            x, y = (
                np.insert(np.array(values, float), breaks, np.nan).tolist()
                for values in (found.time.values, found.residual)
            )
            layers.insert(0, Layer("thread", x, y))
        lag = Scale(plain(v.t("figures.autocorrelations.x")), "whole")
        stems = [Layer("stems", lags.x, lags.y), Layer("guide", [0.5, len(lags.x) + 0.5], [0, 0])]
        rules = [lags.low[0] or 0, 0, lags.high[0] or 0]
        return [
            figure(v, "order", self._time(), self._residual, layers, [0]),
            figure(
                v,
                "autocorrelations",
                lag,
                titled(v.t("figures.autocorrelations.y")),
                stems,
                rules,
                of_rows=False,
            ),
        ]

    def leverage(self) -> Figure:
        v, found = self._v, self._found
        grid = np.linspace(0.02, 1.1, 60) * max(value or 0 for value in found.leverage)
        grid = grid[grid < 1]
        contour = np.sqrt(v.model.influence.cooks_limit * v.model.fit.rank * (1 - grid) / grid)
        layers = [
            Layer("dashes", grid.tolist(), (sign * contour).tolist(), sets_limits=False)
            for sign in (1, -1)
        ]
        layers.append(points(v, found.leverage, found.standardised))
        return figure(
            v, "leverage", titled(v.t("figures.leverage.x")), self._standardised, layers, [0]
        )
