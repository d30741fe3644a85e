"""What the config does with a column, where that decides how it is read."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.formulas.functions import function_of
from reportgen.formulas.tree import COMPARISONS, Node
from reportgen.reading.binding import Binding
from reportgen.sources.source import Request, Source


def request_for(binding: Binding, table: Source) -> Request:
    declared = (name for name, setting in binding.settings.items() if setting.type == "number")
    return replace(binding.request(table), plain_numbers=frozenset(declared))


def is_in_factor(name: str, binding: Binding) -> bool:
    return any(name in formula.numbered_categories for formula in binding.formulas.values())


def is_grouping(name: str, binding: Binding) -> bool:
    return name in binding.groupings


def filter_nodes(binding: Binding) -> Iterator[Node]:
    return (node for root in binding.filters.values() for node in root.walk())


def is_only_matched(name: str, binding: Binding) -> bool:
    """Whether its values name things or meet constants, and are never computed with."""
    terms = [node.bare for node in binding.expressions_with.get(name, ())]
    is_term = any(node.kind == "name" and node.text == name for node in terms)
    if name in binding.numbers or (is_term and not is_grouping(name, binding)):
        return False
    roots = [*terms, *binding.filters.values(), *binding.derived.values()]
    parents = [
        node
        for root in roots
        if name in root.columns
        for node in root.walk()
        if any(arg.kind == "name" and arg.text == name for arg in node.args)
    ]
    only_orders = name == binding.roles.get("order_by") != binding.roles.get("id") and not parents
    return all(map(_only_matches, parents)) and not only_orders


def _only_matches(node: Node) -> bool:
    if function := function_of(node):
        return function.is_column_itself or (function.asks_if_missing and not function.fills)
    return node.is_operator(*COMPARISONS, "%in%") and len(node.columns) == 1


def must_count(name: str, binding: Binding) -> bool:
    ordering_only = name == binding.roles.get("order_by") and name not in binding.predictors
    return name in binding.numbers or ordering_only
