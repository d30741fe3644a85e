"""Effects as differences between predictions, averaged over the rows. That is right for logs,
categories, lags and interactions alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.formulas.evaluation import evaluate, stored_as
from reportgen.formulas.formula import term_columns
from reportgen.formulas.tree import Node
from reportgen.inference.effect_records import effect_records
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.local_path import local_gaps
from reportgen.inference.moves import Horizon, Move, moved
from reportgen.inference.stretches import telling_stretches
from reportgen.inference.telling_moves import LEVELS_SPELLED_OUT, Moves
from reportgen.results.answers import Effect
from reportgen.rows.dataset import Dataset

_AVERAGED_CELLS = 4_000_000
_FEWEST_AVERAGED = 20
_SPANNED = (0.02, 0.1, 0.3, 0.7, 0.9, 0.98)  # quantiles
_FAR_LESS_SURE = 2  # a ratio of standard errors
_NUDGE = 1e-4  # of the response's spread, to see how much of it comes back


class Conclusion(NamedTuple):
    sign: float  # 0 for a category with several levels
    p_value: float
    value: float = math.nan
    margin: float = math.nan
    is_immediate: bool = False  # it leaves out what carries over


class Differences(NamedTuple):
    """In the linear predictor, with a row for each move. NaN where it can't be estimated."""

    contrasts: Array
    values: Array


@dataclass(frozen=True)
class Effects:
    model: FittedModel
    data: Dataset

    def columns(self) -> list[str]:
        """The predictors that have a coefficient of their own which the data identify."""
        design, lost, kept = self.model.design, set[str](), set[str]()
        for place, product in enumerate(design.products):
            if len(product) == 1:
                is_whole = (
                    len(design.factors[product[0][0]].suffixes) == 1
                    or design.factors[product[0][0]].levels
                )
                (lost if place in self.model.dropped and is_whole else kept).update(
                    product[0][0].columns
                )
        return [name for name in self.model.formula.predictors if name not in lost]

    def moves(self, name: str) -> Moves:
        return Moves(name, self.model.design, self.data)

    def _rows(self, own: Moves, moves: Sequence[Move], places: list[int]) -> Block:
        """The rows to average over, with only the columns that matter. One will do where the
        difference is the same in all."""
        design, sample = self.model.design, self.data.sample
        names = {name for term in own.terms for name in term_columns(term)}
        count = max(_AVERAGED_CELLS // (len(moves) * len(places)), _FEWEST_AVERAGED)
        if names == {own.name} and all(len(term) == 1 for term in own.terms):
            differs = design.series or [move.kind for move in own.natural()] != [moves[0].kind]
            count = count if moves[0].is_relative and differs else 1
        names |= {name for node in self.model.formula.offsets for name in node.columns}
        columns = (
            {key: values for key, values in sample.columns.items() if key in names or "\0" in key}
            if len(names) < len(sample.columns) / 10
            else sample.columns
        )
        picks = np.linspace(0, len(sample) - 1, min(count, len(sample))).round().astype(int)
        return Block(sample.rows, columns).take(picks)

    def pairs(self, own: Moves, moves: Sequence[Move], rows: Block) -> Block:
        """`rows` at the start of each move and at its end, one after another."""
        design, blocks = self.model.design, []
        still = {node: design.factors[node] for node in own.own_variables}
        held = {stored_as(f.node): f.values(rows, design.learned) for f in still.values()}
        calls = [call for call in design.series if all(name in rows for name in call.columns)]
        for move in moves:
            key = stored_as(still[move.call].node) if move.call else ""
            for end, block in zip((move.start, move.end), moved(rows, move, calls), strict=True):
                if move.call and still[move.call].levels:
                    block = block.having({**rows.columns, **held, key: np.full(len(rows), end)})
                elif move.call:
                    wave = still[move.call].values(block, design.learned)
                    block = block.having({**rows.columns, **held, key: wave})
                else:
                    block = block.having(held)
                blocks.append(block)
        return concatenate(blocks)

    def _mean_gaps(self, own: Moves, moves: Sequence[Move], rows: Block) -> Array:
        """For each move: the average change in the predictor's columns, and last in the offset."""
        design, block = self.model.design, self.pairs(own, moves, rows)
        columns = [design.matrix(block, design.places_with[own.name]), design.offset(block)]
        means = np.column_stack(columns).reshape(len(moves), 2, len(rows), -1)
        return np.asarray((means[:, 1] - means[:, 0]).mean(axis=1))

    def _gaps(self, own: Moves, moves: Sequence[Move], is_local: bool) -> Array:
        if is_local:
            sample = self.data.sample
            return local_gaps(sample, moves, lambda m, rows: self._mean_gaps(own, [m], rows)[0])
        rows = self._rows(own, moves, self.model.design.places_with[own.name])
        return self._mean_gaps(own, moves, rows)

    @cached_property
    def _entangled(self) -> dict[str, bool]:
        return {}

    def is_entangled(self, own: Moves) -> bool:
        """Whether all rows can't be given one value of it without leaving the data far behind.
        That shows as an average which the fit knows far less well than the local steps."""
        model, name = self.model, own.name
        if name not in self._entangled:
            self._entangled[name] = False
            is_open = model.family.has_additive_errors and not model.design.series
            if is_open and own.is_curve and own.conditions():
                middle, marks = self.data.typical[name], own.landmarks(*_SPANNED)
                moves = [Move(name, "range", middle, end) for end in marks]
                differences = np.zeros((2, len(moves), model.design.width))
                for table, is_local in zip(differences, (False, True), strict=True):
                    gaps = self._gaps(own, moves, is_local)
                    table[:, model.design.places_with[name]] = gaps[:, :-1]
                whole, local = (np.linalg.norm(model.contrasts(d), axis=1) for d in differences)
                self._entangled[name] = bool(whole.max() > _FAR_LESS_SURE * local.max())
        return self._entangled[name]

    def differences(self, name: str, moves: Sequence[Move]) -> Differences:
        """The moves must be given values of the same things."""
        model, design, own = self.model, self.model.design, self.moves(name)
        places, is_between = design.places_with[name], not (moves[0].is_relative or moves[0].call)
        gaps = self._gaps(own, moves, is_between and self.is_entangled(own))
        gaps *= np.array(
            [[m.step / (m.end - m.start) if m.step and m.kind == "piece" else 1] for m in moves]
        )
        differences = np.zeros((len(moves), design.width))
        differences[:, places] = gaps[:, :-1]
        contrasts = model.contrasts(differences)
        empty_cells = [place for place in model.dropped if len(design.products[place]) > 1]
        contrasts[model.is_inestimable(differences, empty_cells)] = np.nan
        return Differences(contrasts, contrasts @ model.solution.effects + gaps[:, -1])

    @cached_property
    def feedback(self) -> Differences | None:
        """How much of a lasting change in the response comes back through its own past."""
        model, design = self.model, self.model.design
        response = design.factors[model.formula.response].node
        if not model.formula.own_past or design.scale.core.kind != "name":
            return None
        name = design.scale.core.text
        nudge = _NUDGE * float(np.std(self.data.sorted_sample[name]))
        start = self.data.typical[name]
        move = Move(name, "range", start, start + nudge)
        ends = evaluate(
            response, Block(np.arange(2), {name: np.array([move.start, move.end])}), design.learned
        )
        found, change = self.differences(name, [move]), np.diff(model.family.link(ends))
        return Differences(found.contrasts / change, found.values / change)

    def with_feedback(self, moves: Sequence[Move], found: Differences) -> Differences:
        """A total effect includes what comes back, by the delta method. It has no end if the
        response may keep all of its past."""
        if self.feedback is None:
            return found
        is_total, kept = np.array([m.horizon == "total" for m in moves]), self.feedback
        rest = 1 - kept.values[0] if self.model.estimates(*kept).high[0] < 1 else np.nan
        totals = found.values / rest
        contrasts = (found.contrasts + np.outer(totals, kept.contrasts[0])) / rest
        return Differences(
            np.where(is_total[:, None], contrasts, found.contrasts),
            np.where(is_total, totals, found.values),
        )

    def _of_plain_term(self, own: Moves, moves: Sequence[Move]) -> Conclusion | None:
        """A column that enters only as itself needs no rows to be moved."""
        model, (first, *others) = self.model, own.terms
        if others or len(first) > 1 or first[0].kind != "name" or model.formula.offsets:
            return None
        places = model.columns_of([first])
        if len(moves) > 1 and len(places) == len(moves):
            return Conclusion(0, self.p_value(own.name))
        if len(places) != 1 or own.levels:
            return None
        value, _, _, p_value, _, high = (
            float(part[places[0]]) for part in model.coefficient_estimates
        )
        span = moves[0].end - moves[0].start
        return Conclusion(
            model.design.scale.direction * np.sign(value),
            p_value,
            value * span,
            (high - value) * span,
            bool(model.formula.own_past),
        )

    def conclusion(
        self, name: str, like: Dataset | None = None, horizon: Horizon = "total"
    ) -> Conclusion | None:
        """The predictor's direction and significance over the middle half of its values. A fit
        to fewer rows takes the middle half of the rows that it is `like`."""
        own = self.moves(name)
        moves = (own if own.levels or like is None else replace(own, data=like)).overall()
        if found_alone := self._of_plain_term(own, moves):
            return found_alone
        timed = [replace(move, horizon=horizon) for move in moves]
        found = self.with_feedback(
            timed, self.differences(name, moves if horizon == "total" else timed)
        )
        has_no_total = bool(self.model.design.series) and not np.nan_to_num(found.contrasts).any()
        if has_no_total:
            found = self.differences(name, [replace(move, horizon="immediate") for move in moves])
        usable = np.isfinite(found.values) & found.contrasts.any(axis=1)
        if usable.sum() != 1:
            return (
                Conclusion(
                    0,
                    self.p_value(name)
                    if moves[0].call
                    else self.model.test(found.contrasts[usable]).p_value,
                )
                if usable.any()
                else None
            )
        single = self.model.estimates(found.contrasts[usable], found.values[usable])
        value, _, _, p_value, _, high = (float(part[0]) for part in single)
        return Conclusion(
            self.model.design.scale.direction * np.sign(value),
            p_value,
            value,
            high - value,
            has_no_total,
        )

    def conclusions(self, like: Dataset | None = None) -> dict[str, Conclusion]:
        found = {name: self.conclusion(name, like) for name in self.columns()}
        return {name: conclusion for name, conclusion in found.items() if conclusion}

    def p_value(self, name: str) -> float:
        """Of all the terms that the predictor enters, together."""
        terms = self.model.design.terms_with[name]
        return self.model.test_of(terms).p_value if self.model.columns_of(terms) else math.nan

    def _between_levels(self, own: Moves, call: Node | None) -> list[Move]:
        each = own.across(call)
        is_wave = call is not None and not self.model.design.factors[call].levels
        if len(each) < LEVELS_SPELLED_OUT and not is_wave:
            return each
        levels = [each[0].start, *(move.end for move in each)]
        gaps = np.append(0, self.differences(own.name, each).values)
        lowest, highest = levels[int(np.nanargmin(gaps))], levels[int(np.nanargmax(gaps))]
        return [Move(own.name, "season" if is_wave else "extremes", lowest, highest, call=call)]

    def telling(self, name: str, may_turn: bool = True) -> list[Move]:
        """The moves that show a reader what the predictor does."""
        own = self.moves(name)
        if own.levels:
            return self._between_levels(own, None)
        if not own.is_curve:
            return own.natural()
        return telling_stretches(own, lambda moves: self.differences(name, moves).values, may_turn)

    def described(self, name: str, moves: Sequence[Move] = ()) -> list[Effect]:
        """Averaged over the rows, and then at each value of what the effect depends on."""
        own = self.moves(name)
        moves = moves or self.telling(name)
        median = self.data.typical.get(name, math.nan)
        middle = [m for m in moves if m.kind == "piece" and m.start <= median <= m.end][:1]
        seasons = [move for call in own.own_variables for move in self._between_levels(own, call)]
        few = moves if len(moves) <= 2 or moves[0].kind == "range" else middle
        conditions = [] if self.is_entangled(own) else own.conditions()
        split = [replace(move, given=given) for move in few for given in conditions]
        return [
            effect
            for batch in (own.timed(moves), seasons, own.timed(split))
            if batch
            for effect in effect_records(self, name, batch)
        ]
