"""The expression tree, and its spelling in R's style."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from reportgen import limits

Kind = Literal[
    "name", "number", "flag", "text", "list", "parameter", "call", "option", "operator", "group"
]
AS_IS = "I"  # written as a call, but like parentheses it is part of the notation
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_PLAIN_NAME = re.compile(r"(?:[^\W\d]|\.(?=[^\W\d]))[\w.]*")


class FormulaError(ValueError):
    """A formula or filter is malformed. The caller adds where it was written."""


@dataclass(frozen=True)
class Node:
    kind: Kind
    text: str
    args: tuple["Node", ...] = ()
    depth: int = field(default=1, init=False, compare=False, repr=False)
    _hash: int = field(default=0, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        depth = 1 + max((arg.depth for arg in self.args), default=0)
        if depth > limits.EXPRESSION_NESTING:
            raise too_deep()
        object.__setattr__(self, "depth", depth)
        object.__setattr__(self, "_hash", hash((self.kind, self.text, self.args)))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Node"], tuple[Kind, str, tuple["Node", ...]]]:
        """Another process hashes text in another way."""
        return Node, (self.kind, self.text, self.args)

    def walk(self) -> Iterator["Node"]:
        """Every node, innermost first."""
        for arg in self.args:
            yield from arg.walk()
        yield self

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(node.text for node in self.walk() if node.kind == "name"))

    def is_operator(self, *operators: str) -> bool:
        return self.kind == "operator" and self.text in operators

    @property
    def bare(self) -> "Node":
        """This node without the parentheses and I() around it."""
        is_wrapper = self.kind == "group" or (self.kind, self.text) == ("call", AS_IS)
        return self.args[0].bare if is_wrapper else self

    def replaced(self, swap: Callable[["Node"], "Node"]) -> "Node":
        return swap(Node(self.kind, self.text, tuple(arg.replaced(swap) for arg in self.args)))

    def spelled(self, name: Callable[[str], str]) -> str:
        """The expression as R prints it, with each column written by `name`."""
        args = [arg.spelled(name) for arg in self.args]
        match self.kind:
            case "name":
                return name(self.text)
            case "text":
                return f"'{self.text}'" if '"' in self.text else f'"{self.text}"'
            case "parameter":
                return f":{self.text}"
            case "call":
                return f"{self.text}({', '.join(args)})"
            case "list":
                return f"c({', '.join(args)})"
            case "option":
                return f"{self.text} = {args[0]}"
            case "group":
                return f"({args[0]})"
            case "operator" if self.text == "%in%":
                return f"{args[0]} %in% c({', '.join(args[1:])})"
            case "operator" if len(args) == 1:
                return self.text + args[0]
            case "operator":
                return (self.text if self.text in "^/" else f" {self.text} ").join(args)
        return self.text

    @cached_property
    def code(self) -> str:
        return self.spelled(quote_name)

    def __str__(self) -> str:
        return self.code


def too_deep() -> FormulaError:
    return FormulaError(f"it is nested more than {limits.EXPRESSION_NESTING} deep. Simplify it.")


def quote_name(name: str) -> str:
    if _PLAIN_NAME.fullmatch(name):
        return name
    return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"


def column(name: str) -> Node:
    return Node("name", name)


def call(function: str, *args: Node) -> Node:
    return Node("call", function, args)


def power(base: Node, exponent: float) -> Node:
    return call(AS_IS, Node("operator", "^", (base, Node("number", f"{exponent:g}"))))


def constant_node(value: float) -> Node:
    """As the parser would read it back."""
    digits = Node("number", f"{abs(value):.15g}")
    return Node("operator", "-", (digits,)) if value < 0 else digits
