"""The report's sentences in one language."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from reportgen.document import numbers
from reportgen.document.text import (
    Span,
    Text,
    TextStyle,
    lowered,
    marked,
    printable,
    spans_of,
    text_of,
)

BUILT_IN = Path(str(files("reportgen_templates")))

# {name}, {name:hint} or {name=value:hint}, where the value has another name than its slot.
SLOT = re.compile(r"\{(?P<name>\w+)(?:=(?P<value>\w+))?(?::(?P<hint>\w+))?\}")
_MARKS: dict[str, TextStyle] = {
    "b": "strong",
    "i": "emphasis",
    "code": "code",
    "sub": "subscript",
    "sup": "superscript",
}
_TOKEN = re.compile(rf"(</?(?:{'|'.join(_MARKS)})>|\{{[\w=:]+\}})")
_FULL_WIDTH = "，。、；：（）“”？"
HINTS = (*numbers.FORMS, "word", "status")


class _Slot(NamedTuple):
    name: str
    value: str
    hint: str | None
    marks: tuple[TextStyle, ...]


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def read_locale(text: str) -> dict[str, str]:
    tree = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return dict(_flattened(tree if isinstance(tree, dict) else {}))


@cache
def built_in_locale(language: str) -> dict[str, str]:
    """A language's folder has a file for each topic. A key may stand in any of them."""
    topics = sorted((BUILT_IN / "locales" / language).rglob("*.yaml"))
    entries = (read_locale(topic.read_text(encoding="utf-8")) for topic in topics)
    return {key: text for own in entries for key, text in own.items()}


def with_hints_of(built_in: str, own: str) -> str:
    """A user's sentence, in which a bare slot is filled as the built-in sentence fills it."""
    slots = {slot["name"]: slot[0] for slot in SLOT.finditer(built_in)}
    return re.sub(r"\{(\w+)\}", lambda bare: slots.get(bare[1], bare[0]), own)


@lru_cache(4096)
def _parsed(entry: str) -> tuple[list[Span] | _Slot, ...]:
    marks: tuple[TextStyle, ...] = ()
    literal: list[Span] = []
    parts: list[list[Span] | _Slot] = [literal]
    for place, token in enumerate(_TOKEN.split(printable(entry).replace("\n", " "))):
        if slot := SLOT.fullmatch(token):
            literal = []
            name = slot["name"]
            parts += [_Slot(name, slot["value"] or name, slot["hint"], marks), literal]
        elif place % 2 and token.startswith("</"):
            marks = tuple(mark for mark in marks if mark != _MARKS[token[2:-1]])
        elif place % 2 and token.startswith("<"):
            marks += (_MARKS[token[1:-1]],)
        elif token:
            literal.append(Span(token.replace("<br>", "\n"), marks))
    return tuple(parts)


def _spaced_by_script(left: list[Span], right: Sequence[Span]) -> list[Span]:
    """Chinese takes a space beside Latin letters and digits, and none between its own characters.
    Only the filled-in values can show which it is."""
    before = "".join(span.text for span in left[-2:]).rstrip(" ")[-1:]
    after = "".join(span.text for span in right[:2]).lstrip(" ")[:1]
    has_han = any("\u4e00" <= letter <= "\u9fff" for letter in before + after)
    if not (before and after and (has_han or before in _FULL_WIDTH or after in _FULL_WIDTH)):
        return [*left, *right]
    has_latin = any(letter.isascii() or letter in "²±" for letter in before + after)
    last, first = left[-1], right[0]
    shared = tuple(mark for mark in last.marks if mark in first.marks)
    seam = [
        last._replace(text=last.text.rstrip(" ")),
        Span(" " * (has_han and has_latin), shared),
        first._replace(text=first.text.lstrip(" ")),
    ]
    return [*left[:-1], *(span for span in seam if span.text), *right[1:]]


class Locale:
    """Calling it with a key and the values of its slots gives a sentence."""

    def __init__(self, entries: Mapping[str, str], slots: Mapping[str, object] = {}) -> None:
        self._entries, self._slots = entries, slots

    def specialised(self, prefixes: Sequence[str], slots: Mapping[str, object]) -> "Locale":
        """With the sentences under each prefix in place of the usual ones, the last prevailing.
        Every sentence may then use `slots`."""
        own = {
            key.removeprefix(prefix): text
            for prefix in prefixes
            for key, text in self._entries.items()
            if key.startswith(prefix)
        }
        return Locale({**self._entries, **own}, slots)

    def __contains__(self, key: str) -> bool:
        return key in self._entries or self.is_counted(key)

    def is_counted(self, key: str) -> bool:
        """Whether it has one form for a `count` of one, and another for more."""
        return f"{key}.other" in self._entries

    def first_of(self, *keys: str) -> str:
        """The first key that has a sentence, or else the last."""
        return next((key for key in keys if key in self), keys[-1])

    def __call__(self, key: str, /, **values: object) -> Text:
        if key not in self._entries and self.is_counted(key):
            key += ".one" if values["count"] == 1 else ".other"
        return self._joined(
            self._filled(part, values) if isinstance(part, _Slot) else part
            for part in _parsed(self._entries[key])
        )

    def optional(self, key: str, /, **values: object) -> Text:
        return self(key, **values) if key in self else Text()

    def _filled(self, slot: _Slot, values: Mapping[str, Any]) -> Sequence[Span]:
        # Where a slot is named apart from its value, the locale's own figure is the one meant.
        is_own = slot.value in self._slots and (slot.value != slot.name or slot.value not in values)
        source = self._slots if is_own else values
        value = self._formed(source.get(slot.value, f"{{{slot.name}}}"), slot.hint)
        for mark in reversed(slot.marks):
            value = marked(mark, value)
        return spans_of(value)

    def _formed(self, value: Any, hint: str | None) -> object:
        if hint == "status":
            return lowered(self.optional(f"status.{value}")) or value
        if not (value is None or isinstance(value, int | float)):
            return value
        if hint == "word":
            return self.optional(f"numerals.{value}") or value
        if hint is None and isinstance(value, int):
            return f"{value:,}"
        return numbers.FORMS[hint or "general"](value)

    def _joined(self, parts: Iterable[Sequence[Span]]) -> Text:
        spans: list[Span] = []
        for part in parts:
            spans = [*spans, *part] if self._entries["space"] else _spaced_by_script(spans, part)
        return Text(tuple(spans))

    def join(self, items: Iterable[object], with_: str = "comma") -> Text:
        between = self._entries[f"list.{with_}"]
        return self._joined([spans_of(part) for item in items for part in (between, item)][1:])

    def model(self, name: str) -> Text:
        return self("model_name", name=name)

    def listed(
        self, items: Sequence[object], most: int = 6, total: int | None = None, last: str = "and"
    ) -> Text:
        """'a, b and c', with a count in place of those past `most`."""
        shown = list(items[:most])
        if (rest := (total or len(items)) - len(shown)) > 0:
            shown.append(self("list.more", count=rest))
        return (
            self.join([self.join(shown[:-1]), shown[-1]], last)
            if len(shown) > 1
            else self.join(shown)
        )

    def sentences(self, *sentences: Text | str | None) -> Text:
        """Those that there are, one after another."""
        space = self._entries["space"]
        return text_of(*[part for said in sentences if said for part in (space, said)][1:])

    def rows(self, count: int) -> Text:
        return self("rows", count=count)

    def named_rows(self, names: Sequence[str], total: int | None = None) -> Text:
        return self("named_rows", count=total or len(names), rows=self.listed(names, total=total))
