"""The charts that a manager reads, for the drivers that the report leads with."""

from collections.abc import Mapping

from reportgen.analysis.claims import Claims
from reportgen.analysis.driver_curves import DriverCurves
from reportgen.analysis.timeline import Timelines
from reportgen.inference.effects import Effects
from reportgen.results.answers import Answers
from reportgen.results.charts import Charts

_CURVES = 6


def with_overview(
    charts: Charts,
    claims: Claims,
    answers: Answers,
    bases: Mapping[str, Effects],
    timelines: Timelines,
) -> Charts:
    focus, tracer = claims.fitter.binding.focus, DriverCurves(claims)
    ranked = [p for p in answers.ranked(focus) if p.effects]
    clear = [p for p in ranked if p.claim != "unclear"]
    wanted = [p for p in ranked if p in clear or p.column in focus] or ranked[:1]
    curves = {
        p.column: curve
        for p in wanted[:_CURVES]
        if (curve := tracer.curve(bases[p.column], p.column, p.slope_shift is not None))
    }
    timeline = timelines.timeline({p.column: bases[p.column] for p in clear if not p.slope_shift})
    return charts.model_copy(update={"curves": curves, "timeline": timeline})
