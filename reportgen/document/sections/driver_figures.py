"""The figures of the seven questions, less whichever the first page has shown."""

from reportgen.document.blocks import Figure, PageBlock
from reportgen.document.driver_charts import (
    Drawn,
    additions_chart,
    adjustments_chart,
    curve_chart,
    timeline_chart,
)
from reportgen.document.first_page.chart import first_chart
from reportgen.document.plots import in_rows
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


def _curves(w: Wording) -> Figure | None:
    charts = w.analysis.charts
    names = [
        name for name in (charts.curves if charts else ()) if not _is_shown(w, f"curve {name}")
    ]
    size = _HALF if len(names) in (1, 2, 4) else _THIRD
    drawn = list(filter(None, (curve_chart(w, name, size) for name in names)))
    if len(drawn) < 2:
        return next((Figure(caption, [chart]) for chart, caption in drawn), None)
    caption = w.t("figures.curve.captions", level=w.confidence)
    return Figure(caption, [chart for chart, _ in drawn], "halves" if size == _HALF else "thirds")


def effect_figures(w: Wording) -> list[PageBlock | None]:
    figures = [_curves(w)]
    for name in w.analysis.focus:
        steps = len(w.analysis.answers.adjustments.get(name, []))
        drawn = adjustments_chart(w, name, (_HALF[0], max(_HALF[1], 0.5 + 0.24 * min(steps, 16))))
        if drawn and not _is_shown(w, f"adjustments {name}"):
            figures.append(Figure(drawn[1], [drawn[0]]))
    return in_rows(list(filter(None, figures)))
