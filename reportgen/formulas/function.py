"""What a formula function must say about itself. `functions/` has a module for each."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from reportgen.arrays import Array
from reportgen.errors import quoted
from reportgen.formulas.options import Option
from reportgen.formulas.steps import Step
from reportgen.formulas.tree import FormulaError, Node

Numbers = list[list[float]]  # what a call learned from the fitted rows, in a form that is stored
Learned = Mapping[str, Numbers]  # by the call's code
ValueKind = Literal["number", "condition", "category", "columns", "offset"]


class Unlearnable(ValueError):
    """The fitted rows don't allow this call. The message gives the cause and the fix."""


class Operand(Protocol):
    """A call's first operand over the fitted rows, wherever they are kept. It is not constant."""

    mean: float
    sd: float
    least: float
    greatest: float

    def triangle(self, basis: Callable[[Array], Array]) -> Array:
        """The R factor of the columns that `basis` makes of the values."""

    def quantiles(
        self, shares: Sequence[float], low: float = -math.inf, high: float = math.inf
    ) -> list[float]:
        """R's default ones, of the values from `low` to `high`."""


class TrialValues(NamedTuple):
    """Where to look for a setting that is estimated."""

    first: tuple[float, ...]
    least: float
    greatest: float
    resolution: float  # the estimate is rounded to a multiple of it


class Domain(NamedTuple):
    """Where a function is defined."""

    outside: str  # what the operand is elsewhere, such as "negative"
    inside: str | None  # as a comparison, such as ">= 0"


class Function:
    """A subclass needs only `name` and `evaluate`."""

    name: str
    other_names: tuple[str, ...] = ()  # what other tools call it, for a hint
    operands: tuple[ValueKind, ...] = ("number",)
    options: tuple[Option, ...] = ()
    result: ValueKind = "number"
    domain: Domain | None = None
    # How the result follows the operand, which decides the steps that effects are given in.
    shape: Literal["linear", "logarithmic", "rising"] | None = None
    estimates: str | None = None  # the option that is estimated if it is left out
    cycle_days: float | None = None  # for a part of a date that comes round again
    takes_categories = False
    takes_dates = False  # and only those
    keeps_levels = False  # the result of a category has that category's levels
    is_column_itself = False  # the result is its operand's own values, under the operand's label
    asks_if_missing = False  # and nothing else of its operand, which may be of any type
    fills = False  # as a term, it keeps the rows where its column is blank, and has them filled

    def check(self, call: Node) -> None:
        """Raise FormulaError for a misuse that the options' own readers can't see."""

    def result_of(self, call: Node) -> ValueKind:
        return self.result

    def inner_values(self, call: Node) -> tuple[Node, ...]:
        """The arguments that must each be one number or condition for a row."""
        return self.operands_of(call)

    def coded(self, call: Node) -> Node:
        """The call with any text among its operands turned into the numbers of its levels."""
        return call

    def level_label(self, call: Node, value: float, learned: Numbers) -> str:
        """For a category, what a value of the result is called."""
        raise NotImplementedError

    def trial_values(self, call: Node, operand: Operand) -> TrialValues:
        """For the option that it `estimates`."""
        raise NotImplementedError

    def corner(self, call: Node) -> float | None:
        """If the result is two straight pieces, the value of the operand at which they meet."""
        return None

    def cycle(self, call: Node) -> float | None:
        """If the result repeats, after how much of the operand."""
        return self.cycle_days

    def learns(self, call: Node) -> bool:
        return False

    def learn(self, call: Node, operand: Operand) -> Numbers:
        raise NotImplementedError

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        """Floats, NaN where an operand is missing. Several columns are a matrix."""
        raise NotImplementedError

    def column_suffixes(self, call: Node) -> tuple[str, ...]:
        """For a result of several columns, what R adds to the name of each."""
        return ("",)

    def degree(self, call: Node) -> int:
        """The highest power of the operand that the result spans, if it is a polynomial."""
        return 0

    def exponent(self, call: Node, column: int) -> int | None:
        """If this column of the result is a plain power of the operand."""
        return None

    def steps(self, call: Node, learned: Numbers) -> list[Step] | None:
        """The call as invertible operations, so that a response can be transformed back."""
        return None

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        """By default, R's function of the same name, with the options that were given."""
        given = [
            f"{name} = {r_constant(value)}"
            for name, value in self.settings(call).items()
            if value is not None
        ]
        return f"{self.name}({', '.join([*operands, *given])})"

    def operands_of(self, call: Node) -> tuple[Node, ...]:
        return call.args[: len(self.operands)]

    def settings(self, call: Node) -> dict[str, Any]:
        """Each option's value, given by name, by place, or by default."""
        known, given = {option.name: option for option in self.options}, dict[str, Node]()
        unnamed = (option.name for option in self.options if option.by_place)
        for arg in call.args[len(self.operands_of(call)) :]:
            name = arg.text if arg.kind == "option" else next(unnamed, "")
            if name not in known or name in given or arg.columns:
                raise FormulaError(
                    f"{self.name}() doesn't take the argument {quoted(arg)}. Remove it."
                )
            given[name] = arg.args[0] if arg.kind == "option" else arg
        return {name: _read(option, given.get(name)) for name, option in known.items()}


def _read(option: Option, node: Node | None) -> Any:
    try:
        if node is None and option.required:
            raise ValueError
        return option.default if node is None else option.read(node)
    except ValueError:
        raise FormulaError(option.problem) from None


def r_constant(value: Any) -> str:
    """A number, a flag, text or several. Text becomes a string of ASCII, whatever it holds."""
    if isinstance(value, str):
        return '"' + re.sub(r"[^ -!#-\[\]-~]", lambda c: f"\\U{{{ord(c[0]) or 32:x}}}", value) + '"'
    if isinstance(value, list | tuple):
        return f"c({', '.join(map(r_constant, value))})"
    return repr(value).upper() if isinstance(value, bool) else repr(value).replace("inf", "Inf")
