"""What a family must provide. `families/` has a module for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from reportgen.arrays import Array
from reportgen.design.design import Design
from reportgen.errors import DataError
from reportgen.inference.moves import Move
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.models import ByHand, FitSummary, TermTest
from reportgen.rows.dataset import Dataset

if TYPE_CHECKING:
    from reportgen.inference.effects import Effects
    from reportgen.inference.fitted_model import Estimates, FittedModel


class Family(Protocol):
    name: str
    has_additive_errors: bool  # of a spread that is estimated, and not set by the mean

    def solve(self, designs: Sequence[Design], data: Dataset) -> list[Solution | DataError]:
        """Each design's last least-squares step, or why the rows can't support it."""

    def deviance(self, fit: Solution) -> float:
        """What fitting makes least."""

    def link(self, response: Array) -> Array:
        """From the response as it is fitted to the linear predictor."""

    def reported(
        self, effects: "Effects", moves: Sequence[Move], found: "Estimates"
    ) -> "Estimates":
        """From effects on the linear predictor to those that a reader is given."""

    def dispersion(self, fit: Solution) -> float: ...

    def sums(self, residuals: Residuals) -> Any:
        """A block's share of what the methods below find in the model's `family_sums`."""

    def summary(self, model: "FittedModel") -> FitSummary: ...

    def criteria_as_fitted(self, model: "FittedModel") -> dict[str, float]:
        """`aic` and `bic` on the scale that was fitted, where the original has none."""

    def sequential_tests(self, model: "FittedModel") -> list[TermTest]: ...

    def by_hand(self, model: "FittedModel") -> ByHand | None: ...

    def expected(self, model: "FittedModel", linear: Array) -> Array:
        """From the linear predictor to the response's original scale."""

    def mean(self, model: "FittedModel", linear: Array) -> Array:
        """Of an outcome on the original scale, which is what adds up over rows."""

    def outcome_variance(self, model: "FittedModel", linear: Array, weight: Array) -> Array: ...

    def outcomes(
        self, model: "FittedModel", linear: Array, variance: Array, weight: Array
    ) -> dict[str, Array]:
        """`pred_low` and `pred_high` for single outcomes, and `mean` where `expected` isn't it."""
