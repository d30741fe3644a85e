"""What a model has beside its coefficients: absorbed categories, offsets and estimated settings."""

from reportgen.document import numbers
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.models import EstimatedSetting, ModelResult


def absorbed_terms(w: Wording, model: ModelResult | None = None) -> Text:
    return w.t.listed([w.term(found.term) for found in (model or w.model).absorbed])


def absorbed_slots(w: Wording) -> dict[str, object]:
    """Of the selected model."""
    return {
        "terms": absorbed_terms(w),
        "share": numbers.percent(w.analysis.answers.absorbed_share),
        "within": numbers.percent(w.model.fit.r_squared_within),
    }


def _estimate(w: Wording, found: EstimatedSetting) -> Text:
    t, low, high = w.t, found.conf_low, found.conf_high
    digits = numbers.digits_apart(low, high)
    is_date = w.analysis.column(found.columns[0]).type == "date" and not found.is_share

    def shown(value: float | None) -> str:
        return numbers.date(value) if is_date else numbers.short(value, digits)

    interval = t("interval", level=w.confidence, low=shown(low), high=shown(high))
    return t(
        t.first_of(f"estimated.{found.function}", "estimated.threshold"),
        label=w.term(found.operand),
        estimate=shown(found.estimate),
        interval=t("estimated.no_interval") if found.std_error is None else interval,
    )


def estimated_settings(w: Wording, model: ModelResult) -> Text:
    said = [_estimate(w, found) for found in model.estimated]
    return w.t.sentences(*said, w.t("estimated.allowed_for", count=len(said)) if said else None)


def unlisted_terms(w: Wording, model: ModelResult) -> Text:
    t = w.t
    levels = [t("absorbed.levels", label=w.term(a.term), count=a.levels) for a in model.absorbed]
    singletons = sum(found.singletons for found in model.absorbed)
    offsets = t.listed([w.term(code) for code in model.offsets])
    return t.sentences(
        t("absorbed.note", terms=t.listed(levels)) if levels else None,
        t("absorbed.singletons", count=singletons) if singletons else None,
        t("models.coefficients.offsets", terms=offsets) if offsets else None,
    )
