"""Effects as differences between predictions, which is right for logs, categories and
interactions alike."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.formulas.formula import term_columns
from reportgen.formulas.functions import own_column, shape_of
from reportgen.formulas.tree import Node
from reportgen.inference.fitted_model import Estimates, FittedModel
from reportgen.results.answers import Effect
from reportgen.rows.dataset import Dataset

PERCENT_STEP = 10
_LEVELS_SPELLED_OUT = 6
_PARTNER_LEVELS = 4
_MANY_UNITS = 500

Setting = Mapping[str, float]


@dataclass(frozen=True)
class Move:
    """One predictor going from `start` to `end`."""

    column: str
    kind: str
    start: float
    end: float
    given: Setting = field(default_factory=dict)
    step: float | None = None


class Conclusion(NamedTuple):
    sign: float  # 0 for a category with several levels
    p_value: float
    value: float = math.nan
    margin: float = math.nan


def typical_rows(data: Dataset, settings: Sequence[Setting]) -> Block:
    """Rows with each number at its median and each category at its commonest level, but for
    what each of `settings` gives."""
    columns = {}
    for name, counts in data.profile.counts.items():
        columns[name] = np.full(len(settings), float(min(counts, key=lambda v: (-counts[v], v))))
    for name, values in data.sorted_sample.items():
        # One of the values that occur, so that a 0/1 column is never put at a half.
        columns.setdefault(name, np.full(len(settings), values[(len(values) - 1) // 2]))
    for row, setting in enumerate(settings):
        for name, value in setting.items():
            columns[name][row] = value
    return Block(np.arange(1, len(settings) + 1), columns)


def _landmarks(data: Dataset, name: str, *shares: float) -> list[float]:
    """Values that occur at about these quantiles; the extremes where those coincide."""
    values = data.sorted_sample[name]
    found = sorted({float(values[round(share * (len(values) - 1))]) for share in shares})
    extent = data.profile.extents[name]
    return found if len(found) > 1 else [extent.least, extent.greatest]


@dataclass(frozen=True)
class Effects:
    model: FittedModel
    data: Dataset

    def columns(self) -> list[str]:
        """The predictors whose own coefficients the data identify."""
        dropped = [self.model.design.products[place] for place in self.model.dropped]
        lost = {name for product in dropped if len(product) == 1 for name in product[0][0].columns}
        return [name for name in self.model.formula.predictors if name not in lost]

    def _factors(self, name: str) -> list[Node]:
        return [factor for factor in self.model.formula.factors if name in factor.columns]

    def _levels(self, name: str) -> Sequence[float]:
        for node in self._factors(name):
            if self.model.design.factors[node].levels and own_column(node):
                return self.model.design.factors[node].levels
        return sorted(self.data.profile.counts[name]) if name in self.data.vocabulary.labels else ()

    def _contrasts(self, moves: Sequence[Move]) -> Array:
        """NaN where a move can't be estimated."""
        model, design = self.model, self.model.design
        settings = [
            {**move.given, move.column: end} for move in moves for end in (move.start, move.end)
        ]
        matrix = design.matrix(typical_rows(self.data, settings))
        differences = matrix[1::2] - matrix[::2]
        contrasts = model.contrasts(differences)
        empty_cells = [place for place in model.dropped if len(design.products[place]) > 1]
        contrasts[model.is_inestimable(differences, empty_cells)] = np.nan
        return contrasts

    def _overall(self, name: str) -> list[Move]:
        if levels := self._levels(name):
            return [Move(name, "level", levels[0], level) for level in levels[1:]]
        low, high = _landmarks(self.data, name, 0.25, 0.75)
        return [Move(name, "range", low, high)]

    def conclusions(self, like: "Effects | None" = None) -> dict[str, Conclusion]:
        """Each predictor's direction and significance over the middle half of its values. These
        mean the same after a square, an interaction or a log is added, as coefficients don't.
        A fit to fewer rows takes the middle halves of the one that it is `like`."""
        spans = replace(self, data=like.data) if like else self
        moves = [
            move
            for name in self.columns()
            for move in (self if self._levels(name) else spans)._overall(name)
        ]
        if not moves:
            return {}
        rows, names = self._contrasts(moves), np.array([move.column for move in moves])
        single, found = self.model.estimates(rows), {}
        direction = self.model.design.scale.direction
        for name in self.columns():
            own = np.flatnonzero((names == name) & np.isfinite(single.value) & rows.any(axis=1))
            if len(own) == 1:
                value, _, _, p_value, _, high = (float(part[own[0]]) for part in single)
                found[name] = Conclusion(direction * np.sign(value), p_value, value, high - value)
            elif len(own):
                found[name] = Conclusion(0, self.model.test(rows[own]).p_value)
        return found

    def p_value(self, name: str) -> float:
        """Of all the terms that the predictor enters, together."""
        entered = [term for term in self.model.formula.terms if name in term_columns(term)]
        rows = self.model.coefficient_contrasts(entered)
        return self.model.test(rows).p_value if len(rows) else math.nan

    def _conditions(self, name: str) -> list[Setting]:
        """Values of the first predictor that this one's effect depends on."""
        shared = (term for term in self.model.formula.terms if name in term_columns(term))
        partners = [other for term in shared for f in term for other in f.columns if other != name]
        if not partners:
            return [{}]
        counts: Mapping[float, int] = self.data.profile.counts.get(partners[0], {})
        commonest = sorted(self._levels(partners[0]), key=lambda level: -counts.get(level, 0))
        values = sorted(commonest[:_PARTNER_LEVELS]) or _landmarks(
            self.data, partners[0], 0.25, 0.75
        )
        return [{partners[0]: value} for value in values]

    def _moves(self, name: str) -> list[Move]:
        conditions, factors = self._conditions(name), [f.bare for f in self._factors(name)]
        if levels := self._levels(name):
            if len(levels) <= _LEVELS_SPELLED_OUT:
                few = conditions if len(levels) == 2 else conditions[:1]
                return [
                    Move(name, "level", levels[0], v, given) for v in levels[1:] for given in few
                ]
            each = [replace(move, given=conditions[0]) for move in self._overall(name)]
            gaps = np.append(0, self.model.estimates(self._contrasts(each)).value)
            lowest, highest = levels[int(np.nanargmin(gaps))], levels[int(np.nanargmax(gaps))]
            return [Move(name, "extremes", lowest, highest, conditions[0])]
        marks = _landmarks(self.data, name, 0.1, 0.5, 0.9)
        if self.data.is_two_valued(name):
            return [Move(name, "level", marks[0], marks[-1], given) for given in conditions]
        middle = marks[len(marks) // 2]
        shapes = set(map(shape_of, factors))
        if shapes == {"linear"}:
            step = _round_step(float(np.std(self.data.sorted_sample[name])), marks)
            return [Move(name, "step", middle, middle + step, given, step) for given in conditions]
        if shapes == {"logarithmic"}:
            more = middle * (1 + PERCENT_STEP / 100)
            return [
                Move(name, "percent", middle, more, given, PERCENT_STEP) for given in conditions
            ]
        if len(conditions) > 1 or len(marks) == 2:
            low, high = _landmarks(self.data, name, 0.25, 0.75)
            return [Move(name, "range", low, high, given) for given in conditions]
        return [Move(name, "range", marks[0], middle), Move(name, "range", middle, marks[2])]

    def described(self, names: Sequence[str]) -> dict[str, list[Effect]]:
        moves = [move for name in names for move in self._moves(name)]
        effects: dict[str, list[Effect]] = {name: [] for name in names}
        if not moves:
            return effects
        found = self._on_reported_scale(self.model.estimates(self._contrasts(moves)))
        text = self.data.vocabulary.text
        for move, (value, _, _, p_value, low, high) in zip(
            moves, np.column_stack(found), strict=True
        ):
            # A cluster's own coefficient has an error that the sandwich can't see, and an
            # interval for the widest of many gaps would ignore that it was picked.
            if move.column == self.data.cluster or move.kind == "extremes":
                p_value = low = high = np.nan
            if np.isfinite(value):
                effects[move.column].append(
                    Effect(
                        column=move.column,
                        kind=move.kind,
                        step=move.step,
                        start=None if move.step else text(move.column, move.start),
                        end=None if move.step else text(move.column, move.end),
                        given={name: text(name, value) for name, value in move.given.items()},
                        estimate=value,
                        conf_low=low,
                        conf_high=high,
                        p_value=p_value,
                    )
                )
        return effects

    def _on_reported_scale(self, found: Estimates) -> Estimates:
        scale = self.model.design.scale
        if scale.log_unit is None or scale.is_shifted:
            return found
        value, *ends = (
            100 * np.expm1(scale.log_unit * v) for v in (found.value, found.low, found.high)
        )
        return found._replace(value=value, low=np.minimum(*ends), high=np.maximum(*ends))


def _round_step(deviation: float, marks: Sequence[float]) -> float:
    """One unit, unless that is far more or far less than the predictor varies by."""
    if marks[-1] - marks[0] >= 1 and deviation < _MANY_UNITS:
        return 1.0
    return float(10 ** math.floor(math.log10(deviation or 1)))
