"""A script that refits the models with R's own functions, and fails if it disagrees."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from reportgen.document.locale import BUILT_IN
from reportgen.formulas.expressions import parse_filter
from reportgen.formulas.formula import Formula, parse_formula
from reportgen.formulas.functions import function_of
from reportgen.formulas.tree import COMPARISONS, Node
from reportgen.inference import estimators
from reportgen.reading.dates import read_date
from reportgen.reading.numbers import as_number, as_single
from reportgen.results.analysis import Analysis
from reportgen.results.models import ModelResult

_TESTS = ("shapiro_wilk", "breusch_pagan", "durbin_watson")


class Code(str):
    """R code that this module built from a parsed tree. No other text is ever run."""


def literal(value: Any) -> str:
    """Users' text becomes a string of ASCII, whatever it holds."""
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        return '"' + re.sub(r"[^ -!#-\[\]-~]", lambda c: f"\\U{{{ord(c[0]) or 32:x}}}", value) + '"'
    if isinstance(value, Mapping):
        entries = [f"{key} = {literal(item)}" for key, item in value.items() if item is not None]
        return "list(" + (",\n  " if sum(map(len, entries)) > 90 else ", ").join(entries) + ")"
    if isinstance(value, list):
        nested = any(isinstance(item, Mapping) for item in value)
        items = list(map(literal, value))
        return "list(\n" + ",\n".join(items) + ")" if nested else f"c({', '.join(items)})"
    return (
        "NA" if value is None else repr(value).upper() if isinstance(value, bool) else repr(value)
    )


class _Translator:
    """Columns go by the aliases v1, v2 and so on, so that their names stay text."""

    def __init__(self, analysis: Analysis) -> None:
        self.types, self.params = (
            analysis.data.column_types,
            analysis.provenance.config.get("params", {}),
        )
        self.codes, self.singles = analysis.data.level_codes, analysis.data.single_precision
        self.aliases = {name: f"v{place}" for place, name in enumerate(self.types, 1)}

    def spelling(self, name: str) -> str:
        alike = (
            known for known in self.types if known.casefold().split() == name.casefold().split()
        )
        return name if name in self.types else next(alike, name)

    def alias(self, name: str | None) -> str | None:
        return self.aliases[self.spelling(name)] if name else None

    def _text(self, node: Node) -> str:
        if node.kind == "parameter":
            return str(self.params[node.text]).strip()
        return (node.text if node.kind == "text" else node.code).strip()

    def _constant(self, node: Node, subject: str) -> str:
        text = self._text(node)
        if self.types[subject] == "category":
            codes = self.codes.get(subject, {})
            by_code = (label for label, code in codes.items() if code == as_number(text))
            return literal(text if text in codes else next(by_code, text))
        if subject in self.singles and (number := as_number(text)):
            return repr(as_single(number))
        return repr(read_date(text)) if self.types[subject] == "date" else self.code(node)

    def _by_size(self, node: Node, subject: str) -> str:
        """An ordering of a category: by its codes, or its labels are long whole numbers."""
        constant = next(self._text(arg) for arg in node.args if not arg.columns)
        alias = self.aliases[subject]
        if subject in self.codes:
            codes = self.codes[subject]
            coded = f"{literal(list(codes.values()))}[match({alias}, {literal(list(codes))})]"
            sides = coded, repr(as_number(constant))
        else:
            sides = f"whole_sign({alias}, {literal(format(Decimal(constant), 'f'))})", "0"
        return f"({f' {node.text} '.join(sides if node.args[0].columns else sides[::-1])})"

    def stored(self, name: str, text: str | None, spelling: str) -> str | None:
        """A level of a column of 32-bit floats, as `spelling` formats its widened value."""
        number = as_number(text) if text and name in self.singles else None
        return format(as_single(number), spelling).removesuffix(".0") if number else text

    def code(self, node: Node) -> str:
        if node.kind == "name":
            return self.aliases[self.spelling(node.text)]
        if node.kind in ("number", "text", "parameter"):
            return repr(
                float(
                    self.params[node.text]
                    if node.kind == "parameter"
                    else node.text.replace("−", "-")
                )
            )
        if node.is_operator(*COMPARISONS, "%in%"):
            subject = next(
                (self.spelling(arg.bare.text) for arg in node.args if arg.bare.kind == "name"), None
            )
            if subject and self.types[subject] == "category" and node.text[0] in "<>":
                return self._by_size(node, subject)
            left, *rest = (
                self._constant(a, subject) if subject and not a.columns else self.code(a)
                for a in node.args
            )
            return (
                f"among({left}, c({', '.join(rest)}))"
                if node.text == "%in%"
                else f"({left} {node.text} {rest[0]})"
            )
        if function := function_of(node):
            return function.to_r(node, list(map(self.code, function.operands_of(node))))
        first = self.code(node.args[0])
        return (
            f"({node.text}{first})"
            if len(node.args) == 1
            else f"({f' {node.text} '.join(map(self.code, node.args))})"
        )

    def formula(self, formula: Formula) -> Code:
        terms = [":".join(map(self.code, term)) for term in formula.terms]
        return Code(
            f"quote({self.code(formula.response)} ~ "
            f"{' + '.join([str(int(formula.intercept)), *terms])})"
        )

    def condition(self, text: str | None) -> Code | None:
        return Code(f"quote({self.code(parse_filter(text))})") if text else None


def _model(name: str, model: ModelResult, translator: _Translator) -> dict[str, Any]:
    tests = {key: test for finding in model.checks.values() for key, test in finding.tests.items()}
    fit, formula = model.fit, parse_formula(model.expanded)
    reported = {
        "estimates": [c.estimate for c in model.coefficients],
        "std_errors": [c.std_error for c in model.coefficients],
        "p_values": [c.p_value for c in model.coefficients],
        "sum_sq": [test.sum_sq for test in model.anova] or None,
        **{key: getattr(fit, key) for key in ("n", "df_residual", "r_squared", "sigma")},
        **({"aic": fit.aic, "bic": fit.bic} if model.response.scale == "original" else {}),
        **{key: tests[key].statistic for key in _TESTS},
    }
    return {
        "name": name,
        "formula": translator.formula(formula),
        "exact": fit.exact,
        "reported": reported,
    }


def r_script(analysis: Analysis) -> str:
    config, translator, group = analysis.provenance.config, _Translator(analysis), analysis.group
    settings = {
        translator.spelling(name): column for name, column in config.get("columns", {}).items()
    }
    holdout, needed = config.get("holdout", {}), [column.name for column in analysis.data.columns]
    report = {
        "id": analysis.provenance.report_id,
        "columns": [
            {"alias": alias, "name": name, "type": translator.types[name]}
            | {
                "levels": settings.get(name, {}).get("levels"),
                "order": analysis.data.level_orders.get(name),
                "reference": translator.stored(
                    name, settings.get(name, {}).get("reference"), ".15g"
                ),
            }
            for name, alias in translator.aliases.items()
        ],
        "needed": [translator.aliases[name] for name in needed],
        "missing": config.get("data", {}).get("missing") or None,
        "id_column": config.get("id"),
        "exclude": list(config.get("exclude", ())) or None,
        "group": group
        and {
            "column": translator.alias(group.column),
            "value": translator.stored(group.column, group.value, ""),
        },
        "where": translator.condition(config.get("where")),
        "holdout_where": translator.condition(holdout.get("where")),
        "holdout_last": holdout.get("last"),
        **{role: translator.alias(config.get(role)) for role in ("order_by", "panel", "weights")},
        "covariance": Code(f"quote({estimators.BY_NAME[analysis.errors.kind].to_r()})"),
        "cluster": translator.alias(analysis.errors.cluster),
        "models": [_model(name, model, translator) for name, model in analysis.models.items()],
    }
    return (
        (BUILT_IN / "replicate.R")
        .read_text(encoding="utf-8")
        .replace("REPORT_AS_LIST", literal(report))
    )
