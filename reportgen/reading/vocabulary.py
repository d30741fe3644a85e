"""Each column's type, and each category's labels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError, listing, quoted
from reportgen.reading.dates import date_text, read_date
from reportgen.reading.numbers import as_number, number_text
from reportgen.settings.columns import ColumnType
from reportgen.sources.grid import folded

BLANK, UNSEEN = -1, -2


@dataclass(frozen=True)
class Vocabulary:
    kinds: Mapping[str, ColumnType]
    labels: Mapping[str, Sequence[str]]  # by code, in code point order
    zoned: frozenset[str] = frozenset()  # columns of times that were converted to UTC
    # A category's labels in the order that the config or the source declares, where one does.
    orders: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def text(self, name: str, value: float) -> str:
        """A value as the user would write it."""
        if self.kinds[name] == "category":
            return self.labels[name][int(value)]
        return (date_text if self.kinds[name] == "date" else number_text)(float(value))

    def value(self, name: str, text: str) -> float | None:
        """What a config's text stands for in this column, if anything."""
        if self.kinds[name] == "category":
            labels = self.labels[name]
            return labels.index(text.strip()) if text.strip() in labels else None
        if self.kinds[name] == "number":
            return as_number(text)
        days = read_date(text.strip())
        return None if np.isnan(days) else days


def _gist(level: str) -> str:
    """Without what a typist varies: case, spacing, letter width and a closing full stop."""
    return folded(level).removesuffix(".")


def spellings(labels: Iterable[str], declared: Sequence[str] | None) -> dict[str, str]:
    """Each label, to the level it stands for: the declared one, if it differs only in case."""
    exact = set(declared or ())
    by_case = {_gist(level): level for level in reversed(declared or ())}
    return {
        label: label if label in exact else by_case.get(_gist(label), label)
        for label in labels
        if label
    }


def refuse_case_twins(
    name: str, levels: Sequence[str], declared: Sequence[str] | None, file: str
) -> None:
    by_case: dict[str, list[str]] = {}
    for level in levels:
        by_case.setdefault(_gist(level), []).append(level)
    for twins in by_case.values():
        if len(twins) > 1 and not set(twins) <= set(declared or ()):
            raise DataError(
                f"{file}: {name} has the levels {listing(list(map(quoted, twins)))}, which differ "
                f"only in case, spacing or a full stop. List the levels in columns.{name}.levels: "
                "one spelling to merge them, or each to keep them apart."
            )


def recoding(labels: Sequence[str], spelling: Mapping[str, str], codes: Mapping[str, int]) -> Array:
    """A lookup from a piece's own codes to the shared ones. Its last entry serves code -1."""
    shared = [codes.get(spelling[label], UNSEEN) if label else BLANK for label in labels]
    return np.array([*shared, BLANK], dtype=np.int32)
