"""Binds a config to a table, and says which of its names the table lacks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from reportgen.errors import nearest, quoted
from reportgen.formulas.expressions import parse_filter, parse_value
from reportgen.formulas.parsing import parse_formula
from reportgen.formulas.tree import FormulaError, Node, column, quote_name
from reportgen.formulas.variables import series_calls
from reportgen.reading.binding import ROW_NAMES, Binding, unique
from reportgen.reading.header import HeaderIndex, column_hint
from reportgen.settings.config_file import ConfigFile, Key
from reportgen.settings.params import bound
from reportgen.sources.grid import folded, tidy
from reportgen.sources.source import Source

if TYPE_CHECKING:
    from reportgen.config.schema import Config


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


@dataclass(frozen=True)
class _Names:
    """Each column goes by the config's first spelling of it."""

    index: HeaderIndex
    spelling: dict[str, str]  # from each way that the config writes a column of the table
    derived: dict[str, str]  # from the folded name
    places: dict[str, int]  # in the header

    @classmethod
    def of(cls, config: "Config", config_file: ConfigFile, table: Source) -> "_Names":
        """Raises the names that `table` lacks."""
        index = HeaderIndex(table.header)
        spelling: dict[str, str] = {}
        by_place: dict[int, str] = {}
        for key, name in mentions(config):
            if found := index.places(name):
                spelling[name] = by_place.setdefault(found[0], name)
            else:
                config_file.complain(key, _unknown(name, key, config, table))
        for name in filter(index.places, config.derive):
            problem = f"{table.name} has a column of that name already. Choose another."
            config_file.complain(("derive", name), problem)
        for row, cells in enumerate(config.predict if isinstance(config.predict, list) else []):
            for name in cells:
                if not (index.places(name) or folded(name) in ROW_NAMES):
                    config_file.complain(
                        ("predict", row, name), _unknown(name, ("predict",), config, table)
                    )
        config_file.raise_problems()
        places = {
            by_place.get(place, tidy(name)): place
            for place, name in enumerate(table.header)
            if name or place in by_place
        }
        return cls(index, spelling, {folded(name): name for name in config.derive}, places)

    def spelled(self, name: str) -> str:
        return self.spelling.get(name) or self.derived.get(folded(name), name)

    def respelled(self, node: Node) -> Node:
        return column(self.spelled(node.text)) if node.kind == "name" else node

    def known(self, node: Node) -> Node:
        """The same, for a name that may be no column at all. Then it raises FormulaError."""
        if node.kind != "name" or folded(node.text) in self.derived:
            return self.respelled(node)
        found = [name for name, at in self.places.items() if [at] == self.index.places(node.text)]
        if not found:
            raise FormulaError
        return column(found[0])


def bind(config: "Config", config_file: ConfigFile, table: Source) -> Binding:
    """Raises every mistake that the config has, including columns that `table` lacks."""
    names = _Names.of(config, config_file, table)
    spelled, places = names.spelled, names.places
    roles = {role: spelled(name) for role, (_, name) in config.roles.items()}
    others = [
        name for name, place in places.items() if table.header[place] and name not in roles.values()
    ]
    others += [name for name in config.derive if name not in roles.values()]
    formulas = {}
    for model, text in config.formulas.items():
        try:
            _refuse_unquoted(text, table.header)
            formula = parse_formula(text, others, spelled)
            formulas[model] = replace(formula, family=config.traits_of(model))
        except FormulaError as error:
            config_file.complain(("models", model), str(error))
    config_file.raise_problems()

    filters = {key: node.replaced(names.respelled) for key, node in _filters(config).items()}
    settings = {spelled(name): setting for name, setting in config.columns.items()}
    derived = {
        name: bound(parse_value(text), config).replaced(names.respelled)
        for name, text in config.derive.items()
    }
    scenarios = {
        scenario: {spelled(n): (text, _expression(text, config, names)) for n, text in own.items()}
        for scenario, own in config.scenarios.items()
    }
    focus = unique(list(map(spelled, config.focus)))
    binding = Binding(
        config, config_file, formulas, roles, filters, settings, places, derived, focus, scenarios
    )
    for name in (name for name in binding.focus if name not in binding.predictors):
        config_file.complain(("focus",), _why_no_focus(name, binding))
    _check_derived(binding)
    return binding


def _why_no_focus(name: str, binding: Binding) -> str:
    made = [p for p in binding.predictors if p in binding.derived and name in binding.sources([p])]
    if made:
        return f"{name} enters the models only through {made[0]}. Make that the focus."
    if name in binding.absorbed:
        return f"{name} is absorbed, so its effect is not reported. Write it before the |."
    if any(name in node.columns for own in binding.formulas.values() for node in own.offsets):
        return f"{name} is an offset, so its effect is not estimated. Make it an ordinary term."
    return f"{name} is a predictor in no model. Add it to one."


def _expression(text: str, config: "Config", names: _Names) -> Node | None:
    """A scenario's value, if all its names are columns."""
    try:
        return bound(parse_value(text), config).replaced(names.known)
    except FormulaError:
        return None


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
    return message + column_hint(name, table.header)


def _refuse_unquoted(text: str, header: Sequence[str]) -> None:
    """A header such as pre-tax parses without its backticks, as something else."""
    bare = re.sub(r"`(?:[^`\\]|\\.)*`", "``", text)
    for name in header:
        if re.search(r"\w *[-+/*] *\w", name) and re.search(
            rf"(?<![\w(]){re.escape(name)}(?!\w)", bare
        ):
            raise FormulaError(f"{name} is a column. Write {quote_name(name)}, in backticks.")
