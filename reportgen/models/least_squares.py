"""One candidate's least-squares solution, from the shared R factor."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from reportgen.arrays import Array, column_squares
from reportgen.design.matrix import Design, Model
from reportgen.errors import DataError
from reportgen.models.factorisation import Factorisation
from reportgen.models.rank import independent_columns, is_residue
from reportgen.models.refinement import gradient
from reportgen.rows.dataset import Dataset

_REFINE_ABOVE = 300  # the amplification of rounding past which the solution is refined
_COSTLY_CELLS = 100_000
_REFINE_COSTLY_ABOVE = 1e5


@dataclass(frozen=True)
class Fit:
    """The fit in coordinates where the weighted design is orthonormal.

    With z a centred row of the whole design, q = z @ basis is its row of Q, and q @ effects its
    fitted value less `offset`. Every test is a statement about `effects`, whose classical
    covariance is sigma² times the identity.
    """

    model: Model
    whole: Factorisation
    kept: Array  # which of the model's coefficients the data identify
    q: Array  # the basis, in the coordinates of `whole.r`
    r: Array
    inverse: Array
    effects: Array
    estimates: Array
    residual_squares: float
    is_exact: bool

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def rows(self) -> int:
        return self.whole.rows

    @property
    def df(self) -> int:
        return self.rows - self.rank

    @property
    def sigma(self) -> float:
        return float(np.sqrt(self.residual_squares / self.df))

    @cached_property
    def places(self) -> Array:
        return np.asarray(self.model.places[self.kept])

    @cached_property
    def terms(self) -> Array:
        return np.array(self.model.terms)[self.kept]

    @property
    def offset(self) -> float:
        return float(self.whole.centre[self.model.response]) * self.model.formula.intercept

    def _embedded(self, places: Array, weights: Array) -> Array:
        """Weights on the model's own columns, as weights on a centred row of the whole design."""
        spread = np.zeros((len(self.whole.centre), *weights.shape[1:]))
        spread[places] = weights
        if not self.model.formula.intercept:
            spread[0] = self.whole.centre[places] @ weights
        return spread

    @cached_property
    def basis(self) -> Array:
        return self._embedded(self.places, self.inverse)

    @cached_property
    def to_residual(self) -> Array:
        response = self._embedded(np.array([self.model.response]), np.ones(1))
        return np.asarray(response - self.basis @ self.effects)

    @cached_property
    def to_estimates(self) -> Array:
        """The coefficients are this times `effects`, with `offset` added to the intercept."""
        mapping = self.inverse.copy()
        if self.model.formula.intercept:
            mapping[0] -= self.whole.centre[self.places] @ self.inverse
        return mapping

    @cached_property
    def condition(self) -> float:
        return float(
            np.abs(self.inverse * np.sqrt(column_squares(self.r))[:, None]).sum(axis=0).max()
        )

    @cached_property
    def constant(self) -> Array | None:
        """The constant's direction, if the columns span it (as `0 + g` does)."""
        along = self.q[0]
        rest = np.eye(len(self.q))[0] - self.q @ along if not self.model.formula.intercept else 0.0
        return along if np.linalg.norm(rest) < 1e-13 * max(self.condition, 100) else None

    @cached_property
    def coordinates(self) -> Array:
        """Each of the model's columns, kept or dropped, in the basis."""
        return np.asarray(self.q.T @ _columns(self.model, self.whole)[:, self.model.places])

    @cached_property
    def dependencies(self) -> dict[int, Array]:
        """Each dropped coefficient's place in the model, to its column in terms of the kept
        ones."""
        dropped = np.setdiff1d(np.arange(len(self.model.places)), self.kept)
        places = self.model.places[dropped]
        combinations = self.to_estimates @ self.coordinates[:, dropped]
        if self.model.formula.intercept:
            combinations[0] += self.whole.centre[places]
        sizes = np.abs(combinations) * self.whole.norms[self.places, None]
        combinations[sizes <= 1e-11 * sizes.max(axis=0, initial=0)] = 0
        return dict(zip(dropped.tolist(), combinations.T, strict=True))

    def breaks_dependency(self, rows: Array, which: list[int]) -> Array:
        """Which uncentred design rows lack a relation that held in all the fitted rows."""
        if not which:
            return np.zeros(len(rows), bool)
        combinations = np.array([self.dependencies[place] for place in which]).T
        own, others = rows[:, self.model.places[which]], rows[:, self.places]
        scale = np.abs(own) + np.abs(others) @ np.abs(combinations)
        return np.asarray((np.abs(own - others @ combinations) > 1e-9 * scale).any(axis=1))


def _columns(model: Model, whole: Factorisation) -> Array:
    return whole.r if model.formula.intercept else whole.uncentred


def solve(model: Model, design: Design, whole: Factorisation, data: Dataset) -> Fit:
    columns, norms = _columns(model, whole), whole.norms
    if whole.rows > 1 and is_residue(whole.spreads[model.response], norms[model.response], 0):
        raise DataError(
            f"{data.name}: "
            f"{model.formula.response} has the same value in all {whole.rows:,} fitted "
            "rows, so there is nothing to explain. Check the column and the filters."
        )
    kept = independent_columns(columns[:, model.places], norms[model.places])
    if len(kept) >= whole.rows or not len(kept):
        raise _unsupported(model, len(kept), data)
    places = model.places[kept]
    q, r = np.linalg.qr(columns[:, places])
    effects = q.T @ columns[:, model.response]
    remainder = float(np.linalg.norm(columns[:, model.response] - q @ effects))
    fit = Fit(model, whole, kept, q, r, np.linalg.inv(r), effects, effects, remainder**2, False)
    estimates = fit.to_estimates @ effects
    estimates[0] += fit.offset
    fit = replace(fit, estimates=estimates)
    if _needs_refining(fit):
        fit = _refined(_refined(fit, design, data), design, data)
    sizes = np.abs(fit.estimates) * norms[places]
    if is_residue(fit.residual_squares**0.5, norms[model.response], float(sizes.sum())):
        estimates = np.where(sizes < 1e-12 * sizes.max(), 0.0, fit.estimates)
        return replace(fit, estimates=estimates, residual_squares=0.0, is_exact=True)
    return fit


def _needs_refining(fit: Fit) -> bool:
    """Rounding grows with the condition number, and where the residual is a tiny part of y."""
    closeness = fit.whole.norms[fit.model.response] / max(fit.residual_squares**0.5, 1e-300)
    if fit.rows * fit.rank > _COSTLY_CELLS:
        return fit.condition > _REFINE_COSTLY_ABOVE or closeness > 1e10
    return bool(max(fit.condition, closeness) > _REFINE_ABOVE)


def _refined(fit: Fit, design: Design, data: Dataset) -> Fit:
    """One step of the corrected semi-normal equations (Björck 1987)."""
    places = [*fit.places.tolist(), fit.model.response]
    step = partial(
        gradient, design=design, places=places, estimates=fit.estimates, weights=data.weights
    )
    found = data.fold(step, design.width + 4 * fit.rank)
    offsets = fit.whole.centre[fit.places] * fit.model.formula.intercept
    correction = found.centred(offsets) @ fit.inverse
    return replace(
        fit,
        estimates=fit.estimates + fit.to_estimates @ correction,
        residual_squares=max(found.residual_squares - float(correction @ correction), 0.0),
    )


def _unsupported(model: Model, rank: int, data: Dataset) -> DataError:
    if not rank:
        return DataError(f"{data.name}: every predictor of the model {model.name} is zero.")
    counts = data.profile.counts
    ids = [name for name in model.formula.predictors if len(counts.get(name, ())) > data.rows / 2]
    hint = (
        f" {ids[0]} has a level for nearly every row: if it names the rows, make it the id."
        if ids
        else ""
    )
    return DataError(
        f"{data.name}: the model {model.name} has {len(model.places):,} coefficients but only "
        f"{data.rows:,} usable {'row' if data.rows == 1 else 'rows'}, which leaves no residual "
        f"degrees of freedom to measure its error. Use fewer terms or more rows.{hint}"
    )
