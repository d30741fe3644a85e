"""Choosing the first page's one chart."""

from reportgen.document.driver_charts import (
    Drawn,
    adjustments_chart,
    curve_chart,
    ranked_chart,
    timeline_chart,
)
from reportgen.document.wording import Wording

SIZE = (4.6, 2.45)  # inches: beside the key figures, and still legible on a phone


def first_chart(w: Wording) -> tuple[str, Drawn] | None:
    """With what it shows, so that no section repeats it: a kind, or "curve" and a predictor."""
    analysis, brief = w.analysis, w.conclusions.brief
    line, name = analysis.charts and analysis.charts.timeline, next(iter(brief.leads), "")
    lead = analysis.answers.predictor(name)
    if brief.voiding_caution is not None:
        name = analysis.cautions[brief.voiding_caution].columns[0]
    # A close fit over time would seem to bear out what a sturdier fit has overturned.
    is_revised = bool(
        lead and (lead.slope_shift or (lead.basis and lead.claim != lead.basis.declared_claim))
    )
    is_curve = bool(lead and any(effect.kind in ("range", "piece") for effect in lead.effects))
    hides_focus = bool(analysis.focus and (is_curve or analysis.role("panel")))
    has_one_step = (
        lead is None or all(e.kind == "level" for e in lead.effects) or lead.claim == "unclear"
    )
    if line and (line.forecast.x or not (is_revised or hides_focus)):
        return ("timeline", drawn) if (drawn := timeline_chart(w, SIZE)) else None
    if has_one_step and (drawn := adjustments_chart(w, name, SIZE)):
        return f"adjustments {name}", drawn
    if not (analysis.focus or is_revised) and (drawn := ranked_chart(w, SIZE)):
        return "ranked", drawn
    if drawn := curve_chart(w, name, SIZE):
        return f"curve {name}", drawn
    return ("timeline", drawn) if (drawn := timeline_chart(w, SIZE)) else None
