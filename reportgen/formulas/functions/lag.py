"""lag() and diff(): a value some periods ago, and the change since then."""

from collections.abc import Sequence
from typing import Any

from reportgen import limits
from reportgen.arrays import Array
from reportgen.formulas.options import Option, whole_number
from reportgen.formulas.series import Series, SeriesFunction
from reportgen.formulas.tree import Node


class _LookingBack(SeriesFunction):
    def __init__(self, name: str, option: str) -> None:
        self.name = name
        problem = (
            f"{name}() goes back a whole number of periods from 1 to {limits.LAG:,}, "
            f"such as {name}(x, 12)."
        )
        self.options = (Option(option, whole_number(1, limits.LAG), problem, 1),)

    def periods(self, call: Node) -> int:
        return int(self.settings(call)[self.options[0].name])

    def memory(self, call: Node, series: Series) -> Series:
        return series.last(self.periods(call))


class Lag(_LookingBack):
    other_names = ("shift", "L")
    needs_present = False
    takes_categories = keeps_levels = True

    def over_time(self, call: Node, series: Series) -> Array:
        return series.back(self.periods(call))

    def after_change(self, call: Node, before: Any, now: Any) -> Any:
        return before

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return f"earlier({operands[0]}, {self.periods(call)})"


class Difference(_LookingBack):
    def over_time(self, call: Node, series: Series) -> Array:
        change: Array = series.values - series.back(self.periods(call))
        return change

    def after_change(self, call: Node, before: Any, now: Any) -> Any:
        return now - before

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return f"{operands[0]} - earlier({operands[0]}, {self.periods(call)})"


FUNCTIONS = (Lag("lag", "n"), Difference("diff", "lag"))
