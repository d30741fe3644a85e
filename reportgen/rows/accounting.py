"""Which rows are fitted, and why each of the others is not."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, id_array
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.tree import Node

# A row is counted under the first reason that applies to it.
REASONS = ("where", "exclude", "holdout", "missing", "no_history", "zero_weight")
USED = -1
_EXAMPLES = 12


@dataclass(frozen=True)
class Mentions:
    """How many rows, and the first few of them."""

    count: int = 0
    first: tuple[tuple[int, str], ...] = ()  # row number and name

    @classmethod
    def of(cls, block: Block, found: Array) -> "Mentions":
        places = np.flatnonzero(found)
        shown = places[np.argsort(block.rows[places])[:_EXAMPLES]]
        return cls(
            len(places), tuple(zip(block.rows[shown].tolist(), block.names(shown), strict=True))
        )

    def __add__(self, other: "Mentions") -> "Mentions":
        return Mentions(
            self.count + other.count, tuple(sorted(self.first + other.first)[:_EXAMPLES])
        )

    @property
    def names(self) -> list[str]:
        return [name for _, name in self.first]

    @property
    def rows(self) -> list[str]:
        """For a message: the row number, with its id where it has one."""
        return [name if name == str(row) else f"{row} (id {name})" for row, name in self.first]


def merged(first: Mapping[str, Mentions], second: Mapping[str, Mentions]) -> dict[str, Mentions]:
    return {
        key: first.get(key, Mentions()) + second.get(key, Mentions()) for key in {**first, **second}
    }


def named(block: Block, names: Sequence[str]) -> Array:
    """Which rows go by one of `names`."""
    by_number = np.isin(
        block.rows, [int(name) for name in names if name.isdecimal() and len(name) < 18]
    )
    if block.ids is None:
        return by_number
    by_id = np.isin(block.ids, id_array([name.encode() for name in names]))
    return np.asarray(by_id | (by_number & (block.ids == b"")))


@dataclass(frozen=True)
class Rules:
    needed: Sequence[str]
    weights: str | None = None
    where: Node | None = None
    excluded: Sequence[str] = ()
    held_where: Node | None = None
    held_from: tuple[str, float] | None = None  # the time column, and the first time held out
    series: Sequence[str] = ()  # the columns of lags and stocks
    # For each column that is used only through its lags, the lag that describes a row without it.
    stand_ins: Mapping[str, str] = field(default_factory=dict)

    def reasons(self, block: Block) -> Array:
        """For each row, USED or its place in REASONS."""
        reason = np.full(len(block), USED, np.int8)

        def mark(name: str, found: Array) -> None:
            reason[(reason == USED) & found] = REASONS.index(name)

        if self.where is not None:
            mark("where", evaluate(self.where, block) != 1)
        if self.excluded:
            mark("exclude", named(block, self.excluded))
        if self.held_where is not None:
            mark("holdout", evaluate(self.held_where, block) == 1)
        if self.held_from is not None:
            mark("holdout", block[self.held_from[0]] >= self.held_from[1])
        incomplete = np.zeros(len(block), bool)
        for name in self.needed:
            incomplete |= block.missing(name)
        mark("missing", incomplete)
        for name in self.series:
            mark("no_history", block.missing(name))
        if self.weights:
            mark("zero_weight", block[self.weights] == 0)
        return reason

    def kept(self, block: Block, keep: Array) -> Block:
        block = block if keep.all() else block.take(keep)
        for name, lag in self.stand_ins.items():
            values = np.where(block.missing(name), block[lag], block[name])
            block = block.having({name: values.astype(block[name].dtype)})
        return block

    def used(self, block: Block) -> Block:
        return self.kept(block, self.reasons(block) == USED)

    def held_out(self, block: Block) -> Block:
        return block.take(self.reasons(block) == REASONS.index("holdout"))


@dataclass(frozen=True)
class Ledger:
    excluded: dict[str, Mentions] = field(default_factory=dict)
    missing: Counter[str] = field(default_factory=Counter)  # per column
    matched: frozenset[str] = frozenset()  # the ids in `exclude` that some row has

    @classmethod
    def of(cls, block: Block, reason: Array, rules: Rules) -> "Ledger":
        if (reason == USED).all():
            return cls()
        excluded = {
            REASONS[code]: Mentions.of(block, reason == code)
            for code in np.unique(reason).tolist()
            if code != USED
        }
        incomplete = block.take(reason == REASONS.index("missing"))
        missing = Counter({name: int(incomplete.missing(name).sum()) for name in rules.needed})
        matched = block.names(named(block, rules.excluded)) if rules.excluded else []
        return cls(excluded, missing, frozenset(matched))

    def __add__(self, other: "Ledger") -> "Ledger":
        excluded = merged(self.excluded, other.excluded)
        return Ledger(excluded, self.missing + other.missing, self.matched | other.matched)
