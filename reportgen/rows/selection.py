"""Settling the rows: order, worked-out columns, filters, exclusions, the holdout and contracts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.errors import DataError, listing, quoted
from reportgen.formulas.evaluation import stored_as
from reportgen.formulas.tree import FormulaError, Node, column
from reportgen.formulas.variables import series_calls, unestimated
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.accounting import USED, Ledger, Rules, named
from reportgen.rows.all_rows import AllRows
from reportgen.rows.contracts import Contract, contracts_of, refuse_breaches, refuse_lone_levels
from reportgen.rows.dataset import Dataset, observations
from reportgen.rows.derivation import filled_by_median, was_filled
from reportgen.rows.missing_codes import refuse_missing_codes
from reportgen.rows.profiles import Profile
from reportgen.rows.quantiles import exact_quantiles
from reportgen.rows.resolution import resolved
from reportgen.rows.subtotals import refuse_subtotals, refuse_summary_rows
from reportgen.rows.summaries import Each, repeated, total
from reportgen.settings.config_file import Key

_MEDIAN_SAMPLE = 2_000  # rows of each block


@dataclass(frozen=True)
class Selection:
    data: Dataset
    ledger: Ledger
    rows_used: int  # of the table, however many each stands for
    filled: dict[str, int]  # by column: the blanks among those rows that were given a value


@dataclass(frozen=True)
class _Census:
    """One look at a block: the fate of its rows, and a summary of those that are used."""

    rules: Rules
    contracts: list[Contract]
    measured: tuple[str, ...]
    counted: tuple[str, ...]
    filled: tuple[str, ...]
    frequency: str | None

    def __call__(self, block: Block) -> Each:
        reason = self.rules.reasons(block)
        used = self.rules.kept(block, reason == USED)
        broken = [contract.broken(used) for contract in self.contracts]
        # Counts that break their contract are reported, and not counted with.
        frequency = None if any(found.rows.count for found in broken) else self.frequency
        profile = partial(Profile.of, measured=self.measured, counted=self.counted)
        return Each(
            [
                [observations(used, frequency)],
                len(used),
                Ledger.of(block, reason, self.rules),
                repeated(profile, used, frequency),
                Each(broken),
                np.array([np.count_nonzero(used[was_filled(name)]) for name in self.filled], int),
            ]
        )


def select_rows(binding: Binding, intake: Intake) -> Selection:
    rows, rules = _ruled(binding, intake, _medians(binding, intake))
    vocabulary, roles = rows.preparation.vocabulary, binding.roles
    contracts, filled = contracts_of(binding, vocabulary), tuple(rows.preparation.fills.values)
    as_factors = {n for f in binding.formulas.values() for n in f.numbered_categories}
    measured = tuple(name for name in binding.needed if name not in vocabulary.labels)
    counted = tuple(n for n in binding.needed if n in vocabulary.labels or n in as_factors)
    census = _Census(rules, contracts, measured, counted, filled, roles.get("frequency"))
    sizes, used, ledger, profile, broken, blanks = total(rows.blocks.map(census)).items
    if not used:
        raise DataError.quoting_no_row(
            f"{intake.name}: no rows are left to fit. {explain_exclusions(ledger)}"
        )
    refuse_breaches(intake.name, contracts, broken.items)
    if binding.config.holdout and "holdout" not in ledger.excluded:
        raise DataError.quoting_no_row(
            f"{intake.name}: no row meets holdout.where. Change it, or remove it."
        )
    is_worked = ledger.excluded or rows.steps or rows.preparation.derived or filled
    blocks = rows.blocks.view(rules.used).persist() if is_worked else rows.blocks
    data = Dataset(
        rows,
        rules,
        blocks,
        sizes,
        profile,
        roles.get("weights"),
        roles.get("frequency"),
        binding.clusters,
    )
    refuse_missing_codes(data, binding)
    refuse_subtotals(data, binding)
    refuse_summary_rows(data, binding, intake.doubtful_rows)
    refuse_lone_levels(data, binding, ledger)
    return Selection(data, ledger, used, dict(zip(filled, blanks.tolist(), strict=True)))


def _medians(binding: Binding, intake: Intake) -> dict[str, float]:
    """Over the rows that the filters keep, so that nothing is learned from a held-out one."""
    if not (names := filled_by_median(binding)):
        return {}
    rows, rules = _ruled(binding, intake, {})
    kept = rows.blocks.view(replace(rules, needed=(), series=(), stand_ins={}).used)
    medians, frequency = {}, binding.roles.get("frequency")

    def fold(function: Callable[[Block], Any]) -> Any:
        return total(kept.map(partial(_counted, function, frequency=frequency)))

    for name in names:
        sample = np.concatenate(list(kept.map(partial(_some_values, name=name))))
        (medians[name],) = exact_quantiles(fold, itemgetter(name), sample, [0.5])
    return medians


def _counted(function: Callable[[Block], Any], block: Block, frequency: str | None) -> Any:
    """A count that is blank or breaks its contract is dealt with later, and is 0 here."""
    if frequency:
        block = block.take((block[frequency] >= 1) & (block[frequency] <= limits.FREQUENCY))
    return repeated(function, block, frequency)


def _some_values(block: Block, name: str) -> Array:
    return block[name][:: 1 + len(block) // _MEDIAN_SAMPLE].copy()


def explain_exclusions(ledger: Ledger) -> str:
    gaps = [f"{name} in {count:,}" for name, count in ledger.missing.most_common() if count]
    causes = {
        "where": "don't meet where",
        "exclude": "are listed in exclude",
        "holdout": "are held out",
        "missing": f"lack a value ({listing(gaps, most=5)})",
        "no_history": "have no earlier row to take a lag from",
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


def resolved_filters(binding: Binding, vocabulary: Vocabulary) -> dict[Key, Node]:
    filters: dict[Key, Node] = {}
    for key, node in binding.filters.items():
        try:
            filters[key] = resolved(node, vocabulary)
        except FormulaError as error:
            binding.config_file.complain(key, str(error))
    binding.config_file.raise_problems()
    return filters


def _series_calls(binding: Binding, vocabulary: Vocabulary) -> list[Node]:
    calls = []
    for name, formula in binding.formulas.items():
        try:
            calls += [resolved(call, vocabulary) for call in series_calls(formula.expressions)]
        except FormulaError as error:
            binding.config_file.complain(("models", name), str(error))
    binding.config_file.raise_problems()
    return [call for call in dict.fromkeys(calls) if not unestimated(call)]


def _ruled(binding: Binding, intake: Intake, medians: Mapping[str, float]) -> tuple[AllRows, Rules]:
    rows = AllRows.of(binding, intake, medians)
    vocabulary = rows.preparation.vocabulary
    calls, filters = _series_calls(binding, vocabulary), resolved_filters(binding, vocabulary)
    lagged = {
        name: Node(call.kind, call.text, (column(name), *call.args[1:]))
        for call in reversed(calls)
        for name in call.columns
        if name not in binding.present
    }
    rows = rows.having([*calls, *lagged.values()])
    rules = Rules(
        binding.present,
        binding.roles.get("weights") or binding.roles.get("frequency"),
        filters.get(("where",)),
        tuple(binding.config.exclude),
        filters.get(("holdout", "where")),
        series=tuple(map(stored_as, (*calls, *lagged.values()))),
        stand_ins={name: stored_as(call) for name, call in lagged.items()},
    )
    holdout, order = binding.config.holdout, rows.order
    if holdout is None or holdout.last is None or order is None:
        return rows, rules
    latest = partial(_latest_times, rules=rules, time=order.time, count=holdout.last)
    times = np.unique(np.concatenate(list(rows.blocks.map(latest))))[-holdout.last :]
    return rows, replace(rules, held_from=(order.time, float(times[0]))) if len(times) else rules


def _latest_times(block: Block, rules: Rules, time: str, count: int) -> Array:
    return np.unique(rules.used(block)[time])[-count:]
