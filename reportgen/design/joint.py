"""One matrix that holds several candidates' columns, so that one pass serves them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.design.columns import Atom, ColumnSet, Product
from reportgen.design.design import Design
from reportgen.errors import DataError


def _response(design: Design) -> Product:
    return ((design.formula.target, 0),)


@dataclass(frozen=True)
class JointDesign(ColumnSet):
    """The constant, the predictors' columns, then the responses."""

    @classmethod
    def of(cls, designs: Sequence[Design]) -> "JointDesign":
        predictors = [product for design in designs for product in design.products]
        products = [(), *predictors, *map(_response, designs)]
        distinct = {frozenset(product): product for product in products}
        if len(distinct) > 2 * limits.COEFFICIENTS:
            raise DataError.quoting_no_row(
                f"The candidates have {len(distinct):,} different coefficients between them; the "
                f"limit is {2 * limits.COEFFICIENTS:,}. Compare fewer at once."
            )
        factors = dict(designs[0].factors)
        for design in designs:
            factors.update({} if design.factors is designs[0].factors else design.factors)
        return cls(factors, designs[0].learned, tuple(distinct.values()))

    @cached_property
    def _places(self) -> dict[frozenset[Atom], int]:
        return {frozenset(product): place for place, product in enumerate(self.products)}

    def places_of(self, design: Design) -> Array:
        return np.array([self._places[frozenset(product)] for product in design.products])

    def response_of(self, design: Design) -> int:
        return self._places[frozenset(_response(design))]
