"""A least-squares problem for several candidates at once: its columns, weights and R factor."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.design.joint import JointDesign
from reportgen.least_squares.factorisation import Factorisation, factorise
from reportgen.rows.dataset import Dataset, weights_of


@dataclass(frozen=True)
class WorkingRows:
    """A block's rows of the joint design, centred and weighted once for all candidates."""

    block: Block
    matrix: Array
    responses: dict[int, Array]  # as they were, by their place in the matrix
    root_weight: Array
    is_weighted: bool
    series: Array | None


@dataclass(frozen=True, eq=False)
class System:
    joint: JointDesign
    factor: Factorisation
    responses: frozenset[int]
    weights: str | None
    panel: str | None

    @classmethod
    def of(cls, designs: Sequence[Design], data: Dataset) -> "System":
        joint = JointDesign.of(designs)
        responses = frozenset(map(joint.response_of, designs))
        return cls(joint, factorise(joint, data), responses, data.weights, data.panel)

    def rows(self, block: Block) -> WorkingRows:
        matrix, root_weight = self.joint.matrix(block), np.sqrt(weights_of(block, self.weights))
        responses = {place: matrix[:, place].copy() for place in self.responses}
        matrix -= self.factor.centre
        if self.weights:
            matrix *= root_weight[:, None]
        series = block[self.panel] if self.panel else None
        return WorkingRows(block, matrix, responses, root_weight, bool(self.weights), series)
