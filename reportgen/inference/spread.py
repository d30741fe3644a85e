"""How far, and to which side, outcomes fall from the fit, as that changes along it.

Everything is learned from errors that each row's own fit had no part in.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.distributions import t_critical

_ROOT_ROWS_PER_PIECE = 4
_MOST_PIECES = 6
_OUTER_SHARE = 0.15  # of a piece's rows, beyond the first knot and the last
# Penalties, in rows' worth: on a step in the log spread, on a predictor's own effect on it, and
# on the errors' mean.
_STEP_PENALTY, _PREDICTOR_PENALTY, _MEAN_PENALTY = 4, 60, 10
_MOST_PREDICTORS = 60
_STEPS = 8
_GREATEST_PULL = 8  # of one row in a step, in spreads
_NORMAL_ROWS = 40  # what the normal distribution's quantiles are worth beside the errors' own
_TAIL_SHARE = 0.92  # of the nominal tails: the fitted spread misses some of the real one


class Ends(NamedTuple):
    centre: Array
    low: Array
    high: Array
    deviation: Array


@dataclass(frozen=True)
class _Basis:
    """Broken lines along the fit, then the predictors, held within their fitted range."""

    knots: Array
    least: Array
    greatest: Array

    def along(self, fitted: Array) -> Array:
        return np.column_stack(
            [np.interp(fitted, self.knots, own) for own in np.eye(len(self.knots))]
        )

    def whole(self, fitted: Array, contrasts: Array) -> Array:
        own = np.clip(contrasts[:, : len(self.least)], self.least, self.greatest)
        return np.hstack([self.along(fitted), own])


def _log_spread(sizes: Array, columns: Array, knots: int, unit: float) -> tuple[Array, Array]:
    """A penalised gamma regression's coefficients, and each row's spread as the others tell it."""
    steps = np.diff(np.eye(knots, columns.shape[1]), axis=0)
    ridge = np.r_[np.zeros(knots), np.full(columns.shape[1] - knots, _PREDICTOR_PENALTY * unit)]
    penalty = _STEP_PENALTY * steps.T @ steps + np.diag(ridge)
    inverse = np.linalg.inv(columns.T @ columns + penalty)
    found = np.where(np.arange(len(ridge)) < knots, np.log(sizes.mean() + 1e-300), 0)
    for _ in range(_STEPS):
        excess = np.minimum(sizes * np.exp(-columns @ found) - 1, _GREATEST_PULL)
        found = found + inverse @ (excess @ columns - penalty @ found)
    own = np.einsum("ij,ij->i", columns @ inverse, columns)
    return found, np.exp(columns @ found - own / (1 - own) * excess)


@dataclass(frozen=True)
class Spread:
    basis: _Basis
    centres: Array
    logs: Array
    log_range: tuple[float, float]
    low: float
    high: float
    deviation: float

    @classmethod
    def of(
        cls,
        errors: Array,
        fitted: Array,
        contrasts: Array,
        confidence: float,
        df: int,
        may_lean: bool,
    ) -> "Spread":
        """`errors` have one variance if the model is right. Unless they `may_lean` to one side
        along parts of the fit, their mean is taken to be zero."""
        rows = len(errors)
        pieces = int(np.clip(round(rows**0.5 / _ROOT_ROWS_PER_PIECE), 2, _MOST_PIECES))
        outer = _OUTER_SHARE / (pieces + 1)
        knots = np.unique(np.quantile(fitted, np.linspace(outer, 1 - outer, pieces + 1)))
        used = contrasts[:, : 0 if contrasts.shape[1] > _MOST_PREDICTORS else None]
        basis = _Basis(knots, used.min(axis=0), used.max(axis=0))
        along, centres = basis.along(fitted), np.zeros(len(knots))
        if may_lean:
            weights = _log_spread(np.abs(errors), along, len(knots), 0)[1] ** -2
            weighted = along * (weights / weights.mean())[:, None]
            inverse = np.linalg.inv(along.T @ weighted + _MEAN_PENALTY * np.eye(len(knots)))
            centres = inverse @ (errors @ weighted)
            errors = (errors - along @ centres) / (
                1 - np.einsum("ij,ij->i", along @ inverse, weighted)
            )
        columns, unit = (
            basis.whole(fitted, contrasts),
            float(np.mean(used * used)) if used.size else 0,
        )
        logs, spreads = _log_spread(np.abs(errors), columns, len(knots), unit)
        scaled, tail = np.sort(errors / spreads), _TAIL_SHARE * (1 - confidence) / 2
        deviation = float(np.sqrt(np.mean(scaled**2)))
        own = np.interp(np.array([tail, 1 - tail]) * (rows + 1), np.arange(1, rows + 1), scaled)
        normal = np.array([-1, 1]) * t_critical(1 - 2 * tail, df) * deviation
        # Few rows say little of a tail, and nothing of one that is thinner than one row.
        share = rows / (rows + _NORMAL_ROWS * max(0.025 / tail, 1))
        low, high = share * own + (1 - share) * normal
        reach = columns @ logs
        return cls(basis, centres, logs, (reach.min(), reach.max()), low, high, deviation)

    def at(self, fitted: Array, contrasts: Array) -> Ends:
        spread = np.exp(np.clip(self.basis.whole(fitted, contrasts) @ self.logs, *self.log_range))
        centre = self.basis.along(fitted) @ self.centres
        return Ends(centre, self.low * spread, self.high * spread, self.deviation * spread)
