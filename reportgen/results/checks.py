"""Verdicts, influential rows and remedies."""

from typing import Literal

from reportgen.results.record import ByRules, Maybe, Record

Status = Literal["pass", "warn", "fail", "not_assessed"]


class Test(Record):
    """A named test. One that doesn't apply has a reason in place of its numbers."""

    statistic: Maybe = None
    df: int | None = None
    df_residual: int | None = None
    p_value: Maybe = None
    variant: str | None = None
    reason: str | None = None


class Departure(Record):
    kind: str
    subjects: list[str] = []  # the predictors, as the formula writes them


class Finding(Record):
    status: ByRules[Status]
    reason: ByRules[str]
    tests: dict[str, Test] = {}
    departures: ByRules[list[Departure]] = []  # the strongest first
    evidence: ByRules[Maybe] = None  # the verdict's own p-value, allowing for the number of tests
    size: ByRules[Maybe] = None  # in the measure that `limit` is in
    limit: ByRules[Maybe] = None
    measures: ByRules[dict[str, Maybe]] = {}
    after: ByRules[list[str]] = []  # checks whose departures were taken out first
    few_rows: ByRules[bool] = False
    allowed_for: ByRules[str | None] = None  # the kind of errors that already allows for it
    waiver: ByRules[str | None] = None
    vif: dict[str, Maybe] = {}
    inflation: dict[str, Maybe] = {}  # GVIF^(1/df), less a term's overlap with its own kin


class InfluentialRow(Record):
    name: str
    row: int
    leverage: Maybe
    cooks_distance: Maybe
    studentised_residual: Maybe
    flags: list[str]  # influential, outlier, high_leverage or leverage_one
    sole_levels: dict[str, str] = {}  # categories in which no other row has its level


class Influence(Record):
    rows: list[InfluentialRow]
    leverage_one: int
    cooks_limit: float
    leverage_limit: float
    residual_limit: Maybe


class Change(Record):
    """A conclusion about one predictor, or one coefficient, that a remedy would change."""

    column: str
    kind: str  # sign, gained, lost or size
    p_before: Maybe
    p_after: Maybe
    ratio: Maybe = None  # of the effect after to the effect before, on one scale
    is_immediate: bool = False  # of the effect in the same period, and not of the total


class Remedy(Record):
    check: str
    kind: str
    subjects: list[str]
    formula: str
    family: str = "gaussian"
    errors: str
    status: Status | None  # the check's verdict afterwards
    clears: bool
    allows_for: bool  # the departure remains, but the standard errors hold in spite of it
    also_clears: list[str]
    breaks: list[str]
    changes: list[Change]
    coefficient_changes: list[Change] = []  # by name, of predictors that aren't among those
    r_squared: Maybe
    bic: Maybe
    loo_rmse: Maybe
    config: str  # YAML whose keys replace the config's keys of the same name
