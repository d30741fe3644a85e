"""Parameters: `{name}` in text and paths, and `:name` bound in filters and queries."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from reportgen.errors import did_you_mean, listing, quoted
from reportgen.formulas.expressions import parse_value
from reportgen.formulas.tree import Node
from reportgen.settings.config_file import ConfigFile

if TYPE_CHECKING:
    from reportgen.config.schema import Config

PATH_KEYS = (
    ("data", "path"),
    ("predict",),
    ("history",),
    ("report", "logo"),
    ("report", "templates"),
)
_TEXT_KEYS = (("title",), ("author",), ("purpose",), ("data", "sheet"), ("report", "notes"))
_SLOT = re.compile(r"\{(\w+)\}")
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")


def with_params(config: "Config", config_file: ConfigFile, given: Mapping[str, object]) -> "Config":
    for name in given.keys() - config.params.keys():
        known = (
            f" It declares {listing(list(config.params))}."
            if config.params
            else " Add it to params."
        )
        hint = did_you_mean(name, config.params) or known
        config_file.complain(("params",), f"the config declares no parameter {quoted(name)}.{hint}")
    values = config.params | {name: str(value) for name, value in given.items()}
    for name in [name for name, value in values.items() if value is None]:
        config_file.complain(
            ("params", name), f"it has no default. Give it with --param {name}=VALUE."
        )
    derived = {("derive", name): text for name, text in config.derive.items()}
    for key, text in (*config.filters.items(), *derived.items()):
        for node in parse_value(text).walk():
            if node.kind == "parameter" and node.text not in values:
                config_file.complain(key, f"{node} is not declared. Add {node.text} to params.")
    if not values:
        return config

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(item) for key, item in value.items()}
        # One pass, so that braces in a value stay text.
        return (
            _SLOT.sub(lambda slot: values.get(slot[1], slot[0]) or "", value)
            if isinstance(value, str)
            else value
        )

    def changed(section: BaseModel, key: tuple[str, ...]) -> Any:
        inner = getattr(section, key[0])
        return section.model_copy(
            update={key[0]: changed(inner, key[1:]) if key[1:] else filled(inner)}
        )

    for path in (*PATH_KEYS, *_TEXT_KEYS):
        config = changed(config, path)
    return config.model_copy(update={"params": values})


def params_in_paths(config_file: ConfigFile) -> set[str]:
    names = set[str]()
    for key in PATH_KEYS:
        value = config_file.tree
        for part in key:
            value = value.get(part) if isinstance(value, dict) else value
        names.update(_SLOT.findall(value) if isinstance(value, str) else ())
    return names


def bound(condition: Node, config: "Config") -> Node:
    """Each parameter becomes one constant of the parsed filter, whatever its text says."""

    def bind(node: Node) -> Node:
        if node.kind != "parameter":
            return node
        value = config.params.get(node.text) or ""
        return Node("number" if _PLAIN_NUMBER.fullmatch(value) else "text", value)

    return condition.replaced(bind)


def query_values(config: "Config", config_file: ConfigFile) -> dict[str, str | float]:
    """A value is a number if it looks like one and its default was not written in quotes."""

    def typed(name: str, value: str) -> str | float:
        if ("params", name) in config_file.quoted_keys or not _PLAIN_NUMBER.fullmatch(value):
            return value
        number = float(value) if "." in value else int(value)
        return number if str(number) == value else value

    return {name: typed(name, value or "") for name, value in config.params.items()}
