"""From a fitted model to its residuals on the sampled rows."""

from dataclasses import dataclass
from functools import cached_property

from reportgen.checks.assumptions import checks_of
from reportgen.checks.features import Feature, Features
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.sampled_absorption import SampledAbsorption
from reportgen.checks.timeline import Timeline
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import Dataset

_WELL_CONDITIONED = 300
_NARROW = 20  # columns; the measure of condition grows with their number


@dataclass(frozen=True)
class Sampler:
    """Shared by models of the same rows, so that each variable is built and ranked once."""

    data: Dataset

    @cached_property
    def _features(self) -> Features:
        return Features(self.data.sample, self.data.vocabulary)

    @cached_property
    def _timeline(self) -> Timeline:
        return Timeline.of(self.data)

    @cached_property
    def _roles(self) -> dict[str, Feature]:
        data = self.data
        roles = {"time": data.order.time if data.order else None, "weights": data.weights}
        return {name: Feature(role, data.sample[name]) for role, name in roles.items() if name}

    def residuals(self, model: FittedModel) -> Residuals:
        return Residuals.of_sample(model.solution, self.data)

    def sample(self, model: FittedModel) -> ResidualSample:
        data, residuals, fit = self.data, self.residuals(model), model.solution
        rows = residuals.rows
        absorbed, is_whole = fit.system.absorbed, len(rows.block) == data.rows
        sample = ResidualSample(
            residuals=residuals.scaled,
            q=residuals.q,
            root_weight=rows.root_weight / rows.root_weight.max(),
            rows=slice(None),
            predictors=self._features.of(model.design),
            fitted=Feature("fitted", residuals.fitted),
            others=[f for name, f in self._roles.items() if name not in model.formula.predictors],
            stretch=data.sample_runs,
            timeline=self._timeline,
            is_timed=data.order is not None and not data.has_repeated_times,
            clusters=rows.block[data.clusters[0]] if data.clusters else None,
            scores=None if residuals.normalised is residuals else residuals.normalised.scaled,
            leaves_link=any(check.judges_link for check in checks_of(model.family)),
            has_constant=fit.constant is not None,
            absorbed=None
            if absorbed is None
            else SampledAbsorption.of(absorbed.absorber, rows, is_whole),
        )
        # Q is orthonormal only over all rows, and only to the rounding that the fit amplifies.
        if len(sample) < data.rows or fit.condition > _WELL_CONDITIONED * max(
            fit.rank / _NARROW, 1
        ):
            sample = sample.refitted(sample.residuals, sample.q)
        elif residuals.has_solo:
            sample = sample.only(~residuals.solo)
        return sample.standing_for(model.moments)
