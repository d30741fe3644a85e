"""What must be allowed for, where a search has found a formula."""

from typing import NamedTuple


class Optimism(NamedTuple):
    """The whole search's misses on unseen rows, against the formula's own leave-one-out ones."""

    error: float = 1.0  # the ratio of their root mean squares
    typical: float = 1.0  # of their medians
    large: float = 1.0  # of the large ones, which set an interval's width
    deviance: float = 0.0  # a difference, per unit of weight


class Searched(NamedTuple):
    rivals: int  # the variables that it chose among
    tries: tuple[tuple[str, int], ...]  # by column: its chances to look clear by luck
    optimism: Optimism
