"""The family that may suit a response better, as a remedy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.check import CheckInput, ErrorsChange, FormulaChange
from reportgen.families import BY_NAME, FOR_CHANCES, FOR_COUNTS
from reportgen.formulas.tree import Node, call
from reportgen.inference.estimators.heteroscedastic import HC3
from reportgen.inference.family import Family

_USUAL_COUNT = 50  # a median: larger whole numbers are as good as amounts
_OVERDISPERSED = 1.25
_NEAR_A_BOUND = 0.1  # of the range from 0 to 1
_NEAR_ROWS = 0.02


def _as(family: Family, given: CheckInput, response: Node) -> Iterator[FormulaChange]:
    """Unless it can't be trusted beside the categories that the model absorbs."""
    formula = given.model.formula
    if not (formula.absorbed and family.why_not_absorbed()):
        changed = replace(formula, family=family.traits, response=response)
        yield FormulaChange(family.name, (response.code,), changed, may_fit_worse=True)


def for_counts(given: CheckInput, are_wider: bool) -> Iterator[FormulaChange | ErrorsChange]:
    """For counts that don't vary as their family says."""
    if are_wider and (wider := given.model.family.wider):
        yield from _as(BY_NAME[wider], given, given.model.formula.response)
    yield ErrorsChange(HC3)


def in_place_of_least_squares(given: CheckInput) -> Iterator[FormulaChange]:
    """For a response that has two values, is a count, or is a share that comes near its bounds."""
    model, design = given.model, given.model.design
    if model.formula.has_link or model.formula.offsets:
        return
    values, core = design.scale.original(given.data.sample, design.learned), design.scale.core
    if design.scale.steps and core.kind != "name":
        return
    response = core if design.scale.steps else model.formula.response
    if len(np.unique(values)) == 2:
        yield from _as(FOR_CHANCES, given, response)
    elif values.min() < 0:
        return
    elif values.max() <= 1 and _is_near_bounds(values):
        yield from _as(FOR_CHANCES, given, response)
    elif not (values % 1).any() and np.median(values) <= _USUAL_COUNT:
        is_wide = (model.summary.loo_rmse or 0) ** 2 > _OVERDISPERSED * float(values.mean())
        yield from _as(FOR_COUNTS, given, response)
        if is_wide and FOR_COUNTS.wider:
            yield from _as(BY_NAME[FOR_COUNTS.wider], given, response)
    elif values.max() <= 100 and (values > 100 * (1 - _NEAR_A_BOUND)).mean() > _NEAR_ROWS:
        share = call("I", Node("operator", "/", (response, Node("number", "100"))))
        yield from _as(FOR_CHANCES, given, share)


def _is_near_bounds(shares: Array) -> bool:
    return bool((np.minimum(shares, 1 - shares) < _NEAR_A_BOUND).mean() > _NEAR_ROWS)
