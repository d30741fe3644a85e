"""Values, formulas and filters as R code."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from reportgen.formulas.expressions import parse_filter, parse_value
from reportgen.formulas.formula import Formula
from reportgen.formulas.function import r_constant
from reportgen.formulas.functions import (
    function_of,
    levelled_column,
    series_function_of,
    value_kind,
)
from reportgen.formulas.tree import COMPARISONS, Node, column
from reportgen.reading.dates import read_date
from reportgen.reading.numbers import as_number, as_single
from reportgen.results.analysis import Analysis


class Code(str):
    """R code that this module built from a parsed tree. No other text is ever run."""


def literal(value: Any) -> str:
    """Users' text becomes a string of ASCII, whatever it holds."""
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        return r_constant(value)
    if isinstance(value, Mapping):
        entries = [f"{key} = {literal(item)}" for key, item in value.items() if item is not None]
        return "list(" + (",\n  " if sum(map(len, entries)) > 90 else ", ").join(entries) + ")"
    if isinstance(value, list):
        nested = any(isinstance(item, Mapping | list) for item in value)
        items = list(map(literal, value))
        return "list(\n" + ",\n".join(items) + ")" if nested else f"c({', '.join(items)})"
    return (
        "NA" if value is None else repr(value).upper() if isinstance(value, bool) else repr(value)
    )


@dataclass(frozen=True)
class WorkedOut:
    """A column that the script adds."""

    alias: str
    kind: str
    value: Code
    over_time: bool
    named_like: str | None  # the column whose settings it has, such as its reference level
    ordered_like: str | None


class Translator:
    """Columns go by the aliases v1, v2 and so on, so that their names stay text."""

    def __init__(self, analysis: Analysis) -> None:
        data = analysis.data
        self.types = dict(data.column_types)
        self.params = analysis.provenance.config.get("params", {})
        self.codes, self.singles = data.level_codes, data.single_precision
        self.aliases = {name: f"v{place}" for place, name in enumerate(self.types, 1)}
        self.worked_out: dict[Node, WorkedOut] = {}
        for name, text in analysis.provenance.config.get("derive", {}).items():
            added = self._add(column(name), parse_value(str(text)))
            self.aliases[name], self.types[name] = added.alias, added.kind

    def _add(self, key: Node, node: Node) -> WorkedOut:
        value, source = self._spelled_out(node), self._levelled(node)
        parts = [column(self.spelling(p.text)) if p.kind == "name" else p for p in node.walk()]
        inputs = [self.worked_out[part] for part in parts if part in self.worked_out]
        kind = "category" if value_kind(node) == "category" else "number"
        self.worked_out[key] = WorkedOut(
            f"w{len(self.worked_out) + 1}",
            self.types[source] if source else kind,
            Code(f"quote({value})"),
            bool(series_function_of(node)) or any(own.over_time for own in inputs),
            key.text if key.kind == "name" else source,
            source,
        )
        return self.worked_out[key]

    def as_column(self, call: Node) -> str:
        """Has a call worked out for all rows, and gives its alias."""
        return (self.worked_out.get(call) or self._add(call, call)).alias

    def _levelled(self, node: Node) -> str | None:
        return self.spelling(name) if (name := levelled_column(node)) else None

    def spelling(self, name: str) -> str:
        alike = (
            known for known in self.types if known.casefold().split() == name.casefold().split()
        )
        return name if name in self.types else next(alike, name)

    def alias(self, name: str | None) -> str | None:
        return self.aliases[self.spelling(name)] if name else None

    def _text(self, node: Node) -> str:
        if node.kind == "parameter":
            return str(self.params[node.text]).strip()
        return (node.text if node.kind == "text" else node.code).strip()

    def constant(self, node: Node, subject: str) -> str:
        text = self._text(node)
        if self.types[subject] == "category":
            codes = self.codes.get(subject, {})
            by_code = (label for label, code in codes.items() if code == as_number(text))
            return literal(text if text in codes else next(by_code, text))
        if subject in self.singles and (number := as_number(text)):
            return repr(as_single(number))
        if self.types[subject] == "date":
            return repr(read_date(text))
        return repr(as_number(text)) if node.kind == "text" else self.code(node)

    def _by_size(self, node: Node, subject: str) -> str:
        """An ordering of a category: by its codes, or its labels are long whole numbers."""
        constant = next(self._text(arg) for arg in node.args if not arg.columns)
        alias = self.aliases[subject]
        if subject in self.codes:
            codes = self.codes[subject]
            coded = f"{literal(list(codes.values()))}[match({alias}, {literal(list(codes))})]"
            sides = coded, repr(as_number(constant))
        else:
            sides = f"whole_sign({alias}, {literal(format(Decimal(constant), 'f'))})", "0"
        return f"({f' {node.text} '.join(sides if node.args[0].columns else sides[::-1])})"

    def stored(self, name: str, text: str | None, spelling: str) -> str | None:
        """A level of a column of 32-bit floats, as `spelling` formats its widened value."""
        number = as_number(text) if text and name in self.singles else None
        return format(as_single(number), spelling).removesuffix(".0") if number else text

    def code(self, node: Node) -> str:
        is_column = node.kind == "call" and (node in self.worked_out or series_function_of(node))
        return self.as_column(node) if is_column else self._spelled_out(node)

    def _spelled_out(self, node: Node) -> str:
        if node.kind == "name":
            return self.aliases[self.spelling(node.text)]
        if node.kind in ("number", "text", "parameter"):
            return literal(node.text if node.kind == "text" else float(self._text(node)))
        if node.is_operator(*COMPARISONS, "%in%"):
            subject = next(filter(None, map(self._levelled, node.args)), None)
            if subject and self.types[subject] == "category" and node.text[0] in "<>":
                return self._by_size(node, subject)
            left, *rest = (
                self.constant(a, subject) if subject and not a.columns else self.code(a)
                for a in node.args
            )
            return (
                f"among({left}, c({', '.join(rest)}))"
                if node.text == "%in%"
                else f"({left} {node.text} {rest[0]})"
            )
        if function := function_of(node):
            operands = map(self.code, function.operands_of(node))
            return function.to_r(node, [o + "_local" * function.takes_dates for o in operands])
        first = self.code(node.args[0])
        return (
            f"({node.text}{first})"
            if len(node.args) == 1
            else f"({f' {node.text} '.join(map(self.code, node.args))})"
        )

    def formula(self, formula: Formula) -> Code:
        terms = [":".join(map(self.code, term)) for term in formula.terms]
        terms += map(self.code, formula.offsets)
        return Code(
            f"quote({self.code(formula.response)} ~ "
            f"{' + '.join([str(int(formula.intercept)), *terms])})"
        )

    def condition(self, text: str | None) -> Code | None:
        return Code(f"quote({self.code(parse_filter(text))})") if text else None
