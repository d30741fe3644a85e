"""Finding the thresholds and rates that a formula leaves out, by least deviance."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from reportgen.design.learning import trial_values
from reportgen.formulas.estimates import Estimate
from reportgen.formulas.formula import Formula
from reportgen.formulas.functions import BY_NAME
from reportgen.formulas.variables import unestimated
from reportgen.rows.dataset import Dataset

Estimates = tuple[Estimate, ...]

_MOST_SWEEPS = 4
_PROFILED_ROWS = 20_000
_PROFILE_SHARES = tuple(0.75**power for power in range(18))  # of the range
_MOST_STEPS = 25
_STEP_SHARES = (1.0, 0.5, 0.25, 0.1, 0.03)


@dataclass(frozen=True)
class SettingSearch:
    formula: Formula
    deviances: Callable[[Sequence[Formula]], list[float]]  # of several, in one go
    newton_steps: Callable[[Formula], Sequence[float]]  # for each of its estimates

    def _with(self, estimates: Estimates) -> Formula:
        return self.formula.replaced({e.written: e.call for e in estimates})

    def _best(self, options: Sequence[Estimates]) -> Estimates:
        """The first of equals."""
        distinct = list(dict.fromkeys(options))
        found = self.deviances([self._with(estimates) for estimates in distinct])
        least = min(found)
        return next(
            o
            for o, own in zip(distinct, found, strict=True)
            if math.isclose(own, least, rel_tol=1e-12)
        )

    def settled(self, data: Dataset) -> Formula:
        """A coarse search for each in turn finds the right valley, and Gauss-Newton steps for
        all together find its floor."""
        calls = dict.fromkeys(call for f in self.formula.factors for call in unestimated(f))
        trials = {call: trial_values(call, data) for call in calls}
        current = tuple(Estimate(c, t, 0).at(t.first[len(t.first) // 2]) for c, t in trials.items())
        for _ in range(_MOST_SWEEPS if len(current) > 1 else 1):
            before = current
            for place, own in enumerate(before):
                others = current[:place], current[place + 1 :]
                tried = [(*others[0], own.at(value), *others[1]) for value in own.trial.first]
                current = self._best([current, *tried])
            if current == before:
                break
        for _ in range(_MOST_STEPS):
            steps = self.newton_steps(replace(self._with(current), estimated=current))
            moves = list(zip(current, steps, strict=True))
            tried = [
                tuple(e.at(e.value + share * step) for e, step in moves) for share in _STEP_SHARES
            ]
            if set(tried) == {current} or (best := self._best([current, *tried])) == current:
                break
            current = best
        if data.rows <= _PROFILED_ROWS:
            current = tuple(self._profiled(current, place) for place in range(len(current)))
        return replace(self._with(current), estimated=current)

    def _profiled(self, estimates: Estimates, place: int) -> Estimate:
        """At a corner the fit is not smooth, and in a small sample its slope promises too much."""
        own, reach = (
            estimates[place],
            estimates[place].trial.greatest - estimates[place].trial.least,
        )
        if BY_NAME[own.call.text].corner(own.call) is None:
            return own
        offsets = [0, *(sign * share * reach for share in _PROFILE_SHARES for sign in (-1, 1))]
        tried = list(dict.fromkeys(own.at(own.value + offset) for offset in offsets))
        found = self.deviances(
            [self._with((*estimates[:place], e, *estimates[place + 1 :])) for e in tried]
        )
        return replace(
            own, profile=tuple((e.value, d - found[0]) for e, d in zip(tried, found, strict=True))
        )
