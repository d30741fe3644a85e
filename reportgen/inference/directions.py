"""What one fit says of a predictor: that the response rises with it, falls, varies, or none."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reportgen.inference.effects import Effects
from reportgen.inference.moves import Move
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


def _parts(effects: Effects, name: str) -> list[Move]:
    """The moves that could go different ways: stretches of a curve, or one for each partner."""
    own = effects.moves(name)
    if conditions := own.conditions():
        return [replace(own.overall()[0], given=given) for given in conditions]
    if own.terms[0][0].kind == "name" and len(own.terms) == 1:
        return []
    if all(move.kind in ("step", "percent", "level") for move in own.natural()):
        return []
    return [Move(name, "range", *ends) for ends in pairwise(own.landmarks(*_STRETCHES))]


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
    if parts := _parts(effects, name):
        found = model.estimates(*effects.differences(name, parts))
        clear = (
            found.value[found.p_value < level / max(len(parts) / 2, 1)]
            * model.design.scale.direction
        )
        up, down = clear[clear > 0].sum(), -clear[clear < 0].sum()
        if parts[0].given:
            signs |= set(np.sign(clear).tolist()) if signs else set()
        else:
            signs |= {
                sign
                for sign, own_size in ((1, up), (-1, down))
                if own_size > _NOTABLE_TURN * max(up, down)
            }
    return Direction(_signed(signs.pop()) if len(signs) == 1 else "varies", p_value, *size)
