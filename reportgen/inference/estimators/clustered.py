"""Errors that allow for any dependence among the rows of one cluster, in one way or two."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError
from reportgen.formulas.functions import own_column
from reportgen.inference.covariance import Estimator, Sandwich
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Finding
from reportgen.results.models import Errors
from reportgen.rows.dataset import Dataset
from reportgen.rows.group_totals import GroupTotals
from reportgen.rows.summaries import Each


@dataclass(frozen=True)
class _Range:
    """For each absorbed level, the least and greatest of its rows' clusters."""

    least: Array
    greatest: Array

    @classmethod
    def of(cls, levels: Array, count: int, clusters: Array) -> "_Range":
        least, greatest = np.full(count, np.inf), np.full(count, -np.inf)
        for own in levels:
            np.minimum.at(least, own, clusters)
            np.maximum.at(greatest, own, clusters)
        return cls(least, greatest)

    def __add__(self, other: "_Range") -> "_Range":
        return _Range(
            np.minimum(self.least, other.least), np.maximum(self.greatest, other.greatest)
        )


@dataclass(frozen=True)
class Clustered(Estimator):
    name: str = "cluster"
    columns: tuple[str, ...] = ()
    withholds: bool = True  # False only to redo a report that printed a cluster's own errors
    takes_column = True

    def for_rows(self, data: Dataset) -> Self:
        for column in self.columns or data.clusters:
            if data.is_constant(column):
                raise DataError.quoting_no_row(
                    f"{data.name}: {column} has one value, and clustering needs several."
                )
        return replace(self, columns=self.columns or data.clusters)

    def sums(self, residuals: Residuals) -> Each:
        """For each way to cluster, and for both at once: the scores, and the rows that count."""
        own, rows, absorbed = residuals.own, residuals.rows, residuals.fit.system.absorbed
        counts, ranges = np.ones(len(rows.block))[own], []
        keys = [rows.block[column][own].astype(float) for column in self.columns]
        if absorbed and rows.levels is not None:
            sizes = np.concatenate([grouping.counts for grouping in absorbed.absorber.groupings])
            counts = 1.0 * (sizes[rows.levels[:, own]].min(axis=0) > 1)
            ranges = [_Range.of(rows.levels[:, own], len(sizes), key) for key in keys]
        scores = np.column_stack([residuals.q[own] * residuals.weighted[own, None], counts])
        keys += [keys[0] + 1j * key for key in keys[1:]]
        return Each([Each([GroupTotals((key,), (scores,)).merged() for key in keys]), Each(ranges)])

    def covariance(self, fit: Solution, dispersion: float, sums: Each) -> Sandwich:
        """As in sandwich::vcovCL, and with absorbed categories as in fixest."""
        totals, ranges = ([*each.items] for each in sums.items)
        totals = [own.merged().totals[0] for own in totals]
        counts = [int(np.count_nonzero(own[:, -1])) for own in totals]
        fewest, rows = min(counts[:2]), totals[0][:, -1].sum()
        parameters = fit.rank + _unnested_levels(fit, ranges)
        meat = np.zeros((fit.rank, fit.rank))
        for sign, count, own in zip((1, 1, -1), counts, totals, strict=False):
            count = fewest if ranges else count
            meat += sign * count / max(count - 1, 1) * own[:, :-1].T @ own[:, :-1]
        first, second = (*self.columns, None)[:2]
        errors = Errors(kind=self.name, cluster=first, second_cluster=second, clusters=fewest)
        meat *= (rows - 1) / max(rows - parameters, 1)
        unknown = self._own_directions(fit) if self.withholds else ()
        return Sandwich(errors, dispersion, max(fewest - 1, 1), meat, unknown)

    def _own_directions(self, fit: Solution) -> tuple[Array, ...]:
        """A coefficient of one cluster's own leaves no trace in that cluster's scores, so the
        sandwich would give it an error that is far too small."""
        design = fit.design
        own = {n for n, f in design.factors.items() if f.levels and own_column(n) in self.columns}
        products = [frozenset(product) for product in design.products]
        within = {p for p in products if any(node in own for node, _ in p)}
        # The reference level's column is the one without the category.
        within |= {frozenset(atom for atom in p if atom[0] not in own) for p in within}
        places = [i for i, place in enumerate(fit.kept) if products[place] in within]
        return tuple(np.linalg.qr(fit.r[:, places])[0].T) if places else ()

    def allows_for(self, check: str, finding: Finding, data: Dataset) -> bool:
        holds_each_series = data.order is None or data.panel in self.columns
        return (check == "independence" and holds_each_series) or super().allows_for(
            check, finding, data
        )

    def to_r(self) -> str:
        return (
            "if (length(model$absorbed)) absorbed_clustered(fit, clusters) else "
            'sandwich::vcovCL(fit, cluster = clusters, type = "HC1")'
        )

    @property
    def as_config(self) -> object:
        return {self.name: self.columns[0] if len(self.columns) == 1 else list(self.columns)}


def _unnested_levels(fit: Solution, ranges: list[_Range]) -> int:
    """The absorbed parameters that count: not those of a category that lies within the clusters,
    nor a level's that has one row, since that row doesn't count either."""
    if not fit.system.absorbed:
        return 0
    absorber, count = fit.system.absorbed.absorber, 0
    for start, grouping in zip(absorber.first_places, absorber.groupings, strict=True):
        own = slice(start, start + len(grouping))
        if not any((found.least[own] == found.greatest[own]).all() for found in ranges):
            count += int((grouping.counts > 1).sum()) - 1
    return count


ESTIMATORS = (Clustered(),)
