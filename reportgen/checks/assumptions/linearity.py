"""Are the effects linear and additive, so that the errors have mean zero everywhere?"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from pydantic import Field

from reportgen.checks import plotting
from reportgen.checks.binned_residuals import binned_plot
from reportgen.checks.check import CheckInput, FormulaChange, ResidualCheck, ResidualLimits
from reportgen.checks.curves import shape_tests, straightened, whole_model_shapes
from reportgen.checks.named_tests.reset import ResetSums
from reportgen.checks.other_families import in_place_of_least_squares
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.shape_search import (
    EVERY_SHAPE,
    NAMED_SHAPES,
    FoundShape,
    Search,
    forward,
    is_bent_along_fit,
    most_telling,
)
from reportgen.checks.verdict import Detection, suggestive
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Plot, PlotPanel

_FITTED = Departure(kind="fitted")
_NAMED_ENOUGH = 0.7  # of a bend along the fit, that named shapes must explain to replace it


class LinearityLimits(ResidualLimits):
    max_share: float = Field(0.05, ge=0, le=1)
    """The share of residual variance that a curve or interaction may explain."""
    max_link_error: float = Field(0.15, gt=0)
    """In a family with a link, also its root mean square in log-odds or in the log of the mean."""


class Linearity(ResidualCheck[LinearityLimits]):
    name, limits, test_names = "linearity", LinearityLimits, ("reset",)
    position, turn, gravity = 20, 10, 50
    concern = "form"
    fades_in_worse_fit = True
    needs_normal = False

    def limits_for(self, given: CheckInput, limits: LinearityLimits) -> LinearityLimits:
        """A yes or a no is mostly noise, so a curve that matters is a small share of it."""
        fit = given.model.solution
        if not given.model.formula.has_link or not fit.residual_squares:
            return limits
        share = limits.max_link_error**2 * fit.factor.weight / fit.residual_squares
        return limits.model_copy(update={"max_share": min(limits.max_share, float(f"{share:.2g}"))})

    def sums(self, residuals: Residuals) -> ResetSums:
        return ResetSums.of(residuals)

    def named_tests(self, given: CheckInput) -> dict[str, Test]:
        if all(feature.is_category for feature in given.sample.predictors):
            return {"reset": Test(reason="categories_only")}
        return {"reset": given.sums[self.name].test(given.model.solution)}

    def detect(self, sample: ResidualSample, limits: LinearityLimits) -> Detection | None:
        searches: Sequence[Search] = NAMED_SHAPES if sample.leaves_link else EVERY_SHAPE
        steps, cleaned = forward(sample, limits.alpha, limits.max_share, searches)
        if cleaned is not sample and sample.leaves_link and is_bent_along_fit(sample, limits.alpha):
            sample = straightened(sample, shape_tests(whole_model_shapes(sample)[0], sample)[-1])
            steps, cleaned = forward(sample, limits.alpha, limits.max_share, searches)
        if not steps:
            return None
        counted = [step for step in steps if step.evidence < limits.alpha] or steps[:1]
        share, found = _share(counted), _departures(counted)

        def named() -> list[Departure]:
            """A bend along the fit tells nobody what to change, so named shapes take its place."""
            tried, _ = forward(sample, limits.alpha, limits.max_share, NAMED_SHAPES)
            others = [step for step in tried if step.evidence < suggestive(limits.alpha)]
            return _departures(others) + [_FITTED] * (_share(others) <= _NAMED_ENOUGH * share)

        return Detection(
            evidence=min(step.evidence for step in counted),
            size=share,
            limit=limits.max_share,
            is_large=share >= limits.max_share,
            departures=found,
            explain=named if _FITTED in found else None,
            take_out=None if cleaned is sample else lambda: cleaned,
        )

    def why_untestable(self, sample: ResidualSample) -> str:
        if not sample.predictors:
            return "no_predictors"
        bends = any(feature.bends for feature in sample.predictors)
        return "too_few_values" if bends else "categories_only"

    def survives_weighting(self, evened: ResidualSample, limits: LinearityLimits) -> bool:
        """A curve that vanishes once the noisy rows count for less was only their noise."""
        found = most_telling(evened, limits.alpha)
        return found is None or found.evidence < suggestive(limits.alpha)

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: LinearityLimits
    ) -> Iterator[FormulaChange]:
        """Other terms and scales are for the mended model to find."""
        return in_place_of_least_squares(given)

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        if not (charts.diagnostics and (axes := charts.diagnostics.against)):
            return []
        if given.model.solution.system.problem.has_known_dispersion:
            return [] if given.model.leaves_nothing else [binned_plot(given, axes)]
        residual = plotting.residual_axis(bool(given.data.weights))

        def against(key: str, x: Dimension, values: str, trend: str) -> PlotPanel:
            marks = [
                plotting.points(charts, values, plotting.RESIDUALS),
                *plotting.trend(charts, trend),
            ]
            return plotting.panel(key, x, residual, marks, [0])

        overall = against("residuals", plotting.FITTED_AXIS, "fitted", "diagnostics.residual_trend")
        paths = [f"diagnostics.against.{place}" for place in range(len(axes))]
        panels = [against("against", Dimension(variable=p), p, f"{p}.trend") for p in paths]
        if len(panels) == 1:
            return [
                Plot(captions=["figures.residuals.caption"], panels=[overall]),
                Plot(captions=["figures.against.caption_one"], panels=panels),
            ]
        shown = {name for axis in axes for name in axis.columns}
        is_every = len(shown) == len(given.model.formula.predictors)
        captions = [f"figures.against.{'caption' if is_every else 'caption_some'}"]
        captions += ["figures.against.product"] * (axes[0].kind == "product")
        return [Plot(captions=captions, panels=[overall, *panels])]


def _share(steps: list[FoundShape]) -> float:
    return 1 - float(np.prod([1 - max(step.test.share, 0) for step in steps]))


def _departures(steps: list[FoundShape]) -> list[Departure]:
    found = (step.test.shape.departure for step in steps)
    return list({(departure.kind, *departure.subjects): departure for departure in found}.values())


CHECK = Linearity()
