"""One analysis in one language: its columns, terms and amounts in the user's labels and units."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.words import Words, plain, safe
from reportgen.formulas.expressions import arithmetic
from reportgen.formulas.functions import own_column, shape_of
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import Node, column
from reportgen.results.analysis import Analysis
from reportgen.results.models import Coefficient, ModelResult, Part

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LEADING_UNITS = ("$", "€", "£", "¥")


def _factors(code: str) -> list[Node]:
    tokens = Tokens(code)
    found = [arithmetic(tokens)]
    while tokens.accept(":"):
        found.append(arithmetic(tokens))
    return found


class Voice:
    def __init__(self, analysis: Analysis, words: Words) -> None:
        self.analysis, self.model, self.t = analysis, analysis.model, words
        self.level = numbers.level(analysis.confidence)
        self._columns = {column.name: column for column in analysis.data.columns}

    @property
    def config(self) -> dict[str, Any]:
        return self.analysis.provenance.config

    def is_significant(self, p_value: float | None) -> bool:
        return p_value is not None and p_value < 1 - self.analysis.confidence

    def label(self, name: str) -> str:
        return self._columns[name].label if name in self._columns else name

    def labels(self, names: Iterable[str], most: int = 6, last: str = "and") -> Markup:
        return self.t.listed([self.label(name) for name in names], most, last=last)

    def titled(self, name: str) -> Markup:
        unit = self._columns[name].unit
        return (
            self.t("with_unit", label=self.label(name), unit=unit)
            if unit
            else safe(self.label(name))
        )

    def _factor(self, node: Node) -> str:
        node = column(name) if (name := own_column(node)) else node.bare
        # Labels go in last, so that what they contain is never taken for arithmetic.
        text = node.spelled(lambda name: f"\0{node.columns.index(name)}\0").replace(" * ", " × ")
        text = re.sub(r"\^([0-9]+)(?![.0-9])", lambda power: power[1].translate(_RAISED), text)
        return re.sub("\0([0-9]+)\0", lambda slot: self.label(node.columns[int(slot[1])]), text)

    def term(self, code: str) -> str:
        return " × ".join(map(self._factor, _factors(code)))

    def plain_column(self, code: str) -> str | None:
        """The column that an expression is, if it is no more than that."""
        first, *rest = _factors(code)
        return first.bare.text if first.bare.kind == "name" and not rest else None

    def is_bent(self, code: str) -> bool:
        """Whether a term is more than a straight effect of one column."""
        first, *rest = (factor.bare for factor in _factors(code))
        return bool(rest) or not (own_column(first) or shape_of(first) == "linear")

    def axis_title(self, code: str) -> str:
        name = self.plain_column(code)
        return plain(self.titled(name)) if name else self.term(code)

    def _part(self, part: Part) -> str:
        if part.degree is not None:
            inner = self._factor(_factors(part.code)[0].args[0])
            return plain(self.t("degree", label=inner, degree=part.degree))
        label = self.term(part.code)
        return (
            label if part.level is None else plain(self.t("level", label=label, level=part.level))
        )

    def coefficient(self, coefficient: Coefficient) -> str:
        return " × ".join(map(self._part, coefficient.parts)) or plain(self.t("intercept"))

    def response(self, model: ModelResult | None = None) -> str:
        """As it was fitted."""
        return self.term((model or self.model).response.code)

    def outcome(self) -> str:
        """On its original scale."""
        return self.term(self.model.response.original)

    def amount(self, text: str, code: str | None, difference: bool = False) -> Markup:
        """`text` with the unit of the expression `code`, where that is a plain column."""
        return self.in_units(text, self.plain_column(code) if code else None, difference)

    def in_units(self, text: str, name: str | None, difference: bool = False) -> Markup:
        column = self._columns.get(name or "")
        if column and column.type == "date" and difference:
            return self.t("days", value=text, count=1 if text == "1" else 2)
        if not (column and column.unit) or column.type != "number":
            return safe(text)
        if column.unit == "%":
            return self.t("points", value=text) if difference else safe(text + "%")
        if column.unit[0] in _LEADING_UNITS:
            sign, digits = ("-", text[1:]) if text.startswith("-") else ("", text)
            return safe(f"{sign}{column.unit[0]}{digits}{column.unit[1:]}")
        return safe(f"{text}\u00a0{column.unit}")

    def value(self, name: str, value: float | None) -> str:
        return numbers.date(value) if self._columns[name].type == "date" else numbers.short(value)

    def span(self, low: float | None, high: float | None) -> Markup:
        if low is None and high is None:
            return safe(numbers.UNDEFINED)
        digits = numbers.digits_apart(low, high)
        return self.t("span", low=numbers.number(low, digits), high=numbers.number(high, digits))

    def checks(self, names: Sequence[str]) -> Markup:
        return self.t.listed([self.t(f"checks.{name}.name").lower() for name in names])

    def with_status(self, status: str) -> list[str]:
        return [name for name, finding in self.model.checks.items() if finding.status == status]

    def errors(self, kind: str | None = None) -> Markup:
        errors = self.analysis.errors
        column = self.label(errors.cluster or "")
        return self.t(
            f"errors.{kind or errors.kind}", lag=errors.lag, column=column, count=errors.clusters
        )

    def date(self, moment: str) -> Markup:
        year, month, day = map(int, moment[:10].split("-"))
        return self.t(
            "report.date", year=str(year), month=self.t("report.months").split()[month - 1], day=day
        )

    def source(self) -> Markup:
        data = self.analysis.data
        if data.layout.format in ("frame", "sql"):
            return self.t(f"report.sources.{data.layout.format}")
        several = len(data.files) > 1
        return (
            self.t("report.sources.files", count=len(data.files))
            if several
            else safe(data.files[0].name)
        )


def badge(status: str, text: Markup) -> Markup:
    """A verdict as a word, which the style sheet gives a shape and a colour."""
    return Markup('<span class="verdict {}">{}</span>').format(status, text)


def sum_of(terms: list[tuple[float, str]], form: Callable[[float], str] = numbers.number) -> Markup:
    """'1.5 + 2 × a − 3 × b', from each weight and its label."""
    parts: list[str] = []
    for weight, label in terms:
        size = form(abs(weight))
        product = (
            label if size == "1" and label else f"{size}\u00a0×\u00a0{label}" if label else size
        )
        sign = ("−\u00a0" if weight < 0 else "+\u00a0") if parts else "-" * (weight < 0)
        parts.append(sign + product)
    return safe(" ".join(parts) or "0")
