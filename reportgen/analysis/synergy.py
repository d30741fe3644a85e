"""Whether the predictors reinforce each other, declared in the model or not."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from reportgen.checks import linearity
from reportgen.checks.examination import Candidate
from reportgen.checks.fixes import with_terms
from reportgen.checks.sample import Sample
from reportgen.formulas.formula import Formula, Term, term_columns, term_name
from reportgen.results.answers import Interaction

_LISTED = 3


class Synergy:
    def __init__(self, selected: Candidate, sample: Sample) -> None:
        self._selected, self._level = selected, 1 - selected.inference.confidence
        limits = selected.setting.binding.config.checks.linearity
        tried, self.pairs = (
            ([], 0) if selected.fit.is_exact else linearity.interactions(sample, limits)
        )
        self._absent: dict[Term, float] = {
            tuple(f.node for f in trial.shape.features if f.node): p for trial, p in tried[:_LISTED]
        }

    @cached_property
    def formulas(self) -> dict[Term, Formula]:
        """The significant pairs, to be fitted on all rows."""
        formula = self._selected.fit.model.formula
        return {t: with_terms(formula, t) for t, p in self._absent.items() if p < self._level}

    def interactions(self, tried: Mapping[str, Candidate]) -> list[Interaction]:
        selected = self._selected
        tests = {test.term: test for test in selected.result.terms}
        declared = [
            t for t in selected.fit.model.formula.terms if len(t) > 1 and term_name(t) in tests
        ]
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
        fit = having.fit
        place = next(
            i for i, other in enumerate(fit.model.formula.terms) if set(other) == set(term)
        )
        rows = fit.to_estimates[fit.terms == place]
        if not len(rows):
            return record
        gain = having.inference.test(rows).sum_sq / fit.whole.spreads[fit.model.response] ** 2
        r_squared = having.summary.r_squared or 0
        more: dict[str, object] = {
            "r_squared_with": r_squared,
            "r_squared_without": float(r_squared - gain),
        }
        if len(rows) == 1 and not fit.is_exact:
            statistic = float(having.inference.estimates(rows).statistic[0])
            more["statistic"] = statistic if np.isfinite(statistic) else None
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
        rising = all(
            (f.kind == "name" or f.is_call("log", "log2", "log10", "sqrt", "scale"))
            and (f.kind == "name" or f.args[0].kind == "name")
            and not having.design.factors[f].levels
            for f in term
        )
        signs = {self._signs.get(name, 0) for name in term_columns(term)}
        if len(term) != 2 or not rising or signs not in ({1}, {-1}):
            return None
        product = statistic * having.fit.model.outcome.direction
        return "reinforce" if product * signs.pop() > 0 else "dampen"
