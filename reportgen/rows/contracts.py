"""What the fitted rows must satisfy."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import gt, lt

import numpy as np

from reportgen import limits
from reportgen.blocks.block import Block
from reportgen.errors import DataError, listing, quoted, row_count, row_list
from reportgen.reading.binding import Binding
from reportgen.reading.numbers import number_text
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.accounting import Ledger, Mentions
from reportgen.rows.dataset import Dataset


@dataclass(frozen=True)
class Breaches:
    rows: Mentions
    values: dict[int, float]  # of the rows that are named, by row number

    def __add__(self, other: "Breaches") -> "Breaches":
        rows, values = self.rows + other.rows, self.values | other.values
        return Breaches(rows, {row: values[row] for row, _ in rows.first})


@dataclass(frozen=True)
class Contract:
    column: str
    breach: str  # what a row that breaks it has
    fix: str
    low: float = -np.inf
    high: float = np.inf
    forbidden: tuple[float, ...] = ()
    text: Callable[[float], str] | None = number_text  # None where the breach names the levels
    is_whole: bool = False

    def broken(self, block: Block) -> Breaches:
        values = block[self.column]
        outside = (values < self.low) | (values > self.high) | np.isin(values, self.forbidden)
        rows = Mentions.of(block, outside | (values % 1 > 0) if self.is_whole else outside)
        return Breaches(rows, {row: float(values[block.rows == row][0]) for row, _ in rows.first})

    def message(self, found: Breaches) -> str:
        first, count = found.rows.first, found.rows.count
        said = f"{self.column} has {self.breach} in {row_list(found.rows.rows, count)}."
        if self.text:
            values = listing([self.text(found.values[row]) for row, _ in first], count)
            said += f" The value is {values}." if count == 1 else f" The values are {values}."
        return f"{said} {self.fix}"

    def summary(self, found: Breaches) -> str:
        breach = "a level that is not listed" if self.text is None else self.breach
        return f"{self.column} has {breach} in {row_count(found.rows.count)}. {self.fix}"


def contracts_of(binding: Binding, vocabulary: Vocabulary) -> list[Contract]:
    contracts = []
    if weights := binding.roles.get("weights"):
        fix = "Weights are precisions: correct the data, or leave those rows out with where."
        contracts.append(Contract(weights, "a negative weight", fix, low=0))
    if counts := binding.roles.get("frequency"):
        breach = "a count that is negative, not whole or beyond reason"
        fix = f"If these are precisions and not numbers of rows, write weights: {counts}."
        contracts.append(Contract(counts, breach, fix, 0, limits.FREQUENCY, is_whole=True))
    for name, setting in binding.settings.items():
        for key, text in (("min", setting.min), ("max", setting.max)):
            if text is None:
                continue
            kind = vocabulary.kinds[name]
            bound = None if kind == "category" else vocabulary.value(name, text)
            beyond = vocabulary.codes_where(name, lt if key == "min" else gt, text)
            if bound is None and beyond is None:
                problem = f"{name} is a {kind}, so {quoted(text)} can't be its {key}."
                binding.config_file.complain(("columns", name, key), problem)
                continue
            breach = f"a value {'below' if key == 'min' else 'above'} its {key} of {text}"
            fix = f"Correct the data, or change columns.{name}.{key}."
            written = partial(vocabulary.text, name)
            if bound is None:
                contracts.append(
                    Contract(name, breach, fix, forbidden=tuple(beyond or ()), text=written)
                )
            else:
                low, high = (bound, np.inf) if key == "min" else (-np.inf, bound)
                contracts.append(Contract(name, breach, fix, low, high, text=written))
        allowed = set(setting.levels or ())
        labels = enumerate(vocabulary.labels.get(name, ()) if allowed else ())
        if others := {code: label for code, label in labels if label not in allowed}:
            breach = f"a level that is not listed ({listing(list(map(quoted, others.values())))})"
            fix = f"Correct the data, or add it to columns.{name}.levels."
            contracts.append(Contract(name, breach, fix, forbidden=tuple(others), text=None))
    binding.config_file.raise_problems()
    return contracts


def refuse_breaches(file: str, contracts: list[Contract], broken: list[Breaches]) -> None:
    found = [pair for pair in zip(contracts, broken, strict=True) if pair[1].rows.count]
    if found:
        raise DataError(
            "\n".join(f"{file}: {contract.message(rows)}" for contract, rows in found),
            "\n".join(f"{file}: {contract.summary(rows)}" for contract, rows in found),
        )


def refuse_lone_levels(data: Dataset, binding: Binding, ledger: Ledger) -> None:
    """Where gaps in other columns are the cause, taking the category out would be the wrong fix."""
    for name, counts in data.profile.counts.items():
        gaps = [
            f"{n} ({count:,})" for n, count in ledger.missing.most_common() if count and n != name
        ]
        had_more = name not in data.vocabulary.labels or len(data.vocabulary.labels[name]) > 1
        if len(counts) == 1 and gaps and had_more and name in binding.predictors:
            level = quoted(data.vocabulary.text(name, *counts))
            raise DataError.quoting_no_row(
                f"{data.name}: {name} is {level} in every fitted row, so it can't be a predictor. "
                f"Rows were left out for gaps in {listing(gaps, most=5)}, which may have taken its "
                "other levels. Fill those gaps, or take that column or this one out of the formula."
            )
