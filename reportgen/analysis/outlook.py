"""Everything that looks past the fitted rows: the holdout, new rows and scenarios."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.claims import Claims
from reportgen.analysis.completion import Completed, completed
from reportgen.analysis.forecasts import Forecast, Sink, first_predictions
from reportgen.analysis.scenarios import Scenarios
from reportgen.analysis.sturdier_fits import SturdierFits
from reportgen.analysis.year_before import total_a_year_before
from reportgen.blocks.block import concatenate
from reportgen.inference.backtest import backtest
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.forecaster import Forecaster
from reportgen.inference.time_patterns import Season
from reportgen.reading.intake import Intake
from reportgen.reading.new_rows import NewRowReader, NewRows
from reportgen.results.analysis import Group
from reportgen.results.predictions import (
    ForecastMethod,
    Holdout,
    Prediction,
    PredictionSummary,
    Scenario,
)
from reportgen.rows.selection import select_rows

# A pattern that is this clear moves the forecasts by itself. Seasons and steps were searched for.
_PLAIN_PATTERN = {"trend": 0.01, "season": 0.001, "step": 0.0005}


class NewPredictions(NamedTuple):
    kept: list[Prediction]
    summary: PredictionSummary | None
    by_model: dict[str, list[Prediction]]  # the first few rows, by each candidate
    scenarios: list[Scenario]
    method: ForecastMethod


class _Forecasted(NamedTuple):
    fitted: Candidate
    forecast: Forecast
    summary: PredictionSummary
    scenarios: list[Scenario]


def _dynamics(fits: SturdierFits, changing: Collection[str]) -> Dynamics | None:
    """Only where the rows cast doubt on the model's own forecasts."""
    model, data = fits.model, fits.fitter.data
    if model.formula.own_past or data.has_repeated_times or not model.family.has_additive_errors:
        return None
    if (found := fits.dynamics(model)) is None:
        return None
    if not data.panel and (changes := [fits.changes[n] for n in changing if n in fits.changes]):
        return min(changes, key=lambda change: change.p_value).dynamics
    lingers = len(found.carried) and model.covariance.errors.reason not in (
        "sound",
        "spread",
        "shape",
    )
    return (
        found
        if lingers or any(found.p_value(p) < _PLAIN_PATTERN[p.kind] for p in found.patterns)
        else None
    )


def _bounds(fits: SturdierFits) -> tuple[float, float]:
    """The config's `min` and `max`; else 0 for what is never negative, and 1 or 100 for a share."""
    core, data = fits.model.design.scale.core, fits.fitter.data
    if fits.model.formula.has_link:
        return 0, 1 if fits.model.formula.fits_chances else math.inf
    if core.kind != "name" or core.text not in data.profile.extents:
        return -math.inf, math.inf
    setting, extent = fits.fitter.binding.setting(core.text), data.profile.extents[core.text]
    stated = [
        text and data.vocabulary.value(core.text, text) for text in (setting.min, setting.max)
    ]
    least, greatest = (0.0 if extent.least >= 0 else -math.inf), math.inf
    whole = 100.0 if setting.unit == "%" else 1.0
    if extent.least >= 0 and extent.greatest <= whole:
        greatest = whole
    low, high = (
        own if isinstance(own, float) else usual
        for own, usual in zip(stated, (least, greatest), strict=True)
    )
    return low, high


def forecaster_of(fits: SturdierFits, changing: Collection[str]) -> Forecaster:
    """With `errors` set in the config, predictions are the model's own. `changing` has the
    predictors whose slope may be taken to have changed."""
    if fits.model.covariance.errors.reason is None or fits.model.is_exact:
        own = Forecaster(fits.model, fits.fitter.data)
        # A link keeps each row within its bounds, so it does their total too.
        return replace(own, bounds=_bounds(fits)) if fits.model.formula.has_link else own
    return Forecaster(fits.model, fits.fitter.data, _dynamics(fits, changing), _bounds(fits))


@dataclass(frozen=True)
class Outlook:
    claims: Claims
    intake: Intake
    group: Group | None
    _horizons: list[int] = field(default_factory=list)

    @cached_property
    def forecaster(self) -> Forecaster:
        return forecaster_of(self.claims.fits, self.claims.changing)

    def holdout(self, sink: Sink | None) -> Holdout | None:
        data = self.claims.selected.data
        if (held_out := data.held_out) is None:
            return None
        forecast = Forecast(self.forecaster, self.claims.fitter.binding.needed, only_recorded=True)
        blocks = held_out.map(replace)
        for block in [concatenate(list(blocks))] if self.forecaster.dynamics else blocks:
            forecast.add(Completed(NewRows(block, data.vocabulary, {})), sink)
        self._horizons.append(forecast.horizon)
        return Holdout(**dict(forecast.summary()), predictions=forecast.kept)

    def _for_new_rows(self) -> tuple[Candidate, Forecaster]:
        fitter, selected = self.claims.fitter, self.claims.selected
        rule = fitter.binding.config.holdout
        if not (rule and rule.last and rule.refit):
            return selected, self.forecaster
        binding = replace(
            fitter.binding, config=fitter.binding.config.model_copy(update={"holdout": None})
        )
        whole = replace(fitter, binding=binding, data=select_rows(binding, self.intake).data)
        refitted = whole.candidate(selected.model.name)
        return refitted, forecaster_of(
            SturdierFits(refitted.model, replace(whole, data=refitted.data)), self.claims.changing
        )

    def forecast(self, scenarios: Scenarios | None = None, sink: Sink | None = None) -> _Forecasted:
        """Of the rows in the config's `predict`."""
        binding = self.claims.fitter.binding
        selected, forecaster = self._for_new_rows()
        reader = NewRowReader(
            binding,
            selected.data.vocabulary,
            self.intake.layout,
            selected.model.formula,
            self.group,
            selected.data.source.preparation.completed,
        )
        forecast = Forecast(forecaster, (*binding.needed, *binding.sources(binding.needed)))
        tally = scenarios.tally(forecaster) if scenarios else None
        for piece in completed(reader, selected, binding, together=bool(forecaster.dynamics)):
            forecast.add(piece, sink)
            if tally:
                tally.add(piece)
        summary = forecast.summary(*reader.source)
        return _Forecasted(
            selected, forecast, summary, tally.scenarios(summary.total) if tally else []
        )

    def new_rows(
        self, candidates: Mapping[str, Candidate], scenarios: Scenarios, sink: Sink | None
    ) -> NewPredictions:
        """Without any, scenarios apply to the fitted rows."""
        binding = self.claims.fitter.binding
        if not binding.config.predict:
            return NewPredictions(
                [], None, {}, scenarios.of_fitted_rows(), self._method(self.forecaster)
            )
        fitted, forecast, summary, compared = self.forecast(scenarios, sink)
        summary = summary.model_copy(update={"year_before": total_a_year_before(summary, fitted)})
        self._horizons.insert(0, forecast.horizon)
        method = self._method(forecast.forecaster)
        if forecast.first is None:
            return NewPredictions([], None, {}, [], method)
        by_model = {
            n: first_predictions(forecast.first, c, binding.needed) for n, c in candidates.items()
        }
        return NewPredictions(forecast.kept, summary, by_model, compared, method)

    def _method(self, forecaster: Forecaster) -> ForecastMethod:
        dynamics, horizon = forecaster.dynamics, next(filter(None, self._horizons), 0)
        patterns = dynamics.patterns if dynamics else ()
        return ForecastMethod(
            follows_spread=forecaster.spread is not None,
            carried=dynamics.carried.tolist() if dynamics else [],
            patterns=[pattern.kind for pattern in patterns],
            seasons=[pattern.length for pattern in patterns if isinstance(pattern, Season)],
            least=forecaster.bounds[0],
            greatest=forecaster.bounds[1],
            is_refitted=forecaster is not self.forecaster,
            backtest=backtest(forecaster.model, dynamics, forecaster.data, horizon)
            if horizon
            else None,
        )
