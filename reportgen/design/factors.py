"""The columns that one factor of a formula stands for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.undefined import undefined
from reportgen.errors import DataError, did_you_mean, listing, quoted
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.function import Learned
from reportgen.formulas.functions import function_of, levelled_column, own_column, value_kind
from reportgen.formulas.tree import Node
from reportgen.reading.binding import Binding
from reportgen.reading.intake import too_many_levels
from reportgen.rows.dataset import Dataset
from reportgen.rows.resolution import resolved


@dataclass(frozen=True)
class Factor:
    node: Node  # ready to evaluate
    suffixes: tuple[str, ...] = ("",)
    levels: tuple[float, ...] = ()  # a category's values, the reference first
    is_computed: bool = False  # a category whose levels are no column's

    @property
    def expressions(self) -> list[Node]:
        return [self.node]

    def values(self, block: Block, learned: Learned) -> Array:
        return np.asarray(evaluate(self.node, block, learned))

    def column(self, values: Array, index: int) -> Any:
        if self.levels:
            return values == self.levels[index]
        return values[:, index] if values.ndim == 2 else values


def factor_of(node: Node, binding: Binding, data: Dataset, learned: Learned) -> Factor:
    ready, kind, name = resolved(node, data.vocabulary), value_kind(node), levelled_column(node)
    if kind == "condition":
        return Factor(ready, ("FALSE", "TRUE"), (0.0, 1.0))
    function = function_of(node.bare)
    if name and (kind == "category" or name in data.vocabulary.labels):
        seen = data.profile.counts[name] if own_column(node) else _occurring(ready, data, learned)
        return _category(ready, name, seen, binding.setting(name).reference, data)
    if kind == "category" and function:
        levels = _occurring(ready, data, learned)
        known = learned.get(ready.bare.code, [])
        labels = [function.level_label(node.bare, level, known) for level in levels]
        return Factor(ready, *_varied(str(node), labels, levels, data), is_computed=True)
    return Factor(ready, function.column_suffixes(node.bare)) if function else Factor(ready)


def _distinct(block: Block, node: Node, learned: Learned) -> Counter[float]:
    return Counter(np.unique(evaluate(node, block, learned)).tolist())


def _occurring(node: Node, data: Dataset, learned: Learned) -> list[float]:
    levels = sorted(data.fold(partial(_distinct, node=node, learned=learned)))
    if not np.isfinite(levels).all():
        raise undefined([node], data, learned)
    return levels


def _varied(
    name: str, labels: Sequence[str], levels: Sequence[float], data: Dataset
) -> tuple[tuple[str, ...], tuple[float, ...]]:
    if len(levels) == 1:
        raise DataError.quoting_no_row(
            f"{data.name}: {name} is {quoted(labels[0])} in every fitted row, so it can't be a "
            "predictor. Take it out of the formula."
        )
    return tuple(labels), tuple(levels)


def _category(
    node: Node, name: str, seen: Iterable[float], reference: str | None, data: Dataset
) -> Factor:
    levels = sorted(seen)
    if len(levels) > limits.CATEGORY_LEVELS:
        raise too_many_levels(data.name, name)
    labels = [data.vocabulary.text(name, level) for level in levels]
    if reference is not None:
        if reference not in labels:
            hint = (
                did_you_mean(reference, labels) or f" It has {listing(list(map(quoted, labels)))}."
            )
            raise DataError.quoting_no_row(
                f"{data.name}: columns.{name}.reference is {quoted(reference)}, but no fitted row "
                f"has that level.{hint}"
            )
        place = labels.index(reference)
        levels.insert(0, levels.pop(place))
        labels.insert(0, labels.pop(place))
    return Factor(node, *_varied(name, labels, levels, data))
