"""A model as the search sees it: a term for each feature, pair of features and threshold."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

from reportgen.search.features import Feature, Piece

Term = tuple[Piece, ...]  # a main effect or a threshold, or the two sides of an interaction

# Prices are in units of deviance. They come on top of the two that leave-one-out error already
# charges for a coefficient, and stand for the luck that a choice among many forms brings.
_CURVE, _BEND = 2.0, 1.0  # for any curve, and for each of its further coefficients
_LOG = 1.5
_UNASKED = 6.0
_LEVEL = 0.3
_CORNER = 9.0
_PRODUCT = 1.0  # for each coefficient of an interaction
# With many rows nearly anything is clear, but each term is one more for a reader to take in. So it
# must also cut the error: by half of these shares.
_TERM_SHARE, _COEFFICIENT_SHARE = 0.001, 0.0001
_READABLE_TERMS = 12
_CROWDING, _MOST_CROWDING = 0.0006, 0.008  # added to the first share, for each term beyond those

_MOST_CORNERS = 2  # of one feature
_MOST_PRODUCTS = 40  # columns of one interaction
_ROWS_PER_PRODUCT = 15


def width(term: Term) -> int:
    return term[0].width * term[1].width if len(term) == 2 else term[0].width


def slot(term: Term) -> Hashable:
    """A model has one term in each."""
    if len(term) == 2:
        return frozenset((term[0].feature, term[1].feature))
    return term[0] if term[0].corner else term[0].feature


@dataclass(frozen=True)
class Prices:
    rows: int
    features: int  # that may come and go
    crossing: int  # that may be in an interaction
    given: int  # terms that the search starts with

    def of_term(self, term: Term) -> float:
        first, further = term[0], width(term) - 1
        price = self.rows * (_TERM_SHARE + _COEFFICIENT_SHARE * further)
        price += _UNASKED * (len(term) == 1 and first.feature.is_unasked)
        if len(term) == 2:
            choice = 2 * math.log(max(math.comb(self.crossing, 2), 1))
            return price + choice + _PRODUCT * (further + 2) + _CURVE * (first.df * term[1].df > 1)
        if first.corner:
            return price + _CORNER
        if first.df > 1:
            return price + _CURVE + _BEND * further
        is_logged = first.axis not in (None, first.feature.node)
        return price + _LOG * is_logged + (_LEVEL if first.feature.levels else _BEND) * further

    @cached_property
    def _remembered(self) -> Callable[[Term], float]:
        return cache(self.of_term)

    def of_entry(self, place: int) -> float:
        """Of the feature that comes in at this place, from 1. The more of those on offer have
        proved to matter, the likelier the next is to (Foster and Stine 1999)."""
        crowded = 1 + 2 * min(self.features / self.rows, 1)  # then chance fits prop each other up
        return max(2 * math.log(max(self.features, 1) / place) - 2, 0) * crowded

    def of_crowding(self, place: int) -> float:
        """Of the term that comes in at this place, from 1."""
        beyond = max(place - self.given - _READABLE_TERMS, 0)
        return self.rows * min(_CROWDING * beyond, _MOST_CROWDING)

    def of_model(self, model: "Structure") -> float:
        free = sum(not feature.is_pinned for feature in model.features)
        entries = sum(map(self.of_entry, range(1, free + 1)))
        crowding = sum(map(self.of_crowding, range(_READABLE_TERMS, len(model.terms) + 1)))
        return sum(map(self._remembered, model.terms)) + entries + crowding


@dataclass(frozen=True)
class Structure:
    """Each side of an interaction is spanned by its feature's main effect, so the fit doesn't
    depend on where a variable has its zero."""

    slots: Mapping[Hashable, Term]

    @classmethod
    def of(cls, terms: Sequence[Term]) -> "Structure":
        return cls({slot(term): term for term in terms})

    @cached_property
    def terms(self) -> list[Term]:
        return list(self.slots.values())

    @cached_property
    def features(self) -> dict[Feature, None]:
        return {piece.feature: None for term in self.terms for piece in term}

    @cached_property
    def _corners(self) -> Counter[Feature]:
        return Counter(term[0].feature for term in self.terms if term[0].corner)

    @property
    def is_crowded(self) -> bool:
        return max(self._corners.values(), default=0) > _MOST_CORNERS

    @cached_property
    def size(self) -> int:
        """Its coefficients, but for the categories' own."""
        return sum(width(t) for t in self.terms if len(t) > 1 or not t[0].feature.levels)

    def main(self, feature: Feature) -> Piece | None:
        term = self.slots.get(feature)
        return term[0] if term else None

    def having(self, term: Term) -> "Structure":
        """With `term` in its slot, and whatever else must change with it."""
        slots = {**self.slots, slot(term): term}
        if len(term) == 2:
            for side in term:
                slots[side.feature] = (side.feature.spanning(self.main(side.feature), side),)
        for key, own in slots.items():
            if len(own) == 2:
                # R gives a category a column for each level unless its partner stands alone too.
                whole = own[0].feature.levels or own[1].feature.levels
                mains = (slots[side.feature][0] for side in own)
                slots[key] = tuple(
                    main if whole else side.feature.side(main, side.df)
                    for side, main in zip(own, mains, strict=True)
                )
        return Structure(slots)

    def without(self, term: Term) -> "Structure":
        """A main effect takes its interactions with it."""
        gone = slot(term)
        return Structure(
            {
                key: own
                for key, own in self.slots.items()
                if key != gone and not (isinstance(key, frozenset) and gone in key)
            }
        )

    def forms(self, features: Sequence[Feature], with_corners: bool) -> Iterator[Term]:
        """The main effects and thresholds that might be added, or take the place of another."""
        for feature in features:
            main = self.main(feature)
            yield from ((own,) for own in feature.alternatives(main) if own is not main)
            if with_corners and self._corners[feature] < _MOST_CORNERS:
                corners = feature.corners(main is not None)
                yield from ((own,) for own in corners if own not in self.slots)

    def interactions(self, features: Sequence[Feature], rows: int) -> Iterator[Term]:
        most = min(max(rows // _ROWS_PER_PRODUCT, 1), _MOST_PRODUCTS)
        for pair in combinations(features, 2):
            yield from (term for term in self.crossings(*pair) if width(term) <= most)

    def crossings(self, one: Feature, two: Feature) -> Iterator[Term]:
        if set(one.node.columns) & set(two.node.columns) and not (one.levels and two.levels):
            return
        present = self.slots.get(frozenset((one, two)), ())
        mains = [self.main(feature) or feature.plainest for feature in (one, two)]
        if one.levels or two.levels:
            if not present:
                yield tuple(mains)
            return
        sides = {side.feature: side for side in present}
        for term in product(*(m.feature.sides(m, sides.get(m.feature)) for m in mains)):
            if set(term) != set(present):
                yield term

    def reductions(self, term: Term) -> Iterator["Structure"]:
        """The models with `term` left out, or made simpler."""
        first, feature = term[0], term[0].feature
        if len(term) == 2 or first.corner or not feature.is_pinned:
            yield self.without(term)
        if len(term) == 1 and not first.corner:
            yield from (self.having((own,)) for own in feature.simpler(first))
        elif len(term) == 2 and not (feature.levels or term[1].feature.levels):
            for side, other in (term, term[::-1]):
                if side.df > 1 and (main := self.main(side.feature)):
                    yield self.having((side.feature.side(main, side.df - 1), other))
