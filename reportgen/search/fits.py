"""Least squares for the search: a fit, and what adding or removing terms would make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.search.frames import Frame
from reportgen.search.structure import Structure, Term, width

_RIDGE = 1e-10  # of the total weight: a column that others determine then counts for nothing
_ALIASED = 1e-7
_SCREENING_RIDGE = 1e-6


class Residuals(NamedTuple):
    weighted: Array
    leverage: Array


def _whitener(squares: Array, ridge: float) -> Array:
    """The inverse of the Cholesky factor."""
    from scipy.linalg import lapack  # which a report without a search needn't wait for

    lower, failed = lapack.dpotrf(squares + ridge * np.eye(len(squares)), lower=True)
    if failed:
        return _whitener(squares, 100 * ridge)
    return np.asarray(lapack.dtrtri(lower, lower=True)[0])


def _squares(rows: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->j", rows, rows))


@dataclass(frozen=True, eq=False)
class Fit:
    """Its coordinates are along the orthonormal columns that `whitener` makes of the model's."""

    frame: Frame
    model: Structure
    target: Array  # the response, or the working one, less any offset
    places: Array  # of its columns, among the frame's
    columns: Array
    whitener: Array
    effects: Array
    weighted: Array  # the residuals
    known_leverage: Array | None

    @classmethod
    def of(
        cls, frame: Frame, model: Structure, target: Array, leverage: Array | None = None
    ) -> "Fit":
        terms = [(), *model.terms]
        places, columns = frame.places(terms), np.concatenate(list(map(frame.columns, terms)))
        whitener = _whitener(frame.products(terms)[:, places], _RIDGE * frame.total)
        response = frame.weighted(target[None])[0]
        effects = whitener @ (columns @ response)
        left = response - effects @ whitener @ columns
        return cls(frame, model, target, places, columns, whitener, effects, left, leverage)

    @cached_property
    def residuals(self) -> Residuals:
        if (leverage := self.known_leverage) is None:
            leverage = _squares(self.whitener @ self.columns) + self.frame.absorbed_leverage
        return Residuals(self.weighted, leverage)

    @cached_property
    def squares(self) -> float:
        return float(self.weighted @ self.weighted)

    @property
    def coefficients(self) -> Array:
        return np.asarray(self.effects @ self.whitener)

    @cached_property
    def _spans(self) -> dict[Term, slice]:
        ends = np.cumsum([len(self.frame.fixed), *map(width, self.model.terms)]).tolist()
        return dict(zip(self.model.terms, map(slice, ends, ends[1:]), strict=False))

    def directions(self, terms: Sequence[Term]) -> Array:
        """What the model spans only through these terms, as orthonormal rows of coordinates."""
        if not terms:
            return np.zeros((0, len(self.places)))
        own = np.concatenate([self.whitener.T[self._spans[term]] for term in terms])
        own /= np.sqrt(_squares(own.T))[:, None]
        return np.asarray(_whitener(own @ own.T, 1e-14) @ own)

    def coordinates(self, terms: Sequence[Term]) -> Array:
        return np.asarray(self.frame.products(terms)[:, self.places] @ self.whitener.T)

    def worth(self, term: Term) -> float:
        """What the residual sum of squares would gain without it."""
        along = self.directions([term]) @ self.effects
        return float(along @ along)

    def change_to(self, model: Structure) -> "Change | None":
        """For a model that differs by a few terms. None if its columns are not independent."""
        frame, kept = self.frame, set(model.terms)
        freed = self.directions([term for term in self.model.terms if term not in kept])
        lost = freed @ self.effects
        if not (added := [term for term in model.terms if term not in self._spans]):
            return Change(self, freed, lost, self.columns[:0], freed[:0], lost[:0])
        if len(added) == 1:
            columns, squares = frame.columns(added[0]), frame.squares(added[0])
        else:
            columns = np.concatenate(list(map(frame.columns, added)))
            squares = columns @ columns.T
        spanned = self.coordinates(added)
        through_freed = spanned @ freed.T
        spanned -= through_freed @ freed
        whitener = _whitener(squares - spanned @ spanned.T, _RIDGE * frame.total)
        aliased = np.count_nonzero(whitener.diagonal() ** -2 < _ALIASED * frame.total)
        if aliased and aliased > sum(_absent_levels(term, frame) for term in added):
            return None
        won = whitener @ (columns @ self.weighted + through_freed @ lost)
        return Change(self, freed, lost, columns, whitener @ spanned, won, whitener)

    def promises(self, terms: Sequence[Term]) -> Array:
        """What each would take off the residual sum of squares, if nothing were removed for it."""
        frame, found = self.frame, np.zeros(len(terms))
        by_width: dict[int, list[int]] = {}
        for place, term in enumerate(terms):
            by_width.setdefault(width(term), []).append(place)
        for size, places in by_width.items():
            own = [terms[place] for place in places]
            spanned = self.coordinates(own).reshape(len(own), size, -1)
            along = np.array([frame.columns(term) @ self.weighted for term in own])[:, :, None]
            left = np.array(list(map(frame.squares, own))) - spanned @ spanned.transpose(0, 2, 1)
            left += _SCREENING_RIDGE * frame.total * np.eye(size)
            found[places] = (along * np.linalg.solve(left, along)).sum(axis=(1, 2))
        return found


@dataclass(frozen=True)
class Change:
    """Its sum of squares comes cheaply, and only its residuals need a pass over the rows."""

    fit: Fit
    freed: Array  # the directions that go
    lost: Array  # the response along them
    added: Array  # columns
    spanned: Array  # their whitened coordinates in what stays
    won: Array  # the response along what is new in them
    whitener: Array = field(default_factory=lambda: np.zeros((0, 0)))

    @property
    def fall(self) -> float:
        """In the residual sum of squares."""
        return float(self.won @ self.won - self.lost @ self.lost)

    @property
    def width(self) -> int:
        return len(self.won) - len(self.lost)

    def residuals(self) -> Residuals:
        fit, count = self.fit, len(self.lost)
        both = np.concatenate([self.freed, self.spanned]) @ fit.whitener @ fit.columns
        freed, new = both[:count], self.whitener @ self.added - both[count:]
        return Residuals(
            fit.weighted + self.lost @ freed - self.won @ new,
            fit.residuals.leverage - _squares(freed) + _squares(new),
        )


def _absent_levels(term: Term, frame: Frame) -> int:
    """A fold may lack a rare level, which is no reason to do without the category."""
    feature = term[0].feature
    if len(term) > 1 or not feature.levels:
        return 0
    return feature.levels - len(np.unique(feature.values[frame.rows]))
