"""Whether the rows that lack a response differ from the others, which can bias every estimate."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.reading.binding import Binding
from reportgen.results.data import MissingOutcomes
from reportgen.rows.accounting import Rules
from reportgen.rows.selection import Selection
from reportgen.rows.summaries import Each, total

_NOTABLE_SHARE = 0.05
_NOTABLE_GAP = 0.1  # between two groups' shares
_RATE = 0.01
_MOST_LEVELS = 30
_FEWEST_ROWS = 10  # in a group


def _counts(block: Block, rules: Rules, response: str, splits: Mapping[str, Array]) -> Each:
    """For each predictor and each of its groups: the rows, and those without a response."""
    rows = rules.used(block)
    lacking, found = rows.missing(response), []
    for name, edges in splits.items():
        groups = np.searchsorted(edges, rows[name])
        found.append(np.array([np.bincount(groups, w, len(edges) + 1) for w in (None, lacking)]))
    return Each(found)


def missing_outcomes(binding: Binding, selection: Selection) -> MissingOutcomes | None:
    data, response = selection.data, binding.responses[0]
    if selection.ledger.missing[response] < _NOTABLE_SHARE * selection.rows_used:
        return None
    splits = {
        name: np.array(
            sorted(data.profile.counts[name])
            if name in data.profile.counts
            else data.quantiles(name, 0.5)
        )
        for name in binding.predictors
        # Outcomes that are still to come are no fault.
        if len(data.profile.counts.get(name, ())) <= _MOST_LEVELS
        and name != binding.roles.get("order_by")
    }
    rules = replace(data.rules, needed=[name for name in data.rules.needed if name != response])
    count = partial(_counts, rules=rules, response=response, splits=splits)
    clearest, least = None, _RATE / max(len(splits), 1)
    for name, table in zip(splits, total(data.source.blocks.map(count)).items, strict=True):
        rows, lacking = table[:, table[0] >= _FEWEST_ROWS]
        if len(rows) < 2 or not (share := lacking.sum() / rows.sum()) >= _NOTABLE_SHARE:
            continue
        shares = lacking / rows
        p_value = special.chdtrc(
            len(rows) - 1, rows @ (shares - share) ** 2 / (share * (1 - share))
        )
        if p_value < least and np.ptp(shares) >= _NOTABLE_GAP:
            low, high = np.sort(shares)[[0, -1]] if name in data.profile.counts else shares
            clearest = MissingOutcomes(share=share, column=name, share_low=low, share_high=high)
            least = p_value
    return clearest
