"""What a constant in a filter or formula stands for in the column that it is compared with."""

from reportgen.errors import quoted
from reportgen.formulas.tree import FormulaError, Node
from reportgen.reading.dates import zone_of
from reportgen.reading.numbers import as_number
from reportgen.reading.vocabulary import UNSEEN, Vocabulary


def literal(node: Node, name: str, vocabulary: Vocabulary) -> Node:
    kind = vocabulary.kinds[name]
    if node.columns or (kind == "number" and node.kind != "text"):
        return node
    text = node.text if node.kind == "text" else node.code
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
