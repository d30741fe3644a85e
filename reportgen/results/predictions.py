"""Predictions, and how they compare with recorded outcomes."""

from reportgen.results.record import ByRules, Maybe, Record


class Flag(Record):
    flag: str
    column: str | None = None
    suggestion: str | None = None


class Prediction(Record):
    id: str
    inputs: dict[str, str | None]
    fit: Maybe
    conf_low: Maybe
    conf_high: Maybe
    pred_low: ByRules[Maybe]
    pred_high: ByRules[Maybe]
    flags: ByRules[list[str]]
    details: ByRules[list[Flag]]
    mean: Maybe = None  # for a log response, where `fit` is the median
    recorded: Maybe = None
    error: Maybe = None  # recorded less expected
    outside: ByRules[bool | None] = None


class Score(Record):
    rows: int
    rmse: Maybe
    mean_absolute_error: Maybe
    mean_error: Maybe
    with_interval: ByRules[int]
    outside: ByRules[int]
    coverage: ByRules[Maybe]
    coverage_p_value: ByRules[Maybe]  # of so many rows outside, were the intervals right
    exceptions: ByRules[list[Prediction]]  # the farthest outside first

    @property
    def covers_too_few(self) -> bool:
        return self.coverage_p_value is not None and self.coverage_p_value < 0.05


class PredictionSummary(Record):
    rows: int
    predicted: int
    flags: ByRules[dict[str, int]]
    file: str | None = None
    sha256: str | None = None
    score: Score | None


class Holdout(PredictionSummary):
    predictions: list[Prediction]
