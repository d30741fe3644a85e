"""Parts of a date, as categories in calendar order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.function import Function, Numbers, r_constant
from reportgen.formulas.tree import Node

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_FIRST_WEEKDAY = 3  # 1 January 1970 was a Thursday
_ROUNDING = 1e-9  # of a day; times are floats, and the hour must not come out as 2.9999
YEAR = 365.25


def months(days: Array) -> Array:
    """Since January 1970."""
    whole = np.floor(np.nan_to_num(days) + _ROUNDING).astype("datetime64[D]")
    return np.asarray(whole.astype("datetime64[M]").astype(float) + 0 * days)


def weekdays(days: Array) -> Array:
    """From Monday as 0."""
    return np.asarray((np.floor(days + _ROUNDING) + _FIRST_WEEKDAY) % 7)


def hours(days: Array) -> Array:
    return np.asarray(np.floor((days + _ROUNDING) % 1 * 24))


@dataclass
class DatePart(Function):
    name: str
    compute: Callable[[Array], Array]
    in_r: str  # in terms of a POSIXlt called at
    cycle_days: float | None = None
    labels: tuple[str, ...] = ()
    result = "category"
    takes_dates = True

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return self.compute(operands[0])

    def level_label(self, call: Node, value: float, learned: Numbers) -> str:
        return self.labels[int(value)] if self.labels else str(int(value))

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        part = f"(function(at) {self.in_r})(as_moment({operands[0]}))"
        labels = f", 0:{len(self.labels) - 1}, {r_constant(self.labels)}" if self.labels else ""
        return f"factor({part}{labels})"


FUNCTIONS = (
    DatePart("year", lambda days: months(days) // 12 + 1970, "at$year + 1900"),
    DatePart(
        "quarter",
        lambda days: months(days) % 12 // 3,
        "at$mon %/% 3",
        YEAR,
        ("Q1", "Q2", "Q3", "Q4"),
    ),
    DatePart("month", lambda days: months(days) % 12, "at$mon", YEAR, _MONTHS),
    DatePart("weekday", weekdays, "(at$wday + 6) %% 7", 7, _WEEKDAYS),
    DatePart("hour", hours, "at$hour", 1),
)
