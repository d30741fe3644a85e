"""The page that compares a run's groups."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from reportgen.config.schema import CHECKS, Config
from reportgen.document import numbers
from reportgen.document.appearance import Appearance
from reportgen.document.layout import title_of
from reportgen.document.sections.changes import moves_beyond_noise
from reportgen.document.sections.findings import verdict
from reportgen.document.tables import Table, decimals, row, whole
from reportgen.document.voice import Voice
from reportgen.document.words import Words, plain, safe
from reportgen.figures.chart import Chart, Figure, Layer, Panel, Scale, draw_all
from reportgen.results.analysis import Analysis, Group
from reportgen.writers.html import Page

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
    date: Markup = field(default_factory=Markup)
    rows: int = 0
    selected: str = ""
    r_squared: float | None = None
    statuses: Mapping[str, str] = field(default_factory=dict)
    verdicts: Sequence[Markup] = ()
    drift: bool = False
    moves: Markup = field(default_factory=Markup)  # those beyond noise
    effects: Mapping[str, Mapping[str, Interval]] = field(
        default_factory=dict
    )  # by model and label


def entry_of(analysis: Analysis, appearance: Appearance, link: str) -> Entry:
    v, effects = Voice(analysis, appearance.words()), {}
    for name, model in analysis.models.items():
        # Orthogonal and scaled columns are learned per group, so their coefficients don't compare.
        fitted = [
            c for c in model.coefficients if c.parts and not any("poly(" in p.code for p in c.parts)
        ]
        effects[name] = {
            _term(v, model.references, c): (c.estimate, c.conf_low, c.conf_high)
            for c in fitted[:_KEPT_TERMS]
        }
    assert analysis.group is not None
    return Entry(
        analysis.group,
        link=link,
        title=title_of(v, with_group=False),
        date=v.date(analysis.provenance.created),
        rows=analysis.data.rows_used,
        selected=analysis.selected,
        r_squared=analysis.model.fit.r_squared,
        statuses={name: finding.status for name, finding in analysis.model.checks.items()},
        verdicts=[verdict(v, analysis.model.checks[name]) for name in CHECKS],
        drift=bool(analysis.changes and analysis.changes.drift),
        moves=moves_beyond_noise(v, analysis.changes, _MOVES) if analysis.changes else Markup(),
        effects=effects,
    )


def _term(v: Voice, references: Mapping[str, str], coefficient: Any) -> str:
    """With its reference level, which may differ between groups."""
    against = [references[part.code] for part in coefficient.parts if part.code in references]
    label = v.coefficient(coefficient)
    return plain(v.t("index.against", label=label, levels=v.t.join(against))) if against else label


def _name(t: Words, entry: Entry) -> Markup:
    return safe(entry.group.value) or t("index.blank")


def index_summary(entries: Sequence[Entry], t: Words) -> Markup:
    written = [entry for entry in entries if not entry.failure]
    failing = sum("fail" in entry.statuses.values() for entry in written)
    drifting = [_name(t, entry) for entry in written if entry.drift]
    return t.paragraph(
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


def _verdicts(entries: Sequence[Entry], t: Words) -> Table:
    rows = [
        row(
            Markup('<a href="./{}">{}</a>').format(quote(entry.link), _name(t, entry)),
            whole(entry.rows),
            entry.selected,
            decimals(entry.r_squared, 3),
            *entry.verdicts,
        )
        for entry in entries
    ]
    headers = [
        entries[0].group.label,
        t("index.rows"),
        t("comparison.table.model"),
        t("comparison.table.r_squared"),
    ]
    headers += [t(f"checks.{check}.name") for check in CHECKS]
    return Table("groups", t("index.verdicts_caption"), headers, "lrlr" + "l" * 5, rows)


def _effects(entries: Sequence[Entry], t: Words, level: str) -> dict[str, Any] | None:
    choices = Counter(entry.selected for entry in entries)
    model = choices.most_common(1)[0][0]
    terms = [
        term
        for term, _ in Counter(term for e in entries for term in e.effects[model]).most_common(
            _TERMS
        )
    ]
    if not terms:
        return None
    found = [
        [entry.effects[model].get(term, (None, None, None)) for term in terms] for entry in entries
    ]

    def cell(value: Interval) -> Markup:
        span = (
            t("span", low=numbers.number(value[1]), high=numbers.number(value[2]))
            if value[1] is not None
            else ""
        )
        return Markup("{}<br><small>{}</small>").format(numbers.number(value[0]), span)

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
    return {
        "note": t("index.common") if len(choices) > 1 else None,
        "table": Table(
            "effects", caption, [entries[0].group.label, *terms], "l" + "r" * len(terms), rows
        ),
        "figure": Figure(t.paragraph(t("index.figure"), some), charts, "halves"),
    }


def index_html(entries: Sequence[Entry], config: Config, appearance: Appearance) -> str:
    t, written = appearance.words(), [entry for entry in entries if not entry.failure]
    failures = [row(_name(t, entry), entry.failure) for entry in entries if entry.failure]
    drifts = [row(_name(t, entry), entry.moves) for entry in written if entry.drift]
    effects = _effects(written, t, numbers.level(config.confidence)) if written else None
    charts = effects["figure"].charts if effects else []
    label = entries[0].group.label
    context = {
        "title": plain(
            t(
                "index.title",
                title=written[0].title if written else config.title or t("report.kind"),
                column=label,
            )
        ),
        "date": written[0].date if written else "",
        "summary": index_summary(entries, t),
        "failures": Table(
            "failures", None, [label, t("index.reason")], "ll", failures, style="prose"
        )
        if failures
        else None,
        "drifts": Table("drifts", None, [label, t("index.moves")], "ll", drifts, style="prose")
        if drifts
        else None,
        "verdicts": _verdicts(written, t) if written else None,
        "effects": effects,
    }
    return Page(appearance, t, "index.html", charts, context).html(
        "screen", draw_all(charts, appearance.options.accent)
    )


def index_text(entries: Sequence[Entry], t: Words, above: str = "") -> str:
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
