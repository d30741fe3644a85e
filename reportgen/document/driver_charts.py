"""The charts that a manager reads. Each gives its chart and its caption."""

from collections.abc import Iterator, Sequence

from reportgen.document.chart_parts import scale_of, spread_out, titled
from reportgen.document.sentences.bases import allowance
from reportgen.document.sentences.effects import moment, move_of, setting, subject_of
from reportgen.document.sentences.sizes import effect_size, response_of
from reportgen.document.text import Text, capitalised, plain
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.figures.chart import Chart, Layer, Panel, Scale, Size, Tone, Values
from reportgen.results.answers import Adjustment
from reportgen.results.charts import DriverCurve, Strand
from reportgen.results.models import Response

Drawn = tuple[Chart, Text]

_TONES: tuple[Tone, ...] = ("accent", "highlight", "green", "purple")
_RANKED = 6
_WIDEST_BAND = 3  # times the largest value; a wider one is cut off, or it would flatten the rest
_STEP_LETTERS = 19


def outcome_scale(w: Wording) -> Scale:
    response = w.model.response
    if response.is_chance:
        return Scale(plain(capitalised(subject_of(w, response))), "percent")
    return titled(w.axis_title(response.original))


def timeline_chart(w: Wording, size: Size, is_close_up: bool = False) -> Drawn | None:
    t, line = w.t, w.analysis.charts and w.analysis.charts.timeline
    if not line or (is_close_up and len(line.forecast.x) < 2):
        return None
    ahead, key = line.forecast, "figures.timeline"
    shown = slice(-len(ahead.x) if is_close_up else None, None)
    x = line.time.values[shown]
    names = {name: plain(t(f"{key}.{name}")) for name in ("recorded", "fitted", "forecast")}
    times, recorded = [*x, None, *ahead.x], [*line.recorded[shown], None, *line.recorded_later]
    sizes = [abs(value or 0) for value in (*recorded, *ahead.y)]
    fits_in = max(abs(end or 0) for end in (0, *ahead.low, *ahead.high)) <= _WIDEST_BAND * max(
        sizes
    )
    layers = [
        Layer("band", ahead.x, ahead.low, ahead.high, sets_limits=fits_in, tone="highlight"),
        Layer("thread", times, recorded),
        Layer("points", times, recorded, name=names["recorded"], tone="ink"),
        Layer("line", x, line.fitted[shown], name=names["fitted"], tone="accent"),
        Layer("line", ahead.x, ahead.y, name=names["forecast"], tone="highlight"),
    ]
    if len(ahead.x) == 1:
        layers[0] = Layer("whiskers", ahead.x, ahead.low, ahead.high, tone="highlight")
        layers[-1] = Layer("points", ahead.x, ahead.y, name=names["forecast"], tone="highlight")
    panel = Panel(scale_of(line.time, w.label(line.time.code)), outcome_scale(w), layers)
    caption = t.sentences(
        t(
            f"{key}.{'close_up' if is_close_up else 'caption_forecast' if ahead.x else 'caption'}",
            level=w.confidence,
        ),
        t(f"{key}.averaged") if line.is_averaged else None,
        t(f"{key}.cut") if line.is_cut else None,
    )
    return Chart([panel], plain(t(f"{key}.alt", response=w.outcome())), size), caption


def additions_chart(w: Wording, size: Size) -> Drawn | None:
    t, line = w.t, w.analysis.charts and w.analysis.charts.timeline
    if not line or len(line.additions) < 2:
        return None
    layers, baselines = [], []
    for addition, tone in zip(line.additions, _TONES, strict=False):
        label = w.label(addition.column)
        layers.append(
            Layer("line", line.time.values, addition.values, name=plain(label), tone=tone)
        )
        value = setting(w, addition.column, addition.baseline)
        key = "figures.additions.at" if value else "figures.additions.at_average"
        baselines.append(t(key, label=label, value=value))
    panel = Panel(scale_of(line.time, w.label(line.time.code)), outcome_scale(w), layers, [0])
    alt = plain(t("figures.additions.alt", response=w.outcome()))
    caption = t("figures.additions.caption", response=w.outcome(), baselines=t.listed(baselines))
    return Chart([panel], alt, size), caption


def _strand_name(w: Wording, name: str, strand: Strand) -> str:
    predictor = w.predictors.get(name)
    if strand.side and predictor and predictor.slope_shift:
        return plain(
            w.t(f"figures.curve.{strand.side}", time=moment(w, predictor.slope_shift.time))
        )
    return "".join(plain(setting(w, partner, value)) for partner, value in strand.given.items())


def _curve_layers(w: Wording, name: str, curve: DriverCurve) -> list[Layer]:
    under, over = list[Layer](), list[Layer]()
    for strand, tone in zip(curve.strands, _TONES, strict=False):
        own, named = strand.curve, _strand_name(w, name, strand)
        if curve.axis.levels:
            over += [
                Layer("whiskers", own.x, own.low, own.high, tone=tone),
                Layer("marks", own.x, own.y, name=named, tone=tone),
            ]
        else:
            under.append(Layer("band", own.x, own.low, own.high, sets_limits=False, tone=tone))
            over.append(Layer("line", own.x, own.y, name=named, tone=tone))
    return [*under, Layer("points", spread_out(curve.axis), curve.outcomes, tone="grey"), *over]


def curve_chart(w: Wording, name: str, size: Size) -> Drawn | None:
    t, curve = w.t, w.analysis.charts and w.analysis.charts.curves.get(name)
    if not curve:
        return None
    axis = curve.axis.model_copy(update={"levels": [w.level(name, v) for v in curve.axis.levels]})
    panel = Panel(
        scale_of(axis, w.label_with_unit(name)), outcome_scale(w), _curve_layers(w, name, curve)
    )
    slots = {
        "label": w.label(name),
        "response": subject_of(w, w.model.response),
        "level": w.confidence,
    }
    predictor = w.predictors.get(name)
    is_adjusted = len(w.model.predictors) > 1 or w.model.absorbed or (predictor and predictor.basis)
    dots = "averages" if curve.are_averages else "adjusted" if is_adjusted else "rows"
    caption = t.sentences(
        t("figures.curve.caption", **slots), t(f"figures.curve.{dots}") if curve.outcomes else None
    )
    return Chart([panel], plain(t("figures.curve.alt", **slots)), size), caption


def ranked_chart(w: Wording, size: Size) -> Drawn | None:
    """Each clear driver's swing, from one end of its usual values to the other."""
    t, curves = w.t, w.analysis.charts.curves if w.analysis.charts else {}
    swings = [(name, curve.swing) for name, curve in curves.items() if curve.swing][:_RANKED]
    swings.sort(key=lambda pair: -w.conclusions.brief.drivers.index(pair[0]))
    if len(swings) < 3 or w.model.absorbed:
        return None
    ends = [plain(setting(w, name, at)) for name, s in swings for at in (s.low_at, s.high_at)]
    lows, highs = [s.low for _, s in swings], [s.high for _, s in swings]
    beams = Layer("beams", lows, range(len(swings)), highs, dict(enumerate(ends)))
    y = Scale(levels=[plain(w.label(name)) for name, _ in swings])
    response = subject_of(w, w.model.response)
    chart = Chart([Panel(outcome_scale(w), y, [beams])], plain(t("figures.ranked.alt")), size)
    return chart, t("figures.ranked.caption", response=response)


def difference_title(w: Wording, response: Response, unit: Unit) -> Text:
    title = w.t("brief.drivers.effect", response=subject_of(w, response))
    name = f"{unit.symbol}{unit.suffix} {unit.words}".strip()
    return w.t("with_unit", label=title, unit=name) if name else title


def intervals_panel(
    names: Sequence[str],
    values: Sequence[Values],
    title: object,
    labels: Sequence[str] = (),
    heading: str = "",
) -> Panel:
    """From the top down."""
    places, (estimates, lows, highs) = range(len(names) - 1, -1, -1), zip(*values, strict=True)
    layers = [
        Layer("guide", [0, 0], [-1, len(names) - 0.4]),
        Layer("ranges", lows, places, highs),
        Layer("marks", estimates, places, labels=dict(enumerate(labels))),
    ]
    return Panel(
        titled(title), Scale(levels=[*names[::-1], *[""] * bool(heading)]), layers, heading=heading
    )


def _step_names(w: Wording, steps: Sequence[Adjustment]) -> Iterator[Text]:
    """By what each adds to the one before, where that is short and each does add something."""
    key, before = "figures.adjustments", [[], *(step.allows_for for step in steps)]
    added = [
        w.t.join(w.column_or_term(name) for name in step.allows_for if name not in had)
        if set(had) < set(step.allows_for)
        else Text()
        for step, had in zip(steps, before, strict=False)
    ]
    pairs = list(zip(steps, added, strict=True))
    is_ladder = all(0 < len(new) <= _STEP_LETTERS for step, new in pairs if step.allows_for)
    for (step, new), had in zip(pairs, before, strict=False):
        if not step.allows_for:
            yield w.t(f"{key}.raw")
        elif len(w.analysis.models) == 1:
            yield w.t(f"{key}.like_for_like")
        elif is_ladder:
            yield w.t(f"{key}.{'also' if had else 'allowing'}", labels=new)
        else:
            yield w.t(f"{key}.model", name=step.model)


def adjustments_chart(w: Wording, name: str, size: Size) -> Drawn | None:
    """Of the fits whose effects are of one kind, so that they can share an axis."""
    t, predictor, key = w.t, w.predictors.get(name), "figures.adjustments"
    fits = w.analysis.answers.adjustments.get(name, [])
    steps = [
        (label, step.effects, step.response)
        for label, step in zip(_step_names(w, fits), fits, strict=True)
    ]
    if predictor and predictor.basis:
        own = [effect for effect in predictor.effects if effect.is_overall]
        steps.append((t(f"{key}.sturdier"), own, response_of(w, predictor)))
    if not steps or (predictor and predictor.slope_shift):
        return None
    found = [(label, own[0], effect_size(w, own[0], r)) for label, own, r in steps if len(own) == 1]
    changes = [(move_of(w, e, "brief.change"), size.unit.suffix == "%") for _, e, size in found]
    found = [one for one, change in zip(found, changes, strict=True) if change == changes[-1]]
    if len(found) < 2 or found[-1][1].conf_low is None:
        return None
    unit = found[-1][2].unit
    panel = intervals_panel(
        [plain(label) for label, _, _ in found],
        [[v and v * unit.times for v in (s.estimate, s.low, s.high)] for _, _, s in found],
        difference_title(w, w.model.response, unit),
        [plain(s.figure(is_signed=True)) for _, _, s in found],
    )
    slots = {"label": w.label(name), "change": changes[-1][0], "level": w.confidence}
    basis = predictor.basis if predictor else None
    caption = t.sentences(
        t(f"{key}.caption", **slots),
        t(f"{key}.allows", allowance=allowance(w, basis)) if basis else None,
    )
    return Chart([panel], plain(t(f"{key}.alt", **slots)), size), caption
