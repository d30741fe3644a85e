"""The remedies tried, which end the section on the assumptions."""

from collections.abc import Callable, Sequence

from reportgen.document.blocks import Container, Heading, Listing, PageBlocks, Paragraph, present
from reportgen.document.numbers import fixed, p_text
from reportgen.document.sentences.remedies import remedy_name
from reportgen.document.text import LINE_BREAK, Text, capitalised, marked, text_of, verdict
from reportgen.document.wording import Wording
from reportgen.results.checks import Change, Remedy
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


def _changes(w: Wording, remedy: Remedy) -> Text:
    t = w.t

    def listed(forms: str, changes: Sequence[Change], label: Callable[[Change], object]) -> Text:
        said = [
            t(
                f"remedies.{forms}.{c.kind}",
                label=label(c),
                p=p_text(c.p_after),
                ratio=fixed(c.ratio),
            )
            for c in changes
        ]
        return t.listed(said, _NAMED_CHANGES)

    def of_effect(change: Change) -> object:
        label = w.label(change.column)
        return t("remedies.immediate", label=label) if change.is_immediate else label

    named = {c.term: c for c in w.model.coefficients}
    effects = listed("changes", remedy.changes, of_effect)
    singles = listed(
        "coefficients", remedy.coefficient_changes, lambda c: w.coefficient(named[c.column])
    )
    if not effects:
        return t("remedies.only_coefficients" if singles else "remedies.unchanged", changes=singles)
    also = t("remedies.also_coefficients", changes=singles) if singles else None
    return t.sentences(t("remedies.changed", changes=effects), also)


def _what_happened(w: Wording, remedy: Remedy, found: RemedyConclusion) -> Text:
    t, before = w.t, w.model.fit.bic
    said = [t(f"remedies.{found.outcome}")] if found.outcome else []
    if remedy.also_clears:
        key = "remedies.also_clears" if remedy.clears else "remedies.clears_others"
        said.append(t(key, checks=w.checks(remedy.also_clears)))
    if remedy.breaks:
        said.append(t("remedies.breaks", checks=w.checks(remedy.breaks)))
    if before is not None and remedy.bic is not None and not remedy.allows_for:
        said.append(t("remedies.fit", before=fixed(before, 1), after=fixed(remedy.bic, 1)))
    return t.sentences(*said, _changes(w, remedy))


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
