"""What columns have to do with the response, that a first config must not overlook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.residual_sample import orthonormal
from reportgen.errors import listing
from reportgen.inference.distributions import t_two_sided
from reportgen.starter.sampling import SampledColumn

_MOST_ROWS = 5_000
_FEWEST_SPARE_ROWS = 6
_MOST_PARTS = 40
_EXACT = 1e-6  # of the response's standard deviation
_ROUGHEST = 0.02  # likewise: rounding coarser than this could hide a real error
_FOLLOWING = 0.95  # of the rows; the rest may have slips or blanks
_FINEST_DIGITS = 6
_MOST_GROUPS = 30
_REVERSAL_P, _REVERSAL_R = 0.01, 0.15
_MOST_REVERSALS = 3


def _resolution(values: Array) -> float:
    """The last decimal place that they use."""
    places = (10.0**-digits for digits in range(_FINEST_DIGITS + 1))
    return next((p for p in places if np.allclose(values / p, np.round(values / p), 0, 1e-6)), 0.0)


def _path(target: Array, columns: Array) -> Iterator[list[int]]:
    """Ever more of the columns, each the one that best explains what the others leave."""
    left, rest, chosen = target - target.mean(), columns - columns.mean(axis=0), list[int]()
    sizes = (rest**2).sum(axis=0)
    for _ in range(min(_MOST_PARTS, columns.shape[1], (len(target) - _FEWEST_SPARE_ROWS) // 2)):
        own = (rest**2).sum(axis=0)
        gains = np.where(own > 1e-12 * sizes, (left @ rest) ** 2 / np.maximum(own, 1e-300), -1)
        if gains[best := int(np.argmax(gains))] <= 0:
            return
        unit = rest[:, best] / np.sqrt(own[best])
        left, rest = left - unit * (unit @ left), rest - np.outer(unit, unit @ rest)
        yield (chosen := [*chosen, best])


def _weights(target: Array, columns: Array, rounding: Array) -> Array | None:
    """Of the columns, if they give the target but for rounding: as a plain sum or difference in
    nearly all rows, or else in any way in all."""
    centred, spread = columns - columns.mean(axis=0), float(target.std())
    sizes = np.abs(centred).max(axis=0)
    fitted = np.linalg.lstsq(centred / sizes, target - target.mean())[0] / sizes

    def follows(weights: Array, misses: Array) -> Array:
        slack = (rounding[0] + np.abs(weights) @ rounding[1:]) / 2
        return np.abs(misses) <= (slack if slack < _ROUGHEST * spread else 0) + _EXACT * spread

    whole = np.round(fitted)
    holds = follows(whole, target - columns @ whole)
    if holds[target != np.median(target)].mean() >= _FOLLOWING:
        return np.asarray(whole)
    fitted[np.abs(fitted) * sizes < _EXACT * spread] = 0
    misses = target - target.mean() - centred @ fitted
    return np.asarray(fitted) if (np.abs(misses) <= _EXACT * spread).all() else None


def _giving(
    response: SampledColumn, numbers: Sequence[SampledColumn], in_logs: bool
) -> dict[str, float]:
    """Columns that give the response, with their weights. A blank counts as nothing."""
    rows = np.flatnonzero(~np.isnan(response.values))
    rows = rows[:: 1 + len(rows) // _MOST_ROWS]
    table = np.nan_to_num(np.column_stack([s.values[rows] for s in (response, *numbers)]))
    rounding = np.array([_resolution(own) for own in table.T])
    if in_logs:
        rounding, table = rounding / np.median(table, axis=0), np.log(table)
    for chosen in _path(table[:, 0], table[:, 1:]) if table[:, 0].std() else ():
        places = np.array(chosen) + 1
        if (weights := _weights(table[:, 0], table[:, places], rounding[[0, *places]])) is not None:
            return {numbers[i].name: w for i, w in sorted(zip(chosen, weights, strict=True)) if w}
    return {}


def _reason(weights: dict[str, float], in_logs: bool) -> str:
    if len(weights) == 1:
        return "it gives the response exactly"
    if set(weights.values()) == {1}:
        return f"they {'multiply' if in_logs else 'add up'} to the response"
    return "together they give the response exactly"


def _is_made_of(seen: SampledColumn, basis: Array) -> bool:
    values = np.nan_to_num(seen.values[: len(basis)])
    values = values - values.mean()
    return bool(np.linalg.norm(values - basis @ (values @ basis)) < _EXACT * np.linalg.norm(values))


def giving_the_response(response: SampledColumn, others: Sequence[SampledColumn]) -> dict[str, str]:
    """The columns that the response is calculated from, or that are from it, each with how."""
    found: dict[str, str] = {}
    for in_logs in (False, True) if response.kind == "number" else ():
        numbers = [s for s in others if s.kind == "number" and s.name not in found]
        if in_logs:
            numbers = [s for s in numbers if (s.values > 0).all() and response.known.min() > 0]
        while numbers and (weights := _giving(response, numbers, in_logs)):
            found |= dict.fromkeys(weights, _reason(weights, in_logs))
            parts = np.column_stack([s.values[:_MOST_ROWS] for s in numbers if s.name in weights])
            basis = orthonormal(np.nan_to_num(parts) - np.nan_to_num(parts).mean(axis=0))
            subtotals = [s.name for s in numbers if s.name not in found and _is_made_of(s, basis)]
            found |= dict.fromkeys(subtotals, f"it is calculated from {listing(list(weights))}")
            numbers = [s for s in numbers if s.name not in found]
    return found


def _correlation(one: Array, two: Array, groups: Array) -> tuple[float, float]:
    """Within the groups, with its p-value."""
    counts = np.maximum(np.bincount(groups), 1)
    one, two = (own - (np.bincount(groups, own) / counts)[groups] for own in (one, two))
    df, size = len(groups) - len(counts) - 1, float(np.linalg.norm(one) * np.linalg.norm(two))
    if df < 1 or not size:
        return 0.0, 1.0
    r = float(one @ two) / size
    return r, float(t_two_sided(r * np.sqrt(df / max(1 - r**2, 1e-300)), df))


def reversals(response: SampledColumn, others: Sequence[SampledColumn]) -> list[tuple[str, str]]:
    """Each number that goes with the response one way overall and the other way within the levels
    of a category (Simpson's paradox), with that category. The starkest come first."""
    step = 1 + len(response.values) // _MOST_ROWS
    response, *others = (replace(s, values=s.values[::step]) for s in (response, *others))
    numbers = [s for s in others if s.kind == "number"]
    groups = [s for s in others if s.kind == "category" and len(np.unique(s.known)) <= _MOST_GROUPS]
    level, found = _REVERSAL_P / max(len(numbers), 1), dict[str, tuple[float, str]]()
    for number in numbers if groups else ():
        known = ~np.isnan(response.values + number.values)
        pair = response.values[known], number.values[known]
        overall, p_value = (
            _correlation(*pair, np.zeros(known.sum(), int)) if known.any() else (0, 1)
        )
        for group in groups if p_value < level and abs(overall) > _REVERSAL_R else ():
            codes = np.unique(np.nan_to_num(group.values[known], nan=-1), return_inverse=True)[1]
            within, own_p = _correlation(*pair, codes)
            if overall * within < 0 and abs(within) > _REVERSAL_R and own_p < level / len(groups):
                found[number.name] = max(found.get(number.name, (0, "")), (abs(within), group.name))
    ranked = sorted(found, key=lambda name: -found[name][0])[:_MOST_REVERSALS]
    return [(name, found[name][1]) for name in ranked]
