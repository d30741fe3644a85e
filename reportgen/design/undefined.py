"""Saying where, and why, an expression has no usable value."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from reportgen.blocks.block import Block
from reportgen.errors import DataError, row_count, row_list
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.function import Learned
from reportgen.formulas.functions import function_of
from reportgen.formulas.tree import Node
from reportgen.rows.accounting import Mentions
from reportgen.rows.dataset import Dataset
from reportgen.rows.summaries import Each

LARGEST = 1e150  # beyond it, squares overflow


def _faults(block: Block, nodes: Sequence[Node], learned: Learned) -> Each:
    sizes = (np.abs(evaluate(node, block, learned)).reshape(len(block), -1) for node in nodes)
    return Each([Mentions.of(block, ~(size < LARGEST).all(axis=1)) for size in sizes])


def undefined(nodes: Iterable[Node], data: Dataset, learned: Learned) -> DataError:
    """Names the innermost expression that has no usable value, and the rows where it hasn't."""
    parts = list(
        dict.fromkeys(
            part for node in nodes for part in node.walk() if part.columns and part.kind != "option"
        )
    )
    faults = data.fold(partial(_faults, nodes=parts, learned=learned)).items
    for node, rows in zip(parts, faults, strict=True):
        if not rows.count:
            continue
        fault = "is undefined or too large to compute with"
        fix = "Change the formula or the units, or leave those rows out with where or exclude."
        if (function := function_of(node)) and (domain := function.domain):
            operand = node.args[0]
            fault = f"is undefined, because {operand} is {domain.outside}"
            fix = (
                "Change it, or leave those rows out with where."
                if not domain.inside
                else (
                    "Use another transform, or leave those rows out with "
                    f"where: {operand} {domain.inside}"
                )
            )
        return DataError(
            f"{data.name}: {node} {fault} in {row_list(rows.rows, rows.count)}. {fix}",
            f"{data.name}: {node} {fault} in {row_count(rows.count)}. {fix}",
        )
    return DataError.quoting_no_row(
        f"{data.name}: a product of predictors is too large. Use larger units."
    )
