"""Putting the formula that a search finds in the place of each auto()."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reportgen.analysis.fitter import Fitter
from reportgen.families import family_of
from reportgen.formulas.formula import Formula, term_name
from reportgen.formulas.searched import Searched
from reportgen.formulas.tree import Node
from reportgen.reading.binding import Binding
from reportgen.results.search import FoundTerm, SearchSummary, Unkept
from reportgen.rows.derivation import was_filled
from reportgen.search.folds import Validation, subject, validated
from reportgen.search.offer import Offer
from reportgen.search.scales import other_responses
from reportgen.search.searching import Found, Search, is_searchable

_FORMS_TRIED = 3  # what the choice of a curve, a threshold or a partner is worth, in tries


class Searches(NamedTuple):
    formulas: dict[str, Formula]  # of every model
    summaries: dict[str, SearchSummary]


def searched(fitter: Fitter) -> Searches:
    found = Searches(dict(fitter.binding.formulas), {})
    for name, formula in fitter.binding.formulas.items():
        if formula.searches:
            found.formulas[name], found.summaries[name] = _search(name, formula, fitter)
    return found


def _asked_about(binding: Binding) -> set[str]:
    """A question about a column can be answered only by a model that has it."""
    changed = {name for changes in binding.scenarios.values() for name in changes}
    return {*binding.focus, *changed}


def _search(name: str, declared: Formula, fitter: Fitter) -> tuple[Formula, SearchSummary]:
    design, data = fitter.design(name, declared)
    if not is_searchable(design.formula):
        raise fitter.binding.config_file.refuse(
            ("models", name),
            f"auto() can't search in the family {family_of(design.formula).name}. "
            "Write the terms out, or choose another family.",
        )
    offer = Offer(design, data, _asked_about(fitter.binding))
    search = Search(offer, [declared.response, *other_responses(design, data)])
    found = search.run(np.arange(len(offer.rows)))
    folds = validated(search, found)
    # Thresholds and rates that were left open are estimated again, beside the new terms.
    formula = search.formula(found).unsettled
    sample, is_sampled = fitter.data.sample, len(fitter.data.sample) < fitter.data.rows

    def is_filled(name: str) -> bool:
        return was_filled(name) in sample and bool(is_sampled or sample[was_filled(name)].any())

    filled = tuple(
        own
        for own in formula.predictors
        if own in declared.optional and any(map(is_filled, fitter.binding.blankable([own])))
    )
    rivals = sum(not (feature.is_pinned or feature.is_unasked) for feature in search.features)
    chances = Searched(rivals, _tries(search, found, rivals), folds.optimism)
    formula = replace(formula, filled=filled, searched=chances)
    return formula, _summary(search, found, formula, folds)


def _tries(search: Search, found: Found, rivals: int) -> tuple[tuple[str, int], ...]:
    """A column that came in was one of many, and one that is not simply straight had a choice of
    forms too. It counts by the plainest way in which it came."""
    tries = dict[str, int]()
    first = search.offer.start.terms
    for term in found.model.terms:
        is_plain = len(term) == 1 and term[0].df == 1 and not term[0].corner
        for piece in term if term not in first else ():
            feature = piece.feature
            own = len(search.features) if feature.is_unasked else 1 if feature.is_pinned else rivals
            own *= 1 if is_plain else _FORMS_TRIED
            for name in feature.node.columns:
                tries[name] = min(tries.get(name, own), own)
    return tuple(tries.items())


def _summary(search: Search, found: Found, formula: Formula, folds: Validation) -> SearchSummary:
    offered, unusable = search.offer.design.formula.offered, search.offer.unusable
    declared = search.offer.design.formula.terms
    counts: dict[frozenset[Node], int] = {
        frozenset(piece.nodes[0] for piece in term): folds.subjects[subject(term, search)]
        for term in found.model.terms
    }
    unkept = {
        name: Unkept(column=name, folds=folds.columns[name], reason=unusable.get(node.code))
        for node in offered
        for name in node.columns
        if name not in formula.columns
    }
    return SearchSummary(
        offered=[node.code for node in offered],
        variables=len(search.features),
        rows=len(search.original),
        folds=folds.folds,
        split=folds.split,
        terms=[
            FoundTerm(term=term_name(term), folds=counts[frozenset(term)])
            for term in formula.terms
            if frozenset(term) in counts and term not in declared
        ],
        unkept=sorted(unkept.values(), key=lambda own: -own.folds),
        responses=[response.code for response in search.responses],
        same_scale=folds.same_scale,
        optimism=folds.optimism.error,
        median_miss=folds.median_miss,
    )
