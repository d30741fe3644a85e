"""A least-squares problem for several candidates at once: its columns, weights and R factor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from reportgen.arrays import Array, product
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.design.joint import JointDesign
from reportgen.least_squares.absorption import Absorbed
from reportgen.least_squares.factorisation import Factorisation, factorise
from reportgen.least_squares.sparsity import is_sparse, sparing_zeros, sparse_about
from reportgen.rows.dataset import Dataset, weights_of
from reportgen.rows.spacing import Clock

if TYPE_CHECKING:
    from reportgen.least_squares.residuals import Residuals

_ABSORBED_ROUNDING = 1e5  # how much more than plain rounding is left of a column that is absorbed


@dataclass(frozen=True)
class WorkingRows:
    """A block's rows of the joint design, centred and weighted once for all candidates."""

    block: Block
    matrix: Array
    responses: dict[int, Array]  # as they were, by their place in the matrix
    root_weight: Array
    is_weighted: bool
    series: Array | None
    times: Array | None  # in steps, where gaps in time count
    levels: Array | None  # of the absorbed categories
    absorbed_leverage: Array | float
    # The matrix as a sparse one, and how much of the constant each of its columns has too much.
    sparse: tuple[Any, Array] | None = None

    def times_matrix(self, other: Array) -> Array:
        if self.sparse is None:
            return product(self.matrix, other)
        return np.asarray(self.sparse[0] @ self.for_sparse(other))

    def for_sparse(self, other: Array) -> Array:
        """Weights on the matrix's columns, as weights on the sparse one's."""
        assert self.sparse is not None
        moved = other.copy()
        moved[0] -= self.sparse[1] @ other
        return moved


@dataclass(frozen=True, eq=False)
class Problem:
    """What is regressed on what. A family with working responses and weights has a subclass."""

    joint: JointDesign
    weights: str | None

    @property
    def is_weighted(self) -> bool:
        return bool(self.weights)

    @property
    def has_known_dispersion(self) -> bool:
        return False

    @property
    def is_adjusted(self) -> bool:
        """Whether the residuals were shifted to keep the estimates finite."""
        return False

    def normal_scores(self, residuals: "Residuals") -> Array | None:
        """What stands in for residuals that would not be normal even if the model were right."""
        return None

    def columns(self, block: Block) -> tuple[Array, Array]:
        """The joint design's rows, which the caller may change, and their weights."""
        return self.joint.matrix(block), weights_of(block, self.weights)


@dataclass(frozen=True, eq=False)
class _Within:
    problem: Problem
    absorbed: Absorbed

    def __call__(self, block: Block) -> tuple[Array, Array]:
        matrix, weights = self.problem.columns(block)
        matrix -= self.absorbed.at(self.absorbed.absorber.places(block))
        return matrix, weights


@dataclass(frozen=True, eq=False)
class System:
    problem: Problem
    factor: Factorisation
    absorbed: Absorbed | None
    responses: frozenset[int]
    clock: Clock
    kept: dict[str, Any] = field(default_factory=dict, init=False)  # of the sampled rows

    def __getstate__(self) -> dict[str, object]:
        """A worker needs no rows from here."""
        return {**vars(self), "kept": {}}

    @classmethod
    def of(
        cls,
        designs: Sequence[Design],
        data: Dataset,
        problem: Problem | None = None,
        factor: Factorisation | None = None,
    ) -> Self:
        """The designs must absorb the same categories. The `factor` may be known already."""
        problem = problem or Problem(JointDesign.of(designs), data.weights)
        groupings, joint = designs[0].groupings, problem.joint
        absorbed = Absorbed.of(groupings, problem.columns, data) if groupings else None
        columns = _Within(problem, absorbed) if absorbed else problem.columns
        factor = factor or factorise(columns, joint, data, problem.is_weighted)
        clock = data.clock if data.order else Clock(None, None)
        return cls(problem, factor, absorbed, frozenset(map(joint.response_of, designs)), clock)

    @property
    def joint(self) -> JointDesign:
        return self.problem.joint

    @property
    def absorbed_df(self) -> int:
        """Beyond the constant."""
        return self.absorbed.absorber.rank - 1 if self.absorbed else 0

    @property
    def spreads(self) -> Array:
        """Each column's weighted norm about its mean, before anything is absorbed."""
        return self.absorbed.spreads if self.absorbed else self.factor.spreads

    @cached_property
    def sizes(self) -> Array:
        """For each column, the size beside which a remainder is only rounding."""
        return self.factor.norms + (_ABSORBED_ROUNDING * self.spreads if self.absorbed else 0)

    def sample_rows(self, data: Dataset) -> WorkingRows:
        """`data` must be the rows that it was made from."""
        if "rows" not in self.kept:
            self.kept["rows"] = self.rows(data.sample)
        rows: WorkingRows = self.kept["rows"]
        return rows

    def rows(self, block: Block) -> WorkingRows:
        matrix, weights = self.problem.columns(block)
        responses = {place: matrix[:, place].copy() for place in self.responses}
        levels: Array | None = None
        leverage: Array | float = 0.0
        if self.absorbed:
            levels = self.absorbed.absorber.places(block)
            matrix -= self.absorbed.at(levels)
            leverage = weights * self.absorbed.absorber.leverage(levels)
        root_weight, panel, sparse = np.sqrt(weights), self.clock.panel, None
        if is_sparse(matrix):
            origin = sparing_zeros(self.factor.centre, matrix)
            sparse = sparse_about(origin, matrix, root_weight), self.factor.centre - origin
        matrix -= self.factor.centre
        if self.problem.is_weighted:
            matrix *= root_weight[:, None]
        return WorkingRows(
            block,
            matrix,
            responses,
            root_weight,
            self.problem.is_weighted,
            block[panel] if panel else None,
            self.clock.times(block),
            levels,
            leverage,
            sparse,
        )


def by_absorbed(designs: Sequence[Design]) -> list[list[Design]]:
    """The designs that can share a system."""
    shared: dict[frozenset[object], list[Design]] = {}
    for design in designs:
        shared.setdefault(frozenset(design.formula.absorbed), []).append(design)
    return list(shared.values())
