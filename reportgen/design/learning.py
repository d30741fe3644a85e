"""Letting calls such as scale() and poly() learn from the fitted rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.arrays import Array, triangle
from reportgen.blocks.block import Block
from reportgen.design.undefined import undefined
from reportgen.errors import DataError
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.function import Learned, TrialValues, Unlearnable
from reportgen.formulas.functions import BY_NAME, learns
from reportgen.formulas.tree import Node
from reportgen.rows.dataset import Dataset
from reportgen.rows.profiles import Extent, Moments
from reportgen.rows.quantiles import exact_quantiles
from reportgen.rows.resolution import resolved
from reportgen.rows.summaries import Each

_Values = Callable[[Block], Array]


def learn(nodes: Iterable[Node], data: Dataset, known: Learned) -> Learned:
    """`known` holds what was learned from other rows, and is kept."""
    learned = dict(known)
    for call in (part for node in nodes for part in node.walk() if learns(part)):
        if call.code not in learned:
            operand = _FittedOperand(call, data, dict(learned))
            try:
                learned[call.code] = BY_NAME[call.text].learn(call, operand)
            except Unlearnable as error:
                raise DataError.quoting_no_row(f"{data.name}: {error}") from None
    return learned


def trial_values(call: Node, data: Dataset) -> TrialValues:
    """For a call that leaves its threshold or rate to be estimated."""
    try:
        return BY_NAME[call.text].trial_values(
            call, _FittedOperand(resolved(call, data.vocabulary), data, {})
        )
    except Unlearnable as error:
        raise DataError.quoting_no_row(f"{data.name}: {error}") from None


class _FittedOperand:
    def __init__(self, call: Node, data: Dataset, learned: Learned) -> None:
        operand = call.args[0]
        self._data, self._values = data, partial(evaluate, operand, learned=learned)
        moments, extent = data.fold(partial(_spread, values=self._values)).items
        if not np.isfinite(moments.products).all():
            raise undefined([operand], data, learned)
        if extent.least == extent.greatest or not moments.sd[0]:
            raise DataError.quoting_no_row(
                f"{data.name}: {operand} is constant, so {call} is undefined. Remove it."
            )
        self.mean, self.sd = float(moments.mean[0]), float(moments.sd[0])
        self.least: float = extent.least
        self.greatest: float = extent.greatest

    def quantiles(
        self, shares: Sequence[float], low: float = -np.inf, high: float = np.inf
    ) -> list[float]:
        values, data = partial(_between, values=self._values, low=low, high=high), self._data
        return exact_quantiles(data.fold, values, values(data.sample), shares) if shares else []

    def triangle(self, basis: Callable[[Array], Array]) -> Array:
        return self._data.fold(partial(_triangle, values=self._values, basis=basis)).factor


@dataclass(frozen=True)
class _Triangle:
    factor: Array

    def __add__(self, other: "_Triangle") -> "_Triangle":
        return _Triangle(triangle(np.vstack([self.factor, other.factor])))


def _between(block: Block, values: _Values, low: float, high: float) -> Array:
    found = values(block)
    return np.where((found >= low) & (found <= high), found, np.nan)


def _spread(block: Block, values: _Values) -> Each:
    found = values(block)
    return Each([Moments.of([found], len(found)), Extent.of(found)])


def _triangle(block: Block, values: _Values, basis: Callable[[Array], Array]) -> _Triangle:
    return _Triangle(triangle(basis(values(block))))
