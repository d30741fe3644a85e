"""What a config may say. The descriptions feed `reportgen schema` and docs/reference.md."""

import codecs
import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from reportgen import limits
from reportgen.config.secrets import REFERENCE, has_literal_password
from reportgen.formulas.expressions import parse_filter
from reportgen.formulas.formula import parse_formula

CheckName = Literal["collinearity", "linearity", "normality", "homoscedasticity", "independence"]
CHECKS: tuple[CheckName, ...] = get_args(CheckName)
ColumnType = Literal["number", "category", "date"]
Estimator = Literal["classical", "hc0", "hc1", "hc2", "hc3", "hac"]
SectionName = Literal[
    "summary",
    "questions",
    "data",
    "comparison",
    "models",
    "assumptions",
    "predictions",
    "changes",
    "methods",
]
Criterion = Literal["bic", "aic", "loo"]


def _valid_formula(text: str) -> str:
    parse_formula(text)
    return text


def _valid_filter(text: str) -> str:
    parse_filter(text)
    return text


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def either(on_mapping: type[BaseModel], *words: str) -> BeforeValidator:
    """Validate a mapping or a word apart, so that an error speaks of the form that was used."""

    def choose(value: Any) -> Any:
        if isinstance(value, dict):
            return on_mapping.model_validate(value)
        if _lower(value) not in words:
            keys = ", ".join(f"{key}: ..." for key in on_mapping.model_fields)
            raise ValueError(f"it must be one of {', '.join(words)}, or {{{keys}}}.")
        return _lower(value)

    return BeforeValidator(choose)


Text = Annotated[str, Field(min_length=1)]
Listed = BeforeValidator(_as_list, json_schema_input_type=Any)
Texts = Annotated[list[str], Listed]
Filter = Annotated[str, AfterValidator(_valid_filter)]
Lower = BeforeValidator(_lower)


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return {} if value is None else value
        fields = {field.alias or name for name, field in cls.model_fields.items()}
        return {key: item for key, item in value.items() if item is not None or key not in fields}


class Data(Section):
    path: Text | None = None
    """A file, or a glob of files with the same columns."""
    sheet: Text | None = None
    """The workbook's sheet. Default: the one that has the columns."""
    encoding: Text | None = None
    """The text encoding. Default: detected among UTF-8, UTF-16, GB18030 and Windows-1252."""
    delimiter: Text | None = None
    """One character, `tab` or `space`. Default: the one that yields the columns."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. Default: the one that the cells show."""
    date_format: Text | None = None
    """A strptime format, such as `%d/%m/%Y`. Default: the one that the cells show."""
    missing: Texts | None = None
    """Further codes for a missing value, such as -200. `[]` says that there are none."""
    url: Text | None = None
    """A SQLAlchemy database URL. `${NAME}` reads the environment."""
    query: Text | None = None
    """One SELECT statement, run read-only."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "".encode(codecs.lookup(name).name)
        except (LookupError, ValueError):
            raise ValueError("it is not a known encoding. Try utf-8, cp1252 or gb18030.") from None
        return name

    @field_validator("url")
    @classmethod
    def _no_password(cls, url: str) -> str:
        if has_literal_password(url):
            raise ValueError("it holds a password. Write ${NAME}, and set NAME in the environment.")
        return url

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, text: str) -> str:
        mark = {"tab": "\t", "\\t": "\t", "space": " ", "whitespace": " "}.get(text.lower(), text)
        if len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0':
            raise ValueError("it must be one character, such as ';', or the word tab or space.")
        return mark

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.path and self.url:
            raise ValueError("it has both a path and a url. Keep one.")
        if bool(self.url) != bool(self.query):
            raise ValueError("url and query go together. Give both.")
        return self


def _path_alone(value: Any) -> Any:
    return {"path": value} if isinstance(value, str) else value


class Column(Section):
    label: Text | None = None
    """The name that the report uses."""
    unit: Text | None = None
    """The unit that the report gives with its values."""
    type: Annotated[ColumnType, Lower] | None = None
    """How to read it. Default: as its cells show."""
    reference: Text | None = None
    """The level that the others are compared with. Default: the first."""
    min: Text | None = None
    """The least number or date allowed."""
    max: Text | None = None
    """The greatest number or date allowed."""
    levels: Texts | None = None
    """The levels allowed. A cell in another letter case takes the spelling given here."""


class Cluster(Section):
    cluster: Text
    """The column whose rows may have related errors."""


class NamedModel(Section):
    model: Text
    """The model to report, whatever the criteria say."""


class Check(Section):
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


class Checks(Section):
    collinearity: Collinearity = Field(default_factory=Collinearity)
    linearity: Linearity = Field(default_factory=Linearity)
    normality: Normality = Field(default_factory=Normality)
    homoscedasticity: Homoscedasticity = Field(default_factory=Homoscedasticity)
    independence: Independence = Field(default_factory=Independence)


def _merged_list(value: Any) -> Any:
    """A list of names, or of one-key mappings, as one mapping."""
    if not isinstance(value, list):
        return value
    merged: dict[str, Any] = {}
    for item in value:
        if isinstance(item, dict) and set(item) == {"id", "reason"}:
            item = {str(item["id"]): item["reason"]}
        merged |= item if isinstance(item, dict) else {str(item): None}
    return merged


def _with_reasons(value: Any) -> Any:
    merged = _merged_list(value)
    if not isinstance(merged, dict) or None in merged.values():
        raise ValueError("give each id with its reason, such as {17: entered twice}.")
    return merged


class Holdout(Section):
    last: int | None = Field(None, ge=1)
    """Keep out the rows of the last N values of `order_by`."""
    where: Filter | None = None
    """Keep out the rows that meet this filter."""

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if (self.last is None) == (self.where is None):
            raise ValueError("give either last or where.")
        return self


def _rows_or_file(value: Any) -> Any:
    if isinstance(value, str):
        return value
    rows = _as_list(value)
    if not all(
        isinstance(row, dict) and all(isinstance(cell, str | None) for cell in row.values())
        for row in rows
    ):
        raise ValueError("it must be a file name, or rows such as: - {price: 4.5, region: west}")
    return rows


class Report(Section):
    language: Annotated[Literal["en", "zh"], Lower] = "en"
    """English or Chinese."""
    paper: Annotated[Literal["a4", "letter", "legal", "a3"], Lower] = "a4"
    """The PDF's page size."""
    logo: Text | None = None
    """A PNG, JPEG or SVG file for the first page."""
    accent: str = "#1f5a8c"
    """The colour of headings and points, in quotes: `"#1f5a8c"`."""
    templates: Text | None = None
    """A folder of files that replace the built-in templates of the same name."""
    sections: Annotated[list[SectionName], Listed] | None = None
    """The sections to show, in order. The summary always comes first."""
    notes: dict[SectionName, Text] = Field(default_factory=dict)
    """Your own paragraph at the top of a section."""
    sign_off: Texts = Field(default_factory=list)
    """The roles that sign the report."""
    attach_data: bool = False
    """Embed the rows as read, and the charts' coordinates, in the HTML and the PDF."""

    @field_validator("accent")
    @classmethod
    def _colour(cls, text: str) -> str:
        if not re.fullmatch("#?([0-9a-fA-F]{3}){1,2}", text):
            raise ValueError('it must be a colour in hexadecimal and in quotes, such as "#1f5a8c".')
        return "#" + text.lstrip("#")


_DAYS = {"h": 1 / 24, "d": 1, "w": 7, "mo": 31, "y": 366}


def _days(value: Any) -> Any:
    pattern = (
        r"([0-9.]+) *(?:(h)(?:ours?)?|(d)(?:ays?)?|(w)(?:eeks?)?|(mo)(?:nths?)?|(y)(?:ears?)?)?"
    )
    found = re.fullmatch(pattern, str(value).strip().lower())
    if found is None:
        raise ValueError("it must be a length of time, such as 35 days, 36 hours or 2 weeks.")
    return float(found[1]) * _DAYS[next(filter(None, found.groups()[1:]), "d")]


def _share(value: Any) -> Any:
    return value[:-1].strip() + "e-2" if isinstance(value, str) and value.endswith("%") else value


class Expect(Section):
    min_rows: int | None = Field(None, ge=1)
    """The fewest rows that may be left to fit."""
    max_excluded: (
        Annotated[float, Field(ge=0, le=1), BeforeValidator(_share, json_schema_input_type=Any)]
        | None
    ) = None
    """The greatest share of rows that may be lost to missing values, zero weights or `exclude`."""
    fresh_within: (
        Annotated[float, Field(gt=0), BeforeValidator(_days, json_schema_input_type=Any)] | None
    ) = None
    """How old the newest `order_by` date may be, such as `35 days`."""


def _one_line(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it must be on one line.")
    return text


def _tls_mode(value: Any) -> Any:
    return {"true": "starttls", "false": "none", "no": "none", "off": "none"}.get(
        _lower(value), _lower(value)
    )


def _occasion(value: Any) -> Any:
    return "failure" if _lower(value) in ("fail", "on_failure", "problem") else _lower(value)


Line = Annotated[Text, AfterValidator(_one_line)]


class Email(Section):
    to: Annotated[list[Line], Listed] = Field(min_length=1)
    """The recipients."""
    sender: Line = Field(alias="from")
    """The sender's address."""
    host: Line
    """The SMTP server."""
    port: Line | None = None
    """Default: 587, or 465 with `tls: implicit`."""
    user: Line | None = None
    """The name to log in with."""
    password: Line | None = None
    """`${NAME}`, to read it from the environment."""
    when: Annotated[Literal["always", "failure"], BeforeValidator(_occasion)] = "always"
    """`failure` sends only when a gate trips or the run fails."""
    tls: Annotated[Literal["starttls", "implicit", "none"], BeforeValidator(_tls_mode)] | None = (
        None
    )
    """Default: `starttls`, or `implicit` on port 465. Certificates are always checked."""
    timeout: float = Field(30, gt=0, le=3600)
    """Seconds to wait for the server."""

    @field_validator("password")
    @classmethod
    def _from_environment(cls, text: str) -> str:
        if not REFERENCE.fullmatch(text):
            raise ValueError("it is written out. Write ${NAME}, and set NAME in the environment.")
        return text

    @model_validator(mode="after")
    def _safe_login(self) -> Self:
        if bool(self.user) != bool(self.password):
            raise ValueError("user and password go together. Give both.")
        if self.password and self.tls == "none":
            raise ValueError("with tls: none the password would travel unencrypted. Remove one.")
        return self


class Config(Section):
    """A reportgen config."""

    title: Text | None = None
    """The report's title."""
    author: Text | None = None
    """Who prepared it."""
    purpose: Text | None = None
    """Your own opening paragraph."""
    data: Annotated[Data, BeforeValidator(_path_alone, json_schema_input_type=Data | str)] = Field(
        default_factory=Data
    )
    """A path or glob, or a mapping with the keys below."""
    columns: dict[str, Column] = Field(default_factory=dict)
    """Labels, types and contracts, by column name."""
    where: Filter | None = None
    """Use only the rows that meet this filter."""
    exclude: Annotated[
        dict[str, Text], BeforeValidator(_with_reasons, json_schema_input_type=Any)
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
        Checks, BeforeValidator(_merged_list, json_schema_input_type=Checks | list[CheckName])
    ] = Field(default_factory=Checks)
    """Thresholds and waivers. All five checks always run."""
    predict: Annotated[str | list[dict[str, Any]], BeforeValidator(_rows_or_file)] | None = None
    """Rows to predict, or a file of them."""
    holdout: Holdout | None = None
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
