"""A model's columns as they would be had each numeric predictor been centred first."""

import itertools
import math

from reportgen.arrays import Array
from reportgen.design.columns import Atom, Product
from reportgen.formulas.functions import function_of
from reportgen.formulas.tree import Node
from reportgen.least_squares.solution import Solution

_Monomial = frozenset[tuple[Atom, int]]


def _as_power(atom: Atom) -> tuple[Atom, int]:
    node, index = atom
    bare = node.bare
    if (function := function_of(bare)) and (exponent := function.exponent(bare, index)):
        return (bare.args[0].bare, 0), exponent
    if bare.is_operator("^") and bare.args[1].text in list("123456789"):
        return (bare.args[0].bare, 0), int(bare.args[1].text)
    return (bare, index), 1


def _monomial(product: Product) -> _Monomial:
    exponents: dict[Atom, int] = {}
    for atom in product:
        for base, exponent in map(_as_power, _multiplied(atom)):
            exponents[base] = exponents.get(base, 0) + exponent
    return frozenset(exponents.items())


def _multiplied(atom: Atom) -> list[Atom]:
    """I(a * b) is a product like a:b."""
    bare: Node = atom[0].bare
    if bare.is_operator("*") and all(arg.columns for arg in bare.args):
        return [part for arg in bare.args for part in _multiplied((arg, 0))]
    return [atom]


def centred_columns(fit: Solution) -> Array:
    """The kept columns in the coordinates of the R factor.

    (x - a)(z - b) is xz - bx - az + ab, so centring only adds multiples of lower-order columns.
    A product whose lower orders are not in the model stays as it is: centring would change it.
    """
    columns = fit.factor.r[:, fit.places].copy()
    products = [fit.design.products[place] for place in fit.kept]
    places = {
        _monomial(product): place for product, place in zip(products, fit.places, strict=True)
    }
    dummies = {node.bare for node, factor in fit.design.factors.items() if factor.levels}
    for index, product in enumerate(products):
        monomial = _monomial(product)
        if sum(exponent for _, exponent in monomial) < 2:
            continue
        fixed = {(atom, power) for atom, power in monomial if atom[0] in dummies}
        varying = sorted(monomial - fixed, key=lambda entry: (entry[0][0].code, entry[0][1]))
        centred = 0 * columns[:, index]
        try:
            means = [fit.factor.centre[places[frozenset([(atom, 1)])]] for atom, _ in varying]
            for lowered in itertools.product(*(range(power + 1) for _, power in varying)):
                parts = list(zip(varying, lowered, means, strict=True))
                lower = frozenset(fixed | {(atom, kept) for (atom, _), kept, _ in parts if kept})
                weight = math.prod(
                    math.comb(n, k) * (-mean) ** (n - k) for (_, n), k, mean in parts
                )
                if lower:
                    centred += weight * fit.factor.r[:, places[lower]]
        except KeyError:
            continue
        columns[:, index] = centred
    return columns
