"""What the next run needs to know of this one, with the noise of each figure."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from reportgen import limits
from reportgen.analysis.candidates import Candidate
from reportgen.arrays import Array
from reportgen.checks.residual_sample import ResidualSample, serial_inflation
from reportgen.formulas.functions import own_column
from reportgen.inference.estimators.heteroscedastic import HC3
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.fitting import with_errors
from reportgen.reading.binding import Binding
from reportgen.results.changes import (
    Located,
    Measured,
    Snapshot,
)
from reportgen.rows.dataset import Dataset, weights_of

_LEVELS = 12


def _drift_inflation(sample: ResidualSample, values: Array, smoothness: float = 1.0) -> float:
    """The estimate of autocorrelation runs low in short series, and is corrected for that."""
    if not (sample.is_timed and values.std()):
        return 1.0
    own = sample.persistence(values - values.mean())
    return serial_inflation(smoothness, own * (1 + 8 / len(sample)))


def measured_coefficients(
    model: FittedModel, sample: ResidualSample, data: Dataset
) -> dict[str, Measured]:
    """The widest of the declared, HC3 and autocorrelation-adjusted errors, so that a process
    that breaks an assumption doesn't seem to drift every time."""
    contrasts = model.coefficient_contrasts()
    robust = np.fmax(with_errors(model, HC3, data).variances(contrasts), 0)
    if sample.is_timed and sample.own_persistence > 0:
        fit = model.solution
        patterns = fit.system.rows(data.sample).matrix[sample.rows] @ (fit.basis @ contrasts.T)
        robust *= [
            _drift_inflation(sample, sample.residuals, sample.smoothness(p)) for p in patterns.T
        ]
    variances = np.fmax(model.variances(contrasts), robust)
    noise = np.zeros(len(contrasts)) if model.is_exact else np.sqrt(variances)
    return {
        name: Measured(value=value, noise=own)
        for (name, value), own in zip(model.coefficients.items(), noise, strict=True)
    }


def _squared_misses(model: FittedModel, data: Dataset, coefficients: Mapping[str, float]) -> Array:
    """On the response's scale, of the sampled rows, per unit of mean weight."""
    at, design = model.positions(data.sample), model.design
    gaps = [coefficients.get(name, own) - own for name, own in model.coefficients.items()]
    shift = np.linalg.lstsq(model.coefficient_contrasts(), np.array(gaps), rcond=None)[0]
    expected = model.family.expected(model, at.linear + at.contrasts @ shift)
    weights = weights_of(data.sample, data.weights)
    misses = design.scale.original(data.sample, design.learned) - expected
    return np.asarray(misses**2 * weights / weights.mean())


def error_of(
    model: FittedModel, data: Dataset, coefficients: Mapping[str, float] | None = None
) -> float:
    """Its root mean square, with any `coefficients` in place of the model's own."""
    if not model.formula.has_link:
        return model.root_mean_square(coefficients)
    return math.sqrt(np.nanmean(_squared_misses(model, data, coefficients or {})))


def measured_log_sigma(model: FittedModel, sample: ResidualSample, data: Dataset) -> Measured:
    if model.is_exact:
        return Measured(value=None, noise=None)
    variance = (2 + max(model.moments.shape[1], 0)) / (4 * model.df_residual)
    if model.formula.has_link:
        squares = _squared_misses(model, data, {})
        variance = np.nanvar(squares) / (4 * np.nanmean(squares) ** 2 * len(squares))
    variance *= _drift_inflation(sample, sample.residuals, sample.own_persistence)
    # Per unit of mean weight, so that rescaling the weights changes nothing.
    sigma = error_of(model, data) * math.sqrt(model.rows / model.df_residual)
    return Measured(value=math.log(sigma), noise=math.sqrt(variance))


def _locations(binding: Binding, data: Dataset, sample: ResidualSample) -> Iterator[Located]:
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


def level_shares(data: Dataset, column: str) -> dict[str, float]:
    return {
        data.vocabulary.text(column, level): count / data.rows
        for level, count in sorted(data.profile.counts.get(column, {}).items())
    }


def snapshot(selected: Candidate, binding: Binding, sha256: str) -> Snapshot:
    model, design, data = selected.model, selected.model.design, selected.data
    sample = selected.check_input.sample
    named = list(filter(own_column, model.formula.factors))
    located = list(_locations(binding, data, sample))
    shares = {name: level_shares(data, name) for name in dict.fromkeys(e.column for e in located)}
    return Snapshot(
        rows_used=model.rows,
        sha256=sha256,
        selected=model.name,
        formula=str(model.formula),
        references={
            n.columns[0]: design.factors[n].suffixes[0] for n in named if design.factors[n].levels
        },
        learned=dict(design.learned),
        df=model.covariance.finite_df or model.df_residual,
        family=model.family.name,
        r_squared=model.summary.r_squared,
        coefficients=measured_coefficients(model, sample, data),
        log_sigma=measured_log_sigma(model, sample, data),
        predictors=located,
        shares={
            name: found
            for name, found in shares.items()
            if 0 < len(found) <= limits.CATEGORY_LEVELS
        },
        verdicts={name: finding.status for name, finding in selected.findings.items()},
    )
