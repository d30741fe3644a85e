"""One run as the next one sees it, and the differences between two."""

from reportgen.results.checks import Status
from reportgen.results.record import ByRules, Maybe, Record


class Measured(Record):
    value: Maybe
    noise: ByRules[Maybe]  # a standard error that allows for unequal spread and autocorrelation


class Located(Measured):
    """A predictor's mean, or the share of one of its levels."""

    column: str
    level: str | None = None
    sd: Maybe


class Snapshot(Record):
    rows_used: int
    sha256: str
    selected: str
    formula: str
    references: dict[str, str]  # by column
    learned: dict[str, list[list[float]]]
    df: int
    family: str = "gaussian"
    r_squared: Maybe
    coefficients: dict[str, Measured]
    log_sigma: Measured
    predictors: list[Located]  # of a category, only the commonest levels
    shares: dict[str, dict[str, float]] = {}  # of every level, by column
    verdicts: ByRules[dict[str, Status]]


class Run(Record):
    """A point of the trend over the runs."""

    created: str
    report_id: str = ""
    params: dict[str, str]
    r_squared: Maybe
    coefficients: dict[str, tuple[Maybe, Maybe, Maybe]]  # the estimate and its interval


class Past(Record):
    """All that a run takes from its history."""

    previous: Snapshot
    runs: list[Run]  # the oldest first; the last is the previous run


class Movement(Record):
    name: str
    level: str | None = None
    before: Maybe
    after: Maybe
    size: Maybe  # a coefficient's change, or a predictor's in standard deviations
    p_value: ByRules[Maybe]  # allowing for the number compared
    beyond_noise: ByRules[bool]
    sign_changed: ByRules[bool] = False


class PreviousModel(Record):
    """Root mean square errors, on the scale that was fitted."""

    error_then: Maybe
    error_now: Maybe
    error_refitted: Maybe


class Changes(Record):
    drift: ByRules[bool]
    drift_reasons: ByRules[list[str]]  # coefficients, predictors or error
    same_data: ByRules[bool]
    rows_before: int
    selected_before: str
    verdicts: ByRules[dict[str, tuple[Status, Status]]]
    coefficients: list[Movement]
    predictors: list[Movement]
    error: Movement | None
    previous_model: PreviousModel | None
    lost_references: list[str] = []  # the columns whose reference level has no rows now
    new_levels: dict[str, list[str]] = {}  # by column
    vanished_levels: dict[str, list[str]] = {}
    past: Past
