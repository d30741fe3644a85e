"""What the seven questions need beyond the model's own tables."""

from typing import Literal

from reportgen.results.models import Errors, Ratio, Response
from reportgen.results.record import ByRules, Maybe, Record

Claim = Literal["rises", "falls", "varies", "unclear"]


class Contribution(Record):
    term: str
    share: Maybe  # of the response's variance; the shares add up to R²
    standardised: Maybe = None  # where the term has one coefficient


class Standardised(Record):
    """A coefficient in standard deviations of the response, per standard deviation of its
    column."""

    term: str
    estimate: Maybe
    conf_low: Maybe
    conf_high: Maybe
    p_value: Maybe


class Effect(Record):
    """A difference between two predictions, averaged over the rows.

    It is in percent for a log response, in percentage points for a probability, in the response's
    units in the other families with a link, and otherwise on the scale that was fitted.
    """

    column: str
    term: str | None = None  # a call such as month(date), if that is what changes
    kind: str  # step, percent, piece (a step between two corners), range, level, extremes or season
    horizon: str | None = None  # immediate or total, where an effect carries over
    step: Maybe = None
    start: str | None = None
    end: str | None = None
    given: dict[str, str] = {}
    estimate: Maybe
    conf_low: Maybe
    conf_high: Maybe
    p_value: Maybe
    ratio: Ratio | None = None


class Basis(Record):
    """The sturdier fit that a claim's numbers come from, where the declared model's won't do."""

    # errors, mended, within, within_units, within_times, trend, season, step, lingering, wandering,
    # shared_times, influence or search
    reason: str
    response: Response  # the scale of its effects
    confidence: float  # of their intervals: higher than the report's where there were many tries
    declared_claim: Claim  # what the declared model would say alone
    declared_effects: list[Effect]
    formula: str | None = None  # of the mended model
    errors: Errors | None = None
    rows: list[str] = []  # left out for their influence
    tries: int | None = None


class SlopeShift(Record):
    time: str  # the first with the later slope
    p_value: Maybe  # allowing for the dates and predictors that were tried
    before: list[Effect]
    after: list[Effect]


class Predictor(Record):
    column: str
    share: Maybe
    p_value: Maybe  # of all the terms that it enters, in the declared model
    claim: ByRules[Claim | None] = None  # None in the first release's files
    claim_p_value: ByRules[Maybe] = None  # in the sturdiest fit, allowing for any search
    basis: ByRules[Basis | None] = None
    effects: ByRules[list[Effect]]  # from the `basis`, if there is one
    slope_shift: ByRules[SlopeShift | None] = None
    on_average: ByRules[list[Effect]] = []  # for a log response: on the mean, where that differs


class LeftOut(Record):
    """A predictor that another candidate has, but the selected model hasn't."""

    column: str
    model: str
    p_value: Maybe
    correlation: Maybe
    p_alone: Maybe


class Interaction(Record):
    term: str
    columns: list[str]
    in_model: bool
    p_value: Maybe  # allowing for the number of pairs that were tested
    significant: bool
    direction: str | None = None  # reinforce or dampen, where both effects point one way
    statistic: Maybe = None  # t, for one coefficient
    r_squared_without: Maybe = None
    r_squared_with: Maybe = None


class Accuracy(Record):
    mean_response: Maybe
    relative_error: Maybe  # the residual standard error as a share of the mean response
    typical: Maybe  # the prediction with every predictor at a typical value
    conf_low: Maybe
    conf_high: Maybe
    pred_low: ByRules[Maybe]
    pred_high: ByRules[Maybe]


class Answers(Record):
    contributions: list[Contribution]
    absorbed_share: Maybe = None  # what absorbed categories explain, before any term
    orders_sampled: int | None  # None where every order of entry is counted
    standardised: list[Standardised]
    predictors: list[Predictor]  # the largest share first
    left_out: list[LeftOut]
    accuracy: Accuracy
    interactions: ByRules[list[Interaction]]
    pairs_tested: ByRules[int]
