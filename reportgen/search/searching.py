"""The whole search, on all its rows or on those of a fold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.families import family_of
from reportgen.families.generalised.distribution import Distribution
from reportgen.formulas.directives import bounds
from reportgen.formulas.formula import Formula
from reportgen.formulas.tree import Node
from reportgen.rows.dataset import weights_of
from reportgen.search.features import Feature
from reportgen.search.fits import Fit
from reportgen.search.frames import Frame, columns_of
from reportgen.search.objectives import Deviance, Squares
from reportgen.search.offer import Offer
from reportgen.search.scales import Scale, scale_for
from reportgen.search.stepping import Stepper
from reportgen.search.structure import Structure

# The error on the original scale decides among scales, but it is noisy where the tails are long,
# and so the likelihood has a say.
_LIKELIHOOD_SHARE = 0.15
_OTHER_SCALE, _OTHER_SCALE_SHARE = 4.0, 0.002  # its price, and that for each row


@dataclass(frozen=True)
class Found:
    scale: Scale
    objective: Squares
    fit: Fit

    @property
    def model(self) -> Structure:
        return self.fit.model

    @cached_property
    def bounded(self) -> list[Feature]:
        """Those whose effect would run away beyond their range. A straight line doesn't, and
        nor does a probability."""
        objective = self.objective
        is_straight = self.scale.way_back.is_linear
        if isinstance(objective, Deviance):
            is_straight = objective.distribution.is_chance
        bent = {
            piece.feature: None
            for term in self.model.terms
            for piece in term
            if len(term) > 1 or piece.df > 1 or not is_straight
        }
        return [feature for feature in bent if feature.is_bounded]

    def linear(self, rows: Array, offset: Array) -> Array:
        """For rows that it has not seen, with their own offsets."""
        fit, frame = self.fit, self.fit.frame
        places = {feature: _within(feature.values, rows, frame.rows) for feature in self.bounded}

        def explained(at: Array, moved: dict[Feature, Array]) -> Array:
            parts = (columns_of(t, [moved.get(p.feature, at) for p in t]) for t in fit.model.terms)
            return np.asarray(fit.coefficients @ np.concatenate([frame.fixed[:, at], *parts]))

        left = self.objective.linear(fit) - self.objective.offset - explained(frame.rows, {})
        level = float(frame.weights @ left / frame.total)
        return np.asarray(
            offset + explained(rows, places) + level + frame.level_effects(left - level)[rows]
        )

    def expected(self, linear: Array) -> Array:
        if isinstance(self.objective, Deviance):
            return np.asarray(self.objective.distribution.mean(linear))
        return np.asarray(self.scale.way_back.backward(linear))


def _within(values: Array, rows: Array, fitted: Array) -> Array:
    """`rows`, but for each beyond the bounds, the fitted row at that end."""
    lowest, highest = fitted[values[fitted].argmin()], fitted[values[fitted].argmax()]
    (low, high), own = bounds(values[lowest], values[highest]), values[rows]
    return np.where(own < low, lowest, np.where(own > high, highest, rows))


def is_searchable(formula: Formula) -> bool:
    return family_of(formula).objective is not None


@dataclass(frozen=True)
class Search:
    offer: Offer
    responses: Sequence[Node]  # the declared one first

    @cached_property
    def _sampled(self) -> tuple[Array, Array, Array, list[Array]]:
        design, data = self.offer.design, self.offer.data
        rows = data.sample.take(self.offer.rows)
        groups = [np.unique(g.levels(rows), return_inverse=True)[1] for g in design.groupings]
        original = np.asarray(design.scale.original(rows, design.learned), float)
        return original, weights_of(rows, data.weights), design.offset(rows), groups

    @property
    def original(self) -> Array:
        return self._sampled[0]

    @property
    def weights(self) -> Array:
        return self._sampled[1]

    @property
    def offset(self) -> Array:
        return self._sampled[2]

    @cached_property
    def _scales(self) -> list[tuple[Scale, list[Feature]]]:
        design, data = self.offer.design, self.offer.data
        return [
            (scale_for(response, design, data, self.original), self.offer.features(response))
            for response in self.responses
        ]

    @property
    def features(self) -> list[Feature]:
        return self._scales[0][1]

    @cached_property
    def _distribution(self) -> Distribution | None:
        objective = family_of(self.offer.design.formula).objective
        assert objective is not None, "callers ask is_searchable()"
        return None if objective == "squares" else objective

    def _stepper(
        self,
        frame: Frame,
        scale: Scale,
        features: list[Feature],
        distribution: Distribution | None,
    ) -> Stepper:
        parts = frame, scale.values[frame.rows], self.offset[frame.rows]
        objective = Deviance(*parts, distribution) if distribution else Squares(*parts)
        return Stepper(objective, features, objective.fit(self.offer.start), self.offer.crossed)

    def _distribution_for(self, frame: Frame) -> Distribution | None:
        scale, features = self._scales[0]

        def pilot(distribution: Distribution) -> Array:
            stepper = self._stepper(frame, scale, features, distribution)
            stepper.add_main_effects()
            return np.asarray(distribution.mean(stepper.objective.linear(stepper.fit)))

        own = self._distribution
        return own and own.for_search(scale.values[frame.rows], frame.weights, pilot)

    def _cost(self, scale: Scale, stepper: Stepper) -> float:
        """In units of deviance, on a footing that all scales share."""
        fit, rows = stepper.fit, stepper.fit.frame.rows
        original, count = self.original[rows], len(rows)
        means = scale.means(stepper.objective.left_out(fit), fit.weighted / fit.frame.root)
        squares = float(fit.frame.weights @ (original - means) ** 2)
        by_error = count * math.log(max(squares, 1e-13 * count * original.var(), 1e-300))
        by_likelihood = count * math.log(stepper.loss) - 2 * scale.log_jacobian(original)
        cost = by_error + _LIKELIHOOD_SHARE * (by_likelihood - by_error) + stepper.price
        # Effects are easiest to read on the declared scale.
        cost += (_OTHER_SCALE + _OTHER_SCALE_SHARE * count) * (
            scale.response != self.offer.design.formula.response
        )
        return round(cost, 5) if math.isfinite(cost) else math.inf

    def _leader(self, tried: list[tuple[Scale, Stepper]]) -> tuple[Scale, Stepper]:
        return min(tried, key=lambda entry: self._cost(*entry)) if tried[1:] else tried[0]

    def run(self, rows: Array) -> Found:
        weights = self.weights[rows]
        frame = Frame(
            rows,
            weights if self._distribution else weights / weights.mean(),
            self.offer.fixed_columns,
            self._sampled[3],
        )
        distribution = self._distribution_for(frame)
        tried = [
            (s, self._stepper(frame, s, features, distribution)) for s, features in self._scales
        ]
        declared, plain = tried[0][0], replace(tried[0][1])
        for _, stepper in tried:
            stepper.add_main_effects()
        scale, best = self._leader(tried)
        best.complete()
        # Interactions may have done for one scale what another does by itself.
        for _, other in (entry for entry in tried if entry[1] is not best):
            other.try_like(best.model)
        if (entry := self._leader(tried))[1] is not best:
            scale, best = entry
            best.complete()
        if not (self.offer.mends or best.beats_luck):
            scale, best = declared, plain
            best.add_clearest_line()
        return Found(scale, best.objective, best.fit)

    def formula(self, found: Found) -> Formula:
        """Declared terms keep their places. Others follow in the order that they were offered."""
        declared = self.offer.design.formula
        places = {f: place for scale, own in self._scales for place, f in enumerate(own)}
        ranked = sorted(
            found.model.terms, key=lambda t: (len(t), sorted(places[p.feature] for p in t))
        )
        terms = [
            nodes
            for term in ranked
            for nodes in (
                [(node,) for node in term[0].nodes]
                if len(term) == 1
                else [tuple(piece.nodes[0] for piece in term)]
            )
        ]
        kept = {*terms, *self.offer.fixed_terms}
        names = (name for feature in found.bounded for name in feature.node.columns)
        numbers = (name for name in names if self.offer.data.vocabulary.kinds[name] == "number")
        terms = [*(term for term in declared.terms if term in kept), *terms]
        if self.offer.mends:
            firsts = {name: place for place, name in enumerate(declared.predictors)}
            terms.sort(key=lambda term: firsts.get(term[0].columns[0], -1) * (len(term) == 1))
        changed = declared.changed(
            response=found.scale.response,
            terms=tuple(terms),
            intercept=True,
            offered=(),
            searches=False,
        )
        bounded = {*declared.bounded, *numbers}
        return replace(changed, bounded=tuple(n for n in changed.predictors if n in bounded))
