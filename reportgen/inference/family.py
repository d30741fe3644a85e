"""What a family must provide. `families/` has a module for each."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from reportgen.arrays import Array
from reportgen.design.design import Design
from reportgen.errors import DataError
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.models import ByHand, FitSummary, TermTest
from reportgen.rows.dataset import Dataset

if TYPE_CHECKING:
    from reportgen.inference.fitted_model import FittedModel


class Family(Protocol):
    name: str

    def solve(self, designs: Sequence[Design], data: Dataset) -> Iterator[Solution | DataError]:
        """Each design's last least-squares step, or why the rows can't support it."""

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

    def outcomes(
        self, model: "FittedModel", linear: Array, variance: Array, weight: Array
    ) -> dict[str, Array]:
        """`pred_low` and `pred_high` for single outcomes, and `mean` where `expected` isn't it."""
