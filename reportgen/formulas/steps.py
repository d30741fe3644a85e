"""The invertible operations that a transformed response is made of."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from reportgen.arrays import Array


@dataclass(frozen=True)
class Step:
    """`times * v + plus`, `v ** times`, log(v) or exp(v)."""

    kind: Literal["linear", "power", "log", "exp"]
    times: float = 1.0
    plus: float = 0.0

    def forward(self, v: Any) -> Any:
        match self.kind:
            case "power":
                return v**self.times
            case "log":
                return np.log(v)
            case "exp":
                return np.exp(v)
        return self.times * v + self.plus

    def backward(self, v: Any) -> Any:
        match self.kind:
            case "power":
                # Below zero lies outside the transform's range, so its nearest end stands in.
                return np.maximum(v, 0) ** (1 / self.times)
            case "log":
                return np.exp(v)
            case "exp":
                return np.log(v)
        return (v - self.plus) / self.times

    def log_slope(self, v: Array) -> Any:
        match self.kind:
            case "power":
                return np.log(abs(self.times)) + (self.times - 1) * np.log(v)
            case "log":
                return -np.log(v)
            case "exp":
                return v
        return np.log(abs(self.times))
