"""Whether the predictors reinforce each other, declared in the model or not."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.checks.assumptions.linearity import LinearityLimits
from reportgen.checks.shape_search import absent_interactions
from reportgen.formulas.formula import Formula, Term, term_columns, term_name
from reportgen.formulas.functions import shape_of
from reportgen.inference.term_tests import type_two_tests
from reportgen.results.answers import Interaction

_LISTED = 3


class Synergy:
    def __init__(self, selected: Candidate, limits: LinearityLimits) -> None:
        self._selected, self._level = selected, 1 - selected.model.confidence
        self._absent, self.pairs = dict[Term, float](), 0
        if not selected.model.is_exact:
            sample = selected.check_input.sample
            tried, self.pairs = absent_interactions(sample, limits.alpha, limits.max_share)
            for test, evidence in tried[:_LISTED]:
                self._absent[tuple(f.node for f in test.shape.features if f.node)] = evidence

    @cached_property
    def formulas(self) -> dict[Term, Formula]:
        """The significant pairs, to be fitted on all rows."""
        formula = self._selected.model.formula
        return {t: formula.plus(t) for t, p in self._absent.items() if p < self._level}

    def interactions(self, tried: Mapping[str, Candidate]) -> list[Interaction]:
        selected = self._selected
        tests = {test.term: test for test in type_two_tests(selected.model)}
        declared = [t for t in selected.model.formula.terms if len(t) > 1 and term_name(t) in tests]
        found = []
        for term in declared:
            p_value = tests[term_name(term)].p_value
            allowed = None if p_value is None else min(p_value * len(declared), 1)
            found.append(self._record(term, allowed, selected, in_model=True))
        found.sort(key=lambda interaction: interaction.p_value or 0)
        for term, p_value in self._absent.items():
            trial = tried.get(str(self.formulas[term])) if term in self.formulas else None
            found.append(self._record(term, p_value, trial, in_model=False))
        return found

    def _record(
        self, term: Term, p_value: float | None, having: Candidate | None, in_model: bool
    ) -> Interaction:
        names = [name for factor in term for name in factor.columns]
        record = Interaction(
            term=term_name(term),
            columns=list(dict.fromkeys(names)),
            in_model=in_model,
            p_value=p_value,
            significant=p_value is not None and p_value < self._level,
        )
        if having is None or not (record.significant or in_model):
            return record
        rows = having.model.coefficient_contrasts([term])
        if not len(rows):
            return record
        gain = having.model.share_explained([term])
        r_squared = having.model.summary.r_squared or 0
        more: dict[str, object] = {
            "r_squared_with": r_squared,
            "r_squared_without": float(r_squared - gain),
        }
        if len(rows) == 1 and not having.model.is_exact:
            statistic = float(having.model.estimates(rows).statistic[0])
            more["statistic"] = statistic if np.isfinite(statistic) else None
            df = float(np.ravel(having.model.covariance.df_of(rows))[0])
            more["df"] = df if np.isfinite(df) else None
            more["direction"] = (
                self._direction(term, statistic, having) if record.significant else None
            )
        return record.model_copy(update=more)

    @cached_property
    def _signs(self) -> dict[str, float]:
        found = self._selected.effects.conclusions()
        return {name: c.sign for name, c in found.items() if c.p_value < self._level}

    def _direction(self, term: Term, statistic: float, having: Candidate) -> str | None:
        """Two effects that point one way reinforce each other if their product does too."""
        rising = all(shape_of(f) and not having.model.design.factors[f].levels for f in term)
        signs = {self._signs.get(name, 0) for name in term_columns(term)}
        if len(term) != 2 or not rising or signs not in ({1}, {-1}):
            return None
        product = statistic * having.model.design.scale.direction
        return "reinforce" if product * signs.pop() > 0 else "dampen"
