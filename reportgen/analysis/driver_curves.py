"""Each driver's curve on the response's own scale, from the fit that its claim rests on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analysis.claims import Claims
from reportgen.arrays import Array
from reportgen.inference.effects import Differences, Effects
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.moves import Given, Move
from reportgen.inference.telling_moves import Moves
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Axis, Curve, DriverCurve, Strand, Swing

_POINTS = 300
_GRID = 24
_LEVELS = 12
_STRANDS = 4
_BINS = 15
_AVERAGED = 400
_SWAYED = 4_000  # rows
_USUAL = (0.02, 0.98)  # so that a few stray values don't make a driver look strong
_USUAL_LEVEL = 0.05  # of the rows
_SWEEPS = 3


def evenly(count: int, most: int) -> Array:
    """Places among `count`, in steps of the golden ratio, which fall in with no season."""
    if count <= most:
        return np.arange(count)
    return np.array((np.arange(most) + np.arange(most) * 0.6180339887 % 1) * count / most, int)


@dataclass(frozen=True)
class Traced:
    """One predictor's part of the linear predictor, along a grid of its values."""

    effects: Effects
    name: str

    @cached_property
    def moves(self) -> Moves:
        return self.effects.moves(self.name)

    @cached_property
    def values(self) -> Array:
        return self.effects.data.sample[self.name]

    @cached_property
    def is_levelled(self) -> bool:
        return bool(self.moves.levels) or self.effects.data.is_two_valued(self.name)

    @cached_property
    def grid(self) -> Array:
        if not self.is_levelled:
            ends = np.linspace(self.values.min(), self.values.max(), _GRID // 2)
            return np.union1d(ends, np.quantile(self.values, np.linspace(0, 1, _GRID // 2 + 1)))
        levels, counts = np.unique(self.values, return_counts=True)
        return np.sort(levels[np.argsort(-counts, kind="stable")[:_LEVELS]])

    def along(self, given: Given | None = None) -> Differences:
        """From the first value of the grid to each."""
        first, name = self.grid[0], self.name
        moves = [Move(name, "range", first, end, given=given or {}) for end in self.grid]
        return self.effects.differences(name, moves)

    @cached_property
    def _overall(self) -> Differences:
        return self.along()

    @cached_property
    def shares(self) -> Array:
        """How much of the rows each value of the grid stands for."""
        own = self.values[evenly(len(self.values), 5 * _AVERAGED)]
        own = own[np.isin(own, self.grid)] if self.is_levelled else own
        shares = np.array([np.interp(own, self.grid, at).sum() for at in np.eye(len(self.grid))])
        shares *= np.isfinite(self._overall.values)
        return np.asarray(shares / (shares.sum() or np.nan))

    @cached_property
    def centred(self) -> Differences:
        """About its average over the rows."""
        contrasts, values = self._overall
        return Differences(
            contrasts - self.shares @ np.nan_to_num(contrasts),
            values - self.shares @ np.nan_to_num(values),
        )

    def given(self, condition: Given) -> Differences:
        """The same, with what its effect depends on held at one value."""
        contrasts, values = self.along(condition)
        ((partner, value),) = condition.items()
        other = Traced(self.effects, partner)
        start = other.along({self.name: self.grid[0]})
        weights = np.array([np.interp(value, other.grid, at) for at in np.eye(len(other.grid))])
        weights -= other.shares
        return Differences(
            contrasts + self.centred.contrasts[0] + weights @ np.nan_to_num(start.contrasts),
            values + self.centred.values[0] + weights @ np.nan_to_num(start.values),
        )

    @property
    def has_curve(self) -> bool:
        return self.moves.is_direct and len(self.grid) > 1

    def sway(self) -> float:
        """The standard deviation of its part over the rows, within any absorbed levels."""
        model, sample = self.effects.model, self.effects.data.sample
        design = model.design
        # A product of two predictors would carry the other's variation too.
        if self.moves.conditions() and self.has_curve and not design.series:
            parts = np.interp(self.values, self.grid, np.nan_to_num(self.centred.values))
        else:
            places = design.places_with[self.name]
            if "swayed" not in (kept := model.solution.system.kept):
                kept["swayed"] = sample.take(evenly(len(sample), _SWAYED))
            sample = kept["swayed"]
            parts = design.matrix(sample, places) @ weights(model)[places]
        parts = parts if self.is_levelled else np.clip(parts, *np.quantile(parts, _USUAL))
        for levels in [grouping.levels(sample) for grouping in design.groupings] * _SWEEPS:
            parts -= np.bincount(levels, parts)[levels] / np.bincount(levels)[levels]
        return float(np.std(parts))


def weights(model: FittedModel) -> Array:
    """A coefficient for each column of the design; 0 for one that was dropped."""
    found = np.zeros(model.design.width)
    found[model.solution.kept] = model.solution.estimates
    return found


@dataclass(frozen=True)
class DriverCurves:
    claims: Claims

    def _rows(self, effects: Effects) -> tuple[Residuals, Array]:
        """The fit's rows, and what it leaves unexplained in each."""
        dynamics = self.claims.dynamics_behind(effects)
        fit = (dynamics.base if dynamics else effects.model).solution
        residuals = Residuals.of_sample(fit, effects.data)
        if dynamics is None:
            return residuals, residuals.raw
        left = np.full(len(residuals.raw), np.nan)
        left[dynamics.places] = dynamics.innovations / dynamics.rows.root_weight[dynamics.places]
        return residuals, left

    def curve(self, effects: Effects, name: str, has_shifted: bool) -> DriverCurve | None:
        traced = Traced(effects, name)
        if not traced.has_curve:
            return None
        residuals, left = self._rows(effects)
        own = np.interp(traced.values, traced.grid, np.nan_to_num(traced.centred.values))
        scale = _OwnScale(effects.model, residuals.fitted, own)
        if has_shifted:
            strands, points = self._sides(
                traced, scale, residuals.response - residuals.fitted + own
            )
        else:
            strands, parts = _by_partner(traced, scale, own)
            points = parts + left
        x, y = scale.points(traced, points, residuals)
        vocabulary, levels = effects.data.vocabulary, []
        if traced.is_levelled:
            shown = vocabulary.shown_order(name, traced.grid)
            levels = [vocabulary.text(name, level) for level in traced.grid[shown].tolist()]
            x = np.argsort(shown)[np.searchsorted(traced.grid, x)]
            strands = [_reordered(strand, shown) for strand in strands]
        kind = "category" if levels else vocabulary.kinds[name]
        return DriverCurve(
            axis=Axis(code=name, columns=[name], kind=kind, values=x.tolist(), levels=levels),
            outcomes=y.tolist(),
            are_averages=not effects.model.family.has_additive_errors,
            strands=strands,
            swing=None if has_shifted else scale.swing(traced),
        )

    def _sides(
        self, traced: Traced, scale: "_OwnScale", parts: Array
    ) -> tuple[list[Strand], Array]:
        """A line before the slope changed and one after, each through its own rows."""
        change, data = self.claims.change_of(traced.name), traced.effects.data
        assert change is not None and data.order is not None
        times = data.sample[data.order.time]
        is_after, strands = times >= times[change.first_row], []
        for side, model, rows in (
            ("before", change.before, ~is_after),
            ("after", change.after, is_after),
        ):
            own = _Side(Effects(model, data), traced.name, rows)
            lifted = own.centred._replace(values=own.centred.values + parts[rows].mean())
            strands.append(Strand(side=side, curve=replace(scale, model=model).curve(own, lifted)))
        return strands, parts


@dataclass(frozen=True)
class _Side(Traced):
    rows: Array

    @cached_property
    def values(self) -> Array:
        return np.asarray(self.effects.data.sample[self.name][self.rows])


def _by_partner(traced: Traced, scale: "_OwnScale", own: Array) -> tuple[list[Strand], Array]:
    """One strand, or one for each level of a category that the effect depends on. Also gives each
    row's place on its strand."""
    data, conditions = traced.effects.data, traced.moves.conditions()
    partner = next(iter(conditions[0])) if conditions else ""
    is_split = partner in data.profile.counts and data.distinct(partner) <= _STRANDS
    if traced.is_levelled or not is_split or traced.effects.is_entangled(traced.moves):
        return [Strand(curve=scale.curve(traced, traced.centred))], own
    strands, parts = [], own.copy()
    for condition in conditions:
        found, rows = traced.given(condition), data.sample[partner] == condition[partner]
        if rows.any():
            parts[rows] = np.interp(traced.values[rows], traced.grid, found.values)
            given = {partner: data.vocabulary.text(partner, condition[partner])}
            strands.append(Strand(given=given, curve=scale.curve(traced, found)))
    return strands, parts


@dataclass(frozen=True)
class _OwnScale:
    """From one predictor's part of the linear predictor to the response."""

    model: FittedModel
    fitted: Array
    own: Array  # each row's part

    def outcome(self, parts: Array) -> Array:
        """Additive errors leave a typical row; a mean that bends is averaged over the rows."""
        model, rest = self.model, self.fitted - self.own
        others = rest.mean(keepdims=True)
        if not model.family.has_additive_errors:
            others = rest[evenly(len(rest), _AVERAGED)]
        found = model.family.expected(model, (parts[:, None] + others).ravel())
        return np.asarray(found.reshape(len(parts), -1).mean(axis=1))

    def curve(self, traced: Traced, found: Differences) -> Curve:
        model = self.model
        of_level = model.covariance.dispersion / model.solution.factor.weight
        variances = model.variances(np.nan_to_num(found.contrasts)) + of_level
        margin = model.design.scale.direction * model.critical * np.sqrt(variances)
        y, low, high = (self.outcome(found.values + step).tolist() for step in (0, -margin, margin))
        x = np.arange(len(traced.grid)) if traced.is_levelled else traced.grid
        return Curve(x=x.tolist(), y=y, low=low, high=high)

    def swing(self, traced: Traced) -> Swing | None:
        usual = traced.grid[traced.shares >= min(_USUAL_LEVEL, 0.5 / len(traced.grid))]
        if not traced.is_levelled:
            usual = np.array(traced.moves.landmarks(*np.linspace(0.1, 0.9, 9)))
        if len(usual) < 2:
            return None
        outcomes = self.outcome(np.interp(usual, traced.grid, np.nan_to_num(traced.centred.values)))
        low, high = np.argmin(outcomes), np.argmax(outcomes)
        low_at, high_at = (
            traced.effects.data.vocabulary.text(traced.name, usual[i]) for i in (low, high)
        )
        return Swing(low=outcomes[low], high=outcomes[high], low_at=low_at, high_at=high_at)

    def points(self, traced: Traced, parts: Array, residuals: Residuals) -> tuple[Array, Array]:
        """Outcomes with the other predictors' parts taken out. Counts and events only show their
        shape as averages of neighbours."""
        model, x = self.model, traced.values
        is_drawn = np.isin(x, traced.grid) if traced.is_levelled else np.ones(len(x), bool)
        if model.family.has_additive_errors:
            places = np.flatnonzero(is_drawn & np.isfinite(parts))
            places = places[evenly(len(places), _POINTS)]
            return x[places], self.outcome(parts[places])
        if traced.is_levelled:
            return x[:0], x[:0]
        recorded = model.design.scale.original(residuals.rows.block, model.design.learned)
        misses = recorded - model.family.expected(model, self.fitted)
        edges = np.quantile(x, np.linspace(0, 1, min(_BINS, len(x) // 10 + 2))[1:-1])
        bins = np.unique(np.searchsorted(edges, x), return_inverse=True)[1]
        middle, own, miss = (
            np.bincount(bins, v) / np.bincount(bins) for v in (x, self.own, misses)
        )
        return middle, self.outcome(own) + miss


def _reordered(strand: Strand, order: Array) -> Strand:
    """Of a category, whose x counts its levels."""
    ends = {name: getattr(strand.curve, name) for name in ("y", "low", "high")}
    moved = {name: [values[place] for place in order] for name, values in ends.items() if values}
    return strand.model_copy(update={"curve": strand.curve.model_copy(update=moved)})
