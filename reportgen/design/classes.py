"""A response with two values, of which one is the event."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reportgen.blocks.block import Block
from reportgen.design.response_scale import ResponseScale, scale_of
from reportgen.errors import DataError, listing, quoted
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.formula import Formula
from reportgen.formulas.functions import is_condition, learns, own_column
from reportgen.formulas.tree import Node, column
from reportgen.reading.binding import Binding
from reportgen.reading.numbers import number_text
from reportgen.rows.dataset import Dataset
from reportgen.rows.resolution import resolved

_HANDFUL = 5  # rows, in which a measurement has only two values by chance


class _Few(frozenset[float]):
    """Distinct values, of which three are enough."""

    def __add__(self, other: "_Few") -> "_Few":
        return _Few(sorted(self | other)[:3])


def _distinct(block: Block, node: Node) -> _Few:
    values = evaluate(node, block)
    low, high = values.min(), values.max()
    return _Few([low, high, *values[(values != low) & (values != high)][:1]])


def _two_numbers(response: Node, data: Dataset) -> list[float]:
    """Empty unless it has just two."""
    if any(map(learns, response.walk())):
        return []
    node = resolved(response, data.vocabulary)
    if len(_distinct(data.sample, node)) > 2:
        return []
    found = sorted(data.fold(partial(_distinct, node=node)))
    return found if len(found) == 2 and np.isfinite(found).all() else []


def is_yes_or_no(response: Node, data: Dataset) -> bool:
    """A log or a root of two numbers is meant as a number."""
    if is_condition(response) or own_column(response) in data.vocabulary.labels:
        return True
    values = _two_numbers(response, data)
    if data.rows <= _HANDFUL and values != [0, 1]:
        return False
    return bool(values) and (
        bool(own_column(response)) or scale_of(response, {}, data.profile.extents).is_linear
    )


def yes_or_no_scale(formula: Formula, binding: Binding, data: Dataset) -> ResponseScale | None:
    """For a condition, a category, or two numbers in a family of chances."""
    response, name, vocabulary = formula.response, own_column(formula.response), data.vocabulary
    if is_condition(response):
        return ResponseScale(resolved(response, vocabulary).bare, (), ("FALSE", "TRUE"))
    if name and name in vocabulary.labels:
        values: list[float] = sorted(data.profile.counts[name])
    elif not formula.fits_chances or not (values := _two_numbers(response, data)):
        return None
    labels = [vocabulary.text(name, v) if name else number_text(v) for v in values]
    if len(values) != 2:
        raise _not_two(str(response), labels, data)
    if name and _reference(name, values, binding, data) == values[1]:
        values, labels = values[::-1], labels[::-1]
    node = column(name) if name else resolved(response, vocabulary)
    return ResponseScale(_event(node, values), (), (labels[0], labels[1]))


def _reference(name: str, values: Sequence[float], binding: Binding, data: Dataset) -> float:
    setting = binding.setting(name)
    if setting.reference is None:
        listed = (data.vocabulary.value(name, level) for level in setting.levels or ())
        return next((value for value in listed if value is not None and value in values), values[0])
    if (value := data.vocabulary.value(name, setting.reference)) is None or value not in values:
        labels = [quoted(data.vocabulary.text(name, own)) for own in values]
        raise DataError.quoting_no_row(
            f"{data.name}: columns.{name}.reference is {quoted(setting.reference)}, but no fitted "
            f"row has that level. It has {listing(labels)}."
        )
    return value


def _event(node: Node, values: Sequence[float]) -> Node:
    """1 for the second value and 0 for the first. A third, in a row to predict, gives 0/0."""
    other, event = (Node("number", repr(float(value))) for value in values)
    sides = Node("operator", "==", (node, event)), Node("operator", "%in%", (node, other, event))
    return Node("operator", "/", sides)


def _not_two(response: str, labels: Sequence[str], data: Dataset) -> DataError:
    if len(labels) == 1:
        return DataError.quoting_no_row(
            f"{data.name}: {response} is {quoted(labels[0])} in all {data.rows:,} fitted rows, so "
            "there is nothing to explain. Check the column and the filters."
        )
    cause = f"{data.name}: {response} has {len(labels):,} different values that are not numbers"
    return DataError(
        f"{cause}: {listing(list(map(quoted, labels)))}. A response must be a number or have two "
        f'values. Model one against the rest, as in I({response} == "{labels[-1]}") ~ ..., or keep '
        "two with where. If one stands for a missing value, list it in data.missing.",
        f"{cause}, and a response may have only two.",
    )
