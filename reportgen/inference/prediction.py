"""Predicting a block of rows, with both intervals and the reasons for doubt."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.formulas.evaluation import stored_as
from reportgen.formulas.functions import function_of, learns
from reportgen.formulas.tree import Node
from reportgen.formulas.variables import series_calls, variables
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.totals import TotalSums
from reportgen.rows.ordering import Order

FlagKey = tuple[str, str | None]  # a flag, and the column that it concerns


@dataclass(frozen=True)
class Placed:
    """Rows in a model, with NaN for those that can't be predicted."""

    contrasts: Array
    linear: Array
    absorbed_leverage: Array
    weight: Array
    flags: dict[FlagKey, Array]

    def take(self, rows: Array) -> "Placed":
        arrays = (self.contrasts, self.linear, self.absorbed_leverage, self.weight)
        contrasts, linear, leverage, weight = (values[rows] for values in arrays)
        return Placed(contrasts, linear, leverage, weight, {})

    def variances(self, model: FittedModel) -> Array:
        return model.position_variances(self.contrasts, self.absorbed_leverage)


@dataclass(frozen=True)
class Predicted:
    """`values` holds fit, the intervals' ends, and any of mean, model_fit and recorded."""

    values: dict[str, Array]
    flags: dict[FlagKey, Array]
    total: TotalSums
    linear: Array

    @property
    def beyond(self) -> Array:
        """How far each recorded value lies outside its interval, in interval widths."""
        low, high, recorded = (self.values[name] for name in ("pred_low", "pred_high", "recorded"))
        return np.asarray(
            np.maximum(low - recorded, recorded - high) / np.where(high == low, 1, high - low)
        )


def placed(model: FittedModel, block: Block, order: Order | None = None) -> Placed:
    flags = _input_flags(model, block)
    at, blocked = (
        model.positions(model.bounded(block)),
        _any(flags, len(block), "missing", "unseen_level", "no_history"),
    )
    flags["undefined", None] = ~at.is_defined & ~blocked
    flags["not_estimable", None] = at.is_defined & ~at.is_estimable & ~blocked
    blocked |= ~(at.is_defined & at.is_estimable)
    contrasts, linear = (
        np.where(blocked[:, None], np.nan, at.contrasts),
        np.where(blocked, np.nan, at.linear),
    )

    # Hidden extrapolation: farther from the centre than any fitted row (Cook 1975).
    unusual = row_squares(contrasts) > model.extremes.greatest_leverage * (1 + 1e-9)
    flags["unusual_combination", None] = unusual & ~_any(flags, len(block), "extrapolation")
    # Going forward in time is what a forecast is for.
    if order and (beyond := flags.get(("extrapolation", order.column))) is not None:
        beyond &= block[order.column] < model.profile.extents[order.column].least
    weight = np.ones(len(block))
    if weights := model.solution.system.problem.weights:
        weight = block.columns.get(weights, np.full(len(block), np.nan))
        flags["no_weight", weights] = ~(weight > 0) & ~blocked
        weight = np.where(weight > 0, weight, np.nan)
    for key in [key for key in flags if key[0] == "extrapolation"]:
        flags[key] &= ~blocked
    raised = {key: found for key, found in flags.items() if found.any()}
    return Placed(contrasts, linear, at.absorbed_leverage, weight, raised)


def _input_flags(model: FittedModel, block: Block) -> dict[FlagKey, Array]:
    profile, flags = model.profile, dict[FlagKey, Array]()
    design, formula = model.design, model.formula
    # Time moves on: only a trend in it is carried beyond the data, and a season is not.
    straight = {
        name
        for node in formula.factors
        if not _repeats(node)
        for v in variables(node)
        if v.kind == "name" or learns(v)
        for name in v.columns
    }
    for name in formula.inputs:
        values, missing = block[name], block.missing(name)
        flags["missing", name] = missing
        if name in formula.numbered_categories or name not in profile.extents:
            flags["unseen_level", name] = ~np.isin(values, list(profile.counts[name])) & ~missing
        elif name in straight or any(name in call.columns for call in design.series):
            extent = profile.extents[name]
            flags["extrapolation", name] = (values < extent.least) | (values > extent.greatest)
    is_whole = ~_any(flags, len(block), "missing")
    for call in series_calls(design.factors[n].node for n in (*formula.factors, *formula.offsets)):
        key = "no_history", call.columns[0]
        flags[key] = flags.get(key, False) | (np.isnan(block[stored_as(call)]) & is_whole)
    unseen = [
        (node.columns[0], ~np.isin(factor.values(block, design.learned), factor.levels))
        for node in formula.factors
        if (factor := design.factors[node]).is_computed
    ]
    unseen += [(g.term[0].columns[0], g.levels(block) < 0) for g in design.groupings]
    for name, found in unseen:
        flags["unseen_level", name] = flags.get(("unseen_level", name), False) | (found & is_whole)
    return flags


def _repeats(node: Node) -> bool:
    function = function_of(node.bare)
    return bool(function and function.cycle(node.bare))


def predicted(model: FittedModel, at: Placed) -> dict[str, Array]:
    """As the model itself has it."""
    linear, variance, weight = at.linear.copy(), at.variances(model), at.weight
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
