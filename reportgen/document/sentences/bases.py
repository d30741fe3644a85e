"""Why a predictor's numbers are not the declared model's, and why the errors are what they are."""

from collections.abc import Sequence

from reportgen.document.sentences.sizes import effect_size
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.answers import Basis, Effect, Predictor


def _roles(w: Wording) -> dict[str, object]:
    columns = {"time": w.analysis.role("order_by"), "panel": w.analysis.role("panel")}
    return {slot: w.label(column.name) if column else "" for slot, column in columns.items()}


def _slots(w: Wording, basis: Basis) -> dict[str, object]:
    return _roles(w) | {"rows": w.t.named_rows(basis.rows), "tries": basis.tries}


def allowance(w: Wording, basis: Basis) -> Text:
    """What the sturdier fit allows for, as a noun."""
    return w.t(f"basis.allows.{basis.reason}", **_slots(w, basis))


def is_like_its_own(effects: Sequence[Effect], predictor: Predictor) -> bool:
    """Only then can a figure stand beside the predictor's without its own description."""
    return [e.move for e in effects] == [e.move for e in predictor.effects if e.is_overall]


def basis_sentences(w: Wording, predictor: Predictor, told: Sequence[Effect]) -> Text:
    """`told` are the effects that these stand beside."""
    t, basis = w.t, predictor.basis
    if basis is None:
        return Text()
    why = t(f"basis.why.{basis.reason}", label=w.label(predictor.column), **_slots(w, basis))
    if basis.tries and basis.reason != "search":
        why = t.sentences(why, t("basis.why.search", **_slots(w, basis)))
    outcome = w.conclusions.predictors[predictor.column].revision
    by_move = {effect.move: effect for effect in basis.declared_effects if not effect.given}
    declared = [by_move[effect.move] for effect in told if effect.move in by_move]
    if outcome not in ("refuted", "resized") or not declared or len(declared) < len(told):
        return t.sentences(why, t.optional(f"basis.{outcome}_plain"))
    if w.conclusions.predictors[predictor.column].is_size_alike:
        return why
    sizes = [effect_size(w, e, w.model.response).with_span(is_signed=True) for e in declared]
    key = t.first_of(f"basis.{outcome}_{basis.reason}", f"basis.{outcome}")
    return t.sentences(why, t(key, size=t.listed(sizes)))


def ranges_sentence(w: Wording) -> Text:
    """What the intervals allow for, without the names of estimators."""
    if w.model.fit.exact:
        return Text()
    allowed = w.t.optional(f"errors_allow.{w.analysis.errors.reason}", **_roles(w))
    return w.t("ranges_allowing" if allowed else "ranges", level=w.confidence, allowed=allowed)


def errors_sentence(w: Wording) -> Text:
    """Which errors the intervals use, and why."""
    errors = w.analysis.errors
    if w.model.fit.exact:
        return Text()
    key = w.t.first_of(f"errors_why.{errors.reason}", "errors_why.set")
    return w.t(key, kind=w.errors(), **_roles(w))


def decisive_rows(w: Wording) -> Text:
    """The rows without which a claim falls."""
    found = {
        p.column: p.basis.rows for p in w.analysis.answers.predictors if p.basis and p.basis.rows
    }
    if not found:
        return Text()
    rows = w.t.named_rows(next(iter(found.values())))
    return w.t("cautions.influential_changes", rows=rows, predictors=w.labels(found))


def sturdier_fits(w: Wording) -> Text:
    """Which predictors' figures are not the declared model's."""
    names: dict[Text, list[str]] = {}
    for predictor in w.analysis.answers.predictors:
        if predictor.basis and not predictor.slope_shift:
            names.setdefault(allowance(w, predictor.basis), []).append(predictor.column)
    said = [
        w.t("basis.listed", labels=w.labels(own), allowance=what) for what, own in names.items()
    ]
    return w.t.sentences(*said, w.t("basis.table_is_own") if said else None)


def overturned(w: Wording) -> Text:
    """Beside figures of the declared model that would mislead."""
    judged = w.conclusions.predictors
    refuted = [name for name, found in judged.items() if found.revision == "refuted"]
    missed = [name for name, found in judged.items() if found.revision == "missed"]
    missed += [p.column for p in w.analysis.answers.predictors if p.slope_shift]
    return w.t.sentences(
        w.t("basis.as_written_refuted", labels=w.labels(refuted)) if refuted else None,
        w.t("basis.as_written_missed", labels=w.labels(dict.fromkeys(missed))) if missed else None,
    )
