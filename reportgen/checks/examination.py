"""Fitting and checking a set of formulas together, in two passes over the rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from reportgen.blocks.block import Block
from reportgen.checks.chain import RESIDUAL_CHECKS, residual_findings
from reportgen.checks.collinearity import collinearity
from reportgen.checks.features import Feature, Features
from reportgen.checks.independence import LAGS
from reportgen.checks.influence import Extremes, influence
from reportgen.checks.sample import Sample, sample_of
from reportgen.config.schema import CHECKS
from reportgen.design.matrix import Design, build_design
from reportgen.errors import DataError
from reportgen.formulas.formula import Formula
from reportgen.models import tables
from reportgen.models.covariance import Meat, covariance_of, meat_of, newey_west_lag
from reportgen.models.effects import Effects
from reportgen.models.factorisation import Factorisation, factorise
from reportgen.models.inference import Inference
from reportgen.models.least_squares import Fit, solve
from reportgen.models.residuals import DesignRows, Residuals
from reportgen.reading.binding import Binding
from reportgen.results.checks import Finding
from reportgen.results.models import Errors, FitSummary, ModelResult
from reportgen.rows.dataset import Dataset, Each
from reportgen.rows.evaluation import Learned


@dataclass(frozen=True)
class RowMaker:
    design: Design
    whole: Factorisation
    weights: str | None
    panel: str | None

    def __call__(self, block: Block) -> DesignRows:
        return DesignRows(block, self.design, self.whole, self.weights, self.panel)


@dataclass(frozen=True)
class Setting:
    """What the candidates of one examination share."""

    binding: Binding
    data: Dataset
    rows_of: RowMaker

    @cached_property
    def sampled(self) -> DesignRows:
        return self.rows_of(self.data.sample)

    @cached_property
    def features(self) -> Features:
        return Features(self.data.sample)

    @cached_property
    def _roles(self) -> dict[str, Feature]:
        data = self.data
        roles = {"time": data.order.time if data.order else None, "weights": data.weights}
        return {name: Feature(role, data.sample[name]) for role, name in roles.items() if name}

    def sample(self, fit: Fit) -> Sample:
        formula = fit.model.formula
        predictors = self.features.of(formula, self.rows_of.design)
        others = [
            feature for name, feature in self._roles.items() if name not in formula.predictors
        ]
        return sample_of(Residuals(fit, self.sampled), predictors, others, self.data)


@dataclass(frozen=True)
class Candidate:
    setting: Setting
    inference: Inference
    original: tables.OriginalScale
    extremes: Extremes
    sums: Mapping[str, Any]
    findings: dict[str, Finding]

    @property
    def fit(self) -> Fit:
        return self.inference.fit

    @property
    def design(self) -> Design:
        return self.setting.rows_of.design

    @property
    def effects(self) -> Effects:
        return Effects(self.inference, self.design, self.setting.data)

    @property
    def errors(self) -> Errors:
        covariance = self.inference.covariance
        lag = newey_west_lag(self.fit.rows) if covariance.kind == "hac" else None
        return Errors(
            kind=covariance.kind,
            cluster=self.setting.data.cluster,
            clusters=covariance.clusters,
            lag=lag,
        )

    @cached_property
    def summary(self) -> FitSummary:
        return tables.fit_summary(self.inference, self.original)

    @cached_property
    def result(self) -> ModelResult:
        fit, formula = self.fit, self.fit.model.formula
        return ModelResult(
            formula=self.setting.binding.config.models.get(fit.model.name, str(formula)).strip(),
            expanded=str(formula),
            response=tables.response_of(fit),
            predictors=list(formula.predictors),
            references=tables.references(fit, self.design),
            coefficients=tables.coefficients(self.inference, self.design),
            fit=self.summary,
            anova=tables.sequential_tests(fit),
            terms=tables.type_two_tests(self.inference),
            dependencies=tables.dependencies(fit),
            by_hand=tables.by_hand(fit),
            checks=self.findings,
            influence=influence(self.extremes, fit, self.setting.data),
        )

    def with_errors(self, kind: str, cluster: str | None = None) -> "Candidate":
        """The same fit and verdicts, with another covariance."""
        data, rows_of = self.setting.data, self.setting.rows_of
        meat = partial(_meat, rows_of=rows_of, fit=self.fit, kind=kind, cluster=cluster)
        found = data.fold(meat, self.design.width, newey_west_lag(data.rows) * (kind == "hac"))
        return replace(
            self, inference=replace(self.inference, covariance=covariance_of(self.fit, found, kind))
        )


def _meat(block: Block, rows_of: RowMaker, fit: Fit, kind: str, cluster: str | None) -> Meat:
    return meat_of(Residuals(fit, rows_of(block)), kind, cluster)


def _summaries(
    block: Block, rows_of: RowMaker, fits: list[Fit], kind: str, cluster: str | None
) -> Each:
    rows = rows_of(block)

    def summarise(residuals: Residuals) -> Each:
        own = [
            meat_of(residuals, kind, cluster),
            tables.OriginalScale.of(residuals),
            Extremes.of(residuals),
        ]
        return Each(own + [check.sums.of(residuals) for check in RESIDUAL_CHECKS.values()])

    return Each([summarise(Residuals(fit, rows)) for fit in fits])


def examine(
    formulas: Mapping[str, Formula],
    binding: Binding,
    data: Dataset,
    trial: bool = False,
    learned: Learned | None = None,
) -> dict[str, Candidate]:
    """In a `trial`, only the verdicts matter, and a formula that the data can't support is left
    out."""
    config, design = binding.config, build_design(formulas, binding, data, learned)
    whole = factorise(design, data)
    fits = []
    for model in design.models.values():
        try:
            fits.append(solve(model, design, whole, data))
        except DataError:
            if not trial:
                raise
    _check_errors(config.estimator, binding, data)
    setting = Setting(
        binding,
        data,
        RowMaker(design, whole, data.weights, data.order.panel if data.order else None),
    )
    summarise = partial(
        _summaries, rows_of=setting.rows_of, fits=fits, kind=config.estimator, cluster=data.cluster
    )
    # Rows of leverage one drop out of the sequence, and there are at most `rank` of them.
    lead = max(newey_west_lag(data.rows), LAGS + min(design.width, 100))
    candidates = {}
    for fit, found in zip(fits, data.fold(summarise, design.width, lead).items, strict=True):
        meat, original, extremes, *rest = found.items
        inference = Inference(fit, covariance_of(fit, meat, config.estimator), config.confidence)
        if inference.covariance.df < 1:
            raise DataError(
                f"{data.name}: {data.cluster} has one value, and clustering needs several."
            )
        sums = dict(zip(RESIDUAL_CHECKS, rest, strict=True))
        findings = _findings(fit, sums, setting, explained=not trial)
        candidates[fit.model.name] = Candidate(
            setting, inference, original, extremes, sums, findings
        )
    return candidates


def _check_errors(kind: str, binding: Binding, data: Dataset) -> None:
    if kind == "hac" and data.has_repeated_times:
        raise DataError(
            f"{data.name}: errors: "
            f"hac needs one row per time, but {binding.roles['order_by']} repeats. "
            "Name the column that tells the series apart in panel."
        )


def _findings(
    fit: Fit, sums: Mapping[str, Any], setting: Setting, explained: bool
) -> dict[str, Finding]:
    config, data = setting.binding.config, setting.data
    found = residual_findings(
        fit, sums, setting.sample(fit), config.checks, data.has_repeated_times, explained
    )
    found["collinearity"] = collinearity(fit, setting.rows_of.design, config.checks.collinearity)
    allowed_for = {
        name for name, check in RESIDUAL_CHECKS.items() if config.estimator in check.allowed_for_by
    }
    if data.cluster and (data.order is None or data.cluster == data.order.panel):
        allowed_for.add("independence")
    for name, finding in found.items():
        notes = {"waiver": getattr(config.checks, name).waive}
        if name in allowed_for and finding.status in ("warn", "fail"):
            notes["allowed_for"] = config.estimator
        if any(notes.values()):
            found[name] = finding.model_copy(update=notes)
    return {name: found[name] for name in CHECKS}
