"""Deciding how to read each column, from its cells and the config."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from reportgen.errors import DataError, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.dates import CENTURY_TURN, DAY_FIRST, MONTH_FIRST
from reportgen.reading.durations import seconds_in
from reportgen.reading.kinds import (
    Ambiguous,
    examples,
    has_padded_months,
    is_scaled,
    kind_of,
    year_parts,
)
from reportgen.reading.sorts import DATES, NUMBERS, WORDS
from reportgen.reading.tallies import CellTally, tally_cells
from reportgen.reading.uses import is_grouping, is_in_factor, is_only_matched, must_count
from reportgen.reading.vocabulary import Vocabulary
from reportgen.results.data import Layout
from reportgen.settings.columns import ColumnType
from reportgen.settings.data import Data
from reportgen.sources.arrow import from_texts
from reportgen.sources.source import Source

_WRITTEN = [sort for sort in NUMBERS if sort != "typed"]


@dataclass(frozen=True)
class Reading:
    kind: ColumnType
    # The first rows can't settle this reading, and a later cell wouldn't show it to be wrong.
    is_provisional: bool = False

    decimal: str | None = None  # None accepts only numbers that need no decimal mark
    has_decimals: bool = False
    may_be_codes: bool = False  # a leading zero further down would make it a category
    must_be_exact: bool = False  # and so would a whole number past 2^53
    is_rounded: bool = False  # it has such numbers, but is computed with
    is_single: bool = False  # 32-bit floats
    becomes_single: bool = False  # to meet the levels of fitted rows that are
    is_scaled: bool = False  # 850K, 1.2M
    unit_seconds: int | None = None  # for durations

    date_order: str | None = None  # None accepts only dates whose order is plain
    zoned: bool = False
    has_padded_months: bool = False  # 2020.1 is October, beside 2020.01
    in_workbook: bool = False  # where a number among dates counts from the spreadsheet's epoch

    is_numerals: bool = False  # a category of numbers or of outcomes, in which NA is no level


@dataclass(frozen=True)
class Precedent:
    """How the fitted rows were read, which rows to predict follow."""

    vocabulary: Vocabulary
    layout: Layout


def choose_readings(
    tallies: Mapping[str, CellTally],
    binding: Binding,
    table: Source,
    precedent: Precedent | None = None,
    refused: dict[str, DataError] | None = None,
) -> dict[str, Reading]:
    """Given `refused`, a column that can't be settled goes there and stops nothing."""
    usual = precedent and precedent.layout

    @cache
    def own_marks() -> set[str]:
        texts = (from_texts(cells) for cells in table.text_sample if _has_marks(cells))
        others = [tally_cells(text, Data.model_construct()) for text in texts]
        numeric = [seen for seen in [*tallies.values(), *others] if not seen.count(*WORDS, *DATES)]
        return {mark for seen in numeric for mark in ".," if seen.count(mark)}

    def file_marks() -> set[str]:
        alike = usual and (len(table.header) == 1 or usual.delimiter == table.layout.delimiter)
        return own_marks() or ({usual.decimal} if usual and alike and usual.decimal else set())

    overall = sum(tallies.values(), CellTally())
    follows_order = usual and usual.date_order and not overall.count(DAY_FIRST, MONTH_FIRST)
    if follows_order and usual and usual.date_order:
        overall.cells[usual.date_order] = 1

    def choose(name: str, seen: CellTally) -> Reading:
        kind = (
            precedent.vocabulary.kinds[name]
            if precedent
            else kind_of(name, seen, binding, table.name)
        )
        if kind == "category":
            reading = _of_category(name, seen, binding)
        elif kind == "date":
            reading = _of_dates(name, seen, overall, binding, table)
        else:
            reading = _of_numbers(name, seen, binding, table, file_marks)
        if precedent is None:
            return reading
        # A cell that doesn't fit only loses its own prediction, so there is no second attempt:
        # the first rows decide only if they show the mark or the order themselves.
        is_shown = kind == "category" or seen.count(".", ",", DAY_FIRST, MONTH_FIRST)
        is_level = is_in_factor(name, binding) or is_grouping(name, binding)
        return replace(
            reading,
            is_provisional=not is_shown,
            zoned=name in precedent.vocabulary.zoned,
            may_be_codes=False,
            must_be_exact=False,
            is_single=reading.is_single and not is_level,
            becomes_single=is_level and name in precedent.vocabulary.single_precision,
        )

    readings = {}
    for name, seen in tallies.items():
        try:
            readings[name] = choose(name, seen)
        except DataError as error:
            if refused is None:
                raise
            refused[name] = error
    return readings


def _has_marks(cells: Sequence[str]) -> bool:
    return any("." in cell or "," in cell for cell in cells)


def _of_category(name: str, seen: CellTally, binding: Binding) -> Reading:
    by_digits = "long" in seen.signs or (is_in_factor(name, binding) and seen.count(*NUMBERS) > 0)
    by_digits = by_digits or name in binding.bare_responses
    return Reading("category", is_numerals=by_digits and not binding.setting(name).type)


def _of_numbers(
    name: str, seen: CellTally, binding: Binding, table: Source, file_marks: Callable[[], set[str]]
) -> Reading:
    setting = binding.setting(name)
    decimal = binding.config.data.decimal or _decimal(name, seen, table, file_marks)
    decimal = decimal or next((mark for mark in ".," if f"scaled {mark}" in seen.signs), None)
    has_decimals = bool(seen.count(".", ",", "either_mark"))
    is_free = not (setting.type or must_count(name, binding))
    unit_seconds = None
    if seen.count("duration") > seen.count(*NUMBERS):
        unit_seconds = seconds_in(setting.unit)
        if unit_seconds is None and ("two_part" in seen.signs or setting.unit):
            raise DataError.quoting_no_row(
                f"{table.name}: {name} holds lengths of time. Set columns.{name}.unit to seconds, "
                "minutes, hours or days: 12:34 is hours and minutes under the last two. "
                f"If they are labels, set columns.{name}.type: category."
            )
        unit_seconds = unit_seconds or 1
    return Reading(
        "number",
        is_provisional=bool(year_parts(seen)) and not setting.type,
        decimal=decimal,
        has_decimals=has_decimals and not (seen.count(*WORDS) or binding.config.data.flags),
        may_be_codes=is_free and not has_decimals and not seen.count("code"),
        must_be_exact=not setting.type and is_only_matched(name, binding),
        is_rounded="long" in seen.signs,
        is_single="single" in seen.signs
        and "double" not in seen.signs
        and not binding.config.data.casts_to_doubles
        and not seen.count(*_WRITTEN),
        is_scaled=is_scaled(seen),
        unit_seconds=unit_seconds,
    )


def _of_dates(
    name: str, seen: CellTally, overall: CellTally, binding: Binding, table: Source
) -> Reading:
    signs = seen.signs
    if {"iso_early", "slashed_late"} <= signs.keys() and not {
        "iso_late",
        "slashed_early",
    } & signs.keys():
        cause = (
            f"{table.name}: {name} mixes dates with text, as when a spreadsheet has swapped day "
            "and month in the cells that it could convert"
        )
        raise Ambiguous(
            f"{cause}: {quoted(signs['iso_early'])} beside {quoted(signs['slashed_late'])}. "
            "Use the file as it was before a spreadsheet opened it, or import the column as text.",
            summary=f"{cause}.",
        )
    order = binding.config.data.date_format
    if year_parts(seen):
        order = "%Y.%m"
    return Reading(
        "date",
        # Typed dates that could all be swapped may be followed by text that wasn't.
        is_provisional="iso_early" in signs and "iso_late" not in signs and bool(order),
        date_order=order or _date_order(name, seen, overall, table),
        zoned=seen.zoned,
        has_padded_months=has_padded_months(seen),
        in_workbook=table.layout.format == "workbook",
    )


def _decimal(
    name: str, seen: CellTally, table: Source, file_marks: Callable[[], set[str]]
) -> str | None:
    own = seen.commoner(".", ",")
    if own or not seen.count("either_mark"):
        return own
    if len(marks := file_marks()) == 1:
        return next(iter(marks))
    # 1.070 is a decimal, unless something points to a country where it is a thousand.
    pointers = (
        table.layout.delimiter == ";",
        any("," in cell or cell.endswith("€") for cell in seen.examples["either_mark"]),
        any(len(cell.lstrip("-")) in (2, 3) for cell in seen.examples.get("integer", ())),
    )
    if not any(pointers):
        return "."
    raise Ambiguous(
        f"{table.name}: {name} has cells such as {examples(seen, 'either_mark')}, and nothing "
        "shows whether that mark is for decimals or thousands. "
        'Set data.decimal to the decimal mark: "." or ",".'
    )


def _date_order(name: str, seen: CellTally, overall: CellTally, table: Source) -> str | None:
    _refuse_doubtful_years(name, seen, table)
    own = seen.commoner(DAY_FIRST, MONTH_FIRST)
    if own or not seen.count("either_order"):
        return own
    if bool(overall.count(DAY_FIRST)) != bool(overall.count(MONTH_FIRST)):
        return overall.commoner(DAY_FIRST, MONTH_FIRST)
    cell = seen.examples["either_order"][0]
    mark = "/" if "/" in cell else "-"
    year = "%Y" if re.search("[-/][0-9]{4}", cell) else "%y"
    raise Ambiguous(
        f"{table.name}: {name} has dates such as {examples(seen, 'either_order')}, and nothing "
        "shows whether the day or the month comes first. Set data.date_format to "
        f'"%d{mark}%m{mark}{year}" or "%m{mark}%d{mark}{year}".'
    )


def _refuse_doubtful_years(name: str, seen: CellTally, table: Source) -> None:
    if not (years := seen.short_years):
        return
    cells = examples(seen, next(sort for sort in DATES if seen.count(sort)))
    if 1 <= min(years) <= 3 and 28 <= max(years) <= 31:
        raise Ambiguous(
            f"{table.name}: {name} has dates such as {cells}, whose last number may be the day or "
            'the year. Set data.date_format, such as "%y/%m/%d", "%d/%m/%y" or "%b %d".'
        )
    if all(years & set(range(start, start + 10)) for start in (CENTURY_TURN - 10, CENTURY_TURN)):
        raise DataError(
            f"{table.name}: {name} has dates such as {cells}, and nothing shows their century. "
            "Write the years with four digits.",
            f"{table.name}: {name} has dates that don't show their century.",
        )
