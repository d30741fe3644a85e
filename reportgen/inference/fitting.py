"""From designs to fitted models, with one pass over the residuals for all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from reportgen.arrays import WIDE
from reportgen.blocks.block import Block
from reportgen.inference.covariance import Covariance, Estimator
from reportgen.inference.extremes import Extremes
from reportgen.inference.family import Family
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.residuals import ResidualMoments, Residuals
from reportgen.least_squares.solution import Solution
from reportgen.rows.dataset import SAMPLE_ROWS, Dataset
from reportgen.rows.summaries import Each

Summarise = Callable[[Residuals], Any]


@dataclass(frozen=True)
class Rider:
    """Further sums of the residuals, which are taken in the same pass to save another."""

    sums: Sequence[Summarise] = ()
    lead: int = 0  # how many earlier rows they need


def _moments(residuals: Residuals) -> ResidualMoments:
    return ResidualMoments.over(residuals.normalised.scaled[residuals.tested])


def _block_sums(block: Block, sums: Sequence[tuple[Solution, Sequence[Summarise]]]) -> Each:
    rows = {system: system.rows(block) for system in {fit.system for fit, _ in sums}}
    each = ((Residuals(fit, rows[fit.system]), own) for fit, own in sums)
    return Each([Each([summarise(residuals) for summarise in own]) for residuals, own in each])


def residual_sums(
    sums: Sequence[tuple[Solution, Sequence[Summarise]]], data: Dataset, lead: int = 0
) -> list[Sequence[Any]]:
    """For each fit, each of its sums over all rows."""
    width = max(fit.system.joint.width for fit, _ in sums)
    if width > WIDE and data.rows <= SAMPLE_ROWS and not data.frequency:
        each = ((Residuals.of_sample(fit, data), own) for fit, own in sums)
        return [[summarise(residuals) for summarise in own] for residuals, own in each]
    return [each.items for each in data.fold(partial(_block_sums, sums=sums), width, lead).items]


def _covariance(estimator: Estimator, fit: Solution, dispersion: float, sums: Any) -> Covariance:
    """Separated rows all have one residual, so a sandwich would find them no uncertainty."""
    found = estimator.covariance(fit, dispersion, sums)
    return found.at_least_classical() if fit.system.problem.is_adjusted else found


def fitted_models(
    fits: Sequence[Solution],
    family: Family,
    estimator: Estimator,
    confidence: float,
    data: Dataset,
    rider: Rider = Rider(),
) -> list[tuple[FittedModel, list[Any]]]:
    """Each with the rider's sums."""
    estimator, models = estimator.for_rows(data), []
    estimators = [estimator.for_fit(fit, family, data) for fit in fits]
    sums = [[own.sums, Extremes.of, _moments, family.sums, *rider.sums] for own in estimators]
    lead = max(rider.lead, *(own.lead for own in estimators))
    totals = residual_sums(list(zip(fits, sums, strict=True)), data, lead)
    for fit, own, (meat, extremes, moments, further, *riders) in zip(
        fits, estimators, totals, strict=True
    ):
        covariance = _covariance(own, fit, family.dispersion(fit), meat)
        model = FittedModel(
            family, fit, own, covariance, confidence, data.profile, extremes, moments, further
        )
        models.append((model, riders))
    return models


def with_errors(model: FittedModel, estimator: Estimator, data: Dataset) -> FittedModel:
    """The same estimates, with another covariance."""
    fit = model.solution
    estimator = estimator.for_rows(data).for_fit(fit, model.family, data)
    ((meat,),) = residual_sums([(fit, [estimator.sums])], data, estimator.lead)
    covariance = _covariance(estimator, fit, model.covariance.dispersion, meat)
    return replace(model, estimator=estimator, covariance=covariance)
