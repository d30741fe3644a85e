"""What one fit says of a predictor: that the response rises with it, falls, varies, or none."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.effects import Effects
from reportgen.inference.moves import Move
from reportgen.inference.telling_moves import Moves
from reportgen.results.answers import Claim

_STRETCHES = (0.02, 0.15, 0.35, 0.5, 0.65, 0.85, 0.98)  # of a curve, each of which has a direction
_NOTABLE_TURN = 0.15  # of the larger movement, for a curve to count as turning back


class Direction(NamedTuple):
    claim: Claim
    p_value: float
    value: float = math.nan  # over the middle half of its values
    margin: float = math.nan


def _signed(sign: float) -> Claim:
    return "rises" if sign > 0 else "falls"


def _stretches(own: Moves) -> list[Move]:
    """Of a curve, each of which could go another way."""
    if own.terms[0][0].kind == "name" and len(own.terms) == 1:
        return []
    if all(move.kind in ("step", "percent", "level") for move in own.natural()):
        return []
    return [Move(own.name, "range", *ends) for ends in pairwise(own.landmarks(*_STRETCHES))]


def _clear_parts(effects: Effects, name: str, parts: Sequence[Move]) -> Array:
    if not parts:
        return np.zeros(0)
    model = effects.model
    found = model.estimates(*effects.differences(name, parts))
    level = (1 - model.confidence) / max(len(parts) / 2, 1)
    return np.asarray(found.value[found.p_value < level] * model.design.scale.direction)


def direction(effects: Effects, name: str) -> Direction:
    model, own = effects.model, effects.moves(name)
    level, overall = 1 - model.confidence, effects.conclusion(name)
    if overall is None:
        return Direction("unclear", math.nan)
    size = overall.value, overall.margin
    if model.is_exact:
        return Direction(
            _signed(overall.sign)
            if overall.sign
            else "varies"
            if math.isnan(overall.value)
            else "unclear",
            math.nan,
            *size,
        )
    is_single = len(model.design.places_with[name]) == 1 and len(own.terms[0]) == 1
    p_value = overall.p_value if is_single and overall.value else effects.p_value(name)
    if math.isnan(p_value):
        p_value = overall.p_value
    if not p_value < level:
        return Direction("unclear", p_value, *size)
    if math.isnan(overall.value):
        return Direction("varies", p_value)
    signs = {overall.sign} if overall.p_value < level else set()
    if signs and not effects.is_entangled(own):
        partners = [replace(own.overall()[0], given=given) for given in own.conditions()]
        signs |= set(np.sign(_clear_parts(effects, name, partners)).tolist())
    clear = _clear_parts(effects, name, _stretches(own))
    up, down = clear[clear > 0].sum(), -clear[clear < 0].sum()
    signs |= {sign for sign, part in ((1, up), (-1, down)) if part > _NOTABLE_TURN * max(up, down)}
    return Direction(_signed(signs.pop()) if len(signs) == 1 else "varies", p_value, *size)
