"""What-ifs: the rows' expected total with some columns changed, against that without."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.completion import Completed
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.errors import DataError
from reportgen.inference.effects import Effects
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.forecaster import Forecaster
from reportgen.inference.prediction import placed
from reportgen.inference.totals import mean_and_slope
from reportgen.reading.binding import Binding
from reportgen.results.answers import Answers
from reportgen.results.predictions import Scenario, Total
from reportgen.rows.accounting import Rules
from reportgen.rows.summaries import Sums, total
from reportgen.rows.what_ifs import WhatIf, as_they_were, what_ifs


@dataclass(frozen=True)
class _Compared(Sums):
    rows: float
    unchanged: float
    difference: float
    gradient: Any  # in the effects of the fit that gives the difference
    moved: Any  # by changed column
    beyond: int
    lost: int  # rows that the changes make impossible to predict


def _compare(
    changed: Block,
    what_if: WhatIf,
    model: FittedModel,
    basis: FittedModel,
    frequency: str | None,
    linear: Array | None = None,
) -> _Compared:
    """`basis` gives the change in the linear predictor, from the `model`'s own or from `linear`."""
    before = as_they_were(changed)
    then, now = placed(model, before), placed(model, changed)
    keep = np.isfinite(then.linear)
    counts = np.nan_to_num(before.columns.get(frequency or "", np.ones(len(before))), nan=1)[keep]
    if basis is model:
        contrasts, step = now.contrasts - then.contrasts, now.linear - then.linear
    else:
        design = basis.design
        ends = [design.matrix(basis.bounded(rows)) for rows in (before, changed)]
        contrasts = basis.contrasts(ends[1] - ends[0])
        step = contrasts @ basis.solution.effects + design.offset(changed) - design.offset(before)
    start = (then.linear if linear is None else linear)[keep]
    (mean, slope), (new_mean, new_slope) = (
        mean_and_slope(model, own) for own in (start, start + step[keep])
    )
    gradient = (counts * new_slope) @ contrasts[keep]
    if basis is model:
        gradient += (counts * (new_slope - slope)) @ then.contrasts[keep]
    moved = [
        counts @ (changed[name] - before[name])[keep] if name in before else 0
        for name in what_if.names
    ]
    beyond = [
        rows & ~then.flags.get(key, np.False_)
        for key, rows in now.flags.items()
        if key[0] == "extrapolation"
    ]
    return _Compared(
        counts.sum(),
        counts @ mean,
        counts @ (new_mean - mean),
        gradient,
        np.array(moved, float),
        int(np.any(beyond, axis=0).sum()),
        int((keep & ~np.isfinite(now.linear)).sum()),
    )


def _compare_fitted(block: Block, rules: Rules, **others: Any) -> _Compared | None:
    kept = block.take(rules.reasons(as_they_were(block)) < 0)
    return _compare(kept, **others) if len(kept) else None


@dataclass(frozen=True)
class Scenarios:
    selected: Candidate
    binding: Binding
    answers: Answers
    bases: Mapping[str, Effects]  # for each predictor, the fit that its numbers come from

    @cached_property
    def what_ifs(self) -> Mapping[str, WhatIf]:
        return what_ifs(self.binding, self.selected.data.source.preparation)

    def _reached(self, what_if: WhatIf) -> list[str]:
        """The predictors that it changes, the most important first."""
        names = set(what_if.names)
        for name, node in self.binding.derived.items():
            names |= {name} if names.intersection(node.columns) else set()
        return [p.column for p in self.answers.predictors if p.column in names]

    def basis(self, what_if: WhatIf, model: FittedModel) -> tuple[str | None, FittedModel]:
        """A scenario says no more than the report's claims do. With `errors: classical`,
        its numbers are the model's own."""
        for name in () if model.covariance.errors.is_textbook else self._reached(what_if):
            own = self.bases[name].model
            is_usable = own.formula.response == model.formula.response and set(
                own.design.series
            ) <= set(model.design.series)
            if own is not self.selected.model and is_usable:
                return name, own
        return None, model

    def of_fitted_rows(self) -> list[Scenario]:
        model, data, found = self.selected.model, self.selected.data, []
        for name, what_if in self.what_ifs.items():
            basis = self.basis(what_if, model)[1]
            compare = partial(
                _compare_fitted,
                rules=data.rules,
                what_if=what_if,
                model=model,
                basis=basis,
                frequency=data.frequency,
            )
            compared = total(data.source.changed(what_if, what_if.names).blocks.map(compare))
            found.append(
                self.record(name, _with_feedback(compared, Effects(basis, data)), model, "fitted")
            )
        return found

    def tally(self, forecaster: Forecaster) -> "ScenarioTally":
        return ScenarioTally(self, forecaster)

    def record(
        self,
        name: str,
        found: _Compared,
        model: FittedModel,
        applies_to: str,
        unchanged: float | None = None,
    ) -> Scenario:
        what_if, vocabulary = self.what_ifs[name], self.selected.data.vocabulary
        if found.lost:
            raise DataError.quoting_no_row(
                f"The scenario {name} leaves {found.lost:,} rows that the model can't predict, as "
                "the log of zero or a level that wasn't fitted would. Change its values."
            )
        (rests_on, basis), reached = self.basis(what_if, model), self._reached(what_if)
        _, _, _, _, (low,), (high,) = basis.estimates(
            found.gradient[None], np.array([found.difference])
        )
        if not found.gradient.any():
            low = high = found.difference
        claims = [p.claim for p in self.answers.predictors if p.column in reached]
        pairs = zip(what_if.names, found.moved.tolist(), strict=True)
        moved = {column: own for column, own in pairs if vocabulary.kinds[column] == "number"}
        per_unit = None
        if len(what_if.names) == len(moved) == 1 and (size := found.moved[0]):
            per_unit = (
                found.difference / size,
                min(low / size, high / size),
                max(low / size, high / size),
            )
        unchanged = found.unchanged if unchanged is None else unchanged
        return Scenario(
            name=name,
            changes={column: text for column, (text, _) in self.binding.scenarios[name].items()},
            applies_to=applies_to,
            rows=round(found.rows),
            unchanged=unchanged,
            total=unchanged + found.difference,
            difference=found.difference,
            conf_low=low,
            conf_high=high,
            is_clear=bool(low * high > 0) and set(claims) != {"unclear"},
            basis=rests_on,
            moved=moved,
            per_unit=per_unit,
            rows_beyond=found.beyond,
        )


def _with_feedback(found: _Compared, effects: Effects) -> _Compared:
    """On recorded rows the response's past stays as it was, so what comes back is added."""
    if (kept := effects.feedback) is None:
        return found
    rest = 1 - kept.values[0] if effects.model.estimates(*kept).high[0] < 1 else np.nan
    difference = found.difference / rest
    gradient = (found.gradient + difference * kept.contrasts[0]) / rest
    return _Compared(
        found.rows, found.unchanged, difference, gradient, found.moved, found.beyond, found.lost
    )


@dataclass(frozen=True)
class ScenarioTally:
    """Over the rows to predict, as they go by."""

    of: Scenarios
    forecaster: Forecaster
    _sums: dict[str, _Compared] = field(default_factory=dict)

    def add(self, piece: Completed) -> None:
        model, block = self.forecaster.model, piece.rows.block
        linear = (
            self.forecaster.predict(block, piece.fed).linear
            if self.of.what_ifs and len(block)
            else None
        )
        for name, what_if in self.of.what_ifs.items() if len(block) else ():
            for change in what_if.changes:
                if absent := [n for n in change.node.columns if n not in block]:
                    raise DataError.quoting_no_row(
                        f"The scenario {name} computes with {absent[0]}, which the rows to "
                        "predict lack. Add it to them."
                    )
            basis = self.of.basis(what_if, model)[1]
            found = _compare(
                piece.again(what_if(block)),
                what_if,
                model,
                basis,
                self.forecaster.data.frequency,
                linear,
            )
            self._sums[name] = total([self._sums.get(name), found])

    def scenarios(self, unchanged: Total | None) -> list[Scenario]:
        if unchanged is None:
            return []
        return [
            self.of.record(name, found, self.forecaster.model, "predict", unchanged.fit)
            for name, found in self._sums.items()
        ]
