"""Cutting the rows that were read into one set per value of `by`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.errors import DataError
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.tree import Node
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.results.analysis import Group
from reportgen.rows.all_rows import Preparation
from reportgen.rows.selection import resolved_filters

_BLANK = np.inf


def _keys(block: Block, name: str) -> Array:
    return np.where(block.missing(name), _BLANK, block[name])


def _wanted(block: Block, name: str, where: Node | None) -> list[float]:
    # A filter on a lag can be judged only within a group.
    where = where if where and all(name in block for name in where.columns) else None
    keys = _keys(block, name)
    found: list[float] = np.unique(
        keys if where is None else keys[evaluate(where, block) == 1]
    ).tolist()
    return found


def _places(block: Block, name: str, values: Array, prepare: Preparation) -> Array:
    keys = _keys(prepare(block), name)
    places = np.minimum(np.searchsorted(values, keys), len(values) - 1)
    return np.where(values[places] == keys, places, -1).astype(np.int16)


def _first_values(block: Block, name: str, where: Node | None) -> list[float]:
    return [value for value in _wanted(block, name, where) if value != _BLANK][:3]


def _many_valued(binding: Binding, blocks: Blocks, where: Node | None) -> frozenset[str]:
    """A count that happens to have two values in one group is still a count there."""
    return frozenset(
        name
        for name in binding.classes.intersection(binding.typed)
        if len(set[float]().union(*blocks.map(partial(_first_values, name=name, where=where)))) > 2
    )


def groups_of(binding: Binding, intake: Intake) -> list[tuple[Group, Intake]]:
    """Rows with no value make a group of their own. One that `where` empties is no group."""
    prepare = Preparation.of(binding, intake.vocabulary, {})
    name, where = binding.roles["by"], resolved_filters(binding, prepare.vocabulary).get(("where",))
    values = sorted(
        set[float]().union(
            *intake.blocks.view(prepare).map(partial(_wanted, name=name, where=where))
        )
    )
    if not values:
        raise DataError.quoting_no_row(
            f"{intake.name}: no row meets where, so there is no group to report on."
        )
    if len(values) > limits.GROUPS:
        raise DataError.quoting_no_row(
            f"{intake.name}: {name} has {len(values):,} values; "
            f"the limit for by is {limits.GROUPS:,}. "
            "Group by a coarser column."
        )
    split = intake.blocks.split(
        partial(_places, name=name, values=np.array(values), prepare=prepare), len(values)
    )

    many_valued = _many_valued(binding, intake.blocks.view(prepare), where) - set(
        prepare.vocabulary.labels
    )
    whole = replace(intake, totals_rows=0, many_valued=many_valued)

    def each() -> Iterator[tuple[Group, Intake]]:
        for value, blocks in zip(values, split, strict=True):
            text = "" if value == _BLANK else prepare.vocabulary.text(name, value)
            group = Group(column=name, label=binding.label(name), value=text)
            yield group, replace(whole, blocks=blocks, rows=sum(blocks.map(len)))

    return list(each())
