"""What a chart shows, as plain values that can be drawn in another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from markupsafe import Markup

Values = Sequence[float | None]
Mark = Literal["points", "line", "guide", "dashes", "thread", "band", "bars", "stems", "ranges"]


@dataclass(frozen=True)
class Layer:
    """A band and ranges run from `y` to `upper`; bars stand between the edges in `x`."""

    mark: Mark
    x: Values
    y: Values
    upper: Values = ()
    labels: Mapping[int, str] = field(default_factory=dict)
    sets_limits: bool = True


@dataclass(frozen=True)
class Scale:
    title: str = ""
    levels: Sequence[str] = ()
    is_date: bool = False
    is_whole: bool = False
    has_ticks: bool = True


@dataclass(frozen=True)
class Panel:
    x: Scale
    y: Scale
    layers: Sequence[Layer]
    rules: Sequence[float] = ()  # horizontal: solid at zero, dashed elsewhere
    place: tuple[int, int] = (0, 0)
    heading: str = ""


@dataclass(frozen=True)
class Chart:
    panels: Sequence[Panel]
    alt: str
    size: tuple[float, float] = (3.3, 2.05)  # inches


@dataclass(frozen=True)
class Figure:
    caption: Markup
    charts: Sequence[Chart]
    width: str = "half"  # half, full, or thirds for a row of small charts


def draw_all(charts: Sequence[Chart], accent: str) -> list[str]:
    """As SVG. matplotlib is loaded here, so only by the process that draws."""
    from reportgen.figures.drawing import draw

    return [draw(chart, accent) for chart in charts]
