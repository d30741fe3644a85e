"""Do the predicted chances come true?"""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from pydantic import Field

from reportgen.checks import plotting
from reportgen.checks.assumptions import linearity
from reportgen.checks.check import Check, CheckInput, ErrorsChange, FormulaChange, ResidualLimits
from reportgen.checks.curves import Shape, shape_tests
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.sampled_fit import SampledFit, finding_of
from reportgen.checks.shape_search import NAMED_SHAPES, forward, is_bent_along_fit
from reportgen.checks.verdict import Detection
from reportgen.inference.distributions import chi2_upper
from reportgen.inference.ranking import Ranking
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Mark, Plot
from reportgen.results.predictions import Tenth

_FEWEST_DF = 10


class CalibrationLimits(ResidualLimits):
    max_misplaced: float = Field(0.05, ge=0, le=1)
    """The gaps allowed between recorded and predicted events over the tenths, as their share."""


class Calibration(Check[CalibrationLimits]):
    name, limits = "calibration", CalibrationLimits
    position, gravity = 60, 35
    concern = "predictions"
    rows_can_cause, judges_link = False, True

    def judge(self, given: CheckInput, limits: CalibrationLimits) -> Finding:
        fit, tenths = given.model.summary, given.model.summary.tenths
        if not fit.df_model:
            return Finding(status="not_assessed", reason="no_predictors")
        if given.model.leaves_nothing or given.sample.df < _FEWEST_DF:
            reason = "separated" if given.model.leaves_nothing else "too_few_rows"
            return Finding(status="not_assessed", reason=reason)
        if _evidence(given.sample) is None:
            return Finding(status="not_assessed", reason="saturated")

        def straightened(own: SampledFit) -> SampledFit | None:
            is_link = is_bent_along_fit(own.sample, limits.alpha)
            return None if is_link else own.straightened(limits.alpha, NAMED_SHAPES)

        detect = partial(_detect, given=given, limits=limits)
        tests = {"hosmer_lemeshow": _hosmer_lemeshow(tenths)}
        return finding_of(given, detect, limits.alpha, tests, straightened)

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: CalibrationLimits
    ) -> Iterator[FormulaChange | ErrorsChange]:
        """The curves and interactions that come nearest to the bend."""
        steps, _ = forward(given.sample, limits.alpha, 0, NAMED_SHAPES)
        departures = [step.test.shape.departure for step in steps]
        as_found = {"linearity": Finding(status="fail", reason="violated", departures=departures)}
        yield from linearity.CHECK.remedies(given, as_found, linearity.LinearityLimits())

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        if finding.reason == "no_predictors":
            return []
        tenths = given.model.summary.tenths[::-1]
        predicted = np.array([tenth.predicted for tenth in tenths], float)
        margin = 1.96 * np.sqrt(predicted * (1 - predicted) / tenths[0].weight)
        x, low, high = (
            (100 * np.clip(predicted + side * margin, 0, 1)).tolist() for side in (0, -1, 1)
        )
        marks = [
            Mark(kind="band", x=x, y=low, upper=high),
            Mark(kind="guide", x=x, y=x),
            Mark(kind="points", x=x, y=[100 * (tenth.recorded or 0) for tenth in tenths]),
        ]
        axes = (Dimension(title=f"figures.calibration.{axis}") for axis in "xy")
        return [plotting.plot("calibration", next(axes), next(axes), marks, rows="all")]


def _evidence(sample: ResidualSample) -> float | None:
    """Of a bend along the fitted log-odds. None if the model can follow any such bend."""
    constant = np.ones((len(sample.fitted.values), 1))
    bases = [sample.fitted.square, sample.fitted.spline] if sample.fitted.bends else [constant]
    shapes = [Shape("fitted", (), np.hstack([constant, basis])) for basis in bases]
    tests = shape_tests(shapes, sample)
    return min(len(tests) * min(test.p_value for test in tests), 1.0) if tests else None


def _detect(fit: SampledFit, given: CheckInput, limits: CalibrationLimits) -> Detection:
    tenths = given.model.summary.tenths
    if fit.sample is not given.sample:
        tenths = Ranking.of(fit.linear, fit.outcome, fit.weights, is_exact=True).tenths()
    predicted, recorded = np.array([(t.predicted, t.recorded) for t in tenths], float).T
    gaps, rate = recorded - predicted, recorded.mean()
    misplaced, widest = np.abs(gaps).mean() / min(rate, 1 - rate), int(np.argmax(np.abs(gaps)))
    evidence = _evidence(fit.sample)
    return Detection(
        evidence=1.0 if evidence is None else evidence,
        size=misplaced,
        limit=limits.max_misplaced,
        is_large=misplaced >= limits.max_misplaced,
        departures=[Departure(kind="miscalibrated")],
        measures={"predicted": predicted[widest], "recorded": recorded[widest]},
    )


def _hosmer_lemeshow(tenths: list[Tenth]) -> Test:
    predicted, recorded = np.array([(t.predicted, t.recorded) for t in tenths], float).T
    variances = predicted * (1 - predicted) / tenths[0].weight
    if len(np.unique(predicted.round(12))) < len(tenths):
        return Test(reason="too_few_values")
    statistic, df = float(((recorded - predicted) ** 2 / variances).sum()), len(tenths) - 2
    return Test(statistic=statistic, df=df, p_value=chi2_upper(statistic, df))


CHECK = Calibration()
