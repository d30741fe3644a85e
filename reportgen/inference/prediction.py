"""Predicting a block of rows, with both intervals and the reasons for doubt."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.inference.fitted_model import FittedModel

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


def predict(model: FittedModel, block: Block) -> Predicted:
    design, flags = model.design, _input_flags(model, block)
    matrix = design.matrix(block)
    blocked = _any(flags, len(block), "missing", "unseen_level")
    flags["undefined", None] = ~np.isfinite(matrix).all(axis=1) & ~blocked
    blocked |= flags["undefined", None]
    matrix[blocked] = 0
    flags["not_estimable", None] = model.is_inestimable(matrix, model.dropped)
    blocked |= flags["not_estimable", None]
    matrix[blocked] = np.nan
    contrasts, linear = model.positions(matrix)

    # Hidden extrapolation: farther from the centre than any fitted row (Cook 1975).
    unusual = row_squares(contrasts) > model.extremes.greatest_leverage * (1 + 1e-9)
    flags["unusual_combination", None] = unusual & ~_any(flags, len(block), "extrapolation")
    weight = np.ones(len(block))
    if weights := model.solution.system.weights:
        weight = block.columns.get(weights, np.full(len(block), np.nan))
        flags["no_weight", weights] = ~(weight > 0) & ~blocked
        weight = np.where(weight > 0, weight, np.nan)
    for key in [key for key in flags if key[0] == "extrapolation"]:
        flags[key] &= ~blocked
    values = _intervals(model, linear, model.variances(contrasts), weight)
    if all(name in block.columns for name in design.scale.core.columns):
        values["recorded"] = design.scale.original(block, design.learned)
    return Predicted(values, {key: found for key, found in flags.items() if found.any()})


def _input_flags(model: FittedModel, block: Block) -> dict[FlagKey, Array]:
    profile, flags = model.profile, dict[FlagKey, Array]()
    for name in model.formula.predictors:
        values, missing = block[name], block.missing(name)
        flags["missing", name] = missing
        if name in model.formula.numbered_categories or name not in profile.extents:
            flags["unseen_level", name] = ~np.isin(values, list(profile.counts[name])) & ~missing
        else:
            extent = profile.extents[name]
            flags["extrapolation", name] = (values < extent.least) | (values > extent.greatest)
    return flags


def _intervals(
    model: FittedModel, linear: Array, variance: Array, weight: Array
) -> dict[str, Array]:
    margin = model.design.scale.direction * model.critical * np.sqrt(variance)
    ends = {"fit": linear, "conf_low": linear - margin, "conf_high": linear + margin}
    expected = {name: model.family.expected(model, end) for name, end in ends.items()}
    return expected | model.family.outcomes(model, linear, variance, weight)


def _any(flags: dict[FlagKey, Array], rows: int, *kinds: str) -> Array:
    found = np.zeros(rows, bool)
    for (kind, _), rows_flagged in flags.items():
        if kind in kinds:
            found |= rows_flagged
    return found
