"""The candidates side by side, and why the winner won."""

from typing import Any

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.sections.findings import verdict
from reportgen.document.tables import Table, decimals, numeric, p_value, row, whole
from reportgen.document.voice import Voice
from reportgen.document.words import clipped, safe

_ALL_PAIRS = 10
_FORMULA_LETTERS = 90


def _score(v: Voice, model: str, rule: str) -> str | None:
    value = getattr(v.analysis.models[model].fit, "loo_rmse" if rule == "loo" else rule)
    return (
        None
        if value is None
        else numbers.number(value)
        if rule == "loo"
        else numbers.fixed(value, 1)
    )


def _why(v: Voice) -> Markup:
    t, analysis, choice = v.t, v.analysis, v.analysis.choice
    name = v.t.model(analysis.selected)
    if choice.rule == "exact":
        return t("comparison.exact", name=name)
    if choice.rule == "named":
        aside = None
        if choice.asked in ("bic", "aic", "loo"):
            kind = "agrees" if choice.ranking[0] == analysis.selected else "differs"
            aside = t(
                f"comparison.named_{kind}",
                criterion=t(f"comparison.{choice.asked}"),
                other=v.t.model(choice.ranking[0]),
            )
        return t.paragraph(t("comparison.named", name=name), aside)
    other, criterion = choice.ranking[1], t(f"comparison.{choice.rule}")
    own, theirs = _score(v, analysis.selected, choice.rule), _score(v, other, choice.rule)
    kind = "won_unscaled" if own is None else "tie" if own == theirs else "won"
    substituted = t(
        "comparison.substituted", asked=t(f"comparison.{choice.asked}"), criterion=criterion
    )
    return t.paragraph(
        t(
            f"comparison.{kind}",
            count=len(analysis.models),
            name=name,
            criterion=criterion,
            own=own,
            theirs=theirs,
            other=v.t.model(other),
        ),
        t("comparison.close") if choice.close and kind != "tie" else None,
        t(f"comparison.meaning.{choice.rule}"),
        substituted if choice.rule != choice.asked else None,
    )


def _candidates(v: Voice) -> Table:
    t, rows = v.t, []
    for name, model in v.analysis.models.items():
        fit, formula = model.fit, clipped(model.formula, _FORMULA_LETTERS)
        rows.append(
            row(
                Markup("{}<br><small>{}</small>").format(safe(name), safe(formula)),
                whole(fit.rank),
                decimals(fit.r_squared, 4),
                decimals(fit.adj_r_squared, 4),
                numeric(fit.sigma),
                numeric(fit.f_statistic),
                decimals(fit.aic, 1),
                decimals(fit.bic, 1),
                numeric(fit.loo_rmse),
                style="strong" * (name == v.analysis.selected),
            )
        )
    names = ("model", "coefficients", "r_squared", "adjusted", "sigma", "f", "aic", "bic", "loo")
    headers = [t(f"comparison.table.{name}") for name in names]
    return Table("comparison", t("comparison.table.caption"), headers, "l" + "r" * 8, rows)


def _nested(v: Voice) -> Table | None:
    t, tests, key = v.t, v.analysis.comparisons, "comparison.nested"
    if not tests:
        return None
    pairs = {(test.smaller, test.larger) for test in tests}
    adjacent = [
        test
        for test in tests
        if len(tests) <= _ALL_PAIRS
        or not any(
            (test.smaller, name) in pairs and (name, test.larger) in pairs
            for name in v.analysis.models
        )
    ]
    rows = [
        row(
            c.smaller,
            c.larger,
            numeric(c.statistic),
            f"{c.df}, {c.df_residual}",
            p_value(c.p_value),
        )
        for c in adjacent
    ]
    note = t.paragraph(
        t(f"{key}.wald") if v.analysis.errors.kind != "classical" else None,
        t(f"{key}.adjacent") if len(adjacent) < len(tests) else None,
    )
    headers = [
        t(f"{key}.smaller"),
        t(f"{key}.larger"),
        *(t(f"models.anova.{name}") for name in ("f", "df", "p")),
    ]
    return Table("nested", t(f"{key}.caption"), headers, "llrrr", rows, note, most=40)


def _grid(v: Voice) -> Table:
    rows = [
        row(
            name,
            *(verdict(v, model.checks[check]) for check in v.model.checks),
            style="strong" * (name == v.analysis.selected),
        )
        for name, model in v.analysis.models.items()
    ]
    headers = [
        v.t("comparison.table.model"),
        *(v.t(f"checks.{check}.name") for check in v.model.checks),
    ]
    return Table("checks", v.t("comparison.grid.caption"), headers, "l" * 6, rows, style="grid")


def build(v: Voice) -> dict[str, Any] | None:
    t, models = v.t, v.analysis.models.values()
    if len(models) < 2:
        return None
    scales = None
    if len({model.response.code for model in models}) > 1:
        shared = len({model.response.original for model in models}) == 1
        scales = t("comparison.scales" if shared else "comparison.incomparable")
    return {
        "why": t.paragraph(
            _why(v), scales, None if v.analysis.comparisons else t("comparison.nested.none")
        ),
        "tables": list(filter(None, [_candidates(v), _nested(v), _grid(v)])),
    }
