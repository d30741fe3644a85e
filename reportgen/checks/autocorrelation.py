"""How residuals follow earlier ones, and taking that out of them."""

from dataclasses import replace

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.features import rank_shares
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.timeline import pairs_apart
from reportgen.inference.distributions import normal_quantile

FEWEST_PAIRS = 4


def normal_scores(sample: ResidualSample) -> Array:
    """They keep one wild residual from making or masking a pattern."""
    scores = normal_quantile(rank_shares(sample.residuals))
    # Scores no longer sum to zero within each fitted group, so they are fitted again.
    return np.asarray(sample.beyond_model(scores[:, None])[0][:, 0])


def autocorrelations(sample: ResidualSample, scores: Array, lags: Array) -> tuple[Array, Array]:
    """At each lag, the autocorrelation beyond what fitting induces, and the number of pairs."""
    found, pairs = np.zeros(len(lags)), np.zeros(len(lags))
    keys = sample.timeline.keys[sample.rows]
    for place, lag in enumerate(lags.tolist()):
        later, earlier = pairs_apart(keys, lag)
        pairs[place] = len(later)
        if len(later) >= FEWEST_PAIRS:
            observed = scores[later] @ scores[earlier] / (scores @ scores)
            induced = -sample.overlap(later, earlier) / sample.df
            found[place] = (observed - induced) * len(sample) / len(later)
    return np.clip(found, -0.999, 0.999), pairs


def whitened(sample: ResidualSample, lag: int) -> ResidualSample:
    """Each residual less what the one `lag` before it foretells."""
    later, earlier = pairs_apart(sample.timeline.keys[sample.rows], lag)
    now, before = sample.residuals[later], sample.residuals[earlier]
    errors = now - before * (now @ before) / (before @ before)
    keep = np.bincount(later, minlength=len(sample)) > 0
    return replace(sample.only(keep), residuals=errors, all_moments=None)
