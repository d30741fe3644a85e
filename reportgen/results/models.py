"""A fitted candidate, and the comparison of candidates."""

from typing import Any

from pydantic import Field

from reportgen.results.checks import Finding, Influence, Remedy
from reportgen.results.predictions import Prediction, Tenth
from reportgen.results.record import ByRules, Maybe, Record
from reportgen.results.search import SearchSummary


class Part(Record):
    """One factor of a coefficient or term, for writing it in the user's labels."""

    code: str
    columns: list[str]
    level: str | None = None
    degree: int | None = None  # which of its columns, from 1, where it has several
    learned: bool = False  # its columns were shaped by the rows, so runs can't be compared on it


class Ratio(Record):
    """Of odds in the binomial family, and of means or rates in the others that have a link."""

    estimate: Maybe
    conf_low: Maybe
    conf_high: Maybe


class Coefficient(Record):
    term: str
    parts: list[Part]
    estimate: Maybe = None
    std_error: Maybe = None
    statistic: Maybe = None
    p_value: Maybe = None
    conf_low: Maybe = None
    conf_high: Maybe = None
    df: Maybe = None  # its own, where `errors: auto` finds that few rows or clusters carry it
    ratio: Ratio | None = None


class Separated(Record):
    """Some terms foretell the outcome of some rows without fail, so the fit is Firth's."""

    terms: list[str]
    rows: int


class FitSummary(Record):
    n: int
    rank: int
    df_model: int
    df_residual: int
    df_inference: int | None  # for t and F: clusters - 1 with clustered errors; None for z
    r_squared: Maybe  # in a family with a link, the share of the deviance that is explained
    r_squared_uncentred: Maybe = None
    r_squared_within: Maybe = None  # of what absorbed categories leave
    adj_r_squared: Maybe
    sigma: Maybe
    f_statistic: Maybe
    f_p_value: Maybe
    f_own_df: Maybe = None  # in place of `df_inference`, where the coefficients have their own
    aic: Maybe
    bic: Maybe
    loo_rmse: Maybe
    sum_sq_model: Maybe
    sum_sq_residual: Maybe
    sum_sq_total: Maybe
    centred: bool  # whether sums of squares and F are about the mean
    exact: bool
    rows_without_loo: int
    deviance: Maybe = None
    # The rest are for the families with a link.
    null_deviance: Maybe = None  # with only an intercept and any offset
    dispersion: Maybe = None  # Pearson's chi-squared per degree of freedom
    mean: Maybe = None  # of the response
    loo_loss: Maybe = None  # minus the log-likelihood of a row, predicted from the others
    theta: Maybe = None  # the negative binomial's; None where it is infinite
    auc: Maybe = None
    log_loss: Maybe = None
    tenths: list[Tenth] = []
    separated: Separated | None = None


class TermTest(Record):
    term: str
    df: int
    sum_sq: Maybe
    statistic: Maybe
    p_value: Maybe
    own_df: Maybe = None  # of F's denominator, in place of the fit's `df_inference`


class Dependency(Record):
    """A dropped coefficient's column, as a combination of earlier ones and absorbed levels."""

    term: str
    combination: dict[str, float]


class EstimatedSetting(Record):
    """A threshold or rate that the formula left out."""

    term: str  # the call, with the estimate written in
    function: str
    operand: str
    columns: list[str]
    is_share: bool  # and not in the operand's units
    estimate: float
    std_error: Maybe
    conf_low: Maybe
    conf_high: Maybe
    neighbours: tuple[float, float]  # between which the fit's slope in it is taken


class AbsorbedTerm(Record):
    term: str
    levels: int
    singletons: int  # levels with one row, which tell nothing of the predictors


class Response(Record):
    code: str
    original: str  # the expression on whose scale predictions and criteria are
    columns: list[str]
    scale: str  # original, linear, log, shifted_log or other
    event: str | None = None  # of two values, the one whose chance is modelled
    reference: str | None = None  # and the other
    is_chance: bool = False  # it runs from 0 to 1, and its effects are in percentage points
    exposure: list[str] = []  # the offsets' columns under a log link, whose effects are in percent

    @property
    def has_relative_effects(self) -> bool:
        """Whether they are in percent."""
        return self.scale == "log" or bool(self.exposure)


class ByHand(Record):
    r: float
    mean_x: float
    mean_y: float
    sd_x: float
    sd_y: float


class Errors(Record):
    kind: str
    # Why `auto` chose it: sound, spread, shape, serial, series, times or series_and_times.
    reason: str | None = None
    cluster: str | None = None
    second_cluster: str | None = None
    clusters: int | None = None  # with two columns, the fewer
    lag: int | None = None

    @property
    def is_robust(self) -> bool:
        return self.kind != "classical"

    @property
    def is_textbook(self) -> bool:
        """Whether the config asked for classical errors, and so for R's own numbers."""
        return self.kind == "classical" and self.reason is None


def _has_null_deviance(fields: dict[str, Any]) -> bool:
    """In a file without `has_link`, that tells the same."""
    return "fit" in fields and fields["fit"].null_deviance is not None


class ModelResult(Record):
    formula: str
    expanded: str  # with every term written out
    family: str = "gaussian"
    response: Response
    predictors: list[str]
    references: dict[str, str]  # each category's level that has no coefficient
    coefficients: list[Coefficient]
    estimated: list[EstimatedSetting] = []
    absorbed: list[AbsorbedTerm] = []
    offsets: list[str] = []
    errors: Errors | None = None  # None in the first release's files, where all had the same
    fit: FitSummary
    has_link: bool = Field(default_factory=_has_null_deviance)  # the family's own trait
    anova: list[TermTest]
    terms: list[TermTest]
    bent_terms: list[str] = []  # those that are more than a straight effect of one column
    dependencies: list[Dependency]
    by_hand: ByHand | None
    checks: dict[str, Finding]
    influence: ByRules[Influence]
    remedies: ByRules[list[Remedy]] = []
    search: SearchSummary | None = None  # for a formula with auto()
    predictions: list[Prediction] = []  # the first few, to set beside the selected model's
    likelihood: str = "density"  # its kind: criteria can be compared only within one

    @property
    def mended(self) -> Remedy | None:
        return next((remedy for remedy in self.remedies if remedy.kind == "mended"), None)

    @property
    def fits_chances(self) -> bool:
        """Its predictions are chances, by which rows can be ranked."""
        return bool(self.fit.tenths)


class Comparison(Record):
    smaller: str
    larger: str
    statistic: Maybe  # F, which times `df` is chi-squared where it has no second df
    df: int
    df_residual: int | None
    p_value: Maybe
    own_df: Maybe = None  # in place of `df_residual`, where the coefficients have their own
    is_likelihood_ratio: bool = False


class Choice(Record):
    rule: str  # bic, aic, loo, loo_loss, named, exact or only
    asked: str
    ranking: list[str]  # best first; empty where responses can't be compared
    margin: Maybe = None  # the best other candidate's criterion, less the selected one's
    close: bool = False
    passed_elsewhere: dict[str, str] = {}  # a check that the winner fails, to a model that passes
