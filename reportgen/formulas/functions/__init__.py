"""The functions that a formula or filter may call. Each module here lists its own in FUNCTIONS."""

from reportgen.formulas.function import Function, ValueKind
from reportgen.formulas.series import SeriesFunction
from reportgen.formulas.tree import COMPARISONS, Node
from reportgen.registry import discovered

BY_NAME: dict[str, Function] = {
    function.name: function for found in discovered(__name__, "FUNCTIONS") for function in found
}


def function_of(node: Node) -> Function | None:
    return BY_NAME[node.text] if node.kind == "call" else None


def series_function_of(node: Node) -> SeriesFunction | None:
    function = function_of(node)
    return function if isinstance(function, SeriesFunction) else None


def value_kind(node: Node) -> ValueKind:
    """As far as the expression itself shows. Only the data says whether a column is a category."""
    node = node.bare
    if function := function_of(node):
        return value_kind(node.args[0]) if function.keeps_levels else function.result_of(node)
    return "condition" if node.is_operator(*COMPARISONS, "&", "|", "!", "%in%") else "number"


def is_condition(node: Node) -> bool:
    return value_kind(node) == "condition"


def learns(node: Node) -> bool:
    function = function_of(node)
    return function is not None and function.learns(node)


def own_column(node: Node) -> str | None:
    """The column whose values `node` has, unchanged, as `region` and `factor(store)` do."""
    node = node.bare
    if (function := function_of(node)) and function.is_column_itself:
        return own_column(node.args[0])
    return node.text if node.kind == "name" else None


def levelled_column(node: Node) -> str | None:
    """The column whose levels `node` has, if it has any: as `own_column`, but through lag()."""
    function = function_of(node.bare)
    return (
        levelled_column(node.bare.args[0])
        if function and function.keeps_levels
        else own_column(node)
    )


def shape_of(node: Node) -> str | None:
    """How `node` follows its one column, if it is that column or a simple function of it."""
    if node.kind == "name":
        return "linear"
    if not (function := function_of(node)) or not function.shape:
        return None
    inner = shape_of(node.args[0])
    if function.shape == "linear":
        return inner
    return function.shape if inner == "linear" else None
