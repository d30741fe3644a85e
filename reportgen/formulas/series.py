"""Functions of a value's past, which need the rows in time order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.function import Function
from reportgen.formulas.tree import Node


@dataclass(frozen=True)
class Series:
    """An operand's values, sorted by panel and then by period. Periods are whole numbers."""

    panels: Array
    periods: Array
    values: Array

    def __len__(self) -> int:
        return len(self.values)

    def take(self, index: Array) -> "Series":
        return Series(self.panels[index], self.periods[index], self.values[index])

    @staticmethod
    def joined(parts: Sequence["Series"]) -> "Series":
        fields = ((part.panels, part.periods, part.values) for part in parts)
        return Series(*map(np.concatenate, zip(*fields, strict=True)))

    @cached_property
    def follows(self) -> Array:
        """For each row, whether the one before it is of its panel."""
        return np.append(False, self.panels[1:] == self.panels[:-1])[: len(self)]

    def places_back(self, steps: int) -> Array:
        """For each row, the place of the one `steps` periods before it, or -1."""
        # Long gaps are shortened, so that one rising key serves all panels.
        gaps = np.minimum(np.diff(self.periods, prepend=self.periods[:1]), steps + 1)
        keys = np.cumsum(np.where(self.follows, gaps, steps + 1))
        places = np.searchsorted(keys, keys - steps)
        return np.where(keys[places] == keys - steps, places, -1)

    def back(self, steps: int) -> Array:
        return np.append(self.values, np.nan)[self.places_back(steps)]

    def last(self, count: int) -> "Series":
        """Each panel's last rows."""
        is_followed = np.zeros(len(self), bool)
        is_followed[:-count] = self.panels[count:] == self.panels[:-count]
        return self.take(~is_followed)


class SeriesFunction(Function):
    """Its values are worked out for all rows before any is left out, and kept as a column."""

    shape = "linear"
    needs_present = True  # False if a row's own value plays no part

    def over_time(self, call: Node, series: Series) -> Array:
        raise NotImplementedError

    def memory(self, call: Node, series: Series) -> Series:
        """A few rows of each panel that leave later results as all of `series` would."""
        raise NotImplementedError

    def after_change(self, call: Node, before: Any, now: Any) -> Any:
        """The result when the operand has always been `before`, and has just become `now`."""
        raise NotImplementedError
