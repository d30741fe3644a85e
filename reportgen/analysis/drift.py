"""What has changed since the last run, and whether that is more than sampling noise."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from reportgen import families
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.snapshot import (
    error_of,
    level_shares,
    measured_coefficients,
    measured_log_sigma,
)
from reportgen.errors import ReportgenError
from reportgen.formulas.parsing import parse_formula
from reportgen.formulas.tree import FormulaError
from reportgen.inference.distributions import t_two_sided
from reportgen.inference.fitted_model import FittedModel
from reportgen.results.changes import (
    Changes,
    Located,
    Measured,
    Movement,
    Past,
    PreviousModel,
    Snapshot,
)
from reportgen.rows.dataset import Dataset

# The three error rates add up to less than the 5% that a fresh sample may be called drift.
_COEFFICIENT_RATE, _PREDICTOR_RATE, _ERROR_RATE = 0.02, 0.01, 0.005
_LEAST_SHIFT = 0.2  # standard deviations
_LEAST_ERROR_CHANGE = math.log(1.15)


def _lost_references(previous: Snapshot, data: Dataset) -> list[str]:
    return [
        name
        for name, level in previous.references.items()
        if (levels := level_shares(data, name)) and level not in levels
    ]


def _refitted(
    previous: Snapshot, fitter: Fitter, lost: Collection[str]
) -> tuple[FittedModel, Fitter] | None:
    """The previous model on the present rows, with its own transforms and, unless they are `lost`,
    its reference levels, so that each coefficient means what it meant then."""
    binding = fitter.binding
    if (family := families.BY_NAME.get(previous.family)) is None:
        return None
    settings = {
        name: binding.setting(name).model_copy(
            update={"reference": None if name in lost else level}
        )
        for name, level in previous.references.items()
    }
    try:
        formula = replace(parse_formula(previous.formula), family=family.traits)
        if not set(formula.columns) <= set(binding.needed):
            return None
        if not formula.numbered_categories <= set(fitter.data.profile.counts):
            return None
        as_then = replace(
            binding,
            settings=binding.settings | settings,
            config_file=replace(binding.config_file, problems=[]),
        )
        return Fitter(as_then, fitter.data).fit(previous.selected, formula, previous.learned)
    except (ReportgenError, FormulaError):
        return None


def _tied_to_references(refitted: FittedModel, columns: Collection[str]) -> set[str]:
    """The coefficients whose meaning may depend on these columns' reference levels: those of any
    term that holds one, and of the terms within it, down to the intercept."""
    design, factors = refitted.design, refitted.design.factors
    holding = [
        set(term)
        for term in design.formula.terms
        if any(factors[node].levels and set(node.columns) & set(columns) for node in term)
    ]
    # A category with a column for every level stands in for the term without it, as in `0 + g`.
    in_full = {
        (term, node)
        for term, product in zip(design.terms, design.products, strict=True)
        for node, index in product
        if factors[node].levels and index == 0
    }
    return {
        name
        for name, term, product in zip(design.names, design.terms, design.products, strict=True)
        if any({n for n, _ in product if (term, n) not in in_full} <= outer for outer in holding)
    }


def _p_value(before: Measured, after: Measured, df: int, tests: int) -> float:
    if before.value is None or after.value is None or before.noise is None or after.noise is None:
        return math.nan
    if math.isclose(before.value, after.value, rel_tol=1e-9):
        return 1.0
    statistic = np.float64(after.value - before.value) / math.hypot(before.noise, after.noise)
    return min(float(t_two_sided(statistic, df)) * tests, 1.0)


def _coefficient_moves(previous: Snapshot, present: dict[str, Measured], df: int) -> list[Movement]:
    shared, moves = [name for name in present if name in previous.coefficients], []
    for name in shared:
        before, after = previous.coefficients[name], present[name]
        p_value, then, now = (
            _p_value(before, after, df, len(shared)),
            before.value or 0,
            after.value or 0,
        )
        moves.append(
            Movement(
                name=name,
                before=then,
                after=now,
                size=now - then,
                p_value=p_value,
                beyond_noise=p_value < _COEFFICIENT_RATE,
                sign_changed=then * now < 0
                and any(abs(m.value or 0) > 2 * (m.noise or 0) for m in (before, after)),
            )
        )
    return moves


def _levels_only_in(one: Snapshot, other: Snapshot) -> dict[str, list[str]]:
    return {
        column: only
        for column, levels in one.shares.items()
        if (only := [level for level in levels if level not in other.shares.get(column, levels)])
    }


def _located(run: Snapshot, column: str, level: str | None) -> Located | None:
    """A level that a run didn't have has a share of 0, where its levels are all known."""
    if listed := next((e for e in run.predictors if (e.column, e.level) == (column, level)), None):
        return listed
    if level is None or column not in run.shares:
        return None
    share = run.shares[column].get(level, 0.0)
    sd = math.sqrt(share * (1 - share))
    return Located(column=column, level=level, value=share, sd=sd, noise=sd / run.rows_used**0.5)


def _with_pooled_noise(*sides: tuple[Located, int]) -> list[Located]:
    """A share near 0 understates its own noise: a small sample can miss a level by chance."""
    share = sum((e.value or 0) * rows for e, rows in sides) / sum(rows for _, rows in sides)
    inflation = max(((e.noise or 0) ** 2 * rows / e.sd**2 for e, rows in sides if e.sd), default=1)
    variance = max(share * (1 - share), 0) * inflation
    return [
        entry.model_copy(update={"noise": max(entry.noise or 0, math.sqrt(variance / rows))})
        for entry, rows in sides
    ]


def _predictor_moves(previous: Snapshot, present: Snapshot, df: int) -> list[Movement]:
    keys = dict.fromkeys((e.column, e.level) for e in [*present.predictors, *previous.predictors])
    pairs = [
        (then, now)
        for key in keys
        if (then := _located(previous, *key)) and (now := _located(present, *key))
    ]
    # The commonest levels are picked from all, so all count as compared.
    unlisted = {(name, level) for name in present.shares for level in present.shares[name]} - {
        *keys
    }
    moves = []
    for then, now in pairs:
        if now.level is not None:
            then, now = _with_pooled_noise((then, previous.rows_used), (now, present.rows_used))
        p_value = _p_value(then, now, df, len(pairs) + len(unlisted))
        size = np.float64((now.value or 0) - (then.value or 0)) / (
            math.hypot(then.sd or 0, now.sd or 0) / 2**0.5
        )
        moves.append(
            Movement(
                name=now.column,
                level=now.level,
                before=then.value,
                after=now.value,
                size=size,
                p_value=p_value,
                beyond_noise=bool(p_value < _PREDICTOR_RATE and abs(size) >= _LEAST_SHIFT),
            )
        )
    return moves


def _error_move(before: Measured, after: Measured, df: int) -> Movement | None:
    if before.value is None or after.value is None:
        return None
    p_value, change = _p_value(before, after, df, 1), after.value - before.value
    return Movement(
        name="sigma",
        before=math.exp(before.value),
        after=math.exp(after.value),
        size=math.expm1(change),
        p_value=p_value,
        beyond_noise=p_value < _ERROR_RATE and abs(change) >= _LEAST_ERROR_CHANGE,
    )


def _previous_model(previous: Snapshot, refitted: FittedModel, data: Dataset) -> PreviousModel:
    """A level that is new gets its present coefficient."""
    coefficients = {name: old.value or 0 for name, old in previous.coefficients.items()}
    then = previous.log_sigma.value
    residual_df = previous.rows_used - len(previous.coefficients)
    return PreviousModel(
        error_then=0.0
        if then is None
        else math.exp(then) * math.sqrt(residual_df / previous.rows_used),
        error_now=error_of(refitted, data, coefficients),
        error_refitted=error_of(refitted, data),
    )


def changes(past: Past, present: Snapshot, fitter: Fitter) -> Changes:
    previous, lost = past.previous, _lost_references(past.previous, fitter.data)
    refitted, fitter = _refitted(previous, fitter, lost) or (None, fitter)
    df = max(min(previous.df, present.df), 1)
    moves: dict[str, list[Movement]] = {"coefficients": [], "error": []}
    if refitted is not None:
        sample = fitter.sampler.sample(refitted)
        measured, tied = (
            measured_coefficients(refitted, sample, fitter.data),
            _tied_to_references(refitted, lost),
        )
        moves["coefficients"] = _coefficient_moves(
            previous, {name: found for name, found in measured.items() if name not in tied}, df
        )
        moves["error"] = list(
            filter(
                None,
                [
                    _error_move(
                        previous.log_sigma, measured_log_sigma(refitted, sample, fitter.data), df
                    )
                ],
            )
        )
    moves["predictors"] = _predictor_moves(previous, present, df)
    # The same file under another filter or parameter is other data.
    same_data = (previous.sha256, previous.rows_used) == (present.sha256, present.rows_used)
    same_data &= all(
        move.p_value == 1 and math.isclose(move.before or 0, move.after or 0, rel_tol=1e-9)
        for move in moves["predictors"]
    )
    reasons = [
        kind
        for kind, found in moves.items()
        if any(move.beyond_noise for move in found) and not same_data
    ]
    return Changes(
        drift=bool(reasons),
        drift_reasons=reasons,
        same_data=same_data,
        rows_before=previous.rows_used,
        selected_before=previous.selected,
        verdicts={
            name: (previous.verdicts[name], status)
            for name, status in present.verdicts.items()
            if previous.verdicts.get(name, status) != status
        },
        coefficients=moves["coefficients"],
        predictors=moves["predictors"],
        error=next(iter(moves["error"]), None),
        previous_model=None
        if refitted is None or lost
        else _previous_model(previous, refitted, fitter.data),
        lost_references=lost,
        new_levels=_levels_only_in(present, previous),
        vanished_levels=_levels_only_in(previous, present),
        past=past,
    )
