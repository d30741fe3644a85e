"""For a yes or a no: how well the predicted chances pick out the rows that have the outcome."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from statistics import fmean

from reportgen.document import numbers
from reportgen.document.blocks import (
    Figure,
    Heading,
    PageBlocks,
    Paragraph,
    side_by_side,
)
from reportgen.document.chart_parts import figure, titled
from reportgen.document.tables import Table, decimals, numeric, row
from reportgen.document.text import Text, plain
from reportgen.document.wording import Wording
from reportgen.figures.chart import Layer
from reportgen.results.predictions import Score, Tenth


def held_out_score(w: Wording) -> Score | None:
    """If the rows that were held out show how well the model ranks."""
    found = w.conclusions.scores.get("holdout")
    return w.analysis.scores["holdout"] if found and found.shows_ranking else None


def gains_sentence(w: Wording, score: Score | None = None) -> Text:
    """Of the fitted rows, or of those that were scored."""
    ranked = score or w.model.fit
    if ranked.auc is None or not w.model.fit.df_model:
        return Text()
    kind = "ends" if w.conclusions.event_is_common else "gains"
    return w.t(
        f"ranking.{kind}{'_scored' if score else ''}",
        top=ranked.tenths[0].recorded,
        bottom=ranked.tenths[-1].recorded,
        share=ranked.tenths[0].share,
        rows=w.t.rows(score.rows) if score else None,
        own_auc=ranked.auc,
    )


def accuracy(w: Wording) -> Text:
    t, found, score = w.t, w.analysis.answers.accuracy, held_out_score(w)
    ends = {"low": found.conf_low, "high": found.conf_high}
    return t.sentences(
        t("ranking.typical", chance=found.typical, level=w.confidence, **ends),
        t("ranking.overall", rate=w.model.fit.mean),
        t("ranking.held_out", seen=w.model.fit.auc, unseen=score.auc) if score else None,
    )


def _percents(shares: Sequence[float | None]) -> list[float]:
    return [100 * (share or 0) for share in shares]


def gains_figure(w: Wording, tenths: Sequence[Tenth]) -> Figure:
    x, y = list(range(0, 101, 10)), list(accumulate(_percents([0, *(t.share for t in tenths)])))
    first = {1: numbers.percent(tenths[0].share, 0)}
    layers = [Layer("guide", [0, 100], [0, 100]), Layer("line", x, y)]
    layers.append(Layer("points", x, y, labels=first))
    axes = [titled(w.t(f"figures.gains.{axis}")) for axis in "xy"]
    return figure(w, "gains", axes[0], axes[1], layers, of_rows=False)


def _chances_figure(w: Wording, tenths: Sequence[Tenth]) -> Figure:
    x, y = _percents([t.predicted for t in tenths]), _percents([t.recorded for t in tenths])
    layers = [Layer("guide", [0, max(x + y)], [0, max(x + y)]), Layer("points", x, y)]
    axes = [titled(w.t(f"figures.chances.{axis}")) for axis in "xy"]
    return figure(w, "chances", axes[0], axes[1], layers, of_rows=False)


def _table(w: Wording, tenths: Sequence[Tenth]) -> Table:
    t, key = w.t, "ranking.table"
    rows = [
        row(
            plain(t(f"{key}.first")) if place == 1 else str(place),
            *(numeric(own, numbers.percent) for own in (tenth.predicted, tenth.recorded)),
            *(numeric(own, numbers.percent) for own in (tenth.share, min(round(so_far, 12), 1))),
            decimals(len(tenths) * (tenth.share or 0)),
        )
        for place, (tenth, so_far) in enumerate(
            zip(tenths, accumulate(own.share or 0 for own in tenths), strict=True), 1
        )
    ]
    names = ("tenth", "predicted", "recorded", "share", "so_far", "lift")
    return Table("tenths", t(f"{key}.caption"), [t(f"{key}.{n}") for n in names], "lrrrrr", rows)


def of_scored(w: Wording, score: Score, shows_ranking: bool) -> PageBlocks:
    rates = {
        "recorded": _mean(t.recorded for t in score.tenths),
        "predicted": _mean(t.predicted for t in score.tenths),
    }
    gains = gains_sentence(w, score) if shows_ranking else None
    yield Paragraph(w.t.sentences(gains, w.t("ranking.scored", loss=score.log_loss, **rates)))
    if shows_ranking:
        yield side_by_side(gains_figure(w, score.tenths), _chances_figure(w, score.tenths))


def _mean(values: Iterable[float | None]) -> float:
    return fmean(value or 0 for value in values)


def blocks(w: Wording) -> PageBlocks:
    fit = w.model.fit
    if fit.tenths and fit.df_model:
        yield Heading(w.t("ranking.title"), 3)
        yield Paragraph(w.t.sentences(gains_sentence(w), w.t("ranking.meaning")))
        yield _table(w, fit.tenths)
