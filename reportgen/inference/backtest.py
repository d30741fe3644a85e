"""How the forecasts would have done from earlier dates, beside two that need no model."""

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.series import Series
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.projection import ends_of, projected
from reportgen.inference.time_patterns import Season, calendar_cycles
from reportgen.inference.timed_rows import TimedRows
from reportgen.least_squares.residuals import Residuals
from reportgen.results.predictions import Backtest
from reportgen.rows.dataset import Dataset

_MOST_ORIGINS = 8
_FITTED_SHARE = 0.6  # of the times, before the first origin
_FEWEST_DF = 8
_WIDEST = 200


def _seasons(dynamics: Dynamics, data: Dataset) -> list[int]:
    """Those that were found, and those that the calendar suggests. A long one is also tried in
    whole short ones, as a year is in weeks."""
    found = [p.length for p in dynamics.patterns if isinstance(p, Season)]
    cycles, reach = calendar_cycles(data), _FITTED_SHARE * np.ptp(dynamics.rows.times)
    lengths = [round(n) for n in (*found, *(cycles if len(cycles) <= 3 else [])) if round(n) >= 2]
    lengths += [long - long % short for long in lengths for short in lengths if short < long]
    return [length for length in dict.fromkeys(lengths) if length <= reach]


def backtest(
    model: FittedModel, dynamics: Dynamics | None, data: Dataset, horizon: int
) -> Backtest | None:
    """The coefficients are estimated again at each origin. The predictors are taken as known."""
    fit = model.solution
    if data.order is None or data.has_repeated_times or len(data.sample) < data.rows:
        return None
    # With lagged outcomes or absorbed levels, an earlier fit would know more than it could have.
    if (
        model.formula.own_past
        or fit.system.absorbed
        or fit.rank > _WIDEST
        or model.is_exact
        or not model.family.has_additive_errors
    ):
        return None
    rows = TimedRows.of(Residuals.of_sample(fit, data), data.sample_positions)
    if data.panel and not data.clock.step:
        return None
    dynamics = dynamics or Dynamics.fit(model, rows, (), np.zeros(0))
    times, seasons = np.unique(rows.times), _seasons(dynamics, data)
    horizon = min(horizon, len(times) // 5)
    usable = times[
        (np.arange(len(times)) >= _FITTED_SHARE * len(times)) & (times <= times[-1] - horizon)
    ]
    recorded = model.design.scale.original(rows.block, model.design.learned)
    series, misses, origins = Series(rows.panels, rows.times, recorded), [], 0
    for origin in np.unique(
        usable[np.linspace(0, len(usable) - 1, min(len(usable), _MOST_ORIGINS)).astype(int)]
    ):
        known = rows.times <= origin
        if known.sum() - dynamics.regression.lags.shape[2] - 2 * len(dynamics.carried) < _FEWEST_DF:
            continue
        earlier = Dynamics.fit(model, rows.take(known), dynamics.patterns, dynamics.carried)
        ends = ends_of(earlier.rows, rows.panels)
        if not (ahead := ~known & (rows.times <= origin + horizon) & (ends >= 0)).any():
            continue
        new = rows.take(ahead)
        linear = new.fitted + projected(earlier, earlier.rows, new).shift / new.root_weight
        last = recorded[known][ends[ahead]]
        seasonal = [_a_season_back(series, ahead, origin, season) for season in seasons]
        guesses = np.array([model.family.expected(model, linear), last, *seasonal])
        misses.append(np.abs(guesses - recorded[ahead]))
        origins += 1
    if not misses:
        return None
    own, naive, *by_season = np.hstack(misses)
    errors = {
        season: float(np.nanmean(found))
        for season, found in zip(seasons, by_season, strict=True)
        if np.isfinite(found).any()
    }
    best = min(errors, key=lambda season: errors[season], default=None)
    return Backtest(
        origins=origins,
        horizon=horizon,
        forecasts=len(own),
        error=own.mean(),
        naive_error=naive.mean(),
        season=best,
        seasonal_naive_error=errors[best] if best else None,
    )


def _a_season_back(series: Series, rows: Array, origin: float, season: int) -> Array:
    """The latest outcome at the same point of the season that was known at the origin."""
    cycles = np.ceil((series.periods[rows] - origin) / season).astype(int)
    found = np.full(len(cycles), np.nan)
    for count in np.unique(cycles).tolist():
        found[cycles == count] = series.back(count * season)[rows][cycles == count]
    return found
