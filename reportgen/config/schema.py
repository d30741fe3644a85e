"""What a config may say. The descriptions feed `reportgen schema` and docs/reference.md."""

from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
)

from reportgen import limits
from reportgen.formulas.formula import parse_formula
from reportgen.settings.base import (
    Filter,
    Listed,
    Lower,
    Settings,
    Text,
    as_list,
    either,
    merged_list,
)
from reportgen.settings.columns import Column
from reportgen.settings.data import Data, path_alone
from reportgen.settings.email import Email
from reportgen.settings.report import Report
from reportgen.settings.rows import Expect, HoldoutRule, with_reasons

CheckName = Literal["collinearity", "linearity", "normality", "homoscedasticity", "independence"]
CHECKS: tuple[CheckName, ...] = get_args(CheckName)
Estimator = Literal["classical", "hc0", "hc1", "hc2", "hc3", "hac"]
Criterion = Literal["bic", "aic", "loo"]


def _valid_formula(text: str) -> str:
    parse_formula(text)
    return text


class Cluster(Settings):
    cluster: Text
    """The column whose rows may have related errors."""


class NamedModel(Settings):
    model: Text
    """The model to report, whatever the criteria say."""


class Check(Settings):
    waive: Text | None = None
    """Why a failure is accepted. The finding is still reported."""


class Collinearity(Check):
    max_correlation: float = Field(0.7, gt=0, le=1)
    """A correlation between two predictors above this is flagged."""
    on_correlation: Annotated[Literal["warn", "fail"], Lower] = "warn"
    """The verdict for such a correlation."""
    warn_vif: float = Field(5, ge=1)
    """GVIF^(1/df) above this warns."""
    max_vif: float = Field(10, ge=1)
    """GVIF^(1/df) above this fails."""


class ResidualCheck(Check):
    alpha: float = Field(0.0025, gt=0, lt=1)
    """Evidence is strong below this p-value, after allowing for the number of tests."""


class Linearity(ResidualCheck):
    max_share: float = Field(0.05, ge=0, le=1)
    """The share of residual variance that a curve or interaction may explain."""


class Normality(ResidualCheck):
    max_skewness: float = Field(0.8, ge=0)
    """The skewness allowed, either way."""
    max_kurtosis: float = Field(1.0, ge=0)
    """The excess kurtosis allowed."""


class Homoscedasticity(ResidualCheck):
    max_ratio: float = Field(1.5, ge=1)
    """The ratio allowed between the widest and the narrowest spread."""


class Independence(ResidualCheck):
    max_autocorrelation: float = Field(0.2, ge=0, le=1)
    """The autocorrelation allowed, either way."""


class Checks(Settings):
    collinearity: Collinearity = Field(default_factory=Collinearity)
    linearity: Linearity = Field(default_factory=Linearity)
    normality: Normality = Field(default_factory=Normality)
    homoscedasticity: Homoscedasticity = Field(default_factory=Homoscedasticity)
    independence: Independence = Field(default_factory=Independence)


def _rows_or_file(value: Any) -> Any:
    if isinstance(value, str):
        return value
    rows = as_list(value)
    if not all(
        isinstance(row, dict) and all(isinstance(cell, str | None) for cell in row.values())
        for row in rows
    ):
        raise ValueError("it must be a file name, or rows such as: - {price: 4.5, region: west}")
    return rows


class Config(Settings):
    """A reportgen config."""

    title: Text | None = None
    """The report's title."""
    author: Text | None = None
    """Who prepared it."""
    purpose: Text | None = None
    """Your own opening paragraph."""
    data: Annotated[Data, BeforeValidator(path_alone, json_schema_input_type=Data | str)] = Field(
        default_factory=Data
    )
    """A path or glob, or a mapping with the keys below."""
    columns: dict[str, Column] = Field(default_factory=dict)
    """Labels, types and contracts, by column name."""
    where: Filter | None = None
    """Use only the rows that meet this filter."""
    exclude: Annotated[
        dict[str, Text], BeforeValidator(with_reasons, json_schema_input_type=Any)
    ] = Field(default_factory=dict)
    """Ids to leave out, each with its reason."""
    id: Text | None = None
    """The column that names rows. Default: the row number."""
    order_by: Text | None = None
    """The time column."""
    panel: Text | None = None
    """The column that tells parallel series apart."""
    weights: Text | None = None
    """A column of precision weights."""
    errors: Annotated[Estimator | Cluster, either(Cluster, *get_args(Estimator))] = "classical"
    """How standard errors are estimated: `classical`, `hc0` to `hc3`, `hac`, or a cluster."""
    models: dict[str, Annotated[str, AfterValidator(_valid_formula)]] = Field(
        min_length=1, max_length=limits.MODELS
    )
    """The candidates: a name, then a formula in R's notation."""
    select: Annotated[Criterion | NamedModel, either(NamedModel, *get_args(Criterion))] = "bic"
    """How the model to report is chosen: `bic`, `aic`, `loo`, or by name."""
    confidence: float = Field(0.95, ge=0.5, lt=1)
    """The level of every interval."""
    checks: Annotated[
        Checks, BeforeValidator(merged_list, json_schema_input_type=Checks | list[CheckName])
    ] = Field(default_factory=Checks)
    """Thresholds and waivers. All five checks always run."""
    predict: Annotated[str | list[dict[str, Any]], BeforeValidator(_rows_or_file)] | None = None
    """Rows to predict, or a file of them."""
    holdout: HoldoutRule | None = None
    """Rows kept out of fitting and scored afterwards."""
    params: dict[Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")], str | None] = Field(
        default_factory=dict
    )
    """Defaults for `--param`: `{name}` in text and paths, `:name` in `query` and filters."""
    by: Text | None = None
    """Write one report for each value of this column, and an index."""
    expect: Expect = Field(default_factory=Expect)
    """What the data must be like for the run to go on."""
    history: Text | None = None
    """A folder that keeps each run's results, to compare with the last."""
    fail_on: Annotated[list[Literal[CheckName, "drift"]], Listed] = Field(default_factory=list)
    """Checks of the selected model, or `drift`, that make the run exit with 5."""
    report: Report = Field(default_factory=Report)
    """The report's language and look."""
    email: Email | None = None
    """Delivery by SMTP. `${NAME}` reads the environment in each value."""

    @property
    def cluster(self) -> str | None:
        return self.errors.cluster if isinstance(self.errors, Cluster) else None

    @property
    def filters(self) -> dict[tuple[str | int, ...], str]:
        """Each filter's text, by its key."""
        found: dict[tuple[str | int, ...], str | None] = {
            ("where",): self.where,
            ("holdout", "where"): self.holdout.where if self.holdout else None,
        }
        return {key: text for key, text in found.items() if text}

    @property
    def estimator(self) -> str:
        return "cluster" if isinstance(self.errors, Cluster) else self.errors
