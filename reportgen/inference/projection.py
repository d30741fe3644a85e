"""Carrying the latest errors of each series forward, and how uncertain that is."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.inference.autoregression import memory_weights
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.timed_rows import TimedRows
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import Dataset, positions_of

_NUDGE = 1e-6
FARTHEST = 20_000  # steps ahead; a row beyond is treated as having no time


@dataclass(frozen=True)
class Ahead:
    """Some rows' places after the last known outcome of their series."""

    series: Array  # from 0
    horizons: Array  # from 1
    echoes: Array  # what is left of something new after 0, 1, 2 ... periods
    shared: float = 0.0  # the share of what is new that all series have in common

    @property
    def growth(self) -> Array:
        """Each row's variance, as a multiple of that one period ahead."""
        return np.asarray(np.cumsum(self.echoes**2)[self.horizons - 1])

    def variance_of_sum(self, weights: Array) -> float:
        """At unit variance, of the rows' errors times their `weights`."""
        count, own, common = len(self.echoes), 0.0, np.zeros(len(self.echoes))
        order = np.argsort(self.series, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(self.series[order])) + 1):
            by_horizon = np.bincount(self.horizons[rows] - 1, weights[rows], count)
            passed_on = np.convolve(by_horizon[::-1], self.echoes)[:count]
            own, common = own + float(passed_on @ passed_on), common + passed_on
        return float((1 - self.shared) * own + self.shared * common @ common)


@dataclass(frozen=True)
class Projection:
    shift: Array  # from the model's own weighted prediction
    gradient: Array  # in the dynamics' coefficients, and then in what it carries
    ahead: Ahead


def _last_positions(block: Block, panel: str | None, count: int) -> list[int]:
    series = block[panel] if panel else np.zeros(len(block))
    is_last = np.ones(len(block), bool)
    is_last[:-count] = series[count:] != series[:-count]
    found: list[int] = positions_of(block)[is_last].tolist()
    return found


def latest_rows(dynamics: Dynamics, model: FittedModel, data: Dataset) -> TimedRows:
    """At least the last few of each series."""
    if len(dynamics.rows.times) == data.rows:
        return dynamics.rows
    count = max(len(dynamics.carried), 1)
    positions = np.array(data.fold(partial(_last_positions, panel=data.panel, count=count)))
    fit = model.solution
    return TimedRows.of(Residuals(fit, fit.system.rows(data.fetch(positions))), positions)


def ends_of(latest: TimedRows, panels: Array) -> Array:
    """For each of `panels`, the place of its last row, or -1."""
    places = np.searchsorted(latest.panels, panels, "right") - 1
    return np.where(latest.panels[places] == panels, places, -1)


def projected(dynamics: Dynamics, latest: TimedRows, new: TimedRows) -> Projection:
    """Each of the `new` rows must come after the `latest` of its series."""
    carried, coefficients = dynamics.carried, dynamics.regression.coefficients
    ends = ends_of(latest, new.panels)
    horizons = np.maximum(np.round(new.times - latest.times[ends]), 1).astype(int)
    firsts = np.searchsorted(latest.panels, new.panels)
    earlier = np.maximum(ends[:, None] - np.arange(len(carried)), firsts[:, None])
    table = latest.table(dynamics.patterns)
    errors = (table @ np.append(-coefficients, 1))[earlier]
    weights = memory_weights(carried, horizons.max())
    columns = new.table(dynamics.patterns)[:, :-1]
    shift = columns @ coefficients + (weights[horizons] * errors).sum(axis=1)
    for lag in range(len(carried)):
        columns -= weights[horizons, lag, None] * table[earlier[:, lag], :-1]
    nudged = (
        memory_weights(carried + step, horizons.max()) for step in _NUDGE * np.eye(len(carried))
    )
    slopes = [((own - weights)[horizons] * errors).sum(axis=1) / _NUDGE for own in nudged]
    echoes = weights[:-1, 0] if len(carried) else np.eye(1, horizons.max())[0]
    ahead = Ahead(np.unique(ends, return_inverse=True)[1], horizons, echoes, dynamics.shared)
    return Projection(shift, np.column_stack([columns, *slopes]), ahead)
