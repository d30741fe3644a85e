"""What the fitted rows must satisfy."""

from dataclasses import dataclass

import numpy as np

from reportgen.blocks.block import Block
from reportgen.errors import DataError, listing, quoted, row_list
from reportgen.prepare.accounting import Mentions
from reportgen.prepare.numbers import number_text
from reportgen.prepare.profiles import Profile
from reportgen.prepare.study import Study
from reportgen.prepare.vocabulary import Vocabulary


@dataclass(frozen=True)
class Contract:
    column: str
    breach: str  # what a row that breaks it has
    fix: str
    low: float = -np.inf
    high: float = np.inf
    forbidden: tuple[float, ...] = ()

    def broken(self, block: Block) -> Mentions:
        values = block[self.column]
        outside = (values < self.low) | (values > self.high) | np.isin(values, self.forbidden)
        return Mentions.of(block, outside)


def contracts_of(study: Study, vocabulary: Vocabulary) -> list[Contract]:
    contracts = []
    if weights := study.roles.get("weights"):
        fix = "Weights are precisions: correct the data, or leave those rows out with where."
        contracts.append(Contract(weights, "a negative weight", fix, low=0))
    for name, setting in study.settings.items():
        for key, text in (("min", setting.min), ("max", setting.max)):
            if text is None:
                continue
            kind = vocabulary.kinds[name]
            bound = None if kind == "category" else vocabulary.value(name, text)
            if bound is None:
                problem = f"{name} is a {kind}, so {quoted(text)} can't be its {key}."
                study.document.complain(("columns", name, key), problem)
                continue
            breach = f"a value {'below' if key == 'min' else 'above'} its {key} of {text}"
            fix = f"Correct the data, or change columns.{name}.{key}."
            low, high = (bound, np.inf) if key == "min" else (-np.inf, bound)
            contracts.append(Contract(name, breach, fix, low, high))
        allowed = set(setting.levels or ())
        labels = enumerate(vocabulary.labels.get(name, ()) if allowed else ())
        if others := {code: label for code, label in labels if label not in allowed}:
            breach = f"a level that is not listed ({listing(list(map(quoted, others.values())))})"
            fix = f"Correct the data, or add it to columns.{name}.levels."
            contracts.append(Contract(name, breach, fix, forbidden=tuple(others)))
    study.document.raise_problems()
    return contracts


def refuse_breaches(file: str, contracts: list[Contract], broken: list[Mentions]) -> None:
    problems = [
        f"{file}: {contract.column} has {contract.breach} in {row_list(rows.rows, rows.count)}. "
        + contract.fix
        for contract, rows in zip(contracts, broken, strict=True)
        if rows.count
    ]
    if problems:
        raise DataError("\n".join(problems))


def refuse_missing_codes(file: str, profile: Profile, study: Study, vocabulary: Vocabulary) -> None:
    if study.config.data.missing is not None:
        return
    found, codes = [], set[float]()
    for name, extent in profile.extents.items():
        if vocabulary.kinds[name] != "number" or name not in study.responses + study.predictors:
            continue
        for code, count in extent.suspect_codes().items():
            codes.add(code)
            found.append(
                f"{name} has {number_text(code)} in {count:,} rows, while its other values run "
                f"from {number_text(extent.low)} to {number_text(extent.high)}"
            )
    if found:
        raise DataError(
            f"{file}: {'; '.join(found[:5])}. "
            "If that stands for a missing value, set data.missing: "
            f"[{', '.join(map(number_text, sorted(codes)))}]. If it is real, set data.missing: []."
        )
