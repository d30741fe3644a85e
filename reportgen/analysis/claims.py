"""What the report says of each predictor: only what the sturdier fits bear out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.sturdier_fits import SturdierFit, SturdierFits
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.checks.influence import COOKS_LIMIT
from reportgen.formulas.formula import term_columns, term_name
from reportgen.inference import tables
from reportgen.inference.directions import Direction, direction
from reportgen.inference.distributions import normal_quantile, normal_upper
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.effects import Effects
from reportgen.inference.mean_effects import of_the_mean
from reportgen.inference.moves import Move
from reportgen.inference.slope_changes import SlopeChange
from reportgen.inference.term_tests import overall_test
from reportgen.least_squares.residuals import Residuals
from reportgen.results.answers import Basis, Claim, Predictor, SlopeShift

_SECOND_CHANCE = 5  # a claim that the declared model doesn't make counts as one of so many tries
_SETTINGS_TRIED = 3  # what the search for a threshold or rate is worth, in tries
_MOST_OPTIMISM = 1.5  # more comes from a few far-off rows, and not from luck
_MOST_STRICTER = 20  # with few degrees of freedom, a lower bar would be out of all reach
_CARRIES = 0.5  # of a standard error: how far a few rows must move an estimate to be its cause
_SAFE = 2  # times the critical value
_MOST_CARRIED = 50  # coefficients; a few rows don't carry more
_MOST_LEFT_OUT = 5
_NOTABLE_CHANGE = 0.25  # of the larger of two slopes, or of an effect on the typical value


@dataclass(frozen=True)
class Judged:
    """A claim, and the fit whose numbers go with it."""

    found: Direction
    declared: Direction
    basis: SturdierFit | None


def tries_among(candidates: Mapping[str, Candidate], fitter: Fitter) -> dict[str, int]:
    """For each predictor, how many chances it had to look clear by luck. Where a criterion picks
    among candidates, that is one for each predictor, or form of it, that they hold."""
    formulas = [candidate.model.formula for candidate in candidates.values()]
    names = {name for formula in formulas for name in formula.predictors}
    if len(formulas) == 1 or not isinstance(fitter.binding.config.select, str):
        return dict.fromkeys(names, 1)
    rivals = len(names) if any(set(f.predictors) != names for f in formulas) else 1
    # A model that is set beside a search may well have been picked from the same columns.
    rivals = max(rivals, *(f.searched.rivals if f.searched else 1 for f in formulas))
    forms: dict[str, set[frozenset[object]]] = {name: set() for name in names}
    for candidate in candidates.values():
        for name, terms in candidate.model.design.terms_with.items():
            forms.get(name, set()).add(frozenset(t for t in terms if len(term_columns(t)) == 1))
    focus = fitter.binding.focus
    return {name: max(len(forms[name]), 1 if name in focus else rivals) for name in names}


@dataclass(frozen=True)
class Claims:
    selected: Candidate
    fitter: Fitter
    mended: Candidate | None  # the selected model with the curves and interactions that it lacks
    tries: Mapping[str, int]

    @cached_property
    def fits(self) -> SturdierFits:
        """Of the selected model."""
        return SturdierFits(self.selected.model, replace(self.fitter, data=self.selected.data))

    @cached_property
    def _mended_fits(self) -> SturdierFits | None:
        own = self.mended
        return SturdierFits(own.model, replace(self.fitter, data=own.data)) if own else None

    @cached_property
    def _effects(self) -> Effects:
        return self.selected.effects

    @cached_property
    def _unmet(self) -> set[str]:
        """What the failed checks are about, where the errors don't allow for it."""
        failed = [n for n in self.selected.failed if not self.selected.findings[n].allowed_for]
        concerns = {
            "order" if CHECKS[n].needs_order else CHECKS[n].concern
            for n in failed
            if not CHECKS[n].outliers_belong_here
        }
        return concerns | ({"errors"} if "order" in concerns else set())

    def _chain(self, name: str) -> tuple[SturdierFits, list[SturdierFit]]:
        if self.mended and self._mended_fits and name in self.mended.model.formula.predictors:
            before, after = (c.model.design.terms_with[name] for c in (self.selected, self.mended))
            facts = {"formula": str(self.mended.model.formula)}
            first = SturdierFit(
                "mended", self.mended.effects, "form" if before != after else None, facts
            )
            return self._mended_fits, [first, *self._mended_fits.of(name)]
        return self.fits, list(self.fits.of(name))

    def _tries(self, name: str) -> int:
        model, tries = self.selected.model, self.tries.get(name, 1)
        if searched := model.formula.searched:
            tries = max(tries, dict(searched.tries).get(name, 1))
        tries *= math.prod(
            _SETTINGS_TRIED for e in model.formula.estimated if name in e.call.columns
        )
        if name not in self.fitter.binding.focus and self._is_noise_as_a_whole:
            return max(tries, len(model.formula.predictors))
        return tries

    def _bar(self, name: str, level: float) -> float:
        """The p-value that a claim must be below. Terms that a search has kept by luck make the
        residuals too small, and with them every standard error."""
        formula = self.selected.model.formula
        if not (formula.searched and name in dict(formula.searched.tries)):
            return level
        wider = np.clip(min(formula.optimism.error, formula.optimism.large), 1, _MOST_OPTIMISM)
        strict = 2 * normal_upper(-float(wider * normal_quantile(level / 2)))
        return max(strict, level / _MOST_STRICTER)

    @cached_property
    def _is_noise_as_a_whole(self) -> bool:
        """Then one clear predictor among many is what chance would give."""
        model = (self._mended_fits or self.fits).doubted
        return (
            len(model.formula.predictors) > 2
            and overall_test(model).p_value >= 1 - model.confidence
        )

    def _separates(self, name: str) -> bool:
        """Whether it alone gives nearly every outcome, which no luck or sturdier fit can undo."""
        model = self.selected.model
        terms = model.summary.separated.terms if model.summary.separated else []
        own = map(term_name, model.design.terms_with[name])
        return model.leaves_nothing and set(terms) <= set(own)

    def judged(self, name: str) -> Judged:
        declared = found = direction(self._effects, name)
        if self.selected.model.is_exact or self._separates(name):
            return Judged(found, declared, None)
        (fits, chain), cause = self._chain(name), None
        for fit in chain:
            before, found = found, direction(fit.effects, name)
            differs = found.claim != before.claim or abs(found.value - before.value) > before.margin
            if differs or (fit.answers in self._unmet and cause is None):
                cause = fit
        last = chain[-1].effects if chain else self._effects
        agrees = (
            found.claim == declared.claim
            and not abs(found.value - declared.value) > declared.margin
        )
        # A config that sets its errors has asked for the model's own numbers.
        if self.selected.model.covariance.errors.reason is None:
            agrees = found.claim == declared.claim
        elif any(fit.answers in self._unmet for fit in chain):
            agrees = False
        if agrees:
            cause = None
        elif chain:
            cause = cause or chain[-1]
        basis = cause and replace(
            cause, effects=last, facts={k: v for fit in chain for k, v in fit.facts.items()}
        )
        is_new = found.claim != declared.claim and not (
            declared.claim != "unclear" and "varies" in (found.claim, declared.claim)
        )
        is_new |= any(fit.answers == "form" for fit in chain)
        searched = self._tries(name)
        tries, level = max(searched, _SECOND_CHANCE if is_new else 1), 1 - last.model.confidence
        bar = self._bar(name, level / tries)
        if found.claim != "unclear" and found.p_value >= bar:
            unclear = found._replace(claim="unclear", p_value=min(found.p_value * level / bar, 1))
            if declared.claim == "unclear":
                return Judged(declared, declared, None)
            strict = replace(last, model=replace(last.model, confidence=1 - bar))
            basis = basis if basis and searched < tries else SturdierFit("search", strict)
            return Judged(
                unclear,
                declared,
                replace(basis, effects=strict, facts=basis.facts | {"tries": tries}),
            )
        if found.claim != "unclear" and (fewer := self._without_influence(name, fits, found, last)):
            return Judged(fewer[0], declared, fewer[1])
        return Judged(found._replace(p_value=min(found.p_value * searched, 1)), declared, basis)

    @cached_property
    def _influential(self) -> tuple[list[str], Residuals] | None:
        """The row with the largest Cook's distance, and any others past the limit."""
        own = self.mended or self.selected
        leaders = own.model.extremes.leaders
        ranked = np.argsort(-leaders["cooks"].astype(np.float32), kind="stable")[:_MOST_LEFT_OUT]
        chosen = np.sort([i for i in ranked if i == ranked[0] or leaders["cooks"][i] > COOKS_LIMIT])
        if len(chosen) >= own.model.df_residual / 2 or own.data.frequency:
            return None
        rows = own.model.solution.system.rows(own.data.fetch(leaders["position"][chosen]))
        return leaders.names(chosen), Residuals(own.model.solution, rows)

    @cached_property
    def _fewer(self) -> SturdierFits | None:
        return self._influential and (self._mended_fits or self.fits).without(self._influential[0])

    def _without_influence(
        self, name: str, fits: SturdierFits, found: Direction, last: Effects
    ) -> tuple[Direction, SturdierFit] | None:
        """The fit without those rows, if the claim falls with them. It is made only if their pull
        on the predictor's coefficients is enough for that."""
        if self._influential is None:
            return None
        names, residuals = self._influential
        model = (self._mended_fits or self.fits).model
        if (
            model is not fits.model
            or len(model.columns_of(model.design.terms_with[name])) > _MOST_CARRIED
        ):
            return None
        # No row can take away more than its pull, and its share of the precision.
        strength = -normal_quantile(found.p_value / 2 + 1e-300) * np.nanmin(residuals.room) ** 0.5
        # With a link, one wild row can move the fit much farther than its pull says.
        is_wild = model.formula.has_link and np.nanmax(residuals.cooks_distance) > COOKS_LIMIT
        if not is_wild and (
            strength
            - np.nansum(
                np.abs(residuals.standardised) * np.sqrt(residuals.leverage / residuals.room)
            )
            > _SAFE * model.critical
        ):
            return None
        pull = np.nansum(residuals.q * (residuals.weighted / residuals.room)[:, None], axis=0)
        directions = np.linalg.qr(model.coefficient_contrasts(model.design.terms_with[name]).T)[0]
        moved = np.linalg.norm(pull @ directions) / model.covariance.dispersion**0.5
        if (moved < _CARRIES and not is_wild) or (fewer := self._fewer) is None:
            return None
        effects = [Effects(fewer.model, fewer.fitter.data), *(f.effects for f in fewer.of(name))][
            -1
        ]
        without = direction(effects, name) if name in effects.columns() else found
        if without.claim == "unclear" or {without.claim, found.claim} == {"rises", "falls"}:
            return without, SturdierFit("influence", effects, facts={"rows": names})
        return None

    @cached_property
    def _of_the_mean(self) -> Effects | None:
        model = of_the_mean(self.selected.model, self.selected.data)
        return Effects(model, self.selected.data) if model else None

    def change_of(self, name: str) -> SlopeChange | None:
        return (self._mended_fits or self.fits).changes.get(name)

    def dynamics_behind(self, effects: Effects) -> Dynamics | None:
        """If those are of a fit that allows for time."""
        every = (self.fits, self._mended_fits, self.__dict__.get("_fewer"))
        return next(filter(None, (f.dynamics_behind(effects) for f in every if f)), None)

    @cached_property
    def changing(self) -> list[str]:
        """The predictors whose slope the report says has changed."""
        return [name for name in self.fits.changes if self._shift(name)]

    def _shift(self, name: str) -> tuple[SlopeShift, Claim | None] | None:
        """A slope that changed by much, and the claim if it no longer has one direction."""
        if self.selected.model.is_exact or (change := self.change_of(name)) is None:
            return None
        data = (self.mended or self.selected).data
        sides = [Effects(model, data) for model in (change.before, change.after)]
        before, after = (direction(side, name) for side in sides)
        if abs(after.value - before.value) < _NOTABLE_CHANGE * max(
            abs(after.value), abs(before.value)
        ):
            return None
        assert data.order is not None
        time = data.sample[data.order.column][change.first_row]
        shift = SlopeShift(
            time=data.vocabulary.text(data.order.column, time),
            p_value=change.p_value,
            before=sides[0].described(name),
            after=sides[1].described(name),
        )
        return shift, before.claim if before.claim == after.claim else "varies"

    def _kept_moves(self, name: str, claim: Claim) -> list[Move]:
        """A logged predictor keeps its percentage, averaged over any curve that runs one way."""
        declared = self._effects.moves(name).natural()
        return [move for move in declared if move.kind == "percent" and claim != "varies"]

    def predictor(
        self, name: str, share: float | None, is_described: bool
    ) -> tuple[Predictor, Effects]:
        """Also gives the fit that its numbers come from."""
        judged = self.judged(name)
        claim, basis, shown = judged.found.claim, None, self._effects
        if fit := judged.basis:
            shown = fit.effects
            basis = Basis(
                reason=fit.reason,
                response=tables.response_of(shown.model.design),
                confidence=shown.model.confidence,
                declared_claim=judged.declared.claim,
                declared_effects=self._effects.described(name) if is_described else [],
                **fit.facts,
            )
        shift, on_average = None, None
        if found := self._shift(name):
            shift, claim = found[0], found[1] or claim
        if is_described and (mean := self._of_the_mean) and not basis:
            typical, average = judged.found, direction(mean, name)
            if abs(average.value - typical.value) > max(
                _NOTABLE_CHANGE * abs(typical.value), typical.margin
            ):
                on_average = mean.described(name)
        return Predictor(
            column=name,
            share=share,
            p_value=self._effects.p_value(name),
            claim=claim,
            claim_p_value=shift.p_value if shift and claim == "varies" else judged.found.p_value,
            basis=basis,
            effects=shown.described(name, self._kept_moves(name, claim)) if is_described else [],
            slope_shift=shift,
            on_average=on_average or [],
        ), shown
