"""Numbers such as -999 that probably stand for a missing value."""

import re
from collections.abc import Mapping

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.numbers import as_number, as_typed, number_text
from reportgen.rows.dataset import Dataset
from reportgen.rows.profiles import MISSING_CODES, Extent

_PRICE = re.compile(r"(?i)price|cost|fee(?![a-z])|tariff|fare(?![a-z])|preis|prix|precio|价|[$€£¥]")
_STANDS_APART = 2  # standard deviations


def likely_codes(
    description: str, extent: Extent, values: Array, partners: Mapping[str, Array]
) -> dict[float, int]:
    """Each with its count. `partners` are the columns that a model relates to this one."""
    return {
        code: count
        for code, count in extent.suspect_codes().items()
        if not (code in (99, 99.99) and _PRICE.search(description))
        and not (0 < code < 1_000 and any(_follows(p, values, code) for p in partners.values()))
    }


def _follows(partner: Array, values: Array, code: float) -> bool:
    """Whether the rows with the code are as far out in the other column as real values would be.
    Rows with a missing value would be like the rest."""
    known = ~np.isnan(partner) & ~np.isnan(values) & ~np.isin(partner, list(MISSING_CODES))
    coded, rest = partner[known & (values == code)], known & (values != code)
    if len(coded) < 2 or rest.sum() < 5:
        return False
    centred = partner[rest] - partner[rest].mean()
    direction = np.sign(centred @ values[rest])
    return bool(
        direction * (np.median(coded) - partner[rest].mean()) > _STANDS_APART * centred.std()
    )


def refuse_missing_codes(data: Dataset, binding: Binding) -> None:
    if binding.config.data.missing is not None:
        return
    found, codes = [], set[float]()
    numbers = [name for name in data.profile.extents if data.vocabulary.kinds[name] == "number"]
    for name in numbers:
        extent, setting = data.profile.extents[name], binding.setting(name)
        if name not in binding.responses + binding.predictors:
            continue
        for code, label in data.vocabulary.non_answers.get(name, {}).items():
            if code in (extent.least, extent.greatest):
                codes.add(float(code))
                found.append(f"{name} has {code:g}, which is labelled {quoted(label)}")
        if not extent.suspect_codes():
            continue
        others = binding.predictors if name in binding.responses else binding.responses
        partners = {other: data.sample[other] for other in others if other in numbers}
        description = f"{name} {setting.label} {setting.unit}"
        for code, count in likely_codes(description, extent, data.sample[name], partners).items():
            if 0 < code <= (as_number(setting.max or "") or 0):
                continue  # its contract allows it
            codes.add(as_typed(code))
            low, high = (data.vocabulary.text(name, end) for end in (extent.low, extent.high))
            found.append(
                f"{name} has {number_text(as_typed(code))} in {count:,} rows, while its other "
                f"values run from {low} to {high}"
            )
    if found:
        raise DataError.quoting_no_row(
            f"{data.name}: {'; '.join(found[:5])}. "
            "If that stands for a missing value, set data.missing: "
            f"[{', '.join(map(number_text, sorted(codes)))}]. If it is real, set data.missing: []."
        )
