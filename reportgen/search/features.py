"""What the search builds terms from: variables, and the forms that each may take."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.tree import Node

CornerKind = Literal["above", "below", "step"]


@dataclass(frozen=True, eq=False)
class Piece:
    """One form of a feature. Its columns are centred and orthonormal, each a row of the array."""

    feature: "Feature"
    nodes: tuple[Node, ...]  # several only where a formula declared them
    columns: Array
    axis: Node | None = None  # what a line or a curve runs along: the variable, or its log
    df: int = 1  # as asked for; ties among the knots may leave fewer columns
    corner: bool = False  # it stands beside any main effect, and not in its place
    threshold: tuple[CornerKind, float] | None = None

    @cached_property
    def width(self) -> int:
        return len(self.columns)


def standardised(columns: Array) -> Array:
    """Without any direction that is constant."""
    centred = np.atleast_2d(columns) - np.atleast_2d(columns).mean(axis=1, keepdims=True)
    centred /= np.maximum(np.abs(centred).max(axis=1, keepdims=True), 1e-300)
    sizes, directions = np.linalg.eigh(centred @ centred.T / centred.shape[1])
    kept = sizes > 1e-11 * max(sizes[-1], 1e-300)
    return np.asarray((directions[:, kept] / np.sqrt(sizes[kept])).T @ centred)


@dataclass(eq=False)
class Feature:
    """A variable that is taken as it is, in one of some given forms."""

    node: Node
    values: Array
    forms: list[Piece] = field(default_factory=list)
    levels: int = 0  # of a category
    crosses: bool = False  # whether it may be in an interaction
    is_pinned: bool = False  # it stays in the model, in some form
    is_literal: bool = False  # it stays in the very form that it was declared in
    is_unasked: bool = False  # a lag, season or the like, which the formula didn't name
    is_bounded: bool = False  # predictions hold it within its fitted range

    def piece(self, columns: Array, *nodes: Node) -> Piece:
        return Piece(self, nodes or (self.node,), standardised(columns))

    def with_forms(self, forms: dict[Node, Array]) -> "Feature":
        self.forms = [own for n, values in forms.items() if (own := self.piece(values, n)).width]
        return self

    def alternatives(self, present: Piece | None) -> list[Piece]:
        """The forms worth trying in place of the present one."""
        return [] if self.is_literal else self.forms

    def simpler(self, present: Piece) -> list[Piece]:
        return [form for form in self.alternatives(present) if form.width < present.width]

    def side(self, main: Piece, df: int) -> Piece:
        """The form for an interaction, of at most `df`, that the main effect spans."""
        return main

    def spanning(self, main: Piece | None, side: Piece) -> Piece:
        """The least main effect that spans `side`, and is as flexible as `main`."""
        return side

    def sides(self, main: Piece, present: Piece | None) -> list[Piece]:
        """The forms worth trying in an interaction."""
        return [main]

    def corners(self, has_main: bool) -> list[Piece]:
        return []

    @property
    def plainest(self) -> Piece:
        return self.forms[0]

    @property
    def probe(self) -> Piece:
        """A few columns that show whether it matters at all."""
        return self.forms[0]


def category(node: Node, codes: Array) -> Feature:
    levels = np.unique(codes)
    feature = Feature(node, codes, levels=len(levels), crosses=True)
    return feature.with_forms({node: (codes == levels[:, None]).astype(float)})
