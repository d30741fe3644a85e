"""Which of the selected model's conclusions a remedy would change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reportgen.analysis.candidates import Candidate
from reportgen.inference import tables
from reportgen.inference.effects import Conclusion
from reportgen.results.checks import Change
from reportgen.results.models import Coefficient

_NOTABLE = 0.1  # a change of size that is worth saying, if it is also beyond the interval


@dataclass(frozen=True)
class Baseline:
    selected: Candidate

    @cached_property
    def _overall(self) -> dict[str, Conclusion]:
        return self.selected.effects.conclusions()

    @cached_property
    def _coefficients(self) -> dict[str, Coefficient]:
        return {c.term: c for c in tables.coefficients(self.selected.model)}

    def changes(self, trial: Candidate) -> list[Change]:
        """With lags, an effect in the same period may change while the total doesn't."""
        models = trial.model, self.selected.model
        same_scale = len({(m.formula.response, m.formula.has_link) for m in models}) == 1
        found = []
        for name, after in trial.effects.conclusions(self.selected.data).items():
            if (before := self._overall.get(name)) is None:
                continue
            if after.sign and not before.sign:
                # A trend has joined a season, and can't be compared with it alone.
                after = Conclusion(0, trial.effects.p_value(name))
            has_totals = not (before.is_immediate or after.is_immediate)
            change = self._change(name, before, after, same_scale) if has_totals else None
            if not change and after.sign and any(m.design.series for m in models):
                change = self._immediate(trial, name, same_scale and not has_totals)
            found += [change] if change else []
        return found

    def _immediate(self, trial: Candidate, name: str, compares_sizes: bool) -> Change | None:
        before, after = (
            own.effects.conclusion(name, self.selected.data, "immediate")
            for own in (self.selected, trial)
        )
        change = before and after and self._change(name, before, after, compares_sizes)
        return change.model_copy(update={"is_immediate": True}) if change else None

    def coefficient_changes(self, trial: Candidate, told: Sequence[Change]) -> list[Change]:
        """What else a reader would find on setting the two coefficient tables side by side."""
        columns = {change.column for change in told}
        found = (
            self._change(c.term, _conclusion(self._coefficients[c.term]), _conclusion(c))
            for c in tables.coefficients(trial.model)
            if c.parts and c.term in self._coefficients
            if columns.isdisjoint(name for part in c.parts for name in part.columns)
        )
        return list(filter(None, found))

    def _change(
        self, name: str, before: Conclusion, after: Conclusion, compares_sizes: bool = False
    ) -> Change | None:
        if math.isnan(before.p_value + after.p_value):
            return None
        was, now = (own.p_value < 1 - self.selected.model.confidence for own in (before, after))
        moves = abs(after.value - before.value) > max(before.margin, _NOTABLE * abs(before.value))
        if before.sign * after.sign < 0 and now:
            kind = "sign"
        elif was != now:
            kind = "gained" if now else "lost"
        elif now and compares_sizes and moves:
            kind = "size"
        else:
            return None
        ratio = after.value / before.value if compares_sizes and before.value else None
        return Change(
            column=name, kind=kind, p_before=before.p_value, p_after=after.p_value, ratio=ratio
        )


def _conclusion(found: Coefficient) -> Conclusion:
    p_value = math.nan if found.p_value is None else found.p_value
    return Conclusion(math.copysign(1, found.estimate or 0), p_value)
