"""What sources with typed columns share."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import pyarrow as pa

from reportgen.sources.arrow import cell_text, from_values, is_text, one_chunk
from reportgen.sources.source import Cells, DeclaredLevels, Request, caption_places

_PERIOD = b"pandas.period"


def typed_cells(
    request: Request, text_places: Iterable[int], column: Callable[[int], pa.Array]
) -> Cells:
    """`column` gives the values at a place in the header."""
    captions = caption_places(request, text_places)
    read = {place: column(place) for place in {*request.places.values(), *captions}}
    return Cells(
        {name: read[place] for name, place in request.places.items()},
        captions={place: values for place, values in read.items() if is_text(values.type)},
    )


def cells_of_rows(rows: Sequence[Sequence[Any]], request: Request) -> Cells:
    """From rows of Python values, in which a label may stand in a column of any type."""
    ends = [*rows[:20], *rows[-20:]]
    texts = {p for row in ends for p, cell in enumerate(row) if isinstance(cell, str) and cell}

    def column(place: int) -> pa.Array:
        return from_values([None if (cell := row[place]) == "" else cell for row in rows])

    return typed_cells(request, {*texts, 0} if rows else (), column)


def plain(values: pa.Array | pa.ChunkedArray, field: pa.Field) -> pa.Array:
    """In a type that Arrow's kernels all take."""
    kind, notes = values.type, field.metadata or {}
    if pa.types.is_dictionary(kind) and kind.value_type == pa.string_view():
        values = one_chunk(values)
        return pa.DictionaryArray.from_arrays(
            values.indices, values.dictionary.cast(pa.large_string()), ordered=kind.ordered
        )
    values = one_chunk(values)
    if isinstance(kind, pa.BaseExtensionType) and kind.extension_name == _PERIOD.decode():
        return _period_starts(values.storage, kind.freq)
    if notes.get(b"ARROW:extension:name") == _PERIOD:
        return _period_starts(values, json.loads(notes[b"ARROW:extension:metadata"])["freq"])
    return values.cast(pa.large_string()) if kind == pa.string_view() else values


def _period_starts(ordinals: pa.Array, frequency: str) -> pa.Array:
    import pandas as pd

    counts = ordinals.fill_null(pd.NaT.value).to_numpy()
    return pa.array(pd.PeriodIndex.from_ordinals(counts, freq=frequency).to_timestamp())


def ordered_levels(cells: Cells) -> dict[str, DeclaredLevels]:
    return {
        name: DeclaredLevels([cell_text(level).strip() for level in values.dictionary.to_pylist()])
        for name, values in cells.columns.items()
        if pa.types.is_dictionary(values.type) and values.type.ordered
    }
