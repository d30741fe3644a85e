"""Are there enough of both outcomes, everywhere, to estimate each coefficient?"""

from collections.abc import Iterator, Mapping

import numpy as np
from pydantic import Field

from reportgen.checks import plotting
from reportgen.checks.check import Check, CheckInput, FormulaChange, Limits
from reportgen.checks.sampled_fit import SampledFit
from reportgen.formulas.formula import Term, term_name
from reportgen.inference.term_tests import type_two_tests
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Status
from reportgen.results.plots import Dimension, Mark, Plot

_BARS = 20


class SeparationLimits(Limits):
    warn_events: float = Field(10, ge=0)
    """Fewer rows of the rarer outcome than this, for each coefficient, warn."""
    min_events: float = Field(5, ge=0)
    """Fewer than this fail."""


class Separation(Check[SeparationLimits]):
    name, limits = "separation", SeparationLimits
    position, gravity = 70, 45
    concern = "events"
    rows_can_cause = False

    def judge(self, given: CheckInput, limits: SeparationLimits) -> Finding:
        fit = given.model.summary
        if not fit.df_model:
            return Finding(status="not_assessed", reason="no_predictors")
        events = _rarer_events(given)
        each, limit, departures = events / fit.df_model, limits.warn_events, []
        measures = {"events": events, "coefficients": fit.df_model}
        status: Status
        if fit.separated:
            status, reason, measures["rows"] = "fail", "separated", fit.separated.rows
            departures = [Departure(kind="separated", subjects=fit.separated.terms)]
        elif each < limits.min_events:
            status, reason, limit = "fail", "few_events", limits.min_events
        elif each < limits.warn_events:
            status, reason = "warn", "few_events"
        else:
            status, reason = "pass", "nothing_found"
        return Finding(
            status=status,
            reason=reason,
            departures=departures,
            size=each,
            limit=limit,
            measures=dict(measures),
        )

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: SeparationLimits
    ) -> Iterator[FormulaChange]:
        """Drop the terms that separate, or else the weakest until the events are enough."""
        formula, separated = given.model.formula, given.model.summary.separated
        names = list(separated.terms) if separated else []
        if given.model.leaves_nothing and len(names) > 1:
            return  # they foretell it together, which is no fault of any one
        if not separated:
            tests = sorted(type_two_tests(given.model), key=lambda test: test.p_value or 0)
            needed = limits.min_events * np.cumsum([test.df for test in tests])
            names = [t.term for t, n in zip(tests, needed, strict=True) if n > _rarer_events(given)]
        dropped: list[Term] = [term for term in formula.terms if term_name(term) in names]
        kept = tuple(t for t in formula.terms if not any(set(d) <= set(t) for d in dropped))
        if dropped and kept:
            fewer = formula.changed(terms=kept)
            yield FormulaChange("drop", tuple(map(term_name, dropped)), fewer, may_fit_worse=True)

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        fit = SampledFit.of(given)
        if finding.status == "not_assessed" or not 0 < fit.outcome.sum() < len(fit):
            return []
        edges = np.linspace(0, 100 * min(fit.mean.max() * 1.001, 1), _BARS + 1)
        events, others = (
            (100 * np.histogram(100 * fit.mean, edges, weights=own)[0] / own.sum()).tolist()
            for own in (fit.weights * fit.outcome, fit.weights * (1 - fit.outcome))
        )
        marks = [
            Mark(kind="bars", x=edges.tolist(), y=list(others)),
            Mark(kind="line", x=edges.repeat(2)[1:-1].tolist(), y=np.repeat(events, 2).tolist()),
        ]
        x, y = Dimension(title="figures.calibration.x"), Dimension(title="figures.overlap.y")
        return [plotting.plot("overlap", x, y, marks, rows="sampled")]


def _rarer_events(given: CheckInput) -> float:
    fit = given.model.summary
    rate = fit.mean or 0
    return min(rate, 1 - rate) * sum(tenth.weight for tenth in fit.tenths)


CHECK = Separation()
