"""Coordinates for the figures. Their number is bounded however many rows were fitted."""

from typing import Any

from reportgen.results.plots import Plot, Series
from reportgen.results.record import Maybe, Record

Values = list[Maybe]


class Curve(Record):
    x: Values
    y: Values
    low: Values = []
    high: Values = []


class Bars(Record):
    edges: Values
    counts: list[int]


class Axis(Record):
    """A variable's values at the plotted rows."""

    code: str
    columns: list[str]
    kind: str  # number, date, category or product
    values: Values
    levels: list[str] = []
    trend: Curve | None = None  # of the residuals against it
    distribution: Bars | None = None  # for the columns that are plotted in pairs


class Histogram(Bars):
    normal: Curve


class Line(Record):
    """A one-predictor model, on the original scale."""

    column: str
    observed: Values
    curve: Curve


class Diagnostics(Record):
    residual: Values
    standardised: Values
    leverage: Values
    time: Axis
    series: list[int]
    against: list[Axis]
    residual_trend: Curve | None
    spread_trend: Curve | None
    histogram: Histogram
    quantiles: Curve
    quantile_labels: dict[int, str]
    autocorrelations: Curve | None = None  # in the first release's files; now the check's own plot


class Strand(Record):
    given: dict[str, str] = {}  # the level of a category that the effect depends on
    side: str | None = None  # before or after a change of slope
    curve: Curve


class Swing(Record):
    """The lowest and highest outcomes over a driver's usual values, and where they are."""

    low: Maybe
    high: Maybe
    low_at: str
    high_at: str


class DriverCurve(Record):
    """On the original scale, with the other predictors' parts taken out."""

    axis: Axis
    outcomes: Values
    are_averages: bool  # of neighbouring rows
    strands: list[Strand]
    swing: Swing | None


class Addition(Record):
    """What a driver added to the outcome at each time."""

    column: str
    baseline: str | None  # the value that it is measured against; None for its own average
    values: Values


class Timeline(Record):
    time: Axis
    recorded: Values
    fitted: Values
    forecast: Curve  # of the held-out and new rows that have a time
    recorded_later: Values  # at the forecast's times
    is_averaged: bool  # a point stands for several rows
    is_cut: bool  # to the latest times
    additions: list[Addition]


class Charts(Record):
    rows: int
    labels: dict[int, str]  # for the plotted rows that matter, by their place
    columns: dict[str, Axis]
    pairs: list[str]
    lines: dict[str, Line]
    fitted: Values
    predicted: Values  # on the original scale
    observed: Values
    diagnostics: Diagnostics | None
    plots: dict[str, list[Plot]] = {}  # by check, and for "influence"
    curves: dict[str, DriverCurve] = {}
    timeline: Timeline | None = None

    def at(self, path: str) -> Any:
        """The part of this record that a plot refers to."""
        found: Any = self
        for step in path.split("."):
            if isinstance(found, Record):
                found = getattr(found, step)
            else:
                found = found[int(step) if isinstance(found, list) else step]
        return found

    def values(self, series: Series) -> Values:
        """An `Axis` stands for its values."""
        found = self.at(series) if isinstance(series, str) else series
        return found.values if isinstance(found, Axis) else list(found)
