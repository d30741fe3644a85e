"""Are the errors independent of the ones before them?"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.autocorrelation import (
    FEWEST_PAIRS,
    autocorrelations,
    normal_scores,
    whitened,
)
from reportgen.checks.check import (
    CheckInput,
    ErrorsChange,
    FormulaChange,
    ResidualCheck,
    ResidualLimits,
)
from reportgen.checks.named_tests.serial import LEAD, SerialSums
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.seasons import SeasonShape, seasons_in, shape_of_season, without_seasons
from reportgen.checks.time_terms import absorbing_panel, lag_changes, season_changes
from reportgen.checks.timeline import LONGEST_LAG
from reportgen.checks.verdict import Detection, suggestive
from reportgen.formulas.tree import column
from reportgen.inference.distributions import correlation_p_value, normal_quantile
from reportgen.inference.estimators.clustered import Clustered
from reportgen.inference.estimators.newey_west import HAC
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Mark, Plot
from reportgen.rows.dataset import Dataset

_LAGS = 12
_FIRST_LAG_SHARE = 0.75  # of the error rate; the other lags share the rest
_SEASON_SHARE = 0.2  # of the error rate, again
_ROWS_PER_LAG = 4
_WORTH_TAKING_OUT = 0.1  # an autocorrelation
_LEAST_KEPT = 0.4  # of the limit, for a discrete outcome
_FEWEST_CLUSTERS = 10
_MOST_SOLO_ROWS = 100
_THREAD_ROWS = 250  # up to this many, the plot joins each residual to the next


class _Workings(NamedTuple):
    correlations: Array  # from lag 1
    pairs: float  # at lag 1
    seasons: Sequence[SeasonShape] = ()


class IndependenceLimits(ResidualLimits):
    max_autocorrelation: float = Field(0.2, ge=0, le=1)
    """The autocorrelation allowed, either way."""


class Independence(ResidualCheck[IndependenceLimits]):
    name, limits = "independence", IndependenceLimits
    test_names = ("durbin_watson", "breusch_godfrey")
    position, turn, gravity = 50, 30, 40
    needs_order = True

    def limits_for(self, given: CheckInput, limits: IndependenceLimits) -> IndependenceLimits:
        """Quantile residuals of a discrete outcome are partly random, which hides some of it."""
        sample = given.sample
        if sample.scores is None or not sample.squares:
            return limits
        kept = max(
            np.corrcoef(sample.residuals, sample.scores[sample.rows])[0, 1] ** 2, _LEAST_KEPT
        )
        limit = round(limits.max_autocorrelation * kept, 2)
        is_discrete = given.model.solution.system.problem.has_known_dispersion
        return limits.model_copy(update={"max_autocorrelation": limit} if is_discrete else {})

    def lead(self, width: int) -> int:
        # Rows of leverage one drop out of the sequence, and there are at most `width` of them.
        return LEAD + min(width, _MOST_SOLO_ROWS)

    def sums(self, residuals: Residuals) -> SerialSums:
        return SerialSums.of(residuals)

    def named_tests(self, given: CheckInput) -> dict[str, Test]:
        sums: SerialSums = given.sums[self.name]
        return sums.tests(given.model.solution, given.sample)

    def why_withheld(self, data: Dataset) -> str | None:
        if data.frequency:
            return "frequency_weights"
        return "repeated_times" if data.has_repeated_times else None

    def detect(self, sample: ResidualSample, limits: IndependenceLimits) -> Detection | None:
        scores = normal_scores(sample)
        found = _at_short_lags(sample, scores, limits)
        if found is None or not sample.is_timed:
            return found
        return _with_seasons(found, sample, scores, limits)

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: IndependenceLimits
    ) -> Iterator[FormulaChange | ErrorsChange]:
        formula, order, finding = given.model.formula, given.data.order, findings[self.name]
        if order is None:
            return
        kinds, time = {departure.kind for departure in finding.departures}, column(order.column)
        seasons = [(own.kind, own.steps) for own in given.judged[self.name].workings.seasons]
        lag = round(finding.measures["lag"] or 1)
        changes = season_changes(given, seasons or [("seasonal", lag)] * (lag > 1))
        yield from changes
        if "persistent" in kinds:
            trends = order.column in given.data.profile.extents and (time,) not in formula.terms
            if trends and not any(time in term for term in formula.absorbed):
                yield FormulaChange("trend", (time.code,), formula.plus((time,)))
            yield from absorbing_panel(given)
        if kinds & {"persistent", "alternating"}:
            yield from lag_changes(given, 1, seasons)
        elif not (seasons and changes):
            yield from lag_changes(given, lag, [])
        yield ErrorsChange(HAC)
        if order.panel:
            yield ErrorsChange(Clustered(columns=(order.panel,)), (order.panel,), _FEWEST_CLUSTERS)

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        if (found := charts.diagnostics) is None:
            return []
        axes = plotting.time_axis(charts), plotting.residual_axis(bool(given.data.weights))
        marks = [plotting.points(charts, plotting.TIME, plotting.RESIDUALS)]
        if given.data.frequency:
            return []
        if finding.reason == "repeated_times":
            return [plotting.plot("order", *axes, marks, [0])]
        if len(found.residual) <= _THREAD_ROWS:
            breaks = np.flatnonzero(np.diff(found.series)) + 1
            x, y = (
                np.insert(np.array(values, float), breaks, np.nan).tolist()
                for values in (found.time.values, found.residual)
            )
            marks.insert(0, Mark(kind="thread", x=x, y=y))
        plots = [plotting.plot("order", *axes, marks, [0])]
        if judged := given.judged.get(self.name):
            plots.append(_autocorrelation_plot(judged.workings))
            plots += map(_season_plot, judged.workings.seasons[:1])
        return plots


def _at_short_lags(
    sample: ResidualSample, scores: Array, limits: IndependenceLimits
) -> Detection | None:
    shown = max(min(_LAGS, len(sample) // _ROWS_PER_LAG), 1)
    every, pairs = autocorrelations(sample, scores, np.arange(1, shown + 1))
    if pairs[0] < FEWEST_PAIRS:
        return None
    lags = shown if sample.is_timed else 1
    shares = np.append(
        _FIRST_LAG_SHARE, np.full(lags - 1, (1 - _FIRST_LAG_SHARE) / max(lags - 1, 1))
    )
    found, df = every[:lags], np.maximum(pairs[:lags] - 1, 1)
    evidence = np.minimum(correlation_p_value(found, df) / shares * shares.sum(), 1)
    large = np.abs(found) >= limits.max_autocorrelation
    strong = large & (evidence < limits.alpha)
    # A season shows at its own lag; a drift shows at the first, and echoes at the others.
    best = int(np.argmax(np.abs(found) * strong) if strong.any() else np.argmin(evidence))
    if strong[0] or evidence[best] >= suggestive(limits.alpha):
        best = 0
    kind = "seasonal" if best else "persistent" if found[0] > 0 else "alternating"
    worth = evidence[best] < suggestive(limits.alpha) and abs(found[best]) > _WORTH_TAKING_OUT
    return Detection(
        evidence=evidence[best],
        size=found[best],
        limit=limits.max_autocorrelation,
        is_large=bool(large[best]),
        departures=[Departure(kind=kind)],
        measures={"lag": best + 1, "period": best + 1},
        take_out=partial(whitened, sample, best + 1) if worth and sample.is_timed else None,
        at_worst="fail" if sample.is_timed else "warn",
        workings=_Workings(every, pairs[0]),
    )


def _with_seasons(
    short: Detection, sample: ResidualSample, scores: Array, limits: IndependenceLimits
) -> Detection:
    """A season's share of the variance is the autocorrelation that it gives at its own lag. One
    with less than the limit is still named where the check fails anyway."""
    limit, fails = limits.max_autocorrelation, short.is_violation(limits.alpha)
    below = (limits.alpha if fails else suggestive(limits.alpha)) * _SEASON_SHARE
    seasons = seasons_in(sample, below, limit / 2 if fails else limit, fails)
    if not seasons:
        return short
    first, rest = seasons[0], without_seasons(sample, seasons)
    left = _at_short_lags(rest, normal_scores(rest), limits)
    remains = left.departures if left and left.is_violation(limits.alpha) else []
    named = [Departure(kind=kind) for kind in dict.fromkeys(own.cycle.kind for own in seasons)]
    lag, shapes = round(first.cycle.steps), [shape_of_season(sample, own) for own in seasons]
    correlation, pairs = autocorrelations(sample, scores, np.array([min(lag, LONGEST_LAG)]))
    is_seen = lag <= LONGEST_LAG and pairs[0] > len(sample) / _ROWS_PER_LAG
    measures = {"period": first.cycle.steps, "at_period": correlation[0] if is_seen else math.nan}
    found = replace(
        short,
        departures=[*short.departures, *(own for own in named if own not in short.departures)],
        measures={**short.measures, **measures},
        take_out=(left and left.take_out) or (lambda: rest),
        workings=short.workings._replace(seasons=shapes),
    )
    if first.share < limit:
        return found
    return replace(
        found,
        evidence=min(first.evidence / _SEASON_SHARE, short.evidence if fails else 1),
        size=first.share,
        is_large=True,
        departures=[*named, *(own for own in remains if own.kind != "seasonal")],
        measures={"lag": lag, "share": first.share, **measures},
    )


def _autocorrelation_plot(workings: _Workings) -> Plot:
    count, noise = len(workings.correlations), float(normal_quantile(0.975)) / workings.pairs**0.5
    stems = [
        Mark(kind="stems", x=list(range(1, count + 1)), y=workings.correlations.tolist()),
        Mark(kind="guide", x=[0.5, count + 0.5], y=[0, 0]),
    ]
    lag = Dimension(title="figures.autocorrelations.x", is_whole=True)
    height = Dimension(title="figures.autocorrelations.y")
    return plotting.plot("autocorrelations", lag, height, stems, [-noise, 0, noise], "sampled")


def _season_plot(shape: SeasonShape) -> Plot:
    x, y = shape.places.tolist(), shape.means.tolist()
    marks = [Mark(kind="line", x=x, y=y), Mark(kind="points", x=x, y=y)]
    place = Dimension(title=f"figures.season.{shape.kind}", is_whole=True)
    return plotting.plot(
        "season", place, Dimension(title="figures.season.y"), marks, [0], "sampled"
    )


CHECK = Independence()
