"""Tables of predicted rows, whether asked for or held out."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.document import numbers
from reportgen.document.numbers import number, percent
from reportgen.document.tables import Cell, Table, numeric, row, without_blank_remarks
from reportgen.document.text import Text, text_of
from reportgen.document.wording import Wording
from reportgen.results.models import ModelResult
from reportgen.results.predictions import Flag, Prediction, PredictionSummary

_INPUT_COLUMNS = 3
_LISTED_INPUTS = 8
SHORT_TABLE_ROWS = 36
_EXCEPTION_ROWS = 25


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


def _header(w: Wording, key: str, models: Sequence[ModelResult]) -> Text:
    """A transformed response's narrower interval is for its median."""
    are_medians = {model.response.scale not in ("original", "linear") for model in models}
    if key == "conf" and True in are_medians and not w.model.fits_chances:
        key = "conf_either" if False in are_medians else "conf_median"
    return w.t(f"predictions.{key}")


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
    if w.model.fits_chances:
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


def rows_table(
    w: Wording, name: str, caption: Text, found: Sequence[Prediction], exceptions: bool = False
) -> Table:
    t, inputs = w.t, w.model.predictors
    scored = any(one.recorded is not None for one in found)
    outputs = ["fit", *["mean"] * any(one.mean is not None for one in found)]
    outputs += ["pred", "recorded", "error"] if scored else ["conf", "pred"]
    if w.model.fits_chances:
        outputs = ["fit", "conf", *["recorded"] * scored]
    apart = (
        len(inputs) <= _INPUT_COLUMNS - scored
        and sum(len(w.label(column)) for column in inputs) < 50
    )
    together = not apart and not scored and len(found) <= SHORT_TABLE_ROWS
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
    headers += [_header(w, key, [w.model]) for key in [*outputs, "remarks"]]
    return without_blank_remarks(
        Table(name, caption, headers, align + "r" * len(outputs) + "l", rows)
    )


def other_models_table(w: Wording) -> Table | None:
    t, analysis = w.t, w.analysis
    others: dict[object, Sequence[Prediction]] = {
        name: model.predictions
        for name, model in analysis.models.items()
        if name != analysis.selected and model.response.original == w.model.response.original
    }
    if len(analysis.predictions) != len(w.model.predictions) or len(analysis.models) > 8:
        others = {}
    if (mended := analysis.mended_outlook) and len(mended.predictions) == len(analysis.predictions):
        others = {t("predictions.mended"): mended.predictions, **others}
    keys = ("fit", "conf") if w.model.fits_chances else ("fit", "conf", "pred")
    rows = [
        row(one.id, name, *(_outputs(w, one)[key] for key in keys))
        for name, made in others.items()
        for one in made
        if one.fit is not None
    ]
    headers = [
        t("predictions.row"),
        t("comparison.table.model"),
        *(
            _header(w, key, [analysis.models.get(str(name), w.model) for name in others])
            for key in keys
        ),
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


def exceptions_table(w: Wording, name: str, summary: PredictionSummary) -> Table | None:
    """In a short table they are already marked."""
    score, key = summary.score, "predictions.score"
    if not (score and score.exceptions and summary.rows > SHORT_TABLE_ROWS):
        return None
    worst = score.exceptions[:_EXCEPTION_ROWS]
    table = rows_table(w, f"{name} exceptions", w.t(f"{key}.exceptions"), worst, exceptions=True)
    if len(worst) < score.outside:
        return replace(table, note=w.t(f"{key}.worst", shown=len(worst), total=score.outside))
    return table


def first_of(w: Wording, table: Table, total: int) -> Table:
    note = w.t("predictions.file", shown=len(table.rows), total=total)
    return replace(table, note=note) if len(table.rows) < total else table
