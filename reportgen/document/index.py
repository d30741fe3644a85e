"""The page that compares a run's groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.document import numbers
from reportgen.document.assembly import continuing, title_of
from reportgen.document.blocks import (
    Document,
    Figure,
    PageBlock,
    PageBlocks,
    Paragraph,
    Section,
    present,
)
from reportgen.document.group_effects import (
    NAMED_GROUPS,
    contrast_cell,
    contrast_chart,
    contrast_header,
    contrast_sentences,
)
from reportgen.document.group_forecasts import GroupForecast, forecast_of, forecasts_sentences
from reportgen.document.locale import Locale
from reportgen.document.sentences.drift import moves_beyond_noise
from reportgen.document.sentences.findings import verdict_cell
from reportgen.document.sentences.outlook import miss_text, total_name, total_size, typical_miss
from reportgen.document.tables import Row, Table, decimals, row, whole
from reportgen.document.text import Text, linked, plain, text_of
from reportgen.document.wording import Wording
from reportgen.results.analysis import Group
from reportgen.results.groups import Contrast

_MOVES = 6


@dataclass(frozen=True)
class Entry:
    """All that is kept of a group's report, so that memory doesn't grow with their number."""

    group: Group
    failure: str | None = None
    link: str = ""
    title: str = ""
    date: Text = field(default_factory=Text)
    created: str = ""
    rows: int = 0
    selected: str = ""
    r_squared: float | None = None
    measure: str = "R²"  # what `r_squared` is called in its family
    statuses: Mapping[str, str] = field(default_factory=dict)
    verdicts: Mapping[str, Text] = field(default_factory=dict)
    drift: bool = False
    moves: Text = field(default_factory=Text)  # those beyond noise
    concern: Text = field(default_factory=Text)  # why its report needs attention, if it does
    figures: Mapping[str, Text] = field(default_factory=dict)  # by their headers
    forecast: GroupForecast | None = None


@dataclass(frozen=True)
class Across:
    """The groups that have reports, compared. Its `wording` has the labels of all."""

    wording: Wording
    contrasts: Sequence[Contrast]


def _concern(w: Wording) -> Text:
    t, brief = w.t, w.conclusions.brief
    alarms = t("index.alarms", checks=w.checks(brief.alarms)) if brief.alarms else None
    use = t.optional(f"index.concerns.{brief.predictions_use}")
    shifted = w.labels(p.column for p in w.analysis.answers.predictors if p.slope_shift)
    return t.sentences(
        alarms, use, t("index.concerns.shifted", labels=shifted) if shifted else None
    )


def _figures(w: Wording) -> dict[str, Text]:
    summary, miss, found = w.analysis.prediction_summary, typical_miss(w), {}
    if summary and summary.total:
        header = plain(w.t("index.expected", total=total_name(w)))
        found[header] = total_size(w, summary.total).with_span()
    return found | ({plain(w.t("index.miss")): miss_text(w, miss[0])} if miss else {})


def entry_of(w: Wording, link: str) -> Entry:
    analysis = w.analysis
    assert analysis.group is not None
    return Entry(
        analysis.group,
        link=link,
        title=title_of(w, with_group=False),
        date=w.date(analysis.provenance.created),
        created=analysis.provenance.created,
        rows=analysis.data.rows_used,
        selected=analysis.selected,
        r_squared=analysis.model.fit.r_squared,
        measure=plain(w.t("comparison.table.r_squared")),
        statuses={name: finding.status for name, finding in analysis.model.checks.items()},
        verdicts={
            name: verdict_cell(w, finding, w.conclusions.brief.tones[name])
            for name, finding in analysis.model.checks.items()
        },
        drift=bool(analysis.changes and analysis.changes.drift),
        moves=moves_beyond_noise(w, analysis.changes, _MOVES) if analysis.changes else Text(),
        concern=_concern(w),
        figures=_figures(w),
        forecast=forecast_of(w),
    )


def _name(t: Locale, entry: Entry) -> Text:
    return text_of(entry.group.value) or t("index.blank")


def index_summary(entries: Sequence[Entry], t: Locale) -> Text:
    written = [entry for entry in entries if not entry.failure]
    doubtful = [_name(t, entry) for entry in written if entry.concern]
    drifting = [_name(t, entry) for entry in written if entry.drift]
    return t.sentences(
        t(
            "index.summary" if len(written) == len(entries) else "index.summary_some",
            written=t("index.written", count=len(written)),
            column=entries[0].group.label,
        )
        if written
        else t("index.none_written"),
        t("index.failed", count=len(entries) - len(written))
        if len(written) < len(entries)
        else None,
        t("index.doubtful", groups=t.listed(doubtful, 12)) if doubtful else None,
        t("index.none_doubtful") if written and not doubtful else None,
        t("index.drifting", groups=t.listed(drifting, 12)) if drifting else None,
    )


def _verdicts(entries: Sequence[Entry], t: Locale) -> Table:
    checks = list(dict.fromkeys(check for entry in entries for check in entry.verdicts))
    rows = [
        row(
            linked(entry.link, _name(t, entry)),
            whole(entry.rows),
            entry.selected,
            decimals(entry.r_squared, 3),
            *(entry.verdicts.get(check, "") for check in checks),
        )
        for entry in entries
    ]
    headers = [
        entries[0].group.label,
        t("index.rows"),
        t("comparison.table.model"),
        t.join(dict.fromkeys(entry.measure for entry in entries)),
    ]
    headers += [t(f"checks.{check}.name") for check in checks]
    return Table("groups", t("index.verdicts_caption"), headers, "lrlr" + "l" * len(checks), rows)


def _forecasts(written: Sequence[Entry]) -> list[GroupForecast]:
    """If that is what every group's report is about."""
    found = [entry.forecast for entry in written if entry.forecast]
    return found if len(found) == len(written) else []


def _forecasts_table(written: Sequence[Entry], t: Locale) -> Table | None:
    totals = [forecast.total.fit or 0 for forecast in _forecasts(written)]
    figures = list(dict.fromkeys(header for entry in written for header in entry.figures))
    rows = [
        row(linked(entry.link, _name(t, entry)), *(entry.figures.get(h, "") for h in figures))
        for _, entry in sorted(zip(totals, written, strict=False), key=lambda pair: -pair[0])
    ]
    if not rows:
        return None
    headers = [written[0].group.label, *figures]
    return Table("forecasts", None, headers, "l" + "r" * len(figures), rows)


def answers_across(written: Sequence[Entry], across: Across | None, t: Locale) -> list[Text]:
    names = [_name(t, entry) for entry in written]
    if across is None or len(written) < 2:
        return []
    if forecasts := _forecasts(written):
        return [forecasts_sentences(across.wording, forecasts, names)]
    return [contrast_sentences(across.wording, c, names) for c in across.contrasts]


def _effects(written: Sequence[Entry], across: Across, t: Locale) -> PageBlocks:
    w, contrasts, names = across.wording, across.contrasts, [_name(t, e) for e in written]
    time = w.analysis.role("order_by")
    if time and _forecasts(written):  # the forecasts have said what time does
        contrasts = [contrast for contrast in contrasts if contrast.column != time.name]
    if not contrasts:
        return
    charts = list(filter(None, (contrast_chart(w, c, names) for c in contrasts)))
    some = t("index.figure_some") if len(written) > 1.5 * NAMED_GROUPS else None
    yield (Figure(t.sentences(t("index.figure"), some), charts, "halves") if charts else None)
    figures = list(dict.fromkeys(header for entry in written for header in entry.figures))
    figures = [] if _forecasts(written) else figures
    rows = [
        row(
            linked(written[place].link, names[place]),
            *(contrast_cell(w, contrast, place) for contrast in contrasts),
            *(written[place].figures.get(header, "") for header in figures),
            style="first",
        )
        for place in dict.fromkeys([*contrasts[0].ranking, *range(len(written))])
    ]
    headers = [written[0].group.label, *(contrast_header(w, c) for c in contrasts), *figures]
    caption = t("index.ranked", response=w.outcome(), level=w.confidence)
    yield Table("effects", caption, headers, "l" + "r" * (len(headers) - 1), rows)


def index_of(
    entries: Sequence[Entry], across: Across | None, title: str | None, t: Locale
) -> Document:
    written, label = [entry for entry in entries if not entry.failure], entries[0].group.label

    def listed(name: str, header: str, rows: list[Row]) -> Table | None:
        return Table(name, None, [label, t(header)], "ll", rows, style="prose") if rows else None

    failures = [row(_name(t, entry), entry.failure) for entry in entries if entry.failure]
    drifts = [row(_name(t, entry), entry.moves) for entry in written if entry.drift]
    concerns = [row(linked(e.link, _name(t, e)), e.concern) for e in written if e.concern]
    parts: dict[str, list[PageBlock]] = {
        "failures": present([listed("failures", "index.reason", failures)]),
        "drifts": present([listed("drifts", "index.moves", drifts)]),
        "by_forecast": present([_forecasts_table(written, t)]),
        "attention": present([listed("attention", "index.reason", concerns)]),
        "effects": present(_effects(written, across, t)) if across else [],
        "verdicts": [_verdicts(written, t)] if written else [],
    }
    said = [*answers_across(written, across, t), index_summary(entries, t)]
    opening = [Paragraph(text, "lead" if place else "answer") for place, text in enumerate(said)]
    sections = [Section("summary", 0, Text(), opening)]
    sections += [Section(name, 0, t(f"index.{name}"), own) for name, own in parts.items() if own]
    shared = written[0].title if written else title or t("report.kind")
    return Document(
        title=plain(t(continuing("index.title", shared), title=shared, column=label)),
        kind=t("index.kind"),
        byline=[entry.date for entry in written[:1]],
        sections=sections,
        created=written[0].created if written else "",
    )


def index_text(entries: Sequence[Entry], across: Across | None, t: Locale, above: str = "") -> str:
    """Leaves out the failures that the text `above` it already gives."""

    def line(entry: Entry) -> str:
        noted = [entry.concern] if entry.concern else []
        fit = f"{entry.selected}, {entry.measure} {numbers.fixed(entry.r_squared, 3)}"
        return plain(
            t(
                "level",
                label=_name(t, entry),
                level=entry.failure or t.join([fit, *noted], "semicolon"),
            )
        )

    lines = []
    for entry in entries:
        if not (entry.failure and f"\n{entry.group.value or '(blank)'}: {entry.failure}" in above):
            lines.append(line(entry))
        if entry.drift:
            lines.append("  " + plain(t("changes.moves", moves=entry.moves)))
    said = answers_across([entry for entry in entries if not entry.failure], across, t)
    return "\n".join([*map(plain, [*said, index_summary(entries, t)]), "", *lines, ""])
