"""The report's sentences, from a locale file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup, escape

BUILT_IN = Path(str(files("reportgen_templates")))

_SLOT = re.compile(r"\{(\w+)\}")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e]")
_ANY_TAG = re.compile("<[^>]*>")
_FULL_WIDTH = "，。、；：（）“”？"
_TAG = re.compile(r"&lt;(/?(?:b|i|code|sub|sup|br))&gt;")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def safe(value: object) -> Markup:
    return value if isinstance(value, Markup) else escape(printable(str(value)))


def plain(text: object) -> str:
    """For a terminal, a figure or a spreadsheet."""
    return Markup(safe(text).replace(Markup("<br>"), " ")).striptags()


def flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def read_locale(text: str) -> dict[str, str]:
    tree = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return dict(flattened(tree if isinstance(tree, dict) else {}))


@cache
def built_in_locale(language: str) -> dict[str, str]:
    return read_locale((BUILT_IN / "locales" / f"{language}.yaml").read_text(encoding="utf-8"))


def _spaced_by_script(left: str, right: str) -> str:
    """Chinese takes a space beside Latin letters and digits, and none between its own characters.
    Only the filled-in values can show which it is."""
    before, after = _ANY_TAG.sub("", left).rstrip(" ")[-1:], _ANY_TAG.sub("", right).lstrip(" ")[:1]
    if not (before and after) or (before + after).isascii():
        return left + right
    is_han = ["\u4e00" <= letter <= "\u9fff" for letter in (before, after)]
    is_latin = [letter.isascii() or letter in "²±" for letter in (before, after)]
    if not any(is_han) and not any(letter in _FULL_WIDTH for letter in (before, after)):
        return left + right
    return left.rstrip(" ") + " " * (any(is_han) and any(is_latin)) + right.lstrip(" ")


class Words:
    """Calling it gives a sentence as markup, in which every filled-in value is escaped."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._entries = entries

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __call__(self, key: str, /, **values: object) -> Markup:
        if key not in self._entries:
            key += ".one" if values["count"] == 1 else ".other"

        parts = _SLOT.split(_TAG.sub(r"<\1>", str(escape(self._entries[key]))))
        for place in range(1, len(parts), 2):
            value = values.get(parts[place], f"{{{parts[place]}}}")
            parts[place] = f"{value:,}" if isinstance(value, int) else str(safe(value))
        return self._joined(parts)

    def _joined(self, parts: Sequence[str]) -> Markup:
        return Markup(
            "".join(parts) if self._entries["space"] else reduce(_spaced_by_script, parts, "")
        )

    def join(self, items: Iterable[object], with_: str = "comma") -> Markup:
        between = self._entries[f"list.{with_}"]
        return self._joined([str(safe(part)) for item in items for part in (between, item)][1:])

    def model(self, name: str) -> Markup:
        return self("model_name", name=name)

    def listed(
        self, items: Sequence[object], most: int = 6, total: int | None = None, last: str = "and"
    ) -> Markup:
        """'a, b and c', with a count in place of those past `most`."""
        shown = list(items[:most])
        if (rest := (total or len(items)) - len(shown)) > 0:
            shown.append(self("list.more", count=rest))
        return (
            self.join([self.join(shown[:-1]), shown[-1]], last)
            if len(shown) > 1
            else self.join(shown)
        )

    def paragraph(self, *sentences: Markup | str | None) -> Markup:
        return self("space").join(safe(sentence) for sentence in sentences if sentence)

    def rows(self, count: int) -> Markup:
        return self("rows", count=count)

    def named_rows(self, names: Sequence[str], total: int | None = None) -> Markup:
        return self("named_rows", count=total or len(names), rows=self.listed(names, total=total))


def capitalised(text: Markup) -> Markup:
    return Markup(str(text)[:1].upper() + str(text)[1:])


def clipped(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[:letters].rstrip() + "…"
