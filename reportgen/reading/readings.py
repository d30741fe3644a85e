"""Deciding how to read each column, from its cells and the config."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from reportgen.errors import DataError, listing, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.dates import CENTURY_TURN, DAY_FIRST, MONTH_FIRST
from reportgen.reading.tallies import DATES, NUMBERS, WORDS, CellTally, tally_cells
from reportgen.results.data import Layout
from reportgen.settings.columns import ColumnType
from reportgen.sources.arrow import from_texts
from reportgen.sources.source import Source

_MANY_VALUES = 12
_RARE_CODES = 0.05


@dataclass(frozen=True)
class Reading:
    kind: ColumnType
    decimal: str | None = None  # None accepts only numbers that need no decimal mark
    date_order: str | None = None  # None accepts only dates whose order is plain
    has_decimals: bool = False
    may_be_codes: bool = False  # a leading zero further down would make it a category
    zoned: bool = False


class Ambiguous(DataError):
    """The cells seen so far can be read in two ways."""


def choose_readings(
    tallies: Mapping[str, CellTally],
    binding: Binding,
    table: Source,
    kinds: Mapping[str, ColumnType] | None = None,
    refused: dict[str, DataError] | None = None,
    usual: Layout | None = None,
) -> dict[str, Reading]:
    """`kinds` fixes the types, for rows that must be read as the fitted ones were. Given
    `refused`, a column that can't be settled goes there and stops nothing. `usual` is the
    layout of the fitted rows, which settles what a like file leaves open."""

    @cache
    def file_marks() -> set[str]:
        others = [
            tally_cells(from_texts(cells)) for cells in table.text_sample if _has_marks(cells)
        ]
        numeric = [seen for seen in [*tallies.values(), *others] if not seen.count(*WORDS, *DATES)]
        marks = {mark for seen in numeric for mark in ".," if seen.count(mark)}
        alike = usual and (len(table.header) == 1 or usual.delimiter == table.layout.delimiter)
        return marks or ({usual.decimal} if usual and alike and usual.decimal else set())

    overall = sum(tallies.values(), CellTally())
    if usual and usual.date_order and not overall.count(DAY_FIRST, MONTH_FIRST):
        overall.cells[usual.date_order] = 1

    def choose(name: str, seen: CellTally) -> Reading:
        kind = (kinds or {}).get(name) or _kind(name, seen, binding, table)
        if kind == "category":
            return Reading(kind)
        if kind == "date":
            return Reading(
                kind,
                date_order=binding.config.data.date_format
                or _date_order(name, seen, overall, table),
                zoned=seen.zoned,
            )
        decimal = binding.config.data.decimal or _decimal(name, seen, table, file_marks)
        has_decimals = bool(seen.count(".", ",", "either_mark"))
        free = not (kinds or binding.setting(name).type or _must_count(name, binding))
        return Reading(
            kind, decimal, None, has_decimals, free and not has_decimals and not seen.count("code")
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


def _must_count(name: str, binding: Binding) -> bool:
    ordering_only = name == binding.roles.get("order_by") and name not in binding.predictors
    return name in binding.numbers or ordering_only


def _kind(name: str, seen: CellTally, binding: Binding, table: Source) -> ColumnType:
    setting = binding.setting(name)
    if setting.type == "category" and name in binding.numbers:
        raise binding.config_file.refuse(
            ("columns", name, "type"), f"{name} is used as a number, so it can't be a category."
        )
    if setting.type:
        return setting.type
    if (setting.levels or setting.reference) and name not in binding.numbers:
        in_factor = any(name in f.numbered_categories for f in binding.formulas.values())
        if setting.levels or not in_factor:
            return "category"
    numbers, dates, words = seen.count(*NUMBERS), seen.count(*DATES), seen.count(*WORDS)
    if dates > numbers and dates >= words:
        return "date"
    if name in binding.numbers:
        return "number"
    grouping = name in (binding.roles.get(role) for role in ("panel", "cluster", "by"))
    # As numbers, the ids 1.1 and 1.10 would be one, and so would two that differ in a 17th digit.
    long = any(
        len(cell) > 15 for sort in ("integer", "typed") for cell in seen.examples.get(sort, ())
    )
    if (words or long or seen.count(".")) and grouping and name not in binding.predictors:
        return "category"
    # Many different numbers among a few repeated words are numbers with strays, too.
    varied = seen.variety(*NUMBERS) > max(_MANY_VALUES, 2 * seen.variety(*WORDS))
    if numbers >= words + dates or varied:
        coded = seen.count("code") and not seen.count(".", ",", "either_mark")
        if not coded or _must_count(name, binding):
            return "number"
        rare = seen.count("code") < _RARE_CODES * numbers
        if name in binding.predictors and rare and seen.variety(*NUMBERS) > _MANY_VALUES:
            raise Ambiguous(
                f"{table.name}: {name} holds numbers, a few with a leading zero as in a code: "
                f"{_cells(seen, 'code')}. Set columns.{name}.type to number or category."
            )
        return "category"
    if name in binding.predictors and seen.variety("quantity") > max(
        _MANY_VALUES, seen.variety("word")
    ):
        raise DataError(
            f"{table.name}: {name} holds numbers with text attached, such as "
            f"{_cells(seen, 'quantity')}. Remove the text, or set columns.{name}.type: category."
        )
    return "category"


def _cells(seen: CellTally, sort: str) -> str:
    return listing([quoted(cell) for cell in seen.examples[sort]])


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
        f"{table.name}: {name} has cells such as {_cells(seen, 'either_mark')}, and nothing shows "
        "whether that mark is for decimals or thousands. "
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
    year = "%Y" if cell.split(mark)[2][:4].isdigit() and len(cell.split(mark)[2]) >= 4 else "%y"
    time = " " + ":".join(["%H", "%M", "%S"][: cell.count(":") + 1]) if ":" in cell else ""
    raise Ambiguous(
        f"{table.name}: {name} has dates such as {_cells(seen, 'either_order')}, and nothing shows "
        "whether the day or the month comes first. Set data.date_format to "
        f'"%d{mark}%m{mark}{year}{time}" or "%m{mark}%d{mark}{year}{time}".'
    )


def _refuse_doubtful_years(name: str, seen: CellTally, table: Source) -> None:
    if not (years := seen.short_years):
        return
    cells = _cells(seen, next(sort for sort in DATES if seen.count(sort)))
    if 1 <= min(years) <= 3 and 28 <= max(years) <= 31:
        raise Ambiguous(
            f"{table.name}: {name} has dates such as {cells}, whose last number may be the day or "
            'the year. Set data.date_format, such as "%y/%m/%d", "%d/%m/%y" or "%b %d".'
        )
    if all(years & set(range(start, start + 10)) for start in (CENTURY_TURN - 10, CENTURY_TURN)):
        raise DataError(
            f"{table.name}: {name} has dates such as {cells}, and nothing shows their century. "
            "Write the years with four digits."
        )
