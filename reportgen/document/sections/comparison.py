"""The candidates side by side, and why the winner won."""

from reportgen.document import numbers
from reportgen.document.blocks import (
    PageBlocks,
    Paragraph,
)
from reportgen.document.sentences.findings import verdict_cell
from reportgen.document.tables import Table, decimals, numeric, p_value, row, whole
from reportgen.document.text import LINE_BREAK, Text, clipped, marked, text_of, with_names_isolated
from reportgen.document.wording import Wording
from reportgen.results.models import Comparison

_ALL_PAIRS = 10
_FORMULA_LETTERS = 90


def _score(w: Wording, model: str, rule: str) -> str | None:
    value = getattr(w.analysis.models[model].fit, "loo_rmse" if rule == "loo" else rule)
    return (
        None
        if value is None
        else numbers.number(value)
        if rule.startswith("loo")
        else numbers.fixed(value, 1)
    )


def _why(w: Wording) -> Text:
    t, analysis, choice = w.t, w.analysis, w.analysis.choice
    name = w.t.model(analysis.selected)
    if choice.rule == "exact":
        return t("comparison.exact", name=name)
    if choice.rule == "named":
        aside = None
        if choice.asked != "named":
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
    has_criteria = all(model.fit.bic is not None for model in analysis.models.values())
    is_unlike = len({model.likelihood for model in analysis.models.values()}) > 1
    why = "unlike" if is_unlike else "scales_mislead" if has_criteria else "substituted"
    substituted = t(
        f"comparison.{why}",
        asked=t(f"comparison.{choice.asked}"),
        criterion=criterion,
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


def _linked_candidates(w: Wording) -> Table:
    t, key, models, rows = w.t, "comparison.linked", w.analysis.models, []
    are_mixed = len({model.family for model in models.values()}) > 1
    has_auc = any(model.fit.auc is not None for model in models.values())
    for name, model in models.items():
        fit, formula = model.fit, with_names_isolated(clipped(model.formula, _FORMULA_LETTERS))
        about = t.join([t(f"families.{model.family}")] * are_mixed + [formula], "semicolon")
        by_likelihood = [decimals(fit.aic, 1), decimals(fit.bic, 1), numeric(fit.loo_loss)]
        rows.append(
            row(
                text_of(name, LINE_BREAK, marked("small", about)),
                whole(fit.rank),
                # A deviance is on its own family's scale.
                *[numeric(fit.r_squared, numbers.percent), decimals(fit.deviance, 1)]
                * (not are_mixed),
                *[decimals(fit.auc, 3)] * has_auc,
                *(by_likelihood if model.likelihood == w.model.likelihood else [numeric(None)] * 3),
                numeric(fit.loo_rmse),
                style="strong" * (name == w.analysis.selected),
            )
        )
    keys = ["comparison.table.model", "comparison.table.coefficients"]
    keys += [f"{key}.explained", f"{key}.deviance"] * (not are_mixed) + [f"{key}.auc"] * has_auc
    keys += ["comparison.table.aic", "comparison.table.bic", f"{key}.loss", "comparison.table.loo"]
    return Table(
        "comparison", t(f"{key}.caption"), list(map(t, keys)), "l" + "r" * (len(keys) - 1), rows
    )


def _both_df(test: Comparison) -> str:
    return f"{test.df}, {numbers.degrees(test.own_df or test.df_residual)}"


def _linked_tests(w: Wording, tests: list[Comparison], note: Text | None) -> Table:
    t, key, rows = w.t, "comparison.linked", []
    for c in tests:
        kind = t(f"{key}.{'likelihood_ratio' if c.is_likelihood_ratio else 'wald'}")
        is_f = (c.own_df or c.df_residual) is not None
        letter = t("models.anova.f" if is_f else "models.term_tests.chi_squared")
        statistic = numeric(c.statistic if is_f else c.statistic and c.statistic * c.df)
        df = _both_df(c) if is_f else str(c.df)
        rows.append(
            row(c.smaller, c.larger, text_of(kind, " ", letter), statistic, df, p_value(c.p_value))
        )
    models = w.analysis.models
    if any(models[c.smaller].family != models[c.larger].family for c in tests):
        note = t.sentences(note, t(f"{key}.halved"))
    keys = ["comparison.nested.smaller", "comparison.nested.larger", f"{key}.test"]
    keys += [f"{key}.statistic", "models.anova.df", "models.anova.p"]
    return Table("nested", t(f"{key}.nested"), list(map(t, keys)), "lllrrr", rows, note, most=40)


def _has_links(w: Wording) -> bool:
    return any(model.has_link for model in w.analysis.models.values())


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
    if _has_links(w):
        return _linked_tests(
            w, adjacent, t(f"{key}.adjacent") if len(adjacent) < len(tests) else None
        )
    rows = [
        row(
            c.smaller,
            c.larger,
            numeric(c.statistic),
            _both_df(c),
            p_value(c.p_value),
        )
        for c in adjacent
    ]
    note = t.sentences(
        t(f"{key}.wald")
        if any(w.errors_of(w.analysis.models[c.larger]).is_robust for c in adjacent)
        else None,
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
            *(verdict_cell(w, model.checks[c]) if c in model.checks else "" for c in checks),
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
        is_by_error = w.analysis.choice.rule == "loo"
        kind = "incomparable" if not shared else "scales_by_error" if is_by_error else "scales"
        scales = t(f"comparison.{kind}")
    unnested = (
        None
        if w.analysis.comparisons
        else t(f"comparison.{'linked' if _has_links(w) else 'nested'}.none")
    )
    yield Paragraph(t.sentences(_why(w), scales, unnested))
    yield from ((_linked_candidates if _has_links(w) else _candidates)(w), _nested(w), _grid(w))
