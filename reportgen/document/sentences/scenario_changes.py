"""A scenario's changes in words."""

from reportgen.document import numbers
from reportgen.document.text import Text, code
from reportgen.document.wording import Wording
from reportgen.formulas.expressions import parse_value
from reportgen.formulas.tree import FormulaError, Node
from reportgen.results.predictions import Scenario

_DIGITS = 6


def _constant(node: Node) -> float | None:
    if node.is_operator("-") and len(node.args) == 1 and (size := _constant(node.args[0].bare)):
        return -size
    return float(node.text) if node.kind == "number" else None


def _step(node: Node, name: str) -> tuple[str, float] | None:
    """The operator and the number, where those are all that is applied to the column."""
    if not node.is_operator("+", "-", "*", "/") or len(node.args) != 2:
        return None
    left, right = (arg.bare for arg in node.args)
    if right.kind == "name" and node.text in "+*":
        left, right = right, left
    is_own = left.kind == "name" and left.text.casefold() == name.casefold()
    return (node.text, size) if is_own and (size := _constant(right)) else None


def _change(w: Wording, name: str, text: str) -> Text:
    def said(form: str, value: object) -> Text:
        return w.t(f"outlook.changes.{form}", label=w.label(name), value=value)

    if any(c.name == name and c.type != "number" for c in w.analysis.data.columns):
        return said("set", text)
    try:
        node = parse_value(text).bare
    except FormulaError:  # a number as the data spell them
        return said("set", text)
    if (value := _constant(node)) is not None:
        return said("set", w.in_units(numbers.short(value, _DIGITS), name))
    match _step(node, name):
        case ("+" | "-") as operator, size:
            amount = w.in_units(numbers.short(abs(size), _DIGITS), name, difference=True)
            return said("up" if (size > 0) == (operator == "+") else "down", amount)
        case operator, size if size > 0:
            percent = 100 * ((size if operator == "*" else 1 / size) - 1)
            return said("up" if percent > 0 else "down", numbers.short(abs(percent)) + "%")
    return said("set", text if node.kind == "name" else code(text))


def scenario_changes(w: Wording, scenario: Scenario) -> Text:
    return w.t.listed([_change(w, name, text) for name, text in scenario.changes.items()])
