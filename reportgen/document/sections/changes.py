"""Since the last run."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.tables import Table, decimals, numeric, p_value, row, without_blank_remarks
from reportgen.document.voice import Voice
from reportgen.document.words import plain
from reportgen.figures.chart import Chart, Figure, Layer, Panel, Scale
from reportgen.results.changes import Changes, Movement, Run

_ROWS = 15
_TREND_PANELS = 5


def _label(v: Voice, term: str) -> str:
    found = (
        c for model in v.analysis.models.values() for c in model.coefficients if c.term == term
    )
    return next(map(v.coefficient, found), term)


def moves_beyond_noise(v: Voice, changes: Changes, most: int) -> Markup:
    """What drifted, such as 'price: -8.0 to -13.7'."""
    t = v.t
    named: list[tuple[object, Movement]] = [(_label(v, m.name), m) for m in changes.coefficients]
    named.sort(key=lambda entry: entry[1].p_value or 0)
    named += [(t("changes.error_size"), changes.error)] if changes.error else []
    named += [
        (t("changes.share" if m.level else "changes.mean", label=v.label(m.name), level=m.level), m)
        for m in changes.predictors
    ]
    said = []
    for label, move in named:
        if move.beyond_noise:
            form = numbers.percent if move.level else numbers.number
            span = t("span", low=form(move.before), high=form(move.after))
            said.append(t("level", label=label, level=span))
    rest = [t("list.more", count=len(said) - most)] if len(said) > most else []
    return t.join([*said[:most], *rest], "semicolon")


def _verdict(changes: Changes) -> str:
    if changes.same_data or changes.drift:
        return "same_data" if changes.same_data else "drift"
    if not changes.coefficients:
        return "uncompared"
    return "steady_in_part" if changes.lost_references else "steady"


def _opening(v: Voice, changes: Changes) -> Markup:
    t, last = v.t, changes.past.runs[-1]
    reasons = t.listed([t(f"changes.reasons.{reason}") for reason in changes.drift_reasons])
    params = t.join(f"{name} = {value}" for name, value in last.params.items())
    return t.paragraph(
        t(f"changes.{_verdict(changes)}", reasons=reasons),
        t(
            "changes.against_params" if params else "changes.against",
            date=v.date(last.created),
            id=last.report_id,
            params=params,
        ),
    )


def _points(v: Voice, changes: Changes) -> list[Markup]:
    t, analysis = v.t, v.analysis
    rows, selected = analysis.data.rows_used, analysis.selected
    verdicts = [
        t(
            "changes.verdict",
            check=v.checks([name]),
            before=t(f"status.{before}").lower(),
            after=t(f"status.{after}").lower(),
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
            before=v.t.model(changes.selected_before),
            after=v.t.model(selected),
        ),
        t("changes.verdicts", changes=t.join(verdicts, "semicolon"))
        if verdicts
        else t("changes.verdicts_same"),
    ]
    if flipped := [_label(v, move.name) for move in changes.coefficients if move.sign_changed]:
        said.append(t("changes.signs", terms=t.listed(flipped)))
    for kind, columns in (("new", changes.new_levels), ("vanished", changes.vanished_levels)):
        said += [
            t(f"changes.{kind}_levels", label=v.label(name), levels=t.listed(levels, _ROWS))
            for name, levels in columns.items()
        ]
    if changes.lost_references:
        return [*said, t("changes.lost_references", labels=v.labels(changes.lost_references))]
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


def _table(v: Voice, kind: str, moves: Sequence[Movement]) -> Table:
    t, rows = v.t, []
    for move in (
        sorted(moves, key=lambda move: not move.beyond_noise) if len(moves) > _ROWS else moves
    ):
        if kind == "coefficients":
            name: object = _label(v, move.name)
            values = [numeric(move.before), numeric(move.after), numeric(move.size)]
        else:
            name = (
                t("level", label=v.label(move.name), level=move.level)
                if move.level
                else v.label(move.name)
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


def _trend(v: Voice, runs: Sequence[Run]) -> Figure:
    t, places = v.t, list(range(len(runs)))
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
    for term in [term for term in runs[-1].coefficients if "poly(" not in term][:_TREND_PANELS]:
        estimates, lows, highs = zip(
            *(run.coefficients.get(term, (None, None, None)) for run in runs), strict=True
        )
        charts.append(chart(_label(v, term), estimates, Layer("band", places, lows, highs)))
    return Figure(t("changes.trend.caption", count=len(runs), level=v.level), charts, "halves")


def build(v: Voice) -> dict[str, Any] | None:
    changes = v.analysis.changes
    if changes is None:
        first: dict[str, Any] = {
            "opening": v.t("changes.first"),
            "points": [],
            "tables": [],
            "trend": None,
        }
        return first if v.analysis.snapshot else None
    moved = (
        {}
        if changes.same_data
        else {"coefficients": changes.coefficients, "predictors": changes.predictors}
    )
    return {
        "opening": _opening(v, changes),
        "points": _points(v, changes),
        "tables": [_table(v, kind, moves) for kind, moves in moved.items() if moves],
        "trend": _trend(v, [*changes.past.runs, v.analysis.as_run()]),
    }
