"""Why a predictor's numbers are not the declared model's, and why the errors are what they are."""

from reportgen.document.sentences.sizes import effect_size
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.answers import Basis, Predictor


def _roles(w: Wording) -> dict[str, object]:
    columns = {"time": w.analysis.role("order_by"), "panel": w.analysis.role("panel")}
    return {slot: w.label(column.name) if column else "" for slot, column in columns.items()}


def _slots(w: Wording, basis: Basis) -> dict[str, object]:
    return _roles(w) | {"rows": w.t.named_rows(basis.rows), "tries": basis.tries}


def allowance(w: Wording, basis: Basis) -> Text:
    """What the sturdier fit allows for, as a noun."""
    return w.t(f"basis.allows.{basis.reason}", **_slots(w, basis))


def basis_sentences(w: Wording, predictor: Predictor) -> Text:
    t, basis = w.t, predictor.basis
    if basis is None:
        return Text()
    why = t(f"basis.why.{basis.reason}", label=w.label(predictor.column), **_slots(w, basis))
    outcome = w.conclusions.predictors[predictor.column].revision
    declared = [effect for effect in basis.declared_effects if effect.is_overall]
    if outcome in ("refuted", "resized") and len(declared) == 1:
        size = effect_size(w, declared[0], w.model.response)
        return t.sentences(why, t(f"basis.{outcome}", size=size.with_span(is_signed=True)))
    return t.sentences(why, t.optional(f"basis.{outcome}_plain"))


def errors_sentence(w: Wording) -> Text:
    """Which errors the intervals use, and why."""
    errors = w.analysis.errors
    if w.model.fit.exact:
        return Text()
    key = w.t.first_of(f"errors_why.{errors.reason}", "errors_why.set")
    return w.t(key, level=w.confidence, kind=w.errors(), **_roles(w))
