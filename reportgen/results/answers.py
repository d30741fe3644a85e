"""What the seven questions need beyond the model's own tables."""

from collections.abc import Sequence
from typing import Literal

from reportgen.results.models import Errors, Ratio, Response
from reportgen.results.predictions import Miss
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

    It is in percent for a log response or a rate, in percentage points for a chance, and otherwise
    in the response's units.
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
    outcome_before: Maybe = None  # with a link: the rows' average prediction before the change
    ratio: Ratio | None = None
    elasticity: Maybe = None  # where both the response and the predictor are logged
    elasticity_low: Maybe = None
    elasticity_high: Maybe = None

    @property
    def move(self) -> tuple[object, ...]:
        """Effects with the same one can be compared."""
        return self.term, self.kind, self.step, self.start, self.end, self.horizon

    @property
    def is_overall(self) -> bool:
        """At no one value of another predictor, and with all that carries over."""
        return not self.given and self.horizon != "immediate"


class Basis(Record):
    """The sturdier fit that a claim's numbers come from, where the declared model's won't do."""

    # errors, mended, within, within_units, within_times, trend, season, step, lingering, wandering,
    # shared_times, settled, influence or search
    reason: str
    response: Response  # the scale of its effects
    confidence: float  # of their intervals: higher than the report's where there were many tries
    declared_claim: Claim  # what the declared model would say alone
    declared_effects: list[Effect]  # of the same changes as the predictor's own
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
    sway: ByRules[Maybe] = None  # the spread of its part of the fit, over that of the response


class Adjustment(Record):
    """A focus's effect in one fit."""

    model: str | None  # None for the raw difference, where no candidate gives that
    allows_for: list[str]
    response: Response
    claim: Claim
    effects: list[Effect]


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
    df: Maybe = None  # of that; None for z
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
    miss: ByRules[Miss | None] = None  # of each row, predicted from the others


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
    adjustments: ByRules[dict[str, list[Adjustment]]] = {}  # by focus
    exclusive_flags: ByRules[list[list[str]]] = []  # 0/1 predictors of which no row has two

    def predictor(self, column: str) -> Predictor | None:
        return next((found for found in self.predictors if found.column == column), None)

    def ranked(self, focus: Sequence[str]) -> list[Predictor]:
        """The focus, then the clear predictors from the strongest, and then the rest."""

        def rank(p: Predictor) -> tuple[int, bool, float]:
            place = focus.index(p.column) if p.column in focus else len(focus)
            return place, p.claim == "unclear", -round(p.sway or 0, 9)

        return sorted(self.predictors, key=rank)
