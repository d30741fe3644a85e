"""A fitted model with its verdicts, and its record in the results."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reportgen.checks.check import CheckInput, Judged
from reportgen.checks.influence import influence
from reportgen.checks.sampling import Sampler
from reportgen.inference import tables
from reportgen.inference.covariance import Estimator
from reportgen.inference.effects import Effects
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.fitting import with_errors
from reportgen.inference.term_tests import type_two_tests
from reportgen.results.checks import Finding
from reportgen.results.models import ModelResult
from reportgen.rows.dataset import Dataset


@dataclass(frozen=True)
class Candidate:
    model: FittedModel
    data: Dataset
    findings: dict[str, Finding]
    sampler: Sampler
    check_sums: Mapping[str, Any]
    judged: dict[str, Judged]

    @property
    def effects(self) -> Effects:
        return Effects(self.model, self.data)

    @property
    def failed(self) -> list[str]:
        return [name for name, finding in self.findings.items() if finding.status == "fail"]

    @cached_property
    def check_input(self) -> CheckInput:
        sample = self.sampler.sample(self.model)
        return CheckInput(self.model, self.data, sample, self.check_sums, self.judged)

    def with_errors(self, estimator: Estimator) -> "Candidate":
        """The same estimates and verdicts, with another covariance."""
        return replace(self, model=with_errors(self.model, estimator, self.data))

    def result(self, as_written: str) -> ModelResult:
        model = self.model
        return ModelResult(
            formula=as_written.strip(),
            expanded=str(model.formula),
            family=model.family.name,
            has_link=model.formula.has_link,
            likelihood=model.family.likelihood(model),
            response=tables.response_of(model.design),
            predictors=list(model.formula.predictors),
            references=tables.references(model.design),
            coefficients=tables.coefficients(model),
            estimated=tables.estimated_settings(model),
            absorbed=tables.absorbed_terms(model.design),
            offsets=[node.code for node in model.formula.offsets],
            errors=model.covariance.errors,
            fit=model.summary,
            anova=model.family.sequential_tests(model),
            terms=type_two_tests(model),
            bent_terms=tables.bent_terms(model.design),
            dependencies=tables.dependencies(model),
            by_hand=model.family.by_hand(model),
            checks=self.findings,
            influence=influence(model, self.data),
        )
