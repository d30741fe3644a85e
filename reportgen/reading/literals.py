"""What a constant in a filter or formula stands for in the column that it is compared with."""

import re
from operator import ge, gt, le, lt

from reportgen.errors import quoted
from reportgen.formulas.tree import FormulaError, Node
from reportgen.reading.dates import zone_of
from reportgen.reading.numbers import as_number
from reportgen.reading.vocabulary import UNSEEN, Vocabulary

_ORDERINGS = {"<": lt, "<=": le, ">": gt, ">=": ge}


def _text(node: Node) -> str:
    return node.text if node.kind in ("text", "number") else node.code


def by_numbers(comparison: Node, vocabulary: Vocabulary) -> Node | None:
    """An ordering, such as g < 3, of a category that has a number behind each label."""
    subjects = [arg.bare for arg in comparison.args if arg.columns]
    if comparison.text not in _ORDERINGS or len(subjects) != 1 or subjects[0].kind != "name":
        return None
    subject, (left, right), ordering = subjects[0], comparison.args, _ORDERINGS[comparison.text]
    if left.columns:
        codes = vocabulary.codes_where(subject.text, ordering, _text(right))
    else:
        codes = vocabulary.codes_where(subject.text, lambda a, b: ordering(b, a), _text(left))
    if codes is None:
        return None

    def compared(operator: str, *constants: int) -> Node:
        return Node("operator", operator, (subject, *(Node("number", str(c)) for c in constants)))

    if codes and codes[-1] - codes[0] == len(codes) - 1:
        return Node("operator", "&", (compared(">=", codes[0]), compared("<=", codes[-1])))
    return compared("%in%", *(codes or [UNSEEN - 1]))


def literal(node: Node, name: str, vocabulary: Vocabulary) -> Node:
    kind = vocabulary.kinds[name]
    if node.columns:
        return node
    text = _text(node)
    if name in vocabulary.rounded and re.fullmatch("-?[0-9]{15,}[1-9]0{0,2}", text):
        raise FormulaError(
            f"{name} is computed with, which rounds its whole numbers to about 16 digits, so it "
            f"can't be compared with {text} exactly. Use it only in comparisons, or in factor()."
        )
    if kind == "number" and node.kind != "text":
        is_rounded = name in vocabulary.single_precision and as_number(text) is not None
        return Node("number", repr(vocabulary.value(name, text))) if is_rounded else node
    value = vocabulary.value(name, text) if node.kind == "text" or kind == "category" else None
    if value is None and kind != "category":
        example = "'2024-03-01'" if kind == "date" else "12.5"
        raise FormulaError(f"{name} is a {kind}, but {quoted(text)} is not. Write it as {example}.")
    if name in vocabulary.zoned and not zone_of(text):
        raise FormulaError(
            f"{name} has a time zone, so {quoted(text)} could mean more than one moment. "
            "Give its zone too, as in '2024-03-01 00:00+08:00'."
        )
    if value is None:
        # A level may be absent from this run's rows; one that is there in another guise is a slip.
        for label in vocabulary.labels[name]:
            if _guise(label) == _guise(text):
                raise FormulaError(
                    f"{name} has no level {quoted(text)}. Did you mean {quoted(label)}?"
                )
        value = UNSEEN - 1
    return Node("number", repr(value))


def _guise(level: str) -> float | str:
    text = level.strip().casefold()
    number = as_number({"true": "1", "false": "0"}.get(text, text))
    return text.lstrip("0") if number is None or len(text) > 15 else number
