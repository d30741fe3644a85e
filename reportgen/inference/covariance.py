"""The covariance of a solution's effects, and what an estimator of it must provide."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from reportgen.arrays import Array, inverse_of_triangle, row_squares
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Finding
from reportgen.results.models import Errors
from reportgen.rows.dataset import Dataset

if TYPE_CHECKING:
    from reportgen.inference.family import Family

_INVISIBLE = 1e-14  # of the classical variance: below it, a sandwich sees nothing at all
_SINGULAR = 1e-11


@dataclass(frozen=True)
class EffectiveDf:
    by_coefficient: Array
    to_parts: Array  # from a contrast to each coefficient's part in it, in standard errors
    # With a link, the weights leave so few that a joint test could find nothing. It is checked
    # against the residuals' own dispersion instead, with their degrees of freedom.
    pooled: tuple[float, float] | None = None

    def of(self, contrasts: Array) -> Array:
        """The harmonic mean of the coefficients' own, by their parts."""
        parts = (contrasts @ self.to_parts) ** 2 + 1e-300
        return np.asarray(parts.sum(axis=1) / (parts @ (1 / self.by_coefficient)))


@dataclass(frozen=True)
class Covariance:
    """The model's own: the dispersion times the identity."""

    errors: Errors
    dispersion: float
    df: float  # infinite for normal quantiles
    effective: EffectiveDf | None = field(default=None, kw_only=True)

    def df_of(self, contrasts: Array) -> Any:
        return self.effective.of(contrasts) if self.effective else self.df

    @property
    def finite_df(self) -> int | None:
        return round(self.df) if np.isfinite(self.df) else None

    def variances(self, rows: Array) -> Array:
        """Of `rows @ effects`."""
        return self.dispersion * row_squares(rows)

    def at_least_classical(self) -> "Covariance":
        return self

    def prediction_variances(self, rows: Array) -> Array:
        return self.variances(rows)

    def wald(self, directions: Array, along: Array, given: int) -> float:
        """For the effects `along` orthonormal `directions`, supposing the first `given` zero."""
        return float(along[given:] @ along[given:] / self.dispersion)


@dataclass(frozen=True)
class Sandwich(Covariance):
    """In orthonormal coordinates the bread is the identity, so the meat is the covariance."""

    matrix: Array
    unknown: tuple[Array, ...] = field(default=())  # orthonormal directions that it is blind to

    def at_least_classical(self) -> "Covariance":
        values, vectors = np.linalg.eigh(self.matrix)
        return replace(
            self, matrix=vectors * np.maximum(values, self.dispersion) @ vectors.T, unknown=()
        )

    def _along_unknown(self, rows: Array) -> Array:
        return np.asarray(rows @ np.reshape(self.unknown, (-1, len(self.matrix))).T)

    def variances(self, rows: Array) -> Array:
        robust = np.einsum("ij,ij->i", rows @ self.matrix, rows)
        blind = row_squares(self._along_unknown(rows)) > 1e-16 * row_squares(rows)
        # A variance put at zero is one that the sandwich can't see, such as a cluster's own.
        return np.where(blind | (robust < _INVISIBLE * super().variances(rows)), np.nan, robust)

    def prediction_variances(self, rows: Array) -> Array:
        """What the sandwich can't see counts with the model's own variance, not with none."""
        unseen = self._along_unknown(rows)
        seen = rows - unseen @ np.reshape(self.unknown, (-1, len(self.matrix)))
        robust = np.einsum("ij,ij->i", seen @ self.matrix, seen)
        # Clustering in two ways can give a variance below zero.
        is_negative = robust < -_INVISIBLE * self.dispersion * row_squares(seen)
        robust = np.where(is_negative, self.dispersion * row_squares(seen), np.maximum(robust, 0))
        return np.asarray(robust + self.dispersion * row_squares(unseen))

    def wald(self, directions: Array, along: Array, given: int) -> float:
        spread = directions.T @ self.matrix @ directions
        blind = row_squares(self._along_unknown(directions.T)).sum() > 1e-12
        try:
            factor = np.linalg.cholesky(spread)
        except np.linalg.LinAlgError:
            return np.nan
        if blind or np.diag(factor).min() ** 2 < _SINGULAR * max(spread.max(), self.dispersion):
            return np.nan
        whitened = (along @ inverse_of_triangle(factor.T))[given:]
        return float(whitened @ whitened)


@dataclass(frozen=True)
class Estimator:
    """One value of `errors`. `estimators/` has a module for each kind."""

    name: str
    is_robust = True
    needs_order = False
    takes_column = False  # it is written as {NAME: COLUMN}

    def for_rows(self, data: Dataset) -> Self:
        """With the settings that these rows call for. Raises DataError if it doesn't suit them."""
        return self

    def for_fit(self, fit: Solution, family: "Family", data: Dataset) -> "Estimator":
        return self

    @property
    def lead(self) -> int:
        """How many earlier rows a block's sums need."""
        return 0

    def sums(self, residuals: Residuals) -> Any:
        """A block's share of what `covariance` needs."""
        return 0

    def covariance(self, fit: Solution, dispersion: float, sums: Any) -> Covariance:
        raise NotImplementedError

    def allows_for(self, check: str, finding: Finding, data: Dataset) -> bool:
        """Whether these errors are right in spite of what the check found."""
        return self.is_robust and check in ("homoscedasticity", "dispersion", "zeros")

    def to_r(self) -> str:
        """An R expression for the covariance, in the terms of `templates/replicate/fitting.R`."""
        raise NotImplementedError

    @property
    def as_config(self) -> object:
        return self.name
