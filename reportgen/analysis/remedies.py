"""Trying the usual fixes for the selected model's failed checks, and checking each again."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import yaml

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.mending import Mended
from reportgen.analysis.remedy_changes import Baseline
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.checks.check import ErrorsChange, FormulaChange
from reportgen.checks.influence import influence
from reportgen.formulas.formula import Formula
from reportgen.inference import tables
from reportgen.reading.binding import Binding
from reportgen.results.checks import Remedy

_REPEATED_LETTERS = 600
_UNSEEN = ("follows", "too_few_rows", "too_few_values")  # such a check has not been mended
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@dataclass(frozen=True)
class Remedies:
    selected: Candidate
    binding: Binding
    _in_other_families: dict[Formula, Candidate | None] = field(default_factory=dict)

    @cached_property
    def _before(self) -> Baseline:
        return Baseline(self.selected)

    @cached_property
    def _proposed(self) -> dict[str, list[FormulaChange | ErrorsChange]]:
        selected, limits = self.selected, dict(self.binding.config.checks)
        return {
            name: list(CHECKS[name].remedies(selected.check_input, selected.findings, limits[name]))
            for name in selected.failed
        }

    @property
    def formulas(self) -> list[Formula]:
        """Those that `gather` wants fitted."""
        changes = (change for own in self._proposed.values() for change in own)
        formulas = (change.formula for change in changes if isinstance(change, FormulaChange))
        return [
            formula for formula in formulas if formula.family == self.selected.model.family.traits
        ]

    def _trial(self, formula: Formula, tried: Mapping[str, Candidate]) -> Candidate | None:
        """The same text in another family is another model, and so is fitted apart."""
        if formula.family == self.selected.model.family.traits:
            return tried.get(str(formula))
        if formula not in self._in_other_families:
            found = Fitter(self.binding, self.selected.data).attempts([formula])
            self._in_other_families[formula] = found.get(str(formula))
        return self._in_other_families[formula]

    def gather(self, tried: Mapping[str, Candidate], mended: Mended | None) -> list[Remedy]:
        remedies = []
        for check, changes in self._proposed.items():
            own: list[Remedy] = []
            if mended and mended.check == check:
                own.append(self._record(*mended, self._adopting(mended.change)))
            for change in changes:
                if isinstance(change, ErrorsChange):
                    own += self._other_errors(check, change)
                elif (trial := self._trial(change.formula, tried)) and self._is_new(trial):
                    simpler = (r for r in own if r.kind in change.unless_cleared_by)
                    if not any(r.clears and tuple(r.subjects) == change.subjects for r in simpler):
                        own.append(self._record(check, change, trial, self._adopting(change)))
            remedies += sorted(own, key=_merit)
        return remedies + list(self._without_rows())

    def _is_new(self, trial: Candidate) -> bool:
        """Not if what it adds is only what the model had."""
        before, after = self.selected.model, trial.model
        return not (after.design.width > before.design.width and after.rank <= before.rank)

    def _adopting(self, change: FormulaChange) -> dict[str, Any]:
        declared = self.binding.config.model_dump(include={"models"}, exclude_none=True)["models"]
        own, family = self.selected.model, change.formula.family
        is_usual = (
            family == own.family.traits
            and self.binding.config.family_of(own.name) == self.binding.config.family
        )
        text = str(change.formula)
        written = text if is_usual else {"formula": text, "family": family and family.name}
        for name, formula in self.binding.formulas.items():
            is_alike = formula.family == family or (is_usual and formula.family is None)
            if is_alike and str(formula) == text:
                return {"select": {"model": name}}
        name = f"{self.selected.model.name}_{change.kind}"
        while name in declared:
            name += "_"
        # Repeating long candidates would bury the one new line.
        kept = (
            declared if sum(len(str(own)) for own in declared.values()) <= _REPEATED_LETTERS else {}
        )
        return {"models": {**kept, name: written}, "select": {"model": name}}

    def _other_errors(self, check: str, change: ErrorsChange) -> Iterator[Remedy]:
        finding = self.selected.findings[check]
        if finding.allowed_for or not change.estimator.allows_for(
            check, finding, self.selected.data
        ):
            return
        trial = self.selected.with_errors(change.estimator)
        if (trial.model.covariance.errors.clusters or 0) >= change.fewest_clusters:
            same = FormulaChange(change.estimator.name, change.subjects, trial.model.formula)
            remedy = self._record(check, same, trial, {"errors": change.estimator.as_config})
            yield remedy.model_copy(update={"allows_for": True})

    def _without_rows(self) -> Iterator[Remedy]:
        selected, binding, model = self.selected, self.binding, self.selected.model
        checks = [check for check in selected.failed if CHECKS[check].rows_can_cause]
        flags = {"influential", "outlier"} if checks else {"influential"}
        # Each with its measures as the reason, which read the same in any language.
        reasons = {
            row.name: f"Cook D = {row.cooks_distance or 0:.2f}, t = "
            f"{math.inf if row.studentised_residual is None else row.studentised_residual:.1f}"
            for row in influence(model, selected.data).rows
            if flags & set(row.flags)
        }
        # Where most rows are "influential", the trouble is that there are too few.
        if not 0 < len(reasons) < model.df_residual / 2:
            return
        lines = {"exclude": {**binding.config.exclude, **reasons}}
        if len(binding.formulas) > 1:
            lines["select"] = {"model": model.name}
        change = FormulaChange("without_influential", tuple(reasons), model.formula)
        fewer = Fitter(binding, selected.data.without(change.subjects))
        for trial in fewer.attempts([model.formula]).values():
            cleared = [check for check in checks if check not in trial.failed]
            outliers = [check for check in checks if CHECKS[check].outliers_belong_here]
            for check in cleared or outliers or checks[:1] or ["influence"]:
                yield self._record(check, change, trial, lines)

    def _record(
        self, check: str, change: FormulaChange, trial: Candidate, lines: Mapping[str, Any]
    ) -> Remedy:
        failed, before, after = (
            self.selected.failed,
            self.selected.model.summary,
            trial.model.summary,
        )
        same_rows = after.n == before.n
        kinds = {own.model.family.likelihood(own.model) for own in (self.selected, trial)}
        same_outcome = (
            tables.response_of(trial.model.design).original
            == tables.response_of(self.selected.model.design).original
        )
        worse = same_rows and (after.bic or 0) > (before.bic or 0) and not change.may_fit_worse

        def is_cleared(name: str) -> bool:
            if (found := trial.findings.get(name)) is None:
                return True
            faded = worse and CHECKS[name].fades_in_worse_fit and found.status == "warn"
            return not (found.status == "fail" or found.reason in _UNSEEN or faded)

        cleared, changes = list(filter(is_cleared, failed)), self._before.changes(trial)
        return Remedy(
            check=check,
            kind=change.kind,
            subjects=list(change.subjects),
            formula=str(trial.model.formula),
            family=trial.model.family.name,
            errors=trial.model.covariance.errors.kind,
            status=trial.findings[check].status if check in trial.findings else None,
            clears=check in cleared,
            allows_for=False,
            also_clears=[name for name in cleared if name != check],
            breaks=[name for name in trial.failed if name not in failed],
            changes=changes,
            coefficient_changes=self._before.coefficient_changes(trial, changes),
            r_squared=after.r_squared,
            bic=after.bic if same_rows and same_outcome and len(kinds) == 1 else None,
            loo_rmse=after.loo_rmse if same_rows and same_outcome else None,
            config=yaml.dump(
                lines, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=10**6
            ),
        )


def _merit(remedy: Remedy) -> tuple[bool, bool, int, float]:
    """Those that pass come first, by how many failures they leave, and then by their fit. Among
    those that are not enough, the best fit is the best start."""
    left = len(remedy.breaks) - len(remedy.also_clears)
    helps = (remedy.clears or remedy.allows_for) and left <= 0
    return not helps, remedy.status not in ("pass", None), left * helps, remedy.bic or math.inf
