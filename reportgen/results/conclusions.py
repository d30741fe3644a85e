"""What the report concludes from the other records, as reason codes. A page only words them."""

from typing import Literal

from reportgen.results.record import Record

# unsupported: the model fits, but no effect survives the sturdier fits. hidden: the reverse.
Relationship = Literal[
    "exact",
    "none",
    "untested",
    "partly_tested",
    "unclear",
    "unsupported",
    "hidden",
    "modest",
    "clear",
]
RemedyOutcome = Literal["clears", "softens", "allows_for", "replaces", "masked", "remains"]
Omission = Literal["clear", "alone", "unclear"]  # alone: clear only by itself
Disagreement = Literal["blind", "uncorrected", "minor", "after", "weak"]
# calm: it fails, but the report's numbers allow for that or don't rest on it.
Tone = Literal["pass", "warn", "calm", "fail", "not_assessed"]
# short_run: of changes from one period to the next, where the levels give other sizes.
EffectsUse = Literal["sound", "short_run", "rough", "none", "void"]
PredictionsUse = Literal[
    "sound",
    "rough",
    "weak",
    "misshapen",
    "baseless",
    "beaten",
    "departed",
    "scattered",
    "unfit",
    "void",
]
Scored = Literal["predictions", "holdout"]


class Brief(Record):
    """What the first page says. Cautions are given by their places in the results' list."""

    leads: list[str]  # the predictors that the answer is about
    opens_with: Literal["driver", "forecast", "holdout"]
    drivers: list[str]  # all of them, in the order of its table
    voiding_caution: int | None  # until it is settled, no answer stands
    holdout_departs: bool  # the held-out rows' total is outside its interval
    holdout_is_vague: bool = False  # or inside one that is too wide to tell anything
    holdout_is_a_test: bool = False  # of the model, and no period or group of interest
    tells_holdout: bool  # that total is part of the answer
    # By "new" and "held_out": whether the mended model gives much the same total.
    totals_survive: dict[str, bool] = {}
    mended_predicts_better: bool | None = None  # on the held-out rows, if those are a fair test
    effects_use: EffectsUse
    predictions_use: PredictionsUse
    tones: dict[str, Tone]  # by check
    alarms: list[str]  # the failed checks that change the answer, the gravest first
    first_cautions: list[int]
    other_cautions: list[int]


class PredictorConclusion(Record):
    is_clear: bool | None  # None where it can't be tested
    effects_are_clear: list[bool | None]  # in the order of its effects
    sides_are_clear: tuple[bool | None, bool | None] = (None, None)  # of a slope that changed
    # Its effects at two values of its partner are much the same, or don't enclose their average.
    is_split_idle: bool = False
    is_size_alike: bool = False  # a sturdier fit bears out the declared model's figures
    # What its sturdier fit does to the declared model's claim.
    revision: Literal["refuted", "missed", "resized", "kept"] | None = None


class FormConclusion(Record):
    """Whether the formula has the right form."""

    check: str  # the one that looks into it
    answer: Literal["not_assessed", "pass", "unproven", "warn", "fail"]
    bent_terms: list[str]  # those of the model's curves and interactions that are clear
    is_proportional: bool = False  # its logs only serve errors that grow with the response


class Allowance(Record):
    """What the report does about a departure, beyond the finding's own `allowed_for`."""

    in_effects: bool  # the summary's come from a sturdier fit that allows for it
    in_intervals: bool | None  # those for single outcomes; None where they aren't at issue


class RemedyConclusion(Record):
    outcome: RemedyOutcome | None  # None where it wasn't tried for a check
    is_best: bool  # for its check
    is_futile: bool  # it mends nothing, and fits no better


class ScoreConclusion(Record):
    """Of predicted rows whose outcomes are known."""

    covers_too_few: bool  # more lie outside their intervals than chance allows
    shows_ranking: bool  # they have both outcomes, and are enough for tenths to mean anything


class Conclusions(Record):
    brief: Brief
    relationship: Relationship
    is_worse_than_mean: bool
    predictors: dict[str, PredictorConclusion]
    left_out: dict[str, Omission]  # by predictor
    form: FormConclusion | None
    interval_doubts: list[str]  # the failed checks that prediction intervals rest on
    allowances: dict[str, Allowance] = {}  # by check that warns or fails
    disagreements: dict[str, Disagreement]  # by check: why a named test seems to say otherwise
    has_many_rows: bool  # enough for the estimates to be about normal, whatever the errors
    remedies: list[RemedyConclusion]  # in the order of the selected model's
    correlation_limit: float | None
    high_correlations: list[tuple[str, str]]  # pairs of predictors beyond that limit
    inflation_leaves_out_kin: bool
    scores: dict[Scored, ScoreConclusion] = {}
    # Then even a perfect model has few of all the cases in its top tenth.
    event_is_common: bool = False
