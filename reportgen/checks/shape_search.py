"""Adding the curves and interactions that the residuals call for, one at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportgen.checks.curves import (
    Shape,
    ShapeTest,
    curves,
    pairs,
    shape_tests,
    straightened,
    whole_model_shapes,
)
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.verdict import suggestive

Search = Callable[[ResidualSample], tuple[list[Shape], int]]

EVERY_SHAPE = (curves, pairs, whole_model_shapes)
NAMED_SHAPES = (curves, pairs)
_DOMINANT = 0.5  # of the residual variance
_MOST_STEPS = 6
_WORTH_TAKING_OUT = 0.2  # of the limit
_ALL_OF_IT = 1 - 1e-12


class FoundShape(NamedTuple):
    test: ShapeTest
    evidence: float  # its p-value, multiplied by the number of shapes considered


def most_telling(
    sample: ResidualSample, alpha: float, searches: Sequence[Search] = EVERY_SHAPE
) -> FoundShape | None:
    proposed = [search(sample) for search in searches]
    shapes = [shape for found, _ in proposed for shape in found]
    tried = sorted(shape_tests(shapes, sample), key=lambda test: -test.gain)
    # Shapes that the model already has were never tests.
    count = sum(count for _, count in proposed) - len(shapes) + len(tried)
    if not tried:
        return None
    # The robust test is the costly part, and is made only where it could decide.
    strong = (t for t in tried if t.classical_p * count < alpha and t.p_value * count < alpha)
    if (surest := next(strong, None)) is None:
        surest, *rest = sorted(tried, key=lambda test: test.classical_p)
        for test in rest:
            if test.classical_p < surest.p_value and test.p_value < surest.p_value:
                surest = test
    evidence = min(surest.p_value * count, 1.0)
    # Once a departure is clear, the best fit names it. A steep curve can fit best and still have
    # a weak robust test, because it rests on a few rows of high leverage.
    dominates = evidence < suggestive(alpha) and tried[0].share > _DOMINANT
    return FoundShape(tried[0] if dominates else surest, evidence)


def forward(
    sample: ResidualSample, alpha: float, max_share: float, searches: Sequence[Search]
) -> tuple[list[FoundShape], ResidualSample]:
    """Shapes are added while there is evidence for one; the first is always listed."""
    steps: list[FoundShape] = []
    while len(steps) < _MOST_STEPS and (found := most_telling(sample, alpha, searches)):
        material = found.test.share >= _WORTH_TAKING_OUT * max_share
        if not (material and found.evidence < suggestive(alpha)):
            return steps or [found], sample
        steps.append(found)
        sample = straightened(sample, found.test)
        if found.test.share > _ALL_OF_IT:
            break
    return steps, sample


def absent_interactions(
    sample: ResidualSample, alpha: float, max_share: float
) -> tuple[list[FoundShape], int]:
    """Pairs that the model lacks, best first, and how many there are. Curves go first: a bend in
    one of two correlated predictors mimics their interaction."""
    _, straight = forward(sample, alpha, max_share, (curves,))
    shapes, count = pairs(straight)
    tried = sorted(shape_tests(shapes, straight), key=lambda test: (test.p_value, -test.gain))
    count -= len(shapes) - len(tried)
    return [
        FoundShape(test, min(test.p_value * count, 1.0)) for test in tried
    ], count if tried else 0


def is_bent_along_fit(sample: ResidualSample, alpha: float) -> bool:
    """Whether a bend along the fitted values tells more than any predictor's own."""
    found = most_telling(sample, alpha)
    return found is not None and found.test.shape.kind == "fitted"
