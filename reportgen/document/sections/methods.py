"""Methods and provenance."""

from collections.abc import Iterator
from typing import Any

import yaml
from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.tables import Row, Table, row
from reportgen.document.voice import Voice
from reportgen.document.words import plain
from reportgen.results.analysis import Analysis

_CONFIG_LINES = 70
_LISTED_FILES = 12


def config_text(analysis: Analysis) -> str:
    """The config as YAML, with the formulas on lines of their own."""

    def dump(key: str, value: Any) -> str:
        inline = (
            None if isinstance(value, dict | list) and key not in ("models", "exclude") else False
        )
        return yaml.safe_dump(
            {key: value}, sort_keys=False, allow_unicode=True, width=100, default_flow_style=inline
        )

    return "".join(dump(key, value) for key, value in analysis.provenance.config.items())


def _paragraphs(v: Voice) -> list[Markup]:
    t, rule, weights = v.t, v.analysis.choice.rule, v.analysis.role("weights")
    method = t("methods.weighted", weights=weights.label) if weights else t("methods.ordinary")
    by_criterion = f"methods.rules.{rule}" not in t
    selection = (
        t("methods.rules.criterion", criterion=t(f"comparison.{rule}"))
        if by_criterion
        else t(f"methods.rules.{rule}")
    )
    waivers = [
        t("methods.waiver", check=t(f"checks.{name}.name"), reason=finding.waiver)
        for name, finding in v.model.checks.items()
        if finding.waiver
    ]
    return [
        t("methods.fitting", method=method, errors=v.errors(), level=v.level),
        t("methods.comparing", rule=selection),
        *[t("methods.shares")] * (len(v.analysis.answers.contributions) > 1),
        t("methods.verdicts"),
        t("methods.waivers", waivers=t.join(waivers, "semicolon") or t("methods.no_waivers")),
        t("methods.limitations"),
    ]


def _rules(v: Voice) -> Table:
    t, key, rows = v.t, "methods.table", []
    for check in v.model.checks:
        limits = {
            name: f"{x:g}" if isinstance(x, float) else x
            for name, x in v.config["checks"][check].items()
        }
        if check == "linearity":
            limits["max_share"] = numbers.level(float(limits["max_share"]))
        if check == "collinearity":
            limits["on_correlation"] = t(f"status.{limits['on_correlation']}").lower()
        rows.append(
            row(
                t(f"checks.{check}.name"),
                t(f"{key}.{check}.evidence", **limits),
                t(f"{key}.{check}.size", **limits),
            )
        )
    headers = [t(f"{key}.{name}") for name in ("check", "evidence", "size")]
    return Table("rules", t(f"{key}.caption"), headers, "lll", rows, style="prose")


def _provenance(v: Voice) -> Iterator[Row]:
    t, analysis, key = v.t, v.analysis, "methods.provenance"
    data, made = analysis.data, analysis.provenance

    def hashed(kind: str, name: object, digest: str | None, note: str | None = None) -> Row:
        text = t(f"{key}.sha256", digest=digest)
        return row(
            t(f"{key}.{kind}", name=name),
            t("with_note", text=text, note=t(f"{key}.{note}")) if note else text,
        )

    yield row(t(f"{key}.id"), made.report_id)
    yield row(t(f"{key}.created"), made.created.replace("T", " ").replace("Z", " UTC"))
    of_what = "files_hash" if len(data.files) > 1 else None if data.files[0].sha256 else "rows_hash"
    yield hashed("data", v.source(), data.sha256, of_what)
    for file in data.files[:_LISTED_FILES] if len(data.files) > 1 else []:
        yield hashed("data", file.name, file.sha256)
    if (summary := analysis.prediction_summary) and summary.file:
        yield hashed("predict", summary.file, summary.sha256)
    yield hashed("config", made.config_name, made.config_sha256)
    for name, digest in made.templates.items():
        yield hashed("template", name, digest)
    excluded = data.rows_read - data.rows_used
    yield row(
        t(f"{key}.rows"),
        t(f"{key}.reconciliation", read=data.rows_read, used=data.rows_used, excluded=excluded),
    )
    yield row(
        t(f"{key}.versions"), t.join(f"{name} {version}" for name, version in made.versions.items())
    )


def build(v: Voice) -> dict[str, Any]:
    lines = config_text(v.analysis).splitlines()
    if len(lines) > _CONFIG_LINES:
        lines[_CONFIG_LINES:] = [plain(v.t("methods.config_cut", count=len(lines) - _CONFIG_LINES))]
    return {
        "paragraphs": _paragraphs(v),
        "rules": _rules(v),
        "provenance": Table("provenance", None, [], "ll", list(_provenance(v)), style="prose"),
        "config": "\n".join(lines),
    }
