"""From designs to fitted models, with one pass over the residuals for all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from reportgen.blocks.block import Block
from reportgen.inference.covariance import Estimator
from reportgen.inference.extremes import Extremes
from reportgen.inference.family import Family
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.residuals import ResidualMoments, Residuals
from reportgen.least_squares.solution import Solution
from reportgen.rows.dataset import Dataset, Each

Summarise = Callable[[Residuals], Any]


@dataclass(frozen=True)
class Rider:
    """Further sums of the residuals, which are taken in the same pass to save another."""

    sums: Sequence[Summarise] = ()
    lead: int = 0  # how many earlier rows they need


def _moments(residuals: Residuals) -> ResidualMoments:
    return ResidualMoments.over(residuals.scaled[residuals.tested])


def _block_sums(block: Block, fits: Sequence[Solution], sums: Sequence[Summarise]) -> Each:
    rows = {system: system.rows(block) for system in {fit.system for fit in fits}}
    each = (Residuals(fit, rows[fit.system]) for fit in fits)
    return Each([Each([summarise(residuals) for summarise in sums]) for residuals in each])


def residual_sums(
    fits: Sequence[Solution], data: Dataset, sums: Sequence[Summarise], lead: int = 0
) -> list[Sequence[Any]]:
    """For each fit, each of `sums` over all rows."""
    width = max(fit.system.joint.width for fit in fits)
    found = data.fold(partial(_block_sums, fits=fits, sums=sums), width, lead)
    return [each.items for each in found.items]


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
    sums = [estimator.sums, Extremes.of, _moments, family.sums, *rider.sums]
    totals = residual_sums(fits, data, sums, max(estimator.lead, rider.lead))
    for fit, (meat, extremes, moments, own, *further) in zip(fits, totals, strict=True):
        covariance = estimator.covariance(fit, family.dispersion(fit), meat)
        model = FittedModel(
            family, fit, estimator, covariance, confidence, data.profile, extremes, moments, own
        )
        models.append((model, further))
    return models


def with_errors(model: FittedModel, estimator: Estimator, data: Dataset) -> FittedModel:
    """The same estimates, with another covariance."""
    estimator, fit = estimator.for_rows(data), model.solution
    ((meat,),) = residual_sums([fit], data, [estimator.sums], estimator.lead)
    covariance = estimator.covariance(fit, model.covariance.dispersion, meat)
    return replace(model, estimator=estimator, covariance=covariance)
