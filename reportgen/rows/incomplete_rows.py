"""Whether the rows that lack a predictor have other outcomes than the rows that were fitted."""

from dataclasses import replace
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.reading.binding import Binding
from reportgen.results.data import IncompleteRows
from reportgen.rows.accounting import USED, Rules
from reportgen.rows.selection import Selection
from reportgen.rows.summaries import total

_NOTABLE_SHARE = 0.05
_NOTABLE_GAP = 0.25  # standard deviations
_CLEAR_GAP = 3  # standard errors


def _moments(block: Block, rules: Rules, response: str, origin: float, is_level: bool) -> Array:
    """The count, sum and sum of squares, in the complete rows and in the others."""
    rows = replace(rules, needed=[response], series=()).used(block)
    values = rows[response] == origin if is_level else rows[response] - origin
    is_lost = np.any([rows.missing(name) for name in rules.needed], axis=0)
    sides = (values[rules.reasons(rows) == USED], values[is_lost])
    return np.array([[len(own), own.sum(), (own * own).sum()] for own in sides], float)


def incomplete_rows(binding: Binding, selection: Selection) -> IncompleteRows | None:
    data, response = selection.data, binding.responses[0]
    lacking = sum(count for name, count in selection.ledger.missing.items() if name != response)
    levels = sorted(data.profile.counts.get(response, ()))
    is_level = response in data.vocabulary.labels
    if lacking < _NOTABLE_SHARE * selection.rows_used or (is_level and len(levels) != 2):
        return None
    origin = levels[1] if is_level else data.typical[response]
    count = partial(_moments, rules=data.rules, response=response, origin=origin, is_level=is_level)
    counts, sums, squares = total(data.source.blocks.map(count)).T
    if counts[1] < max(_NOTABLE_SHARE * counts[0], 2):
        return None
    means = sums / counts
    variances = squares / counts - means**2
    error = np.sqrt(np.maximum(variances, variances[0]) @ (1 / counts))
    if abs(means[1] - means[0]) <= max(_NOTABLE_GAP * variances[0] ** 0.5, _CLEAR_GAP * error):
        return None
    fitted, lost = means + origin * (not is_level)
    level = data.vocabulary.text(response, origin) if is_level else None
    return IncompleteRows(count=int(counts[1]), level=level, mean=lost, mean_fitted=fitted)
