"""A config as a plain tree of text, with the line that each key came from.

YAML's own typing reads NO as false and 010 as 8, so every scalar stays text until the schema
says what it is.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from numbers import Number
from pathlib import Path
from typing import Any

import yaml

from reportgen import limits
from reportgen.errors import ConfigError, ReportgenError, quoted

Key = tuple[str | int, ...]


@dataclass
class ConfigFile:
    name: str
    folder: Path
    tree: Any = None
    sha256: str = ""
    lines: dict[Key, int] = field(default_factory=dict)
    quoted_keys: set[Key] = field(default_factory=set)  # values that were written as text
    problems: list[tuple[int, str]] = field(default_factory=list)

    def line(self, key: Key) -> int:
        """The line of `key`, or of the nearest key above it; 0 where there is none."""
        above = (self.lines.get(key[:length]) for length in range(len(key), 0, -1))
        return next(filter(None, above), 0)

    def complain(self, key: Key, message: str, line: int | None = None) -> None:
        line = self.line(key) if line is None else line
        place = f"{self.name}, line {line}" if line else self.name
        path = ".".join(str(part + 1 if isinstance(part, int) else part)[:80] for part in key)
        self.problems.append((line, ": ".join(filter(None, [place, path, message]))))

    def error(self) -> ConfigError:
        ordered = sorted(dict.fromkeys(self.problems), key=lambda problem: problem[0])
        messages = [message for _, message in ordered[:50]]
        if len(ordered) > 50:
            messages.append(f"... and {len(ordered) - 50:,} more.")
        return ConfigError("\n".join(messages))

    def raise_problems(self) -> None:
        if self.problems:
            raise self.error()

    @contextmanager
    def problems_first(self) -> Iterator[None]:
        """Mistakes in the config come before any trouble with the data, which they may cause."""
        try:
            yield
        except ReportgenError:
            self.raise_problems()
            raise

    def refuse(self, key: Key, message: str, line: int | None = None) -> ConfigError:
        self.complain(key, message, line)
        return self.error()


def read_config_file(path: Path) -> ConfigFile:
    config_file = ConfigFile(str(path), path.parent)
    try:
        with path.open("rb") as file:
            content = file.read(limits.CONFIG_BYTES + 1)
    except OSError as error:
        raise config_file.refuse((), f"can't be read ({error.strerror}). Check the path.") from None
    if len(content) > limits.CONFIG_BYTES:
        raise config_file.refuse((), f"a config may have at most {limits.CONFIG_BYTES:,} bytes.")
    config_file.sha256 = hashlib.sha256(content).hexdigest()
    try:
        _check_nesting(content, config_file)
        node = yaml.compose(content, _LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, config_file) from None
    except yaml.YAMLError:
        raise config_file.refuse((), "it is not UTF-8 text. Save it as UTF-8.") from None
    config_file.tree = None if node is None else _TreeCopier(config_file).from_yaml(node, ())
    return config_file


def config_file_from(settings: Mapping[str, Any], folder: Path) -> ConfigFile:
    config_file = ConfigFile("config", folder)
    config_file.tree = _TreeCopier(config_file).from_python(settings, ())
    config_file.sha256 = hashlib.sha256(json.dumps(config_file.tree).encode()).hexdigest()
    return config_file


_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CELL_KEYS = ("reference", "fill", "levels", "missing")
_TOO_DEEP = f"it is nested more than {limits.CONFIG_NESTING} deep."
_TOO_MANY = f"it has more than {limits.CONFIG_VALUES:,} values. Put rows to predict in a file."


def _check_nesting(content: bytes, config_file: ConfigFile) -> None:
    """Composing recurses, so depth is measured on the flat stream of events first."""
    depth = 0
    for count, event in enumerate(yaml.parse(content, _LOADER)):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.CONFIG_NESTING:
            raise config_file.refuse(
                (), _TOO_DEEP, event.start_mark.line + 1 if event.start_mark else None
            )
        if count > 3 * limits.CONFIG_VALUES:
            raise config_file.refuse((), _TOO_MANY)


def _syntax_error(
    error: yaml.MarkedYAMLError, content: bytes, config_file: ConfigFile
) -> ConfigError:
    unclosed = re.search("flow|quoted|simple key", error.context or "")
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    index = mark.line if mark else 0
    text = b"".join(content.splitlines()[index : index + 1])
    if "nesting" in (error.problem or ""):
        return config_file.refuse((), _TOO_DEEP, index + 1)
    if b"\t" in text:
        fix = "Indent with spaces, not tabs."
    elif text.startswith(b"```"):
        fix = "Remove the ``` lines."
    elif "\u00a0".encode() in b"".join(content.splitlines()[max(index - 1, 0) : index + 1]):
        fix = "Retype the spaces here: some are no-break spaces."
    elif b"`" in text:
        fix = 'Put a value that starts with a backtick in "double quotes".'
    else:
        fix = (
            "Check the indentation and the space after each colon, close each bracket and quote, "
            'and put text with ": " or a leading symbol in "double quotes".'
        )
    return config_file.refuse((), f"this is not valid YAML ({error.problem}). {fix}", index + 1)


def _is_level(node: yaml.ScalarNode, key: Key) -> bool:
    """Whether YAML's word for nothing is meant as a cell's text, as databases export NULL."""
    if node.value.lower() != "null" or not key:
        return False
    names_a_cell = key[0] in ("predict", "params", "scenarios") or key[-1] in _CELL_KEYS
    return isinstance(key[-1], int) or (names_a_cell and len(key) > 1 and node.value != "null")


class _TreeCopier:
    """Copies a tree, counting values so that aliases can't multiply it without bound."""

    def __init__(self, config_file: ConfigFile) -> None:
        self.config_file = config_file
        self.values = 0

    def _count(self, key: Key) -> None:
        self.values += 1
        if self.values > limits.CONFIG_VALUES:
            raise self.config_file.refuse(key[:1], _TOO_MANY)
        if len(key) > limits.CONFIG_NESTING:
            raise self.config_file.refuse(key[:1], _TOO_DEEP)

    def from_yaml(self, node: yaml.Node, key: Key) -> Any:
        self._count(key)
        if not node.tag.startswith("tag:yaml.org,2002:") or "python" in node.tag:
            self.config_file.complain(key, 'a leading ! is a YAML tag. Put the text in "quotes".')
        if isinstance(node, yaml.ScalarNode):
            if node.style:
                self.config_file.quoted_keys.add(key)
            return None if node.tag.endswith(":null") and not _is_level(node, key) else node.value
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self.config_file.lines[*key, index] = item.start_mark.line + 1
            return [self.from_yaml(item, (*key, index)) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for name_node, item in node.value:
            line = name_node.start_mark.line + 1
            if not isinstance(name_node, yaml.ScalarNode):
                raise self.config_file.refuse(key, 'put text that starts with { in "quotes".', line)
            name = name_node.value
            if name in mapping:
                first = self.config_file.line((*key, name))
                message = f"{quoted(name)} is repeated from line {first}. Keep one."
                self.config_file.complain(key, message, line)
                continue
            self.config_file.lines[*key, name] = line
            mapping[name] = self.from_yaml(item, (*key, name))
        return mapping

    def from_python(self, value: Any, key: Key) -> Any:
        self._count(key)
        if isinstance(value, Mapping):
            return {str(k): self.from_python(item, (*key, str(k))) for k, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.from_python(item, (*key, index)) for index, item in enumerate(value)]
        if isinstance(value, str):
            self.config_file.quoted_keys.add(key)
        if isinstance(value, str | Path | Number | date):
            return str(value)
        if value is not None:
            self.config_file.complain(key, f"a {type(value).__name__} can't be used in a config.")
        return None
