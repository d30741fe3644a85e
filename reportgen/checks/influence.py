"""The rows that pull hardest on a fit."""

import numpy as np

from reportgen.blocks.block import Block
from reportgen.checks import plotting
from reportgen.inference.distributions import t_critical
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.solution import Solution
from reportgen.results.charts import Charts
from reportgen.results.checks import Influence, InfluentialRow
from reportgen.results.plots import Dimension, Mark, Plot
from reportgen.rows.dataset import Dataset

COOKS_LIMIT = 0.5
_FAMILY_ERROR_RATE = 0.05  # the largest of n sound residuals is called an outlier this often
_HIGH_LEVERAGE = 3  # times the mean
_NOTABLE_LEVERAGE = 0.2
_ALWAYS_LISTED = 3
_MOST_LISTED = 20


def influence(model: FittedModel, data: Dataset) -> Influence:
    extremes, fit = model.extremes, model.solution
    rows, solo = extremes.leaders, extremes.leaders["solo"]
    standardised = rows["standardised"]
    studentised = standardised * np.sqrt((fit.df - 1) / np.maximum(fit.df - standardised**2, 0))
    if model.formula.has_link:
        studentised = model.family.studentised(model, data.fetch(rows["position"]), studentised)
    residual_limit = t_critical(1 - _FAMILY_ERROR_RATE / fit.rows, fit.df - 1)
    leverage_limit = min(_HIGH_LEVERAGE * fit.parameters / fit.rows, 1.0)
    flags = {
        "leverage_one": solo,
        "influential": rows["cooks"] > COOKS_LIMIT,
        "outlier": np.abs(studentised) > residual_limit,
        "high_leverage": (rows["leverage"] > leverage_limit) & ~solo,
    }
    # Rounded, so that rows which tie in exact arithmetic are listed in their order.
    ranked = np.lexsort([-rows["cooks"].astype(np.float32), ~solo])
    notable = (
        solo
        | flags["influential"]
        | flags["outlier"]
        | (flags["high_leverage"] & (rows["leverage"] > _NOTABLE_LEVERAGE))
    )
    listed = [
        i for place, i in enumerate(ranked) if notable[i] or place < solo.sum() + _ALWAYS_LISTED
    ]
    if fit.is_exact:
        listed = []
    causes = _sole_levels(rows.take(solo), fit, data)
    return Influence(
        rows=[
            InfluentialRow(
                name=rows.names(np.array([i]))[0],
                row=rows.rows[i],
                leverage=1.0 if solo[i] else rows["leverage"][i],
                cooks_distance=None if solo[i] else rows["cooks"][i],
                studentised_residual=None if solo[i] else studentised[i],
                flags=[flag for flag, found in flags.items() if found[i]],
                sole_levels=causes.get(rows.rows[i], {}),
            )
            for i in listed[:_MOST_LISTED]
        ],
        leverage_one=extremes.solo,
        cooks_limit=COOKS_LIMIT,
        leverage_limit=leverage_limit,
        residual_limit=residual_limit,
    )


def _sole_levels(solo: Block, fit: Solution, data: Dataset) -> dict[int, dict[str, str]]:
    if not len(solo):
        return {}
    rows, counts = data.fetch(solo["position"]), data.profile.counts
    names = [name for name in fit.design.formula.predictors if name in counts]
    return {
        row: {n: data.vocabulary.text(n, rows[n][i]) for n in names if counts[n][rows[n][i]] == 1}
        for i, row in enumerate(rows.rows.tolist())
    }


def leverage_plot(model: FittedModel, charts: Charts) -> Plot:
    """With the curves on which Cook's distance is at its limit."""
    leverage = "diagnostics.leverage"
    grid = np.linspace(0.02, 1.1, 60) * max(value or 0 for value in charts.values(leverage))
    grid = grid[grid < 1]
    contour = np.sqrt(COOKS_LIMIT * model.rank * (1 - grid) / grid)
    # With a link, the residuals that are drawn are not those of which the distance is made.
    marks = [
        Mark(kind="dashes", x=grid.tolist(), y=(sign * contour).tolist(), sets_limits=False)
        for sign in (1, -1)
        if not model.formula.has_link
    ]
    marks.append(plotting.points(charts, leverage, plotting.STANDARDISED))
    x = Dimension(title="figures.leverage.x")
    return plotting.plot("leverage", x, plotting.STANDARDISED_AXIS, marks, [0])
