"""Charts of any standardised residuals: a model's own, or those that a check judged."""

from collections.abc import Collection

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.checks import plotting
from reportgen.inference.distributions import normal_quantile
from reportgen.results.charts import Charts, Curve, Histogram, Values
from reportgen.results.plots import Mark, Plot, PlotPanel

_ALL_DRAWN = 1_000


def finite_or_none(values: Array) -> Values:
    return [value if value == value else None for value in values.tolist()]


def as_corrected(plot: Plot, charts: Charts, changed: Collection[str], checks: list[str]) -> Plot:
    """With its own copy of whatever it takes from the `changed` fields of the diagnostics."""

    def own(mark: Mark) -> Mark:
        paths = {
            name: series for name in ("x", "y") if isinstance(series := getattr(mark, name), str)
        }
        stale = {n: p for n, p in paths.items() if f"{p}.".split(".")[1] in changed}
        return mark.model_copy(update={name: charts.values(p) for name, p in stale.items()})

    def redrawn(panel: PlotPanel) -> PlotPanel:
        is_raw = panel.y in map(plotting.residual_axis, (False, True))
        y = plotting.STANDARDISED_AXIS if is_raw else panel.y
        return panel.model_copy(update={"marks": list(map(own, panel.marks)), "y": y})

    panels = list(map(redrawn, plot.panels))
    return plot.model_copy(update={"panels": panels, "corrected_for": checks})


def histogram(standardised: Array) -> Histogram:
    values = standardised[np.isfinite(standardised)]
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


def quantile_plot(
    standardised: Array, rows: Block, labelled: Collection[str]
) -> tuple[Curve, dict[int, str]]:
    """The Q-Q plot with a pointwise 95% band, thinned in the middle where points overlap."""
    order = np.argsort(standardised, kind="stable")[: np.count_nonzero(np.isfinite(standardised))]
    count = len(order)
    ranks = np.arange(count)
    if count > _ALL_DRAWN:
        ends = np.arange(100)
        ranks = np.unique(
            np.concatenate([ends, np.linspace(0, count - 1, 400).astype(int), count - 1 - ends])
        )
    offset = 3 / 8 if count <= 10 else 1 / 2  # R's ppoints
    shares = (ranks + 1 - offset) / (count + 1 - 2 * offset)
    expected = normal_quantile(shares)
    margin = 1.96 * np.sqrt(shares * (1 - shares) / count * 2 * np.pi) * np.exp(expected**2 / 2)
    names = rows.names(order[ranks])
    curve = Curve(
        x=expected.tolist(),
        y=standardised[order[ranks]].tolist(),
        low=(expected - margin).tolist(),
        high=(expected + margin).tolist(),
    )
    tails = [place for place in range(len(ranks)) if abs(expected[place]) > 1]
    return curve, {place: names[place] for place in tails if names[place] in labelled}
