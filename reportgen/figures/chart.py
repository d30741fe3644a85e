"""What a chart shows, as plain values that can be drawn in another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Values = Sequence[float | None]
Shape = Literal[
    "points",
    "line",
    "guide",
    "dashes",
    "thread",
    "band",
    "bars",
    "stems",
    "ranges",
    "whiskers",
    "beams",
    "marks",
]
Tone = Literal["accent", "highlight", "green", "purple", "ink", "grey"]
Size = tuple[float, float]  # inches


@dataclass(frozen=True)
class Layer:
    """A band or a whisker runs from `y` up to `upper`, and ranges and beams from `x` across to it.
    Bars stand between the edges in `x`. Marks have their `labels` above them, and beams at each
    end in turn."""

    shape: Shape
    x: Values
    y: Values
    upper: Values = ()
    labels: Mapping[int, str] = field(default_factory=dict)
    sets_limits: bool = True
    name: str = ""  # puts it in the legend, in a colour that no other of its shape has there
    tone: Tone | None = None  # in place of that colour, or its shape's usual one


@dataclass(frozen=True)
class Scale:
    title: str = ""
    kind: Literal["number", "whole", "percent", "logarithmic", "date"] = (
        "number"  # dates are days from 1970
    )
    levels: Sequence[str] = ()  # names for 0, 1, 2 and so on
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
    size: Size = (3.3, 2.05)

    @property
    def lettering(self) -> str:
        """All its words, in no order."""
        words = [panel.heading for panel in self.panels]
        for panel in self.panels:
            words += [panel.x.title, panel.y.title, *panel.x.levels, *panel.y.levels]
            words += [
                word for layer in panel.layers for word in (layer.name, *layer.labels.values())
            ]
        return "".join(words)


def draw_all(charts: Sequence[Chart], accent: str) -> list[str]:
    """As SVG. matplotlib is loaded here, so only by the process that draws."""
    from reportgen.figures.drawing import as_svg

    return as_svg(charts, accent)


def warm_up() -> None:
    """Loads the fonts and builds axes and ticks, for a process that would otherwise be waiting."""
    layers = [Layer("points", [0, 5], [0, 5])]
    panels = [Panel(Scale("x"), Scale("y"), layers, place=divmod(n, 2)) for n in range(6)]
    draw_all([Chart(panels, "", (7, 7))], "black")
