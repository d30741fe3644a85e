"""The page that compares a run's groups."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.document import numbers
from reportgen.document.appearance import Appearance
from reportgen.document.assembly import title_of
from reportgen.document.blocks import (
    Document,
    Figure,
    PageBlock,
    PageBlocks,
    Paragraph,
    Section,
    present,
)
from reportgen.document.locale import Locale
from reportgen.document.sentences.drift import moves_beyond_noise
from reportgen.document.sentences.findings import (
    verdict_of,
)
from reportgen.document.tables import Row, Table, decimals, row, whole
from reportgen.document.text import (
    LINE_BREAK,
    Text,
    linked,
    marked,
    plain,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart, Layer, Panel, Scale
from reportgen.results.analysis import Analysis, Group
from reportgen.results.models import Coefficient

_TERMS = 4
_KEPT_TERMS = 12
_NAMED_GROUPS = 60
_MOVES = 6

Interval = tuple[float | None, float | None, float | None]


@dataclass(frozen=True)
class Entry:
    """All that is kept of a group's report, so that memory doesn't grow with their number."""

    group: Group
    failure: str | None = None
    excused: bool = False  # it has no report, but that doesn't fail the run
    link: str = ""
    title: str = ""
    date: Text = field(default_factory=Text)
    rows: int = 0
    selected: str = ""
    r_squared: float | None = None
    statuses: Mapping[str, str] = field(default_factory=dict)
    verdicts: Mapping[str, Text] = field(default_factory=dict)
    drift: bool = False
    moves: Text = field(default_factory=Text)  # those beyond noise
    effects: Mapping[str, Mapping[str, Interval]] = field(
        default_factory=dict
    )  # by model and label


def entry_of(analysis: Analysis, appearance: Appearance, link: str) -> Entry:
    w, effects = Wording(analysis, appearance), {}
    for name, model in analysis.models.items():
        # Columns that each group's rows shaped have coefficients that don't compare.
        fitted = [c for c in model.coefficients if c.parts and not any(p.learned for p in c.parts)]
        effects[name] = {
            _term(w, model.references, c): (c.estimate, c.conf_low, c.conf_high)
            for c in fitted[:_KEPT_TERMS]
        }
    assert analysis.group is not None
    return Entry(
        analysis.group,
        link=link,
        title=title_of(w, with_group=False),
        date=w.date(analysis.provenance.created),
        rows=analysis.data.rows_used,
        selected=analysis.selected,
        r_squared=analysis.model.fit.r_squared,
        statuses={name: finding.status for name, finding in analysis.model.checks.items()},
        verdicts={name: verdict_of(w, name) for name in analysis.model.checks},
        drift=bool(analysis.changes and analysis.changes.drift),
        moves=moves_beyond_noise(w, analysis.changes, _MOVES) if analysis.changes else Text(),
        effects=effects,
    )


def _term(w: Wording, references: Mapping[str, str], coefficient: Coefficient) -> str:
    """With its reference level, which may differ between groups."""
    against = [references[part.code] for part in coefficient.parts if part.code in references]
    label = w.coefficient(coefficient)
    return plain(w.t("index.against", label=label, levels=w.t.join(against))) if against else label


def _name(t: Locale, entry: Entry) -> Text:
    return text_of(entry.group.value) or t("index.blank")


def index_summary(entries: Sequence[Entry], t: Locale) -> Text:
    written = [entry for entry in entries if not entry.failure]
    failing = sum("fail" in entry.statuses.values() for entry in written)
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
        t("index.failing", count=failing)
        if failing
        else t("index.none_failing")
        if written
        else None,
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
        t("comparison.table.r_squared"),
    ]
    headers += [t(f"checks.{check}.name") for check in checks]
    return Table("groups", t("index.verdicts_caption"), headers, "lrlr" + "l" * len(checks), rows)


def _effects(entries: Sequence[Entry], t: Locale, level: str) -> PageBlocks:
    choices = Counter(entry.selected for entry in entries)
    model = choices.most_common(1)[0][0]
    terms = [
        term
        for term, _ in Counter(term for e in entries for term in e.effects[model]).most_common(
            _TERMS
        )
    ]
    if not terms:
        return
    found = [
        [entry.effects[model].get(term, (None, None, None)) for term in terms] for entry in entries
    ]

    def cell(value: Interval) -> Text:
        span = (
            t("span", low=numbers.number(value[1]), high=numbers.number(value[2]))
            if value[1] is not None
            else ""
        )
        return text_of(numbers.number(value[0]), LINE_BREAK, marked("small", span))

    rows = [
        row(_name(t, entry), *map(cell, values))
        for entry, values in zip(entries, found, strict=True)
    ]
    caption = t("index.effects_caption", model=t.model(model), level=level)
    names, places, charts = (
        [plain(_name(t, entry)) for entry in entries][::-1],
        list(range(len(entries))),
        [],
    )
    for index, term in enumerate(terms):
        estimates, lows, highs = zip(*(values[index] for values in found[::-1]), strict=True)
        layers = [
            Layer("guide", [0, 0], [-1, len(entries)]),
            Layer("ranges", lows, places, highs),
            Layer("points", estimates, places),
        ]
        size = (3.3, 0.6 + 0.15 * min(max(len(entries), 5), _NAMED_GROUPS))
        charts.append(
            Chart(
                [Panel(Scale(term), Scale(levels=names), layers)],
                plain(t("index.alt", term=term)),
                size,
            )
        )
    some = t("index.figure_some") if len(entries) > 1.5 * _NAMED_GROUPS else None
    yield Paragraph(t("index.common")) if len(choices) > 1 else None
    yield Table("effects", caption, [entries[0].group.label, *terms], "l" + "r" * len(terms), rows)
    yield Figure(t.sentences(t("index.figure"), some), charts, "halves")


def index_of(entries: Sequence[Entry], title: str | None, confidence: float, t: Locale) -> Document:
    written, label = [entry for entry in entries if not entry.failure], entries[0].group.label

    def listed(name: str, header: str, rows: list[Row]) -> Table | None:
        return Table(name, None, [label, t(header)], "ll", rows, style="prose") if rows else None

    failures = [row(_name(t, entry), entry.failure) for entry in entries if entry.failure]
    drifts = [row(_name(t, entry), entry.moves) for entry in written if entry.drift]
    parts: dict[str, list[PageBlock]] = {
        "failures": present([listed("failures", "index.reason", failures)]),
        "drifts": present([listed("drifts", "index.moves", drifts)]),
        "verdicts": [_verdicts(written, t)] if written else [],
        "effects": present(_effects(written, t, numbers.level(confidence))) if written else [],
    }
    sections = [Section("summary", 0, Text(), [Paragraph(index_summary(entries, t), "lead")])]
    sections += [Section(name, 0, t(f"index.{name}"), own) for name, own in parts.items() if own]
    shared = written[0].title if written else title or t("report.kind")
    return Document(
        title=plain(t("index.title", title=shared, column=label)),
        kind=t("index.kind"),
        byline=[entry.date for entry in written[:1]],
        sections=sections,
    )


def index_text(entries: Sequence[Entry], t: Locale, above: str = "") -> str:
    """Leaves out the failures that the text `above` it already gives."""

    def line(entry: Entry) -> str:
        noted = [
            t("level", label=t(f"checks.{check}.name"), level=t(f"status.{status}"))
            for check, status in entry.statuses.items()
            if status in ("warn", "fail")
        ]
        fit = f"{entry.selected}, R² {numbers.fixed(entry.r_squared, 3)}"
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
    return "\n".join([plain(index_summary(entries, t)), "", *lines, ""])
