"""What scale() and poly() learn from the fitted rows, and where an expression is undefined."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from reportgen.arrays import Array, triangle
from reportgen.blocks.block import Block
from reportgen.errors import DataError, row_list
from reportgen.formulas.expressions import setting
from reportgen.formulas.tree import Node
from reportgen.rows.accounting import Mentions
from reportgen.rows.dataset import Dataset, Each
from reportgen.rows.evaluation import Learned, evaluate
from reportgen.rows.profiles import Extent, Moments

LARGEST = 1e150  # beyond it, squares overflow


@dataclass(frozen=True)
class Scale:
    mean: float
    sd: float

    def __call__(self, values: Array) -> Array:
        return (values - self.mean) / self.sd


@dataclass(frozen=True)
class Powers:
    degree: int

    def __call__(self, values: Array) -> Array:
        return np.column_stack([values**power for power in range(1, self.degree + 1)])


@dataclass(frozen=True)
class Polynomials:
    """R's orthonormal polynomials, built from Chebyshev's, which stay well conditioned."""

    to_unit: Scale
    mixing: Array

    def __call__(self, values: Array) -> Array:
        return np.asarray(chebvander(self.to_unit(values), len(self.mixing) - 1) @ self.mixing)


@dataclass(frozen=True)
class _Stack:
    factor: Array

    def __add__(self, other: "_Stack") -> "_Stack":
        return _Stack(triangle(np.vstack([self.factor, other.factor])))


def as_numbers(learned: Learned) -> dict[str, list[list[float]]]:
    """For storing: the centre and scale, then any rows of a polynomial's mixing matrix."""
    stored = {}
    for node, transform in learned.items():
        if isinstance(transform, Scale):
            stored[node.code] = [[transform.mean, transform.sd]]
        elif isinstance(transform, Polynomials):
            stored[node.code] = [
                [transform.to_unit.mean, transform.to_unit.sd],
                *transform.mixing.tolist(),
            ]
    return stored


def from_numbers(stored: Mapping[str, list[list[float]]], nodes: Iterable[Node]) -> Learned:
    learned: dict[Node, Callable[[Array], Array]] = {}
    for node in (part for whole in nodes for part in whole.walk() if part.code in stored):
        scale, *mixing = stored[node.code]
        learned[node] = Polynomials(Scale(*scale), np.array(mixing)) if mixing else Scale(*scale)
    return learned


def degree_of(poly: Node) -> int:
    return int(setting(poly, "degree") or 1)


def is_raw(poly: Node) -> bool:
    return (poly.option("raw") or "F").upper().startswith("T")


def learn(nodes: Iterable[Node], data: Dataset, known: Learned) -> Learned:
    learned = dict(known)
    for node in (part for whole in nodes for part in whole.walk() if part.is_call("scale", "poly")):
        if node not in learned:
            learned[node] = _learn_one(node, data, dict(learned))
    return learned


def _learn_one(node: Node, data: Dataset, learned: Learned) -> Callable[[Array], Array]:
    if node.is_call("poly") and is_raw(node):
        return Powers(degree_of(node))
    inner = node.args[0]
    moments, extent = data.fold(partial(_spread, node=inner, learned=learned)).items
    if not np.isfinite(moments.products).all():
        raise undefined([inner], data, learned)
    if extent.least == extent.greatest or not moments.sd[0]:
        raise DataError(f"{data.name}: {inner} is constant, so {node} is undefined. Remove it.")
    if node.is_call("scale"):
        return Scale(float(moments.mean[0]), float(moments.sd[0]))
    to_unit = Scale((extent.greatest + extent.least) / 2, (extent.greatest - extent.least) / 2)
    basis = Polynomials(to_unit, np.eye(degree_of(node) + 1))
    factor = data.fold(partial(_factor, node=inner, learned=learned, basis=basis)).factor
    diagonal = np.diag(factor)
    if (np.abs(diagonal) < 1e-11 * abs(diagonal[0])).any():
        raise DataError(
            f"{data.name}: {node} needs more than {degree_of(node)} distinct values of {inner}. "
            "Lower the degree."
        )
    return Polynomials(to_unit, (np.linalg.inv(factor) * np.sign(diagonal))[:, 1:])


def _spread(block: Block, node: Node, learned: Learned) -> Each:
    values = evaluate(node, block, learned)
    return Each([Moments.of([values], len(values)), Extent.of(values)])


def _factor(block: Block, node: Node, learned: Learned, basis: Polynomials) -> _Stack:
    return _Stack(triangle(basis(evaluate(node, block, learned))))


def _faults(block: Block, nodes: Sequence[Node], learned: Learned) -> Each:
    sizes = (np.abs(evaluate(node, block, learned)).reshape(len(block), -1) for node in nodes)
    return Each([Mentions.of(block, ~(size < LARGEST).all(axis=1)) for size in sizes])


def undefined(nodes: Iterable[Node], data: Dataset, learned: Learned) -> DataError:
    """Names the innermost expression that has no usable value, and the rows where it hasn't."""
    parts = list(dict.fromkeys(part for node in nodes for part in node.walk() if part.columns))
    faults = data.fold(partial(_faults, nodes=parts, learned=learned)).items
    for node, rows in zip(parts, faults, strict=True):
        if not rows.count:
            continue
        where = row_list(rows.rows, rows.count)
        if node.is_call("log", "log2", "log10", "log1p", "sqrt"):
            inner = node.args[0]
            fault, valid = {
                "sqrt": ("negative", f"{inner} >= 0"),
                "log1p": ("-1 or less", f"{inner} > -1"),
            }.get(node.text, ("zero or negative", f"{inner} > 0"))
            return DataError(
                f"{data.name}: {node} is undefined, because {inner} is {fault} in {where}. "
                f"Use another transform, or leave those rows out with where: {valid}"
            )
        return DataError(
            f"{data.name}: {node} is undefined or too large to compute with in {where}. "
            "Change the formula or the units, or leave those rows out with where or exclude."
        )
    return DataError(f"{data.name}: a product of predictors is too large. Use larger units.")
