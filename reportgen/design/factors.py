"""The columns that one factor of a formula stands for."""

from dataclasses import dataclass
from typing import Any

from reportgen import limits
from reportgen.arrays import Array
from reportgen.errors import DataError, did_you_mean, listing, quoted
from reportgen.formulas.functions import function_of, own_column, value_kind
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

    def column(self, values: Array, index: int) -> Any:
        if self.levels:
            return values == self.levels[index]
        return values[:, index] if values.ndim == 2 else values


def factor_of(node: Node, binding: Binding, data: Dataset) -> Factor:
    ready, kind, name = resolved(node, data.vocabulary), value_kind(node), own_column(node)
    if kind == "condition":
        return Factor(ready, ("FALSE", "TRUE"), (0.0, 1.0))
    if name and (kind == "category" or name in data.vocabulary.labels):
        return _category(ready, name, binding.setting(name).reference, data)
    function = function_of(node)
    return Factor(ready, function.column_suffixes(node)) if function else Factor(ready)


def _category(node: Node, name: str, reference: str | None, data: Dataset) -> Factor:
    levels = sorted(data.profile.counts[name])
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
    if len(levels) == 1:
        raise DataError.quoting_no_row(
            f"{data.name}: {name} is {quoted(labels[0])} in every fitted row, so it can't be a "
            "predictor. Take it out of the formula."
        )
    return Factor(node, tuple(labels), tuple(levels))
