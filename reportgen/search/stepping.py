"""Improving a model one term at a time."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.search.features import Feature, Piece
from reportgen.search.fits import Fit
from reportgen.search.numbers import Number
from reportgen.search.objectives import ALONE, Squares
from reportgen.search.structure import Prices, Structure, Term, slot, width

_MOST_TERMS = 80  # that a search adds
_STALE = 0.1  # of a round's first step: a lesser one waits for the next screening
_MOST_MISSES = (36, 10)  # trials in a row that lead to no step: before a round's first, and after
_DOUBT, _DOUBT_OF_A_CUT = 1.0, 10.0  # by which a change may do better than its sum of squares says
_LUCK, _LUCK_OF_FEW = 7.0, 100.0
_CLEAR = 0.03  # the chance that any of the straight lines looks clear by luck
_NO_GAIN = 0.5
_DIGITS = 5  # rounding keeps the order of equals the same on every machine
_MOST_COEFFICIENTS = 150  # likewise, beyond the categories' own
_ROWS_PER_COEFFICIENT = 4
_MOST_ROUNDS = 25
_CLOSELY = 16  # features in the model, and as many outside it, whose every form a round tries
_CROSSED = 10  # the strongest features, among which every interaction is looked at
_LONE_PAIRS = 3  # interactions of any others
_FINER = np.linspace(-0.12, 0.12, 25)  # shares of the rows, by which a threshold may move


class _Trial(NamedTuple):
    merit: float
    model: Structure
    leverage: Array | None = None


@dataclass
class Stepper:
    objective: Squares
    features: Sequence[Feature]
    fit: Fit
    crossed: Collection[frozenset[str]] = ()  # the columns of each declared interaction

    def __post_init__(self) -> None:
        free = sum(not feature.is_pinned for feature in self.features)
        crossing = sum(feature.crosses for feature in self.features)
        self.prices = Prices(len(self.fit.target), free, crossing, len(self.fit.model.terms))
        self._settle(self.fit)
        self._most_terms, self._moved = len(self.model.terms) + _MOST_TERMS, set[Piece]()
        spare = (len(self.fit.target) - len(self.fit.places)) // _ROWS_PER_COEFFICIENT
        self._most_size = self.model.size + min(max(spare, 1), _MOST_COEFFICIENTS)
        self._first = self.loss, self.price

    def _settle(self, fit: Fit) -> None:
        self.fit, self.model = fit, fit.model
        self.loss = self.objective.loss(fit, fit.residuals)
        self.price = self.prices.of_model(fit.model)

    @property
    def beats_luck(self) -> bool:
        """Among many terms some always look good, so together they must do more than pay their
        way. The bar lets about one table of pure noise in fifty through."""
        loss, price = self._first
        progress = self.objective.gain(self.fit, loss, self.loss) - (self.price - price)
        luck = _LUCK + math.log(max(self.prices.features, 1)) + _LUCK_OF_FEW / len(self.fit.target)
        return progress > luck

    def _has_room(self, model: Structure) -> bool:
        return (
            model.size <= self._most_size
            and len(model.terms) <= self._most_terms
            and not model.is_crowded
        )

    def _trial(self, model: Structure, bar: float = 0.0) -> _Trial:
        """Its merit is positive if the change is worth its price. One that plainly can't reach
        `bar` gets only an estimate."""
        fit, objective = self.fit, self.objective
        if not self._has_room(model) or (change := fit.change_to(model)) is None:
            return _Trial(-np.inf, model)
        price = self.prices.of_model(model) - self.price
        estimate = float(objective.gains(fit, change.fall)) - 2 * change.width - price
        if estimate < bar - (_DOUBT_OF_A_CUT if change.width < 0 else _DOUBT):
            return _Trial(round(estimate, _DIGITS), model)
        residuals = change.residuals()
        is_level = any(f.levels for f in model.features if f not in self.model.features)
        if not is_level and (fit.residuals.leverage[residuals.leverage >= ALONE] < ALONE).any():
            return _Trial(-np.inf, model)
        gain = objective.gain(fit, self.loss, objective.loss(fit, residuals))
        return _Trial(round(gain - price, _DIGITS), model, residuals.leverage)

    def _adopt(self, trial: _Trial) -> bool:
        fit = self.objective.fit(trial.model, self.fit, trial.leverage)
        gain = self.objective.gain(fit, self.loss, self.objective.loss(fit, fit.residuals))
        if is_confirmed := gain > self.prices.of_model(trial.model) - self.price:
            self._settle(fit)
        return is_confirmed

    def _best_of(self, models: Iterable[Structure]) -> bool:
        best = max(map(self._trial, models), key=lambda trial: trial.merit, default=None)
        return best is not None and best.merit > 0 and self._adopt(best)

    def try_like(self, model: Structure) -> None:
        """The terms that were found for another response, less what this one doesn't need."""
        known = set(self.features)
        own = [term for term in model.terms if all(piece.feature in known for piece in term)]
        past = [term for term in self.model.terms if term[0].feature not in model.features]
        if self._adopt(_Trial(0, Structure.of(own + past * (len(own) < len(model.terms))))):
            self._prune()

    @cached_property
    def _lines(self) -> list[Feature]:
        return [f for f in self.features if f.crosses and f.plainest.width == 1]

    def _likeliest(self) -> list[Feature]:
        """Of the features in the model, and of those outside it: any that the residuals follow."""
        outside = [feature for feature in self.features if feature not in self.model.features]
        return [*self._followed(list(self.model.features)), *self._followed(outside)]

    def _followed(self, features: list[Feature]) -> list[Feature]:
        if len(features) <= _CLOSELY:
            return features
        probes = [(feature.probe,) for feature in features]
        scores = self.objective.gains(self.fit, self.fit.promises(probes))
        scores -= 2 * np.array(list(map(width, probes)))
        return [features[i] for i in np.argsort(-scores.round(_DIGITS), kind="stable")[:_CLOSELY]]

    def _interactions(self) -> list[Term]:
        model, fit = self.model, self.fit
        inside = [f for f in self.features if f.crosses and model.main(f)]
        if len(inside) > _CROSSED:
            worth = dict.fromkeys(model.features, 0.0)
            for term in model.terms:
                for piece in term:
                    worth[piece.feature] += fit.worth(term)
            strongest = set(sorted(inside, key=lambda feature: -worth[feature])[:_CROSSED])
            inside = [feature for feature in inside if feature in strongest]
        found = list(model.interactions(inside, len(fit.target)))
        # Two features may matter only together.
        if len(lines := self._lines) > 1:
            columns = np.concatenate([fit.frame.columns((f.plainest,)) for f in lines])
            scores = np.abs(columns * (fit.weighted / fit.frame.root) @ columns.T)
            is_inside = np.array([feature in inside for feature in lines])
            scores = np.triu(scores, 1) * ~np.outer(is_inside, is_inside)
            for place in np.argsort(-scores.astype(np.float32), None, "stable")[:_LONE_PAIRS]:
                if scores.flat[place]:
                    one, two = divmod(int(place), len(lines))
                    found += list(model.crossings(lines[one], lines[two]))[:1]
        return [term for term in found if _columns(term) not in self.crossed]

    def _round(self, terms: list[Term]) -> bool:
        """One screening serves several steps, for as long as its promises hold."""
        if not terms:
            return False
        model, prices = self.model, self.prices
        entry = prices.of_entry(1 + sum(not feature.is_pinned for feature in model.features))
        crowding = prices.of_crowding(len(model.terms) + 1)

        def cost(term: Term) -> float:
            own = prices.of_term(term) + 2 * width(term)
            if present := model.slots.get(slot(term)):
                return own - prices.of_term(present) - 2 * width(present)
            return own + crowding + entry * (term[0].feature not in model.features)

        gains = self.objective.gains(self.fit, self.fit.promises(terms))
        hopes = np.round(gains - np.array(list(map(cost, terms))), _DIGITS)
        hopes[gains < _NO_GAIN], slots = -np.inf, list(map(slot, terms))
        trials, steps, misses, least = dict[int, _Trial](), 0, 0, 0.0
        while hopes[best := int(np.argmax(hopes))] > least and misses < _MOST_MISSES[steps > 0]:
            if best not in trials:
                trials[best], misses = (
                    self._trial(self.model.having(terms[best]), least),
                    misses + 1,
                )
                hopes[best] = trials[best].merit
                continue
            if self._adopt(trials[best]):
                least = least or hopes[best] * _STALE
                trials, steps, misses, taken = {}, steps + 1, 0, slot(terms[best])
                hopes[[own == taken for own in slots]] = -np.inf
            hopes[best] = -np.inf
        return steps > 0

    def _prune(self) -> bool:
        changed = False
        for key in list(self.model.slots)[::-1]:
            if term := self.model.slots.get(key):
                changed |= self._best_of(self.model.reductions(term))
        return changed

    def _move_thresholds(self) -> None:
        for piece, *_ in self.model.terms:
            if piece in self._moved or not (
                piece.threshold and isinstance(feature := piece.feature, Number)
            ):
                continue
            kind, rest = piece.threshold[0], self.model.without((piece,))
            shares = (feature.share_below(piece.threshold[1]) + _FINER).tolist()
            if terms := [(feature.corner(kind, at),) for at in feature.thresholds(shares, kind)]:
                promises = self.objective.fit(rest, self.fit).promises(terms)
                best = terms[int(np.argmax(promises.astype(np.float32)))]
                self._best_of([rest.having(best)])
                self._moved |= {piece, *best}

    def add_clearest_line(self) -> None:
        """A single straight effect had few chances, and so needs less than a whole search does."""
        terms = [(f.plainest,) for f in self.features if f not in self.model.features]
        if not terms:
            return
        fit, widths = self.fit, np.array(list(map(width, terms)))
        spare = len(fit.target) - len(fit.places) - fit.frame.absorbed_leverage.sum()
        # As Bartlett's correction does, for few rows.
        shrunk = np.maximum(spare - widths / 2 - 1, 0) / len(fit.target)
        gains = np.maximum(self.objective.gains(fit, fit.promises(terms)), 0) * shrunk
        best = int(np.argmin(special.chdtrc(widths, gains)))
        trial = self._trial(self.model.having(terms[best]), -np.inf)
        # What a few wild rows seem to give, leaving each out takes back.
        left_out = trial.merit + self.prices.of_model(trial.model) - self.price + 2 * widths[best]
        gain = min(gains[best], max(left_out, 0) * shrunk[best])
        if special.chdtrc(widths[best], gain) * len(terms) < _CLEAR:
            self._adopt(trial)

    def add_main_effects(self) -> None:
        for _ in range(_MOST_ROUNDS):
            if not self._round(list(self.model.forms(self._likeliest(), with_corners=False))):
                break

    def complete(self) -> None:
        """With thresholds and interactions, and without what has stopped paying its way."""
        for _ in range(_MOST_ROUNDS):
            terms = [*self.model.forms(self._likeliest(), with_corners=True), *self._interactions()]
            if not self._round(terms):
                self._move_thresholds()
                if not self._prune():
                    break


def _columns(term: Term) -> frozenset[str]:
    return frozenset(name for piece in term for name in piece.feature.node.columns)
