"""Predictions, and expected against recorded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.numbers import number, percent
from reportgen.document.sections.plots import figure, titled
from reportgen.document.tables import Cell, Table, numeric, row, without_blank_remarks
from reportgen.document.voice import Voice
from reportgen.document.words import plain, safe
from reportgen.figures.chart import Figure, Layer
from reportgen.results.predictions import Flag, Prediction, Score

_INPUT_COLUMNS = 3
_LISTED_INPUTS = 8
_HELD_OUT_ROWS = 36
_EXCEPTION_ROWS = 25


def _flag(v: Voice, flag: Flag, brief: bool) -> Markup:
    t, name, span = v.t, flag.column or "", None
    if flag.flag == "extrapolation":
        if brief:
            return t("predictions.flags.out_of_range", label=v.label(name))
        column = v.analysis.column(name)
        span = t("span", low=v.value(name, column.min), high=v.value(name, column.max))
    text = t(f"predictions.flags.{flag.flag}", label=v.label(name), range=span)
    return (
        t("predictions.flags.suggestion", text=text, level=flag.suggestion)
        if flag.suggestion
        else text
    )


def _outputs(v: Voice, found: Prediction) -> dict[str, Cell]:
    digits = numbers.digits_apart(found.conf_low, found.conf_high)
    return {
        "fit": Cell(safe(number(found.fit, digits)), found.fit, "strong"),
        "mean": numeric(found.mean),
        "conf": Cell(
            v.span(found.conf_low, found.conf_high), ends=(found.conf_low, found.conf_high)
        ),
        "pred": Cell(
            v.span(found.pred_low, found.pred_high), ends=(found.pred_low, found.pred_high)
        ),
        "recorded": Cell(safe(numbers.short(found.recorded, 6)), found.recorded),
        "error": numeric(found.error),
    }


def _table(
    v: Voice, name: str, caption: Markup, found: Sequence[Prediction], exceptions: bool = False
) -> Table:
    t, inputs = v.t, v.model.predictors
    scored = any(one.recorded is not None for one in found)
    outputs = ["fit", *["mean"] * any(one.mean is not None for one in found)]
    outputs += ["pred", "recorded", "error"] if scored else ["conf", "pred"]
    apart = (
        len(inputs) <= _INPUT_COLUMNS - scored
        and sum(len(v.label(column)) for column in inputs) < 50
    )
    together = not apart and not scored and len(found) <= _HELD_OUT_ROWS
    # A row is placed by its series and time, where its inputs aren't shown and it has those.
    keys = [
        c.name
        for role in ("panel", "order_by")
        if (c := v.analysis.role(role)) and "id" not in c.roles
    ]
    if not (apart or together):
        inputs, apart = [key for key in keys if any(one.inputs.get(key) for one in found)], True
    remarks = [
        t.join(
            [_flag(v, flag, brief=scored) for flag in one.details[:3]]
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
                t("with_value", label=v.label(c), value=value)
                for c, value in zip(inputs, values, strict=True)
            ]
            given = [t.listed(pairs, _LISTED_INPUTS, last="comma")]
        cells = _outputs(v, one)
        rows.append(row(one.id, *given, *(cells[key] for key in outputs), remark))
    headers: list[object] = [
        t("predictions.row"),
        *(map(v.label, inputs) if apart else [t("predictions.inputs")] * together),
    ]
    align = "l" + (
        "".join("l" if v.analysis.column(c).type == "category" else "r" for c in inputs)
        if apart
        else "l" * together
    )
    headers += [t(f"predictions.{key}") for key in [*outputs, "remarks"]]
    return without_blank_remarks(
        Table(name, caption, headers, align + "r" * len(outputs) + "l", rows)
    )


def _others(v: Voice) -> Table | None:
    t, analysis = v.t, v.analysis
    if len(analysis.predictions) != len(v.model.predictions) or len(analysis.models) > 8:
        return None
    rows = [
        row(one.id, name, *(_outputs(v, one)[key] for key in ("fit", "conf", "pred")))
        for name, model in analysis.models.items()
        for one in model.predictions
        if name != analysis.selected
        and one.fit is not None
        and model.response.original == v.model.response.original
    ]
    headers = [
        t("predictions.row"),
        t("comparison.table.model"),
        *(t(f"predictions.{key}") for key in ("fit", "conf", "pred")),
    ]
    return (
        Table("other predictions", t("predictions.others", level=v.level), headers, "llrrr", rows)
        if rows
        else None
    )


def _recorded(v: Voice, found: Sequence[Prediction]) -> Figure | None:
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
            labels={i: plain(scored[i].id) for i in outside[:5]},
        ),
    ]
    return figure(
        v,
        "recorded",
        titled(v.t("figures.recorded.x")),
        titled(v.t("figures.recorded.y")),
        layers,
        of_rows=False,
    )


def _score(
    v: Voice, name: str, score: Score | None, found: Sequence[Prediction], listed: int
) -> dict[str, Any] | None:
    if score is None:
        return None
    t, key, code = v.t, "predictions.score", v.model.response.original
    errors = {"rmse": score.rmse, "mae": score.mean_absolute_error, "bias": score.mean_error}
    said = [
        t(
            f"{key}.errors",
            rows=t.rows(score.rows),
            **{k: v.amount(number(e), code, True) for k, e in errors.items()},
        )
    ]
    if score.coverage_p_value is not None:
        inside = score.with_interval - score.outside
        said.append(
            t(
                f"{key}.coverage",
                level=v.level,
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
    exceptions = None
    # In a short table the exceptions are already marked.
    if score.exceptions and listed > _HELD_OUT_ROWS:
        worst = score.exceptions[:_EXCEPTION_ROWS]
        exceptions = _table(v, f"{name} exceptions", t(f"{key}.exceptions"), worst, exceptions=True)
        if len(worst) < score.outside:
            exceptions = replace(
                exceptions, note=t(f"{key}.worst", shown=len(worst), total=score.outside)
            )
    return {"text": t.paragraph(*said), "figure": _recorded(v, found), "exceptions": exceptions}


def build(v: Voice) -> dict[str, Any] | None:
    t, analysis, scale = v.t, v.analysis, v.model.response.scale
    summary, holdout = analysis.prediction_summary, analysis.holdout
    if summary is None and holdout is None:
        return None
    kind = "intro" if scale in ("original", "linear") else "intro_median"
    intro = t(
        f"predictions.{kind}",
        response=v.axis_title(v.model.response.original),
        name=v.t.model(analysis.selected),
    )
    section: dict[str, Any] = {
        "intro": t.paragraph(intro, t("predictions.smearing") if "log" in scale else None)
    }
    section |= {"tables": [], "score": None, "holdout": None}
    if summary:
        table = _table(
            v, "predictions", t("predictions.caption", level=v.level), analysis.predictions
        )
        if len(analysis.predictions) < summary.rows:
            table = replace(
                table,
                note=t("predictions.file", shown=len(analysis.predictions), total=summary.rows),
            )
        section["tables"] = list(filter(None, [table, _others(v)]))
        section["score"] = _score(
            v, "predictions", summary.score, analysis.predictions, summary.rows
        )
    if holdout:
        table = _table(
            v, "holdout", t("predictions.holdout.caption"), holdout.predictions[:_HELD_OUT_ROWS]
        )
        if len(table.rows) < holdout.rows:
            table = replace(
                table, note=t("predictions.file", shown=len(table.rows), total=holdout.rows)
            )
        section["holdout"] = {
            "intro": t("predictions.holdout.intro", rows=t.rows(holdout.rows)),
            "score": _score(v, "holdout", holdout.score, holdout.predictions, holdout.rows),
            "table": table,
        }
    return section
