"""Each column's type, and each category's labels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import eq
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError, listing, quoted
from reportgen.reading.dates import date_text, read_date
from reportgen.reading.numbers import as_exact_number, as_number, as_single, as_typed, number_text
from reportgen.settings.columns import ColumnType
from reportgen.sources.grid import folded

BLANK, UNSEEN = -1, -2


@dataclass(frozen=True)
class Vocabulary:
    kinds: Mapping[str, ColumnType]
    labels: Mapping[str, Sequence[str]]  # by code, which is the order of the levels
    zoned: frozenset[str] = frozenset()  # columns of times that were converted to UTC
    ordered: frozenset[str] = frozenset()  # categories with an order other than the alphabet's
    # The number behind each label: Stata's or SPSS's code, or a whole number past 2^53.
    numbers: Mapping[str, Sequence[float]] = field(default_factory=dict)
    rounded: frozenset[str] = frozenset()  # columns of such whole numbers that became doubles
    single_precision: frozenset[str] = frozenset()  # columns of 32-bit floats
    durations: frozenset[str] = frozenset()
    non_answers: Mapping[str, Mapping[float, str]] = field(default_factory=dict)  # as labelled
    # Each label's place in the week or year. It orders what is shown, and never the coding.
    calendars: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def shown_order(self, name: str | None, codes: Sequence[float] | Array) -> Array:
        """The indices that put distinct, sorted values in the order that a reader expects."""
        if name is None or name not in self.calendars:
            return np.arange(len(codes))
        return np.argsort(np.take(self.calendars[name], np.asarray(codes, int)), kind="stable")

    def text(self, name: str, value: float) -> str:
        """A value as the user would write it."""
        if self.kinds[name] == "category":
            return self.labels[name][int(value)]
        if name in self.single_precision:
            value = as_typed(value)
        return (date_text if self.kinds[name] == "date" else number_text)(float(value))

    def value(self, name: str, text: str) -> float | None:
        """What a config's text stands for in this column, if anything."""
        if self.kinds[name] == "category":
            labels = self.labels[name]
            if text.strip() in labels:
                return labels.index(text.strip())
            return next(iter(self.codes_where(name, eq, text) or ()), None)
        if self.kinds[name] == "number":
            number = as_number(text)
            return as_single(number) if number and name in self.single_precision else number
        days = read_date(text.strip())
        return None if np.isnan(days) else days

    def codes_where(
        self, name: str, holds: Callable[[Any, Any], bool], constant: str
    ) -> list[int] | None:
        """The levels whose number compares so with `constant`, if both are numbers."""
        exact = as_exact_number(constant)
        if name not in self.numbers or exact is None:
            return None
        return [code for code, own in enumerate(self.numbers[name]) if holds(own, exact)]


def level_gist(level: str) -> str:
    """Without what a typist varies: case, spacing, letter width and a closing full stop."""
    return (" ".join(level.lower().split()) if level.isascii() else folded(level)).removesuffix(".")


def spellings(labels: Iterable[str], declared: Sequence[str] | None) -> dict[str, str]:
    """Each label, to the level it stands for: the declared one, if it differs only in case."""
    exact = set(declared or ())
    by_case = {level_gist(level): level for level in reversed(declared or ())}
    return {
        label: label if label in exact or not exact else by_case.get(level_gist(label), label)
        for label in labels
        if label
    }


def refuse_case_twins(
    name: str, levels: Sequence[str], declared: Sequence[str] | None, file: str
) -> None:
    # Most categories, and the largest, have no twins even by this coarser and quicker measure.
    joined = "\n".join(levels)
    coarse = joined.lower().replace(".", "").replace(" ", "").split("\n")
    if joined.isascii() and "".join(levels).isprintable() and len(set(coarse)) == len(levels):
        return
    by_case: dict[str, list[str]] = {}
    for level in levels:
        by_case.setdefault(level_gist(level), []).append(level)
    for twins in by_case.values():
        if len(twins) > 1 and not set(twins) <= set(declared or ()):
            raise DataError(
                f"{file}: {name} has the levels {listing(list(map(quoted, twins)))}, which differ "
                f"only in case, spacing or a full stop. List the levels in columns.{name}.levels: "
                "one spelling to merge them, or each to keep them apart.",
                f"{file}: {name} has levels that differ only in case, spacing or a full stop.",
            )


def label_codes(spelling: Mapping[str, str], codes: Mapping[str, int]) -> dict[str, int]:
    """Each label as it was read, to its level's code."""
    return {label: codes.get(level, UNSEEN) for label, level in spelling.items()} | {"": BLANK}


def recoding(labels: Sequence[str], codes: Mapping[str, int]) -> Array:
    """A lookup from a piece's own codes to the shared ones. Its last entry serves code -1."""
    return np.array([*map(codes.__getitem__, labels), BLANK], np.int32)
