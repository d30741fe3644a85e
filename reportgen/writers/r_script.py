"""A script that refits the models with R's own functions, and fails if it disagrees."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reportgen import families
from reportgen.document.locale import BUILT_IN
from reportgen.formulas.functions import is_condition, own_column
from reportgen.formulas.labels import factors_of
from reportgen.formulas.parsing import parse_formula
from reportgen.formulas.tree import Node, call, column, constant_node
from reportgen.formulas.variables import present_columns, series_calls
from reportgen.inference import estimators
from reportgen.inference.estimators.automatic import as_chosen
from reportgen.results.analysis import Analysis
from reportgen.results.data import TimeStep
from reportgen.results.models import Errors, EstimatedSetting, ModelResult, Response
from reportgen.rows.periods import CODINGS
from reportgen.writers.r_code import Code, Translator, literal

_PARTS = ("reading", "terms", "time", "rows", "absorbing", "fitting", "families", "comparing")
_TESTS = ("shapiro_wilk", "breusch_pagan", "durbin_watson")
_ALWAYS_NEEDED = {"order_by", "panel", "weights", "frequency", "cluster", "second_cluster"}


def _setting(found: EstimatedSetting, translator: Translator) -> dict[str, Any]:
    (own,), (low, high) = factors_of(found.term), found.neighbours

    def at(value: float) -> str:
        return translator.as_column(replace(own, args=(*own.args[:-1], constant_node(value))))

    ends = {"lower": at(low), "higher": at(high), "width": high - low}
    return {"alias": translator.as_column(own), **ends}


def _with_link(model: ModelResult, errors: Errors) -> dict[str, Any]:
    if (in_r := families.BY_NAME[model.family].to_r(model.fit)) is None:
        return {}
    code = {"family": in_r.family, "own_fit": in_r.own_fit, "counts": in_r.counts}
    return {
        **{key: Code(f"quote({text})") for key, text in code.items() if text},
        "firth": model.fit.separated is not None,
        "further_parameters": in_r.further_parameters,
        "has_known_dispersion": in_r.has_known_dispersion,
        "is_robust": errors.is_robust,
    }


def _as_number(node: Node, response: Response) -> Node:
    """1 for the event, and 0 for the other value."""
    if not is_condition(node):
        name, event = own_column(node), str(response.event)
        sides = (column(name), Node("text", event)) if name else (node, constant_node(float(event)))
        node = Node("operator", "==", sides)
    return call("I", Node("operator", "*", (constant_node(1), Node("group", "", (node,)))))


def _model(name: str, model: ModelResult, errors: Errors, translator: Translator) -> dict[str, Any]:
    tests = {key: test for finding in model.checks.values() for key, test in finding.tests.items()}
    fit, formula = model.fit, parse_formula(model.expanded)
    estimator = as_chosen(errors.kind) if errors.reason else estimators.BY_NAME[errors.kind]
    reported = {
        "estimates": [c.estimate for c in model.coefficients] or None,
        "std_errors": [c.std_error for c in model.coefficients] or None,
        "p_values": [c.p_value for c in model.coefficients] or None,
        "setting_errors": [found.std_error for found in model.estimated] or None,
        "sum_sq": [test.sum_sq for test in model.anova] or None,
        **{key: getattr(fit, key) for key in ("n", "df_residual", "r_squared", "sigma")},
        **({"aic": fit.aic, "bic": fit.bic} if model.response.scale == "original" else {}),
        **{key: tests[key].statistic for key in _TESTS if key in tests},
    }
    linked = _with_link(model, errors)
    if linked:
        reported |= {"deviance": fit.deviance, "theta": fit.theta}
        if fit.separated and errors.is_robust:  # such errors are held above the model's own
            reported |= {"std_errors": None, "p_values": None}
    if model.response.event:
        formula = replace(formula, response=_as_number(formula.response, model.response))
    absorbed = [", ".join(f"quote({translator.code(f)})" for f in t) for t in formula.absorbed]
    return {
        "name": name,
        # Before the formula, which then names these calls' columns.
        "estimated": [_setting(found, translator) for found in model.estimated] or None,
        "formula": translator.formula(formula),
        "absorbed": [Code(f"list(list({term}))") for term in absorbed] or None,
        "covariance": Code(f"quote({estimator.to_r()})"),
        "cluster": [translator.alias(c) for c in (errors.cluster, errors.second_cluster) if c],
        "has_own_df": any(c.df for c in model.coefficients),
        "exact": fit.exact,
        **linked,
        "reported": reported,
    }


def _needed(analysis: Analysis, translator: Translator) -> list[str | None]:
    """What a row must have to be fitted."""
    formulas = [parse_formula(model.expanded) for model in analysis.models.values()]
    nodes = [node for formula in formulas for node in formula.expressions]
    names = [name for node in nodes for name in present_columns(node)]
    names += [c.name for c in analysis.data.columns if _ALWAYS_NEEDED.intersection(c.roles)]
    aliases = [*map(translator.alias, names), *map(translator.code, series_calls(nodes))]
    return list(dict.fromkeys(aliases))


def _value(name: str, text: str | None, translator: Translator) -> Code | None:
    return Code(translator.constant(Node("text", text), name)) if text else None


def _columns(analysis: Analysis, translator: Translator) -> Iterator[dict[str, Any]]:
    data, config = analysis.data, analysis.provenance.config
    settings = {translator.spelling(n): own for n, own in config.get("columns", {}).items()}
    fills = {cells.column: cells.value for cells in data.filled}

    def levels(name: str, ordered_like: str | None = None) -> dict[str, Any]:
        own = settings.get(name, {})
        return {
            "levels": own.get("levels"),
            "order": data.level_orders.get(name) or data.level_orders.get(ordered_like or name),
            "reference": translator.stored(name, own.get("reference"), ".15g"),
        }

    for name, kind in data.column_types.items():
        fill = _value(name, fills.get(name), translator)
        alias = translator.alias(name)
        yield {"alias": alias, "name": name, "type": kind, **levels(name), "fill": fill}
    for own in translator.worked_out.values():
        worked = {"value": own.value, "over_time": own.over_time}
        named = levels(own.named_like or "", own.ordered_like)
        yield {"alias": own.alias, "type": own.kind, **named, **worked}


def _time_step(step: TimeStep) -> dict[str, Any]:
    coding = dict(zip(("scale", "room"), CODINGS.get(step.coding or "", ()), strict=False))
    return step.model_dump(exclude={"coding"}) | coding


def r_script(analysis: Analysis) -> str:
    config, translator, group = analysis.provenance.config, Translator(analysis), analysis.group
    holdout, step = config.get("holdout", {}), analysis.data.time_step
    frequency = analysis.role("frequency")
    # The models come first, since they add the columns that they need.
    models = [
        _model(n, model, model.errors or analysis.errors, translator)
        for n, model in analysis.models.items()
    ]
    report = {
        "id": analysis.provenance.report_id,
        "needed": _needed(analysis, translator),
        "columns": list(_columns(analysis, translator)),
        "missing": config.get("data", {}).get("missing") or None,
        "id_column": config.get("id"),
        "exclude": list(config.get("exclude", ())) or None,
        "group": group
        and {
            "column": translator.alias(group.column),
            "value": _value(group.column, group.value, translator),
        },
        "where": translator.condition(config.get("where")),
        "holdout_where": translator.condition(holdout.get("where")),
        "holdout_last": holdout.get("last"),
        **{role: translator.alias(config.get(role)) for role in ("order_by", "panel")},
        "time_step": step and _time_step(step),
        "weights": translator.alias(frequency.name if frequency else config.get("weights")),
        "repeats_rows": frequency is not None,
        "models": models,
    }
    parts = ((BUILT_IN / "replicate" / f"{part}.R").read_text(encoding="utf-8") for part in _PARTS)
    return "\n".join(parts).replace("REPORT_AS_LIST", literal(report))
