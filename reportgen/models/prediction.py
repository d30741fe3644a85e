"""Predicting a block of rows, with both intervals and the reasons for doubt."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.design.matrix import Design
from reportgen.models.inference import Inference
from reportgen.rows.profiles import Profile

FlagKey = tuple[str, str | None]  # a flag, and the column that it concerns


@dataclass(frozen=True)
class Predicted:
    """`values` holds fit, the intervals' ends, and mean and recorded where they apply."""

    values: dict[str, Array]
    flags: dict[FlagKey, Array]

    @property
    def beyond(self) -> Array:
        """How far each recorded value lies outside its interval, in interval widths."""
        low, high, recorded = (self.values[name] for name in ("pred_low", "pred_high", "recorded"))
        return np.asarray(np.maximum(low - recorded, recorded - high) / (high - low))


@dataclass(frozen=True)
class Predictor:
    inference: Inference
    design: Design
    profile: Profile
    weights: str | None
    greatest_leverage: float  # among the fitted rows, at unit weight
    smearing: float

    def __call__(self, block: Block) -> Predicted:
        fit = self.inference.fit
        model = fit.model
        flags = self._input_flags(block)
        matrix = self.design.matrix(block, [0, *model.places.tolist()])
        blocked = _any(flags, len(block), "missing", "unseen_level")
        flags["undefined", None] = ~np.isfinite(matrix).all(axis=1) & ~blocked
        blocked |= flags["undefined", None]
        matrix[blocked] = 0
        flags["not_estimable", None] = fit.breaks_dependency(matrix, list(fit.dependencies))
        blocked |= flags["not_estimable", None]
        q = (matrix - fit.whole.centre) @ fit.basis
        q[blocked] = np.nan

        # Hidden extrapolation: farther from the centre than any fitted row (Cook 1975).
        unusual = row_squares(q) > self.greatest_leverage * (1 + 1e-9)
        flags["unusual_combination", None] = unusual & ~_any(flags, len(block), "extrapolation")
        weight = np.ones(len(block))
        if self.weights:
            weight = block.columns.get(self.weights, np.full(len(block), np.nan))
            flags["no_weight", self.weights] = ~(weight > 0) & ~blocked
            weight = np.where(weight > 0, weight, np.nan)
        for key in [key for key in flags if key[0] == "extrapolation"]:
            flags[key] &= ~blocked
        values = self._intervals(q, weight)
        if all(name in block.columns for name in model.outcome.core.columns):
            values["recorded"] = model.outcome.original(block, self.design.learned)
        return Predicted(values, {key: found for key, found in flags.items() if found.any()})

    def _input_flags(self, block: Block) -> dict[FlagKey, Array]:
        formula, flags = self.inference.fit.model.formula, dict[FlagKey, Array]()
        as_factors = {factor.columns[0] for factor in formula.factors if factor.is_call("factor")}
        for name in formula.predictors:
            values, missing = block[name], block.missing(name)
            flags["missing", name] = missing
            if name in as_factors or name not in self.profile.extents:
                flags["unseen_level", name] = (
                    ~np.isin(values, list(self.profile.counts[name])) & ~missing
                )
            else:
                extent = self.profile.extents[name]
                flags["extrapolation", name] = (values < extent.least) | (values > extent.greatest)
        return flags

    def _intervals(self, q: Array, weight: Array) -> dict[str, Array]:
        inference, fit = self.inference, self.inference.fit
        outcome = fit.model.outcome
        centre, variance = q @ fit.effects + fit.offset, inference.variances(q)
        values = {"fit": outcome.backward(centre)}
        for name, spread in (("conf", variance), ("pred", variance + fit.sigma**2 / weight)):
            margin = outcome.direction * inference.critical * np.sqrt(spread)
            values[f"{name}_low"] = outcome.backward(centre - margin)
            values[f"{name}_high"] = outcome.backward(centre + margin)
        if outcome.log_unit:
            values["mean"] = outcome.backward(centre + np.log(self.smearing) / outcome.log_unit)
        return values


def _any(flags: dict[FlagKey, Array], rows: int, *kinds: str) -> Array:
    found = np.zeros(rows, bool)
    for (kind, _), rows_flagged in flags.items():
        if kind in kinds:
            found |= rows_flagged
    return found
