"""Recognising rows that add up others."""

import math
from collections.abc import Collection, Sequence

from reportgen.reading.parsing import Parsed

FIRST, LAST = 0, -1
_ROUNDED = 1e-3  # a total of unrounded values, shown beside rounded ones
_EXACT = 1e-9
_LONGEST_DOSE_SERIES = 11  # such as 5, 5, 10, 20, 40, where each is the sum of those before


def adds_up(pieces: Sequence[Parsed], end: int, responses: Collection[str]) -> bool:
    """Two columns must agree roughly, or one with many terms exactly: a chance match of one
    small sum, as in 1, 2, 3, is ordinary data."""
    filled = [parsed for parsed in pieces if parsed.rows]
    rough = others = 0
    exact, convincing = False, False
    for name, ends in filled[end].ends.items() if filled else ():
        if math.isnan(value := ends[end]):
            continue
        rest = sum(parsed.sums[name][0] for parsed in filled) - value
        terms = sum(parsed.sums[name][1] for parsed in filled) - 1
        if value and terms >= 3 and math.isclose(rest, value, rel_tol=_ROUNDED):
            rough += 1
            # Small whole numbers of both signs can match by chance however many there are.
            telling = abs(value) >= terms or not value.is_integer()
            if terms >= 5 and telling and math.isclose(rest, value, rel_tol=_EXACT):
                exact = True
                like_doses = value.is_integer() and terms <= _LONGEST_DOSE_SERIES
                convincing |= name in responses or not like_doses
        else:
            others += 1
    return (rough >= 2 and rough >= others) or convincing or (exact and not others)
