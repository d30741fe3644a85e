"""Effects on the response's own scale: differences of predictions, averaged over the rows."""

from collections.abc import Sequence

import numpy as np

from reportgen.families.generalised.distribution import Distribution
from reportgen.inference.effects import Effects
from reportgen.inference.family import Reported
from reportgen.inference.fitted_model import Estimates
from reportgen.inference.moves import Move
from reportgen.rows.dataset import weights_of

_AVERAGED_CELLS = 1_000_000


def _as_sure(found: Estimates, on_link: Estimates) -> Estimates:
    """An effect is zero on both scales or on neither, and the link's test of that is the better
    one. Where the two would disagree, the end nearer zero is the link's, in proportion."""
    differs = (found.low * found.high > 0) != (on_link.low * on_link.high > 0)
    differs &= found.value * on_link.value > 0
    is_rise, times = found.value > 0, found.value / on_link.value
    return found._replace(
        low=np.where(differs & is_rise, on_link.low * times, found.low),
        high=np.where(differs & ~is_rise, on_link.high * times, found.high),
        p_value=np.where(differs, on_link.p_value, found.p_value),
    )


def averaged(
    family: Distribution, effects: Effects, moves: Sequence[Move], on_link: Estimates
) -> Reported:
    """With errors by the delta method."""
    model, sample = effects.model, effects.data.sample
    count = min(max(_AVERAGED_CELLS // model.design.width, 500), len(sample))
    rows = sample.take(np.linspace(0, len(sample) - 1, count).round().astype(int))
    weights, own = weights_of(rows, effects.data.weights), effects.moves(moves[0].column)
    unit = 100 if model.design.is_chance else 1  # percentage points
    values, starts = np.full((2, len(moves)), np.nan)
    contrasts = np.zeros((len(moves), model.solution.rank))
    # Another fit has moved part of each row's mean into trends and seasons that the model lacks.
    # So the rows keep the means that were fitted, and only their changes come from that fit.
    held = None if model.shift is None else np.tile(model.positions(rows).contrasts, (2, 1))
    for place, move in enumerate(moves):
        # What comes back through the response's own past doesn't add up on this scale.
        is_open = move.horizon == "total" and model.formula.own_past
        if is_open or not np.isfinite(on_link.value[place]):
            continue
        at = model.positions(effects.pairs(own, [move], rows))
        if held is not None:
            at = at._replace(linear=at.linear - held @ model.shift, contrasts=at.contrasts - held)
        is_known = np.isfinite(at.linear).reshape(2, -1).all(axis=0)
        shares = weights * is_known / (weights @ is_known) * unit
        shares *= move.step / (move.end - move.start) if move.step and move.kind == "piece" else 1
        signed, mean = np.concatenate([-shares, shares]), family.mean(np.nan_to_num(at.linear))
        gradients = at.contrasts if is_known.all() else np.nan_to_num(at.contrasts)
        if move.kind != "piece":
            starts[place] = shares @ mean[: len(shares)]
        values[place], contrasts[place] = signed @ mean, (signed * family.slope(mean)) @ gradients
    found, most = (
        _as_sure(model.estimates(contrasts, values), on_link),
        family.greatest * unit,
    )
    low, high = np.maximum(found.low, -most), np.minimum(found.high, most)
    return Reported(found._replace(low=low, high=high), starts)
