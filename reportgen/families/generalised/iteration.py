"""Newton's steps to the greatest likelihood, and Firth's fit where there is none."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array, quick_triangle
from reportgen.blocks.block import Block
from reportgen.design.design import ESTIMATED
from reportgen.errors import DataError, listing
from reportgen.families.generalised.working import (
    LinearPredictor,
    Position,
    Separation,
    Working,
    working_of,
)
from reportgen.formulas.formula import term_name
from reportgen.least_squares.factorisation import Factorisation, checked
from reportgen.least_squares.solution import Solution, solve
from reportgen.least_squares.system import System
from reportgen.rows.dataset import SAMPLE_ROWS, Dataset
from reportgen.rows.summaries import Each

_MOST_STEPS = 100
_MOST_FIRTH_STEPS = 400
_PATIENT_STEPS, _PATIENT_STEPS_OF_MANY_ROWS = 100, 12
_FIRTH_SLACK = 20
_ROUNDING = 1e-9  # of the deviance
# A gain, in deviance, that leaves nothing to explain or only rounding to chase.
_NO_GAIN = 1e-7
_RUNNING = 0.1  # how far a separated row's linear predictor still moves in a step
_FLAWLESS = 0.01
_FLAT = 1e-3
_NO_SAY = 60  # from the mean's link
_NOTABLE_PART = 0.25  # of the largest, in the direction that separates


class _Settled(NamedTuple):
    gain: float  # of the next step, per unit of weight: its mean square on the link's scale
    move: float  # the largest of the last step


_TIGHT, _LOOSE = _Settled(1e-17, 1e-3), _Settled(2e-11, 0.05)
_ROUGH = _Settled(1e-6, 0.3)  # for a start


@dataclass(frozen=True)
class _Progress:
    deviance: float
    saturated: float
    own_slopes: Array
    running: int  # rows that the last step moved far
    move: float

    @property
    def objective(self) -> float:
        return self.deviance - 2 * self.saturated

    def __add__(self, other: "_Progress") -> "_Progress":
        return _Progress(
            self.deviance + other.deviance,
            self.saturated + other.saturated,
            self.own_slopes + other.own_slopes,
            self.running + other.running,
            max(self.move, other.move),
        )


def _progress(
    block: Block, problem: Working, before: LinearPredictor | None, at: Position | None = None
) -> _Progress:
    family, at = problem.distribution, at or problem.position(block)
    moves = felt = np.full(1, np.inf)
    if before:
        moves = np.abs(at.linear - at.offset - before.at(at.matrix, block)) * at.is_live
        # A row that lies far out in a predictor moves far for ever, and has no say.
        felt = moves * (np.abs(at.linear - family.link(problem.outcomes.mean)) < _NO_SAY)
    return _Progress(
        float(at.weights @ family.deviances(at.outcome, at.linear, at.mean)),
        family.saturated(at.outcome, at.weights),
        family.own_slopes(at.outcome, at.mean, at.weights),
        int(np.count_nonzero(moves > _RUNNING)),
        float(felt.max()),
    )


def _progress_and_factor(block: Block, problem: Working, before: LinearPredictor | None) -> Each:
    at = problem.position(block)
    progress = _progress(block, problem, before, at)
    return Each([progress, Factorisation.of(*problem.weighed(at), True, quick_triangle)])


class _Pass:
    """One look at the rows: how good a position is, and the step that leads on from it."""

    def __init__(
        self, problem: Working, data: Dataset, before: LinearPredictor | None = None
    ) -> None:
        self.problem, self._data, self._factor = problem, data, None
        self.progress: _Progress
        width = problem.joint.width
        if problem.design.groupings:
            self.progress = data.fold(partial(_progress, problem=problem, before=before), width)
        else:
            look = partial(_progress_and_factor, problem=problem, before=before)
            self.progress, self._factor = data.fold(look, width).items

    def solved(self) -> Solution:
        found, data, design = self.progress, self._data, self.problem.design
        problem = replace(self.problem, deviance=found.deviance, saturated=found.saturated)
        factor = self._factor and checked(self._factor, problem.joint, data)
        return solve(design, System.of([design], data, problem, factor), data)


def _gain(fit: Solution, start: LinearPredictor, end: LinearPredictor) -> float:
    """By how much the step promises to lower the deviance."""
    step = end.coefficients - start.coefficients
    if end.absorber is None:
        return float(((fit.factor.uncentred @ step) ** 2).sum())
    # Levels can trade a constant with each other and with the intercept, so theirs is not counted.
    return float(((fit.factor.r[1:] @ step) ** 2).sum())


class Unbounded(Exception):
    """The likelihood rises for ever in some direction."""

    def __init__(self, problem: Working, separation: Separation) -> None:
        self.problem, self.separation = problem, separation


def _separation(problem: Working, step: Array, rows: int, data: Dataset) -> Separation:
    design = problem.design
    reach = np.ptp(design.matrix(data.sample), axis=0)
    parts = np.abs(step[problem.joint.places_of(design)]) * np.where(reach > 0, reach, 1)
    parts[np.less(design.terms, 0)] = 0
    places = np.array(design.terms)[
        parts > max(_NOTABLE_PART * parts.max(), _RUNNING / 100)
    ].tolist()
    return Separation(tuple(term_name(design.formula.terms[p]) for p in sorted(set(places))), rows)


def _is_flawless(problem: Working, fit: Solution) -> bool:
    """With so little deviance, every yes and no is on its own side of a half."""
    is_binary = problem.distribution.is_chance and not problem.outcomes.fractions
    return is_binary and working_of(fit).deviance < _FLAWLESS * problem.outcomes.weight / fit.rows


def _climbed(problem: Working, data: Dataset, settled: _Settled) -> Solution:
    """Raises Unbounded under separation. A step that makes the fit worse is halved."""
    problem = replace(problem, is_newton=True)
    last: _Pass | None = None
    last_gain, idle = np.inf, 0
    if settled is not _ROUGH and problem.design.groupings:
        settled = settled._replace(move=1e-6)
    for _ in range(_MOST_STEPS):
        before = last.problem.predictor if last else None
        now, start = _Pass(problem, data, before), problem.predictor
        found = now.progress
        if last and before and start:
            slack = _ROUNDING * (abs(found.saturated) + last.progress.deviance + 1)
            if not found.objective <= last.progress.objective + slack:
                distribution = problem.distribution.halfway_to(last.problem.distribution)
                problem = replace(
                    problem, predictor=start.halfway_to(before), distribution=distribution
                )
                continue
        fit = now.solved()
        end, distribution = LinearPredictor.of(fit), problem.distribution
        if start:
            distribution, gain = distribution.stepped(found.own_slopes)
            gain += _gain(fit, start, end)
            is_stuck = last_gain <= gain < _NO_GAIN
            if (gain < settled.gain * fit.factor.weight or is_stuck) and found.move < settled.move:
                return fit
            idle = idle + 1 if gain < _NO_GAIN and before and found.move > _RUNNING else 0
            if (idle > 2 or _is_flawless(problem, fit)) and distribution.is_discrete:
                step = end.coefficients - start.coefficients
                separation = _separation(problem, step, found.running, data)
                if not separation.terms and problem.design.groupings:
                    return fit  # only absorbed levels run off, and they are not reported
                raise Unbounded(problem, separation)
            last_gain = gain
        last, problem = now, replace(problem, predictor=end, distribution=distribution)
    raise _unsettled(problem, data)


def _firths(problem: Working, data: Dataset, settled: _Settled) -> Solution:
    """Firth's (1993) adjusted scores, as in brglm2. Each step first finds the leverages."""
    problem = replace(problem, is_newton=False)
    if problem.predictor is None:
        problem = replace(problem, predictor=LinearPredictor.of(_Pass(problem, data).solved()))
    last: _Pass | None = None
    last_gain = np.inf
    patience = (
        _PATIENT_STEPS_OF_MANY_ROWS
        if data.rows > SAMPLE_ROWS or settled is _ROUGH
        else _PATIENT_STEPS
    )
    for count in range(_MOST_FIRTH_STEPS):
        now, before = _Pass(problem, data), last.problem.predictor if last else None
        assert problem.predictor is not None
        # The adjustment may cost a little deviance, but no more than that.
        if last and before and not now.progress.deviance < last.progress.deviance + _FIRTH_SLACK:
            problem = replace(problem, predictor=problem.predictor.halfway_to(before))
            continue
        last, plain = now, now.solved()
        # Thresholds and rates come last, and only widen the errors.
        basis = plain.basis[:, plain.terms != ESTIMATED]
        adjusted = replace(problem, leverages=(plain.factor.centre, basis))
        fit = _Pass(replace(adjusted, is_newton=True), data).solved()
        assert problem.predictor is not None
        end = LinearPredictor.of(fit)
        gain = _gain(fit, problem.predictor, end)
        # Where every row is separated, the other terms' estimates lie in a valley so flat that
        # its floor is out of reach and means nothing. So each further step asks for less.
        enough = min(1e-12 * 10 ** ((count - patience) / 2), _FLAT) if count > patience else 0
        if gain < max(settled.gain * fit.factor.weight, enough) or last_gain <= gain < _NO_GAIN**2:
            return _Pass(adjusted, data).solved()
        last_gain, problem = gain, replace(problem, predictor=end)
    raise _unsettled(problem, data)


def _unsettled(problem: Working, data: Dataset) -> DataError:
    return DataError.quoting_no_row(
        f"{data.name}: the fit of the model {problem.design.name} as {problem.distribution.name} "
        "does not converge. Look for extreme values in the response or the predictors, take the "
        "log of a predictor that spans many powers of ten, or use fewer terms."
    )


def _from_sample(problem: Working, data: Dataset) -> Working:
    """Starting at the sample's solution leaves about three passes over all the rows."""
    if problem.predictor or problem.design.groupings or data.rows <= 2 * SAMPLE_ROWS:
        return problem
    try:
        try:
            fit = _climbed(problem, data.sampled, _ROUGH)
        except Unbounded as found:
            fit = _firths(replace(found.problem, predictor=None), data.sampled, _ROUGH)
    except DataError:
        return problem
    distribution = working_of(fit).distribution
    return replace(problem, predictor=LinearPredictor.of(fit), distribution=distribution)


def maximised(problem: Working, data: Dataset) -> Solution:
    """The last step, whose weights are the expected information, as in R's glm()."""
    settled = _LOOSE if data.rows > 5 * SAMPLE_ROWS and not data.frequency else _TIGHT
    start = _from_sample(problem, data)
    try:
        fit = _climbed(start, data, settled)
    except Unbounded as found:
        if problem.design.groupings:
            terms = listing(list(found.separation.terms))
            raise DataError.quoting_no_row(
                f"{data.name}: in the model {problem.design.name}, {terms} picks out rows whose "
                "counts are all zero, so its effect has no finite estimate. Merge those rows "
                "with others, or leave them out with where."
            ) from None
        separated = replace(found.problem, predictor=start.predictor, separation=found.separation)
        return _firths(separated, data, _TIGHT)
    if problem.distribution.is_canonical:
        return fit
    last = replace(working_of(fit), predictor=LinearPredictor.of(fit), is_newton=False)
    return _Pass(last, data).solved()
