"""A formula's terms as a reader sees them, in the columns' labels and the locale's phrases."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from reportgen.formulas.expressions import arithmetic
from reportgen.formulas.functions import BY_NAME, function_of
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import Node, column

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@lru_cache(maxsize=4096)
def factors_of(code: str) -> tuple[Node, ...]:
    tokens = Tokens(code)
    found = [arithmetic(tokens)]
    while tokens.accept(":"):
        found.append(arithmetic(tokens))
    return tuple(found)


def plain_column(code: str) -> str | None:
    """The column that a term is, if it is no more than that."""
    first, *rest = factors_of(code)
    return first.bare.text if first.bare.kind == "name" and not rest else None


@dataclass(frozen=True)
class Labeller:
    """A call reads as it is written, unless the locale has `functions.NAME.label` for it. That
    phrase gets the first operand as `label`, and each option by its name. One of a call's several
    columns is `functions.NAME.column`, or else `degree`, which also get its number as `degree`.
    A level that a call names itself is `functions.NAME.levels.LEVEL`. A call on the only column
    of dates needn't name it, and is `functions.NAME.alone`."""

    column: Callable[[str], str]
    phrase: Callable[
        [str, Mapping[str, object]], str | None
    ]  # None for a key that the locale lacks
    date: Callable[[str, float], str | None]  # a value of a column, if that has dates
    only_date: str | None = None  # the column of dates, if there is just one

    def term(self, code: str) -> str:
        return " × ".join(map(self._expression, factors_of(code)))

    def part(self, code: str, degree: int) -> str:
        call = factors_of(code)[0].bare
        suffixes = BY_NAME[call.text].column_suffixes(call)
        slots = {**self._slots(call), "degree": str(degree), "suffix": suffixes[degree - 1]}
        own = self.phrase(f"functions.{call.text}.column", slots)
        return own or self.phrase("degree", slots) or self.term(code)

    def level(self, code: str, level: str) -> str:
        call = factors_of(code)[0].bare
        while (function := function_of(call)) and function.keeps_levels:
            call = call.args[0].bare
        return (function and self.phrase(f"functions.{call.text}.levels.{level}", {})) or level

    def _slots(self, call: Node) -> dict[str, object]:
        """A phrase with a plural is counted by the first option."""
        function = function_of(call)
        settings = function.settings(call) if function else {}
        numbers = {k: f"{v:.10g}" for k, v in settings.items() if isinstance(v, int | float)}
        if function and function.estimates in numbers and (corner := function.corner(call)):
            dated = self.date(plain_column(call.args[0].code) or "", corner)
            numbers |= {str(function.estimates): dated} if dated else {}
        count = next(iter(settings.values()), None)
        return {**numbers, "count": count, "label": self._expression(call.args[0])}

    def _phrased(self, node: Node) -> str | None:
        if node.kind == "name":
            return self.column(node.text)
        if (function := function_of(node)) is None:
            return None
        if function.is_column_itself:
            return self._expression(node.args[0])
        is_alone = self.only_date and node.args and node.args[0].bare == column(self.only_date)
        if is_alone and (alone := self.phrase(f"functions.{node.text}.alone", {})):
            return alone
        return self.phrase(f"functions.{node.text}.label", self._slots(node))

    def _expression(self, whole: Node) -> str:
        # Labels go in last, so that what they contain is never taken for arithmetic.
        labels: list[str] = []

        def with_slots(node: Node) -> Node:
            if (label := self._phrased(node)) is None:
                return Node(node.kind, node.text, tuple(map(with_slots, node.args)))
            labels.append(label)
            return column(f"\0{len(labels) - 1}\0")

        text = with_slots(whole.bare).spelled(str).replace(" * ", " × ")
        text = re.sub(r"\^([0-9]+)(?![.0-9])", lambda power: power[1].translate(_RAISED), text)
        return re.sub("\0([0-9]+)\0", lambda slot: labels[int(slot[1])], text)
