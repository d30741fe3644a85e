"""Columns of a design matrix, as products of factors."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.factors import Factor
from reportgen.formulas.function import Learned
from reportgen.formulas.tree import Node

Atom = tuple[Node, int]  # a factor, and which of its columns
Product = tuple[Atom, ...]  # the constant's is empty


@dataclass(frozen=True)
class ColumnSet:
    """All that it takes to build the columns for any rows."""

    factors: Mapping[Node, Factor]
    learned: Learned
    products: tuple[Product, ...]

    @property
    def width(self) -> int:
        return len(self.products)

    @cached_property
    def expressions(self) -> list[Node]:
        """All that is evaluated to build the columns."""
        used = dict.fromkeys(node for product in self.products for node, _ in product)
        return [part for node in used for part in self.factors[node].expressions]

    def matrix(self, block: Block, only: Collection[int] | None = None) -> Array:
        """The columns for `block`, or `only` those at some places."""
        products = self.products if only is None else [self.products[place] for place in only]
        matrix = np.empty((len(block), len(products)), order="F")
        values: dict[Node, Array] = {}
        for place, atoms in enumerate(products):
            product: Any = None
            for factor, index in atoms:
                if factor not in values:
                    values[factor] = self.factors[factor].values(block, self.learned)
                column = self.factors[factor].column(values[factor], index)
                product = column if product is None else product * column
            matrix[:, place] = 1.0 if product is None else product
        return matrix
