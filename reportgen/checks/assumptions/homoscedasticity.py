"""Do the errors have one variance?"""

from collections.abc import Iterator, Mapping

import numpy as np
from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.check import (
    CheckInput,
    ErrorsChange,
    FormulaChange,
    ResidualCheck,
    ResidualLimits,
)
from reportgen.checks.features import Feature
from reportgen.checks.named_tests.breusch_pagan import KoenkerSums
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.rewriting import other_responses
from reportgen.checks.spread_search import FIFTHS_FROM_ROWS, evened, log_spreads, strongest_pattern
from reportgen.checks.verdict import Detection, suggestive
from reportgen.inference.estimators.heteroscedastic import HC3
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Plot

_WORTH_TAKING_OUT = 1.25  # the widest spread over the narrowest
# Shares of the range of log spreads that name a pattern.
_A_TREND, _WIDE_ENDS, _WIDE_MIDDLE = 1 / 2, 1 / 3, 1 / 2


class HomoscedasticityLimits(ResidualLimits):
    max_ratio: float = Field(1.5, ge=1)
    """The ratio allowed between the widest and the narrowest spread."""


class Homoscedasticity(ResidualCheck[HomoscedasticityLimits]):
    name, limits, test_names = "homoscedasticity", HomoscedasticityLimits, ("breusch_pagan",)
    position, turn, gravity = 40, 20, 30

    def sums(self, residuals: Residuals) -> KoenkerSums:
        return KoenkerSums.of(residuals)

    def named_tests(self, given: CheckInput) -> dict[str, Test]:
        return {"breusch_pagan": given.sums[self.name].test(given.model.solution)}

    def detect(self, sample: ResidualSample, limits: HomoscedasticityLimits) -> Detection | None:
        found = strongest_pattern(sample)
        if found is None:
            return None
        (_, _, driver), evidence = found
        logs = log_spreads(driver, sample)
        ratio, kind = float(np.exp(np.ptp(logs))), _shape(driver, logs)
        # With few rows a spread fitted on weak evidence would only absorb an outlier.
        needed = limits.alpha if len(sample) < FIFTHS_FROM_ROWS else suggestive(limits.alpha)
        worth = evidence < needed and ratio >= _WORTH_TAKING_OUT
        role = "" if driver.node else f"_{driver.name}"
        return Detection(
            evidence=evidence,
            size=ratio,
            limit=limits.max_ratio,
            is_large=ratio >= limits.max_ratio,
            departures=[Departure(kind=kind + role, subjects=[driver.name] if driver.node else [])],
            take_out=(lambda: evened(sample, driver, limits.alpha)) if worth else None,
            reweights=True,
        )

    def why_untestable(self, sample: ResidualSample) -> str:
        return "too_few_values" if sample.predictors else "no_predictors"

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: HomoscedasticityLimits
    ) -> Iterator[FormulaChange | ErrorsChange]:
        yield from other_responses(given, findings)
        yield ErrorsChange(HC3)

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        if not (charts.diagnostics and charts.diagnostics.against):
            return []
        # Against whatever the verdict names, so that the reader can see what it saw.
        x = plotting.FITTED_AXIS
        for departure in finding.departures if finding.status != "pass" else []:
            if departure.kind.endswith("_time"):
                x = plotting.time_axis(charts)
            for place, axis in enumerate(charts.diagnostics.against):
                if axis.code in departure.subjects:
                    x = Dimension(variable=f"diagnostics.against.{place}")
        spread = [plotting.points(charts, x.variable or "fitted", plotting.STANDARDISED)]
        roots = [None if v is None else abs(v) ** 0.5 for v in charts.diagnostics.standardised]
        located = [
            plotting.points(charts, "fitted", roots),
            *plotting.trend(charts, "diagnostics.spread_trend"),
        ]
        root_axis = Dimension(title="figures.scale_location.y")
        return [
            plotting.plot("spread", x, plotting.STANDARDISED_AXIS, spread, [-2, 0, 2]),
            plotting.plot("scale_location", plotting.FITTED_AXIS, root_axis, located, [0]),
        ]


def _shape(driver: Feature, logs: Array) -> str:
    if driver.is_category:
        return "differs"
    first, last, reach = logs[0], logs[-1], np.ptp(logs)
    if abs(last - first) >= _A_TREND * reach:
        return "grows" if last > first else "shrinks"
    if min(first, last) - logs.min() >= _WIDE_ENDS * reach:
        return "wide_ends"
    return "wide_middle" if logs.max() - max(first, last) >= _WIDE_MIDDLE * reach else "differs"


CHECK = Homoscedasticity()
