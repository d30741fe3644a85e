"""The figures behind the seven questions."""

from collections.abc import Mapping

import numpy as np

from reportgen.analysis.adjustments import adjustments
from reportgen.analysis.candidates import Candidate
from reportgen.analysis.claims import Claims
from reportgen.analysis.driver_curves import Traced
from reportgen.analysis.exclusive_flags import exclusive_flags
from reportgen.analysis.exploration import Explored
from reportgen.formulas.formula import term_columns
from reportgen.inference.distributions import correlation_p_value
from reportgen.inference.effects import Effects
from reportgen.inference.forecaster import Forecaster
from reportgen.inference.importance import absorbed_share, contributions, standardised
from reportgen.inference.misses import left_out_miss
from reportgen.inference.moves import typical_rows
from reportgen.results.answers import Accuracy, Answers, LeftOut, Predictor

_DESCRIBED = 12  # predictors whose effects are spelled out


def answers(
    claims: Claims, candidates: Mapping[str, Candidate], explored: Explored, forecaster: Forecaster
) -> tuple[Answers, dict[str, Effects]]:
    """Also gives, for each predictor, the fit that the report's numbers for it come from."""
    selected = claims.selected
    scaled = standardised(selected.model)
    by_term, orders = contributions(selected.model, scaled)
    shares: dict[str, float] = {}
    for term, found in by_term.items():
        for name in term_columns(term):
            shares[name] = shares.get(name, 0) + (found.share or 0) / len(term_columns(term))
    effects = selected.effects
    ranked = sorted(effects.columns(), key=lambda name: -round(shares.get(name, 0), 12))
    described = {*ranked[:_DESCRIBED], *claims.fitter.binding.focus}
    found_for = {
        name: claims.predictor(name, shares.get(name), name in described) for name in ranked
    }
    return Answers(
        contributions=sorted(by_term.values(), key=lambda found: -round(found.share or 0, 12)),
        absorbed_share=absorbed_share(selected.model),
        orders_sampled=orders,
        standardised=scaled,
        predictors=[_with_sway(*found) for found in found_for.values()],
        left_out=_left_out(selected, candidates),
        accuracy=_accuracy(selected, forecaster),
        interactions=explored.interactions,
        pairs_tested=explored.pairs,
        exclusive_flags=exclusive_flags(ranked, selected.data),
        adjustments={
            name: adjustments(name, selected, candidates, claims.fitter)
            for name in claims.fitter.binding.focus
        },
    ), {name: shown for name, (_, shown) in found_for.items()}


def _with_sway(predictor: Predictor, shown: Effects) -> Predictor:
    fit = shown.model.solution
    if not predictor.effects or predictor.column not in shown.model.design.places_with:
        return predictor
    spread = np.sqrt(fit.total_squares / fit.factor.weight)
    return predictor.model_copy(update={"sway": Traced(shown, predictor.column).sway() / spread})


def _left_out(selected: Candidate, candidates: Mapping[str, Candidate]) -> list[LeftOut]:
    """Each is tested in the candidate that shares most predictors with the selected one."""
    formula, profile = selected.model.formula, selected.data.profile
    correlations, found, own = (
        profile.moments.correlations,
        dict[str, LeftOut](),
        set(formula.columns),
    )

    def overlap(candidate: Candidate) -> int:
        return -len(set(formula.predictors) & set(candidate.model.formula.predictors))

    for candidate in sorted(candidates.values(), key=overlap):
        for name in candidate.model.formula.predictors:
            if name in own or name in found:
                continue
            correlation = np.nan
            if {name, formula.response.columns[0]} <= set(profile.measured) - set(profile.counts):
                response = profile.measured.index(formula.response.columns[0])
                correlation = correlations[response, profile.measured.index(name)]
            found[name] = LeftOut(
                column=name,
                model=candidate.model.name,
                p_value=candidate.effects.p_value(name),
                correlation=correlation,
                p_alone=correlation_p_value(correlation, selected.model.rows - 2),
            )
    return list(found.values())


def _accuracy(selected: Candidate, forecaster: Forecaster) -> Accuracy:
    data, scale = selected.data, selected.model.design.scale
    values = forecaster.timeless(typical_rows(data, [{}], selected.model.design.series)).values
    mean, relative = selected.model.summary.mean, np.nan
    if mean is None and scale.core.kind == "name":
        mean = data.profile.mean(scale.core.text)
        # A share of the mean says something only of a quantity that is never negative.
        if data.profile.extents[scale.core.text].least >= 0 and not (scale.steps or data.weights):
            relative = (selected.model.summary.sigma or 0) / np.float64(mean)
    return Accuracy(
        mean_response=mean,
        relative_error=relative,
        miss=left_out_miss(selected.model, data),
        typical=values["fit"][0],
        **{name: values[name][0] for name in ("conf_low", "conf_high", "pred_low", "pred_high")},
    )
