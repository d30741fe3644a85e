"""The levels of an absorbed term, which may be hundreds of thousands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.undefined import undefined
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.formula import Term
from reportgen.formulas.tree import Node
from reportgen.rows.dataset import Dataset
from reportgen.rows.group_totals import GroupTotals, counts_of
from reportgen.rows.resolution import resolved
from reportgen.rows.summaries import Each

UNSEEN = -1
_LONGEST_TABLE = 5_000_000


@dataclass(frozen=True, eq=False)
class _Values:
    """Some distinct values, in order, and the quickest way to find one among them."""

    known: Array

    @cached_property
    def _table(self) -> Array | None:
        if np.ptp(self.known) > _LONGEST_TABLE or (self.known % 1).any():
            return None
        table = np.full(int(np.ptp(self.known)) + 2, UNSEEN, np.int32)
        table[(self.known - self.known[0]).astype(int)] = np.arange(len(self.known))
        return table

    def places(self, values: Array) -> Array:
        if self._table is None:
            places = np.minimum(np.searchsorted(self.known, values), len(self.known) - 1)
        else:
            shifted = np.nan_to_num(values - self.known[0], nan=-1)
            places = self._table[np.clip(shifted, -1, len(self._table) - 1).astype(int)]
        return np.where(self.known[places] == values, places, UNSEEN)


@dataclass(frozen=True, eq=False)
class Grouping:
    term: Term
    nodes: tuple[Node, ...]  # ready to evaluate
    values: tuple[_Values, ...]  # of each factor
    cells: _Values | None  # for several factors, the combinations that occur
    counts: Array  # of rows, by level

    def __len__(self) -> int:
        return len(self.counts)

    def _cells(self, block: Block) -> Array:
        pairs = zip(self.nodes, self.values, strict=True)
        found, *others = (
            (values.places(evaluate(node, block)), len(values.known)) for node, values in pairs
        )
        cells = found[0]
        for places, count in others:
            cells = np.where((cells < 0) | (places < 0), UNSEEN, cells * float(count) + places)
        return cells

    def levels(self, block: Block) -> Array:
        """Each row's level, from 0, or UNSEEN."""
        return self.cells.places(self._cells(block)) if self.cells else self._cells(block)


def _distinct(block: Block, nodes: Sequence[Node]) -> Each:
    return Each([counts_of(evaluate(node, block)) for node in nodes])


def _distinct_cells(block: Block, grouping: Grouping) -> GroupTotals:
    return counts_of(grouping.levels(block))


def grouping_of(term: Term, data: Dataset) -> Grouping:
    nodes = tuple(resolved(node, data.vocabulary) for node in term)
    found = [each.merged() for each in data.fold(partial(_distinct, nodes=nodes)).items]
    if any(np.isnan(each.keys[0]).any() for each in found):
        raise undefined(nodes, data, {})
    values = tuple(_Values(each.keys[0]) for each in found)
    grouping = Grouping(term, nodes, values, None, found[0].totals[0])
    if len(term) == 1:
        return grouping
    cells = data.fold(partial(_distinct_cells, grouping=grouping)).merged()
    return replace(grouping, cells=_Values(cells.keys[0]), counts=cells.totals[0])
