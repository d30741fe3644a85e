"""Do the predictors duplicate each other?"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from reportgen.checks.check import Check, CheckInput, FormulaChange, Limits
from reportgen.checks.inflation import (
    closest_pair,
    duplicated_terms,
    generalised_vifs,
    inflations,
    term_blocks,
)
from reportgen.formulas.formula import Term, term_columns, term_name
from reportgen.inference.term_tests import type_two_tests
from reportgen.results.checks import Departure, Finding, Status
from reportgen.settings.base import Lower

_ALIKE = 0.5  # of the worst inflation: among such terms, the weakest is dropped


class CollinearityLimits(Limits):
    max_correlation: float = Field(0.7, gt=0, le=1)
    """A correlation between two predictors above this is flagged."""
    on_correlation: Annotated[Literal["warn", "fail"], Lower] = "warn"
    """The verdict for such a correlation."""
    warn_vif: float = Field(5, ge=1)
    """GVIF^(1/df) above this warns."""
    max_vif: float = Field(10, ge=1)
    """GVIF^(1/df) above this fails."""


class Collinearity(Check[CollinearityLimits]):
    name, limits = "collinearity", CollinearityLimits
    position, gravity = 10, 20
    concern = "overlap"
    rows_can_cause = False

    def judge(self, given: CheckInput, limits: CollinearityLimits) -> Finding:
        fit = given.model.solution
        duplicated = duplicated_terms(fit)
        blocks = term_blocks(fit) if fit.rank > fit.design.formula.intercept else {}
        if len(blocks) < (1 if duplicated else 2):
            return Finding(
                status="not_assessed", reason="single_term" if blocks else "no_predictors"
            )
        vifs = generalised_vifs(blocks)
        judged = inflations(blocks, vifs)
        worst = max(judged, key=lambda term: round(judged[term], 9))
        correlation, pair = closest_pair(blocks, fit.design)
        departure = Departure(kind="inflation", subjects=[term_name(worst)])
        size, limit = judged[worst], limits.warn_vif
        status: Status
        if duplicated:
            status, reason = "fail", "duplicate"
            departure = Departure(kind="duplicate", subjects=list(map(term_name, duplicated)))
        elif size > limits.max_vif:
            status, reason, limit = "fail", "inflated", limits.max_vif
        elif abs(correlation) > limits.max_correlation and (
            limits.on_correlation == "fail" or size <= limits.warn_vif
        ):
            status, reason = limits.on_correlation, "correlated"
            departure = Departure(kind="correlation", subjects=pair)
            size, limit = correlation, limits.max_correlation
        elif size > limits.warn_vif:
            status, reason = "warn", "inflated"
        else:
            one_predictor = len({term_columns(term) for term in blocks}) == 1
            status, reason = "pass", "one_predictor" if one_predictor else "nothing_found"
        others = (
            [Departure(kind="correlation", subjects=pair)]
            if pair and reason != "correlated"
            else []
        )
        return Finding(
            status=status,
            reason=reason,
            departures=[departure, *others],
            size=size,
            limit=limit,
            measures={"correlation": correlation, "inflation": judged[worst]},
            vif={term_name(term): value for term, value in vifs.items()},
            inflation={term_name(term): value for term, value in judged.items()},
        )

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: CollinearityLimits
    ) -> Iterator[FormulaChange]:
        """Drop the most inflated term, the weaker of equals, until the rest are within the
        limit."""
        model, finding = given.model, findings[self.name]
        p_values = {test.term: test.p_value or 0 for test in type_two_tests(model)}
        blocks, dropped = term_blocks(model.solution), duplicated_terms(model.solution)
        if finding.reason == "correlated":
            weaker = max(finding.departures[0].subjects, key=p_values.__getitem__)
            dropped += [term for term in blocks if term_name(term) == weaker]

        def remaining() -> list[Term]:
            return [t for t in model.formula.terms if not any(set(d) <= set(t) for d in dropped)]

        while len(blocks := {term: blocks[term] for term in remaining() if term in blocks}) > 1:
            judged = inflations(blocks, generalised_vifs(blocks))
            if (worst := max(judged.values())) <= limits.max_vif:
                break
            alike = [term for term in judged if judged[term] > max(_ALIKE * worst, limits.max_vif)]
            dropped.append(max(alike, key=lambda term: p_values[term_name(term)]))
        if dropped and remaining():
            fewer = model.formula.changed(terms=tuple(remaining()))
            yield FormulaChange("drop", tuple(map(term_name, dropped)), fewer, may_fit_worse=True)


CHECK = Collinearity()
