"""What moved since the last run, in words."""

from reportgen.document import numbers
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.changes import Changes, Movement


def coefficient_label(w: Wording, term: str) -> str:
    found = (
        c for model in w.analysis.models.values() for c in model.coefficients if c.term == term
    )
    return next(map(w.coefficient, found), term)


def moves_beyond_noise(w: Wording, changes: Changes, most: int) -> Text:
    """What drifted, such as 'price: -8.0 to -13.7'."""
    t = w.t
    named: list[tuple[object, Movement]] = [
        (coefficient_label(w, m.name), m) for m in changes.coefficients
    ]
    named.sort(key=lambda entry: entry[1].p_value or 0)
    named += [(t("changes.error_size"), changes.error)] if changes.error else []
    named += [
        (t("changes.share" if m.level else "changes.mean", label=w.label(m.name), level=m.level), m)
        for m in changes.predictors
    ]
    said = []
    for label, move in named:
        if move.beyond_noise:
            form = numbers.percent if move.level else numbers.number
            span = t("span", low=form(move.before), high=form(move.after))
            said.append(t("level", label=label, level=span))
    rest = [t("list.more", count=len(said) - most)] if len(said) > most else []
    return t.join([*said[:most], *rest], "semicolon")
