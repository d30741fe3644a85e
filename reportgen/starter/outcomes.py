"""Telling a yes or no and a count from an amount, and finding a count's exposure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.errors import DataError, listing, quoted
from reportgen.families import FOR_AMOUNTS, FOR_CHANCES, FOR_COUNTS
from reportgen.formulas.tree import quote_name
from reportgen.inference.family import Family
from reportgen.starter.sampling import FileSample, SampledColumn

_COUNT_NAME = re.compile(
    r"(?i)(n|nb|num|number|no)[ _.].*|.*(count|claims|visits|cases|deaths|incidents|accidents|"
    r"events|defects|errors|calls|complaints|clicks|orders|injuries|次数|件数|人数)"
)
_EXPOSURE_NAME = re.compile(
    r"(?i).*(expos|at[ _.]?risk|p(erson)?[ _.-]?(years|yrs|days|months)|population|holders|"
    r"insured|暴露|人口).*|pop|expo"
)
_MAY_BE_EXPOSURE = re.compile(
    r"(?i).*(years|months|weeks|days|hours|miles|km|duration|service|area|impressions|time).*"
)
_SMALL_COUNT = 20  # a median
_LONGEST_SCALE = 10  # whole numbers up to this may be ratings
_LEAST_SKEWNESS = 0.5
_PROPORTIONAL = (0.6, 1.4)  # the power of an exposure that a count goes with


@dataclass(frozen=True)
class Outcome:
    family: Family = FOR_AMOUNTS
    exposure: str | None = None
    note: str = ""  # why, where the config is to name the family
    has_unexposed: bool = False

    def models(self, proposed: Mapping[str, str], response: str) -> dict[str, Any]:
        """Those proposed for an amount, as this family can have them."""
        if not self.family.traits.has_link:
            return dict(proposed)
        found: dict[str, Any] = {
            name: self._with_offset(f"{quote_name(response)} ~{formula.partition(' ~')[2]}")
            for name, formula in proposed.items()
            if " | " not in formula or not self.family.why_not_absorbed()
        }
        plain = [formula for formula in found.values() if " | " not in formula]
        if self.family.wider and plain:
            found["wider_spread"] = {"formula": plain[-1], "family": self.family.wider}
        return found

    def _with_offset(self, formula: str) -> str:
        if self.exposure is None:
            return formula
        terms, bar, absorbed = formula.partition(" | ")
        return f"{terms} + offset(log({quote_name(self.exposure)})){bar}{absorbed}"


def _is_count(seen: SampledColumn, has_exposure: bool) -> bool:
    values = seen.known
    if seen.kind != "number" or (values % 1).any() or values.min() < 0:
        return False
    if has_exposure or (_COUNT_NAME.fullmatch(seen.name) and values.min() <= _SMALL_COUNT):
        return True
    is_skewed = ((values - values.mean()) ** 3).mean() > _LEAST_SKEWNESS * values.std() ** 3
    may_be_rating = values.min() > 0 and values.max() <= _LONGEST_SCALE
    return bool(
        is_skewed and values.min() <= 1 and np.median(values) <= _SMALL_COUNT and not may_be_rating
    )


def _power(count: SampledColumn, exposure: SampledColumn) -> float:
    """Of the exposure, to which the count is in proportion. From the means of its two halves."""
    known = ~np.isnan(count.values + exposure.values)
    counts, sizes = count.values[known], exposure.values[known]
    is_large = sizes > np.median(sizes) if np.median(sizes) < sizes.max() else sizes == sizes.max()
    ratios = (own[is_large].mean() / own[~is_large].mean() for own in (counts, sizes))
    return float(np.divide(*np.log(list(ratios))))


def _could_expose(seen: SampledColumn, count: SampledColumn) -> bool:
    if seen.kind != "number" or len(seen.known) < len(seen.values) or not np.ptp(seen.known):
        return False
    return bool(seen.known.min() >= 0 and not (count.values[seen.values == 0] > 0).any())


def _exposure(sample: FileSample) -> SampledColumn | None:
    """One that is called so, or that might be and that the count grows in step with."""
    response = sample.response
    positive = [seen for seen in sample.others if _could_expose(seen, response)]
    named = [s for s in positive if _EXPOSURE_NAME.fullmatch(s.name) and _power(response, s) > 0.3]
    likely = [
        seen
        for seen in positive
        if _MAY_BE_EXPOSURE.fullmatch(seen.name)
        and _PROPORTIONAL[0] < _power(response, seen) < _PROPORTIONAL[1]
    ]
    return next(iter(named + likely), None)


def outcome_of(sample: FileSample) -> Outcome:
    response, values = sample.response, np.unique(sample.response.known)
    if len(values) == 2:
        labels = [response.labels[int(v)] if response.labels else f"{v:g}" for v in values]
        event = max(labels) if response.labels else labels[1]
        note = f"The chance that {response.name} is {event}. For the other, set its reference"
        return Outcome(FOR_CHANCES, note=note)
    if response.kind == "category":
        raise DataError(
            f"{response.name} has {len(values):,} different values that are not numbers: "
            f"{listing(list(map(quoted, sorted(response.labels))))}. A response must be a number "
            "or have two values. Name another column, or write a config whose response is a "
            f'condition, such as I({quote_name(response.name)} == "{max(response.labels)}").'
        )
    exposure = _exposure(sample)
    if not _is_count(response, bool(exposure and _EXPOSURE_NAME.fullmatch(exposure.name))):
        return Outcome()
    note = f"{response.name} looks like a count; {FOR_AMOUNTS.name} would treat it as an amount"
    return Outcome(
        FOR_COUNTS,
        exposure.name if exposure else None,
        note,
        bool(exposure and not exposure.known.all()),
    )
