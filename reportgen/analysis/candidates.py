"""Fitting a set of formulas to the same rows, and checking each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reportgen import families
from reportgen.checks import assumptions
from reportgen.checks.check import CheckInput
from reportgen.checks.diagnosis import diagnose, rider_of
from reportgen.checks.influence import influence
from reportgen.checks.sampling import Sampler
from reportgen.design.design import designs_of
from reportgen.errors import DataError
from reportgen.formulas.formula import Formula
from reportgen.formulas.function import Learned
from reportgen.inference import tables
from reportgen.inference.covariance import Estimator
from reportgen.inference.effects import Effects
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.fitting import fitted_models, with_errors
from reportgen.inference.term_tests import type_two_tests
from reportgen.least_squares.solution import Solution
from reportgen.reading.binding import Binding
from reportgen.results.checks import Finding
from reportgen.results.models import ModelResult
from reportgen.rows.dataset import Dataset


@dataclass(frozen=True)
class Candidate:
    """A fitted model with its verdicts."""

    model: FittedModel
    data: Dataset
    findings: dict[str, Finding]
    sampler: Sampler
    check_sums: Mapping[str, Any]

    @property
    def effects(self) -> Effects:
        return Effects(self.model, self.data)

    @property
    def failed(self) -> list[str]:
        return [name for name, finding in self.findings.items() if finding.status == "fail"]

    @cached_property
    def check_input(self) -> CheckInput:
        return CheckInput(self.model, self.data, self.sampler.sample(self.model), self.check_sums)

    def with_errors(self, estimator: Estimator) -> "Candidate":
        """The same estimates and verdicts, with another covariance."""
        return replace(self, model=with_errors(self.model, estimator, self.data))

    def result(self, as_written: str) -> ModelResult:
        model = self.model
        return ModelResult(
            formula=as_written.strip(),
            expanded=str(model.formula),
            response=tables.response_of(model.design),
            predictors=list(model.formula.predictors),
            references=tables.references(model.design),
            coefficients=tables.coefficients(model),
            fit=model.summary,
            anova=model.family.sequential_tests(model),
            terms=type_two_tests(model),
            bent_terms=tables.bent_terms(model.design),
            dependencies=tables.dependencies(model),
            by_hand=model.family.by_hand(model),
            checks=self.findings,
            influence=influence(model, self.data),
        )


@dataclass(frozen=True)
class Fitter:
    """Fits formulas to `data` as the config asks, in two passes over the rows for all of them."""

    binding: Binding
    data: Dataset

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.data)

    def fit(self, name: str, formula: Formula, known: Learned | None = None) -> FittedModel:
        """One model, unchecked. `known` is what calls such as scale() learned from other rows."""
        config, fits = self.binding.config, _required(self._solve({name: formula}, known))
        return fitted_models(
            fits, families.DEFAULT, config.estimator, config.confidence, self.data
        )[0][0]

    def candidates(self) -> dict[str, Candidate]:
        """The config's own models."""
        return self._checked(_required(self._solve(self.binding.formulas)), explain=True)

    def attempts(self, formulas: Iterable[Formula]) -> dict[str, Candidate]:
        """By their text. Those that the rows can't support are left out."""
        distinct = {str(formula): formula for formula in formulas}
        try:
            solved = self._solve(distinct) if distinct else []
            fits = [fit for fit in solved if isinstance(fit, Solution)]
            return self._checked(fits, explain=False) if fits else {}
        except DataError:
            return {}

    def _solve(
        self, formulas: Mapping[str, Formula], known: Learned | None = None
    ) -> list[Solution | DataError]:
        designs = designs_of(formulas, self.binding, self.data, known)
        return list(families.DEFAULT.solve(designs, self.data))

    def _checked(self, fits: Sequence[Solution], explain: bool) -> dict[str, Candidate]:
        config, data, checks = self.binding.config, self.data, list(assumptions.BY_NAME.values())
        rider = rider_of(checks, max(fit.system.joint.width for fit in fits))
        candidates = {}
        for model, totals in fitted_models(
            fits, families.DEFAULT, config.estimator, config.confidence, data, rider
        ):
            sums = {check.name: own for check, own in zip(checks, totals, strict=True)}
            given = CheckInput(model, data, self.sampler.sample(model), sums)
            findings = diagnose(given, checks, dict(config.checks), explain)
            candidates[model.name] = Candidate(model, data, findings, self.sampler, sums)
        return candidates


def _required(solved: Iterable[Solution | DataError]) -> list[Solution]:
    fits = []
    for fit in solved:
        if isinstance(fit, DataError):
            raise fit
        fits.append(fit)
    return fits
