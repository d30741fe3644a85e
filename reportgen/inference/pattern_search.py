"""Finding the trend, seasons and steps that rows in time order call for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.arrays import Array, basis_of, row_squares
from reportgen.inference.autoregression import Autoregression
from reportgen.inference.distributions import f_upper, largest_z_upper, normal_quantile, t_two_sided
from reportgen.inference.dynamics import Dynamics, highest_order
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.time_patterns import TRIMMED, Pattern, Season, Step, Trend, seasons
from reportgen.inference.timed_rows import TimedRows
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import Dataset
from reportgen.rows.group_totals import totals_by

_FEWEST_DF = 6
_SEASON_RATE = 0.1
_STEP_RATE = 0.05
_MOST_PATTERNS = 3
_FEWEST_FOR_A_STEP = 24
_NEW_ENOUGH = 1e-2  # of a pattern's size, that the model must lack


def _best_season(
    dynamics: Dynamics, basis: Array, options: Sequence[Season]
) -> tuple[float, Pattern | None]:
    """With its p-value as a share of the rate."""
    rows, windows = dynamics.rows, dynamics.rows.windows(len(dynamics.carried))
    best, least, errors = None, 1.0, dynamics.innovations
    for season in options:
        columns = rows.root_weight[:, None] * season.columns(rows.times, rows.q)
        columns = np.tensordot(np.append(1, -dynamics.carried), columns[windows], 1)
        beyond = columns - basis @ (basis.T @ columns)
        values, vectors = np.linalg.eigh(beyond.T @ beyond)
        new = values > _NEW_ENOUGH**2 * (columns * columns).sum(axis=0).max()
        df, rest = int(new.sum()), dynamics.df - int(new.sum())
        if df and rest >= _FEWEST_DF:
            gain = (
                (errors @ beyond @ vectors[:, new]) ** 2 / values[new]
            ).sum() / dynamics.crowding
            p_value = f_upper(gain / df / (max(errors @ errors - gain, 1e-300) / rest), df, rest)
            if (share := p_value * max(len(options), season.tries) / _SEASON_RATE) < least:
                best, least = season, share
    return least, best


def _best_step(dynamics: Dynamics, basis: Array) -> tuple[float, Pattern | None]:
    """Every date at once: a step's products with whitened columns are running sums of those
    columns, filtered backwards."""
    rows, weights = dynamics.rows, np.append(1, -dynamics.carried)
    dates, windows = np.unique(rows.times), rows.windows(len(dynamics.carried))
    if len(dates) < _FEWEST_FOR_A_STEP:
        return 1.0, None
    whitened, back = (
        np.column_stack([basis, dynamics.innovations]),
        np.zeros((len(rows.times), basis.shape[1] + 1)),
    )
    for weight, places in zip(weights, windows, strict=True):
        back[places] += weight * whitened
    by_date = totals_by(
        rows.times, rows.root_weight[:, None] * np.column_stack([back, rows.root_weight])
    )
    later, onset = np.cumsum(by_date[::-1], axis=0)[::-1], np.cumsum(weights)
    sizes = later[:, -1] * onset[-1] ** 2 + by_date[:, -1] * (onset**2 - onset[-1] ** 2).sum()
    beyond = sizes - row_squares(later[:, :-2])
    gains = (
        later[:, -2] ** 2
        / dynamics.crowding
        / np.where(beyond > _NEW_ENOUGH * sizes, beyond, np.inf)
    )
    first = int(TRIMMED * len(dates))
    best = first + int(np.argmax(gains[first : len(dates) - first]))
    left = max(dynamics.innovations @ dynamics.innovations - gains[best], 1e-300) / (
        dynamics.df - 1
    )
    z = -normal_quantile(t_two_sided((gains[best] / left) ** 0.5, dynamics.df - 1) / 2 + 1e-300)
    return largest_z_upper(float(z), TRIMMED) / _STEP_RATE, Step("step", float(dates[best]))


def _with_trend(model: FittedModel, rows: TimedRows, order: int) -> Dynamics:
    """Where AIC wants one, and the model has none of its own."""
    span = float(np.ptp(rows.times)) * len(rows.times) ** 0.5
    trend = Trend("trend", float(rows.times.mean()), span)
    table = rows.table([trend])
    whole = Autoregression.of(table, rows.windows(order))
    options = {tuple[Pattern, ...](): whole.using(range(rows.q.shape[1])).best_order()}
    own = table[:, -2]
    beyond = own - rows.q @ np.linalg.lstsq(rows.q, own, rcond=None)[0]
    if np.linalg.norm(beyond) > _NEW_ENOUGH * np.linalg.norm(own):
        options[(trend,)] = whole.best_order()
    patterns = min(options, key=lambda tried: options[tried].criterion)
    return Dynamics.fit(model, rows, patterns, options[patterns].carried)


def dynamics_of(model: FittedModel, data: Dataset, by_time: bool = False) -> Dynamics | None:
    """None where the rows have no order, or are too few."""
    if data.order is None or data.frequency or model.is_exact:
        return None
    fit = model.solution
    rows = TimedRows.of(Residuals.of_sample(fit, data), data.sample_positions)
    is_series = by_time or not data.has_repeated_times
    if by_time:
        rows = rows.by_time(data.order.time)
    elif not is_series:
        rows = replace(rows, times=rows.block[data.order.time], panels=np.arange(len(rows.times)))
    order = highest_order(rows)
    spare = rows.windows(order).shape[1] - rows.q.shape[1] - order - 1
    if spare < _FEWEST_DF or not np.ptp(rows.times):
        return None
    dynamics, response = (
        _with_trend(model, rows, order),
        rows.fitted + rows.residuals / rows.root_weight,
    )
    cycles = seasons(data, rows.times, response) if is_series else []
    seeks_step = True
    for _ in range(_MOST_PATTERNS):
        basis = basis_of(dynamics.whitened[:, :-1])
        found = [_best_season(dynamics, basis, cycles), *[_best_step(dynamics, basis)] * seeks_step]
        share, pattern = min(found, key=lambda pair: pair[0])
        if pattern is None or share >= 1 or dynamics.df <= _FEWEST_DF:
            break
        wider = dynamics.with_pattern(pattern)
        # In a series that wanders a step is only a large shock, and more of those will come.
        if isinstance(pattern, Step) and wider.wanders:
            seeks_step = False
        else:
            dynamics = wider
    return dynamics
