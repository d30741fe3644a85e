"""A config bound to a table's header: which columns it means, and what for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from reportgen.errors import DataError, did_you_mean, listing, nearest, quoted
from reportgen.formulas.expressions import parse_filter
from reportgen.formulas.formula import Formula, parse_formula
from reportgen.formulas.functions import is_condition, own_column
from reportgen.formulas.tree import FormulaError, Node, column, quote_name
from reportgen.settings.columns import Column
from reportgen.settings.config_file import ConfigFile, Key
from reportgen.settings.params import bound
from reportgen.sources.grid import folded, tidy
from reportgen.sources.source import Request, Source

if TYPE_CHECKING:
    from reportgen.config.schema import Config

ROW_NAMES = ("id", "name", "label")  # what rows to predict may be called by
_NO_SETTINGS = Column.model_construct()


@dataclass(frozen=True)
class Binding:
    """Every column goes by the config's first spelling of it."""

    config: "Config"
    config_file: ConfigFile
    formulas: dict[str, Formula]
    roles: dict[str, str]  # id, order_by, panel, weights, cluster and by, to their columns
    filters: dict[Key, Node]
    settings: dict[str, Column]
    places: dict[str, int]  # in the header

    def setting(self, name: str) -> Column:
        return self.settings.get(name, _NO_SETTINGS)

    def label(self, name: str) -> str:
        return self.setting(name).label or name

    @cached_property
    def responses(self) -> tuple[str, ...]:
        return _unique([n for formula in self.formulas.values() for n in formula.response.columns])

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        return _unique([name for formula in self.formulas.values() for name in formula.predictors])

    @cached_property
    def needed(self) -> tuple[str, ...]:
        """The columns that a row must have to be fitted."""
        structural = [name for role, name in self.roles.items() if role not in ("id", "by")]
        return _unique([*self.responses, *self.predictors, *structural])

    @cached_property
    def typed(self) -> tuple[str, ...]:
        filtered = [name for node in self.filters.values() for name in node.columns]
        contracted = [name for name, s in self.settings.items() if s.min or s.max or s.levels]
        return _unique(
            [*self.needed, *filtered, *contracted, *filter(None, [self.roles.get("by")])]
        )

    @cached_property
    def numbers(self) -> frozenset[str]:
        """The columns whose use makes sense only if they are numbers."""
        factors = [factor for formula in self.formulas.values() for factor in formula.factors]
        computed = [
            name
            for factor in factors
            if not (own_column(factor) or _compares(factor))
            for name in factor.columns
        ]
        return frozenset([*self.responses, *computed, *filter(None, [self.roles.get("weights")])])

    def request(self, table: Source) -> Request:
        names = _unique([*self.typed, *filter(None, [self.roles.get("id")])])
        return Request(locate(names, table), self.numbers)


def _compares(factor: Node) -> bool:
    return any(map(is_condition, factor.walk()))


def _unique(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _roles(config: "Config") -> dict[Key, str]:
    roles: dict[Key, str | None] = {
        ("id",): config.id,
        ("order_by",): config.order_by,
        ("panel",): config.panel,
        ("weights",): config.weights,
        ("errors", "cluster"): config.cluster,
        ("by",): config.by,
    }
    return {key: name for key, name in roles.items() if name}


def _filters(config: "Config") -> dict[Key, Node]:
    return {key: bound(parse_filter(text), config) for key, text in config.filters.items()}


def mentions(config: "Config") -> list[tuple[Key, str]]:
    """Each column that the config names, with the key that names it."""

    def found() -> Iterator[tuple[Key, str]]:
        for model, text in config.models.items():
            formula = parse_formula(text)
            yield from ((("models", model), name) for name in formula.columns + formula.removed)
        yield from _roles(config).items()
        for key, node in _filters(config).items():
            yield from ((key, name) for name in node.columns)
        yield from ((("columns", name), name) for name in config.columns)

    return list(found())


def unnamed(place: int) -> str:
    """What a config calls a column with no header."""
    return f"column {place + 1}"


class HeaderIndex:
    """Finds a name in a header: as it is spelled, or else in any case and padding."""

    def __init__(self, header: Sequence[str]) -> None:
        self._exact: dict[str, list[int]] = {}
        self._folded: dict[str, list[int]] = {}
        for place, name in enumerate(header):
            self._exact.setdefault(tidy(name), []).append(place)
            self._folded.setdefault(folded(name), []).append(place)
        for place, name in enumerate(header):
            if not name:
                self._folded.setdefault(unnamed(place), [place])

    def places(self, name: str) -> list[int]:
        return self._exact.get(tidy(name)) or self._folded.get(folded(name), [])


def locate(names: Sequence[str], table: Source) -> dict[str, int]:
    index, places = HeaderIndex(table.header), {}
    for name in names:
        found = index.places(name)
        if not found:
            raise DataError(
                f"{table.name} has no column {quoted(name)}.{_hint(name, table.header)}",
                f"{table.name} has no column {quoted(name)}.",
            )
        if len(found) > 1:
            raise DataError.quoting_no_row(
                f"{table.name}: columns {listing([place + 1 for place in found])} are all headed "
                f"{quoted(name)}. Rename all but one."
            )
        places[name] = found[0]
    return places


def _hint(name: str, header: Sequence[str]) -> str:
    named = [quoted(cell) for cell in header if cell]
    return did_you_mean(name, header) or f" Its columns are {listing(named, most=20)}."


def bind(config: "Config", config_file: ConfigFile, table: Source) -> Binding:
    """Raises every mistake that the config has, including columns that `table` lacks."""
    index = HeaderIndex(table.header)
    spelling: dict[str, str] = {}
    by_place: dict[int, str] = {}
    for key, name in mentions(config):
        if found := index.places(name):
            spelling[name] = by_place.setdefault(found[0], name)
        else:
            config_file.complain(key, _unknown(name, key, config, table))
    for row, cells in enumerate(config.predict if isinstance(config.predict, list) else []):
        for name in cells:
            if not (index.places(name) or folded(name) in ROW_NAMES):
                config_file.complain(
                    ("predict", row, name), _unknown(name, ("predict",), config, table)
                )
    config_file.raise_problems()

    roles = {str(key[-1]): spelling[name] for key, name in _roles(config).items()}
    places = {
        by_place.get(place, tidy(name)): place
        for place, name in enumerate(table.header)
        if name or place in by_place
    }
    others = [
        name for name, place in places.items() if table.header[place] and name not in roles.values()
    ]
    formulas = {}
    for model, text in config.models.items():
        try:
            _refuse_unquoted(text, table.header)
            formulas[model] = parse_formula(text, others, lambda name: spelling.get(name, name))
        except FormulaError as error:
            config_file.complain(("models", model), str(error))
    config_file.raise_problems()

    def respell(node: Node) -> Node:
        return column(spelling[node.text]) if node.kind == "name" else node

    filters = {key: node.replaced(respell) for key, node in _filters(config).items()}
    settings = {spelling[name]: setting for name, setting in config.columns.items()}
    return Binding(config, config_file, formulas, roles, filters, settings, places)


def _unknown(name: str, key: Key, config: "Config", table: Source) -> str:
    message = f"{table.name} has no column {quoted(name)}."
    if key[0] == "models":
        text = config.models[str(key[1])]
        if whole := next((cell for cell in table.header if name in cell and cell in text), None):
            return f"{message} Write {quote_name(whole)}, in backticks."
    if key[-1] == "where" and not nearest(name, table.header):
        return f'{message} If it is a value, put it in quotes: "{name}".'
    return message + _hint(name, table.header)


def _refuse_unquoted(text: str, header: Sequence[str]) -> None:
    """A header such as pre-tax parses without its backticks, as something else."""
    bare = re.sub(r"`(?:[^`\\]|\\.)*`", "``", text)
    for name in header:
        if re.search(r"\w *[-+/*] *\w", name) and re.search(
            rf"(?<![\w(]){re.escape(name)}(?!\w)", bare
        ):
            raise FormulaError(f"{name} is a column. Write {quote_name(name)}, in backticks.")
