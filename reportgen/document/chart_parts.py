"""Pieces that the sections' figures share."""

from collections.abc import Sequence

import numpy as np

from reportgen.document.blocks import Figure
from reportgen.document.text import Text, plain
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart, Layer, Panel, Scale, Values
from reportgen.results.charts import Axis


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


def points(w: Wording, x: Values, y: Values, labelled: bool = True) -> Layer:
    labels = w.analysis.charts.labels if w.analysis.charts and labelled else {}
    return Layer("points", x, y, labels={place: plain(name) for place, name in labels.items()})


def sampled_note(w: Wording) -> Text | None:
    charts = w.analysis.charts
    some = charts and charts.rows < w.analysis.data.rows_used
    return w.t("figures.sample", rows=w.t.rows(charts.rows)) if charts and some else None


def figure(
    w: Wording,
    key: str,
    x: Scale,
    y: Scale,
    layers: Sequence[Layer],
    rules: Sequence[float] = (),
    of_rows: bool = True,
    **values: object,
) -> Figure:
    """A half-width figure with the caption and alternative text of `figures.KEY`."""
    caption = w.t.sentences(
        w.t(f"figures.{key}.caption", **values), sampled_note(w) if of_rows else None
    )
    return Figure(
        caption, [Chart([Panel(x, y, layers, rules)], plain(w.t(f"figures.{key}.alt", **values)))]
    )
