"""Are there as many zeros as the model expects?"""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.assumptions.dispersion import lacks_all_zeros
from reportgen.checks.check import Check, CheckInput, ErrorsChange, FormulaChange, ResidualLimits
from reportgen.checks.count_mixtures import mixtures
from reportgen.checks.other_families import for_counts
from reportgen.checks.sampled_fit import SampledFit, finding_of
from reportgen.checks.verdict import Detection, suggestive
from reportgen.families.generalised.counting import count_at_most
from reportgen.families.generalised.working import working_of
from reportgen.inference.distributions import skewed_tails
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding
from reportgen.results.plots import Dimension, Mark, Plot

_FEWEST_DF = 8
_ROWS_PER_LEVEL = 20
_MOST_BARS = 16
_PLOTTED_ROWS = 4_000


class ZerosLimits(ResidualLimits):
    max_gap: float = Field(0.02, ge=0, le=1)
    """The gap allowed between the recorded and the expected zeros, as a share of the rows."""


class Zeros(Check[ZerosLimits]):
    name, limits = "zeros", ZerosLimits
    position, gravity = 70, 25
    rows_can_cause = False

    def judge(self, given: CheckInput, limits: ZerosLimits) -> Finding:
        if working_of(given.model.solution).outcomes.fractions:
            return Finding(status="not_assessed", reason="not_counts")
        if given.model.solution.system.absorbed_df * _ROWS_PER_LEVEL > given.model.rows:
            return Finding(status="not_assessed", reason="small_levels")
        if given.sample.df < _FEWEST_DF:
            return Finding(status="not_assessed", reason="too_few_rows")
        detect = partial(_detect, limits=limits)
        return finding_of(given, detect, limits.alpha, {}, lambda f: f.straightened(limits.alpha))

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: ZerosLimits
    ) -> Iterator[FormulaChange | ErrorsChange]:
        return for_counts(given, findings[self.name].departures[0].kind == "many")

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        """Zero has a bar of its own, and larger counts share theirs where they are many."""
        if finding.status == "not_assessed":
            return []
        fit = SampledFit.of(given)
        width = max(np.ceil(np.quantile(fit.outcome, 0.97) / _MOST_BARS), 1)
        tops = np.arange(0, max(np.quantile(fit.outcome, 0.97), 3) + width, width)
        mean = np.sort(fit.mean)[:: 1 + len(fit) // _PLOTTED_ROWS]
        variance = fit.family.variance(mean)
        expected = [count_at_most(top + 0 * mean, mean, variance).mean() for top in tops]
        recorded = [(fit.outcome <= top).mean() for top in tops]
        edges = np.append(-width, tops) + 0.5
        middles = ((edges[1:] + edges[:-1]) / 2).tolist()
        bars, line = ((100 * np.diff(own, prepend=0)).tolist() for own in (recorded, expected))
        marks = [
            Mark(kind="bars", x=edges.tolist(), y=bars),
            Mark(kind="line", x=middles, y=line),
            Mark(kind="points", x=middles, y=line),
        ]
        x = Dimension(title="figures.counts.x", is_whole=True)
        return [
            plotting.plot("counts", x, Dimension(title="figures.counts.y"), marks, rows="sampled")
        ]


def _tails(fit: SampledFit, chance: Array) -> tuple[float, float]:
    """Van den Broek's (1995) allowance: fitting the means already brings the zeros closer."""
    each = chance * (1 - chance)
    fitted = (chance * fit.root_information / np.sqrt(fit.weights)) @ fit.sample.q
    variance = max(each.sum() - fitted @ fitted, 0.05 * each.sum(), 1e-12)
    gap = np.count_nonzero(fit.outcome == 0) - chance.sum()
    return skewed_tails(np.sign(gap) * max(abs(gap) - 0.5, 0), variance, each @ (1 - 2 * chance))


def _detect(fit: SampledFit, limits: ZerosLimits) -> Detection:
    chance = count_at_most(0 * fit.mean, fit.mean, fit.family.variance(fit.mean))
    recorded, expected = float((fit.outcome == 0).mean()), float(chance.mean())
    gap, follows = recorded - expected, None
    evidence, is_large = min(2 * _tails(fit, chance)[int(gap > 0)], 1.0), abs(gap) >= limits.max_gap
    has_theta = fit.family.own_parameter is not None
    if is_large and gap > 0 and (has_theta or evidence < suggestive(limits.alpha)):
        found = mixtures(fit.outcome, fit.mean)
        if has_theta:
            evidence = min(2 * found.p_of_zeros, 1.0)
        elif not found.zeros_explain_more and found.p_of_zeros > limits.alpha:
            follows = "dispersion"
    elif gap < 0 and not has_theta and not lacks_all_zeros(fit, limits.alpha):
        follows = "dispersion" if fit.pearson @ fit.pearson < fit.sample.df else None
    return Detection(
        evidence=evidence,
        size=gap,
        limit=limits.max_gap,
        is_large=is_large,
        departures=[Departure(kind="many" if gap > 0 else "few" if recorded else "none")],
        measures={"recorded": recorded, "expected": expected},
        follows=follows,
    )


CHECK = Zeros()
