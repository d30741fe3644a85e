"""Whether a column holds numbers, dates or a category."""

import re

from reportgen.errors import DataError, listing, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.sorts import DATES, NUMBERS, WORDS
from reportgen.reading.tallies import CellTally
from reportgen.reading.uses import (
    filter_nodes,
    is_grouping,
    is_in_factor,
    is_only_matched,
    must_count,
)
from reportgen.settings.columns import ColumnType

_MANY_VALUES = 12
_RARE_CODES = 0.05
_DATE_NAME = re.compile(r"(?i)(.*[ _.])?date|day|week|month|timestamp|datum|日期|月份")
_MONTHS = {str(month) for month in range(1, 13)}
_PADDED_MONTHS = {f"{month:02}" for month in range(1, 13)} | {"1"}  # as a number, .10 is .1

UNITS_ADVICE = (
    "If that is a flag, list it in data.flags. If it is a unit, write all cells in one unit "
    "without it."
)


class Ambiguous(DataError):
    """The cells seen so far can be read in two ways."""


def examples(seen: CellTally, sort: str) -> str:
    return listing([quoted(cell) for cell in seen.examples[sort]])


def kind_of(name: str, seen: CellTally, binding: Binding, file: str) -> ColumnType:
    setting = binding.setting(name)
    is_worded = seen.count("word") and not (seen.count(*NUMBERS) or setting.type)
    is_declared = setting.type == "category" and name in binding.classes
    if is_declared or (is_worded and name in binding.bare_responses):
        return "category"
    if setting.type == "category" and name in binding.numbers:
        raise binding.config_file.refuse(
            ("columns", name, "type"), f"{name} is used as a number, so it can't be a category."
        )
    if setting.type:
        return setting.type
    has_levels = setting.levels or (setting.reference and not is_in_factor(name, binding))
    if has_levels and name not in binding.numbers:
        return "category"
    numbers, dates, words = seen.count(*NUMBERS), seen.count(*DATES), seen.count(*WORDS)
    if (dates > numbers and dates >= words) or _is_year_and_month(name, seen, binding, file):
        return "date"
    if _counts_days(name, seen, binding):
        return "date"
    if name in binding.numbers or is_duration_column(seen):
        return "number"
    if _names_things(name, seen, binding, file):
        return "category"
    # Many different numbers among a few repeated words are numbers with strays, too.
    varied = seen.variety(*NUMBERS) > max(_MANY_VALUES, 2 * seen.variety(*WORDS))
    if numbers >= words + dates or varied:
        return "category" if _is_coded(name, seen, binding, file) else "number"
    many_sizes = seen.variety("scaled", *NUMBERS) > _MANY_VALUES or "scaled_fraction" in seen.signs
    if is_scaled(seen) and many_sizes and 2 * seen.count("scaled", *NUMBERS) > seen.cells.total():
        return "number"
    attached = seen.variety("quantity", "scaled")
    if name in binding.predictors and attached > max(_MANY_VALUES, seen.variety("word")):
        cells = examples(seen, "quantity" if seen.count("quantity") else "scaled")
        raise DataError(
            f"{file}: {name} holds numbers with text attached, such as {cells}. {UNITS_ADVICE} "
            f"If they are names, set columns.{name}.type: category.",
            summary=f"{file}: {name} holds numbers with text attached.",
        )
    return "category"


def _counts_days(name: str, seen: CellTally, binding: Binding) -> bool:
    """Whether it is a column of dates that a spreadsheet has saved as its own numbers."""
    is_compared = any(
        name in node.columns and any(arg.kind == "number" for arg in node.args)
        for node in filter_nodes(binding)
    )
    return (
        _DATE_NAME.fullmatch(name) is not None
        and seen.count(*NUMBERS) == seen.cells.total() > 0
        and "not_serial" not in seen.signs
        and not (is_compared or name in binding.numbers or is_in_factor(name, binding))
    )


def is_scaled(seen: CellTally) -> bool:
    """Whether its K and M are thousands and millions. Alone, 5m may be metres and 12B a seat."""
    signs = seen.signs.keys()
    return bool({"thousands", "scaled_money"} & signs or {"millions", "scaled_fraction"} <= signs)


def is_duration_column(seen: CellTally) -> bool:
    """A few times, or times on the hour, are more likely the slots of a timetable."""
    if "typed_duration" in seen.signs:
        return True
    varied = seen.variety("duration") > _MANY_VALUES and "off_the_hour" in seen.signs
    return varied and 2 * seen.count("duration", "quantity", "scaled") > seen.cells.total()


def _names_things(name: str, seen: CellTally, binding: Binding, file: str) -> bool:
    """Whether cells that are mostly numbers must keep their spelling."""
    grouping, in_factor = is_grouping(name, binding), is_in_factor(name, binding)
    if "mangled" in seen.signs and (grouping or in_factor):
        cause = f"{file}: {name} has ids that a spreadsheet has rounded"
        raise DataError(
            f"{cause}, such as {quoted(seen.signs['mangled'])}, so some may have become one. "
            f"Export it as text, or set columns.{name}.type if they are right.",
            summary=f"{cause}.",
        )
    if "long" in seen.signs and is_only_matched(name, binding):
        return True
    if "bands" in seen.signs and "not_bands" not in seen.signs:
        return seen.variety(*NUMBERS) <= _MANY_VALUES
    words = seen.count(*WORDS)
    if grouping and name not in binding.predictors:
        # As numbers, the ids 1.1 and 1.10 would be one.
        long = any(len(cell) > 15 for cell in seen.examples.get("integer", ()))
        return bool(words or long or seen.count("."))
    if in_factor and "twins" in seen.signs:
        twin = seen.signs["twins"]
        raise Ambiguous(
            f"{file}: {name} has both {twin} and {twin}0. Set columns.{name}.type to number if "
            "they are one level, or to category if they are two."
        )
    # A level such as 4+ or none. A word that stands once may be a slip.
    return in_factor and bool(seen.count("quantity", "scaled") or words > seen.variety(*WORDS))


def _is_coded(name: str, seen: CellTally, binding: Binding, file: str) -> bool:
    if not seen.count("code") or seen.count(".", ",", "either_mark") or must_count(name, binding):
        return False
    rare = seen.count("code") < _RARE_CODES * seen.count(*NUMBERS)
    if name in binding.predictors and rare and seen.variety(*NUMBERS) > _MANY_VALUES:
        raise Ambiguous(
            f"{file}: {name} holds numbers, a few with a leading zero as in a code: "
            f"{examples(seen, 'code')}. Set columns.{name}.type to number or category."
        )
    return True


def year_parts(seen: CellTally) -> frozenset[str]:
    """What follows the point, if every number is written as 2020.1 is."""
    return frozenset() if "not_year" in seen.signs else seen.year_parts


def has_padded_months(seen: CellTally) -> bool:
    parts = year_parts(seen)
    return parts <= _PADDED_MONTHS and any(part[0] == "0" for part in parts)


def _is_year_and_month(name: str, seen: CellTally, binding: Binding, file: str) -> bool:
    parts = year_parts(seen)
    if len(parts) < 4 or name in binding.responses:
        return False
    if has_padded_months(seen) or (parts <= _MONTHS and "10" in parts):
        return True
    if (parts <= _MONTHS and parts & {"11", "12"}) or "twins" in seen.signs:
        raise Ambiguous(
            f"{file}: {name} has cells such as {quoted(seen.signs['year_part'])}, which seem to be "
            "a year and its month or week. As numbers, 2020.1 and 2020.10 are one. Write them as "
            f"dates, such as 2020-10, or set columns.{name}.type to number or category."
        )
    return False
