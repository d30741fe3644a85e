"""Are the errors independent of the ones before them?"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.check import (
    CheckInput,
    ErrorsChange,
    FormulaChange,
    ResidualCheck,
    ResidualLimits,
)
from reportgen.checks.features import rank_shares
from reportgen.checks.named_tests.serial import LAGS, SerialSums
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.verdict import Detection, suggestive
from reportgen.formulas.tree import column
from reportgen.inference.distributions import correlation_p_value, normal_quantile
from reportgen.inference.estimators.clustered import Clustered
from reportgen.inference.estimators.newey_west import HAC
from reportgen.least_squares.residuals import Residuals, same_series
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Mark, Plot
from reportgen.rows.dataset import Dataset

_FIRST_LAG_SHARE = 0.75  # of the error rate; seasons share the rest
_FEWEST_PAIRS = 4
_ROWS_PER_LAG = 4
_WORTH_TAKING_OUT = 0.1  # an autocorrelation
_FEWEST_CLUSTERS = 10
_MOST_SOLO_ROWS = 100
_THREAD_ROWS = 250  # up to this many, the plot joins each residual to the next


class IndependenceLimits(ResidualLimits):
    max_autocorrelation: float = Field(0.2, ge=0, le=1)
    """The autocorrelation allowed, either way."""


class Independence(ResidualCheck[IndependenceLimits]):
    name, limits = "independence", IndependenceLimits
    test_names = ("durbin_watson", "breusch_godfrey")
    position, turn, gravity = 50, 30, 40
    needs_order = True

    def lead(self, width: int) -> int:
        # Rows of leverage one drop out of the sequence, and there are at most `width` of them.
        return LAGS + min(width, _MOST_SOLO_ROWS)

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
        lags = max(min(LAGS, len(sample) // _ROWS_PER_LAG), 1) if sample.is_timed else 1
        found, pairs = _correlations(sample, lags)
        if pairs[0] < _FEWEST_PAIRS:
            return None
        shares = np.append(
            _FIRST_LAG_SHARE, np.full(lags - 1, (1 - _FIRST_LAG_SHARE) / max(lags - 1, 1))
        )
        evidence = np.minimum(
            correlation_p_value(found, np.maximum(pairs - 1, 1)) / shares * shares.sum(), 1
        )
        large = np.abs(found) >= limits.max_autocorrelation
        strong = large & (evidence < limits.alpha)
        # A season shows at its own lag; a drift shows at the first, and echoes at the others.
        best = int(np.argmax(np.abs(found) * strong) if strong.any() else np.argmin(evidence))
        if strong[0] or evidence[best] >= suggestive(limits.alpha):
            best = 0
        kind = "seasonal" if best else "persistent" if found[0] > 0 else "alternating"
        worth = (
            sample.is_timed
            and evidence[best] < suggestive(limits.alpha)
            and abs(found[best]) > _WORTH_TAKING_OUT
        )
        return Detection(
            evidence=evidence[best],
            size=found[best],
            limit=limits.max_autocorrelation,
            is_large=bool(large[best]),
            departures=[Departure(kind=kind)],
            measures={"lag": best + 1},
            take_out=(lambda: _whitened(sample, best + 1)) if worth else None,
            at_worst="fail" if sample.is_timed else "warn",
        )

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: IndependenceLimits
    ) -> Iterator[FormulaChange | ErrorsChange]:
        formula, order = given.model.formula, given.data.order
        if order is None:
            return
        time = column(order.column)
        is_new = order.column in given.data.profile.extents and order.column not in formula.columns
        if is_new and findings[self.name].departures[0].kind == "persistent":
            yield FormulaChange("trend", (time.code,), formula.plus((time,)))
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
        lags = found.autocorrelations
        stems = [
            Mark(kind="stems", x=lags.x, y=lags.y),
            Mark(kind="guide", x=[0.5, len(lags.x) + 0.5], y=[0, 0]),
        ]
        lag = Dimension(title="figures.autocorrelations.x", is_whole=True)
        height = Dimension(title="figures.autocorrelations.y")
        rules = [lags.low[0] or 0, 0, lags.high[0] or 0]
        return [
            plotting.plot("order", *axes, marks, [0]),
            plotting.plot("autocorrelations", lag, height, stems, rules, "all"),
        ]


def _correlations(sample: ResidualSample, lags: int) -> tuple[Array, Array]:
    """At each lag, the autocorrelation beyond what fitting induces, and the number of pairs.
    Normal scores keep one wild residual from making or masking it."""
    scores = normal_quantile(rank_shares(sample.residuals))
    # Scores no longer sum to zero within each fitted group, so they are fitted again.
    scores = sample.beyond_model(scores[:, None])[0][:, 0]
    found, pairs = np.zeros(lags), np.zeros(lags)
    for lag in range(1, lags + 1):
        linked = sample.stretch[lag:] == sample.stretch[:-lag]
        pairs[lag - 1] = count = np.count_nonzero(linked)
        if count >= _FEWEST_PAIRS:
            observed = (scores[lag:] * linked) @ scores[:-lag] / (scores @ scores)
            induced = -sample.overlap(lag) @ linked / sample.df
            found[lag - 1] = (observed - induced) * len(sample) / count
    return np.clip(found, -0.999, 0.999), pairs


def _whitened(sample: ResidualSample, lag: int) -> ResidualSample:
    """Each residual less what the one `lag` before it foretells."""
    keep = same_series(sample.stretch, lag, len(sample))
    now, before = sample.residuals[keep], np.roll(sample.residuals, lag)[keep]
    errors = now - before * (now @ before) / (before @ before)
    return replace(sample.only(keep), residuals=errors, all_moments=None)


CHECK = Independence()
