"""Forecasts, totals and their misses in words."""

from dataclasses import replace

from reportgen.document import numbers
from reportgen.document.sentences.effects import setting, subject_of
from reportgen.document.sentences.sizes import Size, outcome_size
from reportgen.document.text import Text, marked
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.formulas.labels import plain_column
from reportgen.results.predictions import Miss, Prediction, PredictionSummary, Total

_APART = 3  # in units of the last digit shown
_EXACT_BELOW = 100_000  # a recorded count is given to the last digit


def is_averaged(w: Wording) -> bool:
    """Percentages and levels have an average, but no total."""
    stated = [
        c.adds_up
        for c in w.analysis.data.columns
        if c.name == plain_column(w.model.response.original)
    ]
    if stated and stated[0] is not None and w.model.response.event is None:
        return not stated[0]
    return w.unit_of(w.model.response.original).suffix == "%" or (
        w.model.response.is_chance and not w.model.response.event
    )


def summed(w: Wording, rows: int, *values: float | None, is_difference: bool = False) -> Size:
    estimate, low, high = (v and v / (rows if is_averaged(w) else 1) for v in values)
    return outcome_size(w, estimate, low, high, is_difference)


def total_size(w: Wording, total: Total) -> Size:
    return summed(w, total.rows, total.fit, total.pred_low, total.pred_high)


def total_name(w: Wording) -> Text:
    if w.model.response.event is not None:
        return w.event("outlook.of.events", w.model.response)
    return w.t(f"outlook.of.{'mean' if is_averaged(w) else 'sum'}", response=w.outcome())


def single_prediction(w: Wording) -> tuple[Prediction, Size] | None:
    made = [one for one in w.analysis.predictions if one.fit is not None]
    summary = w.analysis.prediction_summary
    if not (summary and summary.predicted == len(made) == 1):
        return None
    return made[0], _size_of_one(w, made[0])


def _size_of_one(w: Wording, one: Prediction) -> Size:
    if w.model.response.is_chance:
        return Size(w, Unit(suffix="%", times=100), one.fit or 0, one.conf_low, one.conf_high)
    return outcome_size(w, one.fit, one.pred_low, one.pred_high)


def period_of(w: Wording, summary: PredictionSummary) -> Text:
    """From its first time to its last, where it has those."""
    time = w.analysis.role("order_by")
    if not (time and summary.times):
        return Text()
    first, last = (
        value if time.type == "number" else setting(w, time.name, value) for value in summary.times
    )
    key = "outlook.times" if time.type == "number" else "outlook.dates"
    return w.t(key, label=w.label(time.name), first=first, last=last)


def _rows_of(w: Wording, summary: PredictionSummary, kind: str) -> Text:
    count, period = summary.total.rows if summary.total else 0, period_of(w, summary)
    return w.t(f"outlook.{kind}_{'period' if period else 'rows'}", count=count, period=period)


def forecast_sentence(w: Wording) -> Text:
    t, summary = w.t, w.analysis.prediction_summary
    if single := single_prediction(w):
        one, size = single
        inputs = [
            t("with_value", label=w.label(name), value=setting(w, name, one.inputs[name]))
            for name in w.model.predictors
            if one.inputs.get(name)
        ]
        return t(
            "outlook.single",
            inputs=w.briefly(inputs, 4) or t("outlook.new_rows", count=1),
            response=subject_of(w, w.model.response),
            size=_stressed(w, size),
        )
    if not (summary and summary.total and summary.total.fit is not None):
        return Text()
    return t(
        "outlook.total",
        rows=_rows_of(w, summary, "new"),
        total=total_name(w),
        size=_stressed(w, total_size(w, summary.total)),
    )


def year_before_sentence(w: Wording) -> Text:
    summary = w.analysis.prediction_summary
    if not (summary and summary.total and summary.year_before is not None):
        return Text()
    total, before = summary.total, summary.year_before
    expected, earlier = total_size(w, total), summed(w, total.rows, before, None, None).estimate
    if before <= 0 or is_averaged(w):
        return w.t("outlook.year_before", size=expected.of(earlier))
    growth = (total.fit or 0) / before - 1
    said = w.t(f"outlook.year_before_{'more' if growth > 0 else 'less'}", share=abs(growth))
    # Two rounded figures that are close would seem to tell of another change.
    is_apart = abs(expected.estimate - earlier) > _APART * expected.last_digit
    return w.t(
        "with_end",
        text=w.t("with_note", text=said, note=expected.of(earlier)) if is_apart else said,
    )


def _stressed(w: Wording, size: Size) -> Text:
    value, span = marked("strong", w.t("brief.about", size=size.value)), size.span()
    return w.t("with_note", text=value, note=span) if span else value


def gap_size(w: Wording, total: Total) -> Size | None:
    """Recorded less expected."""
    if total.recorded is None or total.fit is None:
        return None
    gaps = (
        None if v is None else total.recorded - v
        for v in (total.fit, total.pred_high, total.pred_low)
    )
    return summed(w, total.rows, *gaps, is_difference=True)


def difference_text(w: Wording, size: Size, base: float | None, raw: float | None) -> Text:
    """Such as: about 30 lower (20 to 40), or 12%."""
    if not (base and base > 0 and raw) or is_averaged(w):
        return size.as_change
    return w.t("outlook.or_share", difference=size.as_change, share=abs(raw) / base)


def gap_sentence(w: Wording, total: Total, departs: bool, rows: Text) -> Text:
    if (gap := gap_size(w, total)) is None:
        return Text()
    expected = total_size(w, total)
    came_to = summed(w, total.rows, total.recorded, None, None)
    if w.conclusions.brief.holdout_is_vague:
        slots = {"rows": rows, "total": total_name(w), "span": expected.full_span()}
        return w.t("outlook.vague", recorded=came_to.value, **slots)
    recorded = came_to.estimate
    # With enough digits for the two to differ by about their gap.
    width = (expected.high or 0) - (expected.low or 0)
    reach = min(max(abs(gap.estimate), width / 10), width) / 2
    fine = replace(expected, low=expected.estimate - reach, high=expected.estimate + reach)
    is_exact = (
        float(recorded).is_integer() and abs(recorded) < _EXACT_BELOW and fine.unit.times == 1
    )
    span = expected.span()
    in_line = w.t("with_note", text=fine.value, note=span) if span else fine.value
    return w.t(
        "outlook.departs" if departs else "outlook.in_line",
        rows=rows,
        total=total_name(w),
        recorded=fine.unit.full(f"{recorded:,.0f}") if is_exact else fine.of(recorded),
        expected=fine.value if departs else in_line,
        difference=difference_text(w, gap, total.fit, (total.recorded or 0) - (total.fit or 0)),
    )


def holdout_sentence(w: Wording) -> Text:
    held = w.analysis.holdout
    if not (held and held.total) or held.total.rows == 1:  # that would be a row of the data
        return Text()
    rows = _rows_of(w, held, "held")
    return gap_sentence(w, held.total, w.conclusions.brief.holdout_departs, rows)


def mended_total_sentence(w: Wording, kind: str) -> Text:
    """What becomes of the "new" or "held_out" rows' total once the missing curves are added."""
    mended, survives = w.analysis.mended_outlook, w.conclusions.brief.totals_survive.get(kind)
    if mended is None or survives is None:
        return Text()
    total: Total = getattr(mended, kind)
    size, is_gap = total_size(w, total), kind == "held_out"
    if is_gap:
        size = gap_size(w, total) or size
    elif single_prediction(w) and (made := [p for p in mended.predictions if p.fit is not None]):
        size = _size_of_one(w, made[0])
    said = w.t(
        f"outlook.mended.{'same' if survives else 'other'}",
        what=w.t(f"outlook.mended.{kind}"),
        size=size.with_span(is_signed=is_gap),
    )
    if survives:
        return said
    tested = None if is_gap else mended_miss_sentence(w)
    better = w.conclusions.brief.mended_predicts_better if tested else None
    advice = "untested" if better is None else "better" if better else "worse"
    return w.t.sentences(said, tested, w.t(f"outlook.mended.{advice}"))


def is_mended_miss_told(w: Wording) -> bool:
    """On the first page, where it helps to choose between two forecasts."""
    return w.conclusions.brief.totals_survive.get("new") is False


def mended_miss_sentence(w: Wording) -> Text:
    mended, score = w.analysis.mended_outlook, w.analysis.holdout and w.analysis.holdout.score
    if not (mended and mended.held_out_miss and score and score.miss):
        return Text()
    if w.model.response.event or score.rows < 2:
        return Text()
    misses = {"mended": miss_text(w, mended.held_out_miss), "own": miss_text(w, score.miss)}
    return w.t("predictions.mended_miss", **misses)


def typical_miss(w: Wording) -> tuple[Miss, int | None] | None:
    """With the number of held-out rows that it is of. A period of interest that departs shows a
    change, not the model's accuracy."""
    score, miss = w.analysis.holdout and w.analysis.holdout.score, w.analysis.answers.accuracy.miss
    if w.model.response.event is not None or (w.model.has_link and not miss):
        return None
    brief = w.conclusions.brief
    if score and score.miss and (brief.holdout_is_a_test or not brief.holdout_departs):
        return score.miss, score.rows
    return (miss, None) if miss else None


def miss_text(w: Wording, miss: Miss) -> Text:
    size = outcome_size(w, miss.size, is_difference=True).value
    return size if miss.share is None else w.t("with_note", text=size, note=miss_share(miss))


def miss_share(miss: Miss) -> str:
    return numbers.percent(miss.share, 0 if (miss.share or 0) >= 0.02 else 1)
