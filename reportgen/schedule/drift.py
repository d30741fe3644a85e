"""What has changed since the last run, and whether that is more than sampling noise."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.examination import Candidate, examine
from reportgen.checks.sample import Sample, serial_inflation
from reportgen.errors import ReportgenError
from reportgen.formulas.formula import parse_formula
from reportgen.formulas.tree import FormulaError
from reportgen.models.distributions import t_two_sided
from reportgen.prepare.transforms import as_numbers, from_numbers
from reportgen.results.changes import (
    Changes,
    Located,
    Measured,
    Movement,
    Past,
    PreviousModel,
    Snapshot,
)

# The three error rates add up to less than the 5% that a fresh sample may be called drift.
_COEFFICIENT_RATE, _PREDICTOR_RATE, _ERROR_RATE = 0.02, 0.01, 0.005
_LEAST_SHIFT = 0.2  # standard deviations
_LEAST_ERROR_CHANGE = math.log(1.15)
_LEVELS = 12


def _drift_inflation(sample: Sample, values: Array, smoothness: float = 1.0) -> float:
    """The estimate of autocorrelation runs low in short series, and is corrected for that."""
    if not (sample.is_timed and values.std()):
        return 1.0
    own = sample.persistence(values - values.mean())
    return serial_inflation(smoothness, own * (1 + 8 / len(sample)))


def _coefficient_noise(candidate: Candidate, sample: Sample) -> dict[str, Measured]:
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


def _log_sigma(candidate: Candidate, sample: Sample) -> Measured:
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
    study, data = candidate.setting.study, candidate.setting.data
    deviations = dict(zip(data.profile.measured, data.profile.moments.sd.tolist(), strict=True))
    for name in study.predictors:
        # Time moves on in every run.
        if name == study.roles.get("order_by") or data.vocabulary.kinds[name] == "date":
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


def snapshot(selected: Candidate, sha256: str) -> Snapshot:
    fit, design = selected.fit, selected.design
    sample = selected.setting.sample(fit)
    named = [
        node
        for node in fit.model.formula.factors
        if node.bare.kind == "name" or node.is_call("factor")
    ]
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
        coefficients=_coefficient_noise(selected, sample),
        log_sigma=_log_sigma(selected, sample),
        predictors=list(_locations(selected, sample)),
        verdicts={name: finding.status for name, finding in selected.findings.items()},
    )


def _refitted(previous: Snapshot, selected: Candidate) -> Candidate | None:
    """The previous model on the present rows, with its own transforms and reference levels, so
    that each coefficient means what it meant then."""
    study = selected.setting.study
    settings = {
        name: study.setting(name).model_copy(update={"reference": level})
        for name, level in previous.references.items()
    }
    try:
        formula = parse_formula(previous.formula)
        if not set(formula.columns) <= {*study.responses, *study.predictors}:
            return None
        if any(
            f.is_call("factor") and f.columns[0] not in selected.setting.data.profile.counts
            for f in formula.factors
        ):
            return None
        learned = from_numbers(previous.learned, [formula.response, *formula.factors])
        as_then = replace(
            study, settings=study.settings | settings, document=replace(study.document, problems=[])
        )
        return examine(
            {previous.selected: formula}, as_then, selected.setting.data, learned=learned
        )[previous.selected]
    except (ReportgenError, FormulaError):
        return None


def _p_value(before: Measured, after: Measured, df: int, tests: int) -> float:
    if before.value is None or after.value is None or before.noise is None or after.noise is None:
        return math.nan
    if math.isclose(before.value, after.value, rel_tol=1e-9):
        return 1.0
    statistic = np.float64(after.value - before.value) / math.hypot(before.noise, after.noise)
    return min(float(t_two_sided(statistic, df)) * tests, 1.0)


def _coefficient_moves(previous: Snapshot, present: dict[str, Measured], df: int) -> list[Movement]:
    shared, moves = [name for name in present if name in previous.coefficients], []
    for name in shared:
        before, after = previous.coefficients[name], present[name]
        p_value, then, now = (
            _p_value(before, after, df, len(shared)),
            before.value or 0,
            after.value or 0,
        )
        moves.append(
            Movement(
                name=name,
                before=then,
                after=now,
                size=now - then,
                p_value=p_value,
                beyond_noise=p_value < _COEFFICIENT_RATE,
                sign_changed=then * now < 0
                and any(abs(m.value or 0) > 2 * (m.noise or 0) for m in (before, after)),
            )
        )
    return moves


def _predictor_moves(
    before: Sequence[Located], after: Sequence[Located], df: int
) -> list[Movement]:
    earlier = {(entry.column, entry.level): entry for entry in before}
    pairs, moves = (
        [(earlier[e.column, e.level], e) for e in after if (e.column, e.level) in earlier],
        [],
    )
    for then, now in pairs:
        p_value = _p_value(then, now, df, len(pairs))
        size = np.float64((now.value or 0) - (then.value or 0)) / (
            math.hypot(then.sd or 0, now.sd or 0) / 2**0.5
        )
        moves.append(
            Movement(
                name=now.column,
                level=now.level,
                before=then.value,
                after=now.value,
                size=size,
                p_value=p_value,
                beyond_noise=bool(p_value < _PREDICTOR_RATE and abs(size) >= _LEAST_SHIFT),
            )
        )
    return moves


def _error_move(before: Measured, after: Measured, df: int) -> Movement | None:
    if before.value is None or after.value is None:
        return None
    p_value, change = _p_value(before, after, df, 1), after.value - before.value
    return Movement(
        name="sigma",
        before=math.exp(before.value),
        after=math.exp(after.value),
        size=math.expm1(change),
        p_value=p_value,
        beyond_noise=p_value < _ERROR_RATE and abs(change) >= _LEAST_ERROR_CHANGE,
    )


def _previous_model(previous: Snapshot, refitted: Candidate) -> PreviousModel:
    """Its squared errors exceed the refit's by the squared distance between the two fits.
    A level that is new gets its present coefficient."""
    fit = refitted.fit
    names = [fit.model.names[place] for place in fit.kept]
    known = [previous.coefficients.get(name) for name in names]
    gap = np.array(
        [
            0 if old is None else (old.value or 0) - new
            for old, new in zip(known, fit.estimates, strict=True)
        ]
    )
    distance = float(((fit.whole.uncentred[:, fit.places] @ gap) ** 2).sum())
    then = previous.log_sigma.value
    residual_df = previous.rows_used - len(previous.coefficients)
    return PreviousModel(
        error_then=0.0
        if then is None
        else math.exp(then) * math.sqrt(residual_df / previous.rows_used),
        error_now=math.sqrt((fit.residual_squares + distance) / fit.whole.weight),
        error_refitted=math.sqrt(fit.residual_squares / fit.whole.weight),
    )


def changes(past: Past, present: Snapshot, selected: Candidate) -> Changes:
    previous, refitted = past.previous, _refitted(past.previous, selected)
    df = max(min(previous.df, present.df), 1)
    moves: dict[str, list[Movement]] = {"coefficients": [], "error": []}
    if refitted is not None:
        sample = refitted.setting.sample(refitted.fit)
        moves["coefficients"] = _coefficient_moves(
            previous, _coefficient_noise(refitted, sample), df
        )
        moves["error"] = list(
            filter(None, [_error_move(previous.log_sigma, _log_sigma(refitted, sample), df)])
        )
    moves["predictors"] = _predictor_moves(previous.predictors, present.predictors, df)
    # The same file under another filter or parameter is other data.
    same_data = (previous.sha256, previous.rows_used) == (present.sha256, present.rows_used)
    same_data &= all(
        move.p_value == 1 and math.isclose(move.before or 0, move.after or 0, rel_tol=1e-9)
        for move in moves["predictors"]
    )
    reasons = [
        kind
        for kind, found in moves.items()
        if any(move.beyond_noise for move in found) and not same_data
    ]
    return Changes(
        drift=bool(reasons),
        drift_reasons=reasons,
        same_data=same_data,
        rows_before=previous.rows_used,
        selected_before=previous.selected,
        verdicts={
            name: (previous.verdicts[name], status)
            for name, status in present.verdicts.items()
            if previous.verdicts.get(name, status) != status
        },
        coefficients=moves["coefficients"],
        predictors=moves["predictors"],
        error=next(iter(moves["error"]), None),
        previous_model=None if refitted is None else _previous_model(previous, refitted),
        past=past,
    )
