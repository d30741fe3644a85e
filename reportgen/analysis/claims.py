"""What the report says of each predictor: only what the sturdier fits bear out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from reportgen.analysis.calendar_effects import goes_round, without_own_past
from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.influential_rows import InfluentialRows
from reportgen.analysis.sturdier_fits import SturdierFit, SturdierFits
from reportgen.analysis.tries import bar_for, is_noise_as_a_whole, tries_within
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.formulas.formula import term_name
from reportgen.inference import tables
from reportgen.inference.directions import Direction, direction
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.effects import Effects
from reportgen.inference.mean_effects import of_the_mean
from reportgen.inference.moves import Move
from reportgen.inference.slope_changes import SlopeChange
from reportgen.results.answers import Basis, Claim, Predictor, SlopeShift

_SECOND_CHANCE = 5  # a claim that the declared model doesn't make counts as one of so many tries
_NOTABLE_CHANGE = 0.25  # of the larger of two slopes, or of an effect on the typical value


@dataclass(frozen=True)
class Judged:
    """A claim, and the fit whose numbers go with it."""

    found: Direction
    declared: Direction
    basis: SturdierFit | None


def _differ_as_reported(name: str, declared: Effects, other: Effects) -> bool:
    """With a link, the same odds ratio can stand for a far smaller difference in chance."""
    moves = declared.telling(name)
    others = {e.move: e.estimate or 0 for e in other.described(name, moves) if not e.given}
    return any(
        not e.conf_low <= others[e.move] <= e.conf_high
        for e in declared.described(name, moves)
        if not e.given and e.move in others and e.conf_low is not None and e.conf_high is not None
    )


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

    @cached_property
    def _settled_fits(self) -> SturdierFits | None:
        return without_own_past(self.mended or self.selected, self.fitter)

    def _chain(self, name: str) -> tuple[SturdierFits, list[SturdierFit]]:
        own = self.mended or self.selected
        if own.model.formula.own_past and goes_round(name, own) and (fits := self._settled_fits):
            settled = SturdierFit("settled", Effects(fits.model, fits.fitter.data))
            return fits, [settled, *fits.of(name)]
        if self.mended and self._mended_fits and name in self.mended.model.formula.predictors:
            before, after = (c.model.design.terms_with[name] for c in (self.selected, self.mended))
            facts = {"formula": str(self.mended.model.formula)}
            first = SturdierFit(
                "mended", self.mended.effects, "form" if before != after else None, facts
            )
            return self._mended_fits, [first, *self._mended_fits.of(name)]
        return self.fits, list(self.fits.of(name))

    def _tries(self, name: str) -> int:
        formula = self.selected.model.formula
        tries = tries_within(formula, name, self.tries.get(name, 1))
        if name not in self.fitter.binding.focus and self._is_noise_as_a_whole:
            return max(tries, len(formula.predictors))
        return tries

    @cached_property
    def _is_noise_as_a_whole(self) -> bool:
        return is_noise_as_a_whole((self._mended_fits or self.fits).doubted)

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
        if agrees and chain and chain[0].reason == "mended" and last.model.formula.has_link:
            agrees = not _differ_as_reported(name, self._effects, last)
        # A config that sets its errors has asked for the model's own numbers: classical ones
        # while the claim holds, and others while the sizes do too.
        errors = self.selected.model.covariance.errors
        if errors.is_textbook:
            agrees = found.claim == declared.claim
        elif errors.reason and any(fit.answers in self._unmet for fit in chain):
            agrees = False
        if chain and chain[0].reason == "settled":
            agrees, cause = False, chain[0]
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
        bar = bar_for(self.selected.model.formula, name, level / tries)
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
        is_open_to_influence = found.claim != "unclear" and fits is self._influential.fits
        if is_open_to_influence and (fewer := self._influential.overturning(name, found)):
            return Judged(fewer[0], declared, fewer[1])
        return Judged(found._replace(p_value=min(found.p_value * searched, 1)), declared, basis)

    @cached_property
    def _influential(self) -> InfluentialRows:
        return InfluentialRows(self.mended or self.selected, self._mended_fits or self.fits)

    @cached_property
    def _of_the_mean(self) -> Effects | None:
        model = of_the_mean(self.selected.model, self.selected.data)
        return Effects(model, self.selected.data) if model else None

    def change_of(self, name: str) -> SlopeChange | None:
        return (self._mended_fits or self.fits).changes.get(name)

    def dynamics_behind(self, effects: Effects) -> Dynamics | None:
        """If those are of a fit that allows for time."""
        settled = self.__dict__.get("_settled_fits")
        every = (self.fits, self._mended_fits, settled, self._influential.fits_without)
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

    def _moves(self, name: str, claim: Claim, shown: Effects) -> list[Move]:
        """A logged predictor keeps its percentage, averaged over any curve that runs one way."""
        declared = self._effects.moves(name).natural()
        if kept := [move for move in declared if move.kind == "percent" and claim != "varies"]:
            return kept
        moves = shown.telling(name, may_turn=claim == "varies")
        is_free = self.fitter.binding.setting(name).reference is None
        return shown.moves(name).from_a_common_level(moves) if is_free else moves

    def predictor(
        self, name: str, share: float | None, is_described: bool
    ) -> tuple[Predictor, Effects]:
        """Also gives the fit that its numbers come from."""
        judged = self.judged(name)
        claim, basis = judged.found.claim, None
        shown = judged.basis.effects if judged.basis else self._effects
        moves = self._moves(name, claim, shown) if is_described else []
        if fit := judged.basis:
            basis = Basis(
                reason=fit.reason,
                response=tables.response_of(shown.model.design),
                confidence=shown.model.confidence,
                declared_claim=judged.declared.claim,
                declared_effects=self._effects.described(name, moves) if is_described else [],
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
            effects=shown.described(name, moves) if is_described else [],
            slope_shift=shift,
            on_average=on_average or [],
        ), shown
