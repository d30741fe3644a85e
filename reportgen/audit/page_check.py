"""Whether the page and its attachments are the ones that the results give."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import pypdf

from reportgen.audit import pages
from reportgen.audit.checklist import Area, Checklist
from reportgen.audit.pdf_objects import attached_files
from reportgen.audit.pdf_structure import ambiguity
from reportgen.audit.reports import StoredReport
from reportgen.document.appearance import Appearance, load_appearance
from reportgen.errors import ReportgenError, listing
from reportgen.provenance import logo_sha256
from reportgen.publish.documents import render
from reportgen.results.analysis import Analysis
from reportgen.settings.config_file import ConfigFile
from reportgen.settings.report import Report
from reportgen.writers.embedding import (
    CONFIG,
    DATA,
    LOGO,
    attachments_of,
    embedded_in_html,
    split_html,
)

_IMAGE = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]*")
_LOGO_SLOT = "data:image/slot;base64,"


def check_page(
    report: StoredReport, recomputed: Analysis | None, templates: Path | None, found: Checklist
) -> None:
    own = _own_templates(report, templates, found.page)
    if own is None:
        return
    if recomputed is None or found.differs:
        found.page.unchecked.append("it can't be set again until the results are confirmed")
        return
    if report.has_other_rules:
        found.page.unchecked.append(f"it states verdicts of other rules; {report.release} sets it")
        return
    rows = {"charts": recomputed.charts, "holdout": recomputed.holdout}
    analysis = report.analysis.model_copy(update=rows)
    try:
        options = Report.model_validate(analysis.provenance.config.get("report") or {})
        appearance = Appearance(options, templates=own)
        if report.pdf is None:
            _check_html(report, analysis, appearance, found)
        else:
            _check_pdf(report, report.pdf, analysis, appearance, found)
    except Exception as error:  # its provenance is unchecked, and may make anything fail
        cause = error if isinstance(error, ReportgenError) else f"{type(error).__name__}: {error}"
        found.page.unchecked.append(
            f"this release can't set it again; {report.release} can"
            if report.is_of_other_release
            else f"it can't be set again here. {cause}"
        )


def _own_templates(
    report: StoredReport, folder: Path | None, found: Area
) -> Mapping[str, str] | None:
    """The auditor's copy of the custom templates, if it is the one that the report names."""
    named = report.analysis.provenance.templates
    if not named:
        return {}
    if folder is None:
        found.unchecked.append(
            f"it was made with the custom templates {listing(list(named))}; "
            "give your own copy of their folder with --templates to check it"
        )
        return None
    argument = ConfigFile("--templates", Path())
    given = load_appearance(Report(templates=str(folder)), argument)
    argument.raise_problems()
    if changed := [n for n in {**named, **given.hashes} if named.get(n) != given.hashes.get(n)]:
        found.differences.append(
            f"it was not made with the templates in {folder}: they differ in {listing(changed)}"
        )
        return None
    return given.templates


def _set_again(analysis: Analysis, appearance: Appearance, format: str) -> bytes:
    rendered = render(analysis, appearance, [format])
    if rendered.unavailable:
        raise rendered.unavailable
    return rendered.contents[format]


def _check_html(
    report: StoredReport, analysis: Analysis, appearance: Appearance, found: Checklist
) -> None:
    html = report.html or ""
    shown = split_html(html)[0]
    slotted = replace(appearance, logo=_LOGO_SLOT if appearance.options.logo else None)
    expected = split_html(_set_again(analysis, slotted, "html").decode())[0].replace("\r\n", "\n")
    # A template may put the logo anywhere: it is the image that stands where the slot does.
    images = dict(zip(_IMAGE.findall(expected), _IMAGE.findall(shown), strict=False))
    expected = expected.replace(_LOGO_SLOT, images.get(_LOGO_SLOT, ""))
    differing = [*pages.html_differences(shown, expected)]
    differing += _attachment_differences(report, analysis, appearance)
    if _LOGO_SLOT in images:
        differing += _logo_differences(report, images[_LOGO_SLOT])
    # In a style sheet or a tag, an attachment's text would be a part of the page.
    if embedded_in_html(shown, report.attachments).strip() != html.strip():
        differing.append("its attachments were moved or rewritten, which can change what it shows")
    _conclude(differing, _other_releases(found, "reportgen"), found.page)
    if not differing:
        differing = list(pages.picture_differences(shown, expected))
        _conclude(differing, _other_releases(found, "reportgen", "matplotlib"), found.page)


def _check_pdf(
    report: StoredReport,
    pdf: pypdf.PdfReader,
    analysis: Analysis,
    appearance: Appearance,
    found: Checklist,
) -> None:
    logo = report.attachments.get(LOGO, b"").decode(errors="replace")
    appearance = replace(appearance, logo=logo if appearance.options.logo else None)
    attached = list(_attachment_differences(report, analysis, appearance))
    attached += _logo_differences(report, logo)
    attached += dict.fromkeys(
        f"it has a second, different {name}"
        for name, content in attached_files(pdf)
        if report.attachments.get(name) != content
    )
    _conclude(attached, _other_releases(found, "reportgen"), found.page)
    if not attached:
        differing, fonts = pages.pdf_differences(pdf, _set_again(analysis, appearance, "pdf"))
        setters = _other_releases(found, "reportgen", "matplotlib", "weasyprint")
        _conclude(differing, setters + fonts, found.page)
    if doubt := ambiguity(report.content):
        found.page.unchecked.append(
            f"{doubt}, so a viewer may show something else; ask for the file as it was written"
        )


def _logo_differences(report: StoredReport, shown: str) -> list[str]:
    """The first release kept no hash of it."""
    is_same = logo_sha256(shown) == report.analysis.provenance.logo_sha256
    return [] if is_same or report.is_of_first_release else ["its logo was changed"]


def _attachment_differences(
    report: StoredReport, analysis: Analysis, appearance: Appearance
) -> Iterator[str]:
    """The content of the results and of the rows is checked with the results and the data."""
    expected = attachments_of(analysis, appearance, b"" if appearance.options.attach_data else None)
    shown = report.attachments.keys() - ({LOGO} if report.pdf is None else set())
    yield from (f"the attachment {name} was added" for name in sorted(shown - expected.keys()))
    if DATA in expected and DATA not in shown:
        yield f"the attachment {DATA} was removed"
    if report.attachments.get(CONFIG) != expected[CONFIG]:
        yield "the attached config is not the one in the results"


def _other_releases(found: Checklist, *names: str) -> list[str]:
    changed = found.other_software
    return [f"{name} {changed[name][0]}" for name in names if name in changed]


def _conclude(differing: list[str], missing_here: list[str], found: Area) -> None:
    """`missing_here` is what the report says that it was set with, and this machine lacks."""
    found.confirmed = None if differing else "it shows what the results give"
    if differing and missing_here:
        found.unchecked.append(
            "it differs from the page that is set here, but an edit can't be told from a change "
            f"of wording or layout; install {listing(missing_here)} to check it. "
            f"The first difference: {differing[0]}"
        )
    else:
        found.differences += differing
