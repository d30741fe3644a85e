"""Methods and provenance."""

from collections.abc import Iterator
from typing import Any

import yaml

from reportgen.document.blocks import (
    Heading,
    Listing,
    PageBlocks,
    Paragraph,
)
from reportgen.document.sentences.bases import errors_sentence
from reportgen.document.tables import Row, Table, row
from reportgen.document.text import Text, plain
from reportgen.document.wording import Wording
from reportgen.results.analysis import Analysis

_CONFIG_LINES = 70
_LISTED_FILES = 12


def config_text(analysis: Analysis) -> str:
    """The config as YAML, with the formulas on lines of their own, and only the checks made."""

    def dump(key: str, value: Any) -> str:
        inline = (
            None if isinstance(value, dict | list) and key not in ("models", "exclude") else False
        )
        return yaml.safe_dump(
            {key: value}, sort_keys=False, allow_unicode=True, width=100, default_flow_style=inline
        )

    config, made = (
        analysis.provenance.config,
        {c for m in analysis.models.values() for c in m.checks},
    )
    limits = {name: own for name, own in config["checks"].items() if name in made}
    return "".join(dump(key, value) for key, value in (config | {"checks": limits}).items())


def _paragraphs(w: Wording) -> list[Text]:
    t, rule, weights = w.t, w.analysis.choice.rule, w.analysis.role("weights")
    method = t(
        f"methods.{'weighted' if weights else 'ordinary'}",
        weights=weights and w.label(weights.name),
        family=t(f"families.{w.model.family}"),
    )
    by_criterion = f"methods.rules.{rule}" not in t
    selection = (
        t("methods.rules.criterion", criterion=t(f"comparison.{rule}"))
        if by_criterion
        else t(f"methods.rules.{rule}")
    )
    waivers = [
        t("methods.waiver", check=t(f"checks.{name}.name"), reason=finding.waiver)
        for name, finding in w.model.checks.items()
        if finding.waiver
    ]
    return [
        t("methods.fitting", method=method, level=w.confidence),
        errors_sentence(w),
        t("methods.comparing", rule=selection),
        *[t("methods.shares")] * (len(w.analysis.answers.contributions) > 1),
        t("methods.verdicts"),
        t("methods.claims"),
        t("methods.waivers", waivers=t.join(waivers, "semicolon") or t("methods.no_waivers")),
        t("methods.limitations"),
    ]


def _rules(w: Wording) -> Table:
    t, key = w.t, "methods.table"
    rows = [
        row(
            t(f"checks.{check}.name"),
            *(t(f"{key}.{check}.{part}", **w.settings_of(check)) for part in ("evidence", "size")),
        )
        for check in w.model.checks
    ]
    headers = [t(f"{key}.{name}") for name in ("check", "evidence", "size")]
    return Table("rules", t(f"{key}.caption"), headers, "lll", rows, style="prose")


def _provenance(w: Wording) -> Iterator[Row]:
    t, analysis, key = w.t, w.analysis, "methods.provenance"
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
    yield hashed("data", w.source(), data.sha256, of_what)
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


def blocks(w: Wording) -> PageBlocks:
    t, lines = w.t, config_text(w.analysis).splitlines()
    if len(lines) > _CONFIG_LINES:
        lines[_CONFIG_LINES:] = [plain(t("methods.config_cut", count=len(lines) - _CONFIG_LINES))]
    yield from map(Paragraph, _paragraphs(w))
    yield _rules(w)
    yield Heading(t("methods.config"))
    yield Listing("\n".join(lines))
    yield Heading(t("methods.provenance.title"))
    yield Paragraph(t("methods.provenance.verify"), keep_with_next=True)
    yield Table("provenance", None, [], "ll", list(_provenance(w)), style="prose")
