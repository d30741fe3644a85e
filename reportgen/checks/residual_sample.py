"""A fit's residuals on the sampled rows, and taking a departure out of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Array, column_squares, row_squares, rows_at
from reportgen.checks.features import Feature
from reportgen.checks.sampled_absorption import SampledAbsorption
from reportgen.checks.timeline import Timeline
from reportgen.least_squares.residuals import ResidualMoments

_WIDEST_REFITTED = 500
_OVERLAP_CELLS = 4_000_000  # beyond it, some of the pairs stand for all
_MOST_PERSISTENCE = 0.97
_PERSISTENCE_LAGS = (1, 2, 4)
_CHANCE_CORRELATION = 1.5  # in standard errors
_SMOOTH = 0.1  # the least autocorrelation of a pattern that could tie it to a drift
_ONLY_ROUNDING = 1e-7  # of a standardised residual
INDEPENDENT = 1e-11  # the least share of its squared size that a new direction must have


def orthonormal(columns: Array, sizes: Array | None = None) -> Array:
    """A basis of what `columns` span, less directions that are only rounding beside `sizes`."""
    gram = columns.T @ columns
    scale = np.sqrt(np.diag(gram) if sizes is None else sizes)
    scale = np.where(scale > 0, scale, 1)
    values, vectors = np.linalg.eigh(gram / np.outer(scale, scale))
    keep = values > INDEPENDENT
    return np.asarray(columns @ (vectors[:, keep] / np.sqrt(values[keep]) / scale[:, None]))


def serial_inflation(pattern: float, errors: float) -> float:
    """How much two autocorrelations inflate the variance of a sum of errors along a pattern."""
    both = min(pattern * errors, _MOST_PERSISTENCE)
    return max((1 + both) / (1 - both), 1.0)


@dataclass(frozen=True)
class ResidualSample:
    residuals: Array  # weighted
    q: Array  # q @ q.T projects on the model's columns
    root_weight: Array
    rows: Array | slice  # which of the sampled rows these are; features hold all of them
    predictors: Sequence[Feature]
    fitted: Feature
    others: Sequence[Feature]  # time and weights, which the spread may follow too
    stretch: Array  # equal for rows that are consecutive in one series
    timeline: Timeline  # of all the sampled rows
    is_timed: bool
    clusters: Array | None
    has_constant: bool
    absorbed: SampledAbsorption | None = None
    all_moments: ResidualMoments | None = None  # over all rows, while nothing has been taken out
    scores: Array | None = None  # for all the sampled rows, where the residuals are not normal
    leaves_link: bool = False  # a bend along the fitted values is another check's to judge

    def __len__(self) -> int:
        return len(self.residuals)

    @cached_property
    def leverage(self) -> Array:
        own = self.absorbed.leverage[self.rows] if self.absorbed else 0
        return np.asarray(row_squares(self.q) + own)

    @cached_property
    def df(self) -> int:
        return len(self) - round(float(self.leverage.sum()))

    @cached_property
    def squares(self) -> float:
        return float(self.residuals @ self.residuals)

    @cached_property
    def linked(self) -> Array:
        """For each row after the first, whether it follows the row before it."""
        return np.asarray(self.stretch[1:] == self.stretch[:-1])

    @cached_property
    def is_weighted(self) -> bool:
        return bool(np.ptp(self.root_weight))

    def weighted(self, columns: Array) -> Array:
        return np.asarray(columns[self.rows] * self.root_weight[:, None])

    def beyond_model(self, columns: Array) -> tuple[Array, Array]:
        """What the model doesn't span of some weighted columns, and their sizes before."""
        within = self.within(columns)
        return within - self.q @ (self.q.T @ within), column_squares(columns)

    def within(self, columns: Array) -> Array:
        """What absorbed categories leave of some weighted columns."""
        return (
            self.absorbed.within(columns, self.rows, self.root_weight) if self.absorbed else columns
        )

    def overlap(self, later: Array, earlier: Array) -> float:
        """The sum of the hat matrix's entries for these pairs of rows."""
        own = self.absorbed.overlap(self.rows, later, earlier) if self.absorbed else 0
        every = 1 + len(later) * self.q.shape[1] // _OVERLAP_CELLS
        some = np.vdot(*(rows_at(self.q, rows[::every]).ravel("K") for rows in (later, earlier)))
        return float(some * len(later) / len(later[::every]) + own)

    def lag_correlation(self, values: Array, lag: int = 1) -> float:
        linked = self.stretch[lag:] == self.stretch[:-lag]
        if not linked.any():
            return 0.0
        products = (values[lag:] * linked) @ values[:-lag] / np.count_nonzero(linked)
        return float(np.clip(products * len(values) / (values @ values), -1, 1))

    def persistence(self, values: Array) -> float:
        """The first-order autocorrelation that would die away as slowly as that of `values`."""
        noise = _CHANCE_CORRELATION / len(self) ** 0.5
        found = {lag: self.lag_correlation(values, lag) for lag in _PERSISTENCE_LAGS}
        if found[1] < noise:
            return min(found[1], 0.0)
        return float(max(r ** (1 / lag) for lag, r in found.items() if r >= noise))

    @cached_property
    def own_persistence(self) -> float:
        return self.persistence(self.residuals)

    def smoothness(self, pattern: Array) -> float:
        """A pattern's autocorrelation, where that could tie it to a drift in the errors."""
        along = self.lag_correlation(pattern) if self.is_timed else 0.0
        return along if abs(along) >= _SMOOTH else 0.0

    @property
    def moments(self) -> ResidualMoments:
        return self.all_moments or ResidualMoments.over(self.residuals)

    @property
    def standardised(self) -> Array:
        """For all the sampled rows, NaN where one has dropped out."""
        scaled, values = self.residuals / np.sqrt(1 - self.leverage), self.fitted.values * np.nan
        values[self.rows] = scaled / np.sqrt(self.squares / self.df)
        return np.where(np.abs(values) < _ONLY_ROUNDING, 0, values)

    @cached_property
    def normalised(self) -> "ResidualSample":
        """With quantile residuals in place of Pearson's, where a family has them."""
        if self.scores is None:
            return self
        scores = self.scores[self.rows]
        return replace(self, residuals=scores - self.q @ (scores @ self.q), scores=None)

    def standing_for(self, all_moments: ResidualMoments) -> "ResidualSample":
        return replace(self, all_moments=all_moments)

    def without(self, directions: Array) -> "ResidualSample":
        """After adding orthonormal `directions` to the model."""
        residuals = self.residuals - directions @ (self.residuals @ directions)
        q = np.hstack([self.q, directions])
        return replace(self, residuals=residuals, q=q, all_moments=None).informative()

    def rescaled(self, spread: Array) -> "ResidualSample":
        """Refitted with weights that undo `spread`."""
        scaled = replace(self, root_weight=self.root_weight / spread, all_moments=None)
        if self.q.shape[1] > _WIDEST_REFITTED:
            return replace(scaled, residuals=self.residuals / spread)
        return scaled.refitted(self.residuals / spread, self.q / spread[:, None])

    def weighted_like(self, other: "ResidualSample") -> "ResidualSample":
        """With the weights of a sample that was derived from this one."""
        places = np.arange(len(self.fitted.values))
        shared = self.only(np.isin(places[self.rows], places[other.rows]))
        return shared.rescaled(shared.root_weight / other.root_weight)

    def refitted(self, residuals: Array, columns: Array) -> "ResidualSample":
        q = orthonormal(columns, np.full(columns.shape[1], column_squares(columns).max(initial=0)))
        return replace(self, residuals=residuals - q @ (residuals @ q), q=q).informative()

    def informative(self) -> "ResidualSample":
        """Without the rows of leverage one, whose residuals are zero whatever happened."""
        keep = self.leverage < 1 - 1e-8
        return self if keep.all() else self.only(keep)

    def only(self, keep: Array) -> "ResidualSample":
        return replace(
            self,
            residuals=self.residuals[keep],
            q=self.q[keep],
            root_weight=self.root_weight[keep],
            rows=np.arange(len(self.fitted.values))[self.rows][keep],
            stretch=self.stretch[keep],
            clusters=None if self.clusters is None else self.clusters[keep],
        )
