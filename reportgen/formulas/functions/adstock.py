"""adstock(): a value, plus a share of the stock that earlier ones have left."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.function import Operand, TrialValues
from reportgen.formulas.options import Option, number
from reportgen.formulas.series import Series, SeriesFunction
from reportgen.formulas.tree import Node

_HIGHEST_RATE = 0.99
_FIRST_TRIED = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_FORGOTTEN = 1e-18


def _rate(node: Node) -> float:
    if not 0 <= (rate := number(node)) < 1:
        raise ValueError
    return rate


class Adstock(SeriesFunction):
    """The stock starts at 0. It fades through a gap or a blank, to which nothing is added."""

    name = "adstock"
    estimates = "rate"
    options = (
        Option(
            "rate",
            _rate,
            "adstock()'s rate is the share that carries over, from 0 to below 1, such as "
            "adstock(x, 0.6). Leave it out to have it estimated.",
        ),
    )

    def trial_values(self, call: Node, operand: Operand) -> TrialValues:
        return TrialValues(_FIRST_TRIED, 0, _HIGHEST_RATE, resolution=1e-4)

    def over_time(self, call: Node, series: Series) -> Array:
        gaps = np.diff(series.periods, prepend=0) * series.follows
        stock, reach = np.where(np.isnan(series.values), 0, series.values), 1
        if not (is_first := ~series.follows | (gaps != 0)).all():
            # Rows to predict that share a time are alternatives, of which the first carries on.
            carried = self.over_time(call, series.take(is_first)) - stock[is_first]
            return np.asarray(stock + carried[np.cumsum(is_first) - 1])
        kept = self.settings(call)["rate"] ** gaps * series.follows
        # Each round doubles the number of earlier rows that a stock has taken in.
        while reach < len(stock) and kept.max() > _FORGOTTEN:
            stock[reach:] += np.where(kept[reach:] > 0, kept[reach:] * stock[:-reach], 0)
            kept[reach:] = kept[reach:] * kept[:-reach]
            reach *= 2
        return stock

    def memory(self, call: Node, series: Series) -> Series:
        return Series(series.panels, series.periods, self.over_time(call, series)).last(1)

    def after_change(self, call: Node, before: Any, now: Any) -> Any:
        rate = self.settings(call)["rate"]
        return now + before * rate / (1 - rate)

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return f"stock({operands[0]}, {self.settings(call)['rate']!r})"


FUNCTIONS = (Adstock(),)
