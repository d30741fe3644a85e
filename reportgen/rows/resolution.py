"""Tying an expression to the types and levels of the columns that it names."""

from reportgen.formulas.functions import function_of, levelled_column
from reportgen.formulas.tree import COMPARISONS, FormulaError, Node
from reportgen.reading.literals import by_numbers, literal
from reportgen.reading.vocabulary import Vocabulary


def _takes_categories(node: Node) -> bool:
    function = function_of(node)
    return function.takes_categories if function else node.kind == "group"


def resolved(node: Node, vocabulary: Vocabulary) -> Node:
    """`node` with the text that it compares columns with turned into their codes or days."""

    def is_category(part: Node) -> bool:
        return levelled_column(part) in vocabulary.labels

    def resolve(part: Node) -> Node:
        if part.kind in ("option", "list"):
            return part
        if (function := function_of(part)) and function.takes_dates:
            _require_date(part, vocabulary)
        category = next(filter(is_category, part.args), None)
        if part.is_operator(*COMPARISONS, "%in%"):
            if category and (ordering := by_numbers(part, vocabulary)):
                return ordering
            by_equality = (
                part.is_operator("==", "!=", "%in%")
                and sum(bool(a.columns) for a in part.args) == 1
            )
            if category and not by_equality:
                raise FormulaError(
                    f"{category} is a category: compare it with text, by ==, != or in."
                )
            if subject := next(filter(None, map(levelled_column, part.args)), None):
                args = tuple(literal(arg, subject, vocabulary) for arg in part.args)
                part = Node(part.kind, part.text, args)
        elif category and not _takes_categories(part):
            raise FormulaError(f"{category} is a category, so {part} can't be computed.")
        args = part.args
        if function and vocabulary.kinds.get(levelled_column(args[0]) or "") == "date":
            args = function.operands_of(part)  # a setting may then be a date
        if text := next((arg for arg in args if arg.kind == "text"), None):
            raise FormulaError(f"{text} is text. Quote a column name in `backticks`.")
        return part

    function = function_of(node.bare)
    return (
        function.coded(node.bare)
        if function and function.result_of(node.bare) == "category"
        else node
    ).replaced(resolve)


def _require_date(call: Node, vocabulary: Vocabulary) -> None:
    operand = call.args[0]
    if operand.kind != "name" or vocabulary.kinds[operand.text] != "date":
        raise FormulaError(
            f"{call.text}() takes a column of dates, and {operand} is not one. If it is, set "
            f"data.date_format; if it numbers the {call.text}s itself, write factor({operand})."
        )
