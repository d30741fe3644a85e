"""The section of predictions: the rows that were asked for, then scenarios and the holdout."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen import limits
from reportgen.document.blocks import (
    Container,
    Figure,
    Heading,
    PageBlocks,
    Paragraph,
    side_by_side,
)
from reportgen.document.chart_parts import figure
from reportgen.document.driver_charts import outcome_scale, timeline_chart
from reportgen.document.sections.holdout import holdout_blocks
from reportgen.document.sections.prediction_tables import (
    exceptions_table,
    first_of,
    other_models_table,
    rows_table,
)
from reportgen.document.sections.scores import score_blocks
from reportgen.document.sections.totals import method_paragraphs, scenario_blocks, totals_table
from reportgen.document.sentences.effects import subject_of
from reportgen.document.text import plain
from reportgen.document.wording import Wording
from reportgen.figures.chart import Layer, Scale
from reportgen.results.predictions import Prediction, PredictionSummary

_CLOSE_UP = (6.7, 2.0)  # inches


def _ranked(w: Wording, found: Sequence[Prediction]) -> Figure | None:
    made = sorted((one for one in found if one.fit is not None), key=lambda one: one.fit or 0)
    x, is_chance = range(1, len(made) + 1), w.model.fits_chances
    lows = [one.conf_low if is_chance else one.pred_low for one in made]
    layers = [
        Layer("band", x, lows, [one.conf_high if is_chance else one.pred_high for one in made]),
        Layer("line", x, [one.fit for one in made]),
    ]
    across = Scale(plain(w.t("figures.ranked_predictions.x")), "whole")
    up = outcome_scale(w)
    slots = {"level": w.confidence, "count": len(made)}
    return figure(w, "ranked_predictions", across, up, layers, (), False, **slots) if made else None


def _long_list(w: Wording, summary: PredictionSummary) -> PageBlocks:
    t, key = w.t, "predictions.flagged"
    flags = [
        t(f"{key}.{flag}", count=n) for flag, n in summary.flags.items() if f"{key}.{flag}" in t
    ]
    said = t.sentences(
        t("predictions.unlisted", count=summary.rows),
        t("predictions.flagged_rows", flags=t.listed(flags)) if flags else None,
    )
    if drawn := timeline_chart(w, _CLOSE_UP, is_close_up=True):
        yield from (Figure(drawn[1], [drawn[0]], "full"), Paragraph(said))
    else:
        chart = None if summary.score else _ranked(w, w.analysis.predictions)
        yield side_by_side(chart, Container("beside", [Paragraph(said)]))


def _asked_for(w: Wording, summary: PredictionSummary) -> PageBlocks:
    found, caption = w.analysis.predictions, w.t("predictions.caption", level=w.confidence)
    if summary.score:
        yield Heading(w.t("predictions.score.title"))
        yield from score_blocks(w, "predictions", found, named=True)
        yield exceptions_table(w, "predictions", summary)
    table = first_of(w, rows_table(w, "predictions", caption, found), summary.rows)
    if summary.rows > limits.LISTED_PREDICTIONS:
        yield from _long_list(w, summary)
    yield replace(table, on_page=summary.rows <= limits.LISTED_PREDICTIONS)
    yield other_models_table(w)


def blocks(w: Wording) -> PageBlocks:
    t, analysis, scale = w.t, w.analysis, w.model.response.scale
    summary, holdout = analysis.prediction_summary, analysis.holdout
    if summary is None and holdout is None:
        yield from scenario_blocks(w)
        return
    kind = "intro" if scale in ("original", "linear") else "intro_median"
    intro = t(
        f"predictions.{kind}",
        response=subject_of(w, w.model.response)
        if w.model.response.event
        else w.axis_title(w.model.response.original),
        name=t.model(analysis.selected),
    )
    yield Paragraph(t.sentences(intro, t("predictions.smearing") if "log" in scale else None))
    yield from method_paragraphs(w)
    yield totals_table(w)
    if summary:
        yield from _asked_for(w, summary)
    yield from scenario_blocks(w)
    if holdout:
        yield from holdout_blocks(w, holdout)
