"""What the period of a forecast brought a year earlier, for a reader to set it against."""

from datetime import date, timedelta
from functools import partial

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.results.predictions import PredictionSummary

_EPOCH = date(1970, 1, 1)
_WHOLE_WEEKS = timedelta(364)  # keeps the weekdays


def _within(block: Block, design: Design, time: str, ends: tuple[int, int]) -> Array:
    """The rows between the ends, their outcomes' sum, and how many lie at each end."""
    days = np.floor(block[time])
    inside = (ends[0] <= days) & (days <= ends[1])
    outcomes = design.scale.original(block, design.learned)[inside]
    return np.array([inside.sum(), outcomes.sum(), *((days == end).sum() for end in ends)])


def _calendar_year_back(day: date) -> date:
    """The end of February stays that."""
    if day.month == 2 and (day + timedelta(1)).month == 3:
        return date(day.year - 1, 3, 1) - timedelta(1)
    return day.replace(year=day.year - 1)


def total_a_year_before(summary: PredictionSummary, selected: Candidate) -> float | None:
    """Only if every predicted row has a recorded one to match it."""
    data, total = selected.data, summary.total
    if not (data.order and summary.times and total) or data.frequency:
        return None
    if data.vocabulary.kinds[data.order.column] != "date":
        return None
    span = [date.fromisoformat(time[:10]) for time in summary.times]
    if span[0].year == date.min.year:
        return None
    for earlier in ([day - _WHOLE_WEEKS for day in span], map(_calendar_year_back, span)):
        first, last = ((day - _EPOCH).days for day in earlier)
        design, time = selected.model.design, data.order.column
        count = partial(_within, design=design, time=time, ends=(first, last))
        rows, outcomes, *at_ends = data.fold(count)
        if rows == total.rows and all(at_ends):
            return float(outcomes)
    return None
