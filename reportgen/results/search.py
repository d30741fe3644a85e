"""What the search of an auto() did."""

from reportgen.results.record import Maybe, Record


class FoundTerm(Record):
    term: str
    folds: int  # in how many a term of the same variables was kept, in any form


class Unkept(Record):
    """A column that was offered, and is not in the formula."""

    column: str
    folds: int  # in how many it was kept
    reason: str | None = None  # why it could not be tried: constant, undefined or levels


class SearchSummary(Record):
    offered: list[str]
    variables: int  # those, with the lags, seasons and blanks that they bring
    rows: int  # that it looked at; the formula is then fitted to all
    folds: int
    split: str  # what a fold leaves out: rows, times or clusters
    terms: list[FoundTerm]
    unkept: list[Unkept]
    responses: list[str]  # the scales that were tried
    same_scale: int  # the folds that chose the one that the formula has
    optimism: Maybe  # the whole search's error, over the formula's own leave-one-out error
    median_miss: Maybe  # of the whole search
