"""Each category's levels across all pieces, in their order."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from reportgen.reading.binding import Binding
from reportgen.reading.calendar_names import calendar_places
from reportgen.reading.readings import Reading
from reportgen.reading.vocabulary import Vocabulary, refuse_case_twins, spellings
from reportgen.sources.arrow import LARGEST_EXACT
from reportgen.sources.source import DeclaredLevels


@dataclass(frozen=True)
class Levels:
    labels: list[str]  # in order
    spelling: dict[str, str]  # each label as it was read, to its level
    is_ordered: bool
    numbers: list[float]
    calendar: list[int]  # where they are weekdays or months that nothing has put in order


def _long_whole_numbers(labels: Collection[str]) -> dict[str, float]:
    if not all(re.fullmatch("-?[0-9]{1,100}", label) for label in labels):
        return {}
    numbers: dict[str, float] = {label: int(label) for label in labels}
    return numbers if any(abs(number) > LARGEST_EXACT for number in numbers.values()) else {}


def _leading_number(label: str) -> tuple[float, int]:
    """<5 comes before 5, and words after all numbers."""
    found = re.match(r"([<≤]?)[>≥~ ]*(-?[0-9]+(?:\.[0-9]+)?)", label)
    return (float(found[2]), -len(found[1])) if found else (math.inf, 0)


def levels_of(
    name: str,
    found: Collection[str],
    reading: Reading,
    declared: Sequence[DeclaredLevels],
    binding: Binding,
    file: str,
) -> Levels:
    """The config's order comes first, then that of the files, which `declared` has."""
    listed = binding.setting(name).levels
    spelling = spellings(found, listed)
    labels = sorted(set(spelling.values()))
    refuse_case_twins(name, labels, listed, file)
    coded = {
        spelling.get(label, label): code
        for levels in declared
        for label, code in zip(levels.labels, levels.codes, strict=False)
    }
    numbers = coded or _long_whole_numbers(labels)
    order = listed or [spelling.get(label, label) for one in declared for label in one.labels]
    if coded and not listed and len(declared) > 1:
        order = sorted(coded, key=coded.__getitem__)
    is_ordered = binding.config.data.level_order == "declared"
    calendar = []
    if is_ordered and order:
        places = {label: place for place, label in enumerate(dict.fromkeys(order))}
        labels.sort(key=lambda label: places.get(label, len(places)))
    elif is_ordered and (numbers or reading.is_numerals):
        labels.sort(key=numbers.__getitem__ if numbers else _leading_number)
    elif is_ordered:
        is_ordered, calendar = False, calendar_places(labels)
    behind = [numbers.get(label, math.nan) for label in labels] if numbers else []
    return Levels(labels, spelling, is_ordered, behind, calendar)


def vocabulary_of(readings: Mapping[str, Reading], levels: Mapping[str, Levels]) -> Vocabulary:
    return Vocabulary(
        kinds={name: reading.kind for name, reading in readings.items()},
        labels={name: found.labels for name, found in levels.items()},
        zoned=frozenset(name for name, reading in readings.items() if reading.zoned),
        ordered=frozenset(name for name, found in levels.items() if found.is_ordered),
        numbers={name: found.numbers for name, found in levels.items() if found.numbers},
        calendars={name: found.calendar for name, found in levels.items() if found.calendar},
        rounded=frozenset(name for name, reading in readings.items() if reading.is_rounded),
        single_precision=frozenset(name for name, reading in readings.items() if reading.is_single),
        durations=frozenset(name for name, reading in readings.items() if reading.unit_seconds),
    )
