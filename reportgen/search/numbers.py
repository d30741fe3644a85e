"""The forms that a number may take: straight, logged, curved, or with thresholds."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.functions.spline import natural_spline
from reportgen.formulas.tree import Node, call, column, constant_node, power
from reportgen.reading.dates import date_text
from reportgen.search.features import CornerKind, Feature, Piece, standardised

_SPLINE_DFS = (2, 3, 4, 6, 8, 12)
_DEGREES = (2, 3)
_ROWS_PER_DF = 12
_CORNER_SHARES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)
_FEWEST_BEYOND = 8  # rows on each side of a threshold
_WORTH_A_LOG = 2.5  # the greatest value over the least
_SKEWED = 1.0
_OPERAND = column("operand")


def _skewness(values: Array) -> float:
    return float(np.mean(standardised(values) ** 3))


@dataclass(eq=False)
class Number(Feature):
    """It may be straight, logged or curved, and have thresholds."""

    crosses: bool = True
    is_date: bool = False
    most_df: int = _SPLINE_DFS[-1]
    _curves: dict[tuple[Node, int], Piece] = field(default_factory=dict)
    _corners: dict[tuple[CornerKind, float], Piece] = field(default_factory=dict)
    least: float = math.nan  # over all rows, of which `values` may be a sample

    @cached_property
    def _sorted(self) -> Array:
        return np.sort(self.values)

    @cached_property
    def _distinct(self) -> int:
        return 1 + int(np.count_nonzero(np.diff(self._sorted)))

    @cached_property
    def axes(self) -> dict[Node, Array]:
        axes, values = {self.node: self.values}, self.values
        if not (self._distinct > 2 and self.least >= 0):
            return axes
        if self.least > 0 and values.max() > _WORTH_A_LOG * values.min():
            axes[call("log", self.node)] = np.log(values)
        elif self.least == 0 and _skewness(values) > _SKEWED:
            name = "log1p" if values[values > 0].min() >= 1 else "sqrt"
            axes[call(name, self.node)] = self._called(name)
        return axes

    def _called(self, function: str, *settings: Node) -> Array:
        return np.asarray(
            evaluate(call(function, _OPERAND, *settings), {_OPERAND.text: self.values})
        )

    @cached_property
    def _evenest(self) -> Node:
        return min(self.axes, key=lambda axis: round(abs(_skewness(self.axes[axis])), 6))

    @cached_property
    def _dfs(self) -> list[int]:
        most = min(self.most_df, max(len(self.values) // _ROWS_PER_DF, 2))
        usable = [df for df in _SPLINE_DFS if df <= most] * (self._distinct > 2)
        enough = next((df for df in usable if df >= 2 * self._distinct), most)
        return [1, *(df for df in usable if df <= enough)]

    @cached_property
    def _has_ties(self) -> bool:
        """So many that R's own choice of knots would repeat one."""
        marks = np.quantile(self._sorted, np.linspace(0, 1, 25))
        return bool((np.diff(marks) <= 0).any())

    def curve(self, axis: Node, df: int) -> Piece:
        if (axis, df) not in self._curves:
            values, node = self.axes[axis], axis
            if df > 1:
                knots, option = self._knots(values, df)
                node = call("ns", axis, option)
                values = natural_spline(values, [values.min(), *knots, values.max()]).T
            self._curves[axis, df] = Piece(self, (node,), standardised(values), axis, df)
        return self._curves[axis, df]

    @cached_property
    def _polynomials(self) -> list[Piece]:
        """A law of this form is met exactly by no spline."""
        degrees = [d for d in _DEGREES if d < self._distinct - 1 and d < len(self.values) / 4]
        powers = standardised(self.values) ** np.arange(1, _DEGREES[-1] + 1)[:, None]
        nodes = {d: (call("poly", self.node, constant_node(d)),) for d in degrees}
        found = [Piece(self, nodes[d], standardised(powers[:d]), self.node, d) for d in degrees]
        return found if self.most_df == _SPLINE_DFS[-1] else []

    def _knots(self, values: Array, df: int) -> tuple[list[float], Node]:
        """Those of a df are among those of its multiples, so the one curve spans the other."""
        shares = np.arange(1, df) / df
        if not self._has_ties:
            knots = np.quantile(values, shares).tolist()
            return knots, Node("option", "df", (constant_node(df),))
        inside = values[(values > values.min()) & (values < values.max())]
        marks = np.quantile(inside, shares, method="lower").tolist()
        knots = sorted({_rounded(mark, values) for mark in marks})
        listed = Node("list", "", tuple(map(constant_node, knots)))
        return knots, Node("option", "knots", (listed,))

    def alternatives(self, present: Piece | None) -> list[Piece]:
        if self.is_literal:
            return []
        lines = [self.curve(axis, 1) for axis in self.axes]
        if present is None:
            return lines + [self.curve(self._evenest, df) for df in self._dfs if df in (2, 4)]
        axes = dict.fromkeys([present.axis or self._evenest, self._evenest])
        dfs = [df for df in self._dfs[1:] if present.df <= df <= max(3 * present.df, 8)]
        return lines + [self.curve(axis, df) for axis in axes for df in dfs] + self._polynomials

    def simpler(self, present: Piece) -> list[Piece]:
        if self.is_literal or present.df == 1:
            return []
        lower = [df for df in self._dfs[1:] if df < present.df][-2:]
        curves = [self.curve(present.axis or self.node, df) for df in lower]
        curves += [own for own in self._polynomials if own.df < present.df]
        return curves + [self.curve(axis, 1) for axis in self.axes]

    def side(self, main: Piece, df: int) -> Piece:
        df = 1 if main in self._polynomials else df
        fitting = max(own for own in self._dfs if own <= df and main.df % own == 0)
        return main if main.axis is None else self.curve(main.axis, fitting)

    def spanning(self, main: Piece | None, side: Piece) -> Piece:
        if main is None or side.axis is None:
            return side
        if main.axis == side.axis and side.df == 1:
            return main
        least = main.df if main.axis else main.width
        dfs = [df for df in self._dfs if df % side.df == 0]
        return self.curve(side.axis, next((df for df in dfs if df >= least), dfs[-1]))

    def sides(self, main: Piece, present: Piece | None) -> list[Piece]:
        if self.is_literal:
            return [main]
        dfs = [1, 3 if main.df == 3 else 2]
        if present is not None:
            dfs = [present.df, *[df for df in (2, 3, 4, 6) if df > present.df][:2]]
        return [self.curve(main.axis or self._evenest, df) for df in dfs if df in self._dfs]

    def corner(self, kind: CornerKind, at: float) -> Piece:
        if (kind, at) not in self._corners:
            bound = Node("text", date_text(at)) if self.is_date else constant_node(at)
            if kind == "step":
                node = call("I", Node("operator", ">", (self.node, bound)))
                values = 1.0 * (self.values > at)
            else:
                node, values = call(kind, self.node, bound), self._called(kind, bound)
            self._corners[kind, at] = Piece(
                self, (node,), standardised(values), corner=True, threshold=(kind, at)
            )
        return self._corners[kind, at]

    def thresholds(self, shares: Sequence[float], kind: CornerKind) -> Iterator[float]:
        """Round values near these quantiles, with enough rows on both sides."""
        values, count = self._sorted, len(self._sorted)
        marks = values[(np.clip(shares, 0, 1) * (count - 1)).astype(int)].tolist()
        for at in dict.fromkeys(
            mark // 1 if self.is_date else _rounded(mark, values) for mark in marks
        ):
            before = np.searchsorted(values, at, "right" if kind == "step" else "left")
            if min(before, count - np.searchsorted(values, at, "right")) >= _FEWEST_BEYOND:
                yield at

    def share_below(self, at: float) -> float:
        return float(np.searchsorted(self._sorted, at) / len(self._sorted))

    @cached_property
    def _first_corners(self) -> dict[CornerKind, list[Piece]]:
        kinds: tuple[CornerKind, ...] = ("above", "below", "step")
        shares = _CORNER_SHARES if len(self._dfs) > 1 else ()
        # above() and below() would spell a date as a number of days.
        tried = {k: () if self.is_date and k != "step" else shares for k in kinds}
        return {k: [self.corner(k, at) for at in self.thresholds(tried[k], k)] for k in kinds}

    def corners(self, has_main: bool) -> list[Piece]:
        """Beside a straight effect, a threshold from below adds the same as one from above."""
        found = self._first_corners
        bends = self._bends if self.is_literal else []
        return found["above"] + found["step"] + ([] if has_main else found["below"]) + bends

    @cached_property
    def _bends(self) -> list[Piece]:
        """For a line that no curve may replace."""
        forms = {axis: values for axis, values in self.axes.items() if axis != self.node}
        forms |= {power(self.node, 2): self.values**2} if self.node.kind == "name" else {}
        own = [Piece(self, (n,), standardised(v), corner=True) for n, v in forms.items()]
        return own if self._distinct > 2 else []

    @property
    def plainest(self) -> Piece:
        return self.curve(self.node, 1)

    @property
    def probe(self) -> Piece:
        return self.curve(self._evenest, self._dfs[:2][-1])


def _rounded(mark: float, values: Array) -> float:
    """To three digits of the values' spread, or to more if that would reach an end of them."""
    low, high = float(values.min()), float(values.max())
    spread = min(float(values.std()), max(mark - low, 0) or math.inf, high - mark or math.inf)
    return float(f"{round(mark, 2 - math.floor(math.log10(spread))):.14g}")
