"""Predictions, and expected against recorded."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen import limits
from reportgen.document import numbers
from reportgen.document.blocks import (
    Container,
    Figure,
    Heading,
    PageBlocks,
    Paragraph,
    side_by_side,
)
from reportgen.document.chart_parts import figure, titled
from reportgen.document.driver_charts import outcome_scale, timeline_chart
from reportgen.document.numbers import number, percent
from reportgen.document.sections import ranking
from reportgen.document.sections.totals import method_paragraphs, scenario_blocks, totals_table
from reportgen.document.sentences.effects import subject_of
from reportgen.document.sentences.outlook import holdout_sentence
from reportgen.document.tables import Cell, Table, numeric, row, without_blank_remarks
from reportgen.document.text import Text, plain, text_of
from reportgen.document.wording import Wording
from reportgen.figures.chart import Layer, Scale
from reportgen.results.predictions import Flag, Holdout, Prediction, PredictionSummary, Score

_INPUT_COLUMNS = 3
_LISTED_INPUTS = 8
_HELD_OUT_ROWS = 36
_EXCEPTION_ROWS = 25
_NAMED_POINTS = 5
_CLOSE_UP = (6.7, 2.0)  # inches


def _flag(w: Wording, flag: Flag, brief: bool) -> Text:
    t, name, span = w.t, flag.column or "", None
    if flag.flag == "extrapolation":
        if brief:
            return t("predictions.flags.out_of_range", label=w.label(name))
        column = w.analysis.column(name)
        span = t("span", low=w.value(name, column.min), high=w.value(name, column.max))
    text = t(f"predictions.flags.{flag.flag}", label=w.label(name), range=span)
    return (
        t("predictions.flags.suggestion", text=text, level=flag.suggestion)
        if flag.suggestion
        else text
    )


def _chances(w: Wording, found: Prediction) -> dict[str, Cell]:
    ends, response = (found.conf_low, found.conf_high), w.model.response
    span = (
        w.t("span", low=percent(ends[0]), high=percent(ends[1]))
        if found.fit
        else text_of(percent(None))
    )
    recorded = (
        {0.0: response.reference, 1.0: response.event}.get(found.recorded)
        if found.recorded is not None
        else None
    )
    return {
        "fit": numeric(found.fit, percent, "strong"),
        "conf": Cell(span, ends=ends),
        "recorded": Cell(text_of(recorded or percent(found.recorded)), found.recorded),
    }


def _outputs(w: Wording, found: Prediction) -> dict[str, Cell]:
    if w.model.fit.tenths:
        return _chances(w, found)
    digits = numbers.digits_apart(found.conf_low, found.conf_high)
    return {
        "fit": Cell(text_of(number(found.fit, digits)), found.fit, "strong"),
        "mean": numeric(found.mean),
        "conf": Cell(
            w.span(found.conf_low, found.conf_high), ends=(found.conf_low, found.conf_high)
        ),
        "pred": Cell(
            w.span(found.pred_low, found.pred_high), ends=(found.pred_low, found.pred_high)
        ),
        "recorded": Cell(text_of(numbers.short(found.recorded, 6)), found.recorded),
        "error": numeric(found.error),
    }


def _table(
    w: Wording, name: str, caption: Text, found: Sequence[Prediction], exceptions: bool = False
) -> Table:
    t, inputs = w.t, w.model.predictors
    scored = any(one.recorded is not None for one in found)
    outputs = ["fit", *["mean"] * any(one.mean is not None for one in found)]
    outputs += ["pred", "recorded", "error"] if scored else ["conf", "pred"]
    if w.model.fit.tenths:
        outputs = ["fit", "conf", *["recorded"] * scored]
    apart = (
        len(inputs) <= _INPUT_COLUMNS - scored
        and sum(len(w.label(column)) for column in inputs) < 50
    )
    together = not apart and not scored and len(found) <= _HELD_OUT_ROWS
    # A row is placed by its series and time, where its inputs aren't shown and it has those.
    keys = [
        c.name
        for role in ("panel", "order_by")
        if (c := w.analysis.role(role)) and "id" not in c.roles
    ]
    if not (apart or together):
        inputs, apart = [key for key in keys if any(one.inputs.get(key) for one in found)], True
    remarks = [
        t.join(
            [_flag(w, flag, brief=scored) for flag in one.details[:3]]
            + [t("predictions.outside")] * bool(one.outside and not exceptions),
            "semicolon",
        )
        for one in found
    ]
    rows = []
    for one, remark in zip(found, remarks, strict=True):
        values = [one.inputs[column] or t("blank") for column in inputs]
        given: list[object] = [*values] if apart else []
        if together:
            pairs = [
                t("with_value", label=w.label(c), value=value)
                for c, value in zip(inputs, values, strict=True)
            ]
            given = [t.listed(pairs, _LISTED_INPUTS, last="comma")]
        cells = _outputs(w, one)
        rows.append(row(one.id, *given, *(cells[key] for key in outputs), remark))
    headers: list[object] = [
        t("predictions.row"),
        *(map(w.label, inputs) if apart else [t("predictions.inputs")] * together),
    ]
    align = "l" + (
        "".join("l" if w.analysis.column(c).type == "category" else "r" for c in inputs)
        if apart
        else "l" * together
    )
    headers += [t(f"predictions.{key}") for key in [*outputs, "remarks"]]
    return without_blank_remarks(
        Table(name, caption, headers, align + "r" * len(outputs) + "l", rows)
    )


def _others(w: Wording) -> Table | None:
    t, analysis = w.t, w.analysis
    if len(analysis.predictions) != len(w.model.predictions) or len(analysis.models) > 8:
        return None
    keys = ("fit", "conf") if w.model.fit.tenths else ("fit", "conf", "pred")
    rows = [
        row(one.id, name, *(_outputs(w, one)[key] for key in keys))
        for name, model in analysis.models.items()
        for one in model.predictions
        if name != analysis.selected
        and one.fit is not None
        and model.response.original == w.model.response.original
    ]
    headers = [
        t("predictions.row"),
        t("comparison.table.model"),
        *(t(f"predictions.{key}") for key in keys),
    ]
    return (
        Table(
            "other predictions",
            t("predictions.others", level=w.confidence),
            headers,
            "ll" + "r" * len(keys),
            rows,
        )
        if rows
        else None
    )


def _recorded(w: Wording, found: Sequence[Prediction], named: bool) -> Figure | None:
    scored = sorted((one for one in found if one.error is not None), key=lambda one: one.fit or 0)
    if len(scored) < 3:
        return None
    x = [one.fit for one in scored]
    outside = sorted(
        (i for i, one in enumerate(scored) if one.outside), key=lambda i: -abs(scored[i].error or 0)
    )
    layers = [
        Layer("band", x, [one.pred_low for one in scored], [one.pred_high for one in scored]),
        Layer("guide", x, x),
        Layer(
            "points",
            x,
            [one.recorded for one in scored],
            labels={i: plain(scored[i].id) for i in outside[:_NAMED_POINTS] if named},
        ),
    ]
    return figure(
        w,
        "recorded",
        titled(w.t("figures.recorded.x")),
        titled(w.t("figures.recorded.y")),
        layers,
        of_rows=False,
    )


def _score_text(w: Wording, score: Score) -> Text:
    t, key, code = w.t, "predictions.score", w.model.response.original
    errors = {"rmse": score.rmse, "mae": score.mean_absolute_error, "bias": score.mean_error}
    said = [
        t(
            f"{key}.errors",
            rows=t.rows(score.rows),
            **{k: w.amount(number(e), code, True) for k, e in errors.items()},
        )
    ]
    if score.coverage_p_value is not None:
        inside = score.with_interval - score.outside
        said.append(
            t(
                f"{key}.coverage",
                level=w.confidence,
                inside=inside,
                total=score.with_interval,
                coverage=percent(score.coverage, 0),
            )
        )
        said.append(
            t(
                f"{key}.{'too_few' if score.covers_too_few else 'as_expected'}",
                p=numbers.p_text(score.coverage_p_value),
            )
        )
    return t.sentences(*said)


def _exceptions(w: Wording, name: str, summary: PredictionSummary) -> Table | None:
    """In a short table they are already marked."""
    score, key = summary.score, "predictions.score"
    if not (score and score.exceptions and summary.rows > _HELD_OUT_ROWS):
        return None
    worst = score.exceptions[:_EXCEPTION_ROWS]
    table = _table(w, f"{name} exceptions", w.t(f"{key}.exceptions"), worst, exceptions=True)
    if len(worst) < score.outside:
        return replace(table, note=w.t(f"{key}.worst", shown=len(worst), total=score.outside))
    return table


def _scored(w: Wording, score: Score, found: Sequence[Prediction], named: bool) -> PageBlocks:
    if score.tenths:
        yield from ranking.of_scored(w, score)
        return
    text = Container("beside", [Paragraph(_score_text(w, score))])
    yield side_by_side(_recorded(w, found, named), text)


def _first_of(w: Wording, table: Table, total: int) -> Table:
    note = w.t("predictions.file", shown=len(table.rows), total=total)
    return replace(table, note=note) if len(table.rows) < total else table


def _ranked(w: Wording, found: Sequence[Prediction]) -> Figure | None:
    made = sorted((one for one in found if one.fit is not None), key=lambda one: one.fit or 0)
    x, is_chance = range(1, len(made) + 1), bool(w.model.fit.tenths)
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
        yield from _scored(w, summary.score, found, named=True)
        yield _exceptions(w, "predictions", summary)
    table = _first_of(w, _table(w, "predictions", caption, found), summary.rows)
    if summary.rows > limits.LISTED_PREDICTIONS:
        yield from _long_list(w, summary)
    yield replace(table, on_page=summary.rows <= limits.LISTED_PREDICTIONS)
    yield _others(w)


def _held_out(w: Wording, holdout: Holdout) -> PageBlocks:
    """These are rows of the data, so only a report that carries its data lists or names them."""
    t, key, with_rows = w.t, "predictions.holdout", w.options.attach_data
    intro = t(f"{key}.intro", rows=t.rows(holdout.rows))
    yield Heading(t(f"{key}.title"))
    gap = None if w.conclusions.brief.tells_holdout else holdout_sentence(w)
    yield Paragraph(t.sentences(intro, gap, None if with_rows else t(f"{key}.unlisted")), "", True)
    if holdout.score:
        yield from _scored(w, holdout.score, holdout.predictions, named=with_rows)
    if with_rows:
        yield _exceptions(w, "holdout", holdout)
        table = _table(w, "holdout", t(f"{key}.caption"), holdout.predictions[:_HELD_OUT_ROWS])
        yield _first_of(w, table, holdout.rows)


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
        yield from _held_out(w, holdout)
