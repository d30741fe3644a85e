"""The terms that a formula needs for what its residuals do over time."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen import limits
from reportgen.checks.check import CheckInput, FormulaChange
from reportgen.formulas.formula import Formula
from reportgen.formulas.functions import shape_of
from reportgen.formulas.functions.calendar import YEAR
from reportgen.formulas.tree import Node, call, column, constant_node
from reportgen.formulas.variables import series_calls
from reportgen.rows.dataset import Dataset
from reportgen.rows.periods import CODINGS

_SMOOTH_PAIRS = 3
_SHORT_SEASON = 12  # steps, up to which every wave is fitted at once
_ROWS_PER_PAIR = 6
_QUARTERS_A_YEAR, _MONTHS_A_YEAR = 4.5, 13  # at most
_MOST_LAGGED = 8
_OWN_LEVELS = 0.1  # of the residual variance


def _with(formula: Formula, *nodes: Node) -> Formula:
    return formula.plus(*((node,) for node in nodes))


def in_own_units(steps: float, data: Dataset) -> float | None:
    """A season's length in the time column's units, if waves in that column can follow it."""
    step, order = data.source.step, data.order
    if not (step and order and data.clock.step) or order.places is not None:
        return None
    length = steps * data.clock.step * step.length
    if step.coding:
        scale, room = CODINGS[step.coding]
        return room / scale if abs(length - (step.per_year or YEAR)) < 1.5 else None
    days = {"month": YEAR / 12, "workday": 7 / max(len(step.workdays), 1)}
    return float(f"{length * days.get(step.unit, 1):.6g}")


def _waves(time: Node, period: float, steps: float, rows: int) -> Iterator[tuple[str, Node]]:
    # The fastest wave has one column, which fourier() knows only if a step is one unit.
    most = int(steps / 2 if period == steps else (steps - 1) / 2)
    most = max(min(most, limits.FOURIER_PAIRS, rows // _ROWS_PER_PAIR), 1)
    counts = [most] if steps <= _SHORT_SEASON else dict.fromkeys([min(_SMOOTH_PAIRS, most), most])
    for kind, pairs in zip(("fourier", "fine_fourier"), counts, strict=False):
        yield kind, call("fourier", time, constant_node(period), constant_node(pairs))


def _season_terms(kind: str, steps: float, time: Node, data: Dataset) -> list[tuple[str, Node]]:
    """The usual one first."""
    if kind == "seasonal":
        period = in_own_units(steps, data)
        return list(_waves(time, period, steps, data.rows)) if period else []
    if kind != "yearly":
        name = "hour" if kind == "daily" else "weekday"
        return [(name, call(name, time))]
    name = "quarter" if steps < _QUARTERS_A_YEAR else "month"
    waves = _waves(time, YEAR, steps, data.rows) if steps > _MONTHS_A_YEAR else ()
    return [(name, call(name, time)), *waves]


def season_changes(given: CheckInput, seasons: Sequence[tuple[str, float]]) -> list[FormulaChange]:
    """`seasons` has each one's kind and its length in steps. The last change mends them all."""
    assert given.data.order is not None
    formula, time = given.model.formula, column(given.data.order.column)
    each = [_season_terms(kind, steps, time, given.data) for kind, steps in seasons]
    each = [[term for term in own if term[1] not in formula.factors] for own in each]
    changes = [
        FormulaChange(kind, (time.code,), _with(formula, node), ("fourier", "month"))
        if kind == "fine_fourier"
        else FormulaChange(kind, (time.code,), _with(formula, node))
        for own in each
        for kind, node in own
    ]
    usual = [own[0][1] for own in each if own]
    if len(usual) > 1:
        changes.append(FormulaChange("several", tuple(map(str, usual)), _with(formula, *usual)))
    return changes


def lag_changes(
    given: CheckInput, lag: int, seasons: Sequence[tuple[str, float]]
) -> Iterator[FormulaChange]:
    """The response's own past, beside any seasons. Errors with a memory also need the
    predictors' past."""
    formula, data = given.model.formula, given.data
    if not (data.order and data.source.step) or shape_of(formula.response.bare) is None:
        return
    periods = round(lag * (data.clock.step or 1))

    def lagged(node: Node) -> Node:
        return call("lag", node, *[constant_node(periods)] * (periods > 1))

    def can_lag(node: Node) -> bool:
        is_number = not given.model.design.factors[node].levels and shape_of(node.bare)
        is_learned = any(part.code in given.model.design.learned for part in node.walk())
        return bool(is_number) and not (is_learned or series_calls([node]))

    own, time = lagged(formula.response), column(data.order.column)
    if own in formula.factors or not can_lag(formula.response):
        return
    each = (_season_terms(kind, steps, time, data) for kind, steps in seasons)
    added = [*(terms[0][1] for terms in each if terms), own]
    added = [node for node in added if node not in formula.factors]
    subjects = tuple(map(str, added))
    yield FormulaChange("lag", subjects, _with(formula, *added))
    others = [t[0] for t in formula.terms if len(t) == 1 and can_lag(t[0]) and t[0] != time]
    if 0 < len(others) <= _MOST_LAGGED:
        yield FormulaChange(
            "lags", subjects, _with(formula, *added, *map(lagged, others)), ("lag",)
        )


def absorbing_panel(given: CheckInput) -> Iterator[FormulaChange]:
    """If each series has a level of its own."""
    formula, panel, sample = given.model.formula, given.data.panel, given.sample
    if panel is None or panel in formula.columns or given.model.family.why_not_absorbed():
        return
    _, series, counts = np.unique(
        given.data.sample[panel][sample.rows], return_inverse=True, return_counts=True
    )
    between = (np.bincount(series, sample.residuals) ** 2 / counts).sum() / sample.squares
    if between - len(counts) / len(sample) > _OWN_LEVELS:
        absorbed = (*formula.absorbed, (column(panel),))
        changed = formula.changed(absorbed=absorbed, intercept=True)
        yield FormulaChange("absorb", (column(panel).code,), changed)
