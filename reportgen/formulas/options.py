"""A function's settings: the constants that follow its operands."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from reportgen.formulas.tree import Node


@dataclass(frozen=True)
class Option:
    """`read` raises ValueError for a value that won't do, and the user is then told `problem`."""

    name: str
    read: Callable[[Node], Any]
    problem: str
    default: Any = None
    required: bool = False
    by_place: bool = True  # it may be given without its name


def number(node: Node) -> float:
    if node.is_operator("-", "+") and len(node.args) == 1:
        return float(node.text + "1") * number(node.args[0])
    if node.kind != "number":
        raise ValueError
    return float(node.text)


def numbers(node: Node) -> list[float]:
    return list(map(number, node.args if node.kind == "list" else [node]))


def texts(node: Node) -> list[str]:
    if node.kind != "list" or any(item.kind != "text" for item in node.args):
        raise ValueError
    return [item.text for item in node.args]


def between(low: float = -math.inf, high: float = math.inf) -> Callable[[Node], float]:
    """A number strictly between the two."""

    def read(node: Node) -> float:
        if not low < (value := number(node)) < high:
            raise ValueError
        return value

    return read


def whole_number(least: int, most: int) -> Callable[[Node], int]:
    def read(node: Node) -> int:
        if not (least <= (value := number(node)) <= most and value.is_integer()):
            raise ValueError
        return int(value)

    return read


def flag(node: Node) -> bool:
    if node.kind != "flag":
        raise ValueError
    return node.text.upper().startswith("T")
