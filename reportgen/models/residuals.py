"""Each row's residual and leverage."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.design.matrix import Design
from reportgen.models.factorisation import Factorisation
from reportgen.models.least_squares import Fit
from reportgen.rows.dataset import weights_of


@dataclass(frozen=True)
class Sums:
    """A summary whose fields each add up over blocks."""

    def __add__(self, other: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(getattr(self, name) + getattr(other, name) for name in names))


class DesignRows:
    """A block's rows of the whole design, centred and weighted once for all candidates."""

    def __init__(
        self,
        block: Block,
        design: Design,
        whole: Factorisation,
        weights: str | None,
        panel: str | None,
    ) -> None:
        self.block, self.learned = block, design.learned
        self.is_weighted = weights is not None
        self.root_weight = np.sqrt(weights_of(block, weights))
        self.series = block[panel] if panel else None
        self.matrix = design.matrix(block)
        self.responses = {
            m.response: self.matrix[:, m.response].copy() for m in design.models.values()
        }
        self.matrix -= whole.centre
        if weights:
            self.matrix *= self.root_weight[:, None]


class Residuals:
    """One fit's residuals on some rows, the first `lead` of which are only there for lags."""

    def __init__(self, fit: Fit, rows: DesignRows) -> None:
        self.fit, self.rows = fit, rows
        self.own = slice(rows.block.lead, None)
        self.q: Array = (fit.basis.T @ rows.matrix.T).T
        self.leverage = row_squares(self.q)
        self.weighted: Array = rows.matrix @ fit.to_residual
        # A row of leverage one is fitted by a coefficient of its own, and says nothing of the
        # errors.
        self.solo: Array = self.leverage > 1 - max(1e-10, 1e-14 * fit.condition)
        self.weighted[self.solo] = 0
        self.has_solo = bool(self.solo.any())

    @cached_property
    def scaled(self) -> Array:
        return np.asarray(self.weighted / (self.fit.sigma or 1))

    @cached_property
    def raw(self) -> Array:
        return np.asarray(self.weighted / self.rows.root_weight)

    @cached_property
    def fitted(self) -> Array:
        return np.asarray(self.rows.responses[self.fit.model.response] - self.raw)

    @cached_property
    def room(self) -> Array:
        """1 - leverage, undefined for a row of leverage one."""
        return np.where(self.solo, np.nan, 1 - self.leverage)

    @cached_property
    def standardised(self) -> Array:
        return np.asarray(self.scaled / np.sqrt(self.room))

    @cached_property
    def cooks_distance(self) -> Array:
        return np.asarray(self.standardised**2 * self.leverage / (self.room * self.fit.rank))

    @cached_property
    def tested(self) -> Any:
        """An index of the block's own rows that residual tests use."""
        if not self.has_solo:
            return self.own
        return self.rows.block.lead + np.flatnonzero(~self.solo[self.own])


def same_series(series: Array | None, lag: int, rows: int) -> Array:
    """For each row, whether there is a row `lag` before it in its series."""
    linked = np.arange(rows) >= lag
    if series is not None and rows > lag:
        linked[lag:] = series[lag:] == series[:-lag]
    return linked
