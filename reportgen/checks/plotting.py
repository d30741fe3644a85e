"""The pieces that the checks' plots share."""

from collections.abc import Sequence
from typing import Literal

from reportgen.results.charts import Charts
from reportgen.results.plots import Dimension, Mark, Plot, PlotPanel, Series

RESIDUALS = "diagnostics.residual"
STANDARDISED = "diagnostics.standardised"
TIME = "diagnostics.time"

FITTED_AXIS = Dimension(title="figures.fitted")
STANDARDISED_AXIS = Dimension(title="figures.standardised")


def residual_axis(is_weighted: bool) -> Dimension:
    return Dimension(title="figures.weighted_residual" if is_weighted else "figures.residual")


def time_axis(charts: Charts) -> Dimension:
    is_whole = all(float(value or 0).is_integer() for value in charts.values(TIME))
    return Dimension(title="figures.row", variable=TIME, is_whole=is_whole)


def points(charts: Charts, x: Series, y: Series) -> Mark:
    """The plotted rows, with the influential ones named."""
    return Mark(kind="points", x=x, y=y, labels=charts.labels)


def trend(charts: Charts, path: str) -> list[Mark]:
    if charts.at(path) is None:
        return []
    return [Mark(kind="line", x=f"{path}.x", y=f"{path}.y", sets_limits=False)]


def panel(
    key: str, x: Dimension, y: Dimension, marks: Sequence[Mark], rules: Sequence[float] = ()
) -> PlotPanel:
    return PlotPanel(alt=f"figures.{key}.alt", x=x, y=y, marks=list(marks), rules=list(rules))


def plot(
    key: str,
    x: Dimension,
    y: Dimension,
    marks: Sequence[Mark],
    rules: Sequence[float] = (),
    rows: Literal["plotted", "sampled", "all"] = "plotted",
) -> Plot:
    """One panel, with the locale's `figures.KEY.caption` and `figures.KEY.alt`."""
    only = panel(key, x, y, marks, rules)
    return Plot(captions=[f"figures.{key}.caption"], panels=[only], rows=rows)
