"""Columns of 0 and 1 that are really the levels of one category."""

from collections.abc import Sequence

import numpy as np

from reportgen.rows.dataset import Dataset

_MOST_FLAGS = 200
_EXPECTED_TOGETHER = 5  # rows, were they unrelated; with fewer, never meeting may be chance


def exclusive_flags(names: Sequence[str], data: Dataset) -> list[list[str]]:
    """Sets in which no row has two. Each is then compared with the rows that have none."""
    sample, kinds = data.sample, data.vocabulary.kinds
    flags = [n for n in names[:_MOST_FLAGS] if kinds[n] == "number" and data.is_two_valued(n)]
    flags = [name for name in flags if np.isin(sample[name], (0, 1)).all()]
    if len(flags) < 2:
        return []
    table = np.column_stack([sample[name] for name in flags]).astype(float)
    together = table.T @ table
    counts, sets = np.diag(together), list[list[int]]()
    for place in np.argsort(-counts, kind="stable").tolist():
        for own in sets:
            expected = counts[place] * counts[own].sum() / len(table)
            if expected >= _EXPECTED_TOGETHER and not together[place, own].any():
                own.append(place)
                break
        else:
            sets.append([place])
    return [[flags[place] for place in own] for own in sets if len(own) > 1]
