"""What was read, and which rows were used."""

from reportgen.results.record import ByRules, Maybe, Record

MOST_CORRELATED = 100


class Layout(Record):
    """How the source was read."""

    format: str
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    subheader_rows: int = 0
    note_rows: int = 0
    hidden_rows: int = 0  # hidden or filtered out in the sheet, and read like the others
    decimal: str | None = None
    date_order: str | None = None  # day_first, month_first, or a declared format
    missing_codes: list[str] = []


class SourceFile(Record):
    name: str
    sha256: str | None
    rows: int


class Exclusion(Record):
    reason: str  # totals_row, where, exclude, holdout, missing, no_history or zero_weight
    count: int
    rows: list[str] = []  # the first few, by name
    notes: dict[str, str] = {}  # for exclude: each id's stated reason


class Level(Record):
    name: str
    count: int


class ColumnSummary(Record):
    """A column over the rows used. Dates are in days since 1970."""

    name: str
    label: str
    unit: str | None = None
    adds_up: bool | None = None  # as the config has it
    type: str
    roles: list[str]
    missing: int  # among the rows that no filter left out
    min: Maybe = None
    q1: Maybe = None
    median: Maybe = None
    mean: Maybe = None
    q3: Maybe = None
    max: Maybe = None
    sd: Maybe = None
    two_valued: bool = False
    level_count: int | None = None
    levels: list[Level] = []  # the commonest; in their own order, if they have one
    missing_like_levels: list[str] = []  # such as NA, kept as real categories


class Correlations(Record):
    """Of the numeric columns; of very many, only those closest to the response."""

    columns: list[str]
    values: list[list[Maybe]]


class Duplicates(Record):
    count: int  # ids that name more than one row
    examples: list[str]


class TimeStep(Record):
    """How times are counted in periods: (the time in `unit`s - `origin`) / `length`, rounded."""

    unit: str = "plain"  # plain (the number itself, or days), month, workday or row
    length: float = 1.0
    origin: float = 0.0
    is_local: bool = False  # zoned times count as their clocks showed them
    workdays: list[int] = []  # from Monday as 0
    coding: str | None = None  # how a number spells a date, such as yyyymmdd
    per_year: int | None = None  # with a coding: 2, 4 or 12 parts, or 53 for ISO weeks


class FilledCells(Record):
    column: str
    label: str
    value: str
    is_median: bool
    count: int  # among the rows used


class MissingOutcomes(Record):
    """Rows that lack only their response, where that goes with a predictor."""

    share: float
    column: str
    share_low: float  # among the rows below its median, or at the level that lacks fewest
    share_high: float


class IncompleteRows(Record):
    """Rows that lack a predictor, where their outcomes differ from the fitted rows'."""

    count: int
    level: str | None  # of a response with two, whose share the means are
    mean: float
    mean_fitted: float


class DataSummary(Record):
    rows_read: int
    rows_used: int
    sha256: str
    column_sha256: dict[str, str]  # of each column's values as read
    column_types: dict[str, str]
    excluded: list[Exclusion]
    files: list[SourceFile]
    layout: Layout
    columns: list[ColumnSummary]
    correlations: Correlations
    duplicate_ids: Duplicates | None
    unmatched_exclusions: list[str]
    time_step: TimeStep | None = None  # None without `order_by`, or if the times are on no grid
    derived: dict[str, str] = {}  # each column's expression
    filled: list[FilledCells] = []
    missing_outcomes: ByRules[MissingOutcomes | None] = None
    incomplete_rows: ByRules[IncompleteRows | None] = None
    rows_sampled: int  # for quartiles and shapes; all rows unless they are many
    level_orders: dict[str, list[str]] = {}  # of the categories that have an order of their own
    calendar_orders: dict[str, list[str]] = {}  # of weekdays and months that have none
    level_codes: dict[str, dict[str, float]] = {}  # Stata's or SPSS's number for each label
    single_precision: list[str] = []  # columns of 32-bit floats, to which constants are rounded
