"""Totals, scenarios, and how the forecasts were made and tested."""

from reportgen.document import numbers
from reportgen.document.blocks import Heading, PageBlocks, Paragraph
from reportgen.document.sentences.outlook import total_name
from reportgen.document.sentences.scenario_changes import scenario_changes
from reportgen.document.sentences.scenarios import (
    beyond_sentence,
    return_sentence,
    scenario_name,
    scenario_rows,
)
from reportgen.document.sentences.sizes import outcome_size
from reportgen.document.tables import Cell, Table, numeric, row, whole, without_blank_remarks
from reportgen.document.text import LINE_BREAK, Text, marked, text_of
from reportgen.document.wording import Wording
from reportgen.results.predictions import Backtest, Scenario, Total


def interval(w: Wording, low: float | None, high: float | None) -> Cell:
    return Cell(w.span(low, high), ends=(low, high))


def totals_table(w: Wording) -> Table | None:
    t, key, analysis = w.t, "predictions.totals", w.analysis
    summaries = {"new": analysis.prediction_summary, "held_out": analysis.holdout}
    totals = {name: s.total for name, s in summaries.items() if s and s.total and s.total.rows > 1}
    if mended := analysis.mended_outlook:
        others = {name: getattr(mended, name) for name in totals}
        totals |= {f"{name}_mended": total for name, total in others.items() if total}
    is_scored = any(total.recorded is not None for total in totals.values())

    def scored(total: Total) -> list[Cell]:
        gap = None if total.recorded is None else total.recorded - (total.fit or 0)
        return [numeric(total.recorded), numeric(gap)] * is_scored

    rows = [
        row(
            t(f"{key}.{name}"),
            whole(total.rows),
            numeric(total.fit, style="strong"),
            interval(w, total.conf_low, total.conf_high),
            interval(w, total.pred_low, total.pred_high),
            *scored(total),
        )
        for name, total in totals.items()
    ]
    names = ["rows", "fit", "conf", "pred", *["recorded", "gap"] * is_scored]
    headers = ["", *(t(f"{key}.{name}") for name in names)]
    caption = t(f"{key}.caption", level=w.confidence)
    return Table("totals", caption, headers, "l" + "r" * len(names), rows) if rows else None


def _backtest(w: Wording, found: Backtest) -> Text:
    t, key = w.t, "predictions.backtest"
    error, naive, seasonal = (
        outcome_size(w, value, is_difference=True).value
        for value in (found.error, found.naive_error, found.seasonal_naive_error)
    )
    has_season = found.seasonal_naive_error is not None
    return t.sentences(
        t(f"{key}.error", origins=found.origins, count=found.horizon, error=error),
        t(f"{key}.naive", naive=naive) if found.naive_error is not None else None,
        t(f"{key}.seasonal", season=found.season, seasonal=seasonal) if has_season else None,
    )


def method_paragraphs(w: Wording) -> PageBlocks:
    t, key, method = w.t, "predictions.method", w.analysis.forecast_method
    if method is None or w.model.fit.exact:
        return
    patterns = t.listed([t(f"{key}.patterns.{kind}") for kind in dict.fromkeys(method.patterns)])
    is_own = not (method.follows_spread or method.carried or patterns)
    allowed = w.checks([n for n, done in w.conclusions.allowances.items() if done.in_intervals])
    bounds = [numbers.short(end) for end in (method.least, method.greatest) if end is not None]
    yield Paragraph(
        t.sentences(
            t(f"{key}.title"),
            t(f"{key}.own_allowing" if allowed else f"{key}.own", checks=allowed)
            if is_own
            else None,
            t(f"{key}.added", patterns=patterns) if patterns else None,
            t(f"{key}.carried") if method.carried else None,
            t(f"{key}.spread") if method.follows_spread else None,
            t(f"{key}.bounds", bounds=t.listed(bounds, last="or")) if bounds else None,
            t(f"{key}.refitted") if method.is_refitted else None,
        )
    )
    yield Paragraph(_backtest(w, method.backtest)) if method.backtest else None


def _remarks(w: Wording, scenario: Scenario) -> Text:
    t, key = w.t, "predictions.scenarios"
    return t.sentences(
        None if scenario.is_clear else t(f"{key}.unclear"),
        return_sentence(w, scenario),
        beyond_sentence(w, scenario),
    )


def scenario_blocks(w: Wording) -> PageBlocks:
    t, key, scenarios = w.t, "predictions.scenarios", w.analysis.scenarios
    if not scenarios:
        return
    rows = [row(t(f"{key}.unchanged"), numeric(scenarios[0].unchanged), "", "", "")]
    rows += [
        row(
            text_of(scenario_name(s), LINE_BREAK, marked("small", scenario_changes(w, s))),
            numeric(s.total),
            numeric(s.difference, style="strong"),
            interval(w, s.conf_low, s.conf_high),
            _remarks(w, s),
        )
        for s in scenarios
    ]
    sturdier = w.labels(dict.fromkeys(s.basis for s in scenarios if s.basis))
    note = t.sentences(
        t(f"{key}.note"), t(f"{key}.sturdier", labels=sturdier) if sturdier else None
    )
    headers = [
        t(f"{key}.{name}", level=w.confidence)
        for name in ("name", "total", "difference", "interval")
    ]
    caption = t(
        f"{key}.caption_events" if w.model.response.event else f"{key}.caption",
        response=w.axis_title(w.model.response.original),
        total=total_name(w),
        rows=scenario_rows(w, scenarios[0]),
    )
    yield Heading(t(f"{key}.title"))
    yield without_blank_remarks(
        Table("scenarios", caption, [*headers, t("predictions.remarks")], "lrrrl", rows, note)
    )
