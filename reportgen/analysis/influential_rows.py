"""Whether a claim rests on a few rows, and the fit without them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.sturdier_fits import SturdierFit, SturdierFits
from reportgen.checks.influence import COOKS_LIMIT
from reportgen.inference.directions import Direction, direction
from reportgen.inference.distributions import normal_quantile
from reportgen.inference.effects import Effects
from reportgen.least_squares.residuals import Residuals

_CARRIES = 0.5  # of a standard error: how far a few rows must move an estimate to be its cause
_SAFE = 2  # times the critical value
_MOST_CARRIED = 50  # coefficients; a few rows don't carry more
_MOST_LEFT_OUT = 5


@dataclass
class InfluentialRows:
    candidate: Candidate
    fits: SturdierFits  # of that candidate
    fits_without: SturdierFits | None = None  # once a claim has called for them

    @cached_property
    def _rows(self) -> tuple[list[str], Residuals] | None:
        """The row with the largest Cook's distance, and any others past the limit."""
        own = self.candidate
        leaders = own.model.extremes.leaders
        ranked = np.argsort(-leaders["cooks"].astype(np.float32), kind="stable")[:_MOST_LEFT_OUT]
        chosen = np.sort([i for i in ranked if i == ranked[0] or leaders["cooks"][i] > COOKS_LIMIT])
        if len(chosen) >= own.model.df_residual / 2 or own.data.frequency:
            return None
        rows = own.model.solution.system.rows(own.data.fetch(leaders["position"][chosen]))
        return leaders.names(chosen), Residuals(own.model.solution, rows)

    def overturning(self, name: str, found: Direction) -> tuple[Direction, SturdierFit] | None:
        """The fit without those rows, if the claim falls with them."""
        if self._rows is None or not self._could_carry(name, found, self._rows[1]):
            return None
        if (fewer := self._refitted) is None:
            return None
        sturdiest = [fit.effects for fit in fewer.of(name)]
        effects = sturdiest[-1] if sturdiest else Effects(fewer.model, fewer.fitter.data)
        without = direction(effects, name) if name in effects.columns() else found
        if without.claim == "unclear" or {without.claim, found.claim} == {"rises", "falls"}:
            return without, SturdierFit("influence", effects, facts={"rows": self._rows[0]})
        return None

    @cached_property
    def _refitted(self) -> SturdierFits | None:
        self.fits_without = self._rows and self.fits.without(self._rows[0])
        return self.fits_without

    def _could_carry(self, name: str, found: Direction, residuals: Residuals) -> bool:
        """Whether their pull on the predictor's coefficients is enough to be worth a new fit."""
        model = self.fits.model
        terms = model.design.terms_with[name]
        if len(model.columns_of(terms)) > _MOST_CARRIED:
            return False
        # With a link, one wild row can move the fit much farther than its pull says.
        if model.formula.has_link and np.nanmax(residuals.cooks_distance) > COOKS_LIMIT:
            return True
        # No row can take away more than its pull, and its share of the precision.
        strength = -normal_quantile(found.p_value / 2 + 1e-300) * np.nanmin(residuals.room) ** 0.5
        pulls = np.abs(residuals.standardised) * np.sqrt(residuals.leverage / residuals.room)
        if strength - np.nansum(pulls) > _SAFE * model.critical:
            return False
        pull = np.nansum(residuals.q * (residuals.weighted / residuals.room)[:, None], axis=0)
        directions = np.linalg.qr(model.coefficient_contrasts(terms).T)[0]
        return not np.linalg.norm(pull @ directions) / model.covariance.dispersion**0.5 < _CARRIES
