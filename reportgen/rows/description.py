"""The record of what was read and used."""

import heapq
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.reading.binding import Binding
from reportgen.reading.durations import DEFAULT_UNIT
from reportgen.reading.intake import Intake
from reportgen.results.data import (
    MOST_CORRELATED,
    ColumnSummary,
    Correlations,
    DataSummary,
    Duplicates,
    Exclusion,
    FilledCells,
    Level,
)
from reportgen.rows.accounting import REASONS
from reportgen.rows.dataset import Dataset
from reportgen.rows.derivation import filled_by_median
from reportgen.rows.incomplete_rows import incomplete_rows
from reportgen.rows.missing_outcomes import missing_outcomes
from reportgen.rows.selection import Selection, unmatched_exclusions
from reportgen.sources.arrow import LARGEST_EXACT
from reportgen.sources.spellings import MISSING

_LEVELS_LISTED = 12
_IDS_PER_PART = 1_000_000


def describe(binding: Binding, intake: Intake, selection: Selection) -> DataSummary:
    data, ledger = selection.data, selection.ledger
    excluded = (
        [Exclusion(reason="totals_row", count=intake.totals_rows)] if intake.totals_rows else []
    )
    for reason in REASONS:
        if rows := ledger.excluded.get(reason):
            stated = binding.config.exclude if reason == "exclude" else {}
            notes = {name: note for name, note in stated.items() if name in ledger.matched}
            # Nothing is wrong with a row that was only set aside, so it isn't named.
            names = [] if reason in ("where", "holdout") else rows.names
            excluded.append(Exclusion(reason=reason, count=rows.count, rows=names, notes=notes))
    vocabulary = intake.vocabulary
    # Their labels show their order and numbers, and may name rows.
    long_ids = {
        n for n, numbers in vocabulary.numbers.items() if max(map(abs, numbers)) > LARGEST_EXACT
    }
    return DataSummary(
        rows_read=intake.rows + intake.totals_rows,
        rows_used=selection.rows_used,
        sha256=intake.sha256,
        column_sha256=intake.column_sha256,
        column_types=dict(intake.vocabulary.kinds),
        excluded=excluded,
        files=intake.files,
        layout=intake.layout,
        columns=_columns(binding, selection),
        correlations=_correlations(binding, data),
        duplicate_ids=_duplicates(data) if "id" in binding.roles else None,
        unmatched_exclusions=unmatched_exclusions(binding, ledger),
        time_step=data.source.step,
        derived={name: node.code for name, node in binding.derived.items()},
        filled=[
            FilledCells(
                column=name,
                label=binding.label(name),
                value=data.vocabulary.text(name, data.source.preparation.fills.values[name]),
                is_median=name in filled_by_median(binding),
                count=count,
            )
            for name, count in selection.filled.items()
        ],
        incomplete_rows=incomplete_rows(binding, selection),
        missing_outcomes=missing_outcomes(binding, selection),
        rows_sampled=len(data.sample),
        calendar_orders={
            name: [label for _, label in sorted(zip(places, vocabulary.labels[name], strict=True))]
            for name, places in vocabulary.calendars.items()
        },
        level_orders={
            name: list(labels)
            for name, labels in vocabulary.labels.items()
            if name in vocabulary.ordered and (name in binding.predictors or name not in long_ids)
        },
        level_codes={
            name: {k: v for k, v in zip(vocabulary.labels[name], codes, strict=True) if v == v}
            for name, codes in vocabulary.numbers.items()
            if name not in long_ids
        },
        single_precision=sorted(vocabulary.single_precision),
    )


def _columns(binding: Binding, selection: Selection) -> list[ColumnSummary]:
    data = selection.data
    profile, summaries = data.profile, []
    deviations = dict(zip(profile.measured, profile.moments.sd.tolist(), strict=True))
    for name in binding.needed:
        roles = [role for role, column in binding.roles.items() if column == name]
        roles += ["response"] * (name in binding.responses) + ["predictor"] * (
            name in binding.predictors
        )
        roles += ["absorbed"] * (name in binding.absorbed) + ["offset"] * (
            not roles and name not in binding.absorbed
        )
        found: dict[str, object] = {}
        if name in profile.extents:
            q1, median, q3 = data.quantiles(name, 0.25, 0.5, 0.75)
            extent = profile.extents[name]
            found = {"min": extent.least, "q1": q1, "median": median, "q3": q3}
            found |= {"max": extent.greatest, "mean": profile.mean(name), "sd": deviations[name]}
            found["two_valued"] = data.is_two_valued(name)
        if counts := profile.counts.get(name):
            ranked = heapq.nlargest(_LEVELS_LISTED, counts, counts.__getitem__)
            if name in data.vocabulary.ordered:
                ranked.sort()
            text = partial(data.vocabulary.text, name)
            found["level_count"] = len(counts)
            found["levels"] = [Level(name=text(v), count=counts[v]) for v in ranked]
            labels = data.vocabulary.labels.get(name, ())
            suspects = filter(MISSING.fullmatch, labels)
            found["missing_like_levels"] = [s for s in suspects if labels.index(s) in counts]
        summaries.append(
            ColumnSummary.model_validate(
                {
                    "name": name,
                    "label": binding.label(name),
                    "adds_up": binding.setting(name).adds_up,
                    "unit": binding.setting(name).unit
                    or (DEFAULT_UNIT if name in data.vocabulary.durations else None),
                    "type": data.vocabulary.kinds[name],
                    "roles": roles,
                    "missing": selection.ledger.missing[name],
                    **found,
                }
            )
        )
    return summaries


def _correlations(binding: Binding, data: Dataset) -> Correlations:
    profile, modelled = data.profile, set(binding.responses + binding.predictors)
    places = [
        place
        for place, name in enumerate(profile.measured)
        if name in modelled and name not in profile.counts
    ]
    every = profile.moments.correlations
    closest = sorted(
        places, key=lambda place: -round(np.nan_to_num(abs(every[places[0], place])), 12)
    )
    places = sorted(closest[:MOST_CORRELATED])
    values = every[np.ix_(places, places)]
    return Correlations(
        columns=[profile.measured[place] for place in places], values=values.tolist()
    )


def _duplicates(data: Dataset) -> Duplicates | None:
    """In a panel, an id needs to be distinct only within its series."""
    panel = data.order.panel if data.order else None
    ids = data.blocks.view(partial(_ids_only, panel=panel))
    if len(ids) > 1:
        parts = 1 + sum(ids.map(len)) // _IDS_PER_PART
        ids = ids.regroup(partial(_part_by_id, parts=parts), parts, partial(_ids_only, panel=panel))
    found = list(ids.map(_repeated))
    count = sum(count for count, _ in found)
    examples = sorted(name for _, names in found for name in names)[:5]
    return Duplicates(count=count, examples=examples) if count else None


def _ids_only(block: Block, panel: str | None) -> Block:
    return Block(block.rows, {panel: block[panel]} if panel else {}, block.ids)


def _part_by_id(block: Block, parts: int) -> Array:
    assert block.ids is not None
    if block.ids.dtype == object:
        return np.array([sum(name) % parts for name in block.ids], dtype=np.int64)
    letters = np.ascontiguousarray(block.ids).view(np.uint8).reshape(-1, block.ids.itemsize)
    return np.asarray(letters.sum(axis=1, dtype=np.int64) % parts)


def _repeated(block: Block) -> tuple[int, list[str]]:
    assert block.ids is not None
    ordered = block.take(np.lexsort([*block.columns.values(), block.ids]))
    assert ordered.ids is not None
    same = (ordered.ids[1:] == ordered.ids[:-1]) & (ordered.ids[1:] != b"")
    for values in ordered.columns.values():
        same &= values[1:] == values[:-1]
    names = np.unique(ordered.ids[1:][same])
    return len(names), [name.decode() for name in names[:5].tolist()]
