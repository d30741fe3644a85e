"""A config bound to a table's header: which columns it means, and what for."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from reportgen.errors import DataError, did_you_mean, listing, nearest, quoted
from reportgen.formulas.expressions import parse_filter, parse_value
from reportgen.formulas.formula import Formula, parse_formula
from reportgen.formulas.functions import function_of, is_condition, levelled_column, own_column
from reportgen.formulas.tree import FormulaError, Node, column, quote_name
from reportgen.formulas.variables import present_columns, series_calls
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
    roles: dict[str, str]  # such as id and order_by, to their columns
    filters: dict[Key, Node]
    settings: dict[str, Column]
    places: dict[str, int]  # in the header
    derived: dict[str, Node] = field(default_factory=dict)
    focus: tuple[str, ...] = ()
    # By scenario and column: the text, and the expression that it is if all its names are columns.
    scenarios: dict[str, dict[str, tuple[str, Node | None]]] = field(default_factory=dict)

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
    def absorbed(self) -> tuple[str, ...]:
        terms = (term for formula in self.formulas.values() for term in formula.absorbed)
        return _unique([name for term in terms for factor in term for name in factor.columns])

    @property
    def clusters(self) -> tuple[str, ...]:
        return tuple(filter(None, map(self.roles.get, ("cluster", "second_cluster"))))

    @cached_property
    def _expressions(self) -> list[Node]:
        return [node for formula in self.formulas.values() for node in formula.expressions]

    @cached_property
    def expressions_with(self) -> dict[str, list[Node]]:
        """By column."""
        found: dict[str, list[Node]] = {}
        for node in self._expressions:
            for name in node.columns:
                found.setdefault(name, []).append(node)
        return found

    @cached_property
    def _structural(self) -> list[str]:
        return [name for role, name in self.roles.items() if role not in ("id", "by")]

    @cached_property
    def needed(self) -> tuple[str, ...]:
        """The columns that the models use."""
        others = [name for node in self._expressions for name in node.columns]
        return _unique([*self.responses, *self.predictors, *others, *self._structural])

    @cached_property
    def present(self) -> tuple[str, ...]:
        """Those that a row must have itself, to be fitted. Others count only through lags."""
        own = {name for node in self._expressions for name in present_columns(node)}
        return tuple(name for name in self.needed if name in own or name in self._structural)

    @cached_property
    def scenario_columns(self) -> tuple[str, ...]:
        """Those that scenarios change, or compute with."""
        changes = [pair for own in self.scenarios.values() for pair in own.items()]
        return _unique(
            [n for name, (_, node) in changes for n in (name, *(node.columns if node else ()))]
        )

    def blankable(self, names: Iterable[str]) -> tuple[str, ...]:
        """The table's columns behind these whose blanks may be filled, since nothing else in the
        config needs them whole or says what a blank means."""
        return tuple(name for name in self.sources(names) if name not in self._whole)

    @cached_property
    def _whole(self) -> frozenset[str]:
        modelled = [n for f in self.formulas.values() for n in f.columns if n not in f.optional]
        filtered = [name for node in self.filters.values() for name in node.columns]
        stated = [name for name, setting in self.config.columns.items() if setting.fill]
        own = [name for name in self.settings if folded(name) in map(folded, stated)]
        return frozenset(self.sources([*modelled, *filtered, *own, *self.roles.values()]))

    def looks_back(self, formula: Formula) -> bool:
        """Whether it needs earlier rows, itself or through a derived column."""
        nodes = list(formula.expressions)
        for node in nodes:
            nodes += [self.derived[name] for name in node.columns if name in self.derived]
        return bool(series_calls(nodes))

    def inputs(self, formula: Formula) -> tuple[str, ...]:
        """The columns that a table of rows to predict must have."""
        placed = map(self.roles.get, ("order_by", "panel") if self.looks_back(formula) else ())
        return self._present_sources([*formula.inputs, *filter(None, placed)])

    def _present_sources(self, names: Iterable[str]) -> tuple[str, ...]:
        each = (
            self._present_sources(present_columns(self.derived[n])) if n in self.derived else [n]
            for n in names
        )
        return _unique([name for found in each for name in found])

    def sources(self, names: Iterable[str]) -> tuple[str, ...]:
        """The table's own columns that these are, or are derived from."""
        each = (self.sources(self.derived[n].columns) if n in self.derived else [n] for n in names)
        return _unique([name for found in each for name in found])

    @cached_property
    def typed(self) -> tuple[str, ...]:
        """The columns that are read."""
        filtered = [name for node in self.filters.values() for name in node.columns]
        contracted = [name for name, s in self.settings.items() if s.min or s.max or s.levels]
        by = filter(None, [self.roles.get("by")])
        return self.sources(
            [*self.needed, *filtered, *contracted, *by, *self.derived, *self.scenario_columns]
        )

    @cached_property
    def numbers(self) -> frozenset[str]:
        """The columns whose use makes sense only if they are numbers."""
        nodes = [*self._expressions, *self.derived.values()]
        computed = [name for node in nodes if not _may_be_other(node) for name in node.columns]
        weights = filter(None, map(self.roles.get, ("weights", "frequency")))
        responses = (f.response for f in self.formulas.values())
        measured = [name for node in responses if not _asks_of_text(node) for name in node.columns]
        return frozenset([*measured, *computed, *weights])

    @cached_property
    def bare_responses(self) -> frozenset[str]:
        """These may be two words, such as Yes and No, in place of numbers."""
        return frozenset(filter(None, (own_column(f.response) for f in self.formulas.values())))

    @cached_property
    def classes(self) -> frozenset[str]:
        """Those of them that are a yes or a no if they have two values, even two numbers."""
        own = (f.response for f in self.formulas.values() if f.family in (None, "binomial"))
        return frozenset(filter(None, map(own_column, own)))

    @cached_property
    def groupings(self) -> frozenset[str]:
        """The columns that tell groups of rows apart."""
        named = [self.roles.get("panel"), self.roles.get("by"), *self.clusters, *self.absorbed]
        return frozenset(filter(None, named))

    def as_numbers(self, names: Collection[str]) -> "Binding":
        """These responses are gaussian, where the config gives them no family."""
        formulas = {
            model: replace(own, family="gaussian")
            for model, own in self.formulas.items()
            if own.family is None and own_column(own.response) in names
        }
        return replace(self, formulas=self.formulas | formulas) if formulas else self

    def request(self, table: Source) -> Request:
        names = _unique([*self.typed, *filter(None, [self.roles.get("id")])])
        return Request(locate(names, table), self.numbers, classes=self.classes)


def _may_be_other(node: Node) -> bool:
    """Whether its columns may be categories or dates."""
    takes_dates = any((f := function_of(part)) and f.takes_dates for part in node.walk())
    takes_dates |= (node.kind, node.text) == ("call", "blank")
    return bool(levelled_column(node) or takes_dates or any(map(is_condition, node.walk())))


def _asks_of_text(response: Node) -> bool:
    return any(part.kind == "text" or part.text == "is.na" for part in response.walk())


def _unique(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _filters(config: "Config") -> dict[Key, Node]:
    return {key: bound(parse_filter(text), config) for key, text in config.filters.items()}


def mentions(config: "Config") -> list[tuple[Key, str]]:
    """Each of the table's columns that the config names, with the key that names it."""

    def found() -> Iterator[tuple[Key, str]]:
        for model, text in config.formulas.items():
            formula = parse_formula(text)
            yield from ((("models", model), name) for name in formula.columns + formula.removed)
        yield from config.roles.values()
        for scenario, changes in config.scenarios.items():
            yield from ((("scenarios", scenario, name), name) for name in changes)
        yield from ((("focus",), name) for name in config.focus)
        for key, node in _filters(config).items():
            yield from ((key, name) for name in node.columns)
        yield from ((("columns", name), name) for name in config.columns)

    known, inputs = set[str](), list[tuple[Key, str]]()
    for name, text in config.derive.items():
        inputs += [
            (("derive", name), n) for n in parse_value(text).columns if folded(n) not in known
        ]
        known.add(folded(name))
    return [(key, name) for key, name in found() if folded(name) not in known] + inputs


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
    own = {folded(name): name for name in config.derive}
    for name in filter(index.places, config.derive):
        problem = f"{table.name} has a column of that name already. Choose another."
        config_file.complain(("derive", name), problem)

    def spelled(name: str) -> str:
        return spelling.get(name) or own.get(folded(name), name)

    for row, cells in enumerate(config.predict if isinstance(config.predict, list) else []):
        for name in cells:
            if not (index.places(name) or folded(name) in ROW_NAMES):
                config_file.complain(
                    ("predict", row, name), _unknown(name, ("predict",), config, table)
                )
    config_file.raise_problems()

    roles = {role: spelled(name) for role, (_, name) in config.roles.items()}
    places = {
        by_place.get(place, tidy(name)): place
        for place, name in enumerate(table.header)
        if name or place in by_place
    }
    others = [
        name for name, place in places.items() if table.header[place] and name not in roles.values()
    ]
    others += [name for name in config.derive if name not in roles.values()]
    formulas = {}
    for model, text in config.formulas.items():
        try:
            _refuse_unquoted(text, table.header)
            formula = parse_formula(text, others, spelled)
            formulas[model] = replace(formula, family=config.family_of(model))
        except FormulaError as error:
            config_file.complain(("models", model), str(error))
    config_file.raise_problems()

    def respell(node: Node) -> Node:
        return column(spelled(node.text)) if node.kind == "name" else node

    filters = {key: node.replaced(respell) for key, node in _filters(config).items()}
    settings = {spelled(name): setting for name, setting in config.columns.items()}
    derived = {
        name: bound(parse_value(text), config).replaced(respell)
        for name, text in config.derive.items()
    }
    binding = Binding(config, config_file, formulas, roles, filters, settings, places, derived)

    def expression(text: str) -> Node | None:
        def known(node: Node) -> Node:
            if node.kind != "name" or folded(node.text) in own:
                return respell(node)
            found = [name for name, at in places.items() if [at] == index.places(node.text)]
            if not found:
                raise FormulaError
            return column(found[0])

        try:
            return bound(parse_value(text), config).replaced(known)
        except FormulaError:
            return None

    scenarios = {
        scenario: {spelled(name): (text, expression(text)) for name, text in changes.items()}
        for scenario, changes in config.scenarios.items()
    }
    binding = replace(binding, focus=_unique(list(map(spelled, config.focus))), scenarios=scenarios)
    for name in (name for name in binding.focus if name not in binding.predictors):
        config_file.complain(("focus",), f"{name} is a predictor in no model. Add it to one.")
    _check_derived(binding)
    return binding


def _check_derived(binding: Binding) -> None:
    derived, over_time = binding.derived, set[str]()
    for name, node in derived.items():
        if series_calls([node]) or over_time.intersection(node.columns):
            over_time.add(name)
        if binding.setting(name).fill:
            problem = f"{name} is derived. Fill the columns that it is made of."
            binding.config_file.complain(("columns", name, "fill"), problem)
    for role, (key, _) in binding.config.roles.items():
        name = binding.roles[role]
        if name in (
            derived if role == "id" else over_time if role in ("order_by", "panel", "by") else ()
        ):
            binding.config_file.complain(key, f"{name} is derived in a way that {role} can't use.")
    binding.config_file.raise_problems()


def _unknown(name: str, key: Key, config: "Config", table: Source) -> str:
    message = f"{table.name} has no column {quoted(name)}."
    if key[0] == "models":
        text = config.formulas[str(key[1])]
        if whole := next((cell for cell in table.header if name in cell and cell in text), None):
            return f"{message} Write {quote_name(whole)}, in backticks."
    if key == ("derive", name):
        return f"{message} A column can't be derived from itself."
    if key[0] == "derive" and name in config.derive:
        return f"{name} is derived further down. Move it above this line."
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
