"""The forecasts of a run's groups, taken together."""

from collections.abc import Sequence
from typing import NamedTuple

from reportgen.document.sentences.outlook import is_averaged, period_of, total_name, total_size
from reportgen.document.text import Text, marked
from reportgen.document.wording import Wording
from reportgen.results.predictions import Total


class GroupForecast(NamedTuple):
    period: Text
    total: Total


def forecast_of(w: Wording) -> GroupForecast | None:
    """If that is what its first page leads with."""
    summary = w.analysis.prediction_summary
    if not (summary and summary.total) or w.conclusions.brief.opens_with != "forecast":
        return None
    return GroupForecast(period_of(w, summary), summary.total)


def forecasts_sentences(
    w: Wording, forecasts: Sequence[GroupForecast], names: Sequence[Text]
) -> Text:
    t, totals = w.t, [forecast.total for forecast in forecasts]
    ranked = sorted(zip(totals, names, strict=True), key=lambda pair: -(pair[0].fit or 0))
    (high, high_group), (low, low_group) = ranked[0], ranked[-1]
    span = t(
        "index.forecasts.range",
        total=total_name(w),
        first=total_size(w, high).value,
        first_group=high_group,
        last=total_size(w, low).value,
        last_group=low_group,
    )
    ends = {
        end: [getattr(total, end) for total in totals] for end in ("fit", "pred_low", "pred_high")
    }
    periods = {forecast.period for forecast in forecasts}
    if is_averaged(w) or len(periods) > 1 or any(None in own for own in ends.values()):
        return span
    whole = total_size(w, high.model_copy(update={end: sum(own) for end, own in ends.items()}))
    together = t(
        "index.forecasts.together" + "_for" * bool(forecasts[0].period),
        period=forecasts[0].period,
        count=len(totals),
        total=total_name(w),
        size=marked("strong", t("brief.about", size=whole.value)),
        span=whole.span(),
    )
    return t.sentences(together, span)
