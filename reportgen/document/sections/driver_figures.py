"""The figures of the seven questions, less whichever the first page has shown."""

from reportgen.document.blocks import Figure, PageBlock, PageBlocks, side_by_side
from reportgen.document.driver_charts import (
    Drawn,
    additions_chart,
    adjustments_chart,
    curve_chart,
    timeline_chart,
)
from reportgen.document.first_page.chart import first_chart
from reportgen.document.wording import Wording

_WIDE, _HALF, _THIRD = (6.7, 1.8), (3.3, 1.7), (2.2, 1.7)  # inches


def _is_shown(w: Wording, what: str) -> bool:
    first = first_chart(w)
    return first is not None and first[0] == what


def _wide(drawn: Drawn | None) -> Figure | None:
    return Figure(drawn[1], [drawn[0]], "full") if drawn else None


def over_time(w: Wording) -> Figure | None:
    return None if _is_shown(w, "timeline") else _wide(timeline_chart(w, _WIDE))


def additions(w: Wording) -> Figure | None:
    return _wide(additions_chart(w, _WIDE))


def _curves(w: Wording) -> PageBlock | None:
    charts = w.analysis.charts
    first = first_chart(w)
    names = [n for n in (charts.curves if charts else ()) if not first or first[0] != f"curve {n}"]
    size = _HALF if len(names) in (1, 2, 4) else _THIRD
    drawn = list(filter(None, (curve_chart(w, name, size) for name in names)))
    if len(drawn) < 2:
        return side_by_side(*(Figure(caption, [chart]) for chart, caption in drawn))
    caption = w.t("figures.curve.captions", level=w.confidence)
    return Figure(caption, [chart for chart, _ in drawn], "halves" if size == _HALF else "thirds")


def effect_figures(w: Wording) -> PageBlocks:
    yield _curves(w)
    for name in w.analysis.focus:
        if not _is_shown(w, f"adjustments {name}"):
            steps = len(w.analysis.answers.adjustments.get(name, []))
            yield _wide(adjustments_chart(w, name, (_WIDE[0], 0.75 + 0.25 * min(steps, 16))))
