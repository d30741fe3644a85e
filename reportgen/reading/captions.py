"""Rows with a label such as Total, and what their figures show."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.reading.numbers import containing, contains_anywhere, matching
from reportgen.sources.arrow import to_mask, to_numpy
from reportgen.sources.source import Cells
from reportgen.sources.spellings import TOTAL_FORMS, TOTAL_HINT

_COLUMNS_EXAMINED = 8
_ROUNDED = 2e-3
_NEAR_MEAN, _CENTRAL = 0.02, 0.25  # as shares of the spread

CaptionKind = tuple[int, str]  # the column's place in the header, and the form of the label


@dataclass
class Captioned:
    """The rows of one piece that have one kind of label."""

    places: Array
    labels: set[str]
    # How many "add_up" or "average" the rows beside them, "exceed" those, are "sparse", are
    # "central" in every column as a total of rates is, or have their label "among_figures".
    shown: Counter[str] = field(default_factory=Counter)
    sums: dict[str, float] = field(default_factory=dict)


def _coded(values: pa.Array) -> tuple[Array, pa.Array]:
    coded = values if pa.types.is_dictionary(values.type) else values.dictionary_encode()
    return to_numpy(coded.indices.cast(pa.int32()), -1), pc.utf8_trim_whitespace(coded.dictionary)


def captioned_rows(cells: Cells) -> dict[CaptionKind, Captioned]:
    found = {}
    taken = np.zeros(len(cells), bool)
    for place, values in sorted(cells.captions.items()):
        if not (pa.types.is_dictionary(values.type) or contains_anywhere(values, TOTAL_HINT)):
            continue
        codes, labels = _coded(values)
        free = containing(labels, TOTAL_HINT) & (to_numpy(pc.binary_length(labels), 0) < 120)
        for form, pattern in TOTAL_FORMS.items() if free.any() else ():
            fits = free & matching(labels, pattern)
            free &= ~fits
            if (rows := np.append(fits, False)[codes] & ~taken).any():
                taken |= rows
                names = {labels[code].as_py() for code in np.unique(codes[rows]).tolist()}
                found[place, form] = Captioned(np.flatnonzero(rows), names)
    return found


def rows_labelled(cells: Cells, totals: Collection[tuple[int | None, str]]) -> Array:
    """Each of `totals` is a column's place and a label, or None and a pattern of data.totals."""
    patterns = [re.escape(text.strip()).replace(r"\*", ".*") for at, text in totals if at is None]
    listed = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
    found = np.zeros(len(cells), bool)
    for place, values in cells.captions.items():
        codes, labels = _coded(values)
        fits = [
            bool(label and ((place, label) in totals or listed.fullmatch(label)))
            for label in labels.to_pylist()
        ]
        found |= np.array([*fits, False])[codes]
    return found


def weigh(
    found: Mapping[CaptionKind, Captioned], cells: Cells, numbers: Mapping[str, Array]
) -> None:
    """Compares each such row with the run of ordinary rows above it, and the run below."""
    labelled = np.zeros(len(cells), bool)
    for rows in found.values():
        labelled[rows.places] = True
    ordinary = np.flatnonzero(~labelled)
    examined = dict(list(numbers.items())[:_COLUMNS_EXAMINED])
    blanks = [np.isnan(values) for values in examined.values()]
    blanks += [
        to_mask(values.is_null()) | (np.append(matching(labels, ""), False)[codes])
        for values in cells.captions.values()
        for codes, labels in [_coded(values)]
    ]
    sparse = np.any(
        [blank for blank in blanks if not blank[ordinary].any()] or [labelled & False], axis=0
    )
    for rows in found.values():
        rows.sums = {
            name: float(np.nansum(values[rows.places])) for name, values in numbers.items()
        }
        rows.shown["sparse"] = int(sparse[rows.places].sum())
        if len(ordinary) and examined:
            cuts = np.searchsorted(ordinary, rows.places)
            compared = [_compare(v[rows.places], v[ordinary], cuts) for v in examined.values()]
            # Each is by column, side and row. Chance matches don't keep to one column and side.
            adds, averages, differs, exceeds = np.array(compared).transpose(1, 0, 2, 3)
            is_mean = (averages.sum(axis=0) >= 1 + (len(cuts) < 3)) & ~differs.any(axis=0)
            rows.shown["add_up"] = int(adds.sum(axis=2).max())
            rows.shown["average"] = int(is_mean.sum(axis=1).max())
            rows.shown["exceed"] = int(exceeds.all(axis=1).sum(axis=1).max())
            central = [_is_central(v[rows.places], v[ordinary]) for v in examined.values()]
            rows.shown["central"] = int(np.all(central, axis=0).sum())


def _is_central(figures: Array, others: Array) -> Array:
    known = others[~np.isnan(others)]
    if not len(known):
        return np.ones(len(figures), bool)
    return np.asarray(~(np.abs(figures - known.mean()) > _CENTRAL * known.std()))


def _compare(figures: Array, others: Array, cuts: Array) -> tuple[Array, ...]:
    """With the run above and the run below, whether each figure is its sum, is its mean, is far
    from its mean, and is far above it. `cuts` says how many `others` stand above each figure."""
    known = ~np.isnan(others)
    filled = np.where(known, others, 0)
    edges = np.unique([0, *cuts, len(others)])
    runs = np.searchsorted(edges, cuts) + np.array([[-1], [0]])
    exists = (runs >= 0) & (runs < len(edges) - 1)
    total, count, high, low = (
        combine.reduceat(values, edges[:-1])[runs * exists]
        for combine, values in [
            (np.add, filled),
            (np.add, known * 1),
            (np.fmax, others),
            (np.fmin, others),
        ]
    )
    several, gap = exists & (count > 1), np.abs(figures - total / np.maximum(count, 1))
    adds = several & (figures != high) & (figures != 0) & np.isclose(figures, total, _ROUNDED, 0)
    averages = several & (high > low) & (gap <= _NEAR_MEAN * (high - low))
    exceeds = ~exists | ((low >= 0) & (figures > 1.5 * high) & (count.sum(axis=0) > 3))
    return adds, averages, gap > _CENTRAL * (high - low), exceeds
