"""From moves to the results' records: in the reader's units, with the values as text."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from reportgen.formulas.evaluation import stored_as
from reportgen.inference.moves import Move
from reportgen.inference.tables import estimated_settings, ratio_of
from reportgen.results.answers import Effect

if TYPE_CHECKING:
    from reportgen.inference.effects import Effects


def effect_records(effects: "Effects", name: str, moves: Sequence[Move]) -> list[Effect]:
    gaps = effects.with_feedback(moves, effects.differences(name, moves))
    linear = effects.model.estimates(*gaps)
    found, starts = effects.model.family.reported(effects, moves, linear)
    records, may_not_end = [], _may_keep_its_stock(effects, name)
    for place, (move, contrast) in enumerate(zip(moves, gaps.contrasts, strict=True)):
        value, _, _, p_value, low, high = (part[place] for part in found)
        ends = linear.value[place], linear.low[place], linear.high[place]
        # An interval for the widest of many gaps would ignore that it was picked.
        if move.kind in ("extremes", "season"):
            p_value, low, high = _joint_p_value(effects, move), np.nan, np.nan
            ends = ends[0], low, high
        if not np.isfinite(value) or (
            (move.horizon or move.kind == "piece") and not (value and contrast.any())
        ):
            continue
        if may_not_end and move.horizon == "total":
            continue
        start, end = move.bounds if move.step else (move.start, move.end)
        key = stored_as(effects.model.design.factors[move.call].node) if move.call else name
        records.append(
            Effect(
                column=name,
                term=move.call.code if move.call else None,
                kind=move.kind,
                horizon=move.horizon,
                step=move.step,
                start=None if start is None else _text(effects, key, start, name)[1],
                end=None if end is None else _text(effects, key, end, name)[1],
                given=dict(_text(effects, k, v, k) for k, v in move.given.items()),
                outcome_before=None if starts is None else starts[place],
                estimate=value,
                conf_low=low,
                conf_high=high,
                p_value=p_value,
                elasticity=_elasticity(effects, move, ends[0]),
                elasticity_low=_elasticity(effects, move, ends[1]),
                elasticity_high=_elasticity(effects, move, ends[2]),
                ratio=ratio_of(effects.model, *ends),
            )
        )
    return records


def _may_keep_its_stock(effects: "Effects", name: str) -> bool:
    """Whether its rate of carry-over may be the highest that is sought, or beyond."""
    pairs = zip(effects.model.formula.estimated, estimated_settings(effects.model), strict=True)
    return any(
        found.is_share and name in found.columns and found.conf_high == own.trial.greatest
        for own, found in pairs
    )


def _elasticity(effects: "Effects", move: Move, gap: float) -> float | None:
    scale = effects.model.design.scale
    if move.kind != "percent" or not move.step or not scale.log_unit or scale.is_shifted:
        return None
    return gap * scale.log_unit / math.log1p(move.step / 100)


def _joint_p_value(effects: "Effects", move: Move) -> float:
    """Of a season that shares its column with other terms, such as a trend."""
    terms = [term for term in effects.model.formula.terms if move.call in term]
    rows = effects.model.coefficient_contrasts(terms)
    return effects.model.test(rows).p_value if len(rows) and not move.given else math.nan


def _text(effects: "Effects", key: str, value: float, name: str) -> tuple[str, str]:
    """What a column or a stored call is called, and one of its values."""
    for node, factor in effects.model.design.factors.items() if "\0" in key else ():
        if factor.levels and stored_as(factor.node) == key:
            return node.code, factor.suffixes[factor.levels.index(value)]
    return name, effects.data.vocabulary.text(name, value)
