"""Coordinates for the figures, on at most about a thousand rows."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.residual_charts import (
    as_corrected,
    finite_or_none,
    histogram,
    quantile_plot,
)
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.checks.features import Feature, Features
from reportgen.checks.influence import influence, leverage_plot
from reportgen.formulas.functions import levelled_column
from reportgen.formulas.tree import Node, column
from reportgen.inference.moves import typical_rows
from reportgen.inference.prediction import placed, predicted
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Axis, Bars, Charts, Curve, Diagnostics, Line
from reportgen.results.plots import Plot
from reportgen.rows.dataset import Dataset

POINTS = 1_000
_PAIRED_COLUMNS = 5
_PANELS = 8
_LINES = 4
_TREND_FROM_ROWS = 15
_LABELS = 3
_MOST_BARS = 16


def _trend(x: Array, y: Array) -> Curve | None:
    """Local straight lines with tricube weights (Cleveland 1979), wider where rows are few."""
    if len(x) < _TREND_FROM_ROWS or len(np.unique(x)) < 5:
        return None
    low, high = np.quantile(x, [0.01, 0.99])
    grid = np.linspace(low, high, 25)
    gaps = x - grid[:, None]
    nearest = min(max(int(0.6 * len(x)), 22), len(x)) - 1
    reach = np.partition(np.abs(gaps), nearest, axis=1)[:, nearest, None] * (
        1.5 if len(x) < 25 else 1.01
    )
    gaps /= reach
    closeness = np.maximum(1 - np.abs(gaps * gaps * gaps), 0)
    weights = closeness * closeness * closeness
    leaning = weights * gaps
    total, first, second = weights.sum(axis=1), leaning.sum(axis=1), (leaning * gaps).sum(axis=1)
    second += 1e-6 * total
    fitted = (second * (weights @ y) - first * (leaning @ y)) / (total * second - first**2)
    return Curve(x=grid.tolist(), y=fitted.tolist())


class _Plotted:
    """The rows that are drawn: all, or an even sample together with the extremes."""

    def __init__(self, selected: Candidate) -> None:
        self.selected, self.data = selected, selected.data
        data, leaders = self.data, selected.model.extremes.leaders
        if data.rows <= POINTS:
            self.positions, self.block = data.sample_positions, data.sample
            self.ordinary = np.ones(data.rows, bool)
            self.residuals = selected.sampler.residuals(selected.model)
            return
        # Steps of the golden ratio fall in with no season or panel.
        picks = (
            (np.arange(POINTS) + np.arange(POINTS) * 0.6180339887 % 1) * len(data.sample) / POINTS
        )
        even = data.sample_positions[picks.astype(int)]
        self.positions = np.union1d(even, leaders["position"])
        self.block, self.ordinary = data.fetch(self.positions), np.isin(self.positions, even)
        fit = selected.model.solution
        self.residuals = Residuals(fit, fit.system.rows(self.block))

    @cached_property
    def labels(self) -> dict[int, str]:
        rows = influence(self.selected.model, self.data).rows
        listed = [row for row in rows if row.cooks_distance is not None]
        flagged = [row for row in listed if {"influential", "outlier"} & set(row.flags)]
        return {
            int(np.flatnonzero(self.block.rows == row.row)[0]): row.name
            for row in (flagged[: 2 * _LABELS] or listed[:_LABELS])
        }

    def axis(self, node: Node, values: Array, is_category: bool = False) -> Axis:
        vocabulary, name, levels = self.data.vocabulary, levelled_column(node), []
        factor = self.selected.model.design.factors.get(node)
        kind = "date" if name and vocabulary.kinds[name] == "date" else "number"
        if is_category:
            kind, (distinct, values) = "category", np.unique(values, return_inverse=True)
            shown = vocabulary.shown_order(name, distinct)
            distinct, values = distinct[shown], np.argsort(shown)[values]
            known = dict(zip(factor.levels, factor.suffixes, strict=False)) if factor else {}
            levels = [vocabulary.text(name, v) if name else known[v] for v in distinct.tolist()]
        columns = list(node.columns)
        return Axis(
            code=node.code, columns=columns, kind=kind, values=values.tolist(), levels=levels
        )

    def column(self, name: str) -> Axis:
        axis = self.axis(column(name), self.block[name], name in self.data.profile.counts)
        return axis.model_copy(update={"code": name, "distribution": _distribution(axis)})

    def trend(self, x: Array, y: Array) -> Curve | None:
        keep = self.ordinary & np.isfinite(y)
        return _trend(x[keep], y[keep])


def charts(
    selected: Candidate, candidates: Mapping[str, Candidate], ranked: Sequence[str]
) -> Charts:
    """`ranked` lists the selected model's predictors, the most important first."""
    plotted, model = _Plotted(selected), selected.model
    others = [name for c in candidates.values() for name in c.model.formula.predictors]
    profile = plotted.data.profile
    names = dict.fromkeys([*model.formula.response.columns, *ranked, *others])
    pairs = [name for name in names if name not in profile.counts][:_PAIRED_COLUMNS]
    pairs += [name for name in names if len(profile.counts.get(name, ())) in range(2, 9)]
    pairs = pairs[:_PAIRED_COLUMNS]
    simple = [c for c in (selected, *candidates.values()) if _has_line(c, plotted.data)]
    lines = {
        c.model.name: _line(c, plotted.block)
        for c in list({id(c): c for c in simple}.values())[:_LINES]
    }
    drawn = dict.fromkeys([*pairs, *(line.column for line in lines.values())])
    found = Charts(
        rows=len(plotted.block),
        labels=plotted.labels,
        columns={name: plotted.column(name) for name in drawn},
        pairs=pairs,
        lines=lines,
        fitted=plotted.residuals.fitted.tolist(),
        predicted=model.family.expected(model, plotted.residuals.fitted).tolist(),
        observed=model.design.scale.original(plotted.block, selected.model.design.learned).tolist(),
        diagnostics=None if selected.model.is_exact else _diagnostics(plotted, ranked),
    )
    plots = {name: _plots(name, plotted, found) for name in selected.findings}
    plots["influence"] = [leverage_plot(model, found)] if found.diagnostics else []
    return found.model_copy(update={"plots": plots})


def _plots(check: str, plotted: _Plotted, found: Charts) -> list[Plot]:
    """Of the residuals that the check judged, which earlier checks may have corrected."""
    selected, sample = plotted.selected, plotted.data.sample_positions
    draw = partial(CHECKS[check].plots, selected.check_input, selected.findings[check])
    judged = selected.judged.get(check)
    if judged is None or judged.standardised is None or found.diagnostics is None:
        return draw(found)
    places = np.minimum(np.searchsorted(sample, plotted.positions), len(sample) - 1)
    shown = np.where(sample[places] == plotted.positions, judged.standardised[places], np.nan)
    curve, labels = quantile_plot(judged.standardised, plotted.data.sample, found.labels.values())
    changed = {
        "residual": finite_or_none(shown),
        "standardised": finite_or_none(shown),
        "spread_trend": plotted.trend(plotted.residuals.fitted, np.sqrt(np.abs(shown))),
        "histogram": histogram(judged.standardised),
        "quantiles": curve,
        "quantile_labels": labels,
    }
    own = found.model_copy(update={"diagnostics": found.diagnostics.model_copy(update=changed)})
    return [as_corrected(plot, own, changed, judged.corrected_for) for plot in draw(own)]


def _distribution(axis: Axis) -> Bars:
    values = np.array(axis.values, dtype=float)
    count = min(int(2 * len(values) ** (1 / 3)), _MOST_BARS)
    counts, edges = np.histogram(
        values - values.min(), np.arange(len(axis.levels) + 1) - 0.5 if axis.levels else count
    )
    return Bars(edges=(edges + values.min()).tolist(), counts=counts.tolist())


def _has_line(candidate: Candidate, data: Dataset) -> bool:
    formula, design = candidate.model.formula, candidate.model.design
    if design.series or formula.offsets or formula.absorbed or len(formula.predictors) != 1:
        return False
    has_seasons = candidate.effects.moves(formula.predictors[0]).own_variables
    return formula.predictors[0] not in data.profile.counts and not has_seasons


def _line(candidate: Candidate, block: Block) -> Line:
    data, model = candidate.data, candidate.model
    name = model.formula.predictors[0]
    grid = np.linspace(data.profile.extents[name].least, data.profile.extents[name].greatest, 60)
    values = predicted(model, placed(model, typical_rows(data, [{name: x} for x in grid])))
    low, high = values["conf_low"].tolist(), values["conf_high"].tolist()
    return Line(
        column=name,
        observed=model.design.scale.original(block, candidate.model.design.learned).tolist(),
        curve=Curve(x=grid.tolist(), y=values["fit"].tolist(), low=low, high=high),
    )


def _against(plotted: _Plotted, ranked: Sequence[str], residual: Array) -> list[Axis]:
    """Residuals against the predictors: those that a verdict names, then the most important."""
    selected = plotted.selected
    features = Features(plotted.block, plotted.data.vocabulary).of(selected.model.design)
    by_name = {feature.name: feature for feature in features}
    flagged = [
        f for f in selected.findings.values() if f.status != "pass" and f.evidence is not None
    ]
    departures = [departure for finding in flagged for departure in finding.departures]
    named = {name for departure in departures for name in departure.subjects}
    place = {name: index for index, name in enumerate(ranked)}

    def columns(feature: Feature) -> tuple[str, ...]:
        return feature.node.columns if feature.node else ()

    features.sort(key=lambda f: (f.name not in named, place.get(columns(f)[0], len(place))))
    axes = [plotted.axis(f.node, f.values, f.is_category) for f in features[:_PANELS] if f.node]
    for departure in [d for d in departures if d.kind == "interaction"][:1]:
        one, two = (by_name[name] for name in departure.subjects)
        if not (one.is_category or two.is_category):
            values = (one.standard * two.standard).tolist()
            code = f"{one.name}:{two.name}"
            axes.insert(
                0,
                Axis(
                    code=code, columns=[*columns(one), *columns(two)], kind="product", values=values
                ),
            )
    return [
        axis
        if axis.levels
        else axis.model_copy(update={"trend": plotted.trend(np.array(axis.values), residual)})
        for axis in axes[:_PANELS]
    ]


def _diagnostics(plotted: _Plotted, ranked: Sequence[str]) -> Diagnostics:
    selected, data, residuals = plotted.selected, plotted.data, plotted.residuals.normalised
    residual = np.where(
        residuals.solo, np.nan, residuals.weighted / (residuals.rows.root_weight.mean())
    )
    if selected.model.formula.has_link:
        residual = residuals.standardised
    time = Axis(code="", columns=[], kind="number", values=plotted.block.rows.tolist())
    if data.order:
        axis = plotted.axis(column(data.order.column), plotted.block[data.order.time])
        time = axis.model_copy(update={"code": ""})
    series = residuals.rows.series
    sampled = residuals if data.rows <= POINTS else selected.sampler.residuals(selected.model)
    sampled = sampled.normalised
    curve, labels = quantile_plot(sampled.standardised, sampled.rows.block, plotted.labels.values())
    return Diagnostics(
        residual=residual.tolist(),
        standardised=residuals.standardised.tolist(),
        leverage=residuals.leverage.tolist(),
        time=time,
        series=[] if series is None else np.unique(series, return_inverse=True)[1].tolist(),
        against=_against(plotted, ranked, residual),
        residual_trend=plotted.trend(residuals.fitted, residual),
        spread_trend=plotted.trend(residuals.fitted, np.sqrt(np.abs(residuals.standardised))),
        histogram=histogram(sampled.standardised),
        quantiles=curve,
        quantile_labels=labels,
    )
