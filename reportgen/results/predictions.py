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
    model_fit: Maybe = None  # the model's own, where `fit` carries the latest errors forward
    recorded: Maybe = None
    error: Maybe = None  # recorded less expected
    outside: ByRules[bool | None] = None


class Tenth(Record):
    """Of the rows, ranked by their predicted chance of the event."""

    weight: float  # its rows, or their trials
    predicted: Maybe
    recorded: Maybe
    share: Maybe  # of all the events


class Miss(Record):
    """The median size of an error, on the original scale."""

    size: Maybe
    share: Maybe  # of the outcome, where that is always positive
    of_average: Maybe  # were the rows' plain average the prediction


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
    miss: ByRules[Miss | None] = None
    auc: Maybe = None  # this and the next two, for the binomial family
    log_loss: Maybe = None
    tenths: list[Tenth] = []


class Total(Record):
    """The sum of the rows that could be predicted. For a transformed response, of their means."""

    rows: int
    fit: Maybe
    conf_low: Maybe
    conf_high: Maybe
    pred_low: Maybe
    pred_high: Maybe
    recorded: Maybe = None  # if all of those rows have an outcome


class Backtest(Record):
    """Mean absolute errors of forecasts from earlier origins, on the original scale."""

    origins: int
    horizon: int
    forecasts: int
    error: Maybe
    naive_error: Maybe  # of the last known outcome
    season: int | None  # in periods: of those tried, the one that is hardest to beat
    seasonal_naive_error: Maybe  # of the last known outcome at the same point of the season

    @property
    def best_naive_error(self) -> float | None:
        errors = (self.naive_error, self.seasonal_naive_error)
        return min((error for error in errors if error is not None), default=None)


class ForecastMethod(Record):
    """How predictions go beyond the model's own. With nothing set, they are just that."""

    follows_spread: bool = False  # widths and ends come from the errors themselves
    carried: list[float] = []  # the share of each of the latest errors that goes into the next
    patterns: list[str] = []  # added to the model: trend, season, step or change
    seasons: list[float] = []  # their lengths, in periods
    least: Maybe = None  # the bounds that intervals are kept within
    greatest: Maybe = None
    is_refitted: bool = False  # on all rows, once the held-out ones were scored
    backtest: Backtest | None = None


class Scenario(Record):
    name: str
    changes: dict[str, str]  # by column, as the config has them
    applies_to: str  # predict or fitted
    rows: int
    unchanged: Maybe  # the rows' expected total as they are
    total: Maybe  # and with the changes
    difference: Maybe
    conf_low: Maybe  # of the difference
    conf_high: Maybe
    is_clear: bool  # the interval excludes zero, and the report claims an effect behind it
    basis: str | None = None  # the predictor whose sturdier fit it rests on, if any
    moved: dict[str, Maybe] = {}  # by numeric column: the sum of its changes
    per_unit: tuple[Maybe, Maybe, Maybe] | None = None  # where one column moved: as a ratio to that
    rows_beyond: int = 0  # that the changes take outside the fitted range


class MendedOutlook(Record):
    """The same rows, as the mended model predicts them."""

    held_out: Total | None
    held_out_miss: Miss | None
    new: Total | None
    predictions: list[Prediction]  # the first few of the new rows


class PredictionSummary(Record):
    rows: int
    predicted: int
    flags: ByRules[dict[str, int]]
    file: str | None = None
    sha256: str | None = None
    score: Score | None
    total: ByRules[Total | None] = None
    times: ByRules[tuple[str, str] | None] = None  # the first and last in the total, if they differ
    year_before: ByRules[Maybe] = None  # the recorded total of the same dates, a year earlier


class Holdout(PredictionSummary):
    predictions: list[Prediction]
