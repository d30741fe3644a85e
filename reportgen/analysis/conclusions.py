"""The last stage: every judgement that the report states, from the other records alone."""

from reportgen.analysis.cautions import cautions
from reportgen.results.analysis import Analysis
from reportgen.results.conclusions import Conclusions

BY_GRAVITY = ("linearity", "independence", "homoscedasticity", "collinearity", "normality")


def concluded(analysis: Analysis) -> Analysis:
    """With its `cautions` and `conclusions`."""
    checks = analysis.model.checks
    unmet = (n for n in BY_GRAVITY if checks[n].status == "fail" and not checks[n].allowed_for)
    conclusions = Conclusions(gravest_failure=next(unmet, None))
    return analysis.model_copy(update={"cautions": cautions(analysis), "conclusions": conclusions})
