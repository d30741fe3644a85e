"""A scenario's changes, made to rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from reportgen.blocks.block import Block
from reportgen.errors import did_you_mean, quoted
from reportgen.formulas.expressions import parse_value
from reportgen.formulas.functions import value_kind
from reportgen.formulas.tree import FormulaError, Node
from reportgen.formulas.variables import series_calls
from reportgen.reading.binding import Binding
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.all_rows import Preparation
from reportgen.rows.derivation import Derived
from reportgen.rows.resolution import resolved

_WAS = "\0was "


@dataclass(frozen=True)
class WhatIf:
    changes: tuple[Derived, ...]
    then: tuple[Derived, ...]  # the derived columns that follow

    @property
    def names(self) -> list[str]:
        return [change.name for change in self.changes]

    def __call__(self, block: Block) -> Block:
        """Each change is of the rows as they were, which `as_they_were` gives back."""
        new = {
            change.name: change(block)[change.name]
            for change in self.changes
            if change.name in block
        }
        block = block.having({_WAS + name: values for name, values in block.columns.items()} | new)
        for step in self.then:
            block = step(block)
        return block


def as_they_were(block: Block) -> Block:
    was = {name.removeprefix(_WAS): v for name, v in block.columns.items() if name.startswith(_WAS)}
    return replace(block, columns=was)


def _value(name: str, text: str, node: Node | None, vocabulary: Vocabulary) -> Node:
    if (constant := vocabulary.value(name, text)) is not None and not text.rstrip().endswith("%"):
        return Node("number", repr(float(constant)))
    if name in vocabulary.labels:
        hint = did_you_mean(text, vocabulary.labels[name])
        raise FormulaError(f"{name} has no level {quoted(text)}.{hint}")
    if node is None:
        unknown = [n for n in parse_value(text).columns if n not in vocabulary.kinds]
        raise FormulaError(f"there is no column {quoted(unknown[0])}.")
    if series_calls([node]) or value_kind(node) == "category":
        raise FormulaError(f"{node} can't be used in a scenario. Make it a column with derive.")
    return resolved(node, vocabulary)


def _refuse_ambiguous(name: str, text: str) -> None:
    if text.strip().startswith("+") or text.rstrip().endswith("%"):
        raise FormulaError(
            f"{quoted(text)} could be a value or a change. Write the value as a plain number, "
            f"or the change as an expression, such as {name} * 1.05 or {name} + 5."
        )


def _refuse_unchangeable(name: str, binding: Binding) -> None:
    used = [*binding.predictors, *binding.expressions_with]
    if name in binding.responses:
        why = "it is the response. Change a predictor."
    elif name == binding.roles.get("order_by"):
        why = "it puts the rows in order. Give rows with other times in predict."
    elif name in (*binding.absorbed, *binding.sources(binding.absorbed)):
        why = "it is absorbed, so its effect has no interval. Write it before the |."
    elif name not in (*used, *binding.sources(used), *binding.derived):
        why = "no model has it as a predictor. Add it to one."
    else:
        return
    raise FormulaError(f"a scenario can't change {name}, because {why}")


def what_ifs(binding: Binding, preparation: Preparation) -> Mapping[str, WhatIf]:
    vocabulary, found = preparation.vocabulary, {}
    for scenario, own in binding.scenarios.items():
        changes = []
        for name, (text, node) in own.items():
            try:
                _refuse_unchangeable(name, binding)
                if name not in vocabulary.labels:
                    _refuse_ambiguous(name, text)
                changes.append(
                    Derived(name, _value(name, text, node, vocabulary), name in vocabulary.labels)
                )
            except FormulaError as error:
                binding.config_file.complain(("scenarios", scenario, name), str(error))
        later = preparation.over_time
        then = tuple(
            step for step in preparation.derived if step.name not in own and step not in later
        )
        found[scenario] = WhatIf(tuple(changes), then)
    binding.config_file.raise_problems()
    return found
