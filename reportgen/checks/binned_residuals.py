"""Residuals of a yes/no or a count in groups, since one by one they show only stripes."""

import numpy as np

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.check import CheckInput
from reportgen.checks.features import bins, rank_shares
from reportgen.results.charts import Axis
from reportgen.results.plots import Dimension, Mark, Plot, PlotPanel

_MOST_GROUPS = 15
_ROWS_PER_GROUP = 20
_MOST_PANELS = 6


def _panel(given: CheckInput, x: Dimension, values: Array) -> PlotPanel:
    """Each group's gap on the link's scale, and how far chance alone would take it."""
    fit, sample = given.model.solution, given.sample
    values, count = values[sample.rows], np.clip(len(sample) // _ROWS_PER_GROUP, 3, _MOST_GROUPS)
    groups = np.unique(bins(rank_shares(values), int(count) | 1), return_inverse=True)[1]
    root_weight = fit.system.sample_rows(given.data).root_weight[sample.rows]
    information = np.bincount(groups, root_weight**2)
    gaps = fit.sigma * np.bincount(groups, sample.residuals * root_weight) / information
    reach = 1.96 * fit.sigma / np.sqrt(information)
    places = (np.bincount(groups, values) / np.bincount(groups)).tolist()
    marks = [
        Mark(kind="band", x=places, y=(-reach).tolist(), upper=reach.tolist()),
        Mark(kind="points", x=places, y=gaps.tolist()),
    ]
    return plotting.panel("binned", x, Dimension(title="figures.binned.y"), marks, [0])


def binned_plot(given: CheckInput, axes: list[Axis]) -> Plot:
    """Against the fit, and those of the diagnostics' `axes` that a curve could follow."""
    features = {feature.name: feature for feature in given.sample.predictors}
    panels = [_panel(given, plotting.FITTED_AXIS, given.sample.fitted.values)]
    for place, axis in enumerate(axes):
        x = Dimension(variable=f"diagnostics.against.{place}")
        if axis.kind == "product":
            pairs = ((a, b) for a in features.values() for b in features.values())
            one, two = next((a, b) for a, b in pairs if f"{a.name}:{b.name}" == axis.code)
            panels.append(_panel(given, x, one.standard * two.standard))
        elif features[axis.code].bends:
            panels.append(_panel(given, x, features[axis.code].values))
    captions = ["figures.binned.caption"] + ["figures.against.product"] * (
        axes[0].kind == "product"
    )
    return Plot(captions=captions, panels=panels[:_MOST_PANELS], rows="sampled")
