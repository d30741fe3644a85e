"""What a family must provide. `families/` has a module for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.errors import DataError
from reportgen.formulas.family_traits import FamilyTraits
from reportgen.inference.moves import Move
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.models import ByHand, FitSummary, TermTest
from reportgen.rows.dataset import Dataset

if TYPE_CHECKING:
    from reportgen.families.generalised.distribution import Distribution
    from reportgen.inference.effects import Effects
    from reportgen.inference.fitted_model import Estimates, FittedModel, JointTest


class InR(NamedTuple):
    """How the R script refits a model with a link. The text is R code, for families.R."""

    family: str  # as glm() takes it
    counts: str | None  # what must be whole numbers for R to give a likelihood
    has_known_dispersion: bool
    own_fit: str | None = None  # a call in place of glm()
    further_parameters: int = 0  # that R's AIC doesn't count


class Reported(NamedTuple):
    estimates: "Estimates"
    starts: Array | None = None  # the average outcome before each move, in the same units


class Family(Protocol):
    @property
    def traits(self) -> FamilyTraits: ...

    @property
    def has_additive_errors(self) -> bool:
        """Of a spread that is estimated, and not set by the mean."""

    @property
    def name(self) -> str: ...

    @property
    def checks(self) -> tuple[str, ...]:
        """The names of the checks that it asks for."""

    @property
    def wider(self) -> str | None:
        """The name of the family to try where the outcomes vary more than this one allows."""

    @property
    def objective(self) -> "Distribution | Literal['squares'] | None":
        """What a search makes least: that distribution's deviance, or squared errors. With None,
        auto() is refused and no model is mended."""

    def solve(self, designs: Sequence[Design], data: Dataset) -> list[Solution | DataError]:
        """Each design's last least-squares step, or why the rows can't support it."""

    def why_not_absorbed(self) -> str | None:
        """Why its coefficients can't be trusted beside absorbed categories, if they can't."""

    def deviance(self, fit: Solution) -> float:
        """What fitting makes least."""

    def link(self, response: Array) -> Array:
        """From the response as it is fitted to the linear predictor."""

    def reported(self, effects: "Effects", moves: Sequence[Move], found: "Estimates") -> Reported:
        """From effects on the linear predictor to those that a reader is given."""

    def ratios(self, linear: Array) -> Array | None:
        """The odds or rate ratios that differences in the linear predictor stand for, if any."""

    def dispersion(self, fit: Solution) -> float: ...

    def doubts_dispersion(self, fit: Solution) -> bool:
        """Whether the rows as a whole cast doubt on a dispersion that the family takes as known."""

    def response_spread(self, fit: Solution) -> float:
        """What a standardised coefficient is a share of, as a norm over the weighted rows."""

    def share(self, model: "FittedModel", working: float) -> float:
        """From a share of the last step's sum of squares to one in the measure of `r_squared`."""

    def studentised(self, model: "FittedModel", rows: Block, working: Array) -> Array:
        """How far out some fitted rows lie, given their studentised working residuals."""

    def likelihood(self, model: "FittedModel") -> str:
        """Its kind. Only likelihoods of one kind can be compared."""

    def likelihood_ratio(self, model: "FittedModel", gain: float, df: int) -> "JointTest | None":
        """The test of a fall in `deviance`, unless the Wald test is to be used."""

    def test_against(self, other: "Family", gain: float) -> "JointTest | None":
        """The same, for the same terms in another family, if that is a special case of this."""

    def sums(self, residuals: Residuals) -> Any:
        """A block's share of what the methods below find in the model's `family_sums`."""

    def summary(self, model: "FittedModel") -> FitSummary: ...

    def criteria_as_fitted(self, model: "FittedModel") -> dict[str, float]:
        """`aic` and `bic` on the scale that was fitted, where the original has none."""

    def sequential_tests(self, model: "FittedModel") -> list[TermTest]: ...

    def to_r(self, fit: FitSummary) -> InR | None:
        """None for lm()."""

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
