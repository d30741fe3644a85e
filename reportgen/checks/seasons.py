"""The seasons in a fit's residuals: finding each in turn, drawing one, and taking them out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.season_search import Season, strongest_season

_MOST_SEASONS = 3
_SIDEBAND = 1.15  # a season that grows over time shows at periods just beside its own
_ROWS_PER_WILD = 100
_PLACES_ON_A_WAVE = 24


class SeasonShape(NamedTuple):
    kind: str
    steps: float
    places: Array  # in the season: hours from 0, and anything else from 1
    means: Array  # of the standardised residuals


def seasons_in(
    sample: ResidualSample, below: float, least_share: float, by_news: bool
) -> list[Season]:
    """Those with evidence `below` a p-value and at least this share, the largest first. Under a
    strong drift a plain season has little of the variance, so its share of the news may count."""
    timeline, found = sample.timeline, list[Season]()
    steps = timeline.steps[sample.rows]
    days = None if timeline.days is None else timeline.days[sample.rows]
    # Ranks would blunt a short, high season, so only the wildest residuals are reined in.
    ordered, wild = np.sort(sample.residuals), max(len(sample) // _ROWS_PER_WILD, 1)
    left = np.clip(sample.residuals, ordered[wild], ordered[-1 - wild])
    left, variance = left - left.mean(), left.var()
    while len(found) < _MOST_SEASONS and (season := strongest_season(left, steps, days, below)):
        is_material = max(season.share, season.share_of_news * by_news) >= least_share
        # What one wave leaves of a season comes up again, as a faster one.
        if not is_material or any(_repeats(season, own) for own in found):
            break
        found.append(season._replace(share=season.share * left.var() / variance))
        left = left - season.cycle.fitted(left[:, None])[0][:, 0]
    return sorted(found, key=lambda season: -season.share)


def _repeats(season: Season, earlier: Season) -> bool:
    one, two = season.cycle, earlier.cycle
    ratio = max(one.steps / two.steps, two.steps / one.steps)
    is_multiple = ratio < _SIDEBAND or abs(ratio / round(ratio) - 1) < 0.02
    return one.kind == two.kind != "seasonal" or (one.kind == "seasonal" and is_multiple)


def without_seasons(sample: ResidualSample, seasons: Sequence[Season]) -> ResidualSample:
    left = sample.residuals
    for season in seasons:
        left = left - season.cycle.fitted(left[:, None])[0][:, 0]
    return replace(sample, residuals=left, all_moments=None)


def shape_of_season(sample: ResidualSample, season: Season) -> SeasonShape:
    cycle = season.cycle
    groups, width = cycle.phases, 1.0
    if cycle.is_wave:
        count = 12 if cycle.kind == "yearly" else min(round(cycle.steps), _PLACES_ON_A_WAVE)
        groups = (cycle.phases * count + 1e-9).astype(int) % count
        width = 1.0 if cycle.kind == "yearly" else cycle.steps / count
    counts = np.bincount(groups)
    seen = np.flatnonzero(counts)
    means = np.bincount(groups, sample.residuals)[seen] / counts[seen] / sample.residuals.std()
    return SeasonShape(cycle.kind, cycle.steps, seen * width + (cycle.kind != "daily"), means)
