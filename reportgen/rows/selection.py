"""Settling the rows: filters, exclusions, the holdout, contracts and order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.errors import DataError, listing, quoted
from reportgen.formulas.tree import FormulaError, Node
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.rows.accounting import USED, Ledger, Rules, named
from reportgen.rows.contracts import (
    Contract,
    contracts_of,
    refuse_breaches,
    refuse_lone_levels,
)
from reportgen.rows.dataset import Dataset, Each, total
from reportgen.rows.missing_codes import refuse_missing_codes
from reportgen.rows.ordering import TIME, KeySample, Order, in_time_order, time_ranks, with_time
from reportgen.rows.profiles import Profile
from reportgen.rows.resolution import resolved
from reportgen.rows.subtotals import refuse_subtotals
from reportgen.settings.config_file import Key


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


def select_rows(binding: Binding, intake: Intake) -> Selection:
    blocks, order = _with_order(binding, intake)
    rules = _rules(binding, intake, blocks, order)
    vocabulary = intake.vocabulary
    contracts = contracts_of(binding, vocabulary)
    as_factors = {n for f in binding.formulas.values() for n in f.numbered_categories}
    measured = tuple(name for name in binding.needed if name not in vocabulary.labels)
    counted = tuple(
        name for name in binding.needed if name in vocabulary.labels or name in as_factors
    )

    sizes, keys = [], []

    def noted(found: tuple[int, KeySample, Each]) -> Each:
        sizes.append(found[0])
        keys.append(found[1])
        return found[2]

    census = _Census(rules, contracts, measured, counted, order)
    ledger, profile, broken = total(map(noted, blocks.map(census))).items
    if not sum(sizes):
        raise DataError.quoting_no_row(
            f"{intake.name}: no rows are left to fit. {explain_exclusions(ledger)}"
        )
    refuse_breaches(intake.name, contracts, broken.items)
    if binding.config.holdout and "holdout" not in ledger.excluded:
        raise DataError.quoting_no_row(
            f"{intake.name}: no row meets holdout.where. Change it, or remove it."
        )

    used = blocks.view(rules.used) if ledger.excluded else blocks
    ordered = in_time_order(used, order, keys, sum(sizes) * len(binding.typed)) if order else None
    if ordered is not None:
        used, sizes = ordered, list(ordered.map(len))
    elif ledger.excluded:
        used = used.persist()
    weights, cluster = binding.roles.get("weights"), binding.roles.get("cluster")
    data = Dataset(intake.name, used, sizes, vocabulary, profile, order, weights, cluster)
    refuse_missing_codes(data, binding)
    refuse_subtotals(data, binding)
    refuse_lone_levels(data, binding, ledger)
    return Selection(data, ledger, blocks.view(rules.held_out) if binding.config.holdout else None)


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


def unmatched_exclusions(binding: Binding, ledger: Ledger) -> list[str]:
    """With `by`, each id belongs to one group, and is missed in none of the others."""
    return (
        []
        if binding.config.by
        else [name for name in binding.config.exclude if name not in ledger.matched]
    )


def _has(block: Block, names: Sequence[str]) -> list[str]:
    return block.names(named(block, names))


def refuse_unknown_ids(binding: Binding, intake: Intake) -> None:
    """Where parameters choose the data, an id may well be absent from this run's."""
    names = list(binding.config.exclude)
    if not names or binding.config.params:
        return
    found = set[str]().union(*intake.blocks.map(partial(_has, names=names)))
    if unknown := [name for name in names if name not in found]:
        raise DataError(
            f"{intake.name}: "
            f"exclude lists {listing(list(map(quoted, unknown)))}, but no row has that "
            f"{binding.roles.get('id', 'number')}. "
            "Correct it, or set id to the column that it comes from.",
            f"{intake.name}: exclude lists an id that no row has.",
        )


def _with_order(binding: Binding, intake: Intake) -> tuple[Blocks, Order | None]:
    time, panel = binding.roles.get("order_by"), binding.roles.get("panel")
    if time is None:
        return intake.blocks, None
    if time not in intake.vocabulary.labels:
        return intake.blocks, Order(time, time, panel)
    ranks = time_ranks(binding, intake.vocabulary, intake.name)
    return intake.blocks.view(partial(with_time, name=time, ranks=ranks)), Order(time, TIME, panel)


def resolved_filters(binding: Binding, intake: Intake) -> dict[Key, Node]:
    filters: dict[Key, Node] = {}
    for key, node in binding.filters.items():
        try:
            filters[key] = resolved(node, intake.vocabulary)
        except FormulaError as error:
            binding.config_file.complain(key, str(error))
    binding.config_file.raise_problems()
    return filters


def _rules(binding: Binding, intake: Intake, blocks: Blocks, order: Order | None) -> Rules:
    filters = resolved_filters(binding, intake)
    rules = Rules(
        binding.needed,
        binding.roles.get("weights"),
        filters.get(("where",)),
        tuple(binding.config.exclude),
        filters.get(("holdout", "where")),
    )
    holdout = binding.config.holdout
    if holdout is None or holdout.last is None or order is None:
        return rules
    latest = blocks.map(partial(_latest_times, rules=rules, time=order.time, count=holdout.last))
    times = np.unique(np.concatenate(list(latest)))[-holdout.last :]
    return replace(rules, held_from=(order.time, float(times[0]))) if len(times) else rules


def _latest_times(block: Block, rules: Rules, time: str, count: int) -> Array:
    return np.unique(rules.used(block)[time])[-count:]
