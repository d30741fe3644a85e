"""Verdicts and remedies in words."""

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.voice import Voice, badge
from reportgen.document.words import capitalised
from reportgen.results.checks import Departure, Finding, Remedy

_CLASSIC_LEVEL = 0.05
_MANY_ROWS = 60


def verdict(v: Voice, finding: Finding) -> Markup:
    text = v.t(f"status.{finding.status}")
    if finding.waiver and finding.status in ("warn", "fail"):
        text = v.t("with_note", text=text, note=v.t("status.waived"))
    return badge(finding.status, text)


def _clause(v: Voice, check: str, departure: Departure, finding: Finding) -> Markup:
    kind, subjects = departure.kind, [Markup("{}").format(v.term(s)) for s in departure.subjects]
    stem, _, driver = kind.rpartition("_")
    if f"checks.{check}.drivers.{driver}" in v.t:
        kind, subjects = stem, [v.t(f"checks.{check}.drivers.{driver}")]
    if kind == "curve":
        subjects = [v.t.listed(subjects)]
    lag = int(finding.measures.get("lag") or 0)
    return v.t(
        f"checks.{check}.clauses.{kind}",
        lag=lag,
        count=len(departure.subjects),
        **dict(zip(("one", "two"), subjects, strict=False)),
    )


def _measure(check: str, value: float | None) -> str:
    return (
        numbers.percent(value, 0 if (value or 0) > 0.1 else 1)
        if check == "linearity"
        else numbers.fixed(value)
    )


def shape_measures(finding: Finding) -> dict[str, str]:
    measures = finding.measures
    return {
        "skewness": numbers.fixed(measures.get("skewness")),
        "kurtosis": numbers.fixed(measures.get("excess_kurtosis")),
    }


def _collinearity(v: Voice, finding: Finding) -> Markup:
    terms = [v.term(subject) for subject in finding.departures[0].subjects]
    return v.t(
        f"checks.collinearity.{finding.reason}",
        term=terms[0],
        one=terms[0],
        two=terms[-1],
        terms=v.t.listed(terms),
        size=numbers.fixed(finding.size)
        if (finding.size or 0) < 100
        else numbers.number(finding.size, 3),
        limit=numbers.short(finding.limit),
    )


def _clearest_test(v: Voice, finding: Finding) -> Markup | None:
    ran = {name: test.p_value for name, test in finding.tests.items() if test.p_value is not None}
    return v.t(f"checks.tests.{min(ran, key=ran.__getitem__)}") if ran else None


def headline(v: Voice, check: str) -> Markup:
    """The finding in one sentence."""
    t, finding = v.t, v.model.checks[check]
    if finding.status == "not_assessed":
        return t(f"checks.not_assessed.{finding.reason}")
    if check == "collinearity":
        return _collinearity(v, finding)
    if finding.reason == "nothing_found":
        in_file_order = check == "independence" and v.analysis.role("order_by") is None
        return t(f"checks.{check}.{'file_order' if in_file_order else 'nothing_found'}")
    # Several bends make one clause.
    bent = Departure(
        kind="curve",
        subjects=[s for d in finding.departures if d.kind == "curve" for s in d.subjects],
    )
    merged = {repr(d): d for d in (bent if d.kind == "curve" else d for d in finding.departures)}
    clauses = [_clause(v, check, departure, finding) for departure in list(merged.values())[:2]]
    size = t(f"checks.{check}.size", size=_measure(check, finding.size), **shape_measures(finding))
    after = v.checks(finding.after)
    if finding.after:
        size = t("checks.size_after", size=size, after=after)
    return capitalised(
        t(
            f"checks.{finding.reason}",
            clause=t.join(clauses, "clauses"),
            size=size,
            after=after,
            tests=_clearest_test(v, finding),
            count=len(finding.after),
        )
    )


def notes(v: Voice, finding: Finding) -> Markup:
    return v.t.paragraph(
        finding.allowed_for and v.t("checks.allowed_for", kind=v.errors()),
        finding.waiver and v.t("checks.waiver", reason=finding.waiver),
    )


def reasoning(v: Voice, check: str) -> Markup:
    """Why the verdict is what it is, including where a named test seems to disagree."""
    t, finding = v.t, v.model.checks[check]
    if finding.evidence is None:
        return Markup()
    significant = any(
        (test.p_value or 0) < _CLASSIC_LEVEL
        for test in finding.tests.values()
        if test.p_value is not None
    )
    after, tests, said = v.checks(finding.after), _clearest_test(v, finding), []
    if finding.reason in ("violated", "suspected", "suggestive"):
        strength = t(f"checks.strength.{'weak' if finding.reason == 'suggestive' else 'strong'}")
        limit = (
            numbers.level(finding.limit or 0)
            if check == "linearity"
            else numbers.short(finding.limit)
        )
        said.append(
            t("checks.evidence", strength=strength, p=numbers.p_text(finding.evidence), limit=limit)
        )
        if tests and not (significant or finding.after) and finding.status == "fail":
            said.append(t("checks.classic_blind", tests=tests))
    elif finding.reason == "unconfirmed":
        said.append(t("checks.stricter", p=numbers.p_text(finding.evidence)))
    elif finding.status == "pass" and significant:
        why = "minor" if finding.reason == "minor" else "after" if finding.after else "weak"
        said.append(t(f"checks.classic_{why}", tests=tests, after=after))
    return t.paragraph(*said)


def meaning(v: Voice, check: str) -> Markup | None:
    finding = v.model.checks[check]
    if finding.status not in ("warn", "fail") or finding.reason == "follows":
        return None
    variant = f"checks.{check}.meaning_{finding.departures[0].kind}"
    if check == "normality" and v.model.fit.df_residual >= _MANY_ROWS:
        variant = "checks.normality.meaning_many"
    return v.t("checks.means", text=v.t(variant if variant in v.t else f"checks.{check}.meaning"))


def remedy_name(v: Voice, remedy: Remedy) -> Markup:
    if remedy.kind == "without_influential":
        subjects = v.t.named_rows(remedy.subjects)
    else:
        name = v.label if remedy.kind == "cluster" else v.term
        subjects = v.t.listed([name(subject) for subject in remedy.subjects])
    return v.t(f"remedies.kinds.{remedy.kind}", subjects=subjects)


def best_remedy(v: Voice, check: str) -> Remedy | None:
    """The first that mends more than it breaks. Never leaving rows out: that is for someone who
    knows what is wrong with them to decide."""
    sound = (
        remedy
        for remedy in v.model.remedies
        if remedy.check == check
        and (remedy.clears or remedy.allows_for)
        and len(remedy.breaks) <= len(remedy.also_clears)
        and remedy.kind != "without_influential"
    )
    return next(sound, None)
