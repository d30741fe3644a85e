"""The seasons and the absorbed categories that a first config's models should allow for."""

import math
from collections.abc import Sequence

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.features import rank_shares
from reportgen.checks.residual_sample import orthonormal
from reportgen.checks.season_search import Cycle, strongest_season
from reportgen.formulas.functions.calendar import YEAR
from reportgen.formulas.tree import quote_name
from reportgen.starter.sampling import SampledColumn

_SEASON_P, _SEASON_SHARE, _MOST_SEASONS = 0.01, 0.03, 3
_MOST_PAIRS = 6
_QUARTERS_A_YEAR = 4.5  # at most
_ROWS_PER_ABSORBED = 3
_MOST_CELLS = 5_000_000


def _codes(values: Array) -> Array:
    return np.asarray(np.unique(values, return_inverse=True)[1])


def _within(values: Array, groups: Array) -> Array:
    return np.asarray(values - (np.bincount(groups, values) / np.bincount(groups))[groups])


def unexplained(response: SampledColumn, predictors: Sequence[SampledColumn]) -> Array:
    """What some numeric predictors leave of the response's ranks; NaN where it is blank."""
    rows, left = ~np.isnan(response.values), response.values * np.nan
    ranks = rank_shares(response.known) - 0.5
    numbers = [s for s in predictors if s.kind != "category"][: _MOST_CELLS // len(ranks)]
    centred = [np.nan_to_num(s.values[rows] - s.known.mean()) for s in numbers]
    basis = orthonormal(np.column_stack([np.ones(len(ranks)), *centred]))
    left[rows] = ranks - basis @ (ranks @ basis)
    return left


def _season_term(cycle: Cycle, name: str, step: float) -> str:
    if cycle.kind == "seasonal":
        pairs = max(min(int((cycle.steps - 1) / 2), 2 if cycle.is_wave else _MOST_PAIRS), 1)
        return f"fourier({name}, {cycle.steps * step:.6g}, {pairs})"
    if cycle.is_wave:
        return f"fourier({name}, {YEAR}, 3)"
    yearly = "quarter" if cycle.steps < _QUARTERS_A_YEAR else "month"
    function = {"daily": "hour", "weekly": "weekday"}.get(cycle.kind, yearly)
    return f"{function}({name})"


def season_terms(time: SampledColumn, left: Array, groups: Sequence[SampledColumn]) -> list[str]:
    """For the seasons that show in what is `left` of the response, within any `groups`."""
    rows = ~np.isnan(left + time.values)
    times, left = time.values[rows], left[rows]
    for group in groups:
        left = _within(left, _codes(group.values[rows]))
    if len(gaps := np.diff(np.unique(times))) < 2 or not left.any():
        return []
    step = float(np.median(gaps))
    step = float(gaps.sum() / np.maximum(np.round(gaps / step), 1).sum())
    steps = np.append(0, np.maximum(np.round(gaps / step), 1).cumsum()).astype(int)[_codes(times)]
    terms: dict[str, str] = {}
    for _ in range(_MOST_SEASONS):
        season = strongest_season(left, steps, times if time.kind == "date" else None, _SEASON_P)
        if not season or max(season.share, season.share_of_news) < _SEASON_SHARE:
            break
        # On dates, a cycle that the calendar lacks is for a person to vouch for.
        if season.cycle.kind != "seasonal" or time.kind != "date":
            term = _season_term(season.cycle, quote_name(time.name), step)
            terms.setdefault(season.cycle.kind, term)
        left = left - season.cycle.fitted(left[:, None])[0][:, 0]
    return list(terms.values())


def can_be_absorbed(seen: SampledColumn) -> bool:
    levels = len(np.unique(seen.known))
    return (
        len(seen.known) == len(seen.values) and 1 < levels <= len(seen.known) / _ROWS_PER_ABSORBED
    )


def pays_to_absorb(seen: SampledColumn, left: Array, by_bic: bool) -> bool:
    """By BIC, or else by AIC."""
    rows = ~np.isnan(left)
    groups, count = _codes(seen.values[rows]), int(rows.sum())
    share = max(_within(left[rows], groups).var() / (left[rows].var() or 1), 1e-30)
    return bool(-count * math.log(share) > groups.max() * (math.log(count) if by_bic else 2))


def varies_within(seen: SampledColumn, group: SampledColumn) -> bool:
    rows = ~np.isnan(seen.values)
    pairs = np.unique(group.values[rows] + 1j * seen.values[rows])
    return len(pairs) > len(np.unique(pairs.real))
