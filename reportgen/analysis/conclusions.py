"""The last stage: every judgement that the report states, from the other records alone."""

from reportgen.analysis.cautions import cautions
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.results.analysis import Analysis
from reportgen.results.conclusions import Conclusions


def concluded(analysis: Analysis) -> Analysis:
    """With its `cautions` and `conclusions`."""
    checks = analysis.model.checks
    by_gravity = sorted(checks, key=lambda name: -CHECKS[name].gravity)
    unmet = (n for n in by_gravity if checks[n].status == "fail" and not checks[n].allowed_for)
    conclusions = Conclusions(gravest_failure=next(unmet, None))
    return analysis.model_copy(update={"cautions": cautions(analysis), "conclusions": conclusions})
