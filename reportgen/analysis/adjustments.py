"""Following a focus from its raw difference, through the candidates that allow for more."""

from collections.abc import Mapping
from contextlib import suppress

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.errors import DataError
from reportgen.formulas.formula import term_columns
from reportgen.inference import tables
from reportgen.inference.directions import direction
from reportgen.inference.effects import Effects
from reportgen.results.answers import Adjustment


def adjustments(
    name: str, selected: Candidate, candidates: Mapping[str, Candidate], fitter: Fitter
) -> list[Adjustment]:
    """Those that allow for least come first."""
    having = {key: c for key, c in candidates.items() if name in c.effects.columns()}
    found = [_adjustment(name, key, candidate.effects) for key, candidate in having.items()]
    if found and all(one.allows_for for one in found):
        model = having.get(selected.model.name, next(iter(having.values()))).model
        own = tuple(term for term in model.formula.terms if set(term_columns(term)) == {name})
        raw = model.formula.changed(terms=own, absorbed=(), intercept=True)
        with suppress(DataError):
            if own:
                fitted, rows = fitter.fit(model.name, raw, model.design.learned)
                found.append(_adjustment(name, None, Effects(fitted, rows.data)))
    return sorted((one for one in found if one.effects), key=lambda one: len(one.allows_for))


def _adjustment(name: str, model: str | None, effects: Effects) -> Adjustment:
    formula = effects.model.formula
    absorbed = [column for term in formula.absorbed for column in term_columns(term)]
    is_told = name in effects.columns()
    return Adjustment(
        model=model,
        allows_for=[
            other for other in dict.fromkeys([*formula.predictors, *absorbed]) if other != name
        ],
        response=tables.response_of(effects.model.design),
        claim=direction(effects, name).claim if is_told else "unclear",
        effects=[e for e in effects.described(name) if e.is_overall] if is_told else [],
    )
