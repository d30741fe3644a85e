"""Fitting a set of formulas to the same rows, as the config asks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reportgen.analysis.candidates import Candidate
from reportgen.checks import assumptions
from reportgen.checks.check import CheckInput
from reportgen.checks.diagnosis import diagnose, rider_of
from reportgen.checks.sampling import Sampler
from reportgen.design.classes import is_yes_or_no
from reportgen.design.design import Design, designs_of, ready_expressions
from reportgen.design.slopes import with_slopes
from reportgen.errors import ConfigError, DataError
from reportgen.families import BY_NAME, FOR_AMOUNTS, FOR_CHANCES, family_of
from reportgen.formulas.formula import Formula, term_name
from reportgen.formulas.function import Learned
from reportgen.formulas.tree import Node
from reportgen.formulas.variables import series_calls, unestimated
from reportgen.inference.covariance import Estimator
from reportgen.inference.estimation import SettingSearch
from reportgen.inference.family import Family
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.fitting import fitted_models
from reportgen.least_squares.solution import Solution
from reportgen.reading.binding import Binding
from reportgen.rows.dataset import Dataset


@dataclass(frozen=True)
class Fitter:
    """Formulas that are fitted together share their passes over the rows."""

    binding: Binding
    data: Dataset

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.data)

    def fit(
        self,
        name: str,
        formula: Formula,
        known: Learned | None = None,
        estimator: Estimator | None = None,
    ) -> tuple[FittedModel, "Fitter"]:
        """One model, unchecked, and the fitter of its rows. `known` is what calls such as scale()
        learned from other rows."""
        solved, own = self._solve({name: formula}, known)
        config = self.binding.config
        fits = _required(solved)
        found = fitted_models(
            fits,
            family_of(fits[0].design.formula),
            estimator or config.estimator,
            config.confidence,
            own.data,
        )
        return found[0][0], own

    def candidates(self) -> dict[str, Candidate]:
        """The config's own models."""
        for name, formula in self.binding.formulas.items():
            self._refuse_absorbing(name, formula)
        formulas = {name: self.settled(f) for name, f in self.binding.formulas.items()}
        solved, own = self._solve(formulas)
        return own._checked(_required(solved), explain=True)

    def candidate(self, name: str) -> Candidate:
        """One of the config's own."""
        solved, own = self._solve({name: self.settled(self.binding.formulas[name])})
        return own._checked(_required(solved), explain=False)[name]

    def design(self, name: str, formula: Formula) -> tuple[Design, Dataset]:
        """Unfitted, with the rows that have its lags."""
        ready_expressions({name: formula}, self.binding, self.data)
        formula = self.settled(formula)
        data = self.data.having(ready_expressions({name: formula}, self.binding, self.data))
        return designs_of({name: self._with_family(formula, data)}, self.binding, data)[0], data

    def attempts(self, formulas: Iterable[Formula]) -> dict[str, Candidate]:
        """By their text. Those that the rows can't support are left out."""
        # A new lag loses rows, which the other formulas must keep.
        by_lags: dict[frozenset[Node], dict[str, Formula]] = {}
        for formula in formulas:
            lags = frozenset(series_calls(formula.expressions)) - self._own_lags
            by_lags.setdefault(lags, {})[str(formula)] = formula
        return {k: v for alike in by_lags.values() for k, v in self._attempted(alike).items()}

    @cached_property
    def _own_lags(self) -> set[Node]:
        return {call for call in self.data.source.steps if isinstance(call, Node)}

    def _attempted(self, distinct: Mapping[str, Formula]) -> dict[str, Candidate]:
        # A formula that nobody wrote is no fault of the config's.
        apart = replace(self.binding, config_file=replace(self.binding.config_file, problems=[]))
        try:
            ready_expressions(distinct, apart, self.data)
            solved, own = self._solve(distinct)
            fits = [fit for fit in solved if isinstance(fit, Solution)]
            return own._checked(fits, explain=False) if fits else {}
        except (ConfigError, DataError):
            return {}

    def settled(self, formula: Formula) -> Formula:
        """With its thresholds and rates estimated."""
        if not any(map(unestimated, formula.factors)):
            return formula

        def deviances(formulas: Sequence[Formula]) -> list[float]:
            try:
                solved, _ = self._solve({str(place): own for place, own in enumerate(formulas)})
            except DataError:  # such as a threshold that leaves a curve too few values
                return [deviances([own])[0] for own in formulas] if formulas[1:] else [math.inf]
            return [
                math.inf if isinstance(s, DataError) else family_of(s.design.formula).deviance(s)
                for s in solved
            ]

        def newton_steps(own: Formula) -> Sequence[float]:
            try:
                (fit,), _ = self._solve({"": own})
            except DataError as error:
                fit = error
            return fit.newton_steps if isinstance(fit, Solution) else [0] * len(own.estimated)

        ready_expressions(
            {name: f for name, f in self.binding.formulas.items() if f == formula},
            self.binding,
            self.data,
        )
        return SettingSearch(formula, deviances, newton_steps).settled(self.data)

    def _refuse_absorbing(self, name: str, formula: Formula) -> None:
        if not formula.absorbed:
            return
        data = self.data.having(ready_expressions({name: formula}, self.binding, self.data))
        if why := family_of(self._with_family(formula, data)).why_not_absorbed():
            terms = " + ".join(map(term_name, formula.absorbed))
            raise self.binding.config_file.refuse(
                ("models", name), f"it absorbs {terms}, but {why}"
            )

    def _with_family(self, formula: Formula, data: Dataset) -> Formula:
        if formula.family:
            return formula
        if name := self.binding.config.family:
            return replace(formula, family=BY_NAME[name].traits)
        usual = FOR_CHANCES if is_yes_or_no(formula.response, data) else FOR_AMOUNTS
        return replace(formula, family=usual.traits)

    def _solve(
        self, formulas: Mapping[str, Formula], known: Learned | None = None
    ) -> tuple[list[Solution | DataError], "Fitter"]:
        """Also gives the fitter whose rows have the lags and stocks that the formulas need."""
        data = self.data.having(ready_expressions(formulas, self.binding, self.data))
        formulas = {name: self._with_family(own, data) for name, own in formulas.items()}
        solved = _solved(designs_of(formulas, self.binding, data, known), data)
        sloped = {
            place: with_slopes(fit.design, fit.all_estimates, data.vocabulary)
            for place, fit in enumerate(solved)
            if isinstance(fit, Solution) and fit.design.formula.estimated
        }
        if sloped:
            # All are solved again, so that nested ones can still be compared.
            designs = [
                sloped.get(place, fit.design)
                for place, fit in enumerate(solved)
                if isinstance(fit, Solution)
            ]
            data = data.having(call for design in designs for call in design.series)
            again = iter(_solved(designs, data))
            solved = [next(again) if isinstance(fit, Solution) else fit for fit in solved]
        return solved, self if data is self.data else replace(self, data=data)

    def _checked(self, fits: Sequence[Solution], explain: bool) -> dict[str, Candidate]:
        found: dict[str, Candidate] = {}
        for family in dict.fromkeys(family_of(fit.design.formula) for fit in fits):
            own = [fit for fit in fits if family_of(fit.design.formula) is family]
            found |= self._checked_as(family, own, explain)
        return {fit.design.name: found[fit.design.name] for fit in fits}

    def _checked_as(
        self, family: Family, fits: Sequence[Solution], explain: bool
    ) -> dict[str, Candidate]:
        config, data = self.binding.config, self.data
        checks = assumptions.checks_of(family)
        rider = rider_of(checks, max(fit.system.joint.width for fit in fits))
        candidates = {}
        for model, totals in fitted_models(
            fits, family, config.estimator, config.confidence, data, rider
        ):
            sums = {check.name: own for check, own in zip(checks, totals, strict=True)}
            given = CheckInput(model, data, self.sampler.sample(model), sums)
            findings = diagnose(given, checks, dict(config.checks), explain)
            candidates[model.name] = Candidate(
                model, data, findings, self.sampler, sums, given.judged
            )
        return candidates


def _solved(designs: Sequence[Design], data: Dataset) -> list[Solution | DataError]:
    found: dict[str, Solution | DataError] = {}
    for family in dict.fromkeys(family_of(design.formula) for design in designs):
        own = [design for design in designs if family_of(design.formula) is family]
        found.update(zip((design.name for design in own), family.solve(own, data), strict=True))
    return [found[design.name] for design in designs]


def _required(solved: Iterable[Solution | DataError]) -> list[Solution]:
    fits = []
    for fit in solved:
        if isinstance(fit, DataError):
            raise fit
        fits.append(fit)
    return fits
