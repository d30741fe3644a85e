"""auto(), bounded() and filled(): calls that stand among the terms, but are none."""

from reportgen.formulas.functions import learns, series_function_of, value_kind
from reportgen.formulas.tree import FormulaError, Node
from reportgen.formulas.variables import unestimated

DIRECTIVES = ("auto", "bounded", "filled")
_MARGIN = 0.1  # of the range


def misplaced(name: str) -> FormulaError:
    return FormulaError(f"{name}() must stand alone among a model's terms: y ~ x + {name}(a, b).")


def argument(name: str, factors: frozenset[Node]) -> Node:
    """One of the things that the directive lists, if it may."""
    node, *others = sorted(factors, key=str)
    if others:
        raise FormulaError(f"{name}() takes single columns. Put an interaction outside it.")
    if name != "auto" and node.kind != "name":
        raise FormulaError(f"{name}() takes columns, and {node} is not one.")
    is_open = any(learns(part) for part in node.walk()) or unestimated(node)
    if (
        is_open
        or value_kind(node) in ("columns", "offset")
        or any(map(series_function_of, node.walk()))
    ):
        raise FormulaError(
            f"auto() finds curves, thresholds and lags by itself. Give it {node.columns[0]}, or "
            f"put {node} outside it."
        )
    return node


def bounds(least: float, greatest: float) -> tuple[float, float]:
    """Those of bounded(): a little beyond the fitted range, since new rows often are. A positive
    column may be logged, so it goes down by only a share of its least value."""
    margin = _MARGIN * (greatest - least)
    return least - (min(margin, _MARGIN * least) if least >= 0 else margin), greatest + margin
