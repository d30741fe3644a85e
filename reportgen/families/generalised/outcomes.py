"""A first look at the response: whether a family can describe it, and its totals."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.design.undefined import LARGEST, undefined
from reportgen.errors import DataError, quoted, row_count, row_list
from reportgen.families.generalised.distribution import Distribution
from reportgen.rows.accounting import Mentions
from reportgen.rows.dataset import Dataset, weights_of
from reportgen.rows.profiles import Extent
from reportgen.rows.summaries import Sums


@dataclass(frozen=True)
class Outcomes(Sums):
    weight: float
    total: float  # weighted
    fractions: int  # outcomes that are not whole numbers
    extent: Extent
    impossible: Mentions
    undefined: int

    @property
    def mean(self) -> float:
        return self.total / self.weight


def _of_block(
    block: Block, design: Design, distribution: Distribution, weights: str | None
) -> Outcomes:
    outcome, own = design.scale.original(block, design.learned), weights_of(block, weights)
    is_usable = np.abs(outcome) + np.abs(design.offset(block)) < LARGEST
    return Outcomes(
        float(own.sum()),
        float(own @ outcome),
        int(np.count_nonzero(outcome != np.floor(outcome))),
        Extent.of(outcome),
        Mentions.of(block, distribution.is_impossible(outcome)),
        int(np.count_nonzero(~is_usable)),
    )


def outcomes_of(design: Design, distribution: Distribution, data: Dataset) -> Outcomes:
    """Raises DataError if they are not what the family needs."""
    look = partial(_of_block, design=design, distribution=distribution, weights=data.weights)
    found, formula = data.fold(look), design.formula
    if found.undefined:
        offsets = (design.factors[node].node for node in formula.offsets)
        raise undefined([design.scale.core, *offsets], data, design.learned)
    if rows := found.impossible.count:
        cause = (
            f"{data.name}: the family {distribution.name} needs {distribution.needs}, which "
            f"{formula.response} is not in"
        )
        fix = "Correct the data, leave those rows out with where, or choose another family."
        raise DataError(
            f"{cause} {row_list(found.impossible.rows, rows)}. {fix}",
            f"{cause} {row_count(rows)}. {fix}",
        )
    if found.extent.least == found.extent.greatest:
        classes = design.scale.classes
        value = f"is {quoted(classes[int(found.mean)])}" if classes else "has the same value"
        raise DataError.quoting_no_row(
            f"{data.name}: {formula.response} {value} in all {data.rows:,} fitted rows, so there "
            "is nothing to explain. Check the column and the filters."
        )
    return found
