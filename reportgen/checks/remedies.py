"""Trying the usual fixes for the selected model's failed checks, and checking each again."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml

from reportgen.checks.examination import Candidate, examine
from reportgen.checks.fixes import Fix
from reportgen.errors import DataError
from reportgen.formulas.formula import Formula
from reportgen.models.effects import Conclusion
from reportgen.reading.binding import Binding
from reportgen.results.checks import Change, Remedy
from reportgen.rows.dataset import Dataset

_NOTABLE = 0.1  # a change of size that is worth saying, if it is also beyond the interval
_FEWEST_CLUSTERS = 10
_REPEATED_LETTERS = 600
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def try_formulas(
    binding: Binding, data: Dataset, formulas: Sequence[Formula]
) -> dict[str, Candidate]:
    """By their text. Those that the data can't support are left out."""
    distinct = {str(formula): formula for formula in formulas}
    try:
        return examine(distinct, binding, data, trial=True) if distinct else {}
    except DataError:
        return {}


@dataclass(frozen=True)
class Remedies:
    selected: Candidate

    @cached_property
    def _before(self) -> dict[str, Conclusion]:
        return self.selected.effects.conclusions()

    @cached_property
    def _failed(self) -> list[str]:
        return [name for name, found in self.selected.findings.items() if found.status == "fail"]

    def gather(
        self, fixes: Mapping[str, list[Fix]], tried: Mapping[str, Candidate]
    ) -> list[Remedy]:
        remedies = []
        for check in self._failed:
            own = [
                self._record(
                    check, fix.kind, fix.subjects, tried[str(fix.formula)], self._adopting(fix)
                )
                for fix in fixes[check]
                if self._is_sound(tried.get(str(fix.formula)))
            ]
            # A cubic is offered only where the square was not enough.
            enough = {tuple(r.subjects) for r in own if r.kind in ("square", "power") and r.clears}
            own = [r for r in own if not (r.kind == "cubic" and tuple(r.subjects) in enough)]
            own += self._other_errors(check)
            remedies += sorted(own, key=_merit)
        return remedies + list(self._without_rows())

    def _is_sound(self, trial: Candidate | None) -> bool:
        """Not if it couldn't be fitted, or if what it adds is only what the model had."""
        if trial is None:
            return False
        grows = len(trial.fit.model.places) > len(self.selected.fit.model.places)
        return not (grows and trial.fit.rank <= self.selected.fit.rank)

    def _adopting(self, fix: Fix) -> dict[str, Any]:
        declared = self.selected.setting.binding.config.models
        for name, formula in self.selected.setting.binding.formulas.items():
            if str(formula) == str(fix.formula):
                return {"select": {"model": name}}
        name = f"{self.selected.fit.model.name}_{fix.kind}"
        while name in declared:
            name += "_"
        # Repeating long candidates would bury the one new line.
        kept = declared if sum(map(len, declared.values())) <= _REPEATED_LETTERS else {}
        return {"models": {**kept, name: str(fix.formula)}, "select": {"model": name}}

    def _other_errors(self, check: str) -> Iterator[Remedy]:
        selected, data = self.selected, self.selected.setting.data
        if selected.findings[check].allowed_for:
            return
        if check == "homoscedasticity":
            yield self._record(check, "hc3", (), selected.with_errors("hc3"), {"errors": "hc3"})
        if check == "independence" and data.order:
            yield self._record(check, "hac", (), selected.with_errors("hac"), {"errors": "hac"})
            if panel := data.order.panel:
                clustered = selected.with_errors("cluster", panel)
                if (clustered.inference.covariance.clusters or 0) >= _FEWEST_CLUSTERS:
                    yield self._record(
                        check, "cluster", (panel,), clustered, {"errors": {"cluster": panel}}
                    )

    def _without_rows(self) -> Iterator[Remedy]:
        selected, setting = self.selected, self.selected.setting
        checks = [check for check in self._failed if check != "collinearity"]
        flags = {"influential", "outlier"} if checks else {"influential"}
        # Each with its measures as the reason, which read the same in any language.
        reasons = {
            row.name: f"Cook D = {row.cooks_distance or 0:.2f}, t = "
            f"{row.studentised_residual or math.inf:.1f}"
            for row in selected.result.influence.rows
            if flags & set(row.flags)
        }
        names = list(reasons)
        # Where most rows are "influential", the trouble is that there are too few.
        if not 0 < len(names) < selected.fit.df / 2:
            return
        model = selected.fit.model
        trial = try_formulas(setting.binding, setting.data.without(names), [model.formula]).get(
            str(model.formula)
        )
        if trial is None:
            return
        lines = {"exclude": {**setting.binding.config.exclude, **reasons}}
        if len(setting.binding.formulas) > 1:
            lines["select"] = {"model": model.name}
        cleared = [check for check in checks if trial.findings[check].status != "fail"]
        outliers = [check for check in checks if check == "normality"]
        for check in cleared or outliers or checks[:1] or ["influence"]:
            yield self._record(check, "without_influential", names, trial, lines)

    def _record(
        self,
        check: str,
        kind: str,
        subjects: Sequence[str],
        trial: Candidate,
        lines: Mapping[str, Any],
    ) -> Remedy:
        failing = [name for name, found in trial.findings.items() if found.status == "fail"]
        # A check that now only "follows" from a new failure has not been mended.
        masked = [name for name in self._failed if trial.findings[name].reason == "follows"]
        same_rows = trial.fit.rows == self.selected.fit.rows
        # Nor has a curve that is only harder to see in the larger errors of a worse fit.
        worse = same_rows and (trial.summary.bic or 0) > (self.selected.summary.bic or 0)
        masked += ["linearity"] * (
            worse and kind != "drop" and trial.findings["linearity"].status == "warn"
        )
        masked += [
            n
            for n in self._failed
            if trial.findings[n].reason in ("too_few_rows", "too_few_values")
        ]
        cleared = [name for name in self._failed if name not in failing + masked]
        return Remedy(
            check=check,
            kind=kind,
            subjects=list(subjects),
            formula=str(trial.fit.model.formula),
            errors=trial.inference.covariance.kind,
            status=trial.findings[check].status if check in trial.findings else None,
            clears=check in cleared,
            allows_for=kind in ("hc3", "hac", "cluster"),
            also_clears=[name for name in cleared if name != check],
            breaks=[name for name in failing if name not in self._failed],
            changes=list(self._changes(trial)),
            r_squared=trial.summary.r_squared,
            bic=trial.summary.bic if same_rows else None,
            loo_rmse=trial.summary.loo_rmse if same_rows else None,
            config=yaml.dump(
                lines, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=10**6
            ),
        )

    def _changes(self, trial: Candidate) -> Iterator[Change]:
        level = 1 - trial.inference.confidence
        for name, after in trial.effects.conclusions(self.selected.effects).items():
            before = self._before.get(name)
            if before is None or math.isnan(before.p_value + after.p_value):
                continue
            was, now = before.p_value < level, after.p_value < level
            same_scale = (
                trial.fit.model.formula.response == self.selected.fit.model.formula.response
            )
            if before.sign * after.sign < 0 and now:
                kind = "sign"
            elif was != now:
                kind = "gained" if now else "lost"
            elif (
                now
                and same_scale
                and abs(after.value - before.value)
                > max(before.margin, _NOTABLE * abs(before.value))
            ):
                kind = "size"
            else:
                continue
            ratio = after.value / before.value if same_scale and before.value else None
            yield Change(
                column=name, kind=kind, p_before=before.p_value, p_after=after.p_value, ratio=ratio
            )


def _merit(remedy: Remedy) -> tuple[bool, bool, int, float]:
    """Those that pass come first, by how many failures they leave, and then by their fit."""
    left = len(remedy.breaks) - len(remedy.also_clears)
    helps = (remedy.clears or remedy.allows_for) and left <= 0
    return not helps, remedy.status != "pass", left, remedy.bic or math.inf
