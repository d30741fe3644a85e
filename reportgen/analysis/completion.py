"""Giving rows to predict what the fitted rows were given: fills, derived columns and lags."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.blocks.block import Block, concatenate
from reportgen.inference.fitted_model import FittedModel
from reportgen.reading.binding import Binding
from reportgen.reading.new_rows import NewRows
from reportgen.rows.continuation import Continuation
from reportgen.rows.ordering import order_of


def completed(
    pieces: Iterable[NewRows], selected: Candidate, binding: Binding
) -> Iterator[NewRows]:
    """Rows that continue a series need each other, so those come as one piece."""
    source = selected.data.source
    prepared = (_prepared(piece, selected) for piece in pieces)
    if not binding.looks_back(selected.model.formula):
        yield from prepared
    elif gathered := list(prepared):
        rows = _joined(gathered)
        order = order_of(binding, rows.vocabulary, "predict")
        assert order is not None
        continuation, block = Continuation.of(source, order.timed(rows.block))
        yield replace(rows, block=_fed_back(block, continuation, selected.model))


def _prepared(rows: NewRows, selected: Candidate) -> NewRows:
    """A cell that can't be read is no blank, and is not filled."""
    prepare = selected.data.source.preparation
    block = prepare.fills(rows.block)
    for name, places in rows.unreadable.items():
        block[name][places] = rows.block[name][places]
    return replace(rows, block=prepare.derive(block))


def _joined(pieces: list[NewRows]) -> NewRows:
    starts = np.cumsum([0, *(len(piece.block) for piece in pieces)])
    unreadable: dict[str, list[int]] = {}
    for start, piece in zip(starts, pieces, strict=False):
        for name, places in piece.unreadable.items():
            unreadable.setdefault(name, []).extend(start + places)
    block = concatenate([piece.block for piece in pieces])
    return NewRows(block, pieces[-1].vocabulary, {n: np.array(p) for n, p in unreadable.items()})


def _fed_back(block: Block, continuation: Continuation, model: FittedModel) -> Block:
    """Where the response's own past is a predictor, each forecast serves the ones after it."""
    core, rows = model.design.scale.core, continuation(block)
    if not (model.formula.own_past and core.kind == "name"):
        return rows
    recorded = block.columns.get(core.text, np.full(len(block), np.nan))
    known = recorded
    while True:
        expected = model.family.expected(model, model.positions(rows).linear)
        if not (np.isnan(known) & np.isfinite(expected)).any():
            break
        known = np.where(np.isnan(known), expected, known)
        rows = continuation(block.having({core.text: known}))
    kept = {name: values for name, values in rows.columns.items() if name != core.text}
    return replace(rows, columns=kept | block.columns)
