"""One analysis in one language: its columns, terms and amounts in the user's labels and units."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, groupby
from typing import Any

from reportgen.document import numbers
from reportgen.document.appearance import Appearance
from reportgen.document.locale import Locale
from reportgen.document.text import (
    Text,
    isolated,
    lowered,
    plain,
    text_of,
)
from reportgen.document.units import Unit
from reportgen.formulas.labels import Labeller, plain_column
from reportgen.results.analysis import Analysis
from reportgen.results.models import Coefficient, Errors, ModelResult, Part, Response

AFFIRMATIVE = ("1", "yes", "y", "true", "t", "是", "有")
_LONGEST_UNIT = 40  # it follows every number
_LINE = 100  # letters
_LONGEST_LABEL = 160  # a page can't hold a table with much longer ones


def _shortened(label: str, most: int = _LONGEST_LABEL) -> str:
    """In the middle, since long names often differ only at their ends."""
    half = most // 2
    return label if len(label) <= most else f"{label[:half]}…{label[-half:]}"


class Wording:
    """`t` gives the locale's sentences."""

    def __init__(self, analysis: Analysis, appearance: Appearance) -> None:
        assert analysis.conclusions is not None
        self.analysis, self.model, self.conclusions = analysis, analysis.model, analysis.conclusions
        self._locale, self.options = appearance.locale(), appearance.options
        self._appearance = appearance
        self.t = self.sentences_for(self.model)
        self.confidence = numbers.level(analysis.confidence)
        self.predictors = {found.column: found for found in analysis.answers.predictors}
        self._columns = {column.name: column for column in analysis.data.columns}
        self._units = {
            c.name: _shortened(c.unit, _LONGEST_UNIT) for c in analysis.data.columns if c.unit
        }
        dates = [c.name for c in analysis.data.columns if c.type == "date"]
        self._only_date = dates[0] if len(dates) == 1 else None
        self._labeller = Labeller(
            self.label,
            lambda key, slots: str(self.t.optional(key, **slots)) or None,
            self._date,
            self._only_date,
        )

    def of(self, analysis: Analysis) -> "Wording":
        """Another analysis, in the same language and style."""
        return Wording(analysis, self._appearance)

    def sentences_for(self, model: ModelResult) -> Locale:
        """In the terms of its family."""
        if not model.has_link:
            return self._locale
        prefixes = [f"by_family.{name}." for name in ("linked", model.family)]
        return self._locale.specialised(prefixes, dict(model.fit))

    def _date(self, name: str, days: float) -> str | None:
        is_date = name in self._columns and self._columns[name].type == "date"
        return numbers.date(days) if is_date else None

    def is_only_date(self, name: str) -> bool:
        return name == self._only_date

    def settings_of(self, check: str) -> dict[str, Any]:
        return dict(self.analysis.provenance.config["checks"].get(check, {}))

    def label(self, name: str) -> str:
        label = self._columns[name].label if name in self._columns else name
        return isolated(_shortened(label))

    def labels(self, names: Iterable[str], most: int = 6, last: str = "and") -> Text:
        return self.t.listed([self.label(name) for name in names], most, last=last)

    def briefly(self, items: Sequence[object], most: int) -> Text:
        """A list that takes about a line, however long its names are."""
        lengths = accumulate(len(str(item)) for item in items[: most + (len(items) == most + 1)])
        return self.t.listed(items, max(sum(total <= _LINE for total in lengths), 1))

    def label_with_unit(self, name: str) -> Text:
        unit = self._units.get(name)
        return (
            self.t("with_unit", label=self.label(name), unit=unit)
            if unit
            else text_of(self.label(name))
        )

    def term(self, code: str) -> str:
        return self._labeller.term(code)

    def column_or_term(self, name: str) -> str:
        return self.label(name) if name in self._columns else self.term(name)

    def axis_title(self, code: str) -> str:
        name = plain_column(code)
        return plain(self.label_with_unit(name)) if name else self.term(code)

    def _part(self, part: Part) -> str:
        if part.degree is not None:
            return self._labeller.part(part.code, part.degree)
        label = self.term(part.code)
        if part.level is None:
            return label
        return plain(self.t("level", label=label, level=self.level(part.code, part.level)))

    def level(self, code: str, level: str) -> str:
        """Of a factor or a column. Months and weekdays are named in the report's language."""
        name = code if code in self._columns else plain_column(code)
        made_by = self.analysis.data.derived.get(name) if name else code
        return self._labeller.level(made_by, level) if made_by else level

    def coefficient(self, coefficient: Coefficient) -> str:
        return " × ".join(map(self._part, coefficient.parts)) or plain(self.t("intercept"))

    def coefficients(self, model: ModelResult) -> list[Coefficient]:
        """In the model's order, but with weekdays and months in the calendar's."""
        orders = self.analysis.data.calendar_orders

        def place(part: Part) -> int:
            order = orders.get(plain_column(part.code) or "", [])
            return order.index(part.level) if part.level in order else 0

        terms = groupby(model.coefficients, lambda c: [part.code for part in c.parts])
        return [c for _, own in terms for c in sorted(own, key=lambda c: [*map(place, c.parts)])]

    def response(self, model: ModelResult | None = None) -> str:
        """As it was fitted."""
        return self.term((model or self.model).response.code)

    def event(self, key: str, response: Response) -> Text:
        """A sentence about the event, in the form that suits its name."""
        name, event = self.term(response.original), response.event or ""
        is_yes = event.casefold() in AFFIRMATIVE
        form = (
            "_that" if not plain_column(response.original) and event == "TRUE" else "_of" * is_yes
        )
        return self.t(key + form, response=name, event=event)

    def explained(self) -> str:
        """What R² is of."""
        text = self.response()
        for offset in [] if self.model.has_link else self.model.offsets:
            text = plain(self.t("less_offset", response=text, offset=self.term(offset)))
        return text

    def outcome(self) -> str:
        """On its original scale."""
        return self.term(self.model.response.original)

    def amount(self, text: str, code: str | None, difference: bool = False) -> Text:
        """`text` with the unit of the expression `code`, where that is a plain column."""
        return self.in_units(text, plain_column(code) if code else None, difference)

    def in_units(self, text: str, name: str | None, difference: bool = False) -> Text:
        column = self._columns.get(name or "")
        if column and column.type == "date" and difference:
            return self.t("days", value=text, count=1 if text == "1" else 2)
        return text_of(self._unit(name, difference).full(text))

    def unit_of(self, code: str, difference: bool = False, largest: float = 1) -> Unit:
        """For values up to `largest` of the expression `code`. Only a plain column has one."""
        return self._unit(plain_column(code), difference, largest)

    def _unit(self, name: str | None, difference: bool, largest: float = 1) -> Unit:
        column, unit = self._columns.get(name or ""), self._units.get(name or "")
        if not (column and unit) or column.type != "number":
            return Unit()
        return self.points if unit == "%" and difference else Unit.of(isolated(unit), largest)

    @property
    def points(self) -> Unit:
        return Unit(words=plain(self.t("points", value="")))

    def value(self, name: str, value: float | None) -> str:
        column = self._columns[name]
        if column.type == "date":
            return numbers.date(value)
        return numbers.short(value, may_be_year=numbers.are_years(column.min, column.max))

    def span(self, low: float | None, high: float | None) -> Text:
        if low is None and high is None:
            return text_of(numbers.UNDEFINED)
        digits = numbers.digits_apart(low, high)
        return self.t("span", low=numbers.number(low, digits), high=numbers.number(high, digits))

    def checks(self, names: Sequence[str]) -> Text:
        return self.t.listed([lowered(self.t(f"checks.{name}.name")) for name in names])

    def errors_of(self, model: ModelResult) -> Errors:
        return model.errors or self.analysis.errors

    def errors(self, kind: str | None = None, model: ModelResult | None = None) -> Text:
        errors = self.errors_of(model or self.model)
        kind = kind or errors.kind
        return self.t(
            f"errors.{kind}" + "_two" * (kind == errors.kind and bool(errors.second_cluster)),
            lag=errors.lag,
            column=self.label(errors.cluster or ""),
            second=self.label(errors.second_cluster or ""),
            count=errors.clusters,
        )

    def date(self, moment: str, form: str = "date") -> Text:
        year, month, day = map(int, moment[:10].split("-"))
        return self.t(
            f"report.{form}",
            year=str(year),
            month=str(self.t("report.months")).split()[month - 1],
            day=day,
            quarter=(month + 2) // 3,
        )

    def source(self) -> Text:
        data = self.analysis.data
        if data.layout.format in ("frame", "sql"):
            return self.t(f"report.sources.{data.layout.format}")
        several = len(data.files) > 1
        return (
            self.t("report.sources.files", count=len(data.files))
            if several
            else text_of(data.files[0].name)
        )


def sum_of(terms: list[tuple[float, str]], form: Callable[[float], str] = numbers.number) -> Text:
    """'1.5 + 2 × a − 3 × b', from each weight and its label."""
    parts: list[str] = []
    for weight, label in terms:
        size = "1" if weight == 1 and label else form(abs(weight))
        product = (
            label if size == "1" and label else f"{size}\u00a0×\u00a0{label}" if label else size
        )
        sign = ("−\u00a0" if weight < 0 else "+\u00a0") if parts else "-" * (weight < 0)
        parts.append(sign + product)
    return text_of(" ".join(parts) or "0")
