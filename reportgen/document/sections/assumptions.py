"""The selected model's checks, its influential rows, and the remedies tried."""

from reportgen.document import numbers
from reportgen.document.blocks import (
    Container,
    Heading,
    PageBlocks,
    Paragraph,
    side_by_side,
)
from reportgen.document.plots import in_rows, plots_of
from reportgen.document.sections import remedies
from reportgen.document.sentences.bases import decisive_rows
from reportgen.document.sentences.findings import (
    details,
    headline,
    meaning,
    notes,
    reasoning,
    verdict_of,
)
from reportgen.document.tables import (
    Table,
    decimals,
    numeric,
    p_value,
    row,
    whole,
    without_blank_remarks,
)
from reportgen.document.text import (
    Text,
    marked,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.results.checks import Finding

_VIF_ROWS = 15


def _tests(w: Wording, check: str, finding: Finding) -> Table | None:
    t, key, rows = w.t, "checks.tests", []
    if not any(test.statistic is not None for test in finding.tests.values()):
        return None
    for name, test in finding.tests.items():
        variant = t.first_of(f"{key}.variants.{test.variant}", f"{key}.variants.{name}")
        detail = t(f"{key}.reasons.{test.reason}") if test.reason else t.optional(variant)
        df = ", ".join(str(count) for count in (test.df, test.df_residual) if count)
        label = text_of(t(f"{key}.{name}"), " ", marked("small", detail))
        rows.append(row(label, numeric(test.statistic), df, p_value(test.p_value)))
    headers = [t(f"{key}.{name}") for name in ("test", "statistic", "df", "p")]
    return Table(check, None, headers, "lrrr", rows, style="tests")


def _inflation(w: Wording, check: str, finding: Finding) -> Table | None:
    t, key = w.t, f"checks.{check}.table"
    if len(finding.vif) < 2:
        return None
    df = {test.term: test.df for test in w.model.terms}
    ranked = sorted(finding.vif, key=lambda term: -round(finding.inflation.get(term) or 0, 9))
    rows = [
        row(
            w.term(term),
            whole(df.get(term)),
            numeric(finding.vif[term]),
            numeric(finding.inflation.get(term)),
        )
        for term in (ranked if len(ranked) > _VIF_ROWS else finding.vif)
    ]
    caption = t.sentences(
        t(f"{key}.caption", **w.settings_of(check)),
        t(f"{key}.kin") if w.conclusions.inflation_leaves_out_kin else None,
    )
    headers = [
        t("questions.table.term"),
        t("models.anova.df"),
        t(f"{key}.gvif"),
        t(f"{key}.judged"),
    ]
    return Table(check, caption, headers, "lrrr", rows, most=_VIF_ROWS)


def _check(w: Wording, check: str) -> PageBlocks:
    t, finding = w.t, w.model.checks[check]
    yield Heading(text_of(t(f"checks.{check}.title"), " ", verdict_of(w, check)), anchor=check)
    assumption = t("checks.assumes", text=t(f"checks.{check}.assumption"))
    yield Paragraph(assumption, "assumption", keep_with_next=True)
    yield Paragraph(t.sentences(headline(w, check), details(w, check), reasoning(w, check)))
    yield Paragraph(t.sentences(meaning(w, check), notes(w, check)))
    yield _tests(w, check, finding)
    yield _inflation(w, check, finding)
    yield from in_rows(plots_of(w, check))


def _influence(w: Wording) -> PageBlocks:
    t, found = w.t, w.model.influence
    measured = [entry for entry in found.rows if entry.cooks_distance is not None]
    if not measured:
        return
    named = {
        flag: [entry.name for entry in found.rows if flag in entry.flags]
        for flag in ("influential", "outlier")
    }
    decisive = decisive_rows(w)
    limit, first = numbers.short(found.cooks_limit), measured[0]
    said = [
        t("influence.some", limit=limit, rows=t.named_rows(named["influential"]))
        if named["influential"]
        else t(
            "influence.largest" if decisive else "influence.none",
            value=numbers.number(first.cooks_distance),
            row=t.named_rows([first.name]),
            limit=limit,
        )
    ]
    said += [decisive] if decisive else []
    if named["outlier"]:
        said.append(t("influence.outliers", rows=t.named_rows(named["outlier"])))
    for entry in [entry for entry in found.rows if entry.sole_levels][:3]:
        levels = [
            t("level", label=w.label(name), level=level)
            for name, level in entry.sole_levels.items()
        ]
        said.append(t("influence.sole", row=entry.name, levels=t.listed(levels)))
    if found.leverage_one:
        said.append(t("influence.solo"))
    rows = [
        row(
            entry.name,
            numeric(entry.leverage, lambda value: numbers.number(value, 3)),
            decimals(entry.studentised_residual),
            t("influence.undefined")
            if entry.cooks_distance is None
            else numeric(entry.cooks_distance),
            t.join(t(f"influence.flags.{flag}") for flag in entry.flags),
        )
        for entry in found.rows
    ]
    headers = [
        t(f"influence.{name}") for name in ("row", "leverage", "residual", "cooks", "remarks")
    ]
    table = Table("influence", t("influence.caption"), headers, "lrrrl", rows, most=10)
    yield Heading(t("influence.title"))
    text = Container("beside", [Paragraph(t.sentences(*said))])
    yield side_by_side(*plots_of(w, "influence"), text)
    yield without_blank_remarks(table)


def _intro(w: Wording) -> Text:
    t, data, checks = w.t, w.analysis.data, w.model.checks
    if w.model.fit.exact:
        return t("checks.exact")
    has_few = any(finding.few_rows for finding in checks.values())
    is_sampled = data.rows_sampled < data.rows_used
    return t.sentences(
        t("checks.intro", name=t.model(w.analysis.selected), checks=len(checks)),
        t("checks.few_rows", rows=t.rows(data.rows_used)) if has_few else None,
        t("checks.sampled", rows=t.rows(data.rows_sampled)) if is_sampled else None,
    )


def blocks(w: Wording) -> PageBlocks:
    yield Paragraph(_intro(w))
    for check, finding in w.model.checks.items():
        if finding.reason != "exact_fit":
            yield from _check(w, check)
    yield from _influence(w)
    yield from remedies.blocks(w)
