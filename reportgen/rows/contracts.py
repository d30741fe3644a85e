"""What the fitted rows must satisfy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.blocks.block import Block
from reportgen.errors import DataError, listing, quoted, row_count, row_list
from reportgen.reading.binding import Binding
from reportgen.reading.dates import date_text
from reportgen.reading.numbers import number_text
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.accounting import Mentions
from reportgen.rows.profiles import Profile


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
    text: Callable[[float], str] = number_text

    def broken(self, block: Block) -> Breaches:
        values = block[self.column]
        outside = (values < self.low) | (values > self.high) | np.isin(values, self.forbidden)
        rows = Mentions.of(block, outside)
        return Breaches(rows, {row: float(values[block.rows == row][0]) for row, _ in rows.first})

    def message(self, found: Breaches) -> str:
        first, count = found.rows.first, found.rows.count
        said = f"{self.column} has {self.breach} in {row_list(found.rows.rows, count)}."
        if not self.forbidden:  # the breach already names the levels
            values = listing([self.text(found.values[row]) for row, _ in first], count)
            said += f" The value is {values}." if count == 1 else f" The values are {values}."
        return f"{said} {self.fix}"

    def summary(self, found: Breaches) -> str:
        breach = "a level that is not listed" if self.forbidden else self.breach
        return f"{self.column} has {breach} in {row_count(found.rows.count)}. {self.fix}"


def contracts_of(binding: Binding, vocabulary: Vocabulary) -> list[Contract]:
    contracts = []
    if weights := binding.roles.get("weights"):
        fix = "Weights are precisions: correct the data, or leave those rows out with where."
        contracts.append(Contract(weights, "a negative weight", fix, low=0))
    for name, setting in binding.settings.items():
        for key, text in (("min", setting.min), ("max", setting.max)):
            if text is None:
                continue
            kind = vocabulary.kinds[name]
            bound = None if kind == "category" else vocabulary.value(name, text)
            if bound is None:
                problem = f"{name} is a {kind}, so {quoted(text)} can't be its {key}."
                binding.config_file.complain(("columns", name, key), problem)
                continue
            breach = f"a value {'below' if key == 'min' else 'above'} its {key} of {text}"
            fix = f"Correct the data, or change columns.{name}.{key}."
            low, high = (bound, np.inf) if key == "min" else (-np.inf, bound)
            written = date_text if kind == "date" else number_text
            contracts.append(Contract(name, breach, fix, low, high, text=written))
        allowed = set(setting.levels or ())
        labels = enumerate(vocabulary.labels.get(name, ()) if allowed else ())
        if others := {code: label for code, label in labels if label not in allowed}:
            breach = f"a level that is not listed ({listing(list(map(quoted, others.values())))})"
            fix = f"Correct the data, or add it to columns.{name}.levels."
            contracts.append(Contract(name, breach, fix, forbidden=tuple(others)))
    binding.config_file.raise_problems()
    return contracts


def refuse_breaches(file: str, contracts: list[Contract], broken: list[Breaches]) -> None:
    found = [pair for pair in zip(contracts, broken, strict=True) if pair[1].rows.count]
    if found:
        raise DataError(
            "\n".join(f"{file}: {contract.message(rows)}" for contract, rows in found),
            "\n".join(f"{file}: {contract.summary(rows)}" for contract, rows in found),
        )


def refuse_missing_codes(
    file: str, profile: Profile, binding: Binding, vocabulary: Vocabulary
) -> None:
    if binding.config.data.missing is not None:
        return
    found, codes = [], set[float]()
    for name, extent in profile.extents.items():
        if vocabulary.kinds[name] != "number" or name not in binding.responses + binding.predictors:
            continue
        for code, count in extent.suspect_codes().items():
            codes.add(code)
            found.append(
                f"{name} has {number_text(code)} in {count:,} rows, while its other values run "
                f"from {number_text(extent.low)} to {number_text(extent.high)}"
            )
    if found:
        raise DataError.quoting_no_row(
            f"{file}: {'; '.join(found[:5])}. "
            "If that stands for a missing value, set data.missing: "
            f"[{', '.join(map(number_text, sorted(codes)))}]. If it is real, set data.missing: []."
        )
