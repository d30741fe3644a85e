"""Repeating the whole search without some rows, to learn its error and how steady it is."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.searched import Optimism
from reportgen.formulas.variables import series_calls
from reportgen.search.features import Feature
from reportgen.search.objectives import Deviance
from reportgen.search.searching import Found, Search
from reportgen.search.structure import Term

_FOLDS, _FOLDS_OF_FEW = 5, 10
_LARGE = 0.9  # a quantile of the misses
_FEW_ROWS = 150  # with fewer, a fifth left out would make the search look much worse than it is


def fold_of_each(search: Search) -> tuple[Array, str]:
    """Rows that go together are left out together. Others are dealt out in an order that their
    values decide, so that a shuffle of the file changes nothing."""
    data, count = search.offer.data, len(search.original)
    rows, folds = (
        data.sample.take(search.offer.rows),
        _FOLDS if count >= _FEW_ROWS else _FOLDS_OF_FEW,
    )
    if data.order:
        times = rows[data.order.time]
        ranks = np.searchsorted(np.sort(times), times)
        if len(np.unique(ranks * folds // count)) == folds:
            return ranks * folds // count, "times"
    used = {*search.offer.design.formula.columns}
    for name in (name for name in data.clusters[:1] if name not in used):
        clusters = np.unique(rows[name], return_inverse=True)[1]
        if clusters.max() + 1 >= folds:
            return clusters % folds, "clusters"
    keys = [*(feature.values for feature in search.features[:3]), search.original]
    return np.argsort(np.lexsort(keys)) % min(folds, count), "rows"


def _name(feature: Feature, search: Search) -> str:
    """The same for the response's own past on every scale."""
    node, response = feature.node, search.responses[0]
    is_own = series_calls([node]) and node.columns == response.columns
    return f"\0{node.args[1:]}" if is_own else node.code


def subject(term: Term, search: Search) -> frozenset[str]:
    """What a term is about, whatever its form."""
    return frozenset(_name(piece.feature, search) for piece in term)


@dataclass(frozen=True)
class Validation:
    folds: int
    split: str
    median_miss: float  # on the original scale, of searches that had not seen the row
    optimism: Optimism
    subjects: Counter[frozenset[str]]  # in how many folds each was kept
    columns: Counter[str]
    same_scale: int


def validated(search: Search, found: Found) -> Validation:
    places, split = fold_of_each(search)
    folds, is_scored = int(places.max()) + 1, ~search.offer.is_untypical
    left_out = found.objective.left_out(found.fit)
    linear, expected, same_scale = left_out.copy(), found.expected(left_out).copy(), 0
    subjects, columns = Counter[frozenset[str]](), Counter[str]()
    for fold in range(folds):
        own = search.run(np.flatnonzero(places != fold))
        unseen = np.flatnonzero((places == fold) & is_scored)
        if len(unseen):
            linear[unseen] = own.linear(unseen, search.offset[unseen])
            expected[unseen] = own.expected(linear[unseen])
        subjects.update({subject(term, search) for term in own.model.terms})
        columns.update({name for feature in own.model.features for name in feature.node.columns})
        same_scale += own.scale.response == found.scale.response
    misses, naive = (np.abs(search.original - own) for own in (expected, found.expected(left_out)))
    weights, objective, further = search.weights, found.objective, 0.0
    if isinstance(objective, Deviance):
        further = (objective.deviance(linear) - objective.deviance(left_out)) / weights.sum()
    optimism = Optimism(
        _ratio(weights @ misses**2, weights @ naive**2) ** 0.5,
        _ratio(np.median(misses), np.median(naive)),
        _ratio(np.quantile(misses, _LARGE), np.quantile(naive, _LARGE)),
        further,
    )
    median = float(np.median(misses))
    return Validation(folds, split, median, optimism, subjects, columns, same_scale)


def _ratio(searched: Any, naive: Any) -> float:
    return float(searched / naive) if naive and np.isfinite(searched / naive) else 1.0
