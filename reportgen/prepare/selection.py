"""Settling the rows: filters, exclusions, the holdout, contracts and order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.config.document import Key
from reportgen.errors import DataError, listing, quoted
from reportgen.formulas.tree import FormulaError, Node
from reportgen.prepare.accounting import USED, Ledger, Rules, named
from reportgen.prepare.contracts import (
    Contract,
    contracts_of,
    refuse_breaches,
    refuse_missing_codes,
)
from reportgen.prepare.dataset import Dataset, Each, total
from reportgen.prepare.evaluation import resolved
from reportgen.prepare.intake import Intake
from reportgen.prepare.ordering import TIME, KeySample, Order, in_time_order, time_ranks, with_time
from reportgen.prepare.profiles import Profile
from reportgen.prepare.study import Study
from reportgen.prepare.totals import refuse_subtotals


@dataclass(frozen=True)
class Selection:
    data: Dataset
    ledger: Ledger
    held_out: Blocks | None


@dataclass(frozen=True)
class _Census:
    """One look at a block: the fate of its rows, and a summary of those that are used."""

    rules: Rules
    contracts: list[Contract]
    measured: tuple[str, ...]
    counted: tuple[str, ...]
    order: Order | None

    def __call__(self, block: Block) -> tuple[int, KeySample, Each]:
        reason = self.rules.reasons(block)
        used = block if (reason == USED).all() else block.take(reason == USED)
        summaries = [
            Ledger.of(block, reason, self.rules),
            Profile.of(used, self.measured, self.counted),
            Each([contract.broken(used) for contract in self.contracts]),
        ]
        return len(used), KeySample.of(used, self.order), Each(summaries)


def select_rows(study: Study, intake: Intake) -> Selection:
    blocks, order = _with_order(study, intake)
    rules = _rules(study, intake, blocks, order)
    vocabulary = intake.vocabulary
    contracts = contracts_of(study, vocabulary)
    as_factors = {
        factor.columns[0]
        for formula in study.formulas.values()
        for factor in formula.factors
        if factor.is_call("factor")
    }
    measured = tuple(name for name in study.needed if name not in vocabulary.labels)
    counted = tuple(
        name for name in study.needed if name in vocabulary.labels or name in as_factors
    )

    sizes, keys = [], []

    def noted(found: tuple[int, KeySample, Each]) -> Each:
        sizes.append(found[0])
        keys.append(found[1])
        return found[2]

    census = _Census(rules, contracts, measured, counted, order)
    ledger, profile, broken = total(map(noted, blocks.map(census))).items
    if not sum(sizes):
        raise DataError(f"{intake.name}: no rows are left to fit. {explain_exclusions(ledger)}")
    refuse_missing_codes(intake.name, profile, study, vocabulary)
    refuse_breaches(intake.name, contracts, broken.items)
    if study.config.holdout and "holdout" not in ledger.excluded:
        raise DataError(f"{intake.name}: no row meets holdout.where. Change it, or remove it.")

    used = blocks.view(rules.used) if ledger.excluded else blocks
    ordered = in_time_order(used, order, keys, sum(sizes) * len(study.typed)) if order else None
    if ordered is not None:
        used, sizes = ordered, list(ordered.map(len))
    elif ledger.excluded:
        used = used.persist()
    weights, cluster = study.roles.get("weights"), study.roles.get("cluster")
    data = Dataset(intake.name, used, sizes, vocabulary, profile, order, weights, cluster)
    refuse_subtotals(data, study.responses)
    return Selection(data, ledger, blocks.view(rules.held_out) if study.config.holdout else None)


def explain_exclusions(ledger: Ledger) -> str:
    gaps = [f"{name} in {count:,}" for name, count in ledger.missing.most_common() if count]
    causes = {
        "where": "don't meet where",
        "exclude": "are listed in exclude",
        "holdout": "are held out",
        "missing": f"lack a value ({listing(gaps, most=5)})",
        "zero_weight": "have zero weight",
    }
    counts = [f"{rows.count:,} {causes[reason]}" for reason, rows in ledger.excluded.items()]
    return f"Of the rows read, {listing(counts)}." if counts else ""


def unmatched_exclusions(study: Study, ledger: Ledger) -> list[str]:
    """With `by`, each id belongs to one group, and is missed in none of the others."""
    return (
        []
        if study.config.by
        else [name for name in study.config.exclude if name not in ledger.matched]
    )


def _has(block: Block, names: Sequence[str]) -> list[str]:
    return block.names(named(block, names))


def refuse_unknown_ids(study: Study, intake: Intake) -> None:
    """Where parameters choose the data, an id may well be absent from this run's."""
    names = list(study.config.exclude)
    if not names or study.config.params:
        return
    found = set[str]().union(*intake.blocks.map(partial(_has, names=names)))
    if unknown := [name for name in names if name not in found]:
        raise DataError(
            f"{intake.name}: "
            f"exclude lists {listing(list(map(quoted, unknown)))}, but no row has that "
            f"{study.roles.get('id', 'number')}. "
            "Correct it, or set id to the column that it comes from."
        )


def _with_order(study: Study, intake: Intake) -> tuple[Blocks, Order | None]:
    time, panel = study.roles.get("order_by"), study.roles.get("panel")
    if time is None:
        return intake.blocks, None
    if time not in intake.vocabulary.labels:
        return intake.blocks, Order(time, panel)
    ranks = time_ranks(study, intake.vocabulary, intake.name)
    return intake.blocks.view(partial(with_time, name=time, ranks=ranks)), Order(TIME, panel)


def resolved_filters(study: Study, intake: Intake) -> dict[Key, Node]:
    filters: dict[Key, Node] = {}
    for key, node in study.filters.items():
        try:
            filters[key] = resolved(node, intake.vocabulary)
        except FormulaError as error:
            study.document.complain(key, str(error))
    study.document.raise_problems()
    return filters


def _rules(study: Study, intake: Intake, blocks: Blocks, order: Order | None) -> Rules:
    filters = resolved_filters(study, intake)
    rules = Rules(
        study.needed,
        study.roles.get("weights"),
        filters.get(("where",)),
        tuple(study.config.exclude),
        filters.get(("holdout", "where")),
    )
    holdout = study.config.holdout
    if holdout is None or holdout.last is None or order is None:
        return rules
    latest = blocks.map(partial(_latest_times, rules=rules, time=order.time, count=holdout.last))
    times = np.unique(np.concatenate(list(latest)))[-holdout.last :]
    return replace(rules, held_from=(order.time, float(times[0]))) if len(times) else rules


def _latest_times(block: Block, rules: Rules, time: str, count: int) -> Array:
    return np.unique(rules.used(block)[time])[-count:]
