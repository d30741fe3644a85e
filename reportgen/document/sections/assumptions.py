"""The selected model's five checks, its influential rows, and the remedies tried."""

from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.numbers import fixed, p_text
from reportgen.document.sections import findings
from reportgen.document.sections.diagnostics import Plots
from reportgen.document.tables import (
    Table,
    decimals,
    numeric,
    p_value,
    row,
    whole,
    without_blank_remarks,
)
from reportgen.document.voice import Voice, badge
from reportgen.document.words import capitalised
from reportgen.results.checks import Finding, Remedy

_REMEDIES = 3  # spelled out per check
_VIF_ROWS = 15
_OUTCOME_STATUS = {"clears": "pass", "allows_for": "pass", "softens": "warn", "remains": "fail"}


def _tests(v: Voice, check: str, finding: Finding) -> Table | None:
    t, key, rows = v.t, "checks.tests", []
    if not any(test.statistic is not None for test in finding.tests.values()):
        return None
    for name, test in finding.tests.items():
        variant = test.variant if name == "durbin_watson" else name
        detail = (
            t(f"{key}.reasons.{test.reason}") if test.reason else t(f"{key}.variants.{variant}")
        )
        df = ", ".join(str(count) for count in (test.df, test.df_residual) if count)
        label = Markup("{} <small>{}</small>").format(t(f"{key}.{name}"), detail)
        rows.append(row(label, numeric(test.statistic), df, p_value(test.p_value)))
    headers = [t(f"{key}.{name}") for name in ("test", "statistic", "df", "p")]
    return Table(check, None, headers, "lrrr", rows, style="tests")


def _inflation(v: Voice, finding: Finding) -> Table | None:
    t, key = v.t, "checks.collinearity.table"
    if len(finding.vif) < 2:
        return None
    df = {test.term: test.df for test in v.model.anova}
    ranked = sorted(finding.vif, key=lambda term: -round(finding.inflation.get(term) or 0, 9))
    rows = [
        row(
            v.term(term),
            whole(df.get(term)),
            numeric(finding.vif[term]),
            numeric(finding.inflation.get(term)),
        )
        for term in (ranked if len(ranked) > _VIF_ROWS else finding.vif)
    ]
    limits = v.config["checks"]["collinearity"]
    kin = any(
        abs((finding.inflation.get(term) or 0) ** df[term] / (vif or 1) - 1) > 1e-6
        for term, vif in finding.vif.items()
    )
    caption = t.paragraph(
        t(
            f"{key}.caption",
            warn=numbers.short(limits["warn_vif"]),
            fail=numbers.short(limits["max_vif"]),
        ),
        t(f"{key}.kin") if kin else None,
    )
    headers = [
        t("questions.table.term"),
        t("models.anova.df"),
        t(f"{key}.gvif"),
        t(f"{key}.judged"),
    ]
    return Table("collinearity", caption, headers, "lrrr", rows, most=_VIF_ROWS)


def _context(v: Voice, check: str, finding: Finding) -> Markup | None:
    t = v.t
    if check == "collinearity" and len(finding.departures) > 1:
        one, two = map(v.term, finding.departures[1].subjects)
        limit = numbers.short(v.config["checks"][check]["max_correlation"])
        return t(
            "checks.collinearity.closest",
            r=fixed(finding.measures["correlation"]),
            one=one,
            two=two,
            limit=limit,
        )
    if check == "normality" and finding.reason == "nothing_found":
        return capitalised(t("checks.normality.size", **findings.shape_measures(finding))) + t(
            "models.end"
        )
    if check == "independence" and finding.status != "not_assessed":
        time, panel = v.analysis.role("order_by"), v.analysis.role("panel")
        kind = "order_panel" if panel else "order" if time else "order_file"
        return t(
            f"checks.independence.{kind}", time=time and time.label, panel=panel and panel.label
        )
    return None


def _check(v: Voice, check: str, finding: Finding, plots: Plots | None) -> dict[str, Any]:
    t = v.t
    return {
        "name": check,
        "title": t(f"checks.{check}.title"),
        "verdict": findings.verdict(v, finding),
        "assumption": t(f"checks.{check}.assumption"),
        "why": t.paragraph(
            findings.headline(v, check), _context(v, check, finding), findings.reasoning(v, check)
        ),
        "meaning": t.paragraph(findings.meaning(v, check), findings.notes(v, finding)),
        "table": _inflation(v, finding) if check == "collinearity" else _tests(v, check, finding),
        "figures": getattr(plots, check, list)(),
    }


def _influence(v: Voice, plots: Plots | None) -> dict[str, Any] | None:
    t, found = v.t, v.model.influence
    measured = [entry for entry in found.rows if entry.cooks_distance is not None]
    if not measured:
        return None
    named = {
        flag: [entry.name for entry in found.rows if flag in entry.flags]
        for flag in ("influential", "outlier")
    }
    limit, first = numbers.short(found.cooks_limit), measured[0]
    said = [
        t("influence.some", limit=limit, rows=t.named_rows(named["influential"]))
        if named["influential"]
        else t(
            "influence.none",
            value=numbers.number(first.cooks_distance),
            row=t.named_rows([first.name]),
            limit=limit,
        )
    ]
    if named["outlier"]:
        said.append(t("influence.outliers", rows=t.named_rows(named["outlier"])))
    for entry in [entry for entry in found.rows if entry.sole_levels][:3]:
        levels = [
            t("level", label=v.label(name), level=level)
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
    return {
        "text": t.paragraph(*said),
        "table": without_blank_remarks(table),
        "figure": plots.leverage() if plots else None,
    }


def _remedy(v: Voice, remedy: Remedy) -> dict[str, Any]:
    t, before = v.t, v.model.fit.bic
    outcome = (
        "allows_for"
        if remedy.allows_for
        else "remains"
        if not remedy.clears
        else "softens"
        if remedy.status == "warn"
        else "clears"
    )
    changes = [
        t(
            f"remedies.changes.{c.kind}",
            label=v.label(c.column),
            p=p_text(c.p_after),
            ratio=fixed(c.ratio),
        )
        for c in remedy.changes
    ]
    masked = outcome == "remains" and remedy.status != "fail"
    refitted = before is not None and remedy.bic is not None and not remedy.allows_for
    return {
        "name": capitalised(findings.remedy_name(v, remedy)),
        "verdict": badge(_OUTCOME_STATUS[outcome], t(f"remedies.labels.{outcome}"))
        if remedy.status
        else None,
        "text": t.paragraph(
            t("remedies.masked" if masked else f"remedies.{outcome}") if remedy.status else None,
            t(
                f"remedies.{'also_clears' if remedy.clears else 'clears_others'}",
                checks=v.checks(remedy.also_clears),
            )
            if remedy.also_clears
            else None,
            t("remedies.breaks", checks=v.checks(remedy.breaks)) if remedy.breaks else None,
            t("remedies.fit", before=fixed(before, 1), after=fixed(remedy.bic, 1))
            if refitted
            else None,
            t("remedies.changed", changes=t.listed(changes, 4))
            if changes
            else t("remedies.unchanged"),
        ),
        # Lines for a fix that mends nothing and fits worse would only be noise.
        "config": remedy.config.strip()
        if outcome != "remains"
        or remedy.also_clears
        or not refitted
        or (remedy.bic or 0) < (before or 0)
        else None,
    }


def _remedies(v: Voice) -> list[dict[str, Any]]:
    """By check. A fix that was tried for several is shown once, under the first that it mends."""
    once: dict[str, Remedy] = {}
    for remedy in v.model.remedies:
        if remedy.config not in once or (remedy.clears and not once[remedy.config].clears):
            once[remedy.config] = remedy
    groups = []
    for check in dict.fromkeys(remedy.check for remedy in once.values()):
        own = [
            remedy
            for remedy in v.model.remedies
            if remedy.check == check and once[remedy.config] is remedy
        ]
        lesser = [remedy for remedy in own[_REMEDIES:] if remedy.kind != "without_influential"]
        names = v.t.join((findings.remedy_name(v, remedy) for remedy in lesser), "semicolon")
        groups.append(
            {
                "title": v.t(
                    "remedies.for_influence" if check == "influence" else "remedies.for",
                    check=v.checks([check] * (check != "influence")),
                ),
                "remedies": [_remedy(v, remedy) for remedy in own if remedy not in lesser],
                "others": v.t("remedies.also_tried", remedies=names) if lesser else None,
            }
        )
    return groups


def build(v: Voice) -> dict[str, Any]:
    t, charts, data = v.t, v.analysis.charts, v.analysis.data
    plots = Plots(v, charts.fitted, charts.diagnostics) if charts and charts.diagnostics else None
    sampled = (
        t("checks.sampled", rows=t.rows(data.rows_sampled))
        if data.rows_sampled < data.rows_used
        else None
    )
    few = any(finding.few_rows for finding in v.model.checks.values())
    exact, few_rows = (
        v.model.fit.exact,
        t("checks.few_rows", rows=t.rows(data.rows_used)) if few else None,
    )
    checks = {
        name: found for name, found in v.model.checks.items() if not exact or name == "collinearity"
    }
    return {
        "intro": t("checks.exact")
        if exact
        else t.paragraph(t("checks.intro", name=v.t.model(v.analysis.selected)), few_rows, sampled),
        "checks": [_check(v, name, finding, plots) for name, finding in checks.items()],
        "influence": _influence(v, plots),
        "remedies": _remedies(v),
    }
