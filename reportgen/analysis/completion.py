"""Giving rows to predict what the fitted rows were given: fills, derived columns and lags."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa

from reportgen.analysis.candidates import Candidate
from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.projection import Ahead
from reportgen.reading.binding import Binding
from reportgen.reading.cells import as_text
from reportgen.reading.new_rows import NewRows
from reportgen.rows.all_rows import with_periods
from reportgen.rows.continuation import Continuation
from reportgen.rows.derivation import Fills
from reportgen.rows.ordering import order_of
from reportgen.rows.periods import PERIOD

_SHOCK = 1e-4  # in standard deviations


@dataclass(frozen=True)
class Completed:
    rows: NewRows
    fed: Ahead | None = None  # how far each rests on forecasts of the rows before it
    # Works the lags out again, after some columns have been changed.
    again: Callable[[Block], Block] = replace


def completed(
    pieces: Iterable[NewRows], selected: Candidate, binding: Binding, together: bool
) -> Iterator[Completed]:
    """Rows that continue a series need each other, so those come `together`, as one piece."""
    source, model = selected.data.source, selected.model
    prepared = (_prepared(piece, selected, binding) for piece in pieces)
    looks_back = binding.looks_back(model.formula)
    if not (looks_back or together):
        yield from map(Completed, prepared)
    elif gathered := list(prepared):
        rows, order = _joined(gathered), source.order
        if order and order.column in rows.block:
            order = order_of(binding, rows.vocabulary, "predict") or order
            rows = replace(rows, block=order.timed(rows.block))
            if source.step:
                rows = replace(rows, block=with_periods(rows.block, order.time, source.step))
        if not looks_back:
            yield Completed(rows)
            return
        continuation, block = Continuation.of(source, rows.block)
        again = partial(_fed_back, continuation=continuation, model=model)
        yield Completed(
            replace(rows, block=again(block)), _feeding(block, continuation, model), again
        )


def _prepared(rows: NewRows, selected: Candidate, binding: Binding) -> NewRows:
    """A cell that can't be read is no blank, and is not filled. Nor is an outcome, which is
    blank because it isn't known yet."""
    prepare = selected.data.source.preparation
    given = binding.sources(name for name in binding.predictors if name not in binding.responses)
    outcomes = set(binding.sources(binding.responses)).difference(given)
    values = {name: value for name, value in prepare.fills.values.items() if name not in outcomes}
    block = Fills(values)(rows.block)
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
    others = {n: pa.concat_arrays([as_text(p.others[n]) for p in pieces]) for n in pieces[0].others}
    strays = {name: np.array(places) for name, places in unreadable.items()}
    return NewRows(block, pieces[-1].vocabulary, strays, others)


def _fed_back(
    block: Block, continuation: Continuation, model: FittedModel, shock: Array | float = 0.0
) -> Block:
    """Where the response's own past is a predictor, each forecast serves the ones after it."""
    core, rows = model.design.scale.core, continuation(block)
    if not (model.formula.own_past and core.kind == "name"):
        return rows
    recorded = block.columns.get(core.text, np.full(len(block), np.nan))
    known = recorded
    while True:
        expected = model.family.expected(model, model.positions(model.bounded(rows)).linear + shock)
        if not (np.isnan(known) & np.isfinite(expected)).any():
            break
        known = np.where(np.isnan(known), expected, known)
        rows = continuation(block.having({core.text: known}))
    kept = {name: values for name, values in rows.columns.items() if name != core.text}
    return replace(rows, columns=kept | {n: block[n] for n in [core.text] if n in block})


def _feeding(block: Block, continuation: Continuation, model: FittedModel) -> Ahead | None:
    """From how a small shock to each series' first unknown outcome runs through the later ones."""
    core, panel = model.design.scale.core, continuation.source.panel
    if not (model.formula.own_past and core.kind == "name" and model.family.has_additive_errors):
        return None
    linear = model.positions(_fed_back(block, continuation, model)).linear
    unknown = np.isfinite(linear) & (block.missing(core.text) if core.text in block else True)
    series = np.unique(block[panel] if panel else np.zeros(len(block)), return_inverse=True)[1]
    starts = np.full(series.max() + 1, np.inf)
    np.minimum.at(starts, series[unknown], block[PERIOD][unknown])
    horizons = np.nan_to_num(np.maximum(block[PERIOD] - starts[series], 0)).astype(int) + 1
    shock = _SHOCK * model.covariance.dispersion**0.5 * (unknown & (horizons == 1))
    if not shock.any():
        return None
    shocked = model.positions(_fed_back(block, continuation, model, shock)).linear + shock
    horizons[~np.isfinite(linear)] = 1
    echoes, own = np.zeros(horizons.max()), unknown & (series == series[np.argmax(horizons)])
    echoes[horizons[own] - 1] = (shocked - linear)[own] / shock.max()
    echoes[0] = 1
    return Ahead(
        np.where(unknown, series, series.max() + 1 + np.arange(len(block))), horizons, echoes
    )
