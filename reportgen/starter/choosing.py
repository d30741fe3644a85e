"""Giving each column a part, and proposing candidates."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.formulas.tree import quote_name
from reportgen.reading.header import unnamed
from reportgen.starter import relations, structure
from reportgen.starter.sampling import FileSample, SampledColumn

_TIME_NAME = re.compile(
    r"(?i)(t|time|date|day|week|month|quarter|year|yr|period|timestamp|datetime|年份?|月份?|日期|时间)"
)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|key|code|no\.?|nr|number|zip|postcode|index|row "
    r"?names?|obs|case|name))|.*[a-z]I[Dd]|[A-Z]ID|Unnamed: \d+|.*(编号|序号)"
)
_CODE_NAME = re.compile(
    r"(?i)(.*[ "
    r"_.-])?(subject|block|batch|district|school|inst|race|group|store|branch|region|site|type"
    r"|class|category|firm|company|plant|origin|zone|team|department|dept|state|county|treatment)"
)
_MOST_LEVELS = 200
_ROWS_PER_LEVEL = 8
_FEWEST_KNOWN = 10
_MOSTLY = 0.7  # of the rows
_FEW_COLUMNS = 8
_MOST_LETTERS = limits.FORMULA_CHARACTERS - 5_000
_FEW_VALUES = 8
_ROWS_PER_COEFFICIENT = 4


@dataclass
class Plan:
    roles: dict[str, str] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)
    predictors: list[str] = field(default_factory=list)
    maybe_codes: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    seasons: list[str] = field(default_factory=list)  # as terms
    absorbed: list[str] = field(default_factory=list)
    reversals: list[tuple[str, str]] = field(default_factory=list)  # a number, and its category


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


def _objection(seen: SampledColumn, is_all: bool) -> str | None:
    """`is_all` is whether these are all of the file's rows."""
    rows, known, distinct = len(seen.values), len(seen.known), _distinct(seen)
    where = "" if is_all else f" in the first {rows:,} rows"
    if not known or (distinct == 1 and known == rows):
        return ("it has one value" if known else "it is empty") + where
    if known < min(_FEWEST_KNOWN, rows / 2):
        return f"it has fewer than {_FEWEST_KNOWN} values{where}"
    is_named_so = _ID_NAME.fullmatch(seen.name) and distinct > 2
    if seen.name == unnamed(0) or _counts_rows(seen) or (_is_whole(seen) and is_named_so):
        return "it looks like an id"
    if seen.kind == "category" and distinct > min(
        _MOST_LEVELS, max(rows / _ROWS_PER_LEVEL, min(rows / 3, 6))
    ):
        return f"it has {distinct:,} levels{where}"
    return None


def _is_coded(seen: SampledColumn) -> bool:
    """Whole numbers that repeat, under a name such as store or district."""
    repeats = 2 < _distinct(seen) <= len(seen.values) / 3
    return _is_whole(seen) and repeats and _CODE_NAME.fullmatch(seen.name) is not None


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


def _is_whole_where(seen: SampledColumn, response: SampledColumn) -> bool:
    return not (np.isnan(seen.values) & ~np.isnan(response.values)).any()


@dataclass(frozen=True)
class _Formulas:
    response: SampledColumn
    coded: Collection[str]

    def _term(self, seen: SampledColumn) -> str:
        name = quote_name(seen.name)
        return f"factor({name})" if seen.name in self.coded else name

    def _of(self, terms: Sequence[str], absorbed: Sequence[SampledColumn] = ()) -> str:
        after = " | " + " + ".join(quote_name(seen.name) for seen in absorbed) if absorbed else ""
        return f"{quote_name(self.response.name)} ~ {' + '.join(terms) or '1'}{after}"

    def straight(self, columns: Sequence[SampledColumn], more: Sequence[str] = ()) -> str:
        """A candidate that lost rows to blanks would make every other lose them too."""
        gappy = [quote_name(s.name) for s in columns if not _is_whole_where(s, self.response)]
        filled = [f"filled({', '.join(gappy)})"] * bool(gappy)
        return self._of([*map(self._term, columns), *more, *filled])

    def searched(
        self, columns: Sequence[SampledColumn], absorbed: Sequence[SampledColumn] = ()
    ) -> str:
        listed = list(map(self._term, columns))
        fitting = np.cumsum([len(term) + 2 for term in listed]) < _MOST_LETTERS
        return self._of([f"auto({', '.join(compress(listed, fitting))})"] * bool(listed), absorbed)


def _is_small(columns: Sequence[SampledColumn], response: SampledColumn) -> bool:
    """Few enough for a model with all of them to be worth reading."""
    count = sum(_distinct(seen) - 1 if seen.kind == "category" else 1 for seen in columns)
    is_varied = all(_distinct(seen) > 1 for seen in columns)
    has_rows = count <= max(len(response.known) / _ROWS_PER_COEFFICIENT, 1)
    return 0 < len(columns) <= _FEW_COLUMNS and has_rows and is_varied


def _usable(sample: FileSample, columns: list[SampledColumn], plan: Plan) -> list[SampledColumn]:
    free = [seen for seen in columns if seen.name not in plan.roles.values()]
    plan.left_out |= {s.name: why for s in free if (why := _objection(s, sample.is_all))}
    free = [seen for seen in free if seen.name not in plan.left_out]
    plan.left_out |= relations.giving_the_response(sample.response, free)
    usable = [seen for seen in free if seen.name not in plan.left_out]
    if all(seen.kind == "category" for seen in usable):
        usable += [seen for seen in columns if seen.name == plan.roles.get("order_by")]
    return usable


def plan_for(sample: FileSample) -> Plan:
    """The choice among the columns is left to auto(), so that the report can allow for it."""
    response, coded = sample.response, [seen.name for seen in sample.others if _is_coded(seen)]
    columns = [
        replace(seen, kind="category") if seen.name in coded else seen for seen in sample.others
    ]
    plan = Plan(_roles(columns), left_out=dict(sample.unusable))
    usable, formulas = _usable(sample, columns, plan), _Formulas(response, coded)
    by_name = {seen.name: seen for seen in usable}
    plan.predictors = list(by_name)
    plan.maybe_codes = [s.name for s in usable if _is_whole(s) and 2 < _distinct(s) <= _FEW_VALUES]

    left = structure.unexplained(response, usable[: len(response.known) // _ROWS_PER_COEFFICIENT])
    groups = _absorbable(columns, plan, left)
    plan.absorbed = [seen.name for seen in groups]
    plan.left_out = {name: why for name, why in plan.left_out.items() if name not in plan.absorbed}
    full = [seen for seen in usable if len(seen.known) > _MOSTLY * len(seen.values)]
    if _is_small(full, response):
        for time in (seen for seen in columns if seen.name == plan.roles.get("order_by")):
            plan.seasons = structure.season_terms(time, left, groups)
        plan.models["straight"] = formulas.straight(full, plan.seasons)
    for number, group in relations.reversals(response, usable):
        name = f"{number}_within_{group}"
        plan.models[name] = formulas.straight([by_name[number], by_name[group]])
        plan.reversals.append((number, group))
    plan.models["found"] = formulas.searched(usable)
    if groups:
        varying = [s for s in usable if all(structure.varies_within(s, g) for g in groups)]
        plan.models["within"] = formulas.searched(varying, groups)
    return plan
