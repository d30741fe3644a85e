"""What a config may say. The descriptions feed `reportgen schema` and docs/reference.md."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    create_model,
)

from reportgen import families, limits
from reportgen.checks import assumptions
from reportgen.formulas.expressions import parse_value
from reportgen.formulas.family_traits import FamilyTraits
from reportgen.formulas.parsing import parse_formula
from reportgen.inference import estimators
from reportgen.inference.covariance import Estimator
from reportgen.settings.base import (
    Filter,
    Listed,
    Lower,
    Settings,
    Text,
    as_list,
    either,
    lowered,
    merged_list,
)
from reportgen.settings.columns import Column
from reportgen.settings.data import Data, path_alone
from reportgen.settings.email import Email
from reportgen.settings.report import Report
from reportgen.settings.rows import Expect, HoldoutRule, with_reasons

CHECKS = tuple(assumptions.BY_NAME)
_PLAIN_ERRORS = tuple(name for name, kind in estimators.BY_NAME.items() if not kind.takes_column)
Criterion = Literal["bic", "aic", "loo"]

# The registries decide these, which a type checker can't follow.
if TYPE_CHECKING:
    CheckName = str
    GateName = str
    ErrorsName = str
    FamilyName = str
    Checks = Settings
else:
    CheckName, GateName = Literal[CHECKS], Literal[(*CHECKS, "drift")]
    ErrorsName = Literal[_PLAIN_ERRORS]
    FamilyName = Literal[tuple(families.BY_NAME)]
    Checks = create_model(
        "Checks",
        __base__=Settings,
        **{
            name: (check.limits, Field(default_factory=check.limits))
            for name, check in assumptions.BY_NAME.items()
        },
    )


def _valid_formula(text: str) -> str:
    parse_formula(text)
    return text


def _valid_value(text: str) -> str:
    parse_value(text)
    return text


def _one_or_two(value: Any) -> Any:
    names = as_list(value)
    if not (
        all(isinstance(name, str) and name for name in names)
        and len(set(names)) == len(names) in (1, 2)
    ):
        raise ValueError("it must be a column, or a list of two different ones: [store, week].")
    return names[0] if len(names) == 1 else names


def _column_or_frequency(value: Any) -> Any:
    if not (isinstance(value, dict | str) and value):
        raise ValueError("it must be a column, or {frequency: COLUMN}.")
    return Frequency.model_validate(value) if isinstance(value, dict) else value


def _row_or_length(value: Any) -> Any:
    with suppress(TypeError, ValueError):
        if lowered(value) == "row" or 0 < float(value) < math.inf:
            return lowered(value)
    raise ValueError("it must be row, or a period's length as a number (in days for dates).")


class Cluster(Settings):
    cluster: Annotated[Text | list[Text], BeforeValidator(_one_or_two)]
    """The column whose rows may have related errors, or a list of two."""


class Frequency(Settings):
    frequency: Text
    """The column that says how many identical rows each one stands for."""


class OwnFamily(Settings):
    formula: Annotated[str, AfterValidator(_valid_formula)]
    """In R's notation."""
    family: Annotated[FamilyName, Lower] | None = None
    """This model's family. Default: the config's."""


def _formula_or_mapping(value: Any) -> Any:
    if isinstance(value, dict):
        return OwnFamily.model_validate(value)
    if not isinstance(value, str):
        raise ValueError("it must be a formula such as y ~ x, or {formula: ..., family: ...}.")
    return _valid_formula(value)


class NamedModel(Settings):
    model: Text
    """The model to report, whatever the criteria say."""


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
    derive: dict[Text, Annotated[str, AfterValidator(_valid_value)]] = Field(default_factory=dict)
    """New columns: a name, then an expression of the data's columns or of those above it."""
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
    time_step: Annotated[Literal["row"] | float, BeforeValidator(_row_or_length)] | None = None
    """A period's length, or `row` if gaps in time don't count. Default: as the times show."""
    weights: Annotated[Text | Frequency, BeforeValidator(_column_or_frequency)] | None = None
    """A column of precision weights, or `{frequency: COLUMN}` for rows that stand for several."""
    errors: Annotated[ErrorsName | Cluster, either(Cluster, *_PLAIN_ERRORS)] = "auto"
    """Standard errors: `auto`, `classical`, `hc0` to `hc3`, `hac`, or a cluster."""
    focus: Annotated[list[Text], Listed, Field(max_length=limits.FOCUS)] = Field(
        default_factory=list
    )
    """The predictor that the reader asked about, or a short list of them."""
    models: dict[str, Annotated[str | OwnFamily, BeforeValidator(_formula_or_mapping)]] = Field(
        min_length=1, max_length=limits.MODELS
    )
    """The candidates: a name, then a formula in R's notation, or `{formula: ..., family: ...}`."""
    family: Annotated[FamilyName, Lower] | None = None
    """The kind of response. Default: `binomial` if it has two values, otherwise `gaussian`."""
    select: Annotated[Criterion | NamedModel, either(NamedModel, *get_args(Criterion))] = "bic"
    """How the model to report is chosen: `bic`, `aic`, `loo`, or by name."""
    confidence: float = Field(0.95, ge=0.5, lt=1)
    """The level of every interval."""
    checks: Annotated[
        Checks, BeforeValidator(merged_list, json_schema_input_type=Checks | list[CheckName])
    ] = Field(default_factory=Checks)
    """Thresholds and waivers. Every check of the family always runs."""
    predict: Annotated[str | list[dict[str, Any]], BeforeValidator(_rows_or_file)] | None = None
    """Rows to predict, or a file of them."""
    scenarios: dict[Text, Annotated[dict[Text, Text], Field(min_length=1)]] = Field(
        default_factory=dict, max_length=limits.SCENARIOS
    )
    """What-ifs: a name, then new values or expressions for some columns."""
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
    fail_on: Annotated[list[GateName], Listed] = Field(default_factory=list)
    """Checks of the selected model, or `drift`, that make the run exit with 5."""
    report: Report = Field(default_factory=Report)
    """The report's language and look."""
    email: Email | None = None
    """Delivery by SMTP. `${NAME}` reads the environment in each value."""

    @property
    def formulas(self) -> dict[str, str]:
        """Each model's, as it is written."""
        return {name: m if isinstance(m, str) else m.formula for name, m in self.models.items()}

    def family_of(self, model: str) -> str | None:
        own = self.models[model]
        return (None if isinstance(own, str) else own.family) or self.family

    def traits_of(self, model: str) -> FamilyTraits | None:
        name = self.family_of(model)
        return families.BY_NAME[name].traits if name else None

    @property
    def clusters(self) -> list[str]:
        return list(as_list(self.errors.cluster)) if isinstance(self.errors, Cluster) else []

    @property
    def roles(self) -> dict[str, tuple[tuple[str | int, ...], str]]:
        """Each part that a column plays, to the key that names the column, and its name."""
        plain = {key: getattr(self, key) for key in ("id", "order_by", "panel", "weights")}
        roles = {role: ((role,), name) for role, name in plain.items() if isinstance(name, str)}
        found: dict[str, tuple[tuple[str | int, ...], str]] = {**roles}
        if isinstance(self.weights, Frequency):
            found["frequency"] = ("weights", "frequency"), self.weights.frequency
        for role, name in zip(("cluster", "second_cluster"), self.clusters, strict=False):
            found[role] = ("errors", "cluster"), name
        return found | ({"by": (("by",), self.by)} if self.by else {})

    @property
    def filters(self) -> dict[tuple[str | int, ...], str]:
        """Each filter's text, by its key."""
        found: dict[tuple[str | int, ...], str | None] = {
            ("where",): self.where,
            ("holdout", "where"): self.holdout.where if self.holdout else None,
        }
        return {key: text for key, text in found.items() if text}

    @property
    def estimator(self) -> Estimator:
        return estimators.BY_NAME["cluster" if isinstance(self.errors, Cluster) else self.errors]
