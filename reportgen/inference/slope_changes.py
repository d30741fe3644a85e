"""Finding a slope that changed at some date, by the largest F of all dates (Andrews 1993)."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array, basis_of, row_squares
from reportgen.inference.distributions import largest_z_upper, normal_quantile, t_two_sided
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.time_patterns import TRIMMED, Change

_FEWEST_ROWS = 30
_RATE = 0.005
_WORTH_FITTING = 10  # times the rate, by the quick search


@dataclass(frozen=True)
class SlopeChange:
    dynamics: Dynamics  # with the change among its patterns
    first_row: int  # of the later slope, among the sampled rows
    p_value: float
    before: FittedModel
    after: FittedModel


def _likeliest(dynamics: Dynamics, basis: Array, to_column: Array) -> tuple[float, float]:
    """The date with the largest statistic for the slope, beyond a shift in level, and that."""
    times = dynamics.rows.times[dynamics.places]
    order = np.argsort(-times, kind="stable")
    slope = dynamics.whitened[order, : len(to_column)] @ to_column
    level, errors = dynamics.rows.root_weight[dynamics.places][order], dynamics.innovations[order]
    ends = np.flatnonzero(np.diff(times[order]))
    ends = ends[(ends >= TRIMMED * len(times)) & (ends < (1 - TRIMMED) * len(times))]
    if not len(ends):
        return math.nan, 0.0

    def later(values: Array) -> Array:
        return np.asarray(np.cumsum(values, axis=0)[ends])

    of_slope, of_level = (later(basis[order] * own[:, None]) for own in (slope, level))
    levels = np.maximum(later(level * level) - row_squares(of_level), 1e-9)
    shared = later(slope * level) - np.einsum("ij,ij->i", of_slope, of_level)
    slopes = later(slope * slope) - row_squares(of_slope) - shared**2 / levels
    by_level = later(level * errors) ** 2 / levels
    gains = (later(slope * errors) - shared / levels * later(level * errors)) ** 2
    gains /= np.where(slopes > 1e-9 * slope @ slope, slopes, np.inf)
    left = np.maximum(errors @ errors - gains - by_level, 1e-300) / max(dynamics.df - 2, 1)
    return float(times[order][ends[np.argmax(gains + by_level)]]), float(
        np.sqrt(gains / left).max()
    )


def slope_changes(dynamics: Dynamics, places: dict[str, int]) -> dict[str, SlopeChange]:
    """`places` has the identified coefficient of each predictor to examine."""
    if len(dynamics.places) < _FEWEST_ROWS or not places:
        return {}
    fit, found = dynamics.base.solution, {}
    basis = basis_of(dynamics.whitened[:, :-1])
    for name, place in places.items():
        size = np.linalg.norm(fit.r[:, place])
        start, statistic = _likeliest(dynamics, basis, fit.r[:, place] / size)
        if largest_z_upper(statistic, TRIMMED) * len(places) >= _WORTH_FITTING * _RATE:
            continue
        changed = dynamics.with_pattern(Change("change", start, fit.r[:, place] / size))
        last = len(changed.regression.coefficients) - 1
        further = np.zeros((fit.rank, last + 1 - fit.rank))
        further[:, -1] = fit.r[:, place] / size
        t = changed.regression.coefficients[last] / changed.covariance[last, last] ** 0.5
        z = -float(normal_quantile(t_two_sided(t, changed.df) / 2 + 1e-300))
        p_value = largest_z_upper(z, TRIMMED) * len(places)
        if p_value < _RATE:
            times = dynamics.rows.times
            first_row = int(np.flatnonzero(times == start)[0])
            found[name] = SlopeChange(
                changed, first_row, p_value, changed.model(), changed.model(further)
            )
    return found
