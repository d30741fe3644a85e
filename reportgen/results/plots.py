"""What a check asks to have drawn, in terms that need no knowledge of the check."""

from typing import Literal

from reportgen.results.record import Maybe, Record

# The numbers themselves, or their path in `Charts`, such as "diagnostics.residual".
Series = list[Maybe] | str


class Dimension(Record):
    """One axis of a panel. It has a `title`, a `variable`, or both; then the title stands in
    where the variable is no column."""

    title: str | None = None  # a locale key
    variable: str | None = None  # the path of an `Axis` in `Charts`
    is_whole: bool = False


class Mark(Record):
    """A band runs from `y` to `upper`, and bars stand between the edges in `x`."""

    kind: Literal["points", "line", "guide", "dashes", "thread", "band", "bars", "stems"]
    x: Series
    y: Series
    upper: Series = []
    labels: dict[int, str] = {}  # the names of some points, by their place
    sets_limits: bool = True


class PlotPanel(Record):
    alt: str  # a locale key; its slot `label` is the x axis's title
    x: Dimension
    y: Dimension
    marks: list[Mark]
    rules: list[float] = []  # horizontal lines


class Plot(Record):
    """One figure."""

    captions: list[str]  # locale keys; their slot `label` is the first panel's x title
    panels: list[PlotPanel]
    rows: Literal["plotted", "sampled", "all"] = "plotted"  # which rows it rests on
    corrected_for: list[str] = []  # the checks whose departures were taken out of its residuals
