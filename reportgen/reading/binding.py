"""A config bound to a table's header: which columns it means, and what for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from reportgen.formulas.family_traits import FamilyTraits
from reportgen.formulas.formula import Formula
from reportgen.formulas.functions import function_of, is_condition, levelled_column, own_column
from reportgen.formulas.tree import Node
from reportgen.formulas.variables import present_columns, series_calls
from reportgen.reading.header import locate
from reportgen.settings.columns import Column
from reportgen.settings.config_file import ConfigFile, Key
from reportgen.sources.grid import folded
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
        return unique([n for formula in self.formulas.values() for n in formula.response.columns])

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        return unique([name for formula in self.formulas.values() for name in formula.predictors])

    @cached_property
    def absorbed(self) -> tuple[str, ...]:
        terms = (term for formula in self.formulas.values() for term in formula.absorbed)
        return unique([name for term in terms for factor in term for name in factor.columns])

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
        return unique([*self.responses, *self.predictors, *others, *self._structural])

    @cached_property
    def present(self) -> tuple[str, ...]:
        """Those that a row must have itself, to be fitted. Others count only through lags."""
        own = {name for node in self._expressions for name in present_columns(node)}
        return tuple(name for name in self.needed if name in own or name in self._structural)

    @cached_property
    def scenario_columns(self) -> tuple[str, ...]:
        """Those that scenarios change, or compute with."""
        changes = [pair for own in self.scenarios.values() for pair in own.items()]
        return unique(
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
        return unique([name for found in each for name in found])

    def sources(self, names: Iterable[str]) -> tuple[str, ...]:
        """The table's own columns that these are, or are derived from."""
        each = (self.sources(self.derived[n].columns) if n in self.derived else [n] for n in names)
        return unique([name for found in each for name in found])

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
        own = (f.response for f in self.formulas.values() if f.fits_chances or not f.family)
        return frozenset(filter(None, map(own_column, own)))

    @cached_property
    def groupings(self) -> frozenset[str]:
        """The columns that tell groups of rows apart."""
        named = [self.roles.get("panel"), self.roles.get("by"), *self.clusters, *self.absorbed]
        return frozenset(filter(None, named))

    def in_family(self, family: FamilyTraits, names: Collection[str]) -> "Binding":
        """For the models of these responses, where the config gives them none."""
        formulas = {
            model: replace(own, family=family)
            for model, own in self.formulas.items()
            if own.family is None and own_column(own.response) in names
        }
        return replace(self, formulas=self.formulas | formulas) if formulas else self

    def request(self, table: Source) -> Request:
        names = unique([*self.typed, *filter(None, [self.roles.get("id")])])
        return Request(locate(names, table), self.numbers, classes=self.classes)


def _may_be_other(node: Node) -> bool:
    """Whether its columns may be categories or dates."""
    takes_dates = any((f := function_of(part)) and f.takes_dates for part in node.walk())
    is_asked_about = _asks_if_missing(node) or any(map(is_condition, node.walk()))
    return bool(levelled_column(node) or takes_dates or is_asked_about)


def _asks_if_missing(node: Node) -> bool:
    function = function_of(node)
    return function is not None and function.asks_if_missing


def _asks_of_text(response: Node) -> bool:
    return any(part.kind == "text" or _asks_if_missing(part) for part in response.walk())


def unique(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
