"""The cautions in words. Most need only their sentence in the locale, under `cautions`."""

from collections.abc import Callable, Iterator

from reportgen.document import numbers
from reportgen.document.sentences.bases import decisive_rows
from reportgen.document.sentences.drift import moves_beyond_noise
from reportgen.document.sentences.terms import absorbed_terms
from reportgen.document.text import Text, code, text_of
from reportgen.document.wording import Wording, sum_of
from reportgen.formulas.tree import quote_name
from reportgen.results.cautions import Caution
from reportgen.results.models import ModelResult

_DEPENDENCIES = 3
_COMBINED_TERMS = 6
_MOVES = 4


def caution_sentence(w: Wording, caution: Caution) -> Text:
    if own := _COMPOSED.get(caution.reason):
        return own(w, caution)
    return w.t(f"cautions.{caution.reason}", **_slots(w, caution))


def _slots(w: Wording, caution: Caution) -> dict[str, object]:
    t = w.t
    return {
        **caution.measures,
        "count": caution.count,
        "rows": t.rows(w.model.fit.n),
        "named_rows": t.named_rows(caution.rows, caution.count),
        "ids": t.listed(caution.rows, total=caution.count),
        "any_id": t.listed(caution.rows, last="or"),
        "labels": w.labels(caution.columns),
        "names": t.listed([code(quote_name(name)) for name in caution.columns]),
        "terms": t.listed([w.term(term) for term in caution.terms]),
        "levels": t.listed(caution.levels),
        "checks": w.checks(caution.checks),
        "model": t.model(caution.model or ""),
        "response": w.outcome(),
        "level": w.confidence,
    }


def _drift(w: Wording, _: Caution) -> Text:
    t, changes = w.t, w.analysis.changes
    assert changes is not None
    reasons = [t(f"changes.reasons.{reason}") for reason in changes.drift_reasons]
    return t.sentences(
        t("cautions.drift", reasons=t.listed(reasons)),
        t("changes.moves", moves=moves_beyond_noise(w, changes, _MOVES)),
    )


def _excluded(w: Wording, caution: Caution) -> Text:
    t, data = w.t, w.analysis.data
    reasons = [t(f"cautions.reason.{entry.reason}") for entry in data.excluded]
    if len(reasons) > 1:
        reasons = [
            t("cautions.part", count=entry.count, reason=reason)
            for entry, reason in zip(data.excluded, reasons, strict=True)
        ]
    count = t("cautions.excluded_count", count=caution.count)
    return t(
        "cautions.excluded", total=t.rows(data.rows_read), count=count, reasons=t.listed(reasons)
    )


def _incomplete_rows(w: Wording, _: Caution) -> Text:
    lost = w.analysis.data.incomplete_rows
    assert lost is not None
    name = next(column.name for column in w.analysis.data.columns if "response" in column.roles)
    level, values = lost.level, [lost.mean, lost.mean_fitted]
    if level and level == w.model.response.reference:
        level, values = w.model.response.event, [1 - share for share in values]
    mean, fitted = (
        numbers.percent(value, 0) if level else w.in_units(numbers.short(value, 3), name)
        for value in values
    )
    key = "cautions.incomplete_rows" + "_level" * bool(level)
    return w.t(key, count=lost.count, label=w.label(name), value=level, own=mean, rest=fitted)


def _dependency(w: Wording, model: ModelResult, term: str | None) -> Text:
    labels = {c.term: w.coefficient(c) if c.parts else "" for c in model.coefficients}
    found = next(dependency for dependency in model.dependencies if dependency.term == term)
    terms = [(weight, labels[other]) for other, weight in found.combination.items()]
    absorbed = absorbed_terms(w, model)
    if absorbed and not terms:
        return w.t("absorbed.determined", term=labels[found.term], terms=absorbed)
    if not any(label for _, label in terms):
        kind = "constant" if terms else "zero"
        return w.t(f"cautions.dependency_{kind}", term=labels[found.term])
    rest = " + …" if len(terms) > _COMBINED_TERMS else ""
    combination = text_of(sum_of(terms[:_COMBINED_TERMS], numbers.short), rest)
    key = "absorbed.dependency" if absorbed else "cautions.dependency"
    return w.t(key, term=labels[found.term], combination=combination, terms=absorbed)


def dependencies(w: Wording, model: ModelResult) -> Iterator[Text]:
    for dependency in model.dependencies[:_DEPENDENCIES]:
        yield _dependency(w, model, dependency.term)
    if len(model.dependencies) > _DEPENDENCIES:
        yield w.t("cautions.dependencies", count=len(model.dependencies) - _DEPENDENCIES)


def _in_candidate(w: Wording, caution: Caution) -> Text:
    name = caution.model or ""
    text = _dependency(w, w.analysis.models[name], caution.term)
    return w.t("cautions.in_candidate", name=w.t.model(name), text=text)


def _influential(w: Wording, caution: Caution) -> Text:
    t = w.t
    said = [t("cautions.influential", rows=t.named_rows(caution.rows))]
    if decisive := decisive_rows(w):
        said.append(decisive)
    elif refit := next((r for r in w.model.remedies if r.kind == "without_influential"), None):
        said.append(
            t(
                f"cautions.influential_{'changes' if refit.changes else 'holds'}",
                predictors=w.labels(change.column for change in refit.changes),
                rows=t.named_rows(refit.subjects),
            )
        )
    return t.sentences(*said)


_COMPOSED: dict[str, Callable[[Wording, Caution], Text]] = {
    "drift": _drift,
    "uncompared": lambda w, _: w.t("changes.uncompared"),
    "excluded": _excluded,
    "incomplete_rows": _incomplete_rows,
    "missing_like": lambda w, caution: w.t("data.read.missing_like", **_slots(w, caution)),
    "dependency": lambda w, caution: _dependency(w, w.model, caution.term),
    "in_candidate": _in_candidate,
    "influential": _influential,
}
