"""From a file or a mapping to a checked config, with every mistake reported at once."""

import copy
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from reportgen.checks import assumptions
from reportgen.config.schema import Config, NamedModel
from reportgen.errors import did_you_mean, listing, quoted
from reportgen.formulas.expressions import parse_value
from reportgen.formulas.parsing import parse_formula
from reportgen.formulas.variables import series_calls
from reportgen.settings.config_file import ConfigFile, Key, config_file_from, read_config_file

ConfigSource = str | os.PathLike[str] | Mapping[str, Any]

_EXAMPLES = {"models": "models: {simple: sales ~ price}"}
_EXPECTED = {
    "string_type": "it must be text. Put it in quotes if it has brackets or a colon.",
    "string_too_short": "it is empty. Give a value or remove the key.",
    "dict_type": "it must be a mapping of names to values, one 'name: value' per indented line.",
    "model_type": "it must be a mapping of keys to values, one 'key: value' per indented line.",
    "float_parsing": "it must be a number, with a point for decimals.",
    "int_parsing": "it must be a whole number.",
    "too_short": "it is empty. Give at least one entry.",
}


def load_config(source: ConfigSource) -> tuple[Config, ConfigFile]:
    """The sound part of a config. Its mistakes wait in the config file, to be joined by those that
    only the data's header can show; they are raised here if nothing sound is left."""
    if isinstance(source, Mapping):
        config_file = config_file_from(source, Path())
    else:
        config_file = read_config_file(Path(source))
    if not isinstance(config_file.tree, dict):
        raise config_file.refuse(
            (), "a config is a mapping with at least the keys data and models."
        )
    try:
        config = Config.model_validate(config_file.tree)
    except ValidationError as error:
        config = _salvage(config_file, error.errors())
    _check_relations(config, config_file)
    return config, config_file


def _salvage(config_file: ConfigFile, details: list[ErrorDetails]) -> Config:
    tree = copy.deepcopy(config_file.tree)
    for detail in details[:200]:
        config_file.complain(*_explain(detail))
        _remove(tree, detail["loc"])
    try:
        if any(detail["loc"][:1] == ("data",) for detail in details):
            raise config_file.error()
        return Config.model_validate(tree)
    except ValidationError:
        raise config_file.error() from None


def _remove(tree: Any, key: Key) -> None:
    while (
        len(key) > 1
        and isinstance(tree.get(key[0]), dict)
        and key[0] in ("models", "columns", "derive", "scenarios")
    ):
        tree, key = tree[key[0]], key[1:]
    if key:
        tree.pop(key[0], None)


def _explain(detail: ErrorDetails) -> tuple[Key, str]:
    key, kind = tuple(part for part in detail["loc"] if part != "[key]"), detail["type"]
    if kind == "extra_forbidden":
        known = _keys_under(key[:-1])
        hint = did_you_mean(str(key[-1]), known) or f" The keys here are {listing(known, most=30)}."
        return key, f"this key is not known.{hint}"
    if kind == "missing":
        example = _EXAMPLES.get(str(key[-1]))
        return key, "this key is required. Add it" + (f", such as {example}" if example else ".")
    if kind == "value_error":
        return key, str(detail["ctx"]["error"])
    if detail["input"] is None:
        return key, _EXPECTED["string_too_short"]
    if kind == "literal_error" and isinstance(detail["input"], str):
        choices = re.findall("'([^']*)'", detail["ctx"]["expected"])
        hint = did_you_mean(detail["input"], choices)
        return key, f"{quoted(detail['input'])} is not one of {', '.join(choices)}.{hint}"
    general = (
        detail["msg"].replace("Input should", "it must").replace("Dictionary should", "it must")
    )
    shown = isinstance(detail["input"], str) and key[:1] != ("email",)
    given = f", not {quoted(detail['input'])}" if shown else ""
    return key, _EXPECTED.get(kind, f"{general}{given}.")


def section_in(annotation: Any) -> type[BaseModel] | None:
    """The mapping of settings that a field's type holds, if any."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)


def _keys_under(key: Key) -> list[str]:
    section: type[BaseModel] = Config
    parts = iter(key)
    for part in parts:
        if part in ("columns", "models"):
            next(parts, None)
        if part in section.model_fields:
            section = section_in(section.model_fields[str(part)].annotation) or section
    return [field.alias or name for name, field in section.model_fields.items()]


def _check_relations(config: Config, config_file: ConfigFile) -> None:
    declared = config_file.tree["models"]
    if isinstance(config.select, NamedModel) and config.select.model not in declared:
        name = config.select.model
        hint = did_you_mean(name, declared) or f" The models are {listing(list(declared))}."
        config_file.complain(("select", "model"), f"there is no model {quoted(name)}.{hint}")
    needs_time: dict[Key, object] = {
        ("panel",): config.panel,
        ("time_step",): config.time_step,
        ("errors",): config.estimator.needs_order,
        ("holdout", "last"): config.holdout and config.holdout.last,
        ("expect", "fresh_within"): config.expect.fresh_within,
        ("fail_on",): any(
            c.needs_order for c in assumptions.BY_NAME.values() if c.name in config.fail_on
        ),
    }
    for key, needed in needs_time.items():
        if needed and not config_file.tree.get("order_by"):
            config_file.complain(key, "this needs the rows' order in time. Add order_by: COLUMN.")
    expressions = {("models", n): parse_formula(t).expressions for n, t in config.formulas.items()}
    expressions |= {("derive", n): (parse_value(text),) for n, text in config.derive.items()}
    for key, nodes in expressions.items():
        if (calls := series_calls(nodes)) and not config_file.tree.get("order_by"):
            config_file.complain(
                key, f"{calls[0]} needs the rows' order in time. Add order_by: COLUMN."
            )
    if "drift" in config.fail_on and not config_file.tree.get("history"):
        config_file.complain(
            ("fail_on",), "drift is measured against earlier runs. Add history: FOLDER."
        )
