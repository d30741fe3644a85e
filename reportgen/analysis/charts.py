"""Coordinates for the figures, on at most about a thousand rows."""

from collections.abc import Mapping, Sequence

import numpy as np

from reportgen.analysis.forecasts import predictor_of
from reportgen.arrays import Array, quantiles
from reportgen.blocks.block import Block
from reportgen.checks.examination import Candidate
from reportgen.checks.features import Feature, Features
from reportgen.models.distributions import normal_quantile
from reportgen.models.effects import typical_rows
from reportgen.models.residuals import Residuals
from reportgen.results.charts import Axis, Charts, Curve, Diagnostics, Histogram, Line
from reportgen.rows.dataset import Dataset

POINTS = 1_000
_PAIRED_COLUMNS = 5
_PANELS = 8
_LINES = 4
_TREND_FROM_ROWS = 15
_LABELS = 3


def _trend(x: Array, y: Array) -> Curve | None:
    """Local straight lines with tricube weights (Cleveland 1979), wider where rows are few."""
    if len(x) < _TREND_FROM_ROWS or len(np.unique(x)) < 5:
        return None
    low, high = quantiles(np.sort(x), np.array([0.01, 0.99]))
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
        self.selected, self.data = selected, selected.setting.data
        data, leaders = self.data, selected.extremes.leaders
        if data.rows <= POINTS:
            self.positions, self.block = data.sample_positions, data.sample
            self.ordinary = np.ones(data.rows, bool)
            self.residuals = Residuals(selected.fit, selected.setting.sampled)
            return
        # Steps of the golden ratio fall in with no season or panel.
        picks = (
            (np.arange(POINTS) + np.arange(POINTS) * 0.6180339887 % 1) * len(data.sample) / POINTS
        )
        even = data.sample_positions[picks.astype(int)]
        self.positions = np.union1d(even, leaders["position"])
        self.block, self.ordinary = data.fetch(self.positions), np.isin(self.positions, even)
        self.residuals = Residuals(selected.fit, selected.setting.rows_of(self.block))

    def labels(self) -> dict[int, str]:
        listed = [
            row for row in self.selected.result.influence.rows if row.cooks_distance is not None
        ]
        flagged = [row for row in listed if {"influential", "outlier"} & set(row.flags)]
        return {
            int(np.flatnonzero(self.block.rows == row.row)[0]): row.name
            for row in (flagged[: 2 * _LABELS] or listed[:_LABELS])
        }

    def axis(
        self, code: str, columns: Sequence[str], values: Array, category: bool = False
    ) -> Axis:
        vocabulary, levels = self.data.vocabulary, []
        kind = (
            "date"
            if len(columns) == 1 and "(" not in code and vocabulary.kinds[columns[0]] == "date"
            else "number"
        )
        if category:
            distinct, values = np.unique(values, return_inverse=True)
            plain = not code.startswith(("I(", "is.na("))
            kind = "category"
            levels = [
                vocabulary.text(columns[0], v) if plain else str(bool(v)).upper() for v in distinct
            ]
        return Axis(
            code=code, columns=list(columns), kind=kind, values=values.tolist(), levels=levels
        )

    def column(self, name: str) -> Axis:
        axis = self.axis("", [name], self.block[name], name in self.data.profile.counts)
        return axis.model_copy(update={"code": name})

    def trend(self, x: Array, y: Array) -> Curve | None:
        keep = self.ordinary & ~self.residuals.solo
        return _trend(x[keep], y[keep])


def charts(
    selected: Candidate, candidates: Mapping[str, Candidate], ranked: Sequence[str]
) -> Charts:
    """`ranked` lists the selected model's predictors, the most important first."""
    plotted, binding, model = _Plotted(selected), selected.setting.binding, selected.fit.model
    profile = plotted.data.profile
    names = dict.fromkeys([*model.formula.response.columns, *ranked, *binding.predictors])
    pairs = [name for name in names if name not in profile.counts][:_PAIRED_COLUMNS]
    pairs += [name for name in names if len(profile.counts.get(name, ())) in range(2, 9)]
    pairs = pairs[:_PAIRED_COLUMNS]
    simple = [c for c in (selected, *candidates.values()) if _has_line(c, plotted.data)]
    lines = {
        c.fit.model.name: _line(c, plotted.block)
        for c in list({id(c): c for c in simple}.values())[:_LINES]
    }
    drawn = dict.fromkeys([*pairs, *(line.column for line in lines.values())])
    return Charts(
        rows=len(plotted.block),
        labels=plotted.labels(),
        columns={name: plotted.column(name) for name in drawn},
        pairs=pairs,
        lines=lines,
        fitted=plotted.residuals.fitted.tolist(),
        predicted=model.outcome.backward(plotted.residuals.fitted).tolist(),
        observed=model.outcome.original(plotted.block, selected.design.learned).tolist(),
        diagnostics=None if selected.fit.is_exact else _diagnostics(plotted, ranked),
    )


def _has_line(candidate: Candidate, data: Dataset) -> bool:
    predictors = candidate.fit.model.formula.predictors
    return len(predictors) == 1 and predictors[0] not in data.profile.counts


def _line(candidate: Candidate, block: Block) -> Line:
    data, model = candidate.setting.data, candidate.fit.model
    name = model.formula.predictors[0]
    grid = np.linspace(data.profile.extents[name].least, data.profile.extents[name].greatest, 60)
    values = predictor_of(candidate)(typical_rows(data, [{name: x} for x in grid])).values
    low, high = values["conf_low"].tolist(), values["conf_high"].tolist()
    return Line(
        column=name,
        observed=model.outcome.original(block, candidate.design.learned).tolist(),
        curve=Curve(x=grid.tolist(), y=values["fit"].tolist(), low=low, high=high),
    )


def _against(plotted: _Plotted, ranked: Sequence[str], residual: Array) -> list[Axis]:
    """Residuals against the predictors: those that a verdict names, then the most important."""
    selected = plotted.selected
    features = Features(plotted.block).of(selected.fit.model.formula, selected.design)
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
    axes = [plotted.axis(f.name, columns(f), f.values, f.is_category) for f in features[:_PANELS]]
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
    selected, data, residuals = plotted.selected, plotted.data, plotted.residuals
    residual = np.where(
        residuals.solo, np.nan, residuals.weighted / (residuals.rows.root_weight.mean())
    )
    time = Axis(code="", columns=[], kind="number", values=plotted.block.rows.tolist())
    if data.order:
        name = selected.setting.binding.roles["order_by"]
        time = plotted.axis("", [name], plotted.block[data.order.time])
    series = residuals.rows.series
    sampled = (
        residuals if data.rows <= POINTS else Residuals(selected.fit, selected.setting.sampled)
    )
    correlations = selected.sums["independence"].autocorrelations[: max(data.rows // 3, 1)]
    noise = float(normal_quantile(0.975)) / data.rows**0.5
    curve, labels = _quantiles(sampled, set(plotted.labels().values()))
    return Diagnostics(
        residual=residual.tolist(),
        standardised=residuals.standardised.tolist(),
        leverage=residuals.leverage.tolist(),
        time=time,
        series=[] if series is None else np.unique(series, return_inverse=True)[1].tolist(),
        against=_against(plotted, ranked, residual),
        residual_trend=plotted.trend(residuals.fitted, residual),
        spread_trend=plotted.trend(residuals.fitted, np.sqrt(np.abs(residuals.standardised))),
        histogram=_histogram(sampled.standardised[~sampled.solo]),
        quantiles=curve,
        quantile_labels=labels,
        autocorrelations=Curve(
            x=list(range(1, len(correlations) + 1)),
            y=correlations.tolist(),
            low=[-noise],
            high=[noise],
        ),
    )


def _histogram(values: Array) -> Histogram:
    reach = max(float(np.ptp(values)), 1.0)
    count = int(np.clip(2 * len(values) ** (1 / 3) * max(reach / 6, 1), 5, 50))
    counts, edges = np.histogram(values, count, (values.min(), values.min() + reach * (1 + 1e-9)))
    grid = np.linspace(min(edges[0], -3), max(edges[-1], 3), 80)
    expected = np.exp(-(grid**2) / 2) / np.sqrt(2 * np.pi) * len(values) * (edges[1] - edges[0])
    return Histogram(
        edges=edges.tolist(),
        counts=counts.tolist(),
        normal=Curve(x=grid.tolist(), y=expected.tolist()),
    )


def _quantiles(residuals: Residuals, labelled: set[str]) -> tuple[Curve, dict[int, str]]:
    """The Q-Q plot with a pointwise 95% band, thinned in the middle where points overlap."""
    order = np.argsort(residuals.standardised, kind="stable")[: np.count_nonzero(~residuals.solo)]
    count = len(order)
    ranks = np.arange(count)
    if count > POINTS:
        ends = np.arange(100)
        ranks = np.unique(
            np.concatenate([ends, np.linspace(0, count - 1, 400).astype(int), count - 1 - ends])
        )
    offset = 3 / 8 if count <= 10 else 1 / 2  # R's ppoints
    shares = (ranks + 1 - offset) / (count + 1 - 2 * offset)
    expected = normal_quantile(shares)
    margin = 1.96 * np.sqrt(shares * (1 - shares) / count * 2 * np.pi) * np.exp(expected**2 / 2)
    names = residuals.rows.block.names(order[ranks])
    curve = Curve(
        x=expected.tolist(),
        y=residuals.standardised[order[ranks]].tolist(),
        low=(expected - margin).tolist(),
        high=(expected + margin).tolist(),
    )
    tails = [place for place in range(len(ranks)) if abs(expected[place]) > 1]
    return curve, {place: names[place] for place in tails if names[place] in labelled}
