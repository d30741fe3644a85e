"""What an expression needs of the rows: present values, past ones, and settings to estimate."""

from collections.abc import Iterable

from reportgen.formulas.functions import function_of, series_function_of, value_kind
from reportgen.formulas.tree import Node


def series_calls(nodes: Iterable[Node]) -> list[Node]:
    """Innermost first."""
    parts = (part for node in nodes for part in node.walk())
    return list(dict.fromkeys(filter(series_function_of, parts)))


def unestimated(node: Node) -> list[Node]:
    """The calls that leave a threshold or a rate to be estimated."""
    calls = ((part, function_of(part)) for part in node.walk())
    return [
        part for part, f in calls if f and f.estimates and f.settings(part)[f.estimates] is None
    ]


def present_columns(node: Node) -> tuple[str, ...]:
    """Those whose value in the row itself is used, and not only earlier ones."""
    if node.kind == "name":
        return (node.text,)
    if (function := series_function_of(node)) and not function.needs_present:
        return ()
    return tuple(dict.fromkeys(name for arg in node.args for name in present_columns(arg)))


def variables(node: Node) -> tuple[Node, ...]:
    """What an expression is a function of: columns, and calls such as lag() and month() that
    make a variable of their own out of one."""
    function = function_of(node)
    is_own = function and not function.is_column_itself and value_kind(node) == "category"
    if node.kind == "name" or is_own or series_function_of(node):
        return (node,)
    return tuple(dict.fromkeys(part for arg in node.args for part in variables(arg)))
