"""Coordinates for the figures. Their number is bounded however many rows were fitted."""

from reportgen.results.record import Maybe, Record

Values = list[Maybe]


class Curve(Record):
    x: Values
    y: Values
    low: Values = []
    high: Values = []


class Axis(Record):
    """A variable's values at the plotted rows."""

    code: str
    columns: list[str]
    kind: str  # number, date, category or product
    values: Values
    levels: list[str] = []
    trend: Curve | None = None  # of the residuals against it


class Histogram(Record):
    edges: Values
    counts: list[int]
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
    autocorrelations: Curve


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
