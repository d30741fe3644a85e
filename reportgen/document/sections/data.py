"""What was read, and what it looks like."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.document import numbers
from reportgen.document.blocks import Figure, PageBlocks, Paragraph
from reportgen.document.chart_parts import points, sampled_note, scale_of, spread_out
from reportgen.document.sentences.preparation import preparation
from reportgen.document.tables import Cell, Table, numeric, row, whole
from reportgen.document.text import Text, code, plain, text_of
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart, Layer, Panel, Scale
from reportgen.results.charts import Axis
from reportgen.results.data import ColumnSummary, Exclusion

_COLUMN_ROWS = 60
_CORRELATED_COLUMNS = 10
_NAMED_HEADER = 60  # letters that a row of headers has room for
_STATISTICS = ("min", "q1", "median", "mean", "q3", "max", "sd")


def _how_read(w: Wording) -> Iterator[Text]:
    t, layout, key = w.t, w.analysis.data.layout, "data.read"
    named = f"{key}.delimiters.{layout.delimiter}"
    yield t(
        f"{key}.{layout.format if layout.header_line else 'typed'}",
        file=w.source(),
        encoding=(layout.encoding or "").upper().replace("WINDOWS", "Windows"),
        delimiter=t(named) if named in t else layout.delimiter,
        sheet=layout.sheet,
        line=layout.header_line,
    )
    for name in ("subheader_rows", "note_rows", "hidden_rows"):
        if count := getattr(layout, name):
            yield t(f"{key}.{name}", rows=t.rows(count))
    if layout.decimal == ",":
        yield t(f"{key}.decimal_comma")
    if order := layout.date_order:
        yield t(f"{key}.date_format", format=order) if "%" in order else t(f"{key}.{order}")
    if layout.missing_codes:
        yield t(f"{key}.missing_codes", codes=t.listed(layout.missing_codes, last="or"))
    for column in w.analysis.data.columns:
        if levels := column.missing_like_levels:
            yield t(
                f"{key}.missing_like",
                labels=w.label(column.name),
                levels=t.listed(levels),
                count=len(levels),
            )


def _which(w: Wording, entry: Exclusion) -> Text:
    t = w.t
    if entry.notes:
        return t.join(
            (t("level", label=name, level=note) for name, note in entry.notes.items()), "semicolon"
        )
    if entry.reason == "where":
        return code(w.analysis.provenance.config["where"])
    return t.listed(entry.rows, 12, entry.count) if entry.rows else Text()


def _accounting(w: Wording) -> Table:
    t, data, key = w.t, w.analysis.data, "data.accounting"
    rows = [row(t(f"{key}.read"), whole(data.rows_read), "")]
    rows += [
        row(t(f"{key}.{entry.reason}"), whole(-entry.count), _which(w, entry))
        for entry in data.excluded
    ]
    rows.append(row(t(f"{key}.used"), whole(data.rows_used), "", style="total first"))
    headers = [t(f"{key}.{name}") for name in ("step", "count", "which")]
    return Table("rows", t(f"{key}.caption"), headers, "lrl", rows, style="steps")


def _statistic(column: ColumnSummary, name: str) -> Cell:
    value = getattr(column, name)
    if column.type == "date":
        return Cell(text_of(numbers.date(value) if name in ("min", "median", "max") else ""))
    digits = numbers.digits_apart(column.min, column.max) if name != "sd" else 4
    is_year = numbers.are_years(column.min, column.max)
    return Cell(text_of(numbers.short(value, digits, is_year)), value)


def _summaries(w: Wording) -> Iterator[Table]:
    t, data, key = w.t, w.analysis.data, "data.summary"
    rows = [
        row(
            w.label_with_unit(c.name),
            t(f"{key}.types.{c.type}"),
            *(_statistic(c, name) for name in _STATISTICS),
            whole(c.missing),
        )
        for c in data.columns
        if not c.levels
    ]
    sampled = (
        t(f"{key}.sampled", rows=t.rows(data.rows_sampled))
        if data.rows_sampled < data.rows_used
        else None
    )
    headers = [t(f"{key}.{name}") for name in ("column", "type", *_STATISTICS, "missing")]
    yield Table(
        "columns", t(f"{key}.caption"), headers, "ll" + "r" * 8, rows, sampled, _COLUMN_ROWS
    )
    rows = [
        row(
            w.label(c.name),
            whole(c.level_count),
            t.listed(
                [
                    t("with_note", text=w.level(c.name, level.name), note=level.count)
                    for level in c.levels
                ],
                8,
                c.level_count,
            ),
            whole(c.missing),
        )
        for c in data.columns
        if c.levels
    ]
    if rows:
        headers = [
            t(f"{key}.column"),
            t("data.categories.levels"),
            t("data.categories.commonest"),
            t(f"{key}.missing"),
        ]
        yield Table(
            "categories", t("data.categories.caption"), headers, "lrlr", rows, most=_COLUMN_ROWS
        )


def _correlations(w: Wording) -> Table | None:
    t, found = w.t, w.analysis.data.correlations
    if len(found.columns) < 2:
        return None
    limit = w.conclusions.correlation_limit
    high = set(w.conclusions.high_correlations)
    responses = [
        place
        for place, name in enumerate(found.columns)
        if "response" in w.analysis.column(name).roles
    ]
    sizes = np.nan_to_num(np.abs(np.array(found.values, dtype=float))) - np.eye(len(found.columns))
    # The response, then whichever columns are most correlated with anything.
    ranked = dict.fromkeys(
        [*responses, *np.argsort(-sizes.max(axis=0).round(9), kind="stable").tolist()]
    )
    places = sorted(list(ranked)[:_CORRELATED_COLUMNS])
    labels = [w.label(found.columns[place]) for place in places]
    numbered = sum(map(len, labels[:-1])) > _NAMED_HEADER or max(map(len, labels[:-1])) > 24

    def cell(one: int, two: int) -> Cell | str:
        if two >= one:
            return ""
        style = "strong" * ((found.columns[two], found.columns[one]) in high)
        return numeric(found.values[one][two], lambda value: numbers.fixed(value, 3), style)

    rows = [
        row(
            f"({index + 1})\u00a0{label}" if numbered else label,
            *(cell(place, other) for other in places[:-1]),
        )
        for index, (place, label) in enumerate(zip(places, labels, strict=True))
    ]
    headers = [f"({index})" for index in range(1, len(places))] if numbered else labels[:-1]
    cut = (
        t("data.correlations.cut", shown=len(places), total=len(found.columns))
        if len(places) < len(found.columns)
        else None
    )
    caption = t(
        f"data.correlations.caption{'_plain' * (limit is None)}", limit=numbers.short(limit)
    )
    return Table(
        "correlations",
        caption,
        ["", *headers],
        "l" + "r" * len(headers),
        rows[not numbered :],
        cut,
        style="narrow" * (len(headers) < 4),
    )


def _distribution(axis: Axis) -> Layer:
    assert axis.distribution is not None
    return Layer("bars", axis.distribution.edges, axis.distribution.counts)


def _pairs(w: Wording) -> Figure | None:
    charts = w.analysis.charts
    if charts is None or len(charts.pairs) < 2:
        return None
    # The response comes last, so that the bottom row shows it against each predictor.
    names = [*charts.pairs[1:], charts.pairs[0]]
    axes, panels, hidden = [charts.columns[name] for name in names], [], Scale(has_ticks=False)
    for down, y in enumerate(axes):
        for across, x in enumerate(axes[: down + 1]):
            x_scale = (
                scale_of(x, "")
                if down == len(axes) - 1
                else replace(scale_of(x, ""), has_ticks=False)
            )
            if across == down:
                panels.append(
                    Panel(
                        x_scale,
                        hidden,
                        [_distribution(x)],
                        place=(down, across),
                        heading=plain(w.label(x.code)),
                    )
                )
            else:
                layer = points(w, spread_out(x), spread_out(y), labelled=False)
                y_scale = replace(scale_of(y, ""), has_ticks=not across)
                panels.append(Panel(x_scale, y_scale, [layer], place=(down, across)))
    alt = plain(w.t("figures.pairs.alt", labels=w.labels(names)))
    caption = w.t.sentences(w.t("figures.pairs.caption"), sampled_note(w))
    return Figure(caption, [Chart(panels, alt, (6.7, min(0.9 + 0.55 * len(axes), 3.3)))], "full")


def blocks(w: Wording) -> PageBlocks:
    t, data = w.t, w.analysis.data
    used = t(
        "data.some_used" if data.excluded else "data.all_used",
        total=t.rows(data.rows_read),
        used=data.rows_used,
    )
    yield Paragraph(t.sentences(*_how_read(w), used, *preparation(w)))
    yield _accounting(w) if data.excluded else None
    yield from _summaries(w)
    yield _correlations(w)
    yield _pairs(w)
