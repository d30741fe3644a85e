"""One predictor's effect across the groups of a run."""

from reportgen.results.answers import Effect
from reportgen.results.models import Response
from reportgen.results.record import Maybe, Record


class GroupEffect(Record):
    effect: Effect
    response: Response
    is_clear: bool
    confidence: float  # of its interval
    df: Maybe  # behind that; None for a normal one
    sway: Maybe
    has_shifted: bool = False  # this is still its slope over the whole period, as for the others


class Contrast(Record):
    """The lists have a place for each group."""

    column: str
    effects: list[GroupEffect | None]  # for the same move, where they can be
    ranking: list[int]  # the groups whose effects are of one kind, from the strongest
    p_value: Maybe  # that those differ only by chance
    differ: bool | None
    pooled: Effect | None  # their common effect, where they don't differ
    pooled_is_clear: bool = False
