"""Verdicts in words. A check's sentences are found from its name and its reason codes, and get its
size, limit, measures and settings as slots."""

from collections.abc import Sequence

from reportgen.document import numbers
from reportgen.document.text import LINE_BREAK, Text, capitalised, marked, text_of, verdict
from reportgen.document.wording import Wording
from reportgen.results.checks import Departure, Finding

_CLAUSES = 2
_DOUBTFUL = ("suggestive", "unconfirmed", "suspected")
_WITH_EVIDENCE = {"violated": "strong", "suspected": "strong", "suggestive": "weak"}


def _plain_verdict(w: Wording, finding: Finding) -> Text:
    word = w.t(f"status.{'unproven' if finding.reason == 'unproven' else finding.status}")
    if finding.waiver and finding.status in ("warn", "fail"):
        word = w.t("with_note", text=word, note=w.t("status.waived"))
    return verdict(finding.status, word)


def verdict_of(w: Wording, check: str) -> Text:
    """Of the selected model, where a failure that doesn't change the answer looks calm."""
    finding, tone = w.model.checks[check], w.conclusions.brief.tones[check]
    is_harmless = tone == "calm" and not finding.waiver
    return verdict(tone, w.t("status.calm") if is_harmless else _plain_verdict(w, finding))


def verdict_cell(w: Wording, finding: Finding, tone: str | None = None) -> Text:
    """For a table's narrow columns, with any qualification on a line of its own."""
    note = "unsure" if finding.reason == "unproven" else "allowed" if tone == "calm" else None
    if finding.waiver and finding.status in ("warn", "fail"):
        note = "waived"
    word = verdict(tone or finding.status, w.t(f"status.{finding.status}"))
    return text_of(word, LINE_BREAK, marked("small", w.t(f"status.{note}"))) if note else word


def slots_of(w: Wording, check: str, departure: Departure | None = None) -> dict[str, object]:
    finding = w.model.checks[check]
    terms = [w.term(subject) for subject in departure.subjects] if departure else []
    named = {"one": terms[0], "two": terms[-1], "terms": w.t.listed(terms)} if terms else {}
    sized = {"size": finding.size, "limit": finding.limit, "count": len(terms)}
    return {**w.settings_of(check), **finding.measures, **sized, **named}


def _clause(w: Wording, check: str, departure: Departure) -> Text:
    """A kind such as grows_time is the clause `grows`, about the driver `time`."""
    slots, kind = slots_of(w, check, departure), departure.kind
    stem, _, ending = kind.rpartition("_")
    if driver := w.t.optional(f"checks.{check}.drivers.{ending}"):
        kind, slots["one"] = stem, driver
    return w.t(f"checks.{check}.clauses.{kind}", **slots)


def _merged(w: Wording, check: str, departures: Sequence[Departure]) -> list[Departure]:
    """Departures of one kind make one clause, if it has a plural."""
    merged: list[Departure] = []
    for departure in departures:
        if w.t.is_counted(f"checks.{check}.clauses.{departure.kind}"):
            subjects = [s for d in departures if d.kind == departure.kind for s in d.subjects]
            departure = Departure(kind=departure.kind, subjects=subjects)
        if departure not in merged:
            merged.append(departure)
    return merged


def _clearest_test(w: Wording, finding: Finding) -> Text:
    ran = {name: test.p_value for name, test in finding.tests.items() if test.p_value is not None}
    return w.t(f"checks.tests.{min(ran, key=ran.__getitem__)}") if ran else Text()


def _measured(w: Wording, check: str) -> list[str]:
    return [name for name, value in w.model.checks[check].measures.items() if value is not None]


def _by_measure(w: Wording, check: str, key: str) -> str:
    """A finding that has the measure NAME takes the sentence KEY_NAME, if there is one."""
    own = f"checks.{check}.{key}"
    return w.t.first_of(*(f"{own}_{name}" for name in _measured(w, check)), own)


def gist(w: Wording, check: str) -> Text:
    """What was found, without its size."""
    merged = _merged(w, check, w.model.checks[check].departures)[:_CLAUSES]
    if not merged or f"checks.{check}.{w.model.checks[check].reason}" in w.t:
        return headline(w, check)
    clauses = w.t.join([_clause(w, check, departure) for departure in merged], "clauses")
    return capitalised(w.t("with_end", text=clauses))


def headline(w: Wording, check: str) -> Text:
    """The finding in one sentence: the check's own for its reason, or else one built of clauses."""
    t, finding, own = w.t, w.model.checks[check], f"checks.{check}"
    reason, slots = finding.reason, slots_of(w, check, next(iter(finding.departures), None))
    if finding.status == "not_assessed":
        return t(t.first_of(f"{own}.not_assessed.{reason}", f"checks.not_assessed.{reason}"))
    if reason == "nothing_found" and not w.analysis.role("order_by") and f"{own}.file_order" in t:
        return t(f"{own}.file_order", **slots)
    if f"{own}.{reason}" in t:
        return t(f"{own}.{reason}", **slots)
    clauses = [_clause(w, check, d) for d in _merged(w, check, finding.departures)[:_CLAUSES]]
    size, after = t(_by_measure(w, check, "size"), **slots), w.checks(finding.after)
    return capitalised(
        t(
            f"checks.{reason}",
            clause=t.join(clauses, "clauses"),
            size=t("checks.size_after", size=size, after=after) if after else size,
            after=after,
            tests=_clearest_test(w, finding),
            count=len(finding.after),
        )
    )


def _how_correlated(w: Wording, check: str) -> Text:
    """A check sees the columns as the fit does, and the section on the data sees them plain."""
    if "correlation" not in _measured(w, check):
        return Text()
    if w.model.absorbed:
        return w.t.optional(f"checks.{check}.absorbed")
    is_weighted = w.model.has_link or w.analysis.role("weights")
    return w.t.optional(f"checks.{check}.weighted") if is_weighted else Text()


def details(w: Wording, check: str) -> Text:
    """Whichever of these the check has text for: more on its reason, its second departure, and
    the order of the rows."""
    t, finding, own = w.t, w.model.checks[check], f"checks.{check}"
    if finding.status == "not_assessed":
        return Text()
    time, panel = w.analysis.role("order_by"), w.analysis.role("panel")
    order = ("order_panel" if panel else "order") if time else "order_file"
    more = t.optional(f"{own}.details.{finding.reason}", **slots_of(w, check))
    return t.sentences(
        more,
        t("checks.details_after", after=w.checks(finding.after))
        if more and finding.after
        else None,
        *(t.optional(f"{own}.measures.{m}", **slots_of(w, check)) for m in _measured(w, check)),
        *(t.optional(f"{own}.closest", **slots_of(w, check, d)) for d in finding.departures[1:2]),
        _how_correlated(w, check),
        t.optional(
            f"{own}.{order}", time=time and w.label(time.name), panel=panel and w.label(panel.name)
        ),
    )


def notes(w: Wording, check: str) -> Text:
    """What the report has done about a departure."""
    t, finding, done = w.t, w.model.checks[check], w.conclusions.allowances.get(check)
    said = []
    if done and finding.allowed_for:
        ending = {True: "_wholly", False: "", None: "_errors"}[done.in_intervals]
        said.append(t(f"checks.allowed_for{ending}", kind=w.errors()))
    elif done:
        said += [t("checks.allowed_in_effects")] * done.in_effects
        if done.in_intervals:
            said.append(
                t(t.first_of(f"checks.{check}.in_intervals", "checks.allowed_in_intervals"))
            )
        elif done.in_intervals is False and finding.status == "fail":
            said.append(t("checks.not_in_intervals"))
    return t.sentences(*said, finding.waiver and t("checks.waiver", reason=finding.waiver))


def reasoning(w: Wording, check: str) -> Text:
    """Why the verdict is what it is, including where a named test seems to disagree."""
    t, finding = w.t, w.model.checks[check]
    if finding.evidence is None:
        return Text()
    p, said = numbers.p_text(finding.evidence), []
    limit = t(t.first_of(f"checks.{check}.limit", "checks.limit"), limit=finding.limit)
    if strength := _WITH_EVIDENCE.get(finding.reason):
        said = [t("checks.evidence", strength=t(f"checks.strength.{strength}"), p=p, limit=limit)]
    elif finding.reason == "unconfirmed":
        said = [t("checks.stricter", p=p)]
    elif finding.reason == "unproven":
        said = [t("checks.too_weak", p=p, limit=limit)]
    if why := w.conclusions.disagreements.get(check):
        tests, after = _clearest_test(w, finding), w.checks(finding.after)
        said.append(t(f"checks.classic_{why}", tests=tests, after=after))
    return t.sentences(*said)


def meaning(w: Wording, check: str) -> Text | None:
    finding, key = w.model.checks[check], f"checks.{check}.meaning"
    if finding.status not in ("warn", "fail") or finding.reason == "follows":
        return None
    variants = [f"{key}_many"] if w.conclusions.has_many_rows else []
    variants += [f"{key}_{departure.kind}" for departure in finding.departures[:1]]
    frame = "checks.would_mean" if finding.reason in _DOUBTFUL else "checks.means"
    return w.t(frame, text=w.t(w.t.first_of(*variants, key)))
