"""Giving each column a part, and proposing candidates."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.residual_sample import orthonormal
from reportgen.formulas.tree import quote_name
from reportgen.reading.binding import unnamed
from reportgen.starter import structure
from reportgen.starter.sampling import FileSample, SampledColumn

_TIME_NAME = re.compile(
    r"(?i)(t|time|date|day|week|month|quarter|year|yr|period|timestamp|datetime|年份?|月份?|日期|时间)"
)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|key|code|no\.?|nr|number|zip|postcode|index|row "
    r"?names?|obs|case|name))|.*[a-z]I[Dd]|Unnamed: \d+|.*(编号|序号)"
)
_CODE_NAME = re.compile(
    r"(?i)(.*[ "
    r"_.-])?(subject|block|batch|district|school|inst|race|group|store|branch|region|site|type"
    r"|class|category|firm|company|plant|origin|zone|team|department|dept|state|county|treatment)"
)
_MOST_LEVELS = 200
_ROWS_PER_LEVEL = 8
_SKEWED = 5  # the greatest value over the median
_MOST_MISSING = 0.3
_FEW = 3
_FEW_VALUES = 8
_ROWS_PER_COEFFICIENT = 4
_MOST_COEFFICIENTS = 300
_RANKED_ROWS = 20_000


@dataclass
class Plan:
    roles: dict[str, str] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)
    predictors: list[str] = field(default_factory=list)
    maybe_codes: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    seasons: list[str] = field(default_factory=list)  # as terms
    absorbed: list[str] = field(default_factory=list)


def _distinct(seen: SampledColumn) -> int:
    return len(np.unique(seen.known))


def _is_whole(seen: SampledColumn) -> bool:
    return seen.kind == "number" and bool((seen.known % 1 == 0).all())


def _is_unique(seen: SampledColumn) -> bool:
    return _distinct(seen) == len(seen.values)


def _counts_rows(seen: SampledColumn) -> bool:
    return _is_whole(seen) and len(seen.values) > 9 and bool((np.diff(seen.values) == 1).all())


def _is_time(seen: SampledColumn) -> bool:
    if seen.kind == "date":
        return True
    if seen.kind != "number" or not _TIME_NAME.fullmatch(seen.name):
        return False
    # A column called T or time may be a temperature or a duration: times come at even steps.
    steps = np.diff(np.unique(seen.known))
    return len(steps) > 2 and np.isclose(steps, steps.min(), rtol=0.05).mean() > 0.8


def _roles(columns: list[SampledColumn]) -> dict[str, str]:
    roles = {}
    times = sorted(
        (s for s in columns if len(s.known) > 0.95 * len(s.values) > 0 and _is_time(s)),
        key=lambda s: (s.kind != "date", -_distinct(s)),
    )
    for time in times[:1]:
        keys = [s for s in columns if s is not time and (s.kind == "category" or _is_whole(s))]
        panels = [
            s
            for s in keys
            if (
                s.kind == "category"
                or _ID_NAME.fullmatch(s.name)
                or _distinct(s) * _distinct(time) == len(s.values)
            )
            and _distinct(s) <= len(s.values) / 3
            and len(np.unique(s.values + 1j * time.values)) == len(s.values)
        ]
        if _is_unique(time) or panels or time.kind == "date":
            roles["order_by"] = time.name
        if panels and not _is_unique(time):
            roles["panel"] = min(panels, key=_distinct).name
    free = [s for s in columns if s.name not in roles.values() and len(s.known) == len(s.values)]
    named = [
        s
        for s in free
        if _is_unique(s) and (s.kind == "category" or (_is_whole(s) and _ID_NAME.fullmatch(s.name)))
    ]
    dated = [s for s in times[:1] if _is_unique(s)]
    for seen in (sorted(named, key=lambda s: s.kind != "category") + dated)[:1]:
        roles["id"] = seen.name
    return roles


def _objection(seen: SampledColumn) -> str | None:
    rows, distinct = len(seen.values), _distinct(seen)
    if distinct < 2:
        return "it has one value" if distinct else "it is empty"
    if len(seen.known) < (1 - _MOST_MISSING) * rows:
        return f"{1 - len(seen.known) / rows:.0%} of it is missing"
    if (
        seen.name == unnamed(0)
        or _counts_rows(seen)
        or (_is_whole(seen) and _ID_NAME.fullmatch(seen.name) and distinct > 2)
    ):
        return "it looks like an id"
    if seen.kind == "category" and distinct > min(
        _MOST_LEVELS, max(rows / _ROWS_PER_LEVEL, min(rows / 3, 6))
    ):
        return f"it has {distinct:,} levels"
    return None


def _columns(seen: SampledColumn, rows: Array) -> Array:
    values = seen.values[rows]
    if seen.kind == "category":
        return np.asarray(values[:, None] == np.unique(seen.known)[1:], dtype=float)
    return np.asarray(np.nan_to_num(values - np.nanmean(seen.values))[:, None])


def _ranked(response: SampledColumn, predictors: list[SampledColumn], plan: Plan) -> list[str]:
    """In the order that each adds most to those before it, for as many as the rows can carry."""
    rows = np.flatnonzero(~np.isnan(response.values))
    rows = rows[:: 1 + len(rows) // _RANKED_ROWS]
    left = response.values[rows] - response.values[rows].mean()
    blocks = {s.name: (c := _columns(s, rows)) - c.mean(axis=0) for s in predictors}
    sizes = {name: (block**2).sum(axis=0) for name, block in blocks.items()}
    complete, chosen, total = (
        np.ones(len(response.values), bool) & ~np.isnan(response.values),
        list[str](),
        left @ left,
    )
    gaps, room = {s.name: np.isnan(s.values) for s in predictors}, 1

    def gain(name: str) -> float:
        basis = orthonormal(blocks[name], sizes[name])
        return float(((left @ basis) ** 2).sum() - basis.shape[1] * (left @ left) / len(left))

    queue = list(blocks)
    while queue:
        if len(chosen) < _FEW:
            queue.sort(key=gain, reverse=True)
        name = queue.pop(0)
        basis, kept = orthonormal(blocks[name], sizes[name]), complete & ~gaps[name]
        rest = left - basis @ (left @ basis)
        if basis.shape[1] < blocks[name].shape[1]:
            plan.left_out[name] = "other columns determine it"
        elif rest @ rest < 1e-18 * total:
            plan.left_out[name] = "it gives the response exactly, alone or with other columns"
        elif chosen and room + basis.shape[1] > min(
            kept.sum() / _ROWS_PER_COEFFICIENT + 1, _MOST_COEFFICIENTS
        ):
            plan.left_out[name] = "the rows are too few for more predictors, and others add more"
        elif chosen and kept.sum() < (1 - _MOST_MISSING) * len(response.known):
            plan.left_out[name] = "its gaps would cost too many rows"
        else:
            chosen.append(name)
            left, complete, room = rest, kept, room + basis.shape[1]
            for other in queue:
                blocks[other] = blocks[other] - basis @ (basis.T @ blocks[other])
    return chosen


def _is_coded(seen: SampledColumn) -> bool:
    """Whole numbers that repeat, under a name such as store or district."""
    repeats = 2 < _distinct(seen) <= len(seen.values) / 3
    return _is_whole(seen) and repeats and _CODE_NAME.fullmatch(seen.name) is not None


def _is_skewed(seen: SampledColumn) -> bool:
    return (
        seen.kind == "number"
        and seen.known.min() > 0
        and seen.known.max() > _SKEWED * np.median(seen.known)
    )


def _absorbable(columns: list[SampledColumn], plan: Plan, left: Array) -> list[SampledColumn]:
    """The panel, or else a category that matters but has too many levels to list."""
    if panel := [seen for seen in columns if seen.name == plan.roles.get("panel")]:
        return list(filter(structure.can_be_absorbed, panel))
    names = (
        s for s in columns if s.kind == "category" or (_is_whole(s) and _ID_NAME.fullmatch(s.name))
    )
    crowded = [s for s in names if s.name in plan.left_out and structure.can_be_absorbed(s)]
    telling = [s for s in crowded if structure.pays_to_absorb(s, left, by_bic=False)]
    return sorted(telling, key=_distinct)[-1:]


def plan_for(sample: FileSample) -> Plan:
    coded = [seen.name for seen in sample.others if _is_coded(seen)]
    columns = [
        replace(seen, kind="category") if seen.name in coded else seen for seen in sample.others
    ]
    plan, usable = Plan(_roles(columns), left_out=dict(sample.unusable)), {}
    for seen in columns:
        if seen.name in plan.roles.values():
            continue
        if reason := _objection(seen):
            plan.left_out[seen.name] = reason
        else:
            usable[seen.name] = seen
    if not any(seen.kind != "category" for seen in usable.values()):
        usable |= {seen.name: seen for seen in columns if seen.name == plan.roles.get("order_by")}
    ranked = _ranked(sample.response, list(usable.values()), plan)
    plan.predictors = [name for name in usable if name in ranked]
    plan.maybe_codes = [
        name
        for name in plan.predictors
        if _is_whole(usable[name]) and 2 < _distinct(usable[name]) <= _FEW_VALUES
    ]

    left = structure.unexplained(sample.response, [usable[name] for name in ranked])
    groups = _absorbable(columns, plan, left)
    plan.absorbed = [seen.name for seen in groups]
    plan.left_out = {name: why for name, why in plan.left_out.items() if name not in plan.absorbed}
    for time in (seen for seen in columns if seen.name == plan.roles.get("order_by")):
        plan.seasons = structure.season_terms(time, left, groups)

    def formula(names: list[str], logs: bool = False, absorbs: bool = False) -> str:
        def term(seen: SampledColumn) -> str:
            function = (
                "factor" if seen.name in coded else "log" if logs and _is_skewed(seen) else ""
            )
            return f"{function}({quote_name(seen.name)})" if function else quote_name(seen.name)

        own = groups if absorbs else []
        kept = [n for n in names if all(structure.varies_within(usable[n], g) for g in own)]
        terms = [term(usable[name]) for name in kept] + plan.seasons * (names is plan.predictors)
        absorbed = " | " + " + ".join(quote_name(seen.name) for seen in own) if own else ""
        return f"{term(sample.response)} ~ {' + '.join(terms) or '1'}{absorbed}"

    plan.models = {"simple": formula(ranked[:1])}
    if len(ranked) > _FEW:
        plan.models["main"] = formula(ranked[:_FEW])
    if len(ranked) > 1 or plan.seasons:
        plan.models["full"] = formula(plan.predictors)
    if groups:
        plan.models["within"] = formula(plan.predictors, absorbs=True)
    if _is_skewed(sample.response):
        absorbs = any(structure.pays_to_absorb(seen, left, by_bic=True) for seen in groups)
        plan.models["logs"] = formula(plan.predictors, logs=True, absorbs=absorbs)
    return plan
