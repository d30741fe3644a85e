"""Searching residuals for a curve or an interaction that the model lacks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.checks.features import ZIGZAG_PIECES, Feature, hinges
from reportgen.checks.residual_sample import (
    INDEPENDENT,
    ResidualSample,
    orthonormal,
    serial_inflation,
)
from reportgen.inference.distributions import f_upper
from reportgen.results.checks import Departure
from reportgen.rows.group_totals import totals_by

_SCREENED = 8  # with more predictors or pairs than this, only the likeliest are fitted
_MOST_PAIRED = 200  # of more predictors, those that go most with the fit
_MOST_LEVELS = 30  # of a category that is tried in interactions
_SPLINE_FROM_DF = 25
_ZIGZAG_FROM_DF = 150
_DRIFT_ABSORBED = (6, 2)  # rows' worth of a drift that a fit soaks up: at all, and per column
_DRIFT_AS_FIRST_SEEN = 0.75  # the weight of the autocorrelation before the shape was fitted
_MOST_PRODUCTS = 100  # columns of one interaction
_DF_PER_PRODUCT = 3
_SECOND_LOOK = 5  # as so many tests
_ROBUST_BELOW = 0.2  # above this p-value the robust test could not alter a verdict


class Shape(NamedTuple):
    kind: str  # square, cubic, spline, zigzag, interaction, fitted or intercept
    features: tuple[Feature, ...]
    columns: Array

    @property
    def departure(self) -> Departure:
        kind = "curve" if self.kind in ("square", "cubic", "spline", "zigzag") else self.kind
        return Departure(kind=kind, subjects=[feature.name for feature in self.features])


@dataclass(frozen=True)
class ShapeTest:
    """One shape added to the model."""

    shape: Shape
    sample: ResidualSample
    columns: Array  # weighted
    mixing: Array  # makes orthonormal what the model doesn't span of them
    left: float  # the share of the residual sum of squares that it leaves
    statistic: float
    classical_p: float

    @property
    def df(self) -> int:
        return int(self.mixing.shape[1])

    @cached_property
    def directions(self) -> Array:
        return self.sample.beyond_model(self.columns @ self.mixing)[0]

    @property
    def share(self) -> float:
        """Of the residual variance, less what chance would give."""
        return 1 - self.left * self.sample.df / (self.sample.df - self.df)

    @property
    def gain(self) -> float:
        """In BIC, which ranks shapes whose p-values all round to zero."""
        return -len(self.sample) * math.log(self.left) - self.df * math.log(len(self.sample))

    @cached_property
    def p_value(self) -> float:
        """Never below `classical_p`."""
        if self.classical_p >= _ROBUST_BELOW or self.left < 1e-20:
            return self.classical_p
        found = _guarded(self.sample, self.directions, self.statistic)
        if self.sample.scores is None or self.sample.leaves_link:
            return found
        # Under a log link a missing term makes a few residuals so large that they hide it from
        # the robust test. Their quantile residuals stay moderate.
        tame = _guarded(self.sample.normalised, self.directions, self.statistic)
        return min(found, _SECOND_LOOK * tame)


def _likeliest(scores: Array) -> list[int]:
    return sorted(np.argsort(-scores, kind="stable")[:_SCREENED].tolist())


def _has_more_terms(sample: ResidualSample) -> bool:
    """Whether the model is more than one straight effect per predictor."""
    straight = sum(f.levels - 1 if f.is_category else 1 for f in sample.predictors)
    return round(float(row_squares(sample.q).sum())) > straight + sample.has_constant


def curves(sample: ResidualSample) -> tuple[list[Shape], int]:
    """The curves worth fitting, and how many were considered."""
    bending = [feature for feature in sample.predictors if feature.bends]
    # A model that has a square already can only be tested with a cube.
    kinds = ["square"] + ["cubic"] * (sample.df >= _SPLINE_FROM_DF or _has_more_terms(sample))
    kinds += ["spline"] * (sample.df >= _SPLINE_FROM_DF)
    kinds += ["zigzag"] * (sample.df >= _ZIGZAG_FROM_DF)
    count = len(bending) * len(kinds)
    if len(bending) > _SCREENED:
        bending = [bending[i] for i in _likeliest(np.array([_bend(f, sample) for f in bending]))]
    shapes = [Shape(kind, (f,), getattr(f, kind)) for f in bending for kind in kinds]
    return shapes, count


def _bend(feature: Feature, sample: ResidualSample) -> float:
    """A quick score, in standard deviations, of how the residuals bend along a feature."""
    weighted = sample.residuals * sample.root_weight
    groups = feature.ninths[sample.rows].astype(int)
    sizes = np.bincount(groups, sample.root_weight**2)
    stepped = (np.bincount(groups, weighted)[sizes > 0] ** 2 / sizes[sizes > 0]).sum()
    square = feature.standard[sample.rows] ** 2 - 1
    squared = (square @ weighted) ** 2 / max(((square * sample.root_weight) ** 2).sum(), 1e-300)
    variance = sample.squares / sample.df
    return float(max((stepped / variance) ** 0.5 - 2, (squared / variance) ** 0.5))


def pairs(sample: ResidualSample) -> tuple[list[Shape], int]:
    """The interactions worth fitting, and how many were considered."""
    features = [f for f in sample.predictors if not f.is_category or f.levels <= _MOST_LEVELS]
    considered = len(features) * (len(features) - 1) // 2
    if len(features) > _MOST_PAIRED:
        strengths = np.abs([feature.standard @ sample.fitted.standard for feature in features])
        features = [
            features[i] for i in sorted(np.argsort(-strengths, kind="stable")[:_MOST_PAIRED])
        ]
    first, second = np.triu_indices(len(features), 1)
    columns = [feature.columns() for feature in features] if len(first) else []
    chosen = (
        range(len(first)) if len(first) <= _SCREENED else _likeliest(_crossings(columns, sample))
    )
    shapes = []
    for one, two in ((first[index], second[index]) for index in chosen):
        # A category's centred dummies sum to zero, so its first is redundant.
        left, right = (columns[i][:, int(features[i].is_category) :] for i in (one, two))
        if (
            0
            < left.shape[1] * right.shape[1]
            <= max(min(sample.df // _DF_PER_PRODUCT, _MOST_PRODUCTS), 1)
        ):
            products = (left.T[:, None] * right.T).reshape(-1, len(left)).T
            shapes.append(Shape("interaction", (features[one], features[two]), products))
    return shapes, considered


def _crossings(columns: Sequence[Array], sample: ResidualSample) -> Array:
    """A quick score for every pair of features, from two matrix products."""
    stacked = np.hstack(columns)[sample.rows]
    along = stacked.T @ (stacked * (sample.residuals * sample.root_weight)[:, None])
    squares = stacked**2 * sample.root_weight[:, None]
    cells = along**2 / np.maximum(squares.T @ squares, 1e-300) * sample.df / sample.squares
    widths = np.array([part.shape[1] for part in columns])
    starts = np.cumsum(widths) - widths
    totals = np.add.reduceat(np.add.reduceat(cells, starts, axis=0), starts, axis=1)
    scores = np.sqrt(totals) - np.sqrt(np.outer(widths, widths))
    return np.asarray(scores[np.triu_indices(len(columns), 1)])


def whole_model_shapes(sample: ResidualSample) -> tuple[list[Shape], int]:
    shapes = []
    if not sample.has_constant:
        shapes.append(Shape("intercept", (), np.ones((len(sample.fitted.values), 1))))
    # Along one straight effect, the fitted values only repeat the predictor.
    if (len(sample.predictors) > 1 or _has_more_terms(sample)) and any(
        feature.bends for feature in sample.predictors
    ):
        fitted = sample.fitted.standard
        shapes.append(Shape("fitted", (), np.column_stack([fitted**2, fitted**3])))
    return shapes, len(shapes)


def shape_tests(shapes: Sequence[Shape], sample: ResidualSample) -> list[ShapeTest]:
    """Each shape's test, leaving out those that the model has already or can't afford."""
    if not shapes:
        return []
    # One row per column, so that each shape is contiguous.
    columns = np.concatenate([shape.columns[sample.rows].T for shape in shapes])
    if sample.is_weighted:
        columns *= sample.root_weight
    sizes = row_squares(columns)
    columns = sample.within(columns.T).T
    widths = np.array([shape.columns.shape[1] for shape in shapes])
    starts, spanned = np.cumsum(widths) - widths, columns @ sample.q
    gram = columns @ columns.T
    scale = 1 / np.sqrt(np.maximum(sizes, 1e-300))
    gram = (gram - spanned @ spanned.T) * np.outer(scale, scale)
    # At the kink of an estimated threshold, the residuals keep a little of the model's columns.
    along = (columns @ sample.residuals - spanned @ (sample.residuals @ sample.q)) * scale
    found = {}
    # Shapes of one width are solved together.
    for width in set(widths.tolist()):
        members = np.flatnonzero(widths == width)
        places = starts[members, None] + np.arange(width)
        values, vectors = np.linalg.eigh(gram[places[:, :, None], places[:, None, :]])
        df = (values > INDEPENDENT).sum(axis=1)
        vectors /= np.sqrt(np.where(values > INDEPENDENT, values, np.inf))[:, None, :]
        explained = ((along[places][:, None, :] @ vectors) ** 2).sum(axis=(1, 2))
        left = np.maximum(1 - explained / sample.squares, 1e-30)
        statistics = (1 - left) / df / (left / (sample.df - df))
        for i in np.flatnonzero((df > 0) & (df <= sample.df - 2)).tolist():
            own = slice(places[i, 0], places[i, 0] + width)
            mixing = vectors[i, :, width - df[i] :] * scale[own, None]
            p_value = f_upper(statistics[i], df[i], sample.df - df[i])
            found[members[i]] = ShapeTest(
                shapes[members[i]], sample, columns[own].T, mixing, left[i], statistics[i], p_value
            )
    return [found[place] for place in sorted(found)]


def _guarded(sample: ResidualSample, directions: Array, classical: float) -> float:
    """The weaker of the classical F test and its HC3 (or clustered) form, allowing for
    autocorrelation: a fan, an outlier or a drift must not pass for a curve."""
    along = sample.residuals @ directions
    df, pattern = len(along), directions @ along
    errors = sample.residuals - pattern
    room = np.maximum(1 - sample.leverage - row_squares(directions), 1e-8)
    scores, denominator = directions * (errors / room)[:, None], sample.df - df
    if sample.clusters is not None:
        scores = totals_by(sample.clusters, scores)
        denominator = min(denominator, len(scores) - df)
    if denominator < 1:
        return 1.0
    spread = scores.T @ scores
    robust = along @ np.linalg.solve(spread + 1e-12 * np.trace(spread) * np.eye(df), along) / df
    inflation = 1.0
    if smoothness := sample.smoothness(pattern):
        left = sample.persistence(errors)
        if left > 0:
            # A smooth fit soaks up much of a drift, so any that is left is a sign of more.
            absorbed = (_DRIFT_ABSORBED[0] + _DRIFT_ABSORBED[1] * df) / len(sample)
            blended = left + _DRIFT_AS_FIRST_SEEN * (sample.own_persistence - left)
            left = max(left * (1 + absorbed), blended)
        inflation = serial_inflation(smoothness, left)
    return f_upper(min(classical, robust) / inflation, df, denominator)


def straightened(sample: ResidualSample, test: ShapeTest) -> ResidualSample:
    """Without the test's shape. A curve goes with every basis that the rows can afford, since
    what a rough fit leaves of a steep curve would pass for a fan or for heavy tails."""
    sample = sample.without(test.directions)
    if test.shape.departure.kind not in ("curve", "fitted") or sample.df < _SPLINE_FROM_DF:
        return sample
    (feature,) = test.shape.features or (sample.fitted,)
    bases = [feature.square, feature.square * feature.standard[:, None] ** 2]
    if sample.df >= 2 * _SPLINE_FROM_DF:
        bases.append(feature.spline)
    if sample.df >= _ZIGZAG_FROM_DF:
        evenly = np.linspace(feature.standard.min(), feature.standard.max(), ZIGZAG_PIECES + 1)
        bases += [feature.zigzag, hinges(feature.standard, evenly)]
    return sample.without(orthonormal(*sample.beyond_model(sample.weighted(np.hstack(bases)))))
