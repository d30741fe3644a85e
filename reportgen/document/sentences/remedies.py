"""Remedies by name."""

from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.checks import Remedy


def remedy_name(w: Wording, remedy: Remedy) -> Text:
    if remedy.kind == "without_influential":
        subjects = w.t.named_rows(remedy.subjects)
    else:
        subjects = w.t.listed([w.column_or_term(subject) for subject in remedy.subjects])
    return w.t(f"remedies.kinds.{remedy.kind}", subjects=subjects)


def best_remedy(w: Wording, check: str) -> Remedy | None:
    judged = zip(w.model.remedies, w.conclusions.remedies, strict=True)
    return next((r for r, found in judged if found.is_best and r.check == check), None)
