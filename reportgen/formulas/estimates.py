"""A threshold or rate that a formula left out, with the value that has been found for it."""

from dataclasses import dataclass, replace

from reportgen.formulas.function import TrialValues
from reportgen.formulas.tree import Node, constant_node


@dataclass(frozen=True)
class Estimate:
    written: Node  # the call, without the value
    trial: TrialValues
    value: float
    # Other values, with the deviance that each adds, where the fit has a corner in it.
    profile: tuple[tuple[float, float], ...] = ()

    @property
    def call(self) -> Node:
        return replace(self.written, args=(*self.written.args, constant_node(self.value)))

    def at(self, value: float) -> "Estimate":
        """As near to `value` as its bounds and resolution allow."""
        _, least, greatest, resolution = self.trial
        rounded = round(min(max(value, least), greatest) / resolution) * resolution
        return replace(self, value=float(f"{rounded:.14g}"))

    @property
    def neighbours(self) -> tuple["Estimate", "Estimate"]:
        step = self.trial.resolution
        return self.at(self.value - step), self.at(self.value + step)
