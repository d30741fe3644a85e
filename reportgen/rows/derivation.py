"""Columns that the config adds or completes: `derive` and `fill`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.errors import quoted
from reportgen.formulas.evaluation import evaluate, stored_as
from reportgen.formulas.functions import function_of, levelled_column, value_kind
from reportgen.formulas.tree import FormulaError, Node, call, column
from reportgen.formulas.variables import variables
from reportgen.reading.binding import Binding
from reportgen.reading.vocabulary import BLANK, Vocabulary
from reportgen.rows.resolution import resolved

MEDIAN = "median"
_MOST_LABELS = 10_000  # enough for any year


def was_filled(name: str) -> str:
    """The name of the column that marks the cells which were blank."""
    return stored_as(call("blank", column(name)))


def computed(node: Node, block: Block) -> Array:
    """NaN where a value that it needs is missing, and infinite where it is undefined, so that
    the log of a negative number stops the run and doesn't pass for a blank."""
    values = np.broadcast_to(evaluate(node, block), len(block)).astype(float)
    if (undefined := np.isnan(values)).any() and value_kind(node) != "category":
        for part in variables(node):
            undefined &= ~np.isnan(evaluate(part, block))
        values[undefined] = np.inf
    return values


@dataclass(frozen=True)
class Derived:
    name: str
    node: Node  # ready to evaluate
    is_category: bool

    def __call__(self, block: Block) -> Block:
        if not all(name in block for name in self.node.columns):
            return block
        values = computed(self.node, block)
        if self.is_category:
            values = np.where(np.isfinite(values), values, BLANK).astype(np.int32)
        return block.having({self.name: values})


@dataclass(frozen=True)
class Fills:
    values: Mapping[str, float]

    def __call__(self, block: Block) -> Block:
        changed = {}
        for name in filter(block.__contains__, self.values):
            blank, cells = block.missing(name), block[name]
            changed[name] = np.where(blank, self.values[name], cells).astype(cells.dtype)
            changed[was_filled(name)] = blank.astype(np.float32)
        return block.having(changed)


def filled_by_median(binding: Binding) -> list[str]:
    return [n for n in binding.typed if (binding.setting(n).fill or "").lower() == MEDIAN]


def with_fill_levels(binding: Binding, vocabulary: Vocabulary) -> Vocabulary:
    """A blank may stand for a level that no cell has."""
    labels = dict(vocabulary.labels)
    for name, known in vocabulary.labels.items():
        if (text := binding.setting(name).fill) and vocabulary.value(name, text) is None:
            keeps_order = name in vocabulary.ordered or name in vocabulary.numbers
            labels[name] = (list if keeps_order else sorted)([*known, text.strip()])
    return replace(vocabulary, labels=labels)


def moved_codes(read: Vocabulary, filled: Vocabulary) -> dict[str, Array]:
    """From the codes as read to those beside a fill's new level. The last entry serves a blank."""
    return {
        name: np.append(np.flatnonzero(np.isin(filled.labels[name], known)), BLANK).astype(np.int32)
        for name, known in read.labels.items()
        if len(filled.labels[name]) > len(known)
    }


def stated_fills(binding: Binding, vocabulary: Vocabulary) -> dict[str, float]:
    values, by_median = {}, filled_by_median(binding)
    for name in binding.typed:
        text, kind = binding.setting(name).fill, vocabulary.kinds[name]
        if text is None or (name in by_median and kind != "category"):
            continue
        value = None if name in by_median else vocabulary.value(name, text)
        if value is None:
            wanted = "a level" if kind == "category" else f"a {kind}, or {MEDIAN}"
            problem = f"{name} is a {kind}, so {quoted(text)} can't fill it. Give {wanted}."
            binding.config_file.complain(("columns", name, "fill"), problem)
        else:
            values[name] = value
    binding.config_file.raise_problems()
    return values


def _labels_of(call: Node) -> Iterator[str]:
    function = function_of(call)
    assert function is not None
    with suppress(IndexError):
        for value in range(_MOST_LABELS):
            yield function.level_label(call, value, [])


def derivations(binding: Binding, vocabulary: Vocabulary) -> tuple[list[Derived], Vocabulary]:
    """In the config's order, with the vocabulary that has their types and levels."""
    steps = []
    for name, node in binding.derived.items():
        kinds, labels = dict(vocabulary.kinds), dict(vocabulary.labels)
        source = levelled_column(node)
        kinds[name] = kinds[source] if source else "number"
        if source in labels:
            labels[name] = labels[source]
        elif value_kind(node) == "category" and not source:
            kinds[name], labels[name] = "category", list(_labels_of(node.bare))
        try:
            steps.append(Derived(name, resolved(node, vocabulary), name in labels))
        except FormulaError as error:
            binding.config_file.complain(("derive", name), str(error))
        vocabulary = replace(vocabulary, kinds=kinds, labels=labels)
    binding.config_file.raise_problems()
    return steps, vocabulary
