"""The fits that a claim must survive, each built on the one before."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.analysis.fitter import Fitter
from reportgen.errors import DataError
from reportgen.formulas.formula import Term
from reportgen.formulas.functions import own_column
from reportgen.formulas.tree import column
from reportgen.inference.covariance import Estimator
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.effects import Effects
from reportgen.inference.estimators.automatic import AUTO, FEWEST_CLUSTERS, Chosen
from reportgen.inference.estimators.clustered import Clustered
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.fitting import with_errors
from reportgen.inference.pattern_search import dynamics_of
from reportgen.inference.slope_changes import SlopeChange, slope_changes
from reportgen.rows.group_totals import totals_by

_LEAST_WITHIN = 1e-3  # of a predictor's variance, for a comparison within units to mean anything
_SHARED_BY_TIME = 0.9  # of a predictor's variance
_MOST_CHANGES_SOUGHT = 20


@dataclass(frozen=True)
class SturdierFit:
    reason: str
    effects: Effects
    answers: str | None = None  # the kind of concern whose failed check it is the answer to
    facts: dict[str, Any] = field(default_factory=dict)  # for the results' `Basis`


@dataclass(frozen=True)
class SturdierFits:
    model: FittedModel
    fitter: Fitter
    _within: dict[tuple[str, ...], FittedModel | None] = field(default_factory=dict)
    _dynamics: dict[tuple[int, bool], Dynamics | None] = field(default_factory=dict)
    _adjusted: dict[int, Effects] = field(default_factory=dict)

    @cached_property
    def doubted(self) -> FittedModel:
        """With errors that hold, unless the config's own allow for more."""
        own = self.model.estimator
        if isinstance(own, Chosen) or own.takes_column or own.needs_order:
            return self.model
        chosen = AUTO.for_fit(self.model.solution, self.model.family, self.fitter.data)
        assert isinstance(chosen, Chosen)
        adds = chosen.inner.needs_order or chosen.inner.takes_column
        if adds or (chosen.reason != "sound" and not own.is_robust):
            return with_errors(self.model, chosen, self.fitter.data)
        return self.model

    def dynamics(self, model: FittedModel, by_time: bool = False) -> Dynamics | None:
        if (key := (id(model), by_time)) not in self._dynamics:
            self._dynamics[key] = dynamics_of(model, self.fitter.data, by_time)
        return self._dynamics[key]

    def _is_of_the_time(self, name: str, model: FittedModel) -> bool:
        """Whether the rows of one time mostly share the predictor's value."""
        data, fit = self.fitter.data, model.solution
        if data.order is None or not (data.panel or data.has_repeated_times):
            return False
        columns = fit.system.sample_rows(data).matrix[
            :, fit.columns[model.design.places_with[name]]
        ]
        sums = totals_by(
            data.sample[data.order.time], np.column_stack([columns, np.ones(len(columns))])
        )
        between = (sums[:, :-1] ** 2 / sums[:, -1:]).sum()
        return (
            bool(between > _SHARED_BY_TIME * (columns * columns).sum())
            and len(sums) < len(columns) / 1.5
        )

    @cached_property
    def _has_many_series(self) -> bool:
        data = self.fitter.data
        return bool(data.panel) and data.distinct(data.panel or "") >= FEWEST_CLUSTERS

    def _absorbing(self, names: tuple[str, ...]) -> FittedModel | None:
        if names not in self._within:
            formula, data = self.model.formula, self.fitter.data
            has = {own_column(t[0]) for t in formula.absorbed if len(t) == 1}
            has |= {
                own_column(t[0])
                for t in formula.terms
                if len(t) == 1 and self.model.design.factors[t[0]].levels
            }
            new: list[Term] = [(column(name),) for name in names if name not in has]
            estimator: Estimator = (
                self.model.estimator if self.model.estimator.takes_column else AUTO
            )
            if self._has_many_series and not estimator.takes_column:
                estimator = Chosen.of(Clustered(columns=(data.panel or "",)), "series", data)
            wider = formula.changed(absorbed=(*formula.absorbed, *new), intercept=True)
            try:
                self._within[names] = (
                    self.fitter.fit(self.model.name, wider, self.model.design.learned, estimator)[0]
                    if new
                    else with_errors(self.model, estimator, data)
                )
            except DataError:
                self._within[names] = None
        return self._within[names]

    def _compared_within(self, name: str) -> tuple[str, FittedModel] | None:
        """Within both units and times, or else within whichever the predictor varies in."""
        order = self.fitter.data.order
        if not (order and order.panel) or name == order.panel:
            return None
        ways = {
            "within": (order.panel, order.column),
            "within_units": (order.panel,),
            "within_times": (order.column,),
        }
        for reason, names in ways.items():
            if name not in names and (model := self._absorbing(names)) and _tells(model, name):
                return reason, model
        return None

    def of(self, name: str) -> Iterator[SturdierFit]:
        data, model, reason = self.fitter.data, self.doubted, None
        if model is not self.model:
            facts = {"errors": model.covariance.errors}
            yield SturdierFit("errors", Effects(model, data), "errors", facts)
        if found := self._compared_within(name):
            reason, model = found
            facts = {"errors": model.covariance.errors}
            yield SturdierFit(reason, Effects(model, data), "errors", facts)
        by_time = reason != "within" and self._is_of_the_time(name, model)
        # Many series speak for themselves, but not about what they all share.
        if self._has_many_series and not by_time:
            return
        dynamics = self.dynamics(model, by_time)
        if dynamics is None and by_time and data.order:
            by_times = Clustered(columns=(data.order.column,))
            model = with_errors(model, Chosen.of(by_times, "times", data), data)
            yield SturdierFit(
                "errors", Effects(model, data), "errors", {"errors": model.covariance.errors}
            )
        elif (
            dynamics
            and (by_time or dynamics.patterns or len(dynamics.carried))
            and not self._is_time(name, dynamics)
        ):
            if id(dynamics) not in self._adjusted:
                self._adjusted[id(dynamics)] = Effects(dynamics.model(), data)
            yield SturdierFit(_reason(dynamics), self._adjusted[id(dynamics)], "order")

    def dynamics_behind(self, effects: Effects) -> Dynamics | None:
        for dynamics in filter(None, self._dynamics.values()):
            own = self._adjusted.get(id(dynamics))
            if own and own.model.solution is effects.model.solution:
                return dynamics
        return None

    def _is_time(self, name: str, dynamics: Dynamics) -> bool:
        """A further trend or season would take the place of the time column's own effect."""
        order = self.fitter.data.order
        return bool(order and name == order.column and dynamics.patterns)

    @cached_property
    def changes(self) -> dict[str, SlopeChange]:
        """For the predictors that have one straight effect."""
        order = self.fitter.data.order
        if order is None:
            return {}
        model = self._absorbing((order.panel,)) if order.panel else self.doubted
        if model is None or (dynamics := self.dynamics(model)) is None:
            return {}
        design, kept = model.design, model.solution.kept.tolist()
        places = {
            name: kept.index(own[0])
            for name in design.formula.predictors
            if len(own := design.places_with[name]) == 1 and own[0] in kept and name != order.column
            if len(design.products[own[0]]) == 1
        }
        strongest = sorted(places, key=lambda name: -abs(model.solution.effects[places[name]]))
        # Rows that share a time's value are no more evidence of a change than one of them is.
        sought = [n for n in strongest[:_MOST_CHANGES_SOUGHT] if not self._is_of_the_time(n, model)]
        return slope_changes(dynamics, {name: places[name] for name in sought})

    def without(self, rows: list[str]) -> "SturdierFits | None":
        fewer = replace(self.fitter, data=self.fitter.data.without(rows))
        try:
            return SturdierFits(
                *fewer.fit(self.model.name, self.model.formula, self.model.design.learned)
            )
        except DataError:
            return None


def _tells(model: FittedModel, name: str) -> bool:
    fit = model.solution
    own = [place for place in model.design.places_with[name] if model.design.terms[place] >= 0]
    columns = fit.columns[own]
    left = (fit.factor.spreads[columns] / np.maximum(fit.system.spreads[columns], 1e-300)) ** 2
    return bool((left > _LEAST_WITHIN).all()) and not set(own) & set(model.dropped)


def _reason(dynamics: Dynamics) -> str:
    if dynamics.wanders:
        return "wandering"
    clearest = min(dynamics.patterns, key=dynamics.p_value, default=None)
    return clearest.kind if clearest else "lingering" if len(dynamics.carried) else "shared_times"
