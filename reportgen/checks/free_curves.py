"""A spline or a threshold, for a curve that powers follow badly."""

import math
from collections.abc import Iterator

import numpy as np

from reportgen.checks.check import CheckInput, FormulaChange
from reportgen.checks.curves import Shape, shape_tests
from reportgen.checks.features import Feature
from reportgen.checks.residual_sample import ResidualSample
from reportgen.formulas.tree import Node, call, constant_node
from reportgen.formulas.variables import variables

_SPLINE_DF = {"spline": 4, "zigzag": 10}
_FEWEST_DF = 25
_KNOTS_TRIED = 19


def _threshold(feature: Feature, sample: ResidualSample) -> tuple[float, float]:
    """The best round one, after its gain in BIC."""
    values, best = feature.values, (-math.inf, math.nan)
    low, high = np.quantile(values, [0.05, 0.95])
    digits = 1 - math.floor(math.log10(high - low)) if high > low else 0
    for _ in range(2):
        knots = np.unique(np.linspace(low, high, _KNOTS_TRIED).round(digits))
        hinges = np.maximum(values - knots[:, None], 0)
        shapes = [
            Shape(repr(k), (), own[:, None]) for k, own in zip(knots.tolist(), hinges, strict=True)
        ]
        best = max([best, *((t.gain, float(t.shape.kind)) for t in shape_tests(shapes, sample))])
        reach = (high - low) / (_KNOTS_TRIED - 1)
        low, high = max(best[1] - reach, low), min(best[1] + reach, high)
    # The threshold is a parameter too.
    return best[0] - math.log(len(sample)), best[1]


def freer_curves(
    given: CheckInput, node: Node, simpler: tuple[str, ...]
) -> Iterator[FormulaChange]:
    """Only those that fit the sampled residuals better than a square or a cubic does."""
    formula, sample = given.model.formula, given.sample
    if sample.df < _FEWEST_DF:
        return
    feature = next(found for found in sample.predictors if found.node == node)
    kinds = ("square", "cubic", *_SPLINE_DF)
    shapes = [Shape(kind, (feature,), getattr(feature, kind)) for kind in kinds]
    gains = {test.shape.kind: test.gain for test in shape_tests(shapes, sample)}
    best = max(gains, key=gains.__getitem__, default="")
    if best in _SPLINE_DF:
        df = Node("option", "df", (constant_node(_SPLINE_DF[best]),))
        others = [t for t in formula.terms if len(t) > 1 or variables(t[0]) != variables(node)]
        curved = formula.changed(terms=(*others, (call("ns", node, df),)))
        yield FormulaChange("spline", (node.code,), curved, simpler)
    gain, at = _threshold(feature, sample)
    if gain > max(gains.get("square", 0), gains.get("cubic", 0)):
        bent = formula.plus((call("above", node, constant_node(at)),))
        yield FormulaChange("threshold", (node.code,), bent)
