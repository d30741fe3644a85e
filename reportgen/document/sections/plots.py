"""Pieces that the sections' figures share."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from reportgen.document.voice import Voice
from reportgen.document.words import plain
from reportgen.figures.chart import Chart, Figure, Layer, Panel, Scale, Values
from reportgen.results.charts import Axis, Curve


def titled(text: object) -> Scale:
    return Scale(plain(text))


def scale_of(axis: Axis, title: object) -> Scale:
    return Scale(
        plain(title),
        "date" if axis.kind == "date" else "number",
        [plain(level) for level in axis.levels],
    )


def spread_out(axis: Axis) -> Values:
    """A category's points, moved aside a little so that they don't hide each other."""
    if not axis.levels:
        return axis.values
    offsets = (np.arange(len(axis.values)) * 0.6180339887 % 1 - 0.5) * 0.5
    jittered: list[float] = (np.array(axis.values) + offsets).tolist()
    return jittered


def points(v: Voice, x: Values, y: Values, labelled: bool = True) -> Layer:
    labels = v.analysis.charts.labels if v.analysis.charts and labelled else {}
    return Layer("points", x, y, labels={place: plain(name) for place, name in labels.items()})


def trend(curve: Curve | None) -> list[Layer]:
    return [Layer("line", curve.x, curve.y, sets_limits=False)] if curve else []


def sampled_note(v: Voice) -> Markup | None:
    charts = v.analysis.charts
    some = charts and charts.rows < v.analysis.data.rows_used
    return v.t("figures.sample", rows=v.t.rows(charts.rows)) if charts and some else None


def figure(
    v: Voice,
    key: str,
    x: Scale,
    y: Scale,
    layers: Sequence[Layer],
    rules: Sequence[float] = (),
    of_rows: bool = True,
    **values: object,
) -> Figure:
    """A half-width figure with the caption and alternative text of `figures.KEY`."""
    caption = v.t.paragraph(
        v.t(f"figures.{key}.caption", **values), sampled_note(v) if of_rows else None
    )
    return Figure(
        caption, [Chart([Panel(x, y, layers, rules)], plain(v.t(f"figures.{key}.alt", **values)))]
    )
