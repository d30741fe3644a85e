"""What the next run needs to know of this one, with the noise of each figure."""

import math
from collections.abc import Iterator

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.checks.examination import Candidate
from reportgen.checks.sample import Sample, serial_inflation
from reportgen.design.transforms import as_numbers
from reportgen.results.changes import (
    Located,
    Measured,
    Snapshot,
)

_LEVELS = 12


def _drift_inflation(sample: Sample, values: Array, smoothness: float = 1.0) -> float:
    """The estimate of autocorrelation runs low in short series, and is corrected for that."""
    if not (sample.is_timed and values.std()):
        return 1.0
    own = sample.persistence(values - values.mean())
    return serial_inflation(smoothness, own * (1 + 8 / len(sample)))


def measured_coefficients(candidate: Candidate, sample: Sample) -> dict[str, Measured]:
    """The widest of the declared, HC3 and autocorrelation-adjusted errors, so that a process
    that breaks an assumption doesn't seem to drift every time."""
    fit = candidate.fit
    declared = candidate.inference.variances(fit.to_estimates)
    robust = np.fmax(candidate.with_errors("hc3").inference.variances(fit.to_estimates), 0)
    if sample.is_timed and sample.own_persistence > 0:
        patterns = candidate.setting.sampled.matrix[sample.rows] @ (fit.basis @ fit.to_estimates.T)
        robust *= [
            _drift_inflation(sample, sample.residuals, sample.smoothness(p)) for p in patterns.T
        ]
    noise = np.zeros(fit.rank) if fit.is_exact else np.sqrt(np.maximum(declared, robust))
    return {
        fit.model.names[place]: Measured(value=fit.estimates[i], noise=noise[i])
        for i, place in enumerate(fit.kept)
    }


def measured_log_sigma(candidate: Candidate, sample: Sample) -> Measured:
    fit = candidate.fit
    if fit.is_exact:
        return Measured(value=None, noise=None)
    kurtosis = max(candidate.sums["normality"].moments[2], 0)
    variance = (
        (2 + kurtosis)
        / (4 * fit.df)
        * _drift_inflation(sample, sample.residuals, sample.own_persistence)
    )
    # Per unit of mean weight, so that rescaling the weights changes nothing.
    return Measured(
        value=math.log(fit.sigma * math.sqrt(fit.rows / fit.whole.weight)),
        noise=math.sqrt(variance),
    )


def _locations(candidate: Candidate, sample: Sample) -> Iterator[Located]:
    binding, data = candidate.setting.binding, candidate.setting.data
    deviations = dict(zip(data.profile.measured, data.profile.moments.sd.tolist(), strict=True))
    for name in binding.predictors:
        # Time moves on in every run.
        if name == binding.roles.get("order_by") or data.vocabulary.kinds[name] == "date":
            continue
        values, counts = data.sample[name][sample.rows], data.profile.counts.get(name)
        entries: list[tuple[str | None, float, float, Array]] = []
        if counts is None:
            entries.append((None, data.profile.mean(name), deviations[name], values))
        for level, count in sorted((counts or {}).items(), key=lambda entry: (-entry[1], entry[0]))[
            :_LEVELS
        ]:
            share = count / data.rows
            entries.append(
                (
                    data.vocabulary.text(name, level),
                    share,
                    math.sqrt(share * (1 - share)),
                    1.0 * (values == level),
                )
            )
        for label, mean, sd, series in entries:
            noise = sd * math.sqrt(_drift_inflation(sample, series) / data.rows)
            yield Located(column=name, level=label, value=mean, sd=sd, noise=noise)


def level_shares(candidate: Candidate, column: str) -> dict[str, float]:
    data = candidate.setting.data
    return {
        data.vocabulary.text(column, level): count / data.rows
        for level, count in sorted(data.profile.counts.get(column, {}).items())
    }


def snapshot(selected: Candidate, sha256: str) -> Snapshot:
    fit, design = selected.fit, selected.design
    sample = selected.setting.sample(fit)
    named = [
        node
        for node in fit.model.formula.factors
        if node.bare.kind == "name" or node.is_call("factor")
    ]
    located = list(_locations(selected, sample))
    shares = {
        name: level_shares(selected, name) for name in dict.fromkeys(e.column for e in located)
    }
    return Snapshot(
        rows_used=fit.rows,
        sha256=sha256,
        selected=fit.model.name,
        formula=str(fit.model.formula),
        references={
            n.columns[0]: design.factors[n].suffixes[0] for n in named if design.factors[n].levels
        },
        learned=as_numbers(design.learned),
        df=selected.inference.covariance.df,
        r_squared=selected.summary.r_squared,
        coefficients=measured_coefficients(selected, sample),
        log_sigma=measured_log_sigma(selected, sample),
        predictors=located,
        shares={
            name: found
            for name, found in shares.items()
            if 0 < len(found) <= limits.CATEGORY_LEVELS
        },
        verdicts={name: finding.status for name, finding in selected.findings.items()},
    )
