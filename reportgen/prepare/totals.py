"""Recognising an unlabelled last row that adds up the others."""

import math
from collections.abc import Sequence

from reportgen.prepare.parsing import Parsed

_ROUNDED = 1e-3  # a total of unrounded values, shown beside rounded ones
_EXACT = 1e-9


def ends_with_sums(pieces: Sequence[Parsed]) -> bool:
    """Two columns must agree roughly, or one with many terms exactly: a chance match of one
    small sum, as in 1, 2, 3, is ordinary data."""
    filled = [parsed for parsed in pieces if parsed.rows]
    rough = exact = others = 0
    for name, last in filled[-1].last.items() if filled else ():
        if math.isnan(last):
            continue
        above = sum(parsed.sums[name][0] for parsed in filled) - last
        terms = sum(parsed.sums[name][1] for parsed in filled) - 1
        if last and terms >= 3 and math.isclose(above, last, rel_tol=_ROUNDED):
            rough += 1
            # Small whole numbers of both signs can match by chance however many there are.
            telling = abs(last) >= terms or not last.is_integer()
            exact += terms >= 5 and telling and math.isclose(above, last, rel_tol=_EXACT)
        else:
            others += 1
    return (rough >= 2 and rough >= others) or bool(exact)
