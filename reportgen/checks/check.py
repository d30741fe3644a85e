"""What a check must say about itself. `assumptions/` has a module for each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.verdict import Detection
from reportgen.formulas.formula import Formula
from reportgen.inference.covariance import Estimator
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Charts
from reportgen.results.checks import Finding, Test
from reportgen.results.plots import Plot
from reportgen.rows.dataset import Dataset
from reportgen.settings.base import Settings, Text


class Limits(Settings):
    """What `checks.NAME` may say in a config."""

    waive: Text | None = None
    """Why a failure is accepted. The finding is still reported."""


class ResidualLimits(Limits):
    alpha: float = Field(0.0025, gt=0, lt=1)
    """Evidence is strong below this p-value, after allowing for the number of tests."""


OwnLimits = TypeVar("OwnLimits", bound=Limits)
OwnResidualLimits = TypeVar("OwnResidualLimits", bound=ResidualLimits)


class Judged(NamedTuple):
    """The residuals that a verdict rests on."""

    corrected_for: list[str]  # the checks whose departures were taken out of them
    standardised: Array | None  # if there are any: for each sampled row, NaN where it dropped out
    workings: Any


@dataclass(frozen=True)
class CheckInput:
    model: FittedModel
    data: Dataset
    sample: ResidualSample  # the residuals of at most 20,000 rows
    sums: Mapping[str, Any]  # by check: its `sums`, added up over all rows
    judged: dict[str, Judged] = field(default_factory=dict)  # by check, as each is run


class FormulaChange(NamedTuple):
    """A remedy to try. Its sentence is `remedies.kinds.KIND` in the locale."""

    kind: str
    subjects: tuple[str, ...]
    formula: Formula
    unless_cleared_by: tuple[str, ...] = ()  # simpler kinds of change to the same subjects
    may_fit_worse: bool = False


class ErrorsChange(NamedTuple):
    """A remedy that leaves the departure, and makes the standard errors hold in spite of it."""

    estimator: Estimator
    subjects: tuple[str, ...] = ()
    fewest_clusters: int = 0


class Check(Generic[OwnLimits]):
    """A subclass needs `name`, `limits` and `judge`."""

    name: ClassVar[str]
    limits: type[OwnLimits]
    position = 100  # where it stands among the checks in a report
    gravity = 0  # of several failures, the one with the most leads the summary
    concern = "errors"  # or "form" of the formula, "overlap" of the predictors, and so on
    needs_order = False  # it can fail only if the config has `order_by`
    rows_can_cause = True  # leaving out a few rows may clear it
    outliers_belong_here = False  # leaving them out is reported under it, even if nothing clears
    fades_in_worse_fit = False  # larger errors hide it, so a remedy must also fit better
    judges_link = False  # a bend along the fitted values is for it to find, and not for linearity

    def lead(self, width: int) -> int:
        """How many earlier rows a block's `sums` need, for a model of `width` coefficients."""
        return 0

    def sums(self, residuals: Residuals) -> Any:
        """A block's share of anything that must be known of all rows. Shares are added up."""
        return 0

    def limits_for(self, given: CheckInput, limits: OwnLimits) -> OwnLimits:
        """The config's, in this model's terms."""
        return limits

    def judge(self, given: CheckInput, limits: OwnLimits) -> Finding:
        raise NotImplementedError

    def spoils_intervals(self, finding: Finding) -> bool:
        """Whether this failure makes the intervals for single outcomes only rough."""
        return True

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: OwnLimits
    ) -> Iterable[FormulaChange | ErrorsChange]:
        """What to try when it fails."""
        return ()

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        return []


class ResidualCheck(Check[OwnResidualLimits]):
    """One of a chain, in which each check sees the residuals with the earlier ones' departures
    taken out. A subclass has `detect` in place of `judge`."""

    turn = 100  # its place in the chain
    test_names: tuple[str, ...] = ()
    needs_normal = True  # in a family with a link, it is given quantile residuals

    def detect(self, sample: ResidualSample, limits: OwnResidualLimits) -> Detection | None:
        """None where the sample can't show such a departure."""
        raise NotImplementedError

    def named_tests(self, given: CheckInput) -> dict[str, Test]:
        """The textbook's tests, which are reported but don't decide."""
        return {}

    def why_withheld(self, data: Dataset) -> str | None:
        """The reason code, if even the named tests would mislead on these rows."""
        return None

    def why_untestable(self, sample: ResidualSample) -> str:
        """The reason code for when `detect` gives None."""
        return "too_few_rows"

    def survives_weighting(self, evened: ResidualSample, limits: OwnResidualLimits) -> bool:
        """Whether a failure stands once a later check has made the noisy rows count for less."""
        return True
