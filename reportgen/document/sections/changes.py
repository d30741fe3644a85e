"""Since the last run."""

from collections.abc import Sequence
from typing import Any

from reportgen.document import numbers
from reportgen.document.blocks import (
    Bullets,
    Figure,
    PageBlocks,
    Paragraph,
)
from reportgen.document.sentences.drift import coefficient_label
from reportgen.document.tables import Table, decimals, numeric, p_value, row, without_blank_remarks
from reportgen.document.text import (
    Text,
    lowered,
    plain,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart, Layer, Panel, Scale
from reportgen.results.changes import Changes, Movement, Run

_ROWS = 15
_TREND_PANELS = 5


def _verdict(changes: Changes) -> str:
    if changes.same_data or changes.drift:
        return "same_data" if changes.same_data else "drift"
    if not changes.coefficients:
        return "uncompared"
    return "steady_in_part" if changes.lost_references else "steady"


def _opening(w: Wording, changes: Changes) -> Text:
    t, last = w.t, changes.past.runs[-1]
    reasons = t.listed([t(f"changes.reasons.{reason}") for reason in changes.drift_reasons])
    params = t.join(text_of(name, " = ", value) for name, value in last.params.items())
    return t.sentences(
        t(f"changes.{_verdict(changes)}", reasons=reasons),
        t(
            "changes.against_params" if params else "changes.against",
            date=w.date(last.created),
            id=last.report_id,
            params=params,
        ),
    )


def _points(w: Wording, changes: Changes) -> list[Text]:
    t, analysis = w.t, w.analysis
    rows, selected = analysis.data.rows_used, analysis.selected
    verdicts = [
        t(
            "changes.verdict",
            check=w.checks([name]),
            before=lowered(t(f"status.{before}")),
            after=lowered(t(f"status.{after}")),
        )
        for name, (before, after) in changes.verdicts.items()
    ]
    said = [
        t(
            "changes.rows_same" if rows == changes.rows_before else "changes.rows",
            before=changes.rows_before,
            after=rows,
        ),
        t(
            "changes.selected_same" if selected == changes.selected_before else "changes.selected",
            before=w.t.model(changes.selected_before),
            after=w.t.model(selected),
        ),
        t("changes.verdicts", changes=t.join(verdicts, "semicolon"))
        if verdicts
        else t("changes.verdicts_same"),
    ]
    if flipped := [
        coefficient_label(w, move.name) for move in changes.coefficients if move.sign_changed
    ]:
        said.append(t("changes.signs", terms=t.listed(flipped)))
    for kind, columns in (("new", changes.new_levels), ("vanished", changes.vanished_levels)):
        said += [
            t(f"changes.{kind}_levels", label=w.label(name), levels=t.listed(levels, _ROWS))
            for name, levels in columns.items()
        ]
    if changes.lost_references:
        return [*said, t("changes.lost_references", labels=w.labels(changes.lost_references))]
    if (found := changes.previous_model) is None:
        return [*said, t("changes.not_comparable")]
    errors = {"now": found.error_now, "then": found.error_then, "refitted": found.error_refitted}
    return [
        *said,
        t(
            "changes.previous_model",
            **{name: numbers.number(value) for name, value in errors.items()},
        ),
    ]


def _table(w: Wording, kind: str, moves: Sequence[Movement]) -> Table:
    t, rows = w.t, []
    for move in (
        sorted(moves, key=lambda move: not move.beyond_noise) if len(moves) > _ROWS else moves
    ):
        if kind == "coefficients":
            name: object = coefficient_label(w, move.name)
            values = [numeric(move.before), numeric(move.after), numeric(move.size)]
        else:
            name = (
                t("level", label=w.label(move.name), level=move.level)
                if move.level
                else w.label(move.name)
            )
            form = numbers.percent if move.level else numbers.number
            values = [numeric(move.before, form), numeric(move.after, form), decimals(move.size)]
        flagged = t("changes.beyond" if kind == "coefficients" else "changes.shifted")
        remarks = t.join(
            [flagged] * move.beyond_noise + [t("changes.sign_changed")] * move.sign_changed
        )
        rows.append(
            row(name, *values, p_value(move.p_value), remarks, style="strong" * move.beyond_noise)
        )
    first = t("models.coefficients.term" if kind == "coefficients" else "data.summary.column")
    headers = [
        first,
        *(t(f"changes.{key}") for key in ("before", "now", "change")),
        t("models.anova.p"),
        t("changes.remarks"),
    ]
    table = Table(f"changed {kind}", t(f"changes.{kind}"), headers, "lrrrrl", rows, most=_ROWS)
    return without_blank_remarks(table)


def _trend(w: Wording, runs: Sequence[Run]) -> Figure:
    t, places = w.t, list(range(len(runs)))
    names = [", ".join(run.params.values()) for run in runs]
    if len(set(names)) == 1:
        names = [run.created[:10] for run in runs]
    x = Scale(
        plain(t("changes.trend.x")),
        levels=[plain(name) for name in names]
        if len(set(names)) > 1
        else [str(i + 1) for i in places],
    )

    def chart(label: str, values: Sequence[Any], *band: Layer) -> Chart:
        layers = [*band, Layer("guide", places, values), Layer("points", places, values)]
        return Chart(
            [Panel(x, Scale(label), layers)], plain(t("changes.trend.alt", label=label)), (3.3, 1.7)
        )

    charts = [chart(plain(t("comparison.table.r_squared")), [run.r_squared for run in runs])]
    learned = {c.term for c in w.model.coefficients if any(part.learned for part in c.parts)}
    for term in [term for term in runs[-1].coefficients if term not in learned][:_TREND_PANELS]:
        estimates, lows, highs = zip(
            *(run.coefficients.get(term, (None, None, None)) for run in runs), strict=True
        )
        charts.append(
            chart(coefficient_label(w, term), estimates, Layer("band", places, lows, highs))
        )
    return Figure(t("changes.trend.caption", count=len(runs), level=w.confidence), charts, "halves")


def blocks(w: Wording) -> PageBlocks:
    changes = w.analysis.changes
    if changes is None:
        if w.analysis.snapshot:
            yield Paragraph(w.t("changes.first"))
        return
    yield Paragraph(_opening(w, changes))
    yield Bullets(_points(w, changes))
    if not changes.same_data:
        moved = {"coefficients": changes.coefficients, "predictors": changes.predictors}
        yield from (_table(w, kind, moves) for kind, moves in moved.items() if moves)
    yield _trend(w, [*changes.past.runs, w.analysis.as_run()])
