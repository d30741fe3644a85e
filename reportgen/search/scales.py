"""The scales that the response is tried on, and how fits on different ones are compared."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.design.design import Design
from reportgen.design.response_scale import ResponseScale, scale_of
from reportgen.formulas.tree import Node, call
from reportgen.rows.dataset import Dataset

_FEWEST_VALUES = 8  # fewer are a rating or a small count, which a transform only blurs
_LEAST_SPREAD = 0.1  # relative to the mean; with less, every scale is nearly the same


@dataclass(frozen=True)
class Scale:
    response: Node
    way_back: ResponseScale
    values: Array  # over the searched rows

    def means(self, linear: Array, residuals: Array) -> Array:
        """On the original scale, as predictions have them."""
        back = self.way_back
        if back.is_linear:
            return np.asarray(back.backward(linear))
        if unit := back.log_unit:
            return np.asarray(
                back.backward(linear + np.log(np.exp(unit * residuals).mean()) / unit)
            )
        sigma = residuals.std()
        return np.asarray((back.backward(linear - sigma) + back.backward(linear + sigma)) / 2)

    def log_jacobian(self, original: Array) -> float:
        """A root's is infinite at zero, so a zero counts as half the least value above it."""
        if self.way_back.is_linear:
            return self.way_back.log_jacobian(original)
        floor = original[original > 0].min(initial=np.inf) / 2
        return self.way_back.log_jacobian(np.where(original == 0, floor, original))


def other_responses(design: Design, data: Dataset) -> list[Node]:
    """A response that the formula transforms, or ties to an offset or its own past, stays."""
    formula, response = design.formula, design.formula.response
    if response.kind != "name" or formula.has_link or formula.offsets or formula.own_past:
        return []
    least, values = data.profile.extents[response.text].least, data.sample[response.text]
    is_varied = data.distinct(response.text) >= _FEWEST_VALUES
    if least < 0 or not is_varied or values.std() < _LEAST_SPREAD * values.mean():
        return []
    return [call(name, response) for name in (("sqrt", "log") if least else ("sqrt",))]


def scale_for(response: Node, design: Design, data: Dataset, original: Array) -> Scale:
    is_declared = response == design.formula.response
    way_back = design.scale if is_declared else scale_of(response, {}, data.profile.extents)
    values = original
    for step in way_back.steps:
        values = step.forward(values)
    return Scale(response, way_back, values)
