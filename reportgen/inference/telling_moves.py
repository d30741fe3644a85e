"""Choosing the changes in a predictor that tell a reader what it does."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from reportgen.design.design import Design
from reportgen.formulas.evaluation import stored_as
from reportgen.formulas.formula import Term
from reportgen.formulas.functions import function_of, levelled_column, shape_of, value_kind
from reportgen.formulas.tree import Node
from reportgen.inference.moves import Given, Move
from reportgen.rows.dataset import Dataset

PERCENT_STEP = 10
LEVELS_SPELLED_OUT = 7
_PARTNER_LEVELS = 8
_RARE = 0.1  # of the commonest level's rows
_ONE_UNIT = (0.25, 50)  # the standard deviations for which that is a natural step
_POINTS_OF_A_CYCLE = 48
_DATE_STEPS = (365.0, 30.0, 7.0, 1.0, 1 / 24)  # a year, a month, a week, a day and an hour


@dataclass(frozen=True)
class Moves:
    """Of one predictor, in one design."""

    name: str
    design: Design
    data: Dataset

    @cached_property
    def terms(self) -> list[Term]:
        return self.design.terms_with[self.name]

    @cached_property
    def factors(self) -> list[Node]:
        return list(dict.fromkeys(f for term in self.terms for f in term if self.name in f.columns))

    @cached_property
    def own_variables(self) -> list[Node]:
        """Calls such as month() and fourier(). They are moved apart from their column, and are
        held still while it moves."""

        def is_own(node: Node) -> bool:
            function = function_of(node.bare)
            makes_levels = value_kind(node) == "category" and not levelled_column(node)
            return makes_levels or bool(function and function.cycle(node.bare))

        return list(filter(is_own, self.factors))

    @cached_property
    def _direct(self) -> list[Node]:
        return [node.bare for node in self.factors if node not in self.own_variables]

    @property
    def is_direct(self) -> bool:
        """Whether its own value matters, and not only its month or the like."""
        return bool(self._direct)

    @cached_property
    def levels(self) -> Sequence[float]:
        for node in self.factors:
            if self.design.factors[node].levels and levelled_column(node):
                return self.design.factors[node].levels
        is_category = self.name in self.data.vocabulary.labels and self._direct
        return sorted(self.data.profile.counts[self.name]) if is_category else ()

    def landmarks(self, *shares: float) -> list[float]:
        """Values that occur at about these quantiles. Where those coincide, the median of the
        other values joins them, since an extreme may be one row's alone."""
        values = self.data.sorted_sample[self.name]
        found = sorted({float(values[round(share * (len(values) - 1))]) for share in shares})
        if len(found) > 1:
            return found
        others, extent = values[values != found[0]], self.data.profile.extents[self.name]
        if not len(others):
            return [extent.least, extent.greatest]
        return sorted([found[0], float(others[len(others) // 2])])

    def across(self, call: Node | None) -> list[Move]:
        """From the first level to each of the others, or round a cycle."""
        levels = self.design.factors[call].levels if call else self.levels
        if call and not levels:
            function = function_of(call.bare)
            assert function is not None
            cycle, start = (
                function.cycle(call.bare) or 0,
                self.data.profile.extents[self.name].least,
            )
            phases = np.arange(_POINTS_OF_A_CYCLE) * cycle / _POINTS_OF_A_CYCLE
            # A phase between two whole days or numbers may be one that no row can have.
            if cycle >= 2 and not (self.data.sorted_sample[self.name] % 1).any():
                phases = np.unique(phases.round() % round(cycle))
            levels = (start + phases).tolist()
        shown = self.data.vocabulary.shown_order(None if call else self.name, levels)
        return [Move(self.name, "level", levels[0], levels[at], call=call) for at in shown if at]

    def from_a_common_level(self, moves: list[Move]) -> list[Move]:
        """Against a level with few rows, the differences among the others would all be unclear."""
        counts = self.data.profile.counts.get(self.name)
        if not counts or len(moves) < 2 or any(move.kind != "level" for move in moves):
            return moves
        base = max(self.levels, key=lambda level: counts[level])
        if counts[moves[0].start] >= _RARE * counts[base]:
            return moves
        return [Move(self.name, "level", base, level) for level in self.levels if level != base]

    def overall(self) -> list[Move]:
        """Moves that mean the same after a square, an interaction or a log is added."""
        if self.levels or not self._direct:
            return self.across(None if self.levels else self.own_variables[0])
        low, high = self.landmarks(0.25, 0.75)
        return [Move(self.name, "range", low, high)]

    def conditions(self) -> list[Given]:
        """Values of the first predictor that this one's effect depends on."""
        pairs = ((f, other) for term in self.terms for f in term for other in f.columns)
        found = [
            (node, other)
            for node, other in pairs
            if other != self.name and not (self.name in node.columns and self._shape(node.bare))
        ]
        named = [pair for pair in found if self.design.factors[pair[0]].levels]
        for node, other in (named or found)[:1]:
            partner = Moves(other, self.design, self.data)
            if node in partner.own_variables:
                own = self.design.factors[node]
                return [{stored_as(own.node): v} for v in own.levels[:_PARTNER_LEVELS]]
            if not partner.levels:
                return [{other: value} for value in partner.landmarks(0.25, 0.75)]
            counts = self.data.profile.counts[other]
            commonest = sorted(partner.levels, key=lambda level: -counts[level])[:_PARTNER_LEVELS]
            kept = [level for level in partner.levels if level in commonest]
            return [{other: kept[at]} for at in self.data.vocabulary.shown_order(other, kept)]
        return []

    def natural(self) -> list[Move]:
        """Of a number: a step if its effect is straight, a percentage if it is logged, a step
        in each straight piece, and otherwise its usual range."""
        if self.levels or not self._direct:
            return []
        name, marks = self.name, self.landmarks(0.1, 0.5, 0.9)
        if self.data.is_two_valued(name):
            return [Move(name, "level", marks[0], marks[-1])]
        shapes, step = set(map(self._shape, self._direct)), self._round_step(marks)
        if shapes == {"linear"}:
            return [Move(name, "step", step=step)]
        if shapes == {"logarithmic"}:
            return [Move(name, "percent", step=PERCENT_STEP)]
        if pieces := list(self._pieces(step)):
            return pieces
        if len(marks) == 2 or any(len(node.columns) > 1 for node in self.factors):
            return self.overall()
        return self.between(marks)

    @property
    def is_curve(self) -> bool:
        """Whether it is told in stretches of its values, which could be cut elsewhere."""
        stretches = [m for m in self.natural() if m.kind == "range" or None not in m.bounds]
        is_alone = all(len(node.columns) == 1 for node in self.factors)
        return is_alone and bool(stretches) and len(stretches) == len(self.natural())

    def between(self, marks: Sequence[float]) -> list[Move]:
        if self.data.vocabulary.kinds[self.name] != "date":
            return [Move(self.name, "range", *ends) for ends in pairwise(marks)]
        step = self._round_step(self.landmarks(0.1, 0.9))
        return [Move(self.name, "piece", *ends, step, bounds=ends) for ends in pairwise(marks)]

    def _shape(self, node: Node) -> str | None:
        """The log of a ratio, as of a real price, is a sum of logs."""
        function = function_of(node)
        is_log = function is not None and function.shape == "logarithmic"
        parts = list(node.args[0].walk()) if is_log else []
        is_ratio = all(
            p.kind in ("name", "number", "group") or p.is_operator("*", "/") for p in parts
        )
        return "logarithmic" if is_log and is_ratio else shape_of(node)

    def _pieces(self, step: float) -> Iterator[Move]:
        corners = set[float]()
        for node in self._direct:
            function = function_of(node)
            corner = function.corner(node) if function and node.args[0].kind == "name" else None
            if corner is None and shape_of(node) != "linear":
                return
            corners.update([] if corner is None else [corner])
        extent = self.data.profile.extents[self.name]
        inside = sorted(c for c in corners if extent.least < c < extent.greatest)
        for low, high in pairwise([None, *inside, None]):
            start, end = (
                extent.least if low is None else low,
                extent.greatest if high is None else high,
            )
            # A step longer than its stretch would lead out of it.
            is_number = self.data.vocabulary.kinds[self.name] == "number"
            most = 10.0 ** math.floor(math.log10(end - start)) if is_number else step
            yield Move(self.name, "piece", start, end, min(step, most), bounds=(low, high))

    def _round_step(self, marks: Sequence[float]) -> float:
        """One unit, unless that is far more or far less than the predictor varies by."""
        # The profile's, which a fit to fewer rows shares, so that both take the same step.
        profile, reach = self.data.profile, marks[-1] - marks[0]
        deviation = float(profile.moments.sd[profile.measured.index(self.name)])
        if self.data.vocabulary.kinds[self.name] == "date":
            return next((step for step in _DATE_STEPS if step <= reach), _DATE_STEPS[-1])
        extent = self.data.profile.extents[self.name]
        if (
            extent.greatest - extent.least > 1
            and reach >= 1
            and _ONE_UNIT[0] <= deviation < _ONE_UNIT[1]
        ):
            return 1.0
        return float(10 ** math.floor(math.log10(deviation or 1)))

    def timed(self, moves: Sequence[Move]) -> list[Move]:
        """Each at once and in the end, where the two differ."""
        lingers = any(self.name in call.columns for call in self.design.series)
        if not (lingers or self.design.formula.own_past):
            return list(moves)
        return [replace(move, horizon=h) for move in moves for h in ("total", "immediate")]
