"""The remedies tried, which end the section on the assumptions."""

from reportgen.document.blocks import Container, Heading, Listing, PageBlocks, Paragraph, present
from reportgen.document.numbers import fixed, p_text
from reportgen.document.sentences.remedies import remedy_name
from reportgen.document.text import LINE_BREAK, Text, capitalised, marked, text_of, verdict
from reportgen.document.wording import Wording
from reportgen.results.checks import Remedy
from reportgen.results.conclusions import RemedyConclusion

_SPELLED_OUT = 3  # for each check
_NAMED_CHANGES = 4
_STATUS = {
    "clears": "pass",
    "allows_for": "pass",
    "replaces": "pass",
    "softens": "warn",
    "remains": "fail",
}


def _what_happened(w: Wording, remedy: Remedy, found: RemedyConclusion) -> Text:
    t, before = w.t, w.model.fit.bic
    changes = [
        t(
            f"remedies.changes.{c.kind}",
            label=w.label(c.column),
            p=p_text(c.p_after),
            ratio=fixed(c.ratio),
        )
        for c in remedy.changes
    ]
    said = [t(f"remedies.{found.outcome}")] if found.outcome else []
    if remedy.also_clears:
        key = "remedies.also_clears" if remedy.clears else "remedies.clears_others"
        said.append(t(key, checks=w.checks(remedy.also_clears)))
    if remedy.breaks:
        said.append(t("remedies.breaks", checks=w.checks(remedy.breaks)))
    if before is not None and remedy.bic is not None and not remedy.allows_for:
        said.append(t("remedies.fit", before=fixed(before, 1), after=fixed(remedy.bic, 1)))
    key = "remedies.changed" if changes else "remedies.unchanged"
    return t.sentences(*said, t(key, changes=t.listed(changes, _NAMED_CHANGES)))


def _remedy(w: Wording, remedy: Remedy) -> Container:
    found = w.conclusions.remedies[w.model.remedies.index(remedy)]
    title = marked("strong", capitalised(remedy_name(w, remedy)))
    if outcome := "remains" if found.outcome == "masked" else found.outcome:
        title = text_of(title, " ", verdict(_STATUS[outcome], w.t(f"remedies.labels.{outcome}")))
    lines = None if found.is_futile else Listing(remedy.config.strip())
    text = text_of(title, LINE_BREAK, _what_happened(w, remedy, found))
    return Container("remedy", present([Paragraph(text, keep_with_next=bool(lines)), lines]))


def blocks(w: Wording) -> PageBlocks:
    """By check. A fix that was tried for several is shown once, under the first that it mends."""
    t = w.t
    once: dict[str, Remedy] = {}
    for remedy in w.model.remedies:
        if remedy.config not in once or (remedy.clears and not once[remedy.config].clears):
            once[remedy.config] = remedy
    if once:
        yield Heading(t("remedies.title"))
        yield Paragraph(t("remedies.intro"), keep_with_next=True)
    for check in dict.fromkeys(remedy.check for remedy in once.values()):
        own = [r for r in w.model.remedies if r.check == check and once[r.config] is r]
        lesser = [remedy for remedy in own[_SPELLED_OUT:] if remedy.kind != "without_influential"]
        title = t.optional(f"remedies.for_{check}") or t("remedies.for", check=w.checks([check]))
        yield Heading(title, 3)
        yield from (_remedy(w, remedy) for remedy in own if remedy not in lesser)
        if lesser:
            names = t.join((remedy_name(w, remedy) for remedy in lesser), "semicolon")
            yield Paragraph(t("remedies.also_tried", remedies=names))
