"""Are the errors independent of the ones before them?"""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.durbin_watson import exact_p_value
from reportgen.checks.features import rank_shares
from reportgen.checks.sample import Sample
from reportgen.checks.verdict import Probe, suggestive
from reportgen.config.schema import Independence
from reportgen.models.distributions import (
    chi2_upper,
    correlation_p_value,
    normal_quantile,
    normal_upper,
)
from reportgen.models.least_squares import Fit
from reportgen.models.residuals import Residuals, Sums, same_series
from reportgen.results.checks import Departure, Test

LAGS = 12
EXACT_BELOW_ROWS = 100  # as in lmtest
_FIRST_LAG_SHARE = 0.75  # of the error rate; seasons share the rest
_FEWEST_PAIRS = 4


@dataclass(frozen=True)
class SerialSums(Sums):
    rows: int
    pairs: int
    triples: int
    lag_products: Array  # from lag 0
    difference_squares: float
    lagged_squares: float
    lagged_along: Array
    step_gram: Array  # of the differences between neighbouring rows of Q
    step_products: float

    @classmethod
    def of(cls, residuals: Residuals) -> "SerialSums":
        errors, q, series = residuals.scaled, residuals.q, residuals.rows.series
        lead = residuals.rows.block.lead
        if residuals.has_solo:
            keep = ~residuals.solo
            errors, q, lead = errors[keep], q[keep], int(keep[:lead].sum())
            series = None if series is None else series[keep]
        rows = len(errors)
        products = np.zeros(LAGS + 1)
        for lag in range(min(LAGS + 1, rows)):
            first = max(lead, lag)
            later = (
                errors[first:]
                if series is None
                else errors[first:] * (series[first:] == series[first - lag : rows - lag])
            )
            products[lag] = later @ errors[first - lag : rows - lag]

        # From here on, place i is the step from row i to row i + 1.
        linked, own = same_series(series, 1, rows)[1:], max(lead - 1, 0)
        steps = q[1:] - q[:-1]
        if series is not None:
            steps *= linked[:, None]
        lagged, differences = (errors[:-1] * linked)[own:], (np.diff(errors) * linked)[own:]
        second = max(own, 1)
        return cls(
            rows=rows - lead,
            pairs=int(linked[own:].sum()),
            triples=int((linked[second:] & linked[second - 1 : -1]).sum()),
            lag_products=products,
            difference_squares=differences @ differences,
            lagged_squares=lagged @ lagged,
            lagged_along=lagged @ q[1:][own:],
            step_gram=steps[own:].T @ steps[own:],
            step_products=np.einsum("ij,ij->", steps[second:], steps[second - 1 : -1]),
        )

    @property
    def autocorrelations(self) -> Array:
        return np.asarray(self.lag_products[1:] / self.lag_products[0])

    def tests(self, fit: Fit, sample: Sample) -> dict[str, Test]:
        if self.pairs < 2 or fit.df < 2:
            return dict.fromkeys(("durbin_watson", "breusch_godfrey"), Test(reason="too_few_rows"))
        return {
            "durbin_watson": self._durbin_watson(fit, sample),
            "breusch_godfrey": self._godfrey(),
        }

    def _durbin_watson(self, fit: Fit, sample: Sample) -> Test:
        statistic = self.difference_squares / self.lag_products[0]
        if self.rows < EXACT_BELOW_ROWS:
            p_value = exact_p_value(statistic, sample.q, sample.linked)
            return Test(statistic=statistic, p_value=p_value, variant="exact")
        # Durbin and Watson's (1971) normal approximation, with the exact mean and variance.
        trace = np.trace(self.step_gram)
        first = 2 * self.pairs - trace
        second = 4 * self.pairs + 2 * self.triples - 4 * (trace - self.step_products)
        second += (self.step_gram**2).sum()
        mean = first / fit.df
        deviation = np.sqrt(2 * (second - first * mean) / (fit.df * (fit.df + 2)))
        p_value = 2 * normal_upper(abs(statistic - mean) / deviation)
        return Test(statistic=statistic, p_value=p_value, variant="normal")

    def _godfrey(self) -> Test:
        """n R² of the residuals on the predictors and their own first lag, which starts at zero."""
        beyond = self.lagged_squares - self.lagged_along @ self.lagged_along
        statistic = self.rows * self.lag_products[1] ** 2 / beyond / self.lag_products[0]
        return Test(statistic=statistic, df=1, p_value=chi2_upper(statistic, 1))


def _correlations(sample: Sample, lags: int) -> tuple[Array, Array]:
    """At each lag, the autocorrelation beyond what fitting induces, and the number of pairs.
    Normal scores keep one wild residual from making or masking it."""
    scores = normal_quantile(rank_shares(sample.residuals))
    # Scores no longer sum to zero within each fitted group, so they are fitted again.
    scores -= sample.q @ (scores @ sample.q)
    found, pairs = np.zeros(lags), np.zeros(lags)
    for lag in range(1, lags + 1):
        linked = sample.stretch[lag:] == sample.stretch[:-lag]
        pairs[lag - 1] = count = np.count_nonzero(linked)
        if count >= _FEWEST_PAIRS:
            observed = (scores[lag:] * linked) @ scores[:-lag] / (scores @ scores)
            induced = -np.einsum("ij,ij->i", sample.q[lag:], sample.q[:-lag]) @ linked / sample.df
            found[lag - 1] = (observed - induced) * len(sample) / count
    return np.clip(found, -0.999, 0.999), pairs


def _whitened(sample: Sample, lag: int) -> Sample:
    """Each residual less what the one `lag` before it foretells."""
    keep = same_series(sample.stretch, lag, len(sample))
    now, before = sample.residuals[keep], np.roll(sample.residuals, lag)[keep]
    errors = now - before * (now @ before) / (before @ before)
    return replace(sample.only(keep), residuals=errors, moments=None)


def probe(sample: Sample, limits: Independence) -> Probe | None:
    lags = max(min(LAGS, len(sample) // 4), 1) if sample.is_timed else 1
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
    worth = sample.is_timed and evidence[best] < suggestive(limits.alpha) and abs(found[best]) > 0.1
    return Probe(
        evidence=evidence[best],
        size=found[best],
        limit=limits.max_autocorrelation,
        is_large=bool(large[best]),
        departures=[Departure(kind=kind)],
        measures={"lag": best + 1},
        take_out=(lambda: _whitened(sample, best + 1)) if worth else None,
        at_worst="fail" if sample.is_timed else "warn",
    )
