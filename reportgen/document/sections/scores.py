"""Expected against recorded, for predicted rows whose outcome is known."""

from collections.abc import Sequence

from reportgen.document import numbers
from reportgen.document.blocks import (
    Container,
    Figure,
    PageBlocks,
    Paragraph,
    side_by_side,
)
from reportgen.document.chart_parts import figure, titled
from reportgen.document.numbers import number, percent
from reportgen.document.sections import ranking
from reportgen.document.text import Text, plain
from reportgen.document.wording import Wording
from reportgen.figures.chart import Layer
from reportgen.results.conclusions import Scored
from reportgen.results.predictions import Prediction, Score

_NAMED_POINTS = 5


def _recorded(w: Wording, found: Sequence[Prediction], named: bool) -> Figure | None:
    scored = sorted((one for one in found if one.error is not None), key=lambda one: one.fit or 0)
    if len(scored) < 3:
        return None
    x = [one.fit for one in scored]
    outside = sorted(
        (i for i, one in enumerate(scored) if one.outside), key=lambda i: -abs(scored[i].error or 0)
    )
    layers = [
        Layer("band", x, [one.pred_low for one in scored], [one.pred_high for one in scored]),
        Layer("guide", x, x),
        Layer(
            "points",
            x,
            [one.recorded for one in scored],
            labels={i: plain(scored[i].id) for i in outside[:_NAMED_POINTS] if named},
        ),
    ]
    return figure(
        w,
        "recorded",
        titled(w.t("figures.recorded.x")),
        titled(w.t("figures.recorded.y")),
        layers,
        of_rows=False,
    )


def _score_text(w: Wording, score: Score, covers_too_few: bool) -> Text:
    t, key, code = w.t, "predictions.score", w.model.response.original
    errors = {"rmse": score.rmse, "mae": score.mean_absolute_error, "bias": score.mean_error}
    said = [
        t(
            f"{key}.errors",
            rows=t.rows(score.rows),
            **{k: w.amount(number(e), code, True) for k, e in errors.items()},
        ),
        t(f"{key}.of_medians") if "log" in w.model.response.scale else None,
    ]
    if score.coverage_p_value is not None:
        inside = score.with_interval - score.outside
        said.append(
            t(
                f"{key}.coverage",
                level=w.confidence,
                inside=inside,
                total=score.with_interval,
                coverage=percent(score.coverage, 0),
            )
        )
        said.append(
            t(
                f"{key}.{'too_few' if covers_too_few else 'as_expected'}",
                p=numbers.p_text(score.coverage_p_value),
            )
        )
    return t.sentences(*said)


def score_blocks(w: Wording, which: Scored, found: Sequence[Prediction], named: bool) -> PageBlocks:
    score, concluded = w.analysis.scores[which], w.conclusions.scores[which]
    if score.tenths:
        yield from ranking.of_scored(w, score, concluded.shows_ranking)
        return
    text = Container("beside", [Paragraph(_score_text(w, score, concluded.covers_too_few))])
    yield side_by_side(_recorded(w, found, named), text)
