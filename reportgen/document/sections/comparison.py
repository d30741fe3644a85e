"""The candidates side by side, and why the winner won."""

from reportgen.document import numbers
from reportgen.document.blocks import (
    PageBlocks,
    Paragraph,
)
from reportgen.document.sentences.findings import plain_verdict
from reportgen.document.tables import Table, decimals, numeric, p_value, row, whole
from reportgen.document.text import LINE_BREAK, Text, clipped, marked, text_of, with_names_isolated
from reportgen.document.wording import Wording

_ALL_PAIRS = 10
_FORMULA_LETTERS = 90


def _score(w: Wording, model: str, rule: str) -> str | None:
    value = getattr(w.analysis.models[model].fit, "loo_rmse" if rule == "loo" else rule)
    return (
        None
        if value is None
        else numbers.number(value)
        if rule == "loo"
        else numbers.fixed(value, 1)
    )


def _why(w: Wording) -> Text:
    t, analysis, choice = w.t, w.analysis, w.analysis.choice
    name = w.t.model(analysis.selected)
    if choice.rule == "exact":
        return t("comparison.exact", name=name)
    if choice.rule == "named":
        aside = None
        if choice.asked in ("bic", "aic", "loo"):
            kind = "agrees" if choice.ranking[0] == analysis.selected else "differs"
            aside = t(
                f"comparison.named_{kind}",
                criterion=t(f"comparison.{choice.asked}"),
                other=w.t.model(choice.ranking[0]),
            )
        return t.sentences(t("comparison.named", name=name), aside)
    other, criterion = choice.ranking[1], t(f"comparison.{choice.rule}")
    own, theirs = _score(w, analysis.selected, choice.rule), _score(w, other, choice.rule)
    kind = "won_unscaled" if own is None else "tie" if own == theirs else "won"
    substituted = t(
        "comparison.substituted", asked=t(f"comparison.{choice.asked}"), criterion=criterion
    )
    return t.sentences(
        t(
            f"comparison.{kind}",
            count=len(analysis.models),
            name=name,
            criterion=criterion,
            own=own,
            theirs=theirs,
            other=w.t.model(other),
        ),
        t("comparison.close") if choice.close and kind != "tie" else None,
        t(f"comparison.meaning.{choice.rule}"),
        substituted if choice.rule != choice.asked else None,
    )


def _candidates(w: Wording) -> Table:
    t, rows = w.t, []
    for name, model in w.analysis.models.items():
        fit, formula = model.fit, clipped(model.formula, _FORMULA_LETTERS)
        rows.append(
            row(
                text_of(name, LINE_BREAK, marked("small", with_names_isolated(formula))),
                whole(fit.rank),
                decimals(fit.r_squared, 4),
                decimals(fit.adj_r_squared, 4),
                numeric(fit.sigma),
                numeric(fit.f_statistic),
                decimals(fit.aic, 1),
                decimals(fit.bic, 1),
                numeric(fit.loo_rmse),
                style="strong" * (name == w.analysis.selected),
            )
        )
    names = ("model", "coefficients", "r_squared", "adjusted", "sigma", "f", "aic", "bic", "loo")
    headers = [t(f"comparison.table.{name}") for name in names]
    return Table("comparison", t("comparison.table.caption"), headers, "l" + "r" * 8, rows)


def _nested(w: Wording) -> Table | None:
    t, tests, key = w.t, w.analysis.comparisons, "comparison.nested"
    if not tests:
        return None
    pairs = {(test.smaller, test.larger) for test in tests}
    adjacent = [
        test
        for test in tests
        if len(tests) <= _ALL_PAIRS
        or not any(
            (test.smaller, name) in pairs and (name, test.larger) in pairs
            for name in w.analysis.models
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
    note = t.sentences(
        t(f"{key}.wald") if w.analysis.errors.is_robust else None,
        t(f"{key}.adjacent") if len(adjacent) < len(tests) else None,
    )
    headers = [
        t(f"{key}.smaller"),
        t(f"{key}.larger"),
        *(t(f"models.anova.{name}") for name in ("f", "df", "p")),
    ]
    return Table("nested", t(f"{key}.caption"), headers, "llrrr", rows, note, most=40)


def _grid(w: Wording) -> Table:
    """A candidate of another family may have other checks."""
    models = w.analysis.models
    checks = list(dict.fromkeys(check for model in models.values() for check in model.checks))
    rows = [
        row(
            name,
            *(plain_verdict(w, model.checks[c]) if c in model.checks else "" for c in checks),
            style="strong" * (name == w.analysis.selected),
        )
        for name, model in models.items()
    ]
    headers = [w.t("comparison.table.model"), *(w.t(f"checks.{check}.name") for check in checks)]
    caption = w.t("comparison.grid.caption", checks=len(checks))
    return Table("checks", caption, headers, "l" * len(headers), rows, style="grid")


def blocks(w: Wording) -> PageBlocks:
    t, models = w.t, w.analysis.models.values()
    if len(models) < 2:
        return
    scales = None
    if len({model.response.code for model in models}) > 1:
        shared = len({model.response.original for model in models}) == 1
        scales = t("comparison.scales" if shared else "comparison.incomparable")
    unnested = None if w.analysis.comparisons else t("comparison.nested.none")
    yield Paragraph(t.sentences(_why(w), scales, unnested))
    yield from (_candidates(w), _nested(w), _grid(w))
