"""Filling the columns whose blanks are not to cost their rows: those of auto() and filled()."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.rows.derivation import MEDIAN

BLANK_LEVEL = "(blank)"


def _count_blanks(block: Block, names: Sequence[str]) -> Array:
    return np.array([np.count_nonzero(block.missing(name)) for name in names])


def with_blanks_filled(binding: Binding, intake: Intake) -> Binding:
    """As if the config gave each such column a `fill`: the median, or a level of its own."""
    names = binding.blankable(
        [n for formula in binding.formulas.values() for n in formula.optional]
    )
    if not names:
        return binding
    counts, settings = sum(intake.blocks.map(partial(_count_blanks, names=names))), {}
    for name, count in zip(names, np.asarray(counts).tolist(), strict=True):
        kind = intake.vocabulary.kinds[name]
        fill = MEDIAN if count < intake.rows else "0" if kind == "number" else "1970-01-01"
        if count:
            own = {"fill": BLANK_LEVEL if kind == "category" else fill}
            settings[name] = binding.setting(name).model_copy(update=own)
    return replace(binding, settings=binding.settings | settings)
